"""Each option, name and trait is declared once, and everything else keeps to that."""

import inspect
import re

import pytest
from helpers import ROOT
from interface import options

import nnn_cli
from nnn_cli import options as declared
from nnn_cli.learners.contract import Traits
from nnn_cli.options import Flag, Judging, Reading, Running, Splitting
from nnn_cli.study.experiment import Experiment
from nnn_cli.study.study import Study

SOURCES = sorted((ROOT / "nnn_cli").rglob("*.py"))


def flagged(*groups):
    fields = [item for group in groups for item in group.model_fields.items()]
    return {name for name, field in fields if any(isinstance(m, Flag) for m in field.metadata)}


@pytest.mark.parametrize(
    ("command", "more", "groups"),
    [
        ("compare", declared.MoreOptions, [Reading, Splitting, Judging, Running]),
        ("reproduce", None, [Judging, Running]),
        ("load_dataset", declared.MoreReading, [Reading]),
    ],
)
def test_a_function_takes_each_option_of_its_command(command, more, groups):
    taken = {*inspect.signature(getattr(nnn_cli, command)).parameters}
    taken |= set(more.__annotations__ if more else ())
    assert flagged(*groups) <= taken
    flags = [flag[2:] for flag in options().get(command, ()) if re.match("--(?!no-)", flag)]
    plural = {"dataset": "datasets", "model": "models", "claim": "claims"}
    offered = {plural.get(flag, flag.replace("-", "_")) for flag in flags}
    assert offered - taken <= {"format", "details"}


@pytest.mark.parametrize("function", ["compare", "reproduce", "stats", "verify"])
def test_a_default_in_python_is_the_declared_one(function):
    fields = Splitting.model_fields | Judging.model_fields | Running.model_fields
    for name, parameter in inspect.signature(getattr(nnn_cli, function)).parameters.items():
        if name in fields and name != "metric" and parameter.default not in (None, ()):
            assert str(parameter.default) == str(fields[name].default), name


def test_a_study_file_has_a_key_for_each_option():
    assert flagged(Splitting) <= Experiment.model_fields.keys()
    assert flagged(Judging) <= Study.model_fields.keys()


def test_every_trait_and_hook_is_documented():
    used = {name for path in SOURCES for name in re.findall(r"\bnnn_[a-z_]+", path.read_text())}
    used |= {f"nnn_{name}" for name in Traits.model_fields}
    pages = (ROOT / "docs" / "reference" / "models.md").read_text()
    assert {name for name in used if name not in pages} <= {"nnn_cli"}
