"""The contract of a study's parts: its claims, tables and plots.

A kind of part is one class, in any file of the package that its base class names. Its fields are
its keys in a study file.
"""

import pkgutil
from abc import abstractmethod
from functools import cache
from importlib import import_module
from typing import ClassVar, Self

from pydantic import Field

from nnn_cli.analysis.inference.decision import Verdict
from nnn_cli.analysis.inference.families import Test
from nnn_cli.analysis.results import Results
from nnn_cli.schema import Names, Record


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
    def models(self, results: Results) -> list[str]:
        """The full names of the models that it is about."""

    def measures(self) -> list[str]:
        """Those that it shows or judges by."""
        return [self.metric]

    def datasets(self, results: Results) -> list[str]:
        """Those of its `sets` on which its models ran."""
        return results.sets(self.sets, self.models(results))

    def led_by(self, metric: str) -> Self:
        is_given = "metric" in self.model_fields_set
        return self if is_given else self.model_copy(update={"metric": metric})

    @classmethod
    def kinds(cls) -> dict[str, type[Self]]:
        _import_all(cls.package)
        found = {cls.kind: cls} if "kind" in vars(cls) else {}
        for subclass in cls.__subclasses__():
            found |= subclass.kinds()
        return found

    @classmethod
    def meaning(cls) -> str:
        """The first sentence of its docstring."""
        return " ".join((cls.__doc__ or "").split()).partition(". ")[0].removesuffix(".")

    @classmethod
    def read(cls, given: object) -> Self:
        """From a study file, as the kind that it names."""
        if isinstance(given, cls):
            return given
        if not (isinstance(given, dict) and "kind" in given):
            raise ValueError("the key 'kind' is required")
        keys, kinds = dict(given), cls.kinds()
        if (name := str(keys.pop("kind"))) not in kinds:
            choices = "".join(f"\n  {one}: {kinds[one].meaning()}" for one in sorted(kinds))
            raise ValueError(f"unknown kind {name!r}; use one of these:{choices}")
        return kinds[name].model_validate(keys)


class Claim(Part):
    package = "nnn_cli.analysis.claims"

    @abstractmethod
    def verdicts(self, results: Results) -> list[Verdict]: ...

    def tests(self, results: Results) -> list[Test]:
        """Those behind its verdicts. A table or a diagram that has such a pair shows this test."""
        return []


class OfModels(Part):
    """With the key `of`, which stands for all the study's models if it is left out."""

    of: Names = []

    def models(self, results: Results) -> list[str]:
        return results.expand(self.of)


class OfTwoModels(Part):
    a: str
    b: str

    def models(self, results: Results) -> list[str]:
        return [results.resolve(self.a), results.resolve(self.b)]


class OfPairs(Part):
    pairs: dict[str, tuple[str, str]] = Field(min_length=1)  # by their labels

    def models(self, results: Results) -> list[str]:
        return [results.resolve(ref) for pair in self.pairs.values() for ref in pair]


class WithoutMeasure(Part):
    def measures(self) -> list[str]:
        return []
