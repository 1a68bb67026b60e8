"""The boosting libraries with early stopping, and tuned over a published space."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import clone

from nnn_cli.arrays import Array
from nnn_cli.errors import InputError
from nnn_cli.learners.builtin import peers
from nnn_cli.learners.context import Context
from nnn_cli.learners.estimators.boosters import BOOSTERS
from nnn_cli.learners.tuning.ranges import Range
from nnn_cli.learners.tuning.tuned import Tuned, tune
from nnn_cli.resampling.by_time import latest_share
from nnn_cli.resampling.sampling import draw_share

_MOST_ROUNDS = 2000
_VALIDATION_SHARE = 0.2
_UNVALIDATED_ROUNDS = 100  # where no rows can be spared
_RATE = Range("log", 0.005, 0.1)
# The spaces of TabRepo (Salinas and Erickson, 2024), on its branch AutoML2024.
_SPACES: dict[str, dict[str, Any]] = {
    "xgboost": {
        "learning_rate": _RATE,
        "max_depth": Range("integer", 4, 10),
        "min_child_weight": Range("real", 0.5, 1.5),
        "colsample_bytree": Range("real", 0.5, 1),
        "max_cat_to_onehot": [4, 65_536],  # TabRepo's `enable_categorical`: sets of values, or one
    },
    "lightgbm": {
        "learning_rate": _RATE,
        "colsample_bytree": Range("real", 0.4, 1),
        "min_child_samples": Range("integer", 2, 60),
        "num_leaves": Range("integer", 16, 255),
        "extra_trees": [False, True],
    },
    "catboost": {
        "learning_rate": _RATE,
        "depth": Range("integer", 4, 8),
        "l2_leaf_reg": Range("real", 1, 5),
        "max_ctr_complexity": Range("integer", 1, 5),
        "one_hot_max_size": [2, 3, 5, 10],
        "grow_policy": ["SymmetricTree", "Depthwise"],
        "draws": 10,  # half the others', since it is much slower
    },
}


def validation_rows(y: Array, groups: Any, times: Array | None, seed: int) -> tuple[Array, Array]:
    """The rows to train on, and those to stop by: the latest, or a share of whole groups."""
    if times is not None:
        try:
            split = latest_share(times, groups, _VALIDATION_SHARE)
        except InputError:
            return np.arange(len(y)), np.arange(0)
        return split.train, split.test
    held = draw_share(_VALIDATION_SHARE, y, groups, np.random.default_rng(seed))
    return np.setdiff1d(np.arange(len(y)), held), held


class StoppingBooster(peers.Booster):
    """It finds its number of rounds on some of the rows. With `refit` it then learns from all."""

    nnn_shortcuts = ("input", "predict")

    def __init__(self, model: Any, library: str, refit: bool, random_state: Any = None) -> None:
        super().__init__(model, library)
        self.refit = refit
        self.random_state = random_state

    @property
    def nnn_description(self) -> str:
        return f"{super().nnn_description}, stopped early"

    def _fit(self, table: pd.DataFrame, y: Array, context: Context | None) -> None:
        groups, times = (context.groups, context.times) if context else (None, None)
        train, held = validation_rows(y, groups, times, self.random_state)
        self.n_iter_, is_whole = _UNVALIDATED_ROUNDS, False
        # The libraries need classes numbered from 0, and refuse one that only validation has.
        trained, labels = np.unique(y[train], return_inverse=True)
        held = held[np.isin(y[held], trained)]
        if len(trained) > 1 and len(held):
            stopped = clone(self.model)
            validation = table.iloc[held], trained.searchsorted(y[held])
            self.n_iter_ = self._adapter.fit_stopping_early(
                stopped, table.iloc[train], labels, validation
            )
            is_whole = len(trained) == len(self.classes_)
        if is_whole and not self.refit:
            self.model = stopped
        else:
            self._adapter.change(self.model, "n_estimators", self.n_iter_)
            super()._fit(table, y, context)


def _unless_given(
    library: str, ours: Mapping[str, Any], given: Mapping[str, Any]
) -> dict[str, Any]:
    """The user's arguments replace ours, under whichever of a setting's names she gives them."""
    names_of = BOOSTERS[library].names_of
    return {name: v for name, v in ours.items() if names_of(name).isdisjoint(given)} | dict(given)


def stopping(library: str, refit: bool = True, **arguments: object) -> StoppingBooster:
    settings = _unless_given(library, {"n_estimators": _MOST_ROUNDS}, arguments)
    return StoppingBooster(BOOSTERS[library].build(settings), library, refit)


def tuned(library: str, **changes: Any) -> Tuned:
    space = _unless_given(library, _SPACES[library], changes)
    search = tune(f"{__name__}.stopping", library=library, **space)
    search.in_search = {"refit": False}
    return search
