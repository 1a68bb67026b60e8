"""The reader of outside predictions still imports these names."""

from pathlib import Path
from typing import NamedTuple

from nnn_cli.data.dataset import Reading
from nnn_cli.data.named import NamedTable
from nnn_cli.data.table import find as find

_BATCH_CELLS = 0


class Heading(NamedTuple):
    name: str


class Sheet(NamedTable):
    @property
    def columns(self) -> list[Heading]:
        return [Heading(name) for name in self.names]


def read_sheet(path: Path, reading: Reading) -> Sheet:
    return Sheet(path, reading)
