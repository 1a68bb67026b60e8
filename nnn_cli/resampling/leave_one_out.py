"""Each row, or each group, is tested alone."""

from dataclasses import dataclass

import numpy as np

from nnn_cli.data.dataset import Dataset
from nnn_cli.errors import InputError
from nnn_cli.resampling.contract import Design, Resampling, Runs, Split
from nnn_cli.resampling.groups import count_units, unit_of_each_row

# Each fit keeps its list of training rows, so the store grows with rows times folds.
MOST_ROWS_TIMES_FOLDS = 5_000**2


@dataclass(frozen=True)
class LeaveOneOut:
    # Asked for as cross-validation with a fold for each row, it numbers its folds as that does.
    numbered_like: Resampling | None = None

    def runs(self, dataset: Dataset, n_runs: int | None, seed: int) -> Runs:
        n_rows, n_folds = len(dataset.y), count_units(dataset)
        if n_folds < 2:
            raise InputError(f"{dataset.name} has only one group. Check --group.")
        if n_rows * n_folds > MOST_ROWS_TIMES_FOLDS:
            raise InputError(
                f"Leave-one-out on {dataset.name} makes {n_folds:,} folds of {n_rows:,} rows; the "
                f"limit on their product is {MOST_ROWS_TIMES_FOLDS:,}. Use --folds 5."
            )
        if self.numbered_like and dataset.groups is None:
            return self.numbered_like.runs(dataset, 1, seed) * (n_runs or 1)
        units = unit_of_each_row(n_rows, dataset.groups)
        folds = [Split(n_rows, np.flatnonzero(units == unit)) for unit in range(n_folds)]
        return [folds] * (n_runs or 1)

    def design(self, dataset: Dataset, runs: Runs) -> Design:
        name = "leave-one-out" if dataset.groups is None else "leave-one-group-out"
        return Design(description=f"of {name}", leaves_one_out=True, same_rows=True)
