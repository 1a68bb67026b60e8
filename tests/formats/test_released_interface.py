"""A program written against a release keeps working. No `interface.json` is ever regenerated."""

import json
from pathlib import Path

import pytest
from interface import JSON_COMMANDS, attributes, exports, json_keys, options

RELEASES = {
    path.parent.name: json.loads(path.read_text())
    for path in sorted(Path(__file__).parent.glob("v*/interface.json"))
}


# CHANGELOG.md has the upgrade step for each.
CHANGED_DEFAULTS = {("stats", "metric"), ("compare", "models")}


WITHDRAWN = {
    "dropped_identifiers",
    "ordered_times",
    "description_on_all_rows",
    "nnn_description",  # of a search, which the report now words with the study's measure
    "nnn_description_on_all_rows",
    "nnn_scorer",
    "nnn_search",
    "nnn_texts",
    "nnn_times",
    "nnn_tunes_on",
    "nnn_attributes",
    "nnn_begin_stream",
    "nnn_check_savable",
    "nnn_fit_stream",
    "nnn_has_kernels",
    "nnn_origin",
    "nnn_positive",
    "nnn_restore",
    "nnn_state",
}


def released(part):
    return [item for release in RELEASES.values() for item in release[part].items()]


def test_commands_keep_their_options():
    now = options()
    for command, flags in released("options"):
        assert set(flags) <= set(now[command])


def test_exports_keep_their_arguments_and_defaults():
    found = exports()
    for name, then in released("exports"):
        now = found[name]
        positional = [parameter for parameter in then if parameter[1].startswith("POSITIONAL")]
        assert [one[:2] for one in now[: len(positional)]] == [one[:2] for one in positional], name
        assert {
            (name, parameter[0]) for parameter in then if parameter not in now
        } <= CHANGED_DEFAULTS


def test_returned_objects_keep_their_attributes(csv):
    now = attributes()
    for name, then in released("attributes"):
        assert set(then) - WITHDRAWN <= set(now[name]), name


@pytest.mark.parametrize("name", JSON_COMMANDS)
def test_json_keeps_its_keys(nnn, csv, name):
    now = json_keys(name, lambda *words: nnn(*words).out)
    for command, then in released("json"):
        assert command != name or set(then) <= now
