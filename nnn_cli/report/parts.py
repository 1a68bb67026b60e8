"""The tables and plots of a study, and all its parts together."""

from abc import abstractmethod
from typing import Annotated

from pydantic import BeforeValidator, ConfigDict

from nnn_cli.analysis.parts import Claim, Part
from nnn_cli.analysis.results import Results
from nnn_cli.report.document import Picture, Table
from nnn_cli.schema import JsonObject, Names, Record, checked, matching
from nnn_cli.study.study import PARTS, Study

_FileName = Annotated[str, matching(r"(\w[\w-]{0,59})?", "use up to 60 letters, digits, _ and -")]


class Exhibit(Part):
    """A table or a plot."""

    title: str = ""
    name: _FileName = ""
    notes: Names = []
    detail: bool | None = None  # kept out of the terminal; by default, the kind decides


class TableKind(Exhibit):
    package = "nnn_cli.report.tables"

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

    claims: list[Annotated[Claim, BeforeValidator(Claim.read)]] = []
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


def contents_of(study: Study) -> Contents:
    """With the study's measure in each part that names none, and with at least one table."""
    given = {key: getattr(study, key) for key in PARTS}
    read = checked(Contents, given | {"tables": study.tables or [{"kind": "scores"}]})
    return read.model_copy(
        update={key: [part.led_by(study.metric) for part in getattr(read, key)] for key in PARTS}
    )


def contents_in(results: Results) -> Contents:
    return results.remember("contents", lambda: contents_of(results.study))
