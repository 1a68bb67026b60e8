"""The reference pages' tables, written from the declarations in the source.

Whatever lacks a description stops the refresh.
"""

import csv
import inspect
import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import griffe
import typer
from pydantic import BaseModel
from pydantic.fields import FieldInfo

import nnn_cli
from nnn_cli.analysis.inference.methods import METHODS
from nnn_cli.analysis.measures.contract import Measure
from nnn_cli.analysis.measures.on_request import ON_REQUEST
from nnn_cli.analysis.measures.registry import MEASURES
from nnn_cli.analysis.parts import Claim, Part
from nnn_cli.api.models import describe_model
from nnn_cli.cli import app
from nnn_cli.data.catalogue import Entry, File
from nnn_cli.learners.about import ABOUT
from nnn_cli.learners.estimators.rivals import RIVALS
from nnn_cli.learners.inputs.forms import DESCRIPTIONS
from nnn_cli.options import Flag, Reading
from nnn_cli.report.parts import Exhibit, PlotKind, TableKind
from nnn_cli.report.references import WORKS
from nnn_cli.study.experiment import Experiment
from nnn_cli.study.file import PublishedFile
from nnn_cli.study.study import Guests, Quick, Study

_RECORDS = (Study, Experiment, Reading, Quick, Guests, PublishedFile, Entry, File)
_KINDS: dict[str, Mapping[str, type[Part]]] = {
    "claims": Claim.kinds(),
    "tables": TableKind.kinds(),
    "plots": PlotKind.kinds(),
}
_SHARED_KEYS = {*Exhibit.model_fields, "reading"}  # which the page explains once


def _table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [headings, ["---"] * len(headings), *rows]
    return "".join(f"| {' | '.join(' '.join(c.split()) for c in line)} |\n" for line in lines)


def _required(text: str | None, subject: str) -> str:
    if not text:
        raise ValueError(f"{subject} has no description for the manual. Give it a docstring.")
    return text


def _commands(command: Any, name: str) -> Iterator[tuple[str, Any]]:
    yield name, command
    for word, subcommand in getattr(command, "commands", {}).items():
        yield from _commands(subcommand, f"{name} {word}")


def _parameter_row(parameter: Any) -> list[str]:
    if parameter.param_type_name == "argument":
        spelt = parameter.metavar or parameter.name.upper()
    else:
        spelt = ", ".join([*parameter.opts, *parameter.secondary_opts])
        spelt += "" if parameter.is_flag else f" {parameter.metavar}"
    meaning = _required(parameter.help, spelt)
    is_repeated = parameter.multiple or parameter.nargs == -1
    return [f"`{spelt}`", meaning + (" It can be repeated." if is_repeated else "")]


def commands() -> str:
    """Each command with its own options, and then once the groups of options that they share."""
    sections, shared = [], dict[str, dict[str, list[str]]]()
    for name, command in _commands(typer.main.get_command(app), "nnn"):
        own, taken = [], dict[str, list[str]]()
        for parameter in command.params:
            row, panel = _parameter_row(parameter), parameter.rich_help_panel
            # A command may word a shared option in its own way.
            if panel and shared.setdefault(panel, {}).setdefault(parameter.name, row) == row:
                taken.setdefault(panel, []).append(f"`{parameter.opts[0]}`")
            else:
                own.append(row)
        sections += [f"## {name}", _required(command.help, name)]
        sections += [_table(["Argument", "Meaning"], own)] if own else []
        for panel, flags in taken.items():
            link = f"[{panel}](#{panel.lower().replace(' ', '-')})"
            sections.append(f"{link}: {', '.join(flags)}.")
    sections.append("## Shared options")
    for panel, rows in shared.items():
        sections += [f"### {panel}", _table(["Option", "Meaning"], rows.values())]
    return "\n\n".join(sections)


def models() -> str:
    sections = []
    for name, entry in ABOUT.items():
        sections.append(f"### {name}")
        cited = f" ({WORKS[entry.reference].short})" if entry.reference else ""
        if rival := RIVALS.get(name):  # describing it would need its extra
            sections.append(
                f"{rival.description}{cited}. It gets {DESCRIPTIONS[rival.input]}. It needs the "
                f"extra `{name}`, and takes the arguments of "
                f"`{rival.module_name}.{rival.classifier}`."
            )
            continue
        facts = describe_model(name)
        what = entry.summary if facts.search else facts.description
        what = facts.description.partition(";")[0] if what.startswith("The same") else what
        sections.append(f"{what}{cited}. It gets {facts.input}.")
        if facts.search:
            rows = [[f"`{argument}`", values] for argument, values in facts.search.items()]
            sections.append(_table(["Tuned argument", "Values"], rows))
    return "\n\n".join(sections)


def input_forms() -> str:
    rows = [[f'`"{name}"`', f"{text[0].upper()}{text[1:]}."] for name, text in DESCRIPTIONS.items()]
    return _table(["`nnn_input`", "What the model gets"], rows)


def _best(measure: Measure) -> str:
    if measure.ideal is not None:
        return f"Near {measure.ideal:g}"
    return "Higher" if measure.higher_is_better else "Lower"


def measures(from_predictions: bool) -> str:
    rows = [
        [f"`{name}`", _best(one), _required(one.meaning or inspect.getdoc(one.formula), name)]
        for name, one in MEASURES.items()
        if bool(one.formula) == from_predictions
    ]
    for name, make in ON_REQUEST.items() if from_predictions else ():
        arguments = list(inspect.signature(make).parameters)
        spelt = f"{name}({', '.join(f'{one}=…' for one in arguments)})" if arguments else name
        best = "" if len(arguments) > 1 else _best(make(*[0.9] * len(arguments)))
        rows.append([f"`{spelt}`", best, _required(inspect.getdoc(make), name)])
    return _table(["Name", "Better is", "Meaning"], rows)


def tests() -> str:
    rows = [[one.name, f"{one.title} ({WORKS[one.reference].short})"] for one in METHODS]
    return _table(["Name in reports", "Models are compared by"], rows)


@cache
def _source() -> Any:
    return griffe.load("nnn_cli", search_paths=[Path(nnn_cli.__file__).parents[1]])


def meaning_of(record: type[BaseModel], key: str) -> str:
    for flag in record.model_fields[key].metadata:
        if isinstance(flag, Flag):
            return flag.help
    declared = _source()[f"{record.__module__.removeprefix('nnn_cli.')}.{record.__name__}"]
    docstring = declared.all_members[key].docstring
    return _required(docstring and docstring.value, f"The key {key}")


def _default(field: FieldInfo) -> str:
    is_empty = field.is_required() or field.default in (None, "", [], {})
    is_empty |= isinstance(field.default, BaseModel)
    return "" if is_empty else f"`{json.dumps(field.default).strip(chr(34))}`"


def keys(name: str) -> str:
    """A record's own keys come before those that it inherits."""
    record = next(one for one in _RECORDS if one.__name__ == name)
    declared = [key for kind in record.__mro__ for key in inspect.get_annotations(kind)]
    fields = {key: record.model_fields[key] for key in declared if key in record.model_fields}
    rows = [
        [f"`{k}`", meaning_of(record, k), _default(f)] for k, f in fields.items() if not f.exclude
    ]
    return _table(["Key", "Meaning", "Default"], rows)


def kinds(of: str) -> str:
    rows = []
    for name, kind in sorted(_KINDS[of].items()):
        own = {key: f for key, f in kind.model_fields.items() if key not in _SHARED_KEYS}
        remarks = {key: "required" if f.is_required() else _default(f) for key, f in own.items()}
        listed = [f"`{key}` ({text})" if text else f"`{key}`" for key, text in remarks.items()]
        meaning = _required(vars(kind)["__doc__"], f"The kind {name}")
        rows.append([f"`{name}`", meaning, ", ".join(listed)])
    return _table(["Kind", "Meaning", "Keys and defaults"], rows)


def table1() -> str:
    """Its published figures beside those of the closest reading, from the committed report."""
    file = Path(nnn_cli.__file__).parents[1] / "results" / "table1" / "table1.csv"
    shown = {
        "Accuracy (%)": "Data set",
        "NNN, published": "NNN: Published",
        "NNN, ours": "NNN: Closest",
        "Naive Bayes, published": "Naive Bayes: Published",
        "Naive Bayes, ours": "Naive Bayes: Closest",
    }
    records = csv.DictReader(file.read_text(encoding="utf-8").splitlines())
    return _table(
        list(shown), [[one[key].rstrip("‡") for key in shown.values()] for one in records]
    )
