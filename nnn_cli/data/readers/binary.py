"""Excel workbooks and Parquet files, through optional libraries."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from nnn_cli.data import limits
from nnn_cli.data.dataset import Reading
from nnn_cli.data.readers.grid import TextRow, find_table
from nnn_cli.data.sheet import Layout, Row, heading
from nnn_cli.errors import InputError


@contextmanager
def _library(source: str, extra: str) -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except ImportError as error:
        raise InputError(
            f"Reading {source} needs the `{extra}` extra: pip install {error.name}"
        ) from None
    except InputError:
        raise
    except Exception as error:  # these libraries raise many kinds for a damaged file
        reason = str(error).partition("\n")[0][:120]
        raise InputError(f"Cannot read {source} ({reason}). Save it again, or as CSV.") from None


def _text(value: Any) -> str:
    if isinstance(value, float) and value.is_integer() and abs(value) < 1e15:
        return str(int(value))
    return "" if value is None else str(value)


def read_xlsx(
    source: str, content: bytes, reading: Reading, expected: list[str]
) -> tuple[Layout, Iterator[Row]]:
    """The visible worksheet with the most rows, with formulas as last calculated."""
    with _library(source, "excel"):
        import openpyxl

        members = zipfile.ZipFile(io.BytesIO(content)).infolist()
        limits.check_bytes(source, sum(member.file_size for member in members), unpacked=True)
        book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
        grids: dict[str, list[TextRow]] = {}
        for sheet in (sheet for sheet in book.worksheets if sheet.sheet_state == "visible"):
            sheet.reset_dimensions()
            grid = grids[sheet.title] = []
            for line, values in enumerate(sheet.iter_rows(values_only=True), 1):
                limits.check_shape(source, line, len(values))
                if any(cells := [_text(value) for value in values]):
                    grid.append((line, cells))
        title = max(grids, key=lambda name: len(grids[name]))
    layout = Layout(source, [], assumptions=[f"sheet {title!r}"])
    if sum(map(bool, grids.values())) > 1:
        layout.warnings.append(f"It has several sheets; only the longest, {title!r}, is read.")
    width = max((len(cells) for _, cells in grids[title]), default=0)
    limits.check_shape(source, len(grids[title]), width)
    rows = ((line, cells + [""] * (width - len(cells))) for line, cells in grids[title])
    return layout, find_table(layout, rows, reading, expected)


def read_parquet(source: str, content: bytes) -> tuple[Layout, Iterator[Row]]:
    with _library(source, "parquet"):
        import pyarrow
        from pyarrow import parquet

        file = parquet.ParquetFile(io.BytesIO(content))
        facts = file.metadata
        limits.check_shape(source, facts.num_rows, facts.num_columns)
        size = sum(facts.row_group(i).total_byte_size for i in range(facts.num_row_groups))
        limits.check_bytes(source, size, unpacked=True)
        fields = [f for f in file.schema_arrow if not f.name.startswith("__index_level_")]
        columns = [
            heading(field.name, False if pyarrow.types.is_dictionary(field.type) else None)
            for field in fields
        ]

    def rows() -> Iterator[Row]:
        with _library(source, "parquet"):
            batches = file.iter_batches(8192, columns=[field.name for field in fields])
            lists = ([column.to_pylist() for column in batch.columns] for batch in batches)
            records = (record for batch in lists for record in zip(*batch, strict=True))
            for line, record in enumerate(records, 1):
                yield line, [_text(value) for value in record]

    return Layout(source, columns), rows()
