"""What a measure is, and what it is computed from."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate, pairwise
from typing import Literal, TypedDict, TypeVar, Unpack

import numpy as np

from nnn_cli.arrays import Array
from nnn_cli.data.classes import called_positive
from nnn_cli.experiment.fit import Fit

FitsByRun = Sequence[Sequence[Fit]]  # the folds of each run
_NAMES = ("Brier",)
DECIMALS = 4  # equality at this precision is a draw
ALL_DECIMALS = 10  # for a measure of unknown scale


def _joined(parts: list[Array | None]) -> Array | None:
    given = [part for part in parts if part is not None]
    return np.concatenate(given, dtype=float) if len(given) == len(parts) else None


@dataclass(frozen=True, eq=False)
class Predictions:
    """A model's answers on some test rows. Labels are places in `classes`."""

    truth: Array
    predicted: Array
    probabilities: Array | None  # (rows, classes)
    classes: Sequence[str]
    positive: int | None = None
    decision_values: Array | None = None  # (rows, classes)

    @classmethod
    def of(cls, fits: Sequence[Fit], positive: int | None = None) -> "Predictions":
        """The test rows of these fits, one fit after another."""
        return cls(
            truth=np.concatenate([fit.truth for fit in fits], dtype=np.intp),
            predicted=np.concatenate([fit.predicted for fit in fits], dtype=np.intp),
            probabilities=_joined([fit.probabilities for fit in fits]),
            classes=fits[0].classes,
            positive=positive,
            decision_values=_joined([fit.decision_values for fit in fits]),
        )

    def only(self, rows: Array | slice) -> "Predictions":
        return Predictions(
            self.truth[rows],
            self.predicted[rows],
            None if self.probabilities is None else self.probabilities[rows],
            self.classes,
            self.positive,
            None if self.decision_values is None else self.decision_values[rows],
        )

    def at(self, threshold: float) -> "Predictions":
        """Of two classes, with a row called positive from that probability up."""
        assert self.positive is not None
        return replace(self, predicted=called_positive(self.p, self.positive, threshold))

    def by_fit(self, fits: Sequence[Fit]) -> list["Predictions"]:
        """The parts that `of` joined."""
        ends = accumulate((len(fit.test) for fit in fits), initial=0)
        return [self.only(slice(start, end)) for start, end in pairwise(ends)]

    @property
    def ranked_by(self) -> Array | None:
        """Decision values come first, as for scikit-learn's scorers: they do not round to 1."""
        return self.probabilities if self.decision_values is None else self.decision_values

    @property
    def ranked_classes(self) -> list[int]:
        """Those with rows both in and outside them. Of two, the positive one stands for both."""
        n_rows = len(self.truth)
        ranked = [label for label, n in enumerate(self.n_true.tolist()) if 0 < n < n_rows]
        return [self.positive] if len(self.classes) == 2 and self.positive in ranked else ranked

    @property
    def p(self) -> Array:
        """The probabilities, for a measure that has declared that it needs them."""
        assert self.probabilities is not None
        return self.probabilities

    @cached_property
    def hits(self) -> Array:
        """For each class, the rows of it that were predicted rightly."""
        right = self.truth[self.truth == self.predicted]
        return np.bincount(right, minlength=len(self.classes))

    @cached_property
    def n_true(self) -> Array:
        return np.bincount(self.truth, minlength=len(self.classes))

    @cached_property
    def n_predicted(self) -> Array:
        return np.bincount(self.predicted, minlength=len(self.classes))

    @cached_property
    def rankings(self) -> dict[int, tuple[Array, Array]]:
        """For each ranked class: how many rows inside and outside it lie at or above every
        distinct score of that class, from the highest down."""
        assert self.ranked_by is not None
        found = {}
        for label in self.ranked_classes:
            scores = self.ranked_by[:, label]
            order = (-scores).argsort()
            ranked, is_last_of_ties = scores[order], np.ones(len(order), bool)
            is_last_of_ties[:-1] = ranked[1:] != ranked[:-1]
            (last,) = is_last_of_ties.nonzero()
            inside = (self.truth[order] == label).cumsum()[last]
            found[label] = inside, last + 1 - inside
        return found


# A measure that is a mean over rows returns each row's value, which gives it exact tests.
Formula = Callable[[Predictions], float | Array]


class Declarations(TypedDict, total=False):
    """The fields of `Measure` that a formula may declare."""

    higher_is_better: bool
    percent: bool
    bounds: tuple[float, float]
    pooling: Literal["rows", "folds"]
    needs_probabilities: bool
    only_ranks: bool
    effects: Callable[[Predictions], Array]
    needs_calibration: bool
    needs_positive: bool
    uses_positive: bool
    rewards_guessing: bool
    trades_classes: bool
    rests_on: Callable[[Predictions], Array]
    ideal: float
    needs_log_odds: bool
    averages_classes: bool


@dataclass(frozen=True)
class Measure:
    title: str
    # Where the value comes from. A measure with none of these is published or paired.
    formula: Formula | None = None
    of_fit: Callable[[Fit], float | None] | None = None
    of_runs: Callable[[FitsByRun], float | Array] | None = None  # one value, or one for each run
    # A run's value is the formula on the rows of all its folds, or its mean over the folds.
    pooling: Literal["rows", "folds"] = "rows"
    higher_is_better: bool = False
    style: str = ".4f"
    percent: bool = False
    bounds: tuple[float, float] = (-math.inf, math.inf)
    cost: bool = False  # spans decades: compared by ratio, drawn on a log scale
    paired: bool = False  # belongs to a pair of models
    needs_probabilities: bool = False
    may_read_probabilities: bool = False  # without needing them
    only_ranks: bool = False  # so decision values do as well as probabilities
    effects: Callable[[Predictions], Array] | None = None  # how far each row moves it, if known
    needs_calibration: bool = False
    needs_positive: bool = False
    uses_positive: bool = False  # if there is a positive class
    rewards_guessing: bool = False  # a model that knows nothing can beat the majority class
    trades_classes: bool = False  # it moves much with how readily a model names each class
    rests_on: Callable[[Predictions], Array] | None = None  # the rows that move it, if only some
    ideal: float | None = None  # its best value, if figures fall on both sides of that
    needs_log_odds: bool = False  # so it leaves out rows with a probability of 0 or 1
    averages_classes: bool = False  # over those that a run tests
    decimals: int = DECIMALS
    meaning: str = ""  # for the manual, unless the docstring of its formula says it
    missing: str = ""  # why a user's function cannot be had

    def compute(self, predictions: Predictions) -> float | Array:
        """What the formula returns, or NaN if it does not apply."""
        if self.formula is None:
            return math.nan
        given = predictions.ranked_by if self.only_ranks else predictions.probabilities
        if self.needs_probabilities and given is None:
            return math.nan
        if self.needs_positive and predictions.positive is None:
            return math.nan
        return self.formula(predictions)

    def value(self, predictions: Predictions) -> float:
        found = self.compute(predictions)
        return float(found.sum() / len(found) if isinstance(found, np.ndarray) else found)

    @property
    def sign(self) -> int:
        """A value times this is the higher the better."""
        return 1 if self.higher_is_better else -1

    @property
    def unit(self) -> int:
        return 100 if self.percent else 1

    @property
    def is_rate(self) -> bool:
        """Whether it cannot exceed 1, so that a larger figure must be a percentage."""
        return self.bounds[1] == 1

    @property
    def noun(self) -> str:
        """Its title inside a sentence. An abbreviation, or a name such as Brier, stays as it is."""
        first = self.title.split()[0]
        keeps_case = first in _NAMES or not first[1:].islower()
        return (
            self.title
            if keeps_case
            else (self.title[0].lower() + self.title[1:]).removeprefix("test ")
        )

    @property
    def heading(self) -> str:
        return f"{self.title} (%)" if self.percent else self.title

    def compared(self, value: float) -> float:
        """What is ranked and tested: the figure, or its distance from the ideal."""
        return value if self.ideal is None else abs(value - self.ideal)

    def merits(self, values: Array) -> Array:
        """Rounded as ties are judged, and turned so that higher is better."""
        return self.sign * (values if self.cost else np.round(values, self.decimals))

    def show(self, value: float, *, signed: bool = False) -> str:
        if math.isnan(value):
            return ""
        text = format(value * self.unit, f"+{self.style}" if signed else self.style)
        is_zero = not text.strip("+-0.")
        return text.lstrip("+-") if is_zero else text

    def show_width(self, width: float) -> str:
        """A margin or a lead, inside a sentence."""
        number = f"{float(f'{width * self.unit:.3g}'):g}"
        unit = "point" if number == "1" else "points"
        return f"{number} {unit}" if self.percent else number

    def show_interval(self, interval: tuple[float, float] | None, *, signed: bool = False) -> str:
        if interval is None:
            return ""
        return " to ".join(self.show(end, signed=signed) for end in interval)


MEASURES: dict[str, Measure] = {}
F = TypeVar("F", bound=Formula)


def declared(title: str, formula: Formula, **traits: Unpack[Declarations]) -> Measure:
    needs = any(map(traits.get, ("needs_calibration", "only_ranks")))
    traits.setdefault("needs_probabilities", needs)
    return Measure(title, formula, style=".2f" if traits.get("percent") else ".4f", **traits)


def measure(title: str, **traits: Unpack[Declarations]) -> Callable[[F], F]:
    """Register a formula as a measure, under the function's name."""

    def register(formula: F) -> F:
        MEASURES[formula.__name__] = declared(title, formula, **traits)
        return formula

    return register
