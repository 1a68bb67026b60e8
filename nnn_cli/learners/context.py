"""All that the engine tells a fit. A model gets it if its `fit` has the argument `nnn_context`."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from nnn_cli.arrays import Array
from nnn_cli.data.dataset import Dataset
from nnn_cli.learners.contract import Scorer
from nnn_cli.learners.inputs.rows import Rows
from nnn_cli.resampling.contract import Split

ARGUMENT = "nnn_context"


@dataclass(frozen=True)
class Context:
    """The arrays have a value for each training row."""

    labels: Array  # places in `classes`
    classes: list[str]
    groups: Array | None = None
    times: Array | None = None
    positive: str | None = None  # as the user named it
    scorer: Scorer | None = None  # for a model that tunes itself
    from_file: bool = False  # so the types of the columns are ours, and not the user's
    cut_on: "AllRows | None" = None
    search_on: "AllRows | None" = None

    @classmethod
    def of_dataset(cls, dataset: Dataset) -> "Context":
        is_files = dataset.as_given is None
        return cls(
            dataset.labels, dataset.classes, dataset.groups, dataset.times, from_file=is_files
        )

    @classmethod
    def of_arguments(cls, y: Any, groups: Any, told: "Context | None") -> tuple[Array, "Context"]:
        """For scikit-learn's `fit`. With the sorted classes, as `y` gives them."""
        classes, labels = np.unique(np.asarray(y), return_inverse=True)
        own = cls(labels.astype(np.int32), [str(label) for label in classes])
        codes = None if groups is None else pd.factorize(np.asarray(groups))[0]
        return classes, replace(told or own, labels=own.labels, classes=own.classes, groups=codes)

    def of_rows(self, rows: Array) -> "Context":
        groups = None if self.groups is None else self.groups[rows]
        times = None if self.times is None else self.times[rows]
        return replace(self, labels=self.labels[rows], groups=groups, times=times)


@dataclass(frozen=True)
class AllRows:
    """A whole data set, to learn cut points or settings on if the user asks for that leak."""

    rows: Rows
    context: Context
    seed: int = 0
    splits: Sequence[Split] = ()  # for a search, in place of cross-validation
