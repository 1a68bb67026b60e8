"""What the package offers to programs, in the form of `formats/*/interface.json`."""

import inspect
import json
from pathlib import Path

import typer

import nnn_cli
from nnn_cli.cli import app

SPLITS = "--dataset patients.csv --folds 2 --runs 1"
SMALL = f"compare {SPLITS} --model nb --model lr"
# The JSON is that of the last command.
JSON_COMMANDS = {
    "compare": [f"compare {SPLITS} --dataset primary_tumor --model nb --model lr --model ann"],
    "stream": ["train --dataset patients.csv --stream"],
    "listing": ["datasets"],
    "description": ["datasets patients.csv"],
    "fetch": ["fetch sat"],
    "stats": ["stats scores.csv --significance bayes"],
    "nemenyi": ["stats scores.csv --significance nemenyi"],
    "league": ["reproduce league.yaml"],
    "predictions": [SMALL, "predictions"],
    "verify": [SMALL, "verify"],
    "store": [SMALL, "store list"],
    "predict": [f"train {SPLITS} --model nb --save nb.nnn", "predict nb.nnn patients.csv"],
}
FILES = {
    "scores.csv": "set,a,b,c\nx,90,80,70\ny,85,86,60\nz,70,65,50\n",
    "league.yaml": "published: {accuracy: scores.csv}\ntables: [{kind: league}]\n",
}
FRAMES = ("results", "pairs", "tests", "verdicts", "predictions", "folds")


def options():
    found, waiting = {}, dict(typer.main.get_command(app).commands)
    while waiting:
        name, command = waiting.popitem()
        flags = [flag for option in command.params for flag in option.opts + option.secondary_opts]
        found[name] = sorted(flags)
        waiting |= {f"{name} {k}": v for k, v in getattr(command, "commands", {}).items()}
    return found


def parameters(function):
    return [
        [name, parameter.kind.name, repr(parameter.default)]
        for name, parameter in inspect.signature(function).parameters.items()
    ]


def exports():
    """With the methods that our classes define."""
    found = {}
    for name in nnn_cli.__all__:
        thing = getattr(nnn_cli, name)
        if thing is not nnn_cli.InputError:
            found[name] = parameters(thing)
        for method in ("fit", "partial_fit", "predict", "predict_proba", "predict_log_proba"):
            if hasattr(thing, method):
                found[f"{name}.{method}"] = parameters(getattr(thing, method))
    return found


def public_names(thing):
    return sorted(name for name in dir(thing) if not name.startswith("_"))


def attributes():
    """Of what the functions return. Those of a DataFrame are its columns."""
    data = nnn_cli.load_dataset("patients.csv")
    sets = ["patients.csv", "primary_tumor"]
    report = nnn_cli.compare(sets, ["nb", "majority"], folds=2, runs=1)
    objects = {"Dataset": data, "Report": report, "Verification": nnn_cli.verify(sample=1)}
    objects["Tuned"] = nnn_cli.tune("nb", prior_weight=[1, 2]).fit(data.X, data.y)
    for name in nnn_cli.__all__:
        if name.endswith(("Classifier", "Discretizer")):
            objects[name] = getattr(nnn_cli, name)().fit(data.X, data.y)
    found = {name: public_names(thing) for name, thing in objects.items()}
    return found | {f"Report.{name}": list(getattr(report, name)) for name in FRAMES}


def key_paths(value, path=""):
    if isinstance(value, list):
        return {found for item in value for found in key_paths(item, path)}
    if isinstance(value, dict):
        return {found for key, item in value.items() for found in key_paths(item, f"{path}.{key}")}
    return {path}


def json_keys(name, run):
    """`run` takes a command's words, and returns what it printed."""
    for file, text in FILES.items():
        Path(file).write_text(text)
    for command in JSON_COMMANDS[name]:
        printed = run(*command.split(), "--format", "json")
    return key_paths(json.loads(printed))
