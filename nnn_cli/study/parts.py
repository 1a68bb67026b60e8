"""The contract of a study's parts: its claims, tables and plots.

A kind of part is one class, in any file of the package that its base class names. Its fields are
its keys in a study file.
"""

import pkgutil
from abc import abstractmethod
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Self

from pydantic import BeforeValidator, Field, PlainSerializer

from nnn_cli.schema import Names, Record, matching

if TYPE_CHECKING:
    from nnn_cli.analysis.inference.decision import Verdict
    from nnn_cli.analysis.inference.families import Test
    from nnn_cli.analysis.results import Results
    from nnn_cli.report.document import Picture, Table

JsonObject = dict[str, Any]
Records = dict[str, list[JsonObject]]  # by their key in the report's JSON
_FileName = Annotated[str, matching(r"(\w[\w-]{0,59})?", "use up to 60 letters, digits, _ and -")]


@cache
def _import_all(package: str) -> None:
    for module in pkgutil.iter_modules(import_module(package).__path__):
        import_module(f"{package}.{module.name}")


class Part(Record):
    kind: ClassVar[str]  # its name in a study file
    package: ClassVar[str]

    metric: str = "accuracy"  # if it is not given, `led_by` puts the study's here
    sets: Names = []

    @abstractmethod
    def models(self, results: "Results") -> list[str]:
        """The full names of the models that it is about."""

    def measures(self) -> list[str]:
        """Those that it shows or judges by."""
        return [self.metric]

    def records(self, results: "Results") -> Records:
        """What it adds to the report's JSON."""
        return {}

    def datasets(self, results: "Results") -> list[str]:
        """Those of its `sets` on which its models ran."""
        return results.sets(self.sets, self.models(results))

    def led_by(self, metric: str) -> Self:
        is_given = "metric" in self.model_fields_set
        return self if is_given else self.model_copy(update={"metric": metric})

    def written(self) -> JsonObject:
        """As a study file has it."""
        return {"kind": self.kind, **self.model_dump(exclude_unset=True, exclude_none=True)}

    @classmethod
    def kinds(cls) -> dict[str, type[Self]]:
        _import_all(cls.package)
        found = {cls.kind: cls} if "kind" in vars(cls) else {}
        for subclass in cls.__subclasses__():
            found |= subclass.kinds()
        return found

    @classmethod
    def read(cls, given: object) -> Self:
        """From a study file, as the kind that it names."""
        if isinstance(given, cls):
            return given
        if not (isinstance(given, dict) and "kind" in given):
            raise ValueError("the key 'kind' is required")
        keys, kinds = dict(given), cls.kinds()
        if (name := str(keys.pop("kind"))) not in kinds:
            raise ValueError(f"unknown kind {name!r}; use {', '.join(sorted(kinds))}")
        return kinds[name].model_validate(keys)


class Claim(Part):
    package = "nnn_cli.analysis.claims"

    @abstractmethod
    def verdicts(self, results: "Results") -> list["Verdict"]: ...

    def tests(self, results: "Results") -> list["Test"]:
        """Those behind its verdicts. A table or a diagram that has such a pair shows this test."""
        return []


class Exhibit(Part):
    """A table or a plot."""

    title: str = ""
    name: _FileName = ""
    notes: Names = []
    detail: bool | None = None  # kept out of the terminal; by default, the kind decides


class TableKind(Exhibit):
    package = "nnn_cli.report.tables"

    @abstractmethod
    def tables(self, results: "Results") -> list["Table"]: ...


class PlotKind(Exhibit):
    package = "nnn_cli.report.plots"

    @abstractmethod
    def pictures(self, results: "Results") -> list["Picture"]: ...


class OfModels(Part):
    """With the key `of`, which stands for all the study's models if it is left out."""

    of: Names = []

    def models(self, results: "Results") -> list[str]:
        return results.expand(self.of)


class OfTwoModels(Part):
    a: str
    b: str

    def models(self, results: "Results") -> list[str]:
        return [results.resolve(self.a), results.resolve(self.b)]


class OfPairs(Part):
    pairs: dict[str, tuple[str, str]] = Field(min_length=1)  # by their labels

    def models(self, results: "Results") -> list[str]:
        return [results.resolve(ref) for pair in self.pairs.values() for ref in pair]


class WithoutMeasure(Part):
    def measures(self) -> list[str]:
        return []


_AS_WRITTEN = PlainSerializer(Part.written)


class Contents(Record):
    """What a report holds."""

    claims: list[Annotated[Claim, BeforeValidator(Claim.read), _AS_WRITTEN]] = []
    tables: list[Annotated[TableKind, BeforeValidator(TableKind.read), _AS_WRITTEN]] = []
    plots: list[Annotated[PlotKind, BeforeValidator(PlotKind.read), _AS_WRITTEN]] = []

    def parts(self) -> list[Part]:
        return [*self.claims, *self.tables, *self.plots]

    def measures(self) -> list[str]:
        return list(dict.fromkeys(name for part in self.parts() for name in part.measures()))

    def led_by(self, metric: str) -> "Contents":
        """With that measure in each part that names none, and with at least one table."""
        tables = self.tables or [TableKind.read({"kind": "scores"})]
        return Contents(
            claims=[claim.led_by(metric) for claim in self.claims],
            tables=[table.led_by(metric) for table in tables],
            plots=[plot.led_by(metric) for plot in self.plots],
        )
