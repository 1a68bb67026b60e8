"""A linear model's equation, in the units and values of the raw table.

Each coefficient is found by changing one cell of a typical row, so any linear preparation is
undone alike. An equation is given only if it then reproduces the model on its training rows.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import pandas as pd

from nnn_cli.arrays import Array
from nnn_cli.data.classes import positive_class
from nnn_cli.data.dataset import Dataset, is_nominal
from nnn_cli.errors import InputError
from nnn_cli.learners.estimators.columns_used import columns_used, is_linear
from nnn_cli.learners.fitted import FittedModel
from nnn_cli.learners.inputs.forms import nominal_places
from nnn_cli.learners.inputs.rows import Rows
from nnn_cli.learners.odds_intervals import with_intervals
from nnn_cli.learners.terms import MISSING, Equation, Term
from nnn_cli.models import value_name

MOST_COLUMNS = 300
_TOLERANCE = 1e-4  # of log odds, which a model may compute in 32 bits
_CERTAIN = 15  # log odds beyond which a probability keeps too few digits to give them back


def _is_on_bins(model: FittedModel) -> bool:
    return getattr(model.estimator_, "is_linear_in_bins", False) and not model.steps


def has_equation(model: FittedModel) -> bool:
    return is_linear(model.estimator_) or _is_on_bins(model)


@dataclass(frozen=True)
class _Levels:
    """A nominal column's values, or a binned one's intervals. The first is the reference."""

    names: list[str]
    examples: list[object]  # a cell of each
    places: Array  # of each training row's level, and -1 where it is missing


def _levels(column: pd.Series, cuts: list[float] | None, order: list[str]) -> _Levels | None:
    if is_nominal(column):
        values = column.cat.remove_unused_categories()
        ranks = {name: place for place, name in enumerate(order)}
        known = sorted(values.cat.categories, key=lambda v: ranks.get(value_name(v), len(order)))
        values = values.cat.reorder_categories(known)
        return _Levels(list(map(value_name, known)), known, values.cat.codes.to_numpy())
    if cuts is None:
        return None
    between = [f"over {low:.10g} up to {high:.10g}" for low, high in pairwise(cuts)]
    names = [f"up to {cuts[0]:.10g}", *between, f"over {cuts[-1]:.10g}"] if cuts else ["any"]
    places = np.where(column.isna(), -1, np.searchsorted(cuts, column))
    return _Levels(names, [*cuts, np.nanmax([*column, *cuts, 0]) + 1], places)


class _Probe:
    def __init__(self, model: FittedModel, train: Rows, reference: int) -> None:
        self.model, self.train, self.reference = model, train, reference

    def scores(self, rows: Rows) -> Array:
        """(row, class): the log odds against the reference class, or else the decision values."""
        if (found := self.model.probabilities(rows)) is None:
            values = self.model.decision_values(rows)
            if values is None or values.shape[1] > 2:
                raise InputError("it gives no probabilities")
            return values
        logs = np.log(np.maximum(found, np.finfo(float).tiny))
        return np.asarray(logs - logs[:, [self.reference]])

    def with_cells(self, row: pd.DataFrame, place: int, cells: list[object]) -> Array:
        table = row.take([0] * len(cells)).reset_index(drop=True)
        kind = table.dtypes.iloc[place]
        table.isetitem(place, pd.Series(cells, dtype=kind))
        return self.scores(Rows(self._as_given(table), table))

    def _as_given(self, table: pd.DataFrame) -> pd.DataFrame | Array:
        """With nominal values as a Python caller's own table has them."""
        raw, given = self.train.raw, self.train.as_given
        if given is raw:
            return table
        hers, like_hers = pd.DataFrame(given), table.copy()
        for place in nominal_places(raw):
            spelling = dict(zip(raw.iloc[:, place], hers.iloc[:, place], strict=True))
            cells = pd.Series([spelling.get(cell, np.nan) for cell in table.iloc[:, place]])
            is_whole = cells.notna().all()
            like_hers.isetitem(place, cells.astype(hers.dtypes.iloc[place]) if is_whole else cells)
        like_hers.columns = hers.columns
        return like_hers if isinstance(given, pd.DataFrame) else like_hers.to_numpy()

    def if_missing(self, row: pd.DataFrame, place: int) -> Array | None:
        try:
            return np.asarray(self.with_cells(row, place, [np.nan])[0])
        except (InputError, ValueError):  # it takes no missing values
            return None


def _own_order(dataset: Dataset, place: int) -> list[str]:
    """Of a categorical's values, as the user's table has it."""
    given = dataset.as_given
    if isinstance(given, pd.DataFrame) and is_nominal(given.iloc[:, place]):
        return list(map(value_name, given.iloc[:, place].cat.categories))
    return dataset.orders.get(dataset.X.columns[place], [])


def _terms(model: FittedModel, train: Rows, dataset: Dataset, reference: int) -> Iterator[Term]:
    classes = model.classes
    raw, probe = train.raw, _Probe(model, train, reference)
    used = np.flatnonzero(columns_used(model, raw.shape[1])).tolist()
    if len(used) > MOST_COLUMNS:
        raise InputError(f"it uses over {MOST_COLUMNS} columns")
    binned = model.estimator_.fitted_attributes() if _is_on_bins(model) else None
    levels = {
        p: _levels(raw.iloc[:, p], binned[p].cuts if binned else None, _own_order(dataset, p))
        for p in used
    }
    typical, outcomes = raw.iloc[:1].copy(), [c for c in range(len(classes)) if c != reference]
    for place, found in levels.items():
        column = raw.iloc[:, place]
        cell = found.examples[0] if found and found.examples else None if found else column.median()
        kind = column.dtype if is_nominal(column) else float
        typical.isetitem(place, pd.Series([cell], dtype=kind))
    base = probe.with_cells(typical, 0, [typical.iloc[0, 0]])[0]
    intercept, shifts, terms = base.copy(), np.zeros((len(raw), len(classes))), list[Term]()
    for place, found in levels.items():
        name, column = str(raw.columns[place]), raw.iloc[:, place]
        missing = probe.if_missing(typical, place)
        if found:
            cells, names = list(found.examples), list(found.names)
            if column.isna().any():
                cells, names = [*cells, np.nan], [*names, MISSING]
            effects = probe.with_cells(typical, place, cells) - base
            shifts += effects[found.places]
            terms += [
                Term(
                    outcome=classes[c],
                    column=name,
                    level=level,
                    coefficient=effect[c],
                    is_reference=n == 0,
                )
                for n, (level, effect) in enumerate(zip(names, effects, strict=True))
                for c in outcomes
            ]
            continue
        middle, step = column.median(), column.std() or 1.0
        slopes = (probe.with_cells(typical, place, [middle + step])[0] - base) / step
        steepest, stand_in = int(np.abs(slopes).argmax()), None
        if missing is not None and slopes[steepest]:
            stand_in = middle + (missing - base)[steepest] / slopes[steepest]
        intercept -= middle * slopes
        shifts += np.outer(column.fillna(middle if stand_in is None else stand_in) - middle, slopes)
        terms += [
            Term(outcome=classes[c], column=name, coefficient=slopes[c], if_missing=stand_in)
            for c in outcomes
        ]
    actual = probe.scores(train)
    is_legible = (np.abs(actual) < _CERTAIN).all(axis=1)
    errors = np.abs(base + shifts - actual)[is_legible][:, outcomes]
    if np.abs(base).max() > _CERTAIN or not errors.size:
        raise InputError(
            "its predictions are all but certain, as when columns separate the classes"
        )
    if not errors.max() < _TOLERANCE:
        raise InputError("no sum of one term for each column gives its predictions")
    for c in outcomes:
        yield Term(outcome=classes[c], coefficient=intercept[c])
        yield from (term for term in terms if term.outcome == classes[c])


def equation_of(
    model: FittedModel, train: Rows, asked_positive: str | None, dataset: Dataset
) -> Equation:
    """`train` are the first rows of the data set, on which the model was fitted."""
    classes = model.classes
    positive = positive_class(classes, asked_positive)
    reference = 1 - positive if len(classes) == 2 and positive is not None else 0
    try:
        terms, obstacle = list(_terms(model, train, dataset, reference)), ""
    except InputError as error:
        terms, obstacle = [], str(error).rstrip(".")
    equation = Equation(
        terms=terms,
        obstacle=obstacle,
        against=classes[reference],
        is_log_odds=hasattr(model.estimator_, "predict_proba"),
        n_rows=len(train),
        dated=sorted(
            {term.column for term in terms if term.column and term.column in dataset.dated}
        ),
    )
    if not terms:
        return equation
    is_independent = dataset.groups is None and dataset.times is None
    labels = dataset.labels[: len(train)]
    return with_intervals(equation, model, train.raw, labels, is_independent=is_independent)
