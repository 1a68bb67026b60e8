"""The same test rows, with fewer training rows."""

import numpy as np

from nnn_cli.data.dataset import Dataset
from nnn_cli.resampling.contract import Runs, Split
from nnn_cli.resampling.sampling import draw_share


def with_share_of_training(runs: Runs, share: float, dataset: Dataset, seed: int) -> Runs:
    """The rows of a smaller share are among those of a larger one.

    Runs that repeat one split repeat its draw too.
    """
    shrunk: dict[Split, Split] = {}
    for run, folds in enumerate(runs):
        for fold, split in enumerate(folds):
            if split not in shrunk:
                train, random = split.train, np.random.default_rng([seed, run, fold, 2])
                groups = None if dataset.groups is None else dataset.groups[train]
                kept = draw_share(share, dataset.labels[train], groups, random, every_class=True)
                shrunk[split] = Split(split.n_rows, split.test, train[kept])
    return [[shrunk[split] for split in folds] for folds in runs]
