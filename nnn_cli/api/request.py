"""One experiment, as a command's options or a Python caller's arguments describe it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from nnn_cli.api.layouts import OURS
from nnn_cli.api.studies import loader_for
from nnn_cli.data.catalogue import Catalogue
from nnn_cli.experiment.planner import InMemory
from nnn_cli.experiment.sources import DataSources
from nnn_cli.files import expanded
from nnn_cli.observer import Observer
from nnn_cli.schema import checked
from nnn_cli.study.experiment import Experiment, Setup
from nnn_cli.study.study import Study

DEFAULT_SUITE = "table1"


@dataclass(frozen=True)
class Request:
    source: Setup  # the data sets, and how they are read and split
    catalogues: list[str] = field(default_factory=list)
    in_memory: InMemory = field(default_factory=InMemory)

    @staticmethod
    def checked_source(keys: Mapping[str, object]) -> Setup:
        """From an experiment's keys in a study file. One that is None is not given."""
        given = {key: value for key, value in keys.items() if value is not None}
        if not (given.get("datasets") or given.get("suite")):
            given["suite"] = DEFAULT_SUITE
        return checked(Setup, given)

    def data_sources(self, observer: Observer) -> DataSources:
        return DataSources(loader_for(self.catalogues, Path(), observer), self.in_memory.datasets)

    def study(
        self, name: str, models: object, grid: Mapping[str, list[object]] | None = None
    ) -> Study:
        """`models` are specs, or labels and specs."""
        experiment = checked(
            Experiment, {**dict(self.source), "models": models, "grid": grid or {}}
        )
        content = {"name": name, "catalogue": self.catalogues, "experiments": {OURS: experiment}}
        return checked(Study, content)

    def input_paths(self) -> list[Path | str | None]:
        entries = Catalogue([expanded(path) for path in self.catalogues]).entries.values()
        listed = [file.path for entry in entries for file in entry.files]
        given = [*self.source.datasets, self.source.test, self.source.splits, *self.catalogues]
        return [*listed, *(expanded(path) for path in given if path)]
