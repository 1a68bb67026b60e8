"""Training on earlier rows, and testing on later ones."""

import math
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from nnn_cli.arrays import Array
from nnn_cli.data.dataset import Dataset
from nnn_cli.errors import InputError
from nnn_cli.resampling.contract import Design, Runs, Split

DEFAULT_SHARE = 0.5  # to hold out; the test of forward folds has far less power


def _blocks_from(starts: list[int], times: Array, groups: Array | None) -> list[Split]:
    """Each block is tested. Its start moves to the nearest free place where the time changes."""
    order, n_rows = np.argsort(times, kind="stable"), len(times)
    changes = np.flatnonzero(np.diff(times[order])) + 1
    if len(changes) < len(starts):
        raise InputError(
            f"There are too few distinct times, {len(changes) + 1}, for {len(starts) + 1} blocks "
            "of rows. Give fewer --folds, or a finer --time."
        )
    edges, splits = [], []
    for n_later, start in zip(reversed(range(len(starts))), starts, strict=True):
        nearest = np.abs(changes[: len(changes) - n_later] - start).argmin()
        edges.append(changes[nearest])
        changes = changes[nearest + 1 :]
    for first, last in pairwise([*edges, n_rows]):
        train, test = order[:first], np.sort(order[first:last])
        if groups is not None:
            train = train[~np.isin(groups[train], groups[test])]
        if not len(train):
            raise InputError(
                "Every group of the earlier rows recurs in the later ones, so nothing is left to "
                "train on. Give fewer --folds or a smaller --holdout, or leave out --group."
            )
        splits.append(Split(n_rows, test, train))
    return splits


def forward_folds(times: Array, groups: Array | None, n_folds: int) -> list[Split]:
    """Without ties and groups, these are the splits of scikit-learn's `TimeSeriesSplit`."""
    size = len(times) // (n_folds + 1)
    return _blocks_from([len(times) - n * size for n in range(n_folds, 0, -1)], times, groups)


def latest_share(times: Array, groups: Array | None, share: float) -> Split:
    n_tested = math.ceil(round(share * len(times), 6))
    return _blocks_from([len(times) - n_tested], times, groups)[0]


@dataclass(frozen=True)
class ByTime:
    """Training rows come in order of time. Further runs change only the models' seeds."""

    n_folds: int
    share: float | None  # to hold out, in place of folds

    def runs(self, dataset: Dataset, n_runs: int | None, seed: int) -> Runs:
        assert dataset.times is not None
        try:
            if self.share:
                splits = [latest_share(dataset.times, dataset.groups, self.share)]
            else:
                splits = forward_folds(dataset.times, dataset.groups, self.n_folds)
        except InputError as error:
            raise InputError(f"{dataset.name}: {error}") from None
        return [splits] * (n_runs or 1)

    def design(self, dataset: Dataset, runs: Runs) -> Design:
        description = f"of {self.n_folds} folds forward in time"
        if self.share:
            description = f"on the latest {100 * len(runs[0][0].test) / len(dataset.y):.0f}%"
        description += f" by {dataset.time_column}"
        if dataset.groups is not None:
            description += ", less the earlier rows of tested groups"
        return Design(description=description, in_time=True, same_rows=True)
