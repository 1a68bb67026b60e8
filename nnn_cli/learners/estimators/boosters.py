"""What XGBoost, LightGBM and CatBoost would declare, if they knew of nnn."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from nnn_cli.learners.contract import Labels
from nnn_cli.learners.estimators.nesting import all_parts, parameters


@dataclass(frozen=True)
class Rules:
    seeds: tuple[str, ...]  # the names under which a user may have fixed the seed
    threads: str
    # Each setting is made unless the user gave it, or one of its other names.
    quiet: Mapping[tuple[str, ...], object]
    labels: Labels | None = None


_BY_PACKAGE = {
    "xgboost": Rules(seeds=("random_state", "seed"), threads="n_jobs", quiet={}, labels="codes"),
    "lightgbm": Rules(
        seeds=("random_state", "seed", "random_seed"),
        threads="n_jobs",
        quiet={("verbose", "verbosity"): -1},
    ),
    "catboost": Rules(
        seeds=("random_state", "random_seed"),
        threads="thread_count",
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


def keep_quiet_and_on_one_core(estimator: Any) -> None:
    for part in all_parts(estimator):
        if rules := booster_rules(part):
            given = parameters(part)
            for names, value in rules.quiet.items():
                if all(given.get(name) is None for name in names):
                    part.set_params(**{names[0]: value})
            part.set_params(**{rules.threads: 1})
