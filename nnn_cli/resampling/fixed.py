"""A data set's own training and test rows."""

import numpy as np

from nnn_cli.data.dataset import Dataset
from nnn_cli.resampling.contract import Design, Runs, Split

DEFAULT_RUNS = 20


class FixedSplit:
    def runs(self, dataset: Dataset, n_runs: int | None, seed: int) -> Runs:
        n_rows = len(dataset.y)
        split = Split(n_rows, np.arange(dataset.n_train or 0, n_rows))
        return [[split]] * (n_runs or DEFAULT_RUNS)

    def design(self, dataset: Dataset, runs: Runs) -> Design:
        tested = f"the test file {dataset.test_file}" if dataset.test_file else "the fixed split"
        return Design(description=f"on {tested}", same_rows=True)
