"""The same test rows, with fewer training rows."""

import numpy as np

from nnn_cli.data.dataset import Dataset
from nnn_cli.resampling.contract import Runs, Split
from nnn_cli.resampling.sampling import draw_share


def with_share_of_training(runs: Runs, share: float, dataset: Dataset, seed: int) -> Runs:
    """The rows of a smaller share are among those of a larger one. Each run draws anew."""

    def shrunk(split: Split, run: int, fold: int) -> Split:
        train = split.train
        groups = None if dataset.groups is None else dataset.groups[train]
        random = np.random.default_rng([seed, run, fold, 2])
        kept = draw_share(share, dataset.labels[train], groups, random, every_class=True)
        return Split(split.n_rows, split.test, train[kept])

    if share == 1:
        return runs
    return [
        [shrunk(split, run, fold) for fold, split in enumerate(folds)]
        for run, folds in enumerate(runs)
    ]
