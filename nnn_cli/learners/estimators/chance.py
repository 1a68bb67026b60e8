"""Models that have a seed, but do not use it under their present settings."""

import math
from collections.abc import Callable, Mapping
from typing import Any

from nnn_cli.learners.estimators.nesting import package_of, parameters

_Settings = Mapping[str, Any]
_BINNED_ON_A_SAMPLE = 200_000  # rows, beyond which histogram boosting draws some to find its bins
_STOPPED_EARLY = 10_000  # rows, beyond which scikit-learn's holds some out by default
_SAMPLING = ("sample", "fraction", "bagging", "sub_", "extra_tree", "quantized")


def _never(is_settled: bool) -> float:
    return math.inf if is_settled else 0


def _by_solver(settings: _Settings) -> float:
    return _never(settings["solver"] not in ("sag", "saga", "liblinear"))


def _histogram_boosting(settings: _Settings) -> float:
    if settings["max_features"] != 1 or settings["early_stopping"] is True:
        return 0
    return _STOPPED_EARLY if settings["early_stopping"] else _BINNED_ON_A_SAMPLE


def _boosts_on_everything(settings: _Settings) -> bool:
    """Whether no setting draws rows, columns or trees."""
    usual = {"subsample_for_bin": _BINNED_ON_A_SAMPLE, "subsample_freq": 0}
    others = {k: v for k, v in settings.items() if v is not None and usual.get(k) != v}
    shares = [
        v for k, v in others.items() if any(word in k for word in _SAMPLING) and "child" not in k
    ]
    kinds = [others.get(name, "gbdt") for name in ("booster", "boosting", "boosting_type", "boost")]
    return all(v == 1 and v is not True for v in shares) and set(kinds) <= {"gbdt", "gbtree"}


_RULES: dict[tuple[str, str], Callable[[_Settings], float]] = {
    ("sklearn", "LogisticRegression"): _by_solver,
    ("sklearn", "LogisticRegressionCV"): _by_solver,
    ("sklearn", "RidgeClassifier"): _by_solver,
    ("sklearn", "SVC"): lambda given: _never(given.get("probability") is not True),
    ("sklearn", "NuSVC"): lambda given: _never(given.get("probability") is not True),
    ("sklearn", "LinearSVC"): lambda given: _never(given["dual"] is False),
    ("sklearn", "DummyClassifier"): lambda given: _never(
        given["strategy"] not in ("stratified", "uniform")
    ),
    ("sklearn", "HistGradientBoostingClassifier"): _histogram_boosting,
    ("xgboost", "XGBClassifier"): lambda given: _never(_boosts_on_everything(given)),
    ("lightgbm", "LGBMClassifier"): lambda given: (
        _BINNED_ON_A_SAMPLE if _boosts_on_everything(given) else 0
    ),
}


def rows_without_chance(part: object) -> float:
    """On up to so many training rows, its seed changes nothing. Where in doubt, none."""
    rule = _RULES.get((package_of(part), type(part).__name__))
    return rule(parameters(part)) if rule else 0
