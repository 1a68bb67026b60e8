"""What XGBoost, LightGBM and CatBoost would declare, if they knew of nnn."""

import inspect
import re
import warnings
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache, partialmethod
from importlib import import_module
from typing import Any

from nnn_cli.errors import unknown
from nnn_cli.learners.estimators.nesting import all_parts, parameters


def _unknown_to_xgboost(model: Any) -> list[str]:
    """It names them in a warning when it is fitted."""
    if not (extra := getattr(model, "kwargs", None)):
        return []
    toy = import_module("xgboost").XGBClassifier(
        n_estimators=1, n_jobs=1, booster=model.booster, **extra
    )
    with warnings.catch_warnings(record=True, action="always") as caught:
        toy.fit([[0], [1]], [0, 1])
    said = " ".join(str(one.message) for one in caught if "are not used" in str(one.message))
    return [name for name in re.findall(r'"(\w+)"', said) if name in extra]


def _unknown_to_lightgbm(model: Any) -> list[str]:
    aliases = import_module("lightgbm.basic")._ConfigAliases._get_all_param_aliases()
    known = {name for names in aliases.values() for name in names}
    return [name for name in model._other_params if name not in known | {*_arguments(model)}]


def _arguments(model: Any) -> list[str]:
    """Those that its constructors name, without the ones that `**kwargs` takes."""
    signatures = [inspect.signature(kind.__init__) for kind in type(model).__mro__]  # type: ignore[misc]
    return [name for signature in signatures for name in signature.parameters]


@dataclass(frozen=True)
class Rules:
    seeds: tuple[str, ...]  # the names under which a user may have fixed the seed
    threads: tuple[str, ...]  # likewise
    # Each setting is made unless the user gave it, or one of its other names.
    quiet: Mapping[tuple[str, ...], object]
    unknown_arguments: Callable[[Any], list[str]] = lambda model: []  # which it would pass over


_BY_PACKAGE = {
    "xgboost": Rules(
        seeds=("random_state", "seed"),
        threads=("n_jobs", "nthread"),
        quiet={},
        unknown_arguments=_unknown_to_xgboost,
    ),
    "lightgbm": Rules(
        seeds=("random_state", "seed", "random_seed"),
        threads=("n_jobs", "num_threads", "num_thread", "nthread", "nthreads"),
        quiet={("verbose", "verbosity"): -1},
        unknown_arguments=_unknown_to_lightgbm,
    ),
    "catboost": Rules(
        seeds=("random_state", "random_seed"),
        threads=("thread_count",),
        quiet={
            ("logging_level", "verbose", "silent"): "Silent",
            ("allow_writing_files",): False,
        },
    ),
}


def booster_rules(part: object) -> Rules | None:
    for kind in type(part).__mro__:
        if rules := _BY_PACKAGE.get(kind.__module__.partition(".")[0]):
            return rules if hasattr(part, "fit") else None
    return None


def weights_class_one(part: object) -> bool:
    """Whether it is, or searches over, a booster that weights the class labelled 1."""
    given = parameters(part) if hasattr(part, "fit") and not isinstance(part, type) else {}
    grids = [given.get("param_grid"), given.get("param_distributions")]
    return given.get("scale_pos_weight") is not None or "scale_pos_weight" in str(grids)


def check_booster_arguments(estimator: Any) -> None:
    for part in all_parts(estimator):
        if (rules := booster_rules(part)) and (strangers := rules.unknown_arguments(part)):
            raise unknown("argument", strangers[0], _arguments(part))


@cache
def _confine_catboost() -> None:
    """Its predictions take every core, whatever its `thread_count`, unless each call says so."""
    kind = import_module("catboost").CatBoostClassifier
    for method in ("predict", "predict_proba"):
        setattr(kind, method, partialmethod(getattr(kind, method), thread_count=1))


def keep_quiet_and_on_one_core(estimator: Any) -> None:
    for part in all_parts(estimator):
        if rules := booster_rules(part):
            given = parameters(part)
            for names, value in rules.quiet.items():
                if all(given.get(name) is None for name in names):
                    part.set_params(**{names[0]: value})
            usual, *others = rules.threads
            part.set_params(**dict.fromkeys([usual, *given.keys() & others], 1))
            if rules is _BY_PACKAGE["catboost"]:
                _confine_catboost()
