"""The rows on which a search scores its settings."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from nnn_cli.arrays import Array
from nnn_cli.errors import InputError
from nnn_cli.learners.inputs.forms import InputTable
from nnn_cli.learners.inputs.prepared import Prepared, Targets, TrainAndTest, rows_of
from nnn_cli.resampling.by_time import forward_folds
from nnn_cli.resampling.contract import Split
from nnn_cli.resampling.cross_validation import deal
from nnn_cli.resampling.sampling import draw_share

InnerFold = tuple[Prepared, Array]  # with the labels of its test rows


@dataclass(frozen=True)
class Search:
    table: pd.DataFrame
    targets: Targets
    seed: int
    splits: Sequence[Split] = ()  # in place of cross-validation
    as_given: InputTable | None = None  # the same rows, for a pipeline

    def folds(
        self, n_folds: int, most_rows: int | None, random: np.random.Generator
    ) -> list[InnerFold]:
        rows = self._sample(most_rows, random)
        if self.splits:
            sides = [
                (np.intersect1d(split.train, rows), np.intersect1d(split.test, rows))
                for split in self.splits
            ]
        else:
            sides = [(rows[s.train], rows[s.test]) for s in self._dealt(rows, n_folds, random)]
        return [self._fold(train, test) for train, test in sides]

    def _sample(self, most_rows: int | None, random: np.random.Generator) -> Array:
        n_rows, targets = len(self.table), self.targets
        if not most_rows or n_rows <= most_rows:
            return np.arange(n_rows)
        share = most_rows / n_rows
        return draw_share(share, targets.labels, targets.groups, random, every_class=True)

    def _dealt(self, rows: Array, n_folds: int, random: np.random.Generator) -> list[Split]:
        targets = self.targets.of_rows(rows)
        if targets.times is not None:
            n_times = len(np.unique(targets.times))
            return forward_folds(targets.times, targets.groups, max(1, min(n_folds, n_times - 1)))
        n_units = len(rows if targets.groups is None else np.unique(targets.groups))
        if n_units < 2:
            raise InputError("Tuning needs at least two training rows, of two groups.")
        return deal(targets.labels, targets.groups, min(n_folds, n_units), random, stratify=True)

    def _fold(self, train: Array, test: Array) -> InnerFold:
        tables = TrainAndTest(
            *(self.table.take(rows).reset_index(drop=True) for rows in (train, test))
        )
        as_given = None if self.as_given is None else rows_of(self.as_given, train, test)
        prepared = Prepared(tables, self.targets.of_rows(train), as_given=as_given)
        return prepared, self.targets.labels[test]
