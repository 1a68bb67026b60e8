"""The splits that an experiment would use, as tables for `nnn folds`."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd

from nnn_cli.api.request import Request
from nnn_cli.api.studies import describe_dataset
from nnn_cli.data.checks import named_concerns
from nnn_cli.errors import InputError
from nnn_cli.observer import Observer
from nnn_cli.resampling.resample import n_folds, resample


def fold_tables(request: Request, observer: Observer) -> Iterator[pd.DataFrame]:
    """Each split's rows and their roles. Runs, folds and rows count from 1."""
    setup = request.setup
    if setup.train_sizes:
        raise InputError("Folds are written with all their training rows. Leave out --train-sizes.")
    for dataset in request.data_sources(observer).load(setup):
        describe_dataset(dataset, named_concerns(dataset, n_folds(setup, dataset)), observer)
        resampled = resample(setup, dataset, Path())
        runs = resampled.runs[:1] if resampled.design.same_rows else resampled.runs
        for run, splits in enumerate(runs, 1):
            for fold, split in enumerate(splits, 1):
                rows = np.union1d(split.train, split.test)
                place = {"dataset": dataset.name, "run": run, "fold": fold}
                roles = np.where(np.isin(rows, split.test), "test", "train")
                yield pd.DataFrame({**place, "row": dataset.numbers[rows], "role": roles})
