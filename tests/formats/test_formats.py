"""What a release stored must open in every later one. Never regenerate the samples."""

import io
import json
import shutil
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import nnn_cli
from nnn_cli import InputError, load_model
from nnn_cli.experiment.plan import Plan
from nnn_cli.experiment.store import Store

V1, V2 = (Path(__file__).parent / version for version in ("v1", "v2"))


@pytest.fixture(autouse=True)
def samples(isolated):
    shutil.copytree(V1, ".", dirs_exist_ok=True)


@pytest.mark.parametrize("version", ["v1", "v2", "v3", "v4", "v5"])
def test_a_store_renders_what_it_did(nnn, version):
    shutil.copytree(V1.with_name(version), ".", dirs_exist_ok=True)
    before = Path("store.sqlite").read_bytes()
    report = nnn("report", "--results", ".", "--format", "json").json
    assert any("32 bits" in note for note in report["notes"]) == (version in ("v1", "v2"))
    for now, then in zip(
        report["results"], json.loads(Path("results.json").read_text()), strict=True
    ):
        assert now["parameters"] == then.pop("parameters")
        assert {key: now[key] for key in then} == pytest.approx(then)
    assert Path("store.sqlite").read_bytes() == before


def test_a_store_of_format_1_keeps_its_studies_once_it_is_written_to(nnn):
    def first_study():
        return nnn("report", 1, "--results", ".", "--format", "json").json["results"]

    before = first_study()
    nnn("compare", "--dataset", "rows.csv", "--model", "majority", "--runs", 1, "--results", ".")
    assert "Deleted 0 fits" in nnn("store", "prune", "--results", ".").err
    assert first_study() == before


def test_a_study_file_and_its_catalogue_run(nnn):
    assert (
        nnn("reproduce", "study.yaml", "--format", "json").json["verdicts"][0]["outcome"] == "holds"
    )


def test_a_study_on_the_default_folds_of_format_1_keeps_them(nnn):
    shutil.copytree(V1.with_name("v3") / "default-folds", ".", dirs_exist_ok=True)
    then = pd.read_csv("figures.csv")[["folds", "accuracy", "log_loss"]]
    with Store(Path()) as store:  # the folder in which it ran is gone
        plan = store.plan("study")
        here = plan.study.model_copy(update={"folder": str(Path.cwd())})
        store.put_plan("study", plan.model_copy(update={"study": here}))
    for study in ("study.yaml", "study"):
        now = pd.read_csv(
            io.StringIO(nnn("reproduce", study, "--results", ".", "--format", "csv").out)
        )
        pd.testing.assert_frame_equal(now[then.columns], then)
    found = pd.read_csv(io.StringIO(nnn("predict", "nb.nnn", "rows.csv").out))
    pd.testing.assert_frame_equal(found[:5], pd.read_csv("nb.csv"))


def test_a_reports_study_file_gives_that_report_again(nnn):
    shutil.copytree(V2 / "results", "results")
    assert nnn("verify", "results/compare", "--format", "json").json["differences"] == []
    then = json.loads(Path("results/compare/report.json").read_text())
    now = nnn("reproduce", "results/compare/study.yaml", "--format", "json").json
    names = [table["name"] for table in then["tables"]]
    assert [table["name"] for table in now["tables"]] == [*names, "data-sets"]
    assert now["tables"][0]["rows"] == then["tables"][0]["rows"]


@pytest.mark.parametrize("name", ["nb", "nnn", "wanbia-c-mse", "nnn-c", "nnn-stack"])
def test_a_saved_model_predicts_what_it_did(nnn, name):
    shutil.copytree(V2, ".", dirs_exist_ok=True)
    found = pd.read_csv(io.StringIO(nnn("predict", f"{name}.nnn", "rows.csv").out))
    pd.testing.assert_frame_equal(found[:5], pd.read_csv(f"{name}.csv"), atol=1e-5)


@pytest.mark.parametrize("version", ["v4", "v5"])
@pytest.mark.parametrize("name", ["lr", "logistic"])
def test_a_model_saved_with_its_threshold_decides_as_it_did(nnn, name, version):
    if name == "logistic":  # an older scikit-learn cannot run a newer one's models
        pytest.importorskip("sklearn", minversion="1.9")
    for folder in ("v4", version):
        shutil.copytree(V1.with_name(folder), ".", dirs_exist_ok=True)
    found = pd.read_csv(io.StringIO(nnn("predict", f"{name}.nnn", "patients.csv").out))
    pd.testing.assert_frame_equal(found, pd.read_csv(f"{name}.csv"), atol=1e-6)


def rewritten(member, change):
    with zipfile.ZipFile("nnn.nnn") as old, zipfile.ZipFile("bad.nnn", "w") as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name == member else old.read(name))
    return "bad.nnn"


@pytest.mark.parametrize("array", [np.zeros((1, 1)), np.array([{}], dtype=object)])
def test_a_wrong_shape_or_a_pickle_is_refused(array):
    np.save(out := io.BytesIO(), array)
    with pytest.raises(InputError, match="damaged"):
        load_model(rewritten("inputs.npy", lambda _: out.getvalue()))


def test_later_formats_are_refused_and_left_alone(nnn):
    with pytest.raises(InputError, match="later nnn"):
        load_model(
            rewritten("model.json", lambda text: text.replace(b'"format": 1', b'"format": 9'))
        )
    with closing(sqlite3.connect("store.sqlite")) as db:
        db.execute("PRAGMA user_version = 99")
    before = Path("store.sqlite").read_bytes()
    assert "later nnn" in nnn("reproduce", "study.yaml", "--results", ".", code=2).err
    assert Path("store.sqlite").read_bytes() == before


def test_the_public_names():
    released = """InputError MDLDiscretizer NNNCClassifier NNNClassifier NaiveBayesClassifier
        WanbiaCClassifier compare load_dataset load_model reproduce save_model sign_test"""
    assert all(callable(getattr(nnn_cli, name)) for name in released.split())


def test_a_saved_model_past_the_size_limit_is_not_called_damaged(monkeypatch):
    monkeypatch.setattr("nnn_cli.data.limits.UNPACKED_BYTES", 100)
    with pytest.raises(InputError, match="unpacks to over"):
        load_model("nnn.nnn")


def test_a_study_of_format_2_keeps_its_folds_in_time_and_a_stored_one_its_counts():
    experiment = {"datasets": "d.csv", "models": "nb", "time": "day"}
    claim = {"kind": "wins", "text": "t", "a": "x", "b": "y"}
    keys = {"format": 2, "name": "s", "experiments": {"e": experiment}, "claims": [claim]}
    plan = Plan.model_validate({"study": keys, "datasets": {}, "groups": {}, "series": []})
    assert (plan.study.experiments["e"].folds, plan.study.claims[0]["at_least"]) == (10, "all")
