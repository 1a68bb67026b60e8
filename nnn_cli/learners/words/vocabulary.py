"""What the field calls the classes of the libraries, and whom it cites for them."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

Settings = Mapping[str, Any]  # without those that a search chooses
_NO_PENALTY = 1e8  # a C from which the penalty changes no printed digit
LIBRARIES = {"sklearn": "scikit-learn", "imblearn": "imbalanced-learn", "nnn_cli": "nnn"}


class Term(NamedTuple):
    words: str | Callable[[Settings], str]
    reference: str = ""
    tunes: str = ""  # what it chooses by itself; it completes "We chose ..."


def is_unpenalized(settings: Settings) -> bool:
    """Of scikit-learn's logistic regression, whose versions spell this in two ways."""
    return settings.get("penalty", "") is None or settings.get("C", 1) >= _NO_PENALTY


def _logistic_regression(settings: Settings) -> str:
    if is_unpenalized(settings):
        return "logistic regression without a penalty"
    if not {"penalty", "l1_ratio"} <= settings.keys():
        return "logistic regression"
    share_of_l1 = {"l1": 1, "l2": 0}.get(settings["penalty"], settings["l1_ratio"] or 0)
    kind = {0: "an L2", 1: "an L1"}.get(share_of_l1, "an elastic-net")
    return f"logistic regression with {kind} penalty"


def _selection(settings: Settings) -> str:
    number = f"{settings['k']} " if isinstance(settings.get("k"), int) else ""
    test = getattr(settings.get("score_func"), "__name__", "a univariate score")
    return f"selection of the {number}best attributes by {test}"


def _imputation(settings: Settings) -> str:
    by = {"mean": " by the mean", "median": " by the median", "most_frequent": " by the mode"}
    return f"imputation of missing values{by.get(str(settings.get('strategy')), '')}"


_INNER = "by an inner cross-validation"
TERMS = {
    "StandardScaler": Term("standardization"),
    "MinMaxScaler": Term("scaling to a fixed range"),
    "RobustScaler": Term("scaling by the median and the interquartile range"),
    "QuantileTransformer": Term("a quantile transform"),
    "SimpleImputer": Term(_imputation),
    "KNNImputer": Term("imputation of missing values from nearest neighbours"),
    "OneHotEncoder": Term("one-hot encoding"),
    "OrdinalEncoder": Term("ordinal encoding"),
    "TargetEncoder": Term("target encoding"),
    "PolynomialFeatures": Term("polynomial expansion"),
    "SplineTransformer": Term("spline expansion"),
    "KBinsDiscretizer": Term("binning"),
    "MDLDiscretizer": Term("MDL binning", "fayyad1993"),
    "PCA": Term("principal component analysis"),
    "SelectKBest": Term(_selection),
    "SelectFromModel": Term("selection of attributes by a model's weights"),
    "RFE": Term("recursive elimination of attributes"),
    "RFECV": Term("recursive elimination of attributes", "", f"the number of attributes {_INNER}"),
    "SMOTE": Term("over-sampling by SMOTE", "chawla2002"),
    "SMOTENC": Term("over-sampling by SMOTE-NC", "chawla2002"),
    "RandomOverSampler": Term("random over-sampling"),
    "RandomUnderSampler": Term("random under-sampling"),
    "LogisticRegression": Term(_logistic_regression),
    "LogisticRegressionCV": Term("logistic regression", "", f"the penalty {_INNER}"),
    "RidgeClassifierCV": Term("a ridge classifier", "", f"the penalty {_INNER}"),
    "LinearDiscriminantAnalysis": Term("linear discriminant analysis"),
    "QuadraticDiscriminantAnalysis": Term("quadratic discriminant analysis"),
    "GaussianNB": Term("Gaussian naive Bayes"),
    "KNeighborsClassifier": Term("a nearest-neighbour classifier"),
    "SVC": Term("a support vector machine"),
    "LinearSVC": Term("a linear support vector machine"),
    "MLPClassifier": Term("a multilayer perceptron"),
    "DecisionTreeClassifier": Term("a decision tree"),
    "RandomForestClassifier": Term("a random forest", "breiman2001"),
    "ExtraTreesClassifier": Term("a forest of extremely randomized trees"),
    "GradientBoostingClassifier": Term("gradient boosting"),
    "HistGradientBoostingClassifier": Term("histogram gradient boosting"),
    "CalibratedClassifierCV": Term("a calibrated classifier"),
    "TunedThresholdClassifierCV": Term(
        "a classifier with a tuned threshold", "", f"the threshold {_INNER}"
    ),
    "StackingClassifier": Term("a stack", "wolpert1992"),
    "VotingClassifier": Term("a voting ensemble"),
    "XGBClassifier": Term("gradient boosting", "chen2016"),
    "LGBMClassifier": Term("gradient boosting", "ke2017"),
    "CatBoostClassifier": Term("gradient boosting", "prokhorenkova2018"),
}
