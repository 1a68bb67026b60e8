"""Which rows train and which test."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from pydantic import Field

from nnn_cli.arrays import Array
from nnn_cli.errors import InputError
from nnn_cli.schema import Record


@dataclass(frozen=True, order=True)
class Split:
    """A fold of one run of cross-validation or, with `folds` 0, the fixed split at `n_train`.

    It depends on the seed and the labels alone, so all models, and all spellings of a file,
    get the same rows.
    """

    n_train: int = 0
    folds: int = 0
    stratify: bool = False
    seed: int = 0
    run: int = 0
    fold: int = 0
    by_class: bool = False

    def rows(self, labels: Array) -> tuple[Array, Array]:
        tested = np.arange(len(labels)) >= self.n_train
        if self.folds:
            order = np.random.default_rng([self.seed, self.run]).permutation(len(labels))
            if self.stratify:
                # Dealing class after class copes with classes smaller than the fold count.
                _, first_seen, places = np.unique(labels[order], True, True)
                order = order[np.argsort(first_seen[places], kind="stable")]
            tested[order] = np.arange(len(labels)) % self.folds == self.fold
        train = np.flatnonzero(~tested)
        if self.by_class:
            train = train[np.argsort(labels[train], kind="stable")]
        return train, np.flatnonzero(tested)


class Protocol(Record):
    folds: int | None = Field(default=None, ge=2)
    runs: int | None = Field(default=None, ge=1, le=10_000)
    stratify: bool = True
    discretize: Literal["fold", "once"] = "fold"
    seed: int = Field(default=0, ge=0)
    order: Literal["file", "class"] = "file"  # of the training rows

    def n_folds(self, n_train: int | None) -> int:
        """0 for the data set's own split."""
        return self.folds or (0 if n_train else 10)

    def splits(self, name: str, n_rows: int, n_train: int | None) -> list[list[Split]]:
        """The splits of each run."""
        folds, by_class = self.n_folds(n_train), self.order == "class"
        if not folds:
            return [[Split(n_train or 0, by_class=by_class)]] * (self.runs or 20)
        if folds > n_rows:
            raise InputError(
                f"Cannot make {folds} folds from the {n_rows} rows of {name}; "
                f"use --folds {n_rows} or fewer."
            )
        return [
            [Split(0, folds, self.stratify, self.seed, run, f, by_class) for f in range(folds)]
            for run in range(self.runs or 5)
        ]

    def model_seed(self, run: int, fold: int) -> int:
        return int(np.random.SeedSequence([self.seed, run, fold, 1]).generate_state(1)[0])
