"""A paper's table of many models as a league, which ours join one at a time."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
from pydantic import Field

from nnn_cli.analysis.inference.across import value_table
from nnn_cli.analysis.inference.contrast import Contrast, contrast_of
from nnn_cli.analysis.inference.significance import mean_ranks
from nnn_cli.analysis.measures.contract import ALL_DECIMALS, Measure
from nnn_cli.analysis.parts import Part
from nnn_cli.analysis.results import Results
from nnn_cli.arrays import Array
from nnn_cli.errors import InputError
from nnn_cli.options import EmptyCells
from nnn_cli.study.published import PUBLISHED

# The mean rank; the mean share of each set's best figure; the share of sets close to that best.
Order = Literal["rank", "share", "near_best"]
# "skip" averages each model over the data sets that it has a figure for.
Treatment = EmptyCells | Literal["skip"]
ORDER_NAMES: dict[Order, str] = {
    "rank": "mean rank",
    "share": "share of the best",
    "near_best": "sets near the best",
}


def printed_decimals(figures: Array, fewest: int = 2) -> int:
    """The decimals that hold every one of these figures. 0.9 is taken as 90%, not 85% to 95%."""
    known, tried = figures[~np.isnan(figures)], range(fewest, ALL_DECIMALS)
    return next((n for n in tried if np.allclose(known.round(n), known, 0, 1e-11)), ALL_DECIMALS)


def has_shares(measure: Measure) -> bool:
    return measure.higher_is_better and measure.bounds[0] >= 0


@dataclass(frozen=True)
class Standing:
    figure: float
    place: int  # equal figures share one
    order: Order

    @property
    def printed(self) -> float:
        """A share is in percent."""
        return self.figure if self.order == "rank" else 100 * self.figure

    def __str__(self) -> str:
        return f"{self.printed:.1f}" + ("" if self.order == "rank" else "%")


@dataclass(frozen=True)
class League:
    """The published models and, after them, at most one of ours."""

    refs: list[str]
    n_published: int
    sets: list[str]
    values: Array  # (sets, refs), with NaN for a missing figure
    measure: Measure
    near: float

    def joined_by(self, ref: str, values: Array) -> "League":
        """Ours is rounded as theirs were, so that equal results tie."""
        rounded = values.round(printed_decimals(self.values))
        return replace(self, refs=[*self.refs, ref], values=np.column_stack([self.values, rounded]))

    def lacking(self, ref: str) -> list[str]:
        """The data sets on which it has no figure."""
        missing = np.isnan(self.values[:, self.refs.index(ref)])
        return [self.sets[row] for row in np.flatnonzero(missing)]

    def counted_sets(self, empty: Treatment) -> Array:
        """Which data sets enter the standings."""
        return np.asarray(~np.isnan(self.values).any(axis=1) | (empty != "drop"))

    def contrast(self, a: str, b: str) -> Contrast:
        values = self.values[:, [self.refs.index(a), self.refs.index(b)]]
        return contrast_of(a, b, self.measure, self.sets, values, [])

    def standings(self, order: Order, empty: Treatment) -> dict[str, Standing]:
        """The best first. None at all if dropping leaves no data set."""
        values = self.values[self.counted_sets(empty)]
        if not len(values):
            return {}
        missing = np.isnan(values)
        filler = -self.measure.sign * np.inf
        if empty == "mean":
            filler = np.nanmean(values[:, : self.n_published], axis=1, keepdims=True)
        by_set = self._by_set(np.where(missing, filler, values), order)
        counted = ~missing if empty == "skip" else np.ones_like(missing)
        figures = (by_set * counted).sum(axis=0) / counted.sum(axis=0)
        losses = np.round(figures if order == "rank" else -figures, ALL_DECIMALS)
        return {
            self.refs[i]: Standing(float(figures[i]), int((losses < losses[i]).sum()) + 1, order)
            for i in np.argsort(losses, kind="stable").tolist()
        }

    def _by_set(self, values: Array, order: Order) -> Array:
        if order == "rank":
            return np.array([mean_ranks(-self.measure.sign * row)[0] for row in values])
        values = np.maximum(values, 0)
        best = values.max(axis=1, keepdims=True)
        shares: Array = np.divide(values, best, out=np.ones_like(values), where=best > 0)
        return shares if order == "share" else shares.round(ALL_DECIMALS) > self.near


class OfLeague(Part):
    """What the claims and tables about a league have in common."""

    near: float = Field(default=0.9, gt=0, lt=1)  # the share above which a set is near the best

    def league(self, results: Results, entry: str | None = None) -> League | None:
        """With `entry`, if that is one of ours. None where there are no figures."""
        published = results.remember(
            ("league", self.metric, tuple(self.sets), self.near), lambda: self._published(results)
        )
        if published is None or entry is None:
            return published
        if results.is_published(entry):
            return published if entry in published.refs else None
        values = value_table(results, [entry], self.metric, published.sets)[:, 0]
        return None if np.isnan(values).all() else published.joined_by(entry, values)

    def _published(self, results: Results) -> League | None:
        if self.metric not in results.study.published:
            raise InputError(f"A league needs figures under published.{self.metric}. Add them.")
        refs, names = results.expand([PUBLISHED]), results.sets(self.sets, [])
        values = value_table(results, refs, self.metric, names)
        known = ~np.isnan(values)
        rows, columns = np.flatnonzero(known.any(axis=1)), np.flatnonzero(known.any(axis=0))
        if not len(rows):
            return None
        return League(
            refs=[refs[column] for column in columns],
            n_published=len(columns),
            sets=[names[row] for row in rows],
            values=values[rows][:, columns],
            measure=results.measure(self.metric),
            near=self.near,
        )

    def treatment(self, results: Results, order: Order) -> Treatment:
        """Ranks follow the study's `empty`. A failed run earns no share of the best."""
        empty = results.study.empty
        return empty if order == "rank" or empty == "drop" else "worst"

    def orders(self, results: Results) -> list[Order]:
        return list(ORDER_NAMES) if has_shares(results.measure(self.metric)) else ["rank"]
