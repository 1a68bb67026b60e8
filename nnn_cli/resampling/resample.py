"""From the options of splitting to a scheme, and to its splits of one data set."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from nnn_cli.data.dataset import Dataset
from nnn_cli.data.dependence import sign_of_dependence
from nnn_cli.data.splits import read_splits
from nnn_cli.errors import InputError, describe_error
from nnn_cli.files import expanded
from nnn_cli.options import Splitting
from nnn_cli.resampling import given
from nnn_cli.resampling.by_time import DEFAULT_SHARE, ByTime
from nnn_cli.resampling.contract import Design, Resampling, Runs, Split, digest_of_rows
from nnn_cli.resampling.cross_validation import DEFAULT_FOLDS, CrossValidation
from nnn_cli.resampling.fixed import FixedSplit
from nnn_cli.resampling.groups import check_groups_are_whole, count_units
from nnn_cli.resampling.holdout import Holdout
from nnn_cli.resampling.leave_one_out import LeaveOneOut
from nnn_cli.usercode.code import UserCode

# What a Python caller, or a file of Python, may give as `splits`.
OwnSplits = Resampling | given.Splitter | Sequence[tuple[ArrayLike, ArrayLike]]
DependenceCheck = Callable[[Dataset], str | None]  # gives the sign that it finds


def n_folds(splitting: Splitting, dataset: Dataset) -> int | None:
    """Of cross-validation; None where the rows are split in another way."""
    if splitting.folds is None:
        has_splits = splitting.holdout or splitting.splits or dataset.splits or dataset.n_train
        if has_splits or dataset.times is not None:
            return None
        return splitting.default_folds or dataset.folds or DEFAULT_FOLDS
    if splitting.folds == "loo" or splitting.folds == count_units(dataset):
        return None
    return splitting.folds


@dataclass(frozen=True)
class Resampled:
    runs: Runs
    design: Design

    def of_first(self, n_runs: int) -> "Resampled":
        digests = {"rows_digests": self.design.rows_digests[:n_runs]}
        return Resampled(self.runs[:n_runs], self.design.model_copy(update=digests))


def resample(
    splitting: Splitting,
    dataset: Dataset,
    folder: Path,
    own: OwnSplits | None = None,
    most_runs: int | None = None,
    look: DependenceCheck = sign_of_dependence,
) -> Resampled:
    """`folder` is where paths start, and `own` stands in for the option `splits`."""
    resampling = _choose(splitting, dataset, folder, own)
    _check_independence(splitting, dataset, resampling, look)
    runs = resampling.runs(dataset, splitting.runs, splitting.seed)[:most_runs]
    check_groups_are_whole(dataset, runs)
    design = resampling.design(dataset, runs)
    description = design.description
    if dataset.test_file and not isinstance(resampling, FixedSplit):
        description += f", with the rows of {dataset.test_file} added"
    if dataset.groups is not None:
        description += f", grouped by {dataset.group_column}"
    completed = {
        "description": description,
        "grouped": dataset.groups is not None,
        "rows_digests": [digest_of_rows([split.test for split in run]) for run in runs],
    }
    if splitting.order == "class":
        runs = [[_sorted_by_class(split, dataset) for split in run] for run in runs]
    return Resampled(runs, design.model_copy(update=completed))


def _check_independence(
    splitting: Splitting, dataset: Dataset, resampling: Resampling, look: DependenceCheck
) -> None:
    """Before nnn shuffles the rows of a user's own table."""
    is_told = dataset.groups is not None or dataset.times is not None
    if splitting.independent and is_told:
        raise InputError(
            "--independent says that the rows do not depend on each other, and --group and --time "
            "that they do. Give one or the other."
        )
    shuffles = isinstance(resampling, CrossValidation | Holdout | LeaveOneOut)
    is_settled = splitting.independent or is_told or dataset.is_listed
    if shuffles and not is_settled and (sign := look(dataset)):
        raise InputError(
            f"{dataset.name}: its rows seem to depend on each other, so shuffling them would "
            f"mislead. {sign} If you know "
            "that they do not, pass --independent."
        )


def _choose(
    splitting: Splitting, dataset: Dataset, folder: Path, own: OwnSplits | None
) -> Resampling:
    if splitting.first_splits:
        whole = _choose(splitting.model_copy(update={"first_splits": None}), dataset, folder, own)
        if not isinstance(whole, given.GivenRows):
            raise InputError(f"`first_splits` needs given splits, and {dataset.name} has none.")
        return whole.first(splitting.first_splits)
    if dataset.times is not None:
        return _by_time(splitting, dataset)
    if own is not None:
        return _adopt(own, dataset, splitting.seed)
    if splitting.splits:
        file, _, name = splitting.splits.rpartition(":")
        if file.endswith(".py"):
            return _adopt(_build(folder / expanded(file), name), dataset, splitting.seed)
        path = folder / expanded(splitting.splits)
        return given.GivenRows(read_splits(path, dataset), f"of {path.name}")
    if splitting.holdout:
        return Holdout(splitting.holdout, splitting.stratify)
    if folds := n_folds(splitting, dataset):
        return CrossValidation(folds, splitting.stratify)
    if splitting.folds == "loo":
        return LeaveOneOut()
    if splitting.folds:
        return LeaveOneOut(CrossValidation(splitting.folds, splitting.stratify))
    if dataset.splits:
        return given.GivenRows(dataset.splits, "given with the data")
    return FixedSplit()


def _by_time(splitting: Splitting, dataset: Dataset) -> Resampling:
    is_reordered = splitting.order == "class"
    if splitting.splits or splitting.folds == "loo" or dataset.test_file or is_reordered:
        raise InputError("--time makes its own splits. Give it --folds K or --holdout alone.")
    if splitting.folds:
        return ByTime(int(splitting.folds), None)
    return ByTime(1, splitting.holdout or DEFAULT_SHARE)


def _adopt(own: OwnSplits, dataset: Dataset, seed: int) -> Resampling:
    if isinstance(own, Resampling):
        return own
    if isinstance(own, given.Splitter):
        return given.from_splitter(own, dataset, seed)
    if not (isinstance(own, Sequence) and all(np.iterable(p) and len(p) == 2 for p in own)):
        raise InputError("Give `splits` as a file, a splitter, or pairs of training and test rows.")
    return given.from_pairs(own, dataset, "given in Python")


def _build(path: Path, name: str) -> OwnSplits:
    make = UserCode.of_file(path).find(name)
    try:
        built: OwnSplits = make()
    except Exception as error:
        raise InputError(f"Cannot load the splits {path}:{name}: {describe_error(error)}") from None
    return built


def _sorted_by_class(split: Split, dataset: Dataset) -> Split:
    train = split.train
    return Split(split.n_rows, split.test, train[np.argsort(dataset.labels[train], kind="stable")])
