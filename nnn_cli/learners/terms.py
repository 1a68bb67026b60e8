"""A linear model's equation, as plain data."""

from typing import Literal

from nnn_cli.schema import Record

MISSING = "(missing)"


class Term(Record):
    outcome: str  # the class whose score it adds to
    coefficient: float
    column: str | None = None  # None for the intercept
    level: str | None = None  # None for a number, by which the coefficient is multiplied
    is_reference: bool = False
    if_missing: float | None = None  # the number that stands in for a missing one
    interval: tuple[float, float] | None = None  # of the coefficient, at 95%
    flaw: Literal["aliased", "separating"] | None = None  # the data then do not determine it

    @property
    def name(self) -> str:
        if self.column is None:
            return "(intercept)"
        return self.column if self.level is None else f"{self.column}={self.level}"


class Equation(Record):
    terms: list[Term] = []
    obstacle: str = ""  # why there are no terms
    against: str = ""  # the reference class
    is_log_odds: bool = True  # otherwise it gives a score, whose sign is the class
    dated: list[str] = []  # the columns whose dates count as seconds
    n_rows: int = 0  # on which the model was fitted
    why_no_intervals: str = "a penalty or a selection of columns would make the usual ones false"
