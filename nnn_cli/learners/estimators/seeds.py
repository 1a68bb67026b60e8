"""Seeding a model. Whatever seed the user fixed is left alone."""

import random
import sys
from typing import Any

import numpy as np

from nnn_cli.learners.estimators.adapters import library_of
from nnn_cli.learners.estimators.boosters import BoostingLibrary
from nnn_cli.learners.estimators.nesting import all_parts, parameters


def unset_seeds(part: Any) -> list[str]:
    """The names of a part's own seeds that are left to chance."""
    if isinstance(part, type):
        return []
    if isinstance(library := library_of(part), BoostingLibrary):
        return [] if library.is_set(part, "random_state") else ["random_state"]
    if hasattr(part, "set_params"):
        own = parameters(part).items()
        return [name for name, value in own if name.endswith("random_state") and value is None]
    shuffles = getattr(part, "shuffle", True) or not hasattr(part, "get_n_splits")
    return ["random_state"] if shuffles and getattr(part, "random_state", 0) is None else []


def set_seeds(estimator: object, seed: int) -> None:
    for part in all_parts(estimator):
        for name in unset_seeds(part):
            if hasattr(part, "set_params"):
                part.set_params(**{name: seed})
            else:
                setattr(part, name, seed)


def has_own_generator() -> bool:
    """torch draws from a global generator. A worker has it loaded only for a model that uses it."""
    return "torch" in sys.modules


def seed_global_generators(seed: int) -> None:
    """For a model that draws from them."""
    random.seed(seed)
    np.random.seed(seed)  # noqa: NPY002
    if has_own_generator():
        sys.modules["torch"].manual_seed(seed)
