"""Against a loopback server that replays the responses in scikit-learn's wheel."""

import gzip
import json
from pathlib import Path

import pytest
import sklearn.datasets

from nnn_cli import InputError, load_dataset

RECORDED = Path(sklearn.datasets.__file__).parent / "tests" / "data" / "openml"


@pytest.fixture
def openml(server, monkeypatch):
    monkeypatch.setenv("NNN_OPENML_URL", server.url)
    for number in (2, 61, 62, 292, 1119, 40589, 40945, 40966):
        folder = RECORDED / f"id_{number}"
        description, features = (
            json.loads(gzip.decompress((folder / f"api-v1-{kind}-{number}.json.gz").read_bytes()))
            for kind in ("jd", "jdf")
        )
        description["data_set_description"]["url"] = f"{server.url}/file/{number}"
        packed = next(folder.glob("data-*.arff.gz")).read_bytes()
        server.routes |= {
            f"/data/{number}": [json.dumps(description).encode()],
            f"/data/features/{number}": [json.dumps(features).encode()],
            f"/file/{number}": [lambda h, body=packed: h.answer(body, Content_Encoding="gzip")],
        }
    return server


def refusal(code, message):
    return lambda h: h.answer(
        json.dumps({"error": {"code": code, "message": message}}).encode(), 412
    )


@pytest.mark.parametrize(
    ("number", "target", "attributes"),
    [
        (2, "class", 38),
        (61, "class", 4),
        (62, "type", 16),
        (292, "Y", 14),
        (1119, "class", 14),
        (40945, "survived", 13),
        (40966, "class", 77),
    ],
)
def test_default_target_and_ignored_columns(openml, monkeypatch, number, target, attributes):
    data = load_dataset(f"openml:{number}")
    assert (data.y.name, data.X.shape[1]) == (target, attributes)
    assert ("OpenML marks it as deactivated." in data.warnings) == (number == 292)
    monkeypatch.setenv("NNN_OFFLINE", "1")
    assert load_dataset(f"openml:{number}").digest == data.digest


def test_several_default_targets_need_a_choice(openml):
    with pytest.raises(InputError, match="no single default target"):
        load_dataset("openml:40589")
    assert load_dataset("openml:40589", "sad.lonely").y.name == "sad.lonely"


def test_a_wrong_md5_is_not_cached(openml):
    openml.routes["/file/61"].insert(0, b"@relation other")
    with pytest.raises(InputError, match="MD5"):
        load_dataset("openml:61")
    assert len(load_dataset("openml:61").y) == 150


def test_only_a_database_fault_is_retried(openml):
    openml.routes["/data/9"] = [refusal("111", "Unknown dataset")]
    with pytest.raises(InputError, match="Unknown dataset"):
        load_dataset("openml:9")
    assert openml.asked == ["/data/9"]
    openml.routes["/data/61"][:0] = [b'{"other": 1}', b"<html>", refusal("107", "Database")]
    with pytest.raises(InputError, match="unreadable"):
        load_dataset("openml:61")
    assert len(load_dataset("openml:61").y) == 150


def test_a_suite(openml, nnn):
    openml.routes["/study/99"] = [b'{"study": {"data": {"data_id": ["61", 62]}}}']
    found = nnn("compare", "--suite", "openml:99", "--model", "nb", "--runs", 1, "--format", "json")
    assert [row["dataset"] for row in found.json["results"]] == ["openml:61", "openml:62"]
