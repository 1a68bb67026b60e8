"""The options that choose a resampling, and the splits that follow from them."""

import runpy
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal, Self

import numpy as np
from numpy.typing import ArrayLike
from pydantic import BeforeValidator, Field, model_validator

from nnn_cli.data.dataset import Dataset
from nnn_cli.data.splits import read_splits
from nnn_cli.errors import InputError, describe_error
from nnn_cli.files import expanded
from nnn_cli.resampling import given
from nnn_cli.resampling.contract import Design, Resampling, Runs, Split, digest_of_rows
from nnn_cli.resampling.cross_validation import DEFAULT_FOLDS, CrossValidation
from nnn_cli.resampling.fixed import FixedSplit
from nnn_cli.resampling.groups import check_groups_are_whole, count_units
from nnn_cli.resampling.holdout import Holdout
from nnn_cli.resampling.leave_one_out import LeaveOneOut
from nnn_cli.schema import Record

# What a Python caller, or a file of Python, may give as `splits`.
OwnSplits = Resampling | given.Splitter | Sequence[tuple[ArrayLike, ArrayLike]]


def _fold_count(folds: object) -> object:
    if folds is None or str(folds).casefold() in ("loo", "leave-one-out"):
        return folds and "loo"
    if not (str(folds).removesuffix(".0").isdecimal() and float(str(folds)) >= 2):
        raise ValueError(f"give a number from 2 up, or loo for leave-one-out, not {folds!r}")
    return folds


class Protocol(Record):
    folds: Annotated[int | Literal["loo"] | None, BeforeValidator(_fold_count)] = None
    holdout: float | None = Field(default=None, gt=0, lt=1)
    splits: str | None = None  # a table of rows, or file.py:Class
    runs: int | None = Field(default=None, ge=1, le=10_000)
    stratify: bool = True
    train_sizes: list[Annotated[float, Field(gt=0, le=1)]] = Field(default_factory=list)
    discretize: Literal["fold", "once"] = "fold"
    seed: int = Field(default=0, ge=0)
    order: Literal["file", "class"] = "file"  # of the training rows

    @model_validator(mode="after")
    def _has_one_scheme(self) -> Self:
        chosen = [key for key in ("folds", "holdout", "splits") if getattr(self, key)]
        if len(chosen) > 1:
            raise ValueError(f"`{chosen[0]}` and `{chosen[1]}` are two ways to split; give one")
        return self

    def n_folds(self, dataset: Dataset) -> int | None:
        """Of cross-validation; None where the rows are split in another way."""
        if self.folds is None:
            has_splits = self.holdout or self.splits or dataset.splits or dataset.n_train
            return None if has_splits else DEFAULT_FOLDS
        if self.folds == "loo" or self.folds == count_units(dataset):
            return None
        return self.folds


@dataclass(frozen=True)
class Resampled:
    runs: Runs
    design: Design

    def of_first(self, n_runs: int) -> "Resampled":
        digests = {"rows_digests": self.design.rows_digests[:n_runs]}
        return Resampled(self.runs[:n_runs], self.design.model_copy(update=digests))


def resample(
    protocol: Protocol,
    dataset: Dataset,
    folder: Path,
    own: OwnSplits | None = None,
    most_runs: int | None = None,
) -> Resampled:
    """`folder` is where paths start, and `own` stands in for the protocol's `splits`."""
    resampling = _choose(protocol, dataset, folder, own)
    runs = resampling.runs(dataset, protocol.runs, protocol.seed)[:most_runs]
    check_groups_are_whole(dataset, runs)
    design = resampling.design(dataset, runs)
    grouped = dataset.groups is not None
    in_groups = f", grouped by {dataset.group_column}" if grouped else ""
    completed = {
        "description": design.description + in_groups,
        "grouped": grouped,
        "rows_digests": [digest_of_rows([split.test for split in run]) for run in runs],
    }
    if protocol.order == "class":
        runs = [[_sorted_by_class(split, dataset) for split in run] for run in runs]
    return Resampled(runs, design.model_copy(update=completed))


def _choose(
    protocol: Protocol, dataset: Dataset, folder: Path, own: OwnSplits | None
) -> Resampling:
    if own is not None:
        return _adopt(own, dataset, protocol.seed)
    if protocol.splits:
        file, _, name = protocol.splits.rpartition(":")
        if file.endswith(".py"):
            return _adopt(_build(folder / expanded(file), name), dataset, protocol.seed)
        path = folder / expanded(protocol.splits)
        return given.GivenRows(read_splits(path, dataset), f"of {path.name}")
    if protocol.holdout:
        return Holdout(protocol.holdout, protocol.stratify)
    if n_folds := protocol.n_folds(dataset):
        return CrossValidation(n_folds, protocol.stratify)
    if protocol.folds == "loo":
        return LeaveOneOut()
    if protocol.folds:
        return LeaveOneOut(CrossValidation(protocol.folds, protocol.stratify))
    if dataset.splits:
        return given.GivenRows(dataset.splits, "given with the data")
    return FixedSplit()


def _adopt(own: OwnSplits, dataset: Dataset, seed: int) -> Resampling:
    if isinstance(own, Resampling):
        return own
    if isinstance(own, given.Splitter):
        return given.from_splitter(own, dataset, seed)
    if not (isinstance(own, Sequence) and all(np.iterable(p) and len(p) == 2 for p in own)):
        raise InputError("Give `splits` as a file, a splitter, or pairs of training and test rows.")
    return given.from_pairs(own, dataset, "given in Python")


def _build(path: Path, name: str) -> OwnSplits:
    try:
        built: OwnSplits = runpy.run_path(str(path))[name]()
    except Exception as error:
        raise InputError(f"Cannot load the splits {path}:{name}: {describe_error(error)}") from None
    return built


def _sorted_by_class(split: Split, dataset: Dataset) -> Split:
    train = split.train
    return Split(split.n_rows, split.test, train[np.argsort(dataset.labels[train], kind="stable")])
