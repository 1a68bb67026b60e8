from pathlib import Path
from typing import Annotated, Literal

import pytest
from pydantic import Field

from nnn_cli import InputError
from nnn_cli.schema import Names, Record, checked, read_yaml


class Scores(Record):
    kind: Literal["scores"]
    metric: str = ""


class Pairs(Record):
    kind: Literal["pairs"]
    pairs: Names = Field(default_factory=list)
    digits: int = 0


class Paper(Record):
    title: str
    folds: int | Literal["all"] = 2
    tables: list[Annotated[Scores | Pairs, Field(discriminator="kind")]] = Field(default=[])


def mistakes(content, **options):
    with pytest.raises(InputError) as caught:
        checked(Paper, content, **options)
    return str(caught.value).splitlines()


def test_every_mistake_has_one_line_and_suggestions_come_from_its_own_place():
    tables = [
        {"kind": "scores", "metrik": "a", "digit": 2},
        {"kind": "pairs", "pairs": ["a"], "digit": 2, "metrik": "a"},
    ]
    found = mistakes({"titel": "t", "folds": "many", "tables": tables}, source="p.yaml")
    assert found[0].startswith("p.yaml: folds: should be a valid integer")
    assert found[1:] == [
        "p.yaml: tables[0].metrik: unknown key. Did you mean 'metric'?",
        "p.yaml: tables[0].digit: unknown key; remove it.",
        "p.yaml: tables[1].digit: unknown key. Did you mean 'digits'?",
        "p.yaml: tables[1].metrik: unknown key; remove it.",
        "p.yaml: titel: unknown key. Did you mean 'title'?",
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_yaml_in_any_usual_encoding(encoding):
    Path("p.yaml").write_bytes("title: Demšar and García\nfolds: 10\n".encode(encoding))
    assert read_yaml(Path("p.yaml")) == {"title": "Demšar and García", "folds": 10}
