"""A new cohort, on which saved models are validated."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from nnn_cli.data.dataset import Dataset
from nnn_cli.data.new_rows import RowReader
from nnn_cli.data.roles import to_dataset
from nnn_cli.data.table import find, from_series
from nnn_cli.errors import InputError
from nnn_cli.options import Reading


def read_cohort(name: str, path: Path, reading: Reading, readers: Sequence[RowReader]) -> Dataset:
    """Its attributes are the columns that the models use, read as they read them."""
    roles = [*reading.target, *reading.group, *reading.time]
    found = [reader.read(path, reading, roles) for reader in readers]
    sheet = found[0].sheet
    targets = list(dict.fromkeys(reader.target for reader in readers))
    if not reading.target and not (len(targets) == 1 and find(targets[0], sheet.columns)):
        usual = f", which in training was {targets[0]!r}" if any(targets) else ""
        raise InputError(f"{path}: name the class column with --target{usual}.")
    used = {
        find(column, sheet.columns) or column: from_series(cells)
        for new in reversed(found)
        for column, cells in new.raw.items()
    }
    sheet = replace(sheet, columns=sheet.columns | used)
    rules = Reading(
        target=[] if reading.target else targets,
        missing=readers[0].missing_marks,
        nominal=list(sheet.text_names & used.keys()),
        drop=[column for column in sheet.columns if column not in used],
    )
    sheet.file.assumptions, sheet.file.warnings = found[0].assumptions, []
    return replace(to_dataset(name, sheet, rules.overridden(reading)), source=(path, reading))
