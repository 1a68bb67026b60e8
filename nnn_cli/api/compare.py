"""`compare`, for Python callers, who may hold their data, models and splits in memory."""

import os
from collections.abc import Mapping, Sequence
from typing import Unpack

import numpy as np
import pandas as pd

from nnn_cli.api.experiments import run_compare
from nnn_cli.api.report import Report
from nnn_cli.api.request import Request
from nnn_cli.api.studies import Environment
from nnn_cli.data.dataset import Dataset
from nnn_cli.data.in_memory import as_it_now_is, from_table
from nnn_cli.data.load import FRAME_NAME, as_source, from_frame
from nnn_cli.data.readers.frame import Source, as_pandas
from nnn_cli.errors import InputError
from nnn_cli.experiment.planner import InMemory
from nnn_cli.learners.spec import labelled_specs
from nnn_cli.options import Judging, Metrics, MoreOptions, Reading, Running, Splitting, with_more
from nnn_cli.resampling.given import Splitter
from nnn_cli.resampling.resample import OwnSplits
from nnn_cli.schema import listed

FilePath = str | os.PathLike[str]
_SPLITS_IN_MEMORY = "<splits>"


def compare(
    datasets: object = (),
    models: object = None,
    *,
    suite: str | Sequence[str] = (),
    target: str | Sequence[str] = (),
    drop: Sequence[str] = (),
    nominal: Sequence[str] = (),
    test: FilePath | pd.DataFrame | None = None,
    catalogue: FilePath | Sequence[FilePath] = (),
    folds: int | str | Splitter | None = None,
    holdout: float | None = None,
    splits: FilePath | OwnSplits | None = None,
    runs: int | None = None,
    stratify: bool = True,
    train_sizes: Sequence[float] = (),
    discretize: str = "fold",
    seed: int = 0,
    metric: Metrics = "accuracy",
    positive: object = None,
    significance: str | None = None,
    rope: float | None = None,
    margin: float | None = None,
    baseline: str | None = None,
    results: FilePath = "results",
    jobs: int | None = None,
    scheduler: str | None = None,
    timeout: float | None = None,
    refit: bool = False,
    **reading: Unpack[MoreOptions],
) -> Report:
    """Fit models on the same splits of some data sets, and test their differences.

    This is `nnn compare` without the printing. Each fit is kept in the store, from which a later
    call reuses it. The report's files are written only by `Report.write`.

    Parameters
    ----------
    datasets : str, path, DataFrame, (X, y), Dataset, a list of these, or dict
        Catalogue names, files, tables that hold their classes, pairs of attributes and classes,
        or what `load_dataset` returned. A dict maps names to the last three. A table may be
        pandas's, polars's, or of any other library that narwhals knows.
        With neither `datasets` nor `suite`, the `table1` suite is used.
    models : str, estimator, a list of these, or dict
        Names, such as ``"nnn(m=50)"``, or unfitted estimators. A dict maps labels to either.
        A saved model, such as ``"risk.nnn"``, is scored on all rows, with no fit.
        On your own data, the default is majority, logistic, rf100, nnn and nnn-stack. On named
        sets, it is naive Bayes, the NNN and both WANBIA-C models.
    suite : str or list of str
        Named lists of data sets, such as ``"uci"``, to add to `datasets`.
    target : str or list of str
        The class column, which is otherwise a file's last. Of several, the first that it has.
    drop : list of str
        Columns to leave out.
    nominal : list of str
        Columns whose numbers are codes.
    test : path or DataFrame, optional
        Test rows, which give a single data set a fixed split.
    catalogue : path or list of paths
        Catalogue files of your own.
    folds : int, "loo" or a scikit-learn splitter, optional
        Cross-validate with this many folds, or leave out one row at a time. Give at most one of
        `folds`, `holdout` and `splits`. With none, a set uses its own split, or else 5 folds.
    holdout : float, optional
        Test on this share of the rows, drawn anew in each run.
    splits : path, scikit-learn splitter or list of (train, test), optional
        Splits of your own: a file as `nnn folds` writes it, or lists of rows counted from 0.
    runs : int, optional
        How often to repeat. By default, 5 times for cross-validation, 10 for a hold-out, 20 for
        a fixed split and once for leave-one-out.
    stratify : bool
        Whether each split keeps the shares of the classes.
    train_sizes : list of float
        Shares of the training rows to fit on, for a learning curve.
    discretize : {"fold", "once"}
        Whether MDL cut points are learned on training rows, or on all rows, which leaks test
        labels.
    seed : int
        Seeds the splits and the models.
    metric : str, callable or a list of these
        The measures. The first decides the verdicts, and models are tuned on it. A callable
        takes the true and the predicted labels, and returns a number.
    positive : label, optional
        The class that sensitivity, specificity, F1 and the curves are about.
    significance : {"wilcoxon", "sign", "nemenyi", "bayes"}, optional
        The test that decides across data sets, by default "wilcoxon". "bayes" also decides on
        each data set.
    margin : float, optional
        The largest loss that would not matter, as 0.02 for two points. The tests then also say
        which models are no worse than others, and how much data would show a lead of this size.
    rope : float, optional
        The largest difference that the Bayesian tests count as none, by default 0.01. Giving it
        adds those tests to the report.
    baseline : str, optional
        The label of the model to test the others against. Otherwise every pair is tested.
    results : path
        The folder of the store.
    jobs : int, optional
        The number of cores to use, by default all.
    scheduler : str, optional
        The address of a Dask scheduler, whose workers then do the fitting.
    timeout : float, optional
        The seconds after which a fit counts as failed.
    refit : bool
        Whether to discard the stored fits of this comparison and make them again.
    **reading
        The other options of `load_dataset`: `group`, `time`, `time_format`, `numeric`, `missing`,
        `merge_labels`, `header`, `separator`, `decimal`, `encoding`, `skip` and `comment`. So
        ``group="patient"`` keeps each patient's rows on one side of every split. Also
        `empty`, as in `stats`, and `threshold`, `by`, `explain`, `with_rows` and `trust`, as in
        `reproduce`.
        ``independent=True`` shuffles rows even though they seem to depend on each other.

    Returns
    -------
    Report
        `print` shows its tables. A fit that fails is listed in its `failures`, and raises nothing.

    Raises
    ------
    InputError
        Before any fitting, if a name, a file or an option is wrong, or a data set cannot be
        downloaded. Later, if the store cannot be written, the scheduler cannot be reached, or a
        measure of your own raises.
    """
    given = with_more(locals(), reading, Reading, Splitting, Judging, Running)
    if isinstance(folds, Splitter):
        given["folds"], splits = None, folds
    held_splits = {}
    if isinstance(splits, str | os.PathLike):
        given["splits"] = os.fspath(splits)
    elif splits is not None:
        given["splits"], held_splits[_SPLITS_IN_MEMORY] = _SPLITS_IN_MEMORY, splits
    datasets, test = as_pandas(datasets), as_pandas(test)
    tested = None if test is None else as_source(test)
    given["test"], read = None, Reading.among(given)
    if not isinstance(datasets, pd.DataFrame) and tested is not None:
        if isinstance(test, pd.DataFrame):
            raise InputError("A DataFrame of test rows goes with one DataFrame of training rows.")
        given["test"], tested = test and os.fspath(test), None
    names, held_data = _datasets(datasets, read, tested)
    specs, held_models = labelled_specs([] if models is None else models)
    catalogues = [catalogue] if isinstance(catalogue, str | os.PathLike) else catalogue
    request = Request(
        Request.checked_setup(names, suite, read, Splitting.among(given)),
        [os.fspath(path) for path in catalogues],
        InMemory(held_data, held_models, held_splits),
    )
    return run_compare(request, specs, Environment(Running.among(given)), Judging.among(given))


def _is_pair(given: object) -> bool:
    """Rather than two data sets."""
    if not (isinstance(given, tuple | list) and len(given) == 2):
        return False
    y = as_pandas(given[1])
    return isinstance(y, pd.Series | pd.Categorical | np.ndarray | list) and np.ndim(y) == 1


def _datasets(
    given: object, reading: Reading, test: Source | None
) -> tuple[list[str], dict[str, Dataset]]:
    """The names of all, and those that are in memory."""
    names, held = [], dict[str, Dataset]()
    items = [given] if _is_pair(given) else listed(given)
    named = given.items() if isinstance(given, Mapping) else [("", one) for one in items]
    for name, item in ((name, as_pandas(item)) for name, item in named):
        numbered = f"{FRAME_NAME} {len(held) + 1}" if FRAME_NAME in held else FRAME_NAME
        if isinstance(item, str | os.PathLike) and not name:
            names.append(os.fspath(item))
            continue
        if isinstance(item, pd.DataFrame):
            dataset = from_frame(name or numbered, item, reading, test)
        elif isinstance(item, Dataset):
            dataset = as_it_now_is(item, name or item.name)
        elif isinstance(item, tuple | list) and len(item) == 2:
            dataset = from_table(name or numbered, as_pandas(item[0]), as_pandas(item[1]), reading)
        else:
            raise InputError(
                "Give data sets as names, paths, DataFrames, loaded sets, or as pairs (X, y)."
            )
        if held.setdefault(dataset.name, dataset) is not dataset:
            raise InputError("Two data sets have one name. Give them as {name: data_set}.")
        names.append(dataset.name)
    return names, held
