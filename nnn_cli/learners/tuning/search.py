"""The rows on which a search scores its settings."""

from typing import NamedTuple

import numpy as np

from nnn_cli.arrays import Array
from nnn_cli.errors import InputError
from nnn_cli.learners.context import AllRows, Context
from nnn_cli.learners.inputs.rows import Rows
from nnn_cli.resampling.by_time import forward_folds
from nnn_cli.resampling.contract import Split
from nnn_cli.resampling.cross_validation import deal
from nnn_cli.resampling.sampling import draw_share


class InnerFold(NamedTuple):
    train: Rows
    context: Context
    test: Rows
    truth: Array


def inner_folds(
    among: AllRows, n_folds: int, most_rows: int | None, random: np.random.Generator
) -> list[InnerFold]:
    context = among.context
    rows = np.arange(len(context.labels))
    if most_rows and len(rows) > most_rows:
        share = most_rows / len(rows)
        rows = draw_share(share, context.labels, context.groups, random, every_class=True)
    if among.splits:
        sides = [
            (np.intersect1d(s.train, rows), np.intersect1d(s.test, rows)) for s in among.splits
        ]
    else:
        sides = [
            (rows[s.train], rows[s.test]) for s in _dealt(context.of_rows(rows), n_folds, random)
        ]
    take = among.rows.take
    return [
        InnerFold(take(train), context.of_rows(train), take(test), context.labels[test])
        for train, test in sides
    ]


def _dealt(context: Context, n_folds: int, random: np.random.Generator) -> list[Split]:
    if context.times is not None:
        n_times = len(np.unique(context.times))
        return forward_folds(context.times, context.groups, max(1, min(n_folds, n_times - 1)))
    n_units = len(context.labels if context.groups is None else np.unique(context.groups))
    if n_units < 2:
        raise InputError("Tuning needs at least two training rows, of two groups.")
    return deal(context.labels, context.groups, min(n_folds, n_units), random, stratify=True)
