"""A printed table, once its markup is gone."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from nnn_cli.data.scores.cells import FIGURE, NO_FIGURE, NO_METHOD, OF_DATA_SETS, SUMMARY
from nnn_cli.data.table import Sheet, TableFile
from nnn_cli.errors import InputError

_QUOTED = 70  # characters of a line


class Row(NamedTuple):
    line: int
    cells: list[str]


@dataclass(frozen=True)
class Grid:
    headings: list[str]
    rows: list[Row]
    caption: str = ""


def unclear(line: int, text: str, problem: str) -> InputError:
    shown = text if len(text) <= _QUOTED else f"{text[:_QUOTED]}…"
    return InputError(f"line {line}, {shown!r}: {problem}")


def two_tables(line: int) -> InputError:
    return InputError(f"a second table starts at line {line}. Keep one table in the file.")


def two_rows_of_headings(line: int) -> InputError:
    return InputError(
        f"it has two rows of headings, near line {line}. Join them into one, with a name for each "
        "method, and keep the columns of one measure."
    )


def _has_figures(row: Row) -> bool:
    return any(map(FIGURE.fullmatch, row.cells[1:])) and not OF_DATA_SETS.fullmatch(row.cells[0])


def grid_of(rows: list[Row], caption: str) -> Grid:
    """From all the rows of a table with ruled columns. A row with a single cell is a title."""
    titles = [row for row in rows if sum(map(bool, row.cells)) < 2 and not _has_figures(row)]
    rows = [row for row in rows if row not in titles]
    if len(rows) < 2:
        raise InputError("its table has no figures.")
    heading, *body = rows
    if not _has_figures(body[0]) and not all(map(NO_FIGURE.fullmatch, body[0].cells[1:])):
        raise two_rows_of_headings(body[0].line)
    if all(FIGURE.fullmatch(cell) and "." in cell for cell in heading.cells[1:]):
        raise unclear(heading.line, " ".join(heading.cells), "a row of headings must come first.")
    body = [row for row in body if row.cells != heading.cells]  # repeated on a further page
    for row in body:
        if len(row.cells) != len(heading.cells):
            problem = f"it has {len(row.cells)} cells under {len(heading.cells)} headings."
            raise unclear(row.line, " | ".join(row.cells), problem)
    return Grid(heading.cells, body, " ".join([caption, *(" ".join(r.cells) for r in titles)]))


class GridFile(TableFile):
    def __init__(self, path: Path, grid: Grid, dropped: Collection[str]) -> None:
        super().__init__(path)
        self._grid, self.names = grid, [grid.headings[0] or "Data set", *grid.headings[1:]]
        if "" in self.names or len(set(self.names)) < len(self.names):
            raise two_rows_of_headings(grid.rows[0].line - 1)
        self._check_counts({name.casefold() for name in dropped})

    def _check_counts(self, dropped: set[str]) -> None:
        """Beside figures with decimals, whole numbers are more likely sizes than scores."""
        rows = [row.cells for row in self._grid.rows if not SUMMARY.fullmatch(row.cells[0])]
        is_whole = {
            name: all(cell.isdecimal() for cell in cells)
            for name, *cells in list(zip(self.names, *rows, strict=True))[1:]
            if any(map(FIGURE.fullmatch, cells))
            and not (
                NO_METHOD.fullmatch(name) or SUMMARY.fullmatch(name) or name.casefold() in dropped
            )
        }
        if whole := [name for name, one in is_whole.items() if one and not all(is_whole.values())]:
            raise InputError(
                f"only whole numbers stand under {whole[0]!r}. If it is no method, pass it to "
                "--drop. If it is one, write a figure of it with a decimal point."
            )

    def batches(self, as_text: Collection[str]) -> Iterator[Sheet]:
        rows = (
            (line, [None if not cell or NO_FIGURE.fullmatch(cell) else cell for cell in cells])
            for line, cells in self._grid.rows
        )
        return (self.table(columns, lines) for columns, lines in self.text_batches(rows))
