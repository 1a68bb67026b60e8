"""Options that several commands share, declared once as groups."""

import inspect
from collections.abc import Callable
from dataclasses import asdict, dataclass, is_dataclass
from enum import StrEnum
from functools import wraps
from pathlib import Path
from typing import Annotated, Any

from nnn_cli.cli.console import Display
from nnn_cli.cli.option import option
from nnn_cli.cli.reading_options import Files


class Format(StrEnum):
    table = "table"
    markdown = "markdown"
    csv = "csv"
    json = "json"
    latex = "latex"


def _protocol(*given: Any, **more: Any) -> Any:
    return option(*given, panel="Protocol", **more)


def _running(*given: Any, **more: Any) -> Any:
    return option(*given, panel="Running", **more)


Datasets = Annotated[
    list[str] | None, option("A catalogue name, a file or openml:ID.", "D", "--dataset")
]
Suites = Annotated[list[str] | None, option("table1, uci, big or openml:ID.", "S", "--suite")]


@dataclass
class Design:
    folds: Annotated[
        int | None, _protocol("Cross-validate (else a set's own split, or 10 folds).", "K", min=2)
    ] = None
    runs: Annotated[
        int | None, _protocol("Repeats (20 on a fixed split, 5 under CV).", "N", min=1)
    ] = None
    stratify: Annotated[bool, _protocol("Keep class shares in the folds, or only shuffle.")] = True
    discretize: Annotated[
        str, _protocol("once learns cuts on all rows, leaking test labels.", "fold|once")
    ] = "fold"


@dataclass
class Common:
    seed: Annotated[int | None, _running("Seeds folds and models (0).", "N", min=0)] = None
    jobs: Annotated[int | None, _running("Cores to use in total (all).", "N", min=1)] = None
    results: Annotated[Path, _running("Folder of the store and reports.", "DIR")] = Path("results")
    format: Annotated[
        Format, _running("table, markdown, csv, json or latex.", "FORMAT", case_sensitive=False)
    ] = Format.table


@dataclass
class Running(Common):
    timeout: Annotated[float | None, _running("Fail a fit that takes longer.", "SECONDS")] = None
    scheduler: Annotated[str | None, _running("Run on this Dask scheduler.", "ADDRESS")] = None

    def setting(self, display: Display) -> Any:
        from nnn_cli.api.studies import Setting
        from nnn_cli.experiment.runner import Resources
        from nnn_cli.schema import checked

        given = {"jobs": self.jobs, "scheduler": self.scheduler, "timeout": self.timeout}
        return Setting(self.results, checked(Resources, given), display)


def request(files: Files, design: Design, common: Common, **experiment: Any) -> Any:
    from nnn_cli.api.experiments import Request

    given = {key: value for key, value in experiment.items() if value}
    given |= {"read": files.reading(), "test": files.test, "seed": common.seed or 0}
    return Request(given | asdict(design), files.catalogue or [])


def grouped(command: Callable[..., None]) -> Callable[..., None]:
    """Offer the fields of each dataclass argument as options. A `Display` argument is supplied."""
    parameters = inspect.signature(command).parameters
    groups: dict[str, Any] = {
        n: p.annotation for n, p in parameters.items() if is_dataclass(p.annotation)
    }
    fields = {n: inspect.signature(group).parameters for n, group in groups.items()}
    own = [p for n, p in parameters.items() if n not in groups and p.annotation is not Display]

    @wraps(command)
    def call(**given: Any) -> None:
        built = {n: groups[n](**{key: given.pop(key) for key in fields[n]}) for n in groups}
        display = Display()
        try:
            command(**given, **built, display=display)
        finally:
            display.ended()

    flat = [*own, *(parameter for group in fields.values() for parameter in group.values())]
    flat = [parameter.replace(kind=parameter.KEYWORD_ONLY) for parameter in flat]
    call.__signature__ = inspect.Signature(flat)  # type: ignore[attr-defined]
    call.__annotations__ = {parameter.name: parameter.annotation for parameter in flat}
    return call
