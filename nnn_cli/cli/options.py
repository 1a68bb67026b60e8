"""Turning the options that `nnn_cli.options` declares into the flags of a command."""

import inspect
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import StrEnum
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, get_args, get_origin

from pydantic import BeforeValidator
from typer import Argument, Option

from nnn_cli.cli.console import Display
from nnn_cli.errors import InputError
from nnn_cli.files import is_file
from nnn_cli.options import Flag, Options, Parsing, Reading, Running, Seed, Splitting, Storing

if TYPE_CHECKING:
    from nnn_cli.api.request import Request
    from nnn_cli.api.studies import Environment


def option(text: str, metavar: str | None = None, *names: str, **more: Any) -> Any:
    return Option(*names, help=text, metavar=metavar, show_default=False, **more)


class Format(StrEnum):
    table = "table"
    markdown = "markdown"
    csv = "csv"
    json = "json"
    latex = "latex"


Datasets = Annotated[
    list[str] | None,
    option("A name, a file, openml:ID or openml-task:ID. LABEL=FILE names it.", "D", "--dataset"),
]
Suites = Annotated[
    list[str] | None, option("table1, uci, modern, openml:ID, openml-tasks:ID, ...", "S", "--suite")
]
Catalogues = Annotated[
    list[str] | None, option("Your own file in the form of datasets.yaml.", "FILE", "--catalogue")
]
Output = Annotated[Path | None, option("Write to this file, not stdout.", "FILE", "--output", "-o")]
ReadingOfCells = Annotated[Reading, *Parsing.model_fields, "missing"]


class Common(Storing):
    """What every command takes."""

    seed: Seed = 0
    format: Annotated[
        Format, BeforeValidator(str.lower), Flag("table, markdown, csv, json or latex.", "FORMAT")
    ] = Format.table


Claims = Annotated[
    list[str] | None,
    option("A claim to judge: 'A > B', 'A > B on SET', 'A > all' or 'A >= B'.", "CLAIM", "--claim"),
]
RunCode = Annotated[bool, option("Run an archive's Python without asking.", None, "--run-code")]
Details = Annotated[bool, option("Print every table and note.", None, "--details")]
Positional = Annotated[
    list[str] | None,
    Argument(help="Data sets, as for --dataset.", metavar="FILE", show_default=False),
]


class Fitting(Running, Common):
    @contextmanager
    def environment(self, display: Display) -> Iterator["Environment"]:
        """Enter this before any heavy import."""
        from nnn_cli.experiment.database import STORE_NAME
        from nnn_cli.experiment.workers.process import Process

        # With no results yet a worker is sure to be needed, and it can import while we do.
        started = None if is_file(self.results / STORE_NAME) else Process()
        try:
            from nnn_cli.api.studies import Environment

            yield Environment(self, display, started)
        finally:
            if started:
                started.kill()


def request(
    datasets: list[str] | None,
    suites: list[str] | None,
    catalogues: list[str] | None,
    reading: Reading,
    splitting: Splitting,
) -> "Request":
    from nnn_cli.api.request import Request

    labelled = [_labelled(given) for given in datasets or []]
    names = {label: source for label, source in labelled if label != source}
    setup = Request.checked_setup([label for label, _ in labelled], suites, reading, splitting)
    return Request(setup, catalogues or [], names=names)


def _labelled(given: str) -> tuple[str, str]:
    """`LABEL=FILE` gives a data set its name in the tables."""
    label, _, source = given.partition("=")
    return (
        (label, source)
        if label and source and not Path(given).exists() and "/" not in label
        else (given, given)
    )


def _flags(group: type[Options], only: list[str]) -> Iterator[inspect.Parameter]:
    """Each is None unless it is given. Its text is checked by its group, as a study file's is."""
    for name, field in group.model_fields.items():
        for flag in field.metadata:
            if isinstance(flag, Flag) and (name in only or not only):
                kind: Any = list[str] if get_origin(field.annotation) is list else str
                names = [f"--{name.replace('_', '-')}"] if field.default is False else []
                shown = option(flag.help, flag.value, *names, rich_help_panel=group.panel)
                annotation: Any = Annotated[(kind if flag.value else bool) | None, shown]
                yield inspect.Parameter(
                    name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation
                )


def grouped(command: Callable[..., None]) -> Callable[..., None]:
    """Offer each argument that is a group of `Options` as its flags, and supply a `Display`.

    `Annotated[Group, *names]` offers only those of its flags.
    """
    groups: dict[str, tuple[type[Options], list[str]]] = {}
    offered: dict[str, inspect.Parameter] = {}
    for name, parameter in inspect.signature(command).parameters.items():
        group, *only = get_args(parameter.annotation) or (parameter.annotation,)
        if inspect.isclass(group) and issubclass(group, Options):
            flags = {flag.name: flag for flag in _flags(group, only)}
            groups[name], offered = (group, list(flags)), offered | flags
        elif group is not Display:
            offered[name] = parameter
    own = offered.keys() - {flag for _, flags in groups.values() for flag in flags}

    @wraps(command)
    def call(**given: Any) -> None:
        arguments = {name: given[name] for name in own}
        try:
            for name, (group, flags) in groups.items():
                arguments[name] = group.among({flag: given[flag] for flag in flags})
        except InputError as error:
            as_flags = re.sub(
                r"(?m)^(\w+)\S*:", lambda key: f"--{key[1].replace('_', '-')}:", str(error)
            )
            raise InputError(as_flags) from None
        display = Display()
        try:
            command(**arguments, display=display)
        finally:
            display.ended()

    call.__signature__ = inspect.Signature(list(offered.values()))  # type: ignore[attr-defined]
    call.__annotations__ = {name: parameter.annotation for name, parameter in offered.items()}
    return call
