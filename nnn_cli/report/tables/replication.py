"""A paper's claims and figures, each beside what a rerun gives."""

from typing import NamedTuple

from nnn_cli.analysis.claims.in_words import InWords
from nnn_cli.analysis.inference.decision import Verdict
from nnn_cli.analysis.inference.intervals import Interval, score_interval
from nnn_cli.analysis.inference.significance import show_p
from nnn_cli.analysis.parts import OfModels, WithoutMeasure
from nnn_cli.analysis.results import Results
from nnn_cli.report.document import Cell, Table, measured, word
from nnn_cli.report.notes import interval_notes, protocol_notes
from nnn_cli.report.parts import TableKind
from nnn_cli.report.records import ends, finite
from nnn_cli.report.tables.cells import CellMaker
from nnn_cli.report.verdicts import heading_of

_MOST_ROWS = 30  # on the first screen


def _outcome(verdict: Verdict) -> Cell:
    return word(verdict.outcome + ("" if verdict.p is None else f", p {show_p(verdict.p)}"))


class ClaimTable(TableKind, OfModels, WithoutMeasure):
    """The verdicts on the claims that are given in a few words, side by side."""

    kind = "claims"

    def tables(self, results: Results) -> list[Table]:
        given = [claim for claim in results.study.claims if claim.get("kind") == InWords.kind]
        claims = [InWords.read(claim).led_by(self.metric) for claim in given]
        if not (found := [claim.verdicts(results) for claim in claims]):
            return []
        headings = [heading_of(one.basis) or "Verdict" for one in found[0]]
        rows = [[word(verdicts[0].claim), *map(_outcome, verdicts)] for verdicts in found]
        notes = [
            f"{one.title}: {one.evidence}"
            for verdicts in found
            for one in verdicts
            if one.p is None
        ]
        return [Table("Claims", ["Claim", *headings], rows, notes, models=[])]


class Rerun(NamedTuple):
    dataset: str
    ref: str
    printed: float
    interval: Interval | None

    @property
    def is_inside(self) -> bool | None:
        return (
            None if self.interval is None else self.interval[0] <= self.printed <= self.interval[1]
        )


def reruns(results: Results, refs: list[str], names: list[str], metric: str) -> list[Rerun]:
    """Each printed figure that one of these models has rerun."""
    return [
        Rerun(name, series.name, printed, score_interval(results, series.name, name, metric))
        for name in names
        for series in results.ours(refs)
        if (printed := results.published.figure(metric, name, series.label)) is not None
    ]


class RerunTable(TableKind, OfModels):
    """Each printed figure beside ours, and whether it lies inside our 95% interval."""

    kind = "rerun"

    def tables(self, results: Results) -> list[Table]:
        refs, names, measure = (
            self.models(results),
            self.datasets(results),
            results.measure(self.metric),
        )
        figures, rows, records = CellMaker(results), [], []
        for one in reruns(results, refs, names, self.metric):
            label, ours = (
                results.label(one.ref),
                figures.cell(one.ref, one.dataset, self.metric, sd=False),
            )
            place = {True: "inside", False: "outside", None: ""}[one.is_inside]
            interval = Cell(measure.show_interval(one.interval))
            rows.append(
                [
                    word(one.dataset),
                    word(label),
                    measured(measure, one.printed),
                    ours,
                    interval,
                    word(place),
                ]
            )
            value = finite(results.value(one.ref, one.dataset, self.metric))
            records.append(
                {
                    "dataset": one.dataset,
                    "model": label,
                    "metric": self.metric,
                    "printed": one.printed,
                }
                | {"value": value, **ends(one.interval), "inside": one.is_inside}
            )
        notes = protocol_notes(results, refs, names) + interval_notes(
            results, refs, [self.metric], names
        )
        table = Table(
            f"Printed and rerun: {measure.heading}",
            ["Data set", "Method", "Printed", "Ours", "95% CI", "Printed is"],
            rows,
            notes + figures.notes(),
            n_keys=2,
            detail=len(rows) > _MOST_ROWS,
            records={"rerun": records},
        )
        return [table]
