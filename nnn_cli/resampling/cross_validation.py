"""Repeated k-fold cross-validation."""

from dataclasses import dataclass

import numpy as np

from nnn_cli.arrays import Array
from nnn_cli.data.dataset import Dataset
from nnn_cli.errors import InputError
from nnn_cli.resampling.contract import Design, Runs, Split
from nnn_cli.resampling.groups import count_units, grouped_folds, unit_name

DEFAULT_FOLDS = 5
DEFAULT_RUNS = 5


def deal(
    labels: Array, groups: Array | None, n_folds: int, random: np.random.Generator, stratify: bool
) -> list[Split]:
    """Splits that test every row once."""
    n_rows = len(labels)
    if groups is not None:
        tests = grouped_folds(labels, groups, n_folds, random, stratify)
        return [Split(n_rows, test) for test in tests]
    order = random.permutation(n_rows)
    if stratify:
        # Dealing class after class copes with classes smaller than the fold count.
        _, first_seen, places = np.unique(labels[order], return_index=True, return_inverse=True)
        order = order[np.argsort(first_seen[places], kind="stable")]
    return [Split(n_rows, np.sort(order[fold::n_folds])) for fold in range(n_folds)]


@dataclass(frozen=True)
class CrossValidation:
    n_folds: int
    stratify: bool

    def runs(self, dataset: Dataset, n_runs: int | None, seed: int) -> Runs:
        n_units = count_units(dataset)
        if self.n_folds > n_units:
            raise InputError(
                f"Cannot make {self.n_folds} folds from the {n_units} {unit_name(dataset)}s of "
                f"{dataset.name}; use --folds {n_units} or fewer."
            )
        generators = (np.random.default_rng([seed, run]) for run in range(n_runs or DEFAULT_RUNS))
        return [
            deal(dataset.labels, dataset.groups, self.n_folds, random, self.stratify)
            for random in generators
        ]

    def design(self, dataset: Dataset, runs: Runs) -> Design:
        kind = "stratified" if self.stratify else "unstratified"
        return Design(description=f"of {kind} {self.n_folds}-fold cross-validation")
