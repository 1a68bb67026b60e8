"""Reports, projects and stores that go to someone else."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from helpers import TESTS, patients

from nnn_cli.experiment.store import Store

JSON = ("--format", "json")
QUICK = ("--folds", 2, "--runs", 1, *JSON)
MODEL = """
from sklearn.naive_bayes import GaussianNB
from smoothing import AMOUNT
def make(more=0):
    return GaussianNB(var_smoothing=AMOUNT + more)
"""
OWN = ("--model", "models/mine.py:make", "--model", 'tune("models/mine.py:make", more=[0, 1])')
COMMAND = ("compare", "--dataset", "data/p.csv", *OWN, "--metric", "hits.py:hits", *QUICK)


@pytest.fixture
def project(nnn, monkeypatch):
    for folder in ("project/models", "project/data"):
        Path(folder).mkdir(parents=True)
    monkeypatch.chdir("project")
    Path("models/mine.py").write_text(MODEL)
    Path("models/smoothing.py").write_text("AMOUNT = 0.1")
    Path("hits.py").write_text("def hits(truth, predicted): return (truth == predicted).sum()")
    patients().to_csv("data/p.csv", index=False)
    nnn(*COMMAND)
    nnn("report")
    return Path.cwd()


@pytest.mark.parametrize("data", ["report/p.csv", "data/p.csv"])
def test_a_copied_report_passes_verify(nnn, project, monkeypatch, data):
    elsewhere = project.parent / "a" / "b"
    shutil.copytree("results/compare", elsewhere / "report")
    (elsewhere / data).parent.mkdir(exist_ok=True)
    shutil.copy("data/p.csv", elsewhere / data)
    monkeypatch.chdir(elsewhere)
    shutil.rmtree(project)
    found = nnn("verify", "report", *JSON).json
    assert (found["fitted"], found["differences"]) == (4, [])
    Path("report/code/models/smoothing.py").write_text("AMOUNT = 50")
    assert nnn("verify", "report", *JSON, code=1).json["differences"]


def test_a_copied_project_reuses_its_fits(nnn, project, monkeypatch):
    Path("models/late.py").write_text("AMOUNT = 0.2")
    by_name = "AMOUNT = __import__('la' + 'te').AMOUNT"
    Path("models/mine.py").write_text(MODEL.replace("from smoothing import AMOUNT", by_name))
    assert nnn(*COMMAND).json["fitted"] == 4
    monkeypatch.chdir(shutil.copytree(project, project.with_name("copy")))
    assert nnn(*COMMAND).json["fitted"] == 0
    Path("models/late.py").write_text("AMOUNT = 0.3")
    assert nnn(*COMMAND).json["fitted"] == 4
    monkeypatch.chdir(project.with_name("copy").rename(project.with_name("moved")))
    assert nnn("reproduce", "compare", "--model", "nb", *JSON).json["reused"] == 4


@pytest.mark.parametrize("study", ["compare", "results/compare", "results/compare/study.yaml"])
def test_a_reviewer_adds_a_rival(nnn, project, study):
    found = nnn("reproduce", study, "--model", "nb", *JSON).json
    assert (found["study"], found["fitted"], found["reused"]) == ("compare-with-nb", 2, 4)
    assert {test["metric"] for test in found["tests"]} == {"hits.py:hits"}
    assert len(found["tests"]) == 3


def test_two_stores_are_merged(nnn, csv, monkeypatch):
    given = ("compare", "--dataset", csv, *QUICK)
    nnn(*given, "--model", "nb")
    nnn(*given, "--model", "majority", "--model", "lr", "--results", "other")
    before = [Path(folder, "store.sqlite").read_bytes() for folder in ("results", "other")]

    def interrupted(store, key, seen=[], real=Store._sound_fit):  # noqa: B006
        seen.append(key)
        if len(seen) > 5:
            raise KeyboardInterrupt
        return real(store, key)

    with monkeypatch.context() as patched:
        patched.setattr(Store, "_sound_fit", interrupted)
        nnn("store", "merge", "other", code=130)
    assert [Path(folder, "store.sqlite").read_bytes() for folder in ("results", "other")] == before
    assert "4 fits and 1 study" in nnn("store", "merge", "other").err
    assert "0 fits and 0 studies" in nnn("store", "merge", "other").err
    with closing(sqlite3.connect("results/store.sqlite")) as database, database:
        database.execute("UPDATE fits SET checksum = 0 WHERE rowid = (SELECT max(rowid) FROM fits)")
    assert "1 fit " in nnn("store", "merge", "other").err
    assert nnn(*given, "--model", "nb", "--model", "majority", "--model", "lr").json["fitted"] == 0
    assert "holds no store" in nnn("store", "merge", "nowhere", code=2).err


@pytest.mark.parametrize("version", ["v1", "v2"])
def test_an_old_store_is_merged_whole(nnn, version):
    old = shutil.copytree(TESTS / "formats" / version, "old")
    nnn("store", "merge", old)
    assert (
        nnn("report", *JSON).json["results"]
        == nnn("report", "--results", old, *JSON).json["results"]
    )
