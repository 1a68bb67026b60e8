"""The manual's examples on made-up data give the answers that were built into that data.

`make docs` runs every example, but checks only that it works.
"""

import json
import runpy
import shlex
import shutil
from pathlib import Path

import pandas as pd
import pytest
from helpers import ROOT
from sklearn.metrics import roc_auc_score

NEIGHBOUR = "--model 'sklearn.neighbors.KNeighborsClassifier(n_neighbors=1)'"


@pytest.fixture
def compare(nnn):
    shutil.copytree(ROOT / "examples", ".", dirs_exist_ok=True)
    runpy.run_path("make_clinic.py")
    return lambda words: nnn("compare", *shlex.split(words), "--format", "json").json


def column(found, name):
    return [row[name] for row in found["results"]]


def test_repeated_patients_leak_unless_they_are_grouped(compare):
    models = f"--model majority {NEIGHBOUR} --runs 2"
    shuffled = compare(f"noise.csv --drop patient_id --independent {models}")
    assert column(shuffled, "accuracy")[1] > 0.97
    majority, neighbour = column(compare(f"noise.csv --group patient_id {models}"), "accuracy")
    assert neighbour < majority


def test_later_patients_show_that_the_marker_matters(compare):
    found = compare(
        "cohort.csv --time admitted --holdout 0.3 --drop centre --positive ill --model logistic "
        "--metric auc --by sex --explain"
    )
    assert max(found["importance"], key=lambda one: one["mean"])["column"] == "marker"
    assert sum(one["rows"] for one in found["subgroups"]) == pytest.approx(450, abs=3)


def test_the_southern_centre_does_worst_and_a_threshold_needs_no_fit(compare, nnn):
    found = compare(
        "cohort.csv --group centre --folds loo --drop admitted --positive ill --model logistic "
        "--metric auc"
    )
    nnn("report", "--threshold", 0.2, "--metric", "ppv")
    nnn("predictions", "--output", "predictions.csv")
    cohort, rows = pd.read_csv("cohort.csv"), pd.read_csv("predictions.csv")
    centres = rows.groupby(cohort.centre[rows.row - 1].to_numpy())
    wanted = {name: roc_auc_score(one.truth == "ill", one.p_ill) for name, one in centres}
    assert {one["value"]: one["auc"] for one in found["subgroups"]} == pytest.approx(wanted)
    assert min(wanted, key=wanted.get) == "south"
    (judged,) = json.loads(Path("results/compare/report.json").read_text())["results"]
    assert judged["ppv"] == pytest.approx((rows.truth[rows.p_ill >= 0.2] == "ill").mean())


def test_joining_a_league(compare, nnn, suite):
    nnn("reproduce", "hundreds", "--quick", "--model", "mine=shrunken_means.py:ShrunkenMeans")
    league = Path("results/hundreds-with-mine-quick/league.csv").read_text()
    assert league.count(",yours,") == league.count("mine,yours,") == 1
    assert not Path("results/hundreds-quick").exists()
