"""From a learner to an estimator that is seeded and ready to be fitted."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from nnn_cli.errors import InputError
from nnn_cli.learners.contract import Learner, Traits
from nnn_cli.learners.estimators.adapters import adapted_parts
from nnn_cli.learners.estimators.nesting import all_parts, package_of
from nnn_cli.learners.estimators.seeds import set_seeds
from nnn_cli.learners.estimators.traits import check_is_classifier, traits_of
from nnn_cli.learners.inputs.forms import DESCRIPTIONS, Cut
from nnn_cli.learners.tuning.ranges import Range


def build(learner: Learner, seed: int | None = None, threads: int | None = 1) -> tuple[Any, Traits]:
    """The estimator and its traits. What it offers beyond `Estimator` is found by looking."""
    estimator: Any = learner.build()
    check_is_classifier(estimator)
    traits = traits_of(estimator, learner.declared)
    if traits.bins_itself:
        traits = traits.model_copy(update={"input_description": DESCRIPTIONS["raw"]})
    for library, part in adapted_parts(estimator):
        library.confine(part)
    if seed is not None:
        set_seeds(estimator, seed)
    if "threads" in traits.shortcuts and hasattr(estimator, "n_jobs"):
        estimator.n_jobs = threads
    return estimator, traits


def check_arguments(learner: Learner, estimator: Any) -> None:
    for library, part in adapted_parts(estimator):
        library.check(part)
    if not hasattr(estimator, "grid"):
        for name, value in learner.arguments.items():
            if isinstance(value, Range):
                raise InputError(f'A range is for tuning. Write tune("MODEL", {name}={value}).')
    if hasattr(estimator, "nnn_check"):
        estimator.nnn_check()


def _cut_a_toy() -> None:
    Cut().fit_transform(pd.DataFrame({"x": np.arange(9.0)}), np.arange(9, dtype=np.int32) // 5)


def warm_ups(estimator: Any, traits: Traits) -> dict[str, Callable[[], None]]:
    """By name, what compiles or loads each set of its kernels, so that no timed fit does."""
    found: dict[str, Callable[[], None]] = {}
    for part in all_parts(estimator):
        if package_of(part) == "nnn_cli" and hasattr(part, "warm_ups"):
            found |= part.warm_ups()
        elif hasattr(part, "nnn_warm_up"):
            found[type(part).__name__] = part.nnn_warm_up
    if traits.input in ("cut", "bins") and not traits.bins_itself:
        found["cuts"] = _cut_a_toy
    return found
