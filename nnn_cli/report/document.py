"""A report, before it takes a format."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any

from pydantic import Field

from nnn_cli.analysis.claims import Verdict
from nnn_cli.analysis.measures import MeasureName
from nnn_cli.analysis.results import Results
from nnn_cli.errors import count, some
from nnn_cli.schema import Names, Record, matching

_FileName = Annotated[str, matching(r"(\w[\w-]{0,59})?", "use up to 60 letters, digits, _ and -")]


@dataclass(frozen=True)
class Cell:
    text: str
    best: bool = False
    number: bool = True  # ours, and so safe in any format; otherwise it may be a user's text


def word(text: str) -> Cell:
    return Cell(text, number=False)


@dataclass
class Table:
    title: str
    headings: list[str]
    rows: list[list[Cell]]
    notes: list[str] = field(default_factory=list)
    spanners: list[str] = field(default_factory=list)  # over the headings; equal neighbours join
    n_keys: int = 1  # leading columns that name the row
    name: str = ""  # of its files
    detail: bool = False  # left out of the terminal
    page_only: bool = False

    def spans(self) -> list[tuple[str, range]]:
        """Each spanner with its columns."""
        texts = self.spanners or [""] * len(self.headings)
        firsts = [i for i, text in enumerate(texts) if not i or not text or text != texts[i - 1]]
        ends = [*firsts[1:], len(texts)]
        return [(texts[a], range(a, b)) for a, b in zip(firsts, ends, strict=True)]

    def full_headings(self) -> list[str]:
        return [
            f"{s}: {self.headings[i]}" if s else self.headings[i]
            for s, r in self.spans()
            for i in r
        ]

    def is_numeric(self, column: int) -> bool:
        return any(row[column].number for row in self.rows)


@dataclass
class Picture:
    title: str
    draw: Callable[[Any], None]  # on a matplotlib figure
    size: tuple[float, float]  # inches
    notes: list[str] = field(default_factory=list)
    name: str = ""


@dataclass
class Document:
    name: str
    title: str
    notes: list[str]
    verdicts: list[Verdict]
    tables: list[Table]
    pictures: list[Picture]
    failures: list[str]
    provenance: list[str]


class Exhibit(Record):
    """What every table and plot of a study file may say."""

    title: str = ""
    name: _FileName = ""
    notes: Names = Field(default_factory=list)
    sets: Names = Field(default_factory=list)
    metric: MeasureName = "accuracy"
    detail: bool = False


def printable(text: str) -> str:
    """Without the control characters that could steer a terminal or break a table."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\ud800-\udfff]", " ", text)


def leak_note(results: Results, refs: Sequence[str]) -> list[str]:
    ours = [results.series(ref) for ref in refs if not results.is_published(ref)]
    if not (leaky := dict.fromkeys(series.experiment for series in ours if series.leaks)):
        return []
    where = f" in the experiment {some(map(repr, leaky))}" * (
        len(results.plan.study.experiments) > 1
    )
    return [f"Leaks test labels: cut points{where} were learned on all rows, before splitting."]


def protocol_notes(results: Results, refs: Sequence[str], names: Sequence[str]) -> list[str]:
    """The splits and runs behind our figures, any leak, and the source of published ones."""
    by_design: dict[str, list[str]] = {}
    ours = [results.series(ref) for ref in refs if not results.is_published(ref)]
    for name in names:
        if ran := [series for series in ours if name in series.keys]:
            series = max(ran, key=lambda series: len(series.keys[name]))
            runs, how = series.keys[name], results.plan.study.experiments[series.experiment]
            folds = f"{'' if how.stratify else 'un'}stratified {len(runs[0])}-fold CV"
            split = "on the fixed split" if len(runs[0]) == 1 else f"of {folds}"
            design = f"{count(len(runs), 'run')} {split}"
            by_design.setdefault(design, []).append(name)
    designs = [
        f"{d} ({some(sets, 4)})" if len(by_design) > 1 else d for d, sets in by_design.items()
    ]
    source = results.plan.study.source if len(ours) < len(refs) else ""
    notes = [f"Ours: {'; '.join(designs)}."] * bool(designs)
    notes += [f"Published: {source}"] * bool(source)
    return notes + leak_note(results, refs)


def left_out_note(names: Sequence[str]) -> list[str]:
    listed = some(dict.fromkeys(names), 20)
    return [f"Left out where a fit failed or the measure does not apply: {listed}."] * bool(names)
