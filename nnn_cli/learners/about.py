"""What the help and the reports say of each short name. No fit's key covers this file."""

from typing import NamedTuple


class About(NamedTuple):
    summary: str
    reference: str = ""  # its key in a report's bibliography


ABOUT = {
    "nnn-stack": About("A network over other classifiers; it needs no tuning", "slezak2003"),
    "nnn-stack-high": About("The same, stronger and slower", "slezak2003"),
    "nnn": About("The Normalizing Neural Network of the paper", "slezak2003"),
    "nnn-c": About("Such a network of WANBIA-C neurons", "slezak2003"),
    "nb": About("Naive Bayes"),
    "wanbia-c-cll": About("Naive Bayes weighted by class and value, on log loss", "zaidi2016"),
    "wanbia-c-mse": About("The same, on squared error", "zaidi2016"),
    "wanbia-cll": About("Naive Bayes weighted by attribute, on log loss", "zaidi2016"),
    "wanbia-mse": About("The same, on squared error", "zaidi2016"),
    "lr": About("Logistic regression on bins, with no penalty", "zaidi2016"),
    "ann": About("The same, on squared error", "zaidi2016"),
    "majority": About("Always the commonest class"),
    "logistic": About("Logistic regression with a tuned penalty"),
    "lasso": About("The same, with an L1 penalty", "tibshirani1996"),
    "rf100": About("A random forest of 100 trees", "breiman2001"),
    "rf-tuned": About("A random forest, tuned", "breiman2001"),
    "svm": About("A support vector machine, tuned"),
    "knn": About("Nearest neighbours, tuned"),
    "boosting": About("scikit-learn's gradient boosting, tuned"),
    "xgboost": About("XGBoost, at its defaults", "chen2016"),
    "lightgbm": About("LightGBM, at its defaults", "ke2017"),
    "catboost": About("CatBoost, at its defaults", "prokhorenkova2018"),
    "xgboost-tuned": About("XGBoost, tuned and stopped early", "chen2016"),
    "lightgbm-tuned": About("LightGBM, tuned and stopped early", "ke2017"),
    "catboost-tuned": About("CatBoost, tuned and stopped early", "prokhorenkova2018"),
    "ebm": About("An explainable boosting machine", "lou2013"),
    "realmlp": About("RealMLP, a neural network for tables", "holzmueller2024"),
    "tabicl": About("TabICL, a pretrained transformer", "qu2025"),
    "tabpfn": About("TabPFN, a pretrained transformer", "hollmann2025"),
    "tune": About("Any model in a search: tune('MODEL', C=[1, 10])"),
}
