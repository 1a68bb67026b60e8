"""The tables and plots of a study, and all its parts together."""

from abc import abstractmethod
from typing import Annotated

from pydantic import BeforeValidator, ConfigDict

from nnn_cli.analysis.parts import Claim, Part
from nnn_cli.analysis.results import Results
from nnn_cli.report.document import Picture, Table
from nnn_cli.schema import JsonObject, Names, Record, checked, matching
from nnn_cli.study.study import claim_in_full

_FileName = Annotated[str, matching(r"(\w[\w-]{0,59})?", "use up to 60 letters, digits, _ and -")]


class Exhibit(Part):
    """A table or a plot."""

    title: str = ""
    name: _FileName = ""
    notes: Names = []
    detail: bool | None = None  # kept out of the terminal; by default, the kind decides
    optional: bool = False  # if it has nothing to show, the report need not say why


class TableKind(Exhibit):
    package = "nnn_cli.report.tables"
    files: bool = True  # it gets a CSV and a LaTeX file of its own

    @abstractmethod
    def tables(self, results: Results) -> list[Table]:
        """Every format is rendered from these. One without rows gives only its `records`."""


class PlotKind(Exhibit):
    package = "nnn_cli.report.plots"

    @abstractmethod
    def pictures(self, results: Results) -> list[Picture]: ...


class Contents(Record):
    """What a report holds."""

    model_config = ConfigDict(extra="ignore")  # the study's other keys

    claims: list[Annotated[Claim, BeforeValidator(Claim.read), BeforeValidator(claim_in_full)]] = []
    tables: list[Annotated[TableKind, BeforeValidator(TableKind.read)]] = []
    plots: list[Annotated[PlotKind, BeforeValidator(PlotKind.read)]] = []

    def measures(self) -> list[str]:
        parts: list[Part] = [*self.claims, *self.tables, *self.plots]
        return list(dict.fromkeys(name for part in parts for name in part.measures()))


class _WithGuests(Contents):
    guests: Contents | None = None


def check_parts(keys: JsonObject) -> None:
    """Of a study file, which holds them as plain data."""
    checked(_WithGuests, keys)
