"""The models that have a short name."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from nnn_cli.learners.contract import SHARED_PROCESS


@dataclass(frozen=True)
class ShortName:
    summary: str
    path: str  # of a class, or of a function that returns an estimator
    arguments: Mapping[str, object] = field(default_factory=dict)
    reference: str = ""  # its key in a report's bibliography
    library: str = SHARED_PROCESS  # an optional one that it needs


_STACK = "nnn_cli.learners.stack.NNNStackClassifier"
_BASELINES = "nnn_cli.learners.builtin.baselines"
_NNN_PAPER = "slezak2003"
_BOOSTERS = {"XGBoost": "chen2016", "LightGBM": "ke2017", "CatBoost": "prokhorenkova2018"}


def _linear(summary: str, **arguments: object) -> ShortName:
    return ShortName(summary, "nnn_cli.WanbiaCClassifier", arguments, "zaidi2016")


def _booster(title: str, how: str, function: str) -> ShortName:
    library = title.lower()
    path = f"nnn_cli.learners.builtin.{function}"
    return ShortName(f"{title}, {how}", path, {"library": library}, _BOOSTERS[title], library)


def _rival(name: str, summary: str, reference: str) -> ShortName:
    path = "nnn_cli.learners.estimators.rivals.rival"
    return ShortName(summary, path, {"library": name}, reference, name)


NAMED = {
    "nnn-stack": ShortName(
        "A network over other classifiers; it needs no tuning", _STACK, {}, _NNN_PAPER
    ),
    "nnn-stack-high": ShortName(
        "The same, stronger and slower", _STACK, {"effort": "high"}, _NNN_PAPER
    ),
    "nnn": ShortName(
        "The Normalizing Neural Network of the paper", "nnn_cli.NNNClassifier", {}, _NNN_PAPER
    ),
    "nnn-c": ShortName(
        "Such a network of WANBIA-C neurons", "nnn_cli.NNNCClassifier", {}, _NNN_PAPER
    ),
    "nb": ShortName("Naive Bayes", "nnn_cli.NaiveBayesClassifier"),
    "wanbia-c-cll": _linear("Naive Bayes weighted by class and value, on log loss", loss="cll"),
    "wanbia-c-mse": _linear("The same, on squared error", loss="mse"),
    "wanbia-cll": _linear(
        "Naive Bayes weighted by attribute, on log loss", loss="cll", weights="attribute"
    ),
    "wanbia-mse": _linear("The same, on squared error", loss="mse", weights="attribute"),
    "lr": _linear("Logistic regression on bins, with no penalty", loss="cll", precondition=False),
    "ann": _linear("The same, on squared error", loss="mse", precondition=False),
    "majority": ShortName("Always the commonest class", f"{_BASELINES}.majority"),
    "logistic": ShortName("Logistic regression with a tuned penalty", f"{_BASELINES}.logistic"),
    "lasso": ShortName("The same, with an L1 penalty", f"{_BASELINES}.lasso", {}, "tibshirani1996"),
    "rf100": ShortName("A random forest of 100 trees", f"{_BASELINES}.forest", {}, "breiman2001"),
    "rf-tuned": ShortName(
        "A random forest, tuned", f"{_BASELINES}.tuned_forest", {}, "breiman2001"
    ),
    "svm": ShortName("A support vector machine, tuned", f"{_BASELINES}.svm"),
    "knn": ShortName("Nearest neighbours, tuned", f"{_BASELINES}.knn"),
    "boosting": ShortName("scikit-learn's gradient boosting, tuned", f"{_BASELINES}.boosting"),
    **{title.lower(): _booster(title, "at its defaults", "peers.plain") for title in _BOOSTERS},
    **{
        f"{title.lower()}-tuned": _booster(title, "tuned and stopped early", "stopping.tuned")
        for title in _BOOSTERS
    },
    "ebm": _rival("ebm", "An explainable boosting machine", "lou2013"),
    "realmlp": _rival("realmlp", "RealMLP, a neural network for tables", "holzmueller2024"),
    "tabicl": _rival("tabicl", "TabICL, a pretrained transformer", "qu2025"),
    "tabpfn": _rival("tabpfn", "TabPFN, a pretrained transformer", "hollmann2025"),
    "tune": ShortName(
        "Any model in a search: tune('MODEL', C=[1, 10])", "nnn_cli.learners.tuning.tuned.tune"
    ),
}
