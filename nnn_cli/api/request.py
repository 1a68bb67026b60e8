"""One experiment, as a command's options or a Python caller's arguments describe it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from nnn_cli.api.studies import loader_for
from nnn_cli.data.catalogue import Catalogue
from nnn_cli.experiment.planner import InMemory
from nnn_cli.experiment.sources import DataSources
from nnn_cli.files import expanded
from nnn_cli.observer import Observer
from nnn_cli.options import Reading, Splitting
from nnn_cli.schema import checked
from nnn_cli.study.experiment import Experiment, Setup
from nnn_cli.study.study import OURS, Study

DEFAULT_SUITE = "table1"


@dataclass(frozen=True)
class Request:
    setup: Setup
    catalogues: list[str] = field(default_factory=list)
    in_memory: InMemory = field(default_factory=InMemory)
    names: dict[str, str] = field(default_factory=dict)  # the user's labels for data sets

    @staticmethod
    def checked_setup(
        datasets: object, suite: object, reading: Reading, splitting: Splitting
    ) -> Setup:
        selection = {
            "datasets": datasets or [],
            "suite": suite or ([] if datasets else DEFAULT_SUITE),
        }
        return checked(Setup, {**selection, "read": reading, **splitting.given})

    def data_sources(self, observer: Observer) -> DataSources:
        return DataSources(
            loader_for(self.catalogues, Path(), observer, self.names), self.in_memory.datasets
        )

    def study(
        self,
        command: str,
        models: object,
        grid: Mapping[str, list[object]] | None = None,
    ) -> Study:
        """`models` are specs, or labels and specs."""
        experiment = checked(Experiment, {**dict(self.setup), "models": models, "grid": grid or {}})
        content = {
            "catalogue": self.catalogues,
            "names": self.names,
            "experiments": {OURS: experiment},
        }
        return checked(Study, content | {"name": command, "command": command})

    def input_paths(self) -> list[Path | str | None]:
        paths = [expanded(path) for path in self.catalogues]
        entries = Catalogue(paths).entries.values() if paths else ()
        listed = [file.path for entry in entries for file in entry.files]
        given = [
            *self.setup.datasets,
            *self.names.values(),
            self.setup.test,
            self.setup.splits,
            *self.catalogues,
        ]
        return [*listed, *(expanded(path) for path in given if path)]
