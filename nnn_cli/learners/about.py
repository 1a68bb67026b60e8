"""What the help and the reports say of each short name. No fit's key covers this file."""

from typing import NamedTuple


class About(NamedTuple):
    summary: str
    reference: str = ""  # its key in a report's bibliography
    extends_naive_bayes: bool = False  # so `nnn train` shows the two side by side


ABOUT = {
    "nnn-stack": About("A network over other classifiers; it needs no tuning", "wolpert1992"),
    "nnn-stack-high": About("The same, stronger and slower", "wolpert1992"),
    "nnn": About(
        "The Normalizing Neural Network of the paper", "slezak2003", extends_naive_bayes=True
    ),
    "nnn-c": About("Such a network of WANBIA-C neurons", "slezak2003", extends_naive_bayes=True),
    "nb": About("Naive Bayes"),
    "wanbia-c-cll": About(
        "Naive Bayes weighted by class and value, on log loss",
        "zaidi2016",
        extends_naive_bayes=True,
    ),
    "wanbia-c-mse": About("The same, on squared error", "zaidi2016", extends_naive_bayes=True),
    "wanbia-cll": About(
        "Naive Bayes weighted by attribute, on log loss", "zaidi2016", extends_naive_bayes=True
    ),
    "wanbia-mse": About("The same, on squared error", "zaidi2016", extends_naive_bayes=True),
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
    "tabicl": About("TabICL, a pretrained transformer"),
    "tabpfn": About("TabPFN, a pretrained transformer"),
    "tune": About("Any model in a search: tune('MODEL', C=[1, 10])"),
}
