import json
from pathlib import Path

import pytest

from nnn_cli import InputError
from nnn_cli.api.studies import load_study
from nnn_cli.schema import read_yaml


def mistakes(content, source="p.yaml"):
    Path(source).write_text(json.dumps(content))
    with pytest.raises(InputError) as caught:
        load_study(Path(source))
    return str(caught.value).splitlines()


def test_every_mistake_has_one_line_and_suggestions_come_from_its_own_place():
    tables = [
        {"kind": "scores", "metrik": "a", "tops": 2},
        {"kind": "ranks", "tops": 2, "colums": "a"},
        {"kind": "beats"},
    ]
    found = mistakes({"nam": "t", "rope": "wide", "tables": tables}, source="p.yaml")
    assert found[0].startswith("p.yaml: rope: should be a valid number")
    assert found[6].startswith("p.yaml: tables[2]: unknown kind 'beats'; use one of these:")
    assert found[2:6] + found[1:2] == [
        "p.yaml: tables[0].metrik: unknown key. Did you mean 'metric'?",
        "p.yaml: tables[0].tops: unknown key; remove it.",
        "p.yaml: tables[1].tops: unknown key. Did you mean 'top'?",
        "p.yaml: tables[1].colums: unknown key; remove it.",
        "p.yaml: nam: unknown key. Did you mean 'name'?",
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_yaml_in_any_usual_encoding(encoding):
    Path("p.yaml").write_bytes("title: Demšar and García\nfolds: 10\n".encode(encoding))
    assert read_yaml(Path("p.yaml")) == {"title": "Demšar and García", "folds": 10}
