"""How far a measure falls when one of the original columns is shuffled."""

import math
from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd

from nnn_cli.arrays import Array
from nnn_cli.data.dataset import Dataset
from nnn_cli.experiment.job import Job
from nnn_cli.learners.fitted import FittedModel
from nnn_cli.learners.inputs.rows import Rows, split_rows

N_SHUFFLES = 5
_BATCH_CELLS = 4_000_000  # that are predicted in one call


def _donors(job: Job, dataset: Dataset) -> Array:
    """(shuffle, test row): the row whose value each test row gets.

    The shuffles are those of scikit-learn's `permutation_importance`. A fold of one group may hold
    a single value of a column, so under groups the values come from all rows.
    """
    test = job.split.test
    pool = test if dataset.groups is None and len(test) > 1 else np.arange(len(dataset.y))
    random = np.random.RandomState(np.random.RandomState(job.seed).randint(2**31))
    order, donors = np.arange(len(pool)), []
    for _ in range(N_SHUFFLES):
        random.shuffle(order)
        pool = pool[order]
        donors.append(pool[: len(test)])
    return np.array(donors)


def _with_shuffled(
    whole: pd.DataFrame | Array, test: Array, donors: Array, columns: Sequence[int]
) -> Rows:
    """The test rows once for each column and shuffle, with that column shuffled."""
    rows = np.tile(test, len(columns) * N_SHUFFLES)
    table = whole.take(rows, axis=0)
    for turn, column in enumerate(columns):
        block, places = slice(turn * donors.size, (turn + 1) * donors.size), donors.ravel()
        if isinstance(table, np.ndarray):
            table[block, column] = whole[places, column]
        else:
            table.iloc[block, column] = pd.DataFrame(whole).iloc[places, column].array
    return Rows(table)


def permutation_importance(
    job: Job, model: FittedModel, dataset: Dataset, columns: Sequence[int]
) -> Array:
    """(column, shuffle), and 0 outside `columns`. NaN where the measure does not apply."""
    scorer, test = job.explained_by, job.split.test
    assert scorer is not None
    # As test rows, so that a nominal value has the code that the model knows.
    _, everything = split_rows(dataset, job.split.train, np.arange(len(dataset.y)))
    whole = everything.as_given if model.traits.input == "table" else everything.raw

    def scores(rows: Rows) -> Iterator[float]:
        if scorer.reads_only_labels:
            labels, probabilities = model.labels(rows), None
        else:
            labels, probabilities, decision_values, *_ = model.answers(rows)
            if scorer.only_ranks and decision_values is not None:
                probabilities = decision_values
        for first in range(0, len(labels), len(test)):
            part = slice(first, first + len(test))
            shares = None if probabilities is None else probabilities[part]
            yield scorer(dataset.labels[test], labels[part], shares, dataset.classes)

    (unshuffled,) = scores(Rows(whole.take(test, axis=0)))
    found = np.full((whole.shape[1], N_SHUFFLES), 0 * unshuffled)
    donors = _donors(job, dataset)
    n_at_once = max(1, _BATCH_CELLS // (donors.size * whole.shape[1]))
    for first in range(0, 0 if math.isnan(unshuffled) else len(columns), n_at_once):
        batch = list(columns[first : first + n_at_once])
        shuffled = list(scores(_with_shuffled(whole, test, donors, batch)))
        found[batch] = unshuffled - np.reshape(shuffled, (len(batch), N_SHUFFLES))
    return found
