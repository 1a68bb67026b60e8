"""The models that have a short name. `about.py` says in words what each is."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from nnn_cli.learners.contract import SHARED_PROCESS


@dataclass(frozen=True)
class ShortName:
    path: str  # of a class, or of a function that returns an estimator
    arguments: Mapping[str, object] = field(default_factory=dict)
    library: str = SHARED_PROCESS  # an optional one that it needs


_STACK = "nnn_cli.learners.stack.NNNStackClassifier"
_LINEAR = "nnn_cli.WanbiaCClassifier"
_BUILT_IN = "nnn_cli.learners.builtin"
_BASELINES = f"{_BUILT_IN}.baselines"
_BOOSTERS = ("xgboost", "lightgbm", "catboost")
_RIVALS = ("ebm", "realmlp", "tabicl", "tabpfn")


def _of_library(library: str, function: str) -> ShortName:
    return ShortName(function, {"library": library}, library)


NAMED = {
    "nnn-stack": ShortName(_STACK),
    "nnn-stack-high": ShortName(_STACK, {"effort": "high"}),
    "nnn": ShortName("nnn_cli.NNNClassifier"),
    "nnn-c": ShortName("nnn_cli.NNNCClassifier"),
    "nb": ShortName("nnn_cli.NaiveBayesClassifier"),
    "wanbia-c-cll": ShortName(_LINEAR, {"loss": "cll"}),
    "wanbia-c-mse": ShortName(_LINEAR, {"loss": "mse"}),
    "wanbia-cll": ShortName(_LINEAR, {"loss": "cll", "weights": "attribute"}),
    "wanbia-mse": ShortName(_LINEAR, {"loss": "mse", "weights": "attribute"}),
    "lr": ShortName(_LINEAR, {"loss": "cll", "precondition": False}),
    "ann": ShortName(_LINEAR, {"loss": "mse", "precondition": False}),
    "majority": ShortName(f"{_BASELINES}.majority"),
    "logistic": ShortName(f"{_BASELINES}.logistic"),
    "lasso": ShortName(f"{_BASELINES}.lasso"),
    "rf100": ShortName(f"{_BASELINES}.forest"),
    "rf-tuned": ShortName(f"{_BASELINES}.tuned_forest"),
    "svm": ShortName(f"{_BASELINES}.svm"),
    "knn": ShortName(f"{_BASELINES}.knn"),
    "boosting": ShortName(f"{_BASELINES}.boosting"),
    **{name: _of_library(name, f"{_BUILT_IN}.peers.plain") for name in _BOOSTERS},
    **{f"{name}-tuned": _of_library(name, f"{_BUILT_IN}.stopping.tuned") for name in _BOOSTERS},
    **{name: _of_library(name, "nnn_cli.learners.estimators.rivals.rival") for name in _RIVALS},
    "tune": ShortName("nnn_cli.learners.tuning.tuned.tune"),
}
