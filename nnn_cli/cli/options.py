"""Options that several commands share, declared once as groups."""

import inspect
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, is_dataclass, replace
from enum import StrEnum
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from nnn_cli.cli.console import Display
from nnn_cli.cli.option import option
from nnn_cli.cli.reading_options import Files
from nnn_cli.errors import InputError
from nnn_cli.files import is_file

if TYPE_CHECKING:
    from nnn_cli.api.request import Request
    from nnn_cli.api.studies import Environment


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
    list[str] | None, option("A name, a file, openml:ID or openml-task:ID.", "D", "--dataset")
]
Suites = Annotated[
    list[str] | None, option("table1, uci, modern, openml:ID, openml-tasks:ID, ...", "S", "--suite")
]


@dataclass
class Design:
    folds: Annotated[
        str | None, _protocol("Cross-validate (else a set's own split, or 10 folds).", "K|loo")
    ] = None
    holdout: Annotated[
        float | None, _protocol("Test on this share of the rows, drawn anew in each run.", "SHARE")
    ] = None
    splits: Annotated[
        str | None, _protocol("Your own splits, in the form that `nnn folds` writes.", "FILE")
    ] = None
    runs: Annotated[
        int | None,
        _protocol("Repeats (5 of CV, 10 of a hold-out, 20 on a fixed split).", "N", min=1),
    ] = None
    stratify: Annotated[bool, _protocol("Keep class shares in the splits, or only shuffle.")] = True
    train_sizes: Annotated[
        str | None, _protocol("A learning curve over these shares, as in 0.1,0.3,1.", "SHARES")
    ] = None
    discretize: Annotated[
        str, _protocol("once learns cuts on all rows, leaking test labels.", "fold|once")
    ] = "fold"

    def keys(self) -> dict[str, object]:
        """As an experiment in a study file has them."""
        return asdict(self) | {"train_sizes": shares_in(self.train_sizes)}


def shares_in(text: str | None) -> list[float] | None:
    try:
        return None if text is None else [float(share) for share in text.split(",")]
    except ValueError:
        raise InputError(f"Cannot read --train-sizes {text!r}. Give shares: 0.1,0.3,1.") from None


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
    refit: Annotated[
        bool,
        _running("Fit again what is stored, as after editing a settings file.", None, "--refit"),
    ] = False

    @contextmanager
    def environment(self, display: Display) -> Iterator["Environment"]:
        """Enter this before any heavy import."""
        from nnn_cli.experiment.database import STORE_NAME
        from nnn_cli.experiment.workers.process import Process

        # With no results yet a worker is sure to be needed, and it can import while we do.
        started = None if is_file(self.results / STORE_NAME) else Process()
        try:
            from nnn_cli.api.studies import environment_for

            chosen = environment_for(
                self.results, self.jobs, self.scheduler, self.timeout, self.refit
            )
            yield replace(chosen, observer=display, started=started)
        finally:
            if started:
                started.kill()


def request(
    files: Files,
    design: Design,
    common: Common,
    datasets: list[str] | None,
    suites: list[str] | None = None,
) -> "Request":
    from nnn_cli.api.request import Request

    keys: dict[str, object] = {
        "datasets": datasets,
        "suite": suites,
        "seed": common.seed,
        **design.keys(),
    }
    keys |= {"read": files.checked_reading(), "test": files.test}
    return Request(Request.checked_source(keys), files.catalogue or [])


def grouped(command: Callable[..., None]) -> Callable[..., None]:
    """Offer the fields of each dataclass argument as options. A `Display` argument is supplied."""
    parameters = inspect.signature(command).parameters
    groups: dict[str, Any] = {}
    options = []
    for name, parameter in parameters.items():
        if is_dataclass(parameter.annotation):
            groups[name] = parameter.annotation
        elif parameter.annotation is not Display:
            options.append(parameter)
    fields = {name: inspect.signature(group).parameters for name, group in groups.items()}
    for group_fields in fields.values():
        options += group_fields.values()

    @wraps(command)
    def call(**given: Any) -> None:
        for name, group in groups.items():
            given[name] = group(**{field: given.pop(field) for field in fields[name]})
        display = Display()
        try:
            command(**given, display=display)
        finally:
            display.ended()

    flat = [parameter.replace(kind=parameter.KEYWORD_ONLY) for parameter in options]
    call.__signature__ = inspect.Signature(flat)  # type: ignore[attr-defined]
    call.__annotations__ = {parameter.name: parameter.annotation for parameter in flat}
    return call
