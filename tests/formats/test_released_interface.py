"""A program written against a release keeps working. `v1/interface.json` is never regenerated."""

import inspect
import json
from pathlib import Path

import pytest
import typer

import nnn_cli
from nnn_cli.cli import app

SAMPLE = Path(__file__).parent / "v1" / "interface.json"
DESIGN = "--dataset patients.csv --folds 2 --runs 1"
JSON_COMMANDS = {
    "compare": f"compare {DESIGN} --dataset primary_tumor --model nb --model lr --model ann",
    "stream": "train --dataset patients.csv --stream",
    "listing": "datasets",
    "description": "datasets patients.csv",
    "fetch": "fetch sat",
}


def released(part):
    return json.loads(SAMPLE.read_text())[part]


def options():
    commands = typer.main.get_command(app).commands
    return {
        name: sorted(
            flag for option in command.params for flag in option.opts + option.secondary_opts
        )
        for name, command in commands.items()
    }


def parameters(function):
    return [
        [name, parameter.kind.name, repr(parameter.default)]
        for name, parameter in inspect.signature(function).parameters.items()
    ]


def public_names(thing):
    return sorted(name for name in dir(thing) if not name.startswith("_"))


def returned_objects():
    data = nnn_cli.load_dataset("patients.csv")
    objects = {"Dataset": data, "Report": nnn_cli.compare(data, "nb", folds=2, runs=1)}
    for name in nnn_cli.__all__:
        if name.endswith(("Classifier", "Discretizer")):
            objects[name] = getattr(nnn_cli, name)().fit(data.X, data.y)
    return objects


def key_paths(value, path=""):
    if isinstance(value, list):
        return {found for item in value for found in key_paths(item, path)}
    if isinstance(value, dict):
        return {found for key, item in value.items() for found in key_paths(item, f"{path}.{key}")}
    return {path}


def test_commands_keep_their_options():
    now = options()
    for command, flags in released("options").items():
        assert set(flags) <= set(now[command])


def test_exports_keep_their_arguments_and_defaults():
    for name, then in released("exports").items():
        now = parameters(getattr(nnn_cli, name))
        positional = [parameter for parameter in then if parameter[1] != "KEYWORD_ONLY"]
        assert now[: len(positional)] == positional, name
        assert [parameter for parameter in then if parameter not in now] == [], name


def test_returned_objects_keep_their_attributes(csv):
    objects = returned_objects()
    for name, attributes in released("attributes").items():
        assert set(attributes) <= set(public_names(objects[name])), name


@pytest.mark.parametrize("name", JSON_COMMANDS)
def test_json_keeps_its_keys(nnn, csv, name):
    found = nnn(*JSON_COMMANDS[name].split(), "--format", "json").json
    assert set(released("json")[name]) <= key_paths(found)
