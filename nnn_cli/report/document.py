"""A report, before it takes a format."""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

from nnn_cli.analysis.inference.decision import Verdict
from nnn_cli.analysis.measures.contract import Measure
from nnn_cli.report.references import WORKS, Publication
from nnn_cli.schema import JsonObject

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Records = dict[str, list[JsonObject]]  # by their key in the report's JSON
LEAK_LABEL = "leaks test labels"
_LONG_TABLE = 25  # rows
_UNDECODED_BYTE = re.compile(r"[\ud800-\udfff]")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e]")


def encodable(text: str) -> str:
    """A byte of a file name that is not UTF-8 is shown as its Latin-1 character."""
    return _UNDECODED_BYTE.sub(lambda found: chr(ord(found[0]) % 256), text)


def inert_text(text: str) -> str:
    """As `printable`, but it keeps tabs and line ends."""
    return _CONTROL.sub(lambda found: found[0] if found[0] in "\t\r\n" else " ", encodable(text))


def printable(text: str) -> str:
    """Without the control characters that could steer a terminal or break a table."""
    return _CONTROL.sub(" ", encodable(text))


class Hint(str):
    """A note on how to use nnn, which is left out of a paper's captions."""


class Mark(StrEnum):
    UNCALIBRATED = "†"
    AT_LIMIT = "*"
    OUTLIERS = "‡"
    BETTER = "▲"
    WORSE = "▼"


@dataclass(frozen=True)
class Cell:
    text: str
    best: bool = False
    number: bool = True  # ours, and so safe in any format; otherwise it may be a user's text
    marks: tuple[Mark, ...] = ()
    value: float | None = None  # if it shows one plain figure, as rounded
    model: str = field(default="", compare=False)  # the one that it is about, by its full name

    @property
    def shown(self) -> str:
        return self.text + "".join(self.marks)


def figure(value: float, style: str, *, best: bool = False) -> Cell:
    """`style` is as for `format`."""
    if math.isnan(value):
        return Cell("")
    rounded = float(format(value, style.replace(",", "")))
    shown = format(value if rounded else 0, style if rounded else style.lstrip("+"))
    return Cell(shown, best, value=int(rounded) if style.endswith(("d", ".0f")) else rounded)


def measured(measure: Measure, value: float, *, signed: bool = False, best: bool = False) -> Cell:
    style = f"+{measure.style}" if signed else measure.style
    return figure(value * measure.unit, style, best=best)


def word(text: str, model: str = "") -> Cell:
    return Cell(text, number=False, model=model)


@dataclass(frozen=True)
class Note:
    """What a reader must know of the figures of some models, or of those on a data set."""

    text: str
    models: frozenset[str] = frozenset()
    dataset: str = ""

    def __str__(self) -> str:
        return self.text


@dataclass
class _Item:
    title: str
    name: str = field(default="", kw_only=True)  # of its files
    models: list[str] | None = field(default=None, kw_only=True)  # if not all its part's
    # These follow from its models and data sets, and `build` fills them in. Every format shows the
    # leak and the caveats, even one that carries no other notes.
    leak: Note | None = field(default=None, kw_only=True)
    caveats: list[Note] = field(default_factory=list, kw_only=True)  # how we changed a data set
    warnings: list[Note] = field(default_factory=list, kw_only=True)  # what looks wrong with one

    @property
    def alerts(self) -> list[str]:
        return [note.text for note in (*self.caveats, self.leak) if note]


@dataclass
class Table(_Item):
    headings: list[str]
    rows: list[list[Cell]]
    notes: list[str] = field(default_factory=list)
    spanners: list[str] = field(default_factory=list)  # over the headings; equal neighbours join
    n_keys: int = 1  # leading columns that name the row
    footer: list[list[Cell]] = field(default_factory=list)  # rows that sum up the others
    detail: bool = False  # left out of the first screen
    is_asked: bool = False  # for by an option
    screen_notes: list[str] | None = None  # in place of its notes, where the summary says the rest
    page_only: bool = False
    has_files: bool = True
    records: Records = field(default_factory=dict)  # its figures in full, and any beyond its rows

    @property
    def all_rows(self) -> list[list[Cell]]:
        return self.rows + self.footer

    @property
    def all_notes(self) -> list[str]:
        return [*self.notes, *self.alerts]

    @property
    def is_long(self) -> bool:
        return len(self.rows) > _LONG_TABLE

    def names(self, dataset: str) -> bool:
        return dataset in self.headings or any(row[0].text == dataset for row in self.rows)

    def rows_under(self, note: Note) -> list[int]:
        """The places of the rows that it applies to. Where no row tells, that is all of them."""
        rows = list(enumerate(self.all_rows))
        if note.dataset:
            found = [place for place, row in rows if row[0].text == note.dataset]
        else:
            found = [place for place, row in rows if any(c.model in note.models for c in row)]
        return found or [place for place, _ in rows]

    def spans(self) -> list[tuple[str, range]]:
        """Each spanner with its columns. A column without one stands alone."""
        texts = self.spanners or [""] * len(self.headings)
        spans = []
        for text, run in groupby(range(len(texts)), texts.__getitem__):
            columns = list(run)
            if text:
                spans.append((text, range(columns[0], columns[-1] + 1)))
            else:
                spans += [("", range(column, column + 1)) for column in columns]
        return spans

    def full_headings(self) -> list[str]:
        spanners = self.spanners or [""] * len(self.headings)
        return [
            f"{spanner}: {heading}" if spanner else heading
            for spanner, heading in zip(spanners, self.headings, strict=True)
        ]

    def is_numeric(self, column: int) -> bool:
        return any(row[column].number for row in self.rows)

    @cached_property
    def n_marks(self) -> list[int]:
        """The most marks on a cell of each column. Formats leave that room, to align digits."""
        columns = range(len(self.headings))
        return [max((len(row[i].marks) for row in self.all_rows), default=0) for i in columns]

    def with_columns(self, columns: list[int]) -> "Table":
        return replace(
            self,
            headings=[self.headings[column] for column in columns],
            rows=[[row[column] for column in columns] for row in self.rows],
            spanners=[self.spanners[column] for column in columns] if self.spanners else [],
            footer=[[row[column] for column in columns] for row in self.footer],
        )

    def without_empty_columns(self) -> "Table":
        return self.with_columns(
            [
                column
                for column in range(len(self.headings))
                if column < self.n_keys
                or any(row[column].text not in ("", "–") for row in self.rows)
            ]
        )


@dataclass
class Picture(_Item):
    draw: Callable[["Figure"], None]
    height: float  # inches
    notes: list[str] = field(default_factory=list)
    bars: str = ""  # what its error bars are, which the picture itself says

    @property
    def all_notes(self) -> list[str]:
        return [*self.notes, *self.alerts]


class Citation(NamedTuple):
    keys: str  # in `references.py`, between commas; it may be empty
    then: str  # the punctuation that follows


Piece = str | Citation


class Paragraph(NamedTuple):
    heading: str
    pieces: list[Piece]

    def rendered(self, text: Callable[[str], str], cite: Callable[[list[str]], str]) -> str:
        parts = []
        for piece in self.pieces:
            if isinstance(piece, str):
                parts.append(f" {text(piece)}")
            else:
                parts.append((cite(piece.keys.split(",")) if piece.keys else "") + piece.then)
        return "".join(parts).strip()

    @property
    def text(self) -> str:
        return self.rendered(str, lambda keys: f" ({'; '.join(WORKS[key].short for key in keys)})")


@dataclass(kw_only=True)
class Document:
    name: str
    title: str
    from_study_file: bool  # rather than laid out by a command
    opening: str  # what the study is about, and what was predicted from what
    summary: str
    methods: list[Paragraph]
    caveats: list[str]  # how this run differs from what its title promises
    notes: list[str]
    models: list[str]  # what each is, and what input it got
    verdicts: list[Verdict]
    tables: list[Table]
    pictures: list[Picture]
    records: Records
    cautions: list[str]  # about how to read the figures
    warnings: list[str]  # about the data, and those that fits gave
    failures: list[str]
    provenance: list[str]  # what stays the same when the study is run again
    audit: list[str]  # dates and digests of code, which need not
    code: dict[str, str] = field(default_factory=dict)  # the user's files, by their paths

    @property
    def brief_tables(self) -> list[Table]:
        brief = [table for table in self.tables if not (table.detail or table.page_only)]
        return sorted(brief, key=lambda table: table.screen_notes is None)  # an overview leads

    @property
    def first_words(self) -> list[str]:
        return [text for text in (self.opening, self.summary) if text]

    @property
    def leading_tables(self) -> list[Table]:
        """The main table, if there is one. It follows the answer, before the claims."""
        return self.brief_tables[:1]

    @property
    def first_tables(self) -> list[Table]:
        """Those of the first screen. Of a study file's own, that is the first."""
        others = self.brief_tables[1:]
        return self.leading_tables + [t for t in others if t.is_asked or not self.from_study_file]

    @property
    def cited(self) -> dict[str, Publication]:
        citations = [p for one in self.methods for p in one.pieces if isinstance(p, Citation)]
        keys = {key for one in citations for key in one.keys.split(",") if key}
        return {key: WORKS[key] for key in sorted(keys)}

    @property
    def methods_text(self) -> str:
        return "\n\n".join(f"{one.heading}. {one.text}" for one in self.methods)

    @property
    def printed_tables(self) -> list[Table]:
        return [table for table in self.tables if not table.page_only]

    @property
    def tables_with_files(self) -> list[Table]:
        return [table for table in self.printed_tables if table.has_files]
