"""What a model is: a linear one's equation, and the columns that a model kept."""

import math

import numpy as np

from nnn_cli.analysis.parts import OfModels, WithoutMeasure
from nnn_cli.analysis.results import Results
from nnn_cli.errors import count, some
from nnn_cli.learners.terms import Equation, Term
from nnn_cli.report.document import Cell, Table, figure, word
from nnn_cli.report.parts import TableKind
from nnn_cli.schema import JsonObject

_DIGITS = 5  # of the smallest coefficient: enough to apply the equation by hand
_RATIO_DIGITS = 4
_FLAWS = {
    "aliased": "These terms repeat each other, so their effects cannot be told apart: {}. Leave "
    "out "
    "a column that the others determine.",
    "separating": "These terms separate the classes, so they have no finite odds ratio: {}. Merge "
    "rare values, or use a penalty.",
}
_MOST_DECIMALS = 14
_MOST_LOG_ODDS = 700  # whose exponential is a float


def _odds_ratios(term: Term, equation: Equation) -> list[float | None]:
    """The ratio and the ends of its interval."""
    has_one = equation.is_log_odds and term.column is not None and not term.flaw
    return [
        math.exp(x) if has_one and x is not None and x < _MOST_LOG_ODDS else None
        for x in (term.coefficient, *(term.interval or (None, None)))
    ]


def _ratio_cell(ratio: float | None) -> Cell:
    if ratio is None:
        return Cell("")
    return figure(ratio, ".0f" if 999.5 <= ratio < 1e6 else f"#.{_RATIO_DIGITS}g")


def _style(equation: Equation) -> str:
    smallest = min(
        (abs(term.coefficient) for term in equation.terms if term.coefficient and not term.flaw),
        default=1,
    )
    decimals = _DIGITS - 1 - math.floor(math.log10(min(smallest, 1)))
    return f".{min(decimals, _MOST_DECIMALS)}f"


def _name(term: Term) -> str:
    return term.name if term.level is None else f"{term.column}: {term.level}"


def _row(term: Term, equation: Equation, style: str) -> dict[str, Cell]:
    ratio, low, high = map(_ratio_cell, _odds_ratios(term, equation))
    name, stand_in = _name(term), term.if_missing
    if term.is_reference:
        name += " (reference)"
    return {
        "Class": word(term.outcome),
        "Term": word(name),
        "Coefficient": Cell("") if term.flaw else figure(term.coefficient, style),
        "Odds ratio": ratio,
        "95% CI": Cell(f"{low.text} to {high.text}" if low.text and high.text else ""),
        "If missing": Cell("") if stand_in is None else figure(stand_in, ".10g"),
    }


def _notes(equation: Equation) -> list[str]:
    first, *others = dict.fromkeys(term.outcome for term in equation.terms)
    outcome = "each class" if others else repr(first)
    meaning = f"the log odds of {outcome} against {equation.against!r}"
    if not equation.is_log_odds:
        meaning = f"a score that is positive for {outcome}"
    intervals = "The intervals are Wald's."
    if equation.why_no_intervals:
        intervals = f"There are no intervals, since {equation.why_no_intervals}."
    flawed = {
        flaw: some(dict.fromkeys(_name(t) for t in equation.terms if t.flaw == flaw), 20)
        for flaw in _FLAWS
    }
    return [
        "Add to the intercept each number times its coefficient, and the coefficient of each "
        f"nominal value. The sum is {meaning}.",
        f"The model was fitted on all {equation.n_rows:,} training rows. {intervals}",
        *(_FLAWS[flaw].format(names) for flaw, names in flawed.items() if names),
        *(f"A date in {column} counts as its seconds since 1970." for column in equation.dated),
    ]


def _record(term: Term, equation: Equation) -> JsonObject:
    return {
        "class": term.outcome,
        "term": term.name,
        "column": term.column,
        "level": term.level,
        "coefficient": None if term.flaw else term.coefficient,
        **dict(zip(("odds_ratio", "low", "high"), _odds_ratios(term, equation), strict=True)),
        "reference": term.is_reference,
        "if_missing": term.if_missing,
    }


def _table(title: str, equation: Equation, about: JsonObject) -> Table:
    if not equation.terms:
        return Table(title, ["Term"], [[word(f"None is given, since {equation.obstacle}.")]])
    style = _style(equation)
    rows = [_row(term, equation, style) for term in equation.terms]
    headings = [heading for heading in rows[0] if any(row[heading].text for row in rows)]
    if len({term.outcome for term in equation.terms}) == 1:
        headings.remove("Class")
    return Table(
        title,
        headings,
        [[row[heading] for heading in headings] for row in rows],
        _notes(equation),
        records={"coefficients": [about | _record(term, equation) for term in equation.terms]},
    )


class EquationTable(TableKind, OfModels, WithoutMeasure):
    """A linear model's coefficients and odds ratios. It needs the study's `explain`."""

    kind = "equation"

    def tables(self, results: Results) -> list[Table]:
        shown = results.ours(self.models(results)) if results.study.explain else []
        return [
            _table(
                f"Equation of {results.label(series.name)} on {name}",
                series.equations[name],
                {"experiment": series.experiment, "dataset": name, "model": series.label},
            )
            for name in self.datasets(results)
            for series in shown
            if name in series.equations
        ]


class KeptTable(TableKind, OfModels, WithoutMeasure):
    """The `top` columns that a model kept, if it left any out. It needs the study's `explain`."""

    kind = "kept"
    top: int = 30

    def _table(self, results: Results, ref: str, dataset: str) -> Table:
        columns, series = results.plan.datasets[dataset].attributes, results.series(ref)
        fits = [fit for run in results.fits(ref, dataset) for fit in run]
        used = [fit.diagnostics["used"] for fit in fits if "used" in fit.diagnostics]
        if all(len(places) == len(columns) for places in used):
            return Table("", [], [])
        shares = np.bincount(np.concatenate(used), minlength=len(columns)) / len(used)
        kept = [place for place in np.argsort(-shares, kind="stable") if shares[place]]
        rows = [[word(columns[p]), figure(100 * shares[p], ".0f")] for p in kept[: self.top]]
        note = f"In {count(len(used), 'fold')}, {len(kept):,} of {len(columns):,} columns were kept"
        note += f" at least once. The commonest {self.top} are shown." if kept[self.top :] else "."
        about = {"experiment": series.experiment, "dataset": dataset, "model": series.label}
        return Table(
            f"Columns kept by {results.label(ref)} on {dataset}",
            ["Column", "Folds (%)"],
            rows or [[word("(none)"), Cell("")]],
            [note],
            records={
                "kept": [about | {"column": columns[p], "share": float(shares[p])} for p in kept]
            },
        )

    def tables(self, results: Results) -> list[Table]:
        refs = self.models(results) if results.study.explain else []
        return [
            self._table(results, series.name, name)
            for name in self.datasets(results)
            for series in results.ours(refs)
        ]
