"""From a learner to an estimator that is seeded and ready to be fitted."""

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
from nnn_cli.models import is_first_use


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


def _gets_cuts(traits: Traits) -> bool:
    return traits.input in ("cut", "bins") and not traits.bins_itself


def kernels_of(estimator: Any, traits: Traits) -> str:
    """A name for the compiled code of ours that it needs; empty if it needs none."""
    names = ["cuts"] if _gets_cuts(traits) else []
    for part in all_parts(estimator):
        if hasattr(part, "nnn_warm_up"):
            is_named = package_of(part) == "nnn_cli" and hasattr(part, "kernels")
            names.append(part.kernels if is_named else type(part).__name__)
    return ", ".join(filter(None, names))


def warm_up(estimator: Any, traits: Traits) -> None:
    """Compile or load its kernels, so that no timed fit includes that."""
    if kernels := kernels_of(estimator, traits):
        is_first_use(kernels)  # the command has said so already
    if _gets_cuts(traits):
        toy = pd.DataFrame({"x": np.arange(9.0)})
        Cut().fit_transform(toy, np.arange(9, dtype=np.int32) // 5)
    for part in all_parts(estimator):
        if hasattr(part, "nnn_warm_up"):
            part.nnn_warm_up()
