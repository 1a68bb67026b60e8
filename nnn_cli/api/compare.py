"""`compare`, for Python callers, who may hold their data, models and splits in memory."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Unpack

from nnn_cli.api.experiments import DEFAULT_MODELS, run_compare
from nnn_cli.api.layouts import Metrics, judgement
from nnn_cli.api.report import Report
from nnn_cli.api.request import Request
from nnn_cli.api.studies import environment_for
from nnn_cli.data.dataset import Dataset, Reading
from nnn_cli.data.in_memory import from_table
from nnn_cli.data.load import OtherReadingOptions, ReadingOptions, reading_from
from nnn_cli.errors import InputError
from nnn_cli.experiment.planner import InMemory
from nnn_cli.resampling.given import Splitter
from nnn_cli.resampling.protocol import OwnSplits

FilePath = str | os.PathLike[str]
_SPLITS_IN_MEMORY = "<splits>"


def compare(
    datasets: object = (),
    models: object = DEFAULT_MODELS,
    *,
    suite: str | Sequence[str] = (),
    target: str | Sequence[str] = (),
    drop: Sequence[str] = (),
    nominal: Sequence[str] = (),
    test: FilePath | None = None,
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
    baseline: str | None = None,
    results: FilePath = "results",
    jobs: int | None = None,
    scheduler: str | None = None,
    timeout: float | None = None,
    refit: bool = False,
    **reading: Unpack[OtherReadingOptions],
) -> Report:
    """Do what `nnn compare` does, without printing.

    Parameters
    ----------
    datasets
        Names, paths or what `load_dataset` returned; or ``{name: (X, y)}``.
    models
        Specs or unfitted estimators, or a mapping from labels to either.
    suite, catalogue
        Further data sets by their suite, and catalogue files of your own.
    target, drop, nominal, test, **reading
        How files are read, as in `load_dataset`. ``group="patient"`` names the column whose
        rows stay together in every split.
    folds, holdout, splits
        At most one way to split: a number of folds or ``"loo"``; the share of rows to test; or a
        file from `nnn folds`, a scikit-learn splitter, or pairs of row lists counted from 0.
    runs, stratify, seed
        How often to repeat, whether splits keep the class shares, and what seeds them.
    train_sizes
        Shares of the training rows, for a learning curve.
    discretize
        ``"once"`` learns cut points on all rows, which leaks test labels.
    metric
        The measure to compare and to tune on; or several, of which the first leads. A measure
        may be a function of your own.
    positive, significance, rope, baseline
        The positive class, the test across data sets, the width within which scores count as
        equal, and the model that the others are held against.
    results, jobs, scheduler, timeout, refit
        The store's folder, the cores to use, a Dask scheduler's address, the seconds allowed for
        a fit, and whether to replace stored fits.

    Returns
    -------
    Report
        `print` shows its tables. A fit that fails is listed in its `failures`, and raises nothing.

    Raises
    ------
    InputError
        Before any fitting, if a name, a file or an option is wrong.
    """
    options: ReadingOptions = {"target": target or (), "drop": drop, "nominal": nominal, **reading}
    read = reading_from(options)
    names, held_data = _datasets(datasets, read)
    specs, held_models = _models(models)
    if isinstance(folds, Splitter):
        folds, splits = None, folds
    held_splits = {}
    if not (splits is None or isinstance(splits, str | os.PathLike)):
        held_splits[_SPLITS_IN_MEMORY], splits = splits, _SPLITS_IN_MEMORY
    keys = {
        "datasets": names,
        "suite": suite,
        "read": read,
        "test": test and os.fspath(test),
        "folds": folds,
        "holdout": holdout,
        "splits": splits and os.fspath(splits),
        "runs": runs,
        "stratify": stratify,
        "train_sizes": train_sizes,
        "discretize": discretize,
        "seed": seed,
    }
    catalogues = [catalogue] if isinstance(catalogue, str | os.PathLike) else catalogue
    request = Request(
        Request.checked_source(keys),
        [os.fspath(path) for path in catalogues],
        InMemory(held_data, held_models, held_splits),
    )
    environment = environment_for(results, jobs, scheduler, timeout, refit)
    asked = judgement(metric, positive, significance, rope, baseline)
    return run_compare(request, specs, environment, asked)


def _listed(given: object) -> list[object]:
    return list(given) if isinstance(given, list | tuple) else [given]


def _datasets(given: object, reading: Reading) -> tuple[list[str], dict[str, Dataset]]:
    """The names of all, and those that are in memory."""
    wrong = InputError("Give data sets as names, paths, loaded sets, or as {name: (X, y)}.")
    names, held = [], {}
    if isinstance(given, Mapping):
        for name, item in given.items():
            if isinstance(item, Dataset):
                held[name] = replace(item, name=name)
            elif isinstance(item, tuple | list) and len(item) == 2:
                held[name] = from_table(name, item[0], item[1], reading)
            else:
                raise wrong
        return list(held), held
    for item in _listed(given):
        if isinstance(item, Dataset):
            if item.name in held:
                raise InputError("Two data sets have one name. Give them as {name: data_set}.")
            held[item.name] = item
            names.append(item.name)
        elif isinstance(item, str | os.PathLike):
            names.append(os.fspath(item))
        else:
            raise wrong
    return names, held


def _models(given: object) -> tuple[dict[str, str], dict[str, object]]:
    """The specs by label, and the estimators that some specs stand for."""
    labelled = dict(given) if isinstance(given, Mapping) else _labelled(_listed(given))
    specs, held = {}, {}
    for label, model in labelled.items():
        if isinstance(model, str):
            specs[label] = model
        else:
            specs[label] = f"<{label}>"
            held[specs[label]] = model
    return specs, held


def _labelled(models: list[object]) -> dict[str, object]:
    labelled: dict[str, object] = {}
    for model in models:
        label = model if isinstance(model, str) else type(model).__name__
        if label in labelled and not isinstance(model, str):
            label = f"{label} {len(labelled) + 1}"
        labelled[label] = model
    return labelled
