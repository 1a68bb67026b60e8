"""Against a loopback server that replays the responses in scikit-learn's wheel."""

import gzip
import hashlib
import json
from pathlib import Path

import pytest
import sklearn.datasets

from nnn_cli import InputError, load_dataset
from nnn_cli.data.load import Loader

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


def describe(server, arff, url="/file/7", **facts):
    facts |= {"name": "t", "url": server.url + url, "md5_checksum": hashlib.md5(arff).hexdigest()}
    server.routes["/data/7"] = [json.dumps({"data_set_description": facts}).encode()]
    server.routes[url] = [arff]


SMALL = b"""@relation t
@attribute 'id, old' real
@attribute x real
@attribute note string
@attribute 'ill, or not' {no,yes}
@attribute other {p,q}
@data
1,1,a,no,p
2,2,a,yes,?
3,3,a,no,q
4,4,a,yes,p
5,5,a,no,q
"""


def test_names_with_commas_and_a_features_call_that_fails(openml):
    names = {"default_target_attribute": "ill, or not", "ignore_attribute": "id, old,note"}
    describe(openml, SMALL, **names)
    openml.routes["/data/features/7"] = [refusal("274", "Not processed")]
    data = load_dataset("openml:7")
    assert (data.y.name, list(data.X)) == ("ill, or not", ["x", "other"])
    assert "did not list its features" in data.warnings[0]


def test_a_default_target_that_the_file_lacks(openml):
    describe(openml, SMALL, default_target_attribute="class")
    with pytest.raises(InputError, match="lacks 'class'"):
        load_dataset("openml:7")
    assert load_dataset("openml:7", "other").y.name == "other"


@pytest.mark.parametrize("route", ["/data/61", "/file/61"])
@pytest.mark.parametrize("reply", [b"Database connection error.", refusal("107", "Database")])
def test_overload_is_retried_and_named(openml, route, reply):
    openml.routes[route][:0] = [reply] * 5
    with pytest.raises(InputError, match="overloaded"):
        load_dataset("openml:61")
    assert len(load_dataset("openml:61").y) == 150


def test_a_cached_description_whose_url_has_moved_is_asked_for_again(openml):
    describe(openml, SMALL, default_target_attribute="other")
    del openml.routes["/file/7"]
    with pytest.raises(InputError, match="HTTP 404"):
        load_dataset("openml:7")
    describe(openml, SMALL, url="/moved/7", default_target_attribute="other")
    assert len(load_dataset("openml:7").y) == 4


@pytest.fixture
def task(openml):
    describe(openml, SMALL, default_target_attribute="ill, or not")
    data = {"data_set_id": "7", "target_feature": "other"}
    procedure = {"type": "crossvalidation", "data_splits_url": openml.url + "/splits/3"}
    inputs = [
        {"name": "estimation_procedure", "estimation_procedure": procedure},
        {"name": "source_data", "data_set": data},
    ]
    header = "@relation s\n@attribute type {TRAIN,TEST}\n"
    header += "".join(f"@attribute {name} numeric\n" for name in ("rowid", "repeat", "fold"))
    rows = "TEST,4,0,1 TRAIN,4,0,0 TRAIN,3,0,0 TEST,2,0,0 TEST,1,0,0 TEST,0,0,0 TRAIN,0,0,1"
    rows += " TRAIN,1,0,1 TRAIN,2,0,1 TEST,3,0,1"
    openml.routes |= {
        "/task/3": [json.dumps({"task": {"task_type_id": "1", "input": inputs}}).encode()],
        "/task/4": [json.dumps({"task": {"task_type_id": "2", "input": inputs}}).encode()],
        "/splits/3": [(header + "@data\n" + rows.replace(" ", "\n")).encode()],
        "/study/5": [b'{"study": {"tasks": {"task_id": "3"}, "data": {"data_id": ["7", "8"]}}}'],
    }


def test_a_task_has_its_own_target_and_splits_which_count_unlabelled_rows(task, monkeypatch):
    with pytest.raises(InputError, match="not a classification task"):
        load_dataset("openml-task:4")
    for offline in "01":
        monkeypatch.setenv("NNN_OFFLINE", offline)
        assert Loader().suite("openml-tasks:5") == ["openml-task:3"]
        data = load_dataset("openml-task:3")
        (run,) = data.splits
        assert data.y.name == "other"
        assert [[data.X.x[side].tolist() for side in fold] for fold in run] == [
            [[4, 5], [1, 3]],
            [[1, 3], [4, 5]],
        ]


def test_a_description_without_its_wrapping_key(openml):
    wrapped = json.loads(openml.routes["/data/61"][0])
    openml.routes["/data/61"] = [json.dumps(wrapped["data_set_description"]).encode()]
    assert load_dataset("openml:61").X.shape == (150, 4)
