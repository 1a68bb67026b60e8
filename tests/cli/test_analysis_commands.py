"""`nnn stats`, `nnn predictions`, and the options that say how models are judged."""

import io
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from helpers import patients
from sklearn import metrics

from nnn_cli import InputError, compare, reproduce
from nnn_cli.api.stats import stats

JSON = ("--format", "json")
SCORES = "set,Zürich,b,c\nw,90,80,70\nx,91,,72\ny,92,81,85\nz,60,82,50\n"


@pytest.fixture
def scores():
    Path("scores.csv").write_text(SCORES, encoding="utf-8")
    return "scores.csv"


def test_stats_names_empty_cells_and_its_report_needs_no_file(nnn, scores):
    found = nnn("stats", scores, *JSON).json
    assert "1 empty cell: b (1)" in " ".join(found["notes"])
    assert [(p["wins"], p["losses"], p["left_out"]) for p in found["pairs"]] == [
        (2, 1, ["x"]),
        (4, 0, []),
        (2, 1, ["x"]),
    ]
    assert found["results"][0] == {
        "dataset": "w",
        "model": "Zürich",
        "accuracy": 0.9,
        "published": True,
    }
    assert Path("results/stats/critical-difference.png").exists()
    Path(scores).unlink()
    assert nnn("report", *JSON).json == found
    assert "only published figures" in nnn("predictions", code=2).err


@pytest.mark.parametrize(
    ("empty", "ranks"),
    [("drop", [4 / 3, 2, 8 / 3]), ("worst", [1.25, 2.25, 2.5]), ("mean", [1.25, 2, 2.75])],
)
def test_what_ranks_make_of_an_empty_cell(scores, empty, ranks):
    (found,) = stats(scores, empty=empty).to_dict()["friedman"]
    assert list(found["ranks"].values()) == pytest.approx(ranks)


def test_fractions_percent_and_a_row_of_means_give_the_same(scores):
    table = pd.read_csv(scores, index_col=0) / 100
    table.loc["Average"] = table.mean()
    table.to_csv("fractions.csv", sep=";", decimal=",")
    assert stats("fractions.csv").to_dict()["pairs"] == stats(scores).to_dict()["pairs"]
    assert stats(scores, metric="error").pairs.wins.tolist() == [1, 0, 1]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (SCORES + "w,1,2,3\n", "several rows for 'w'"),
        (SCORES + ",1,2,3\nv,4,5,6\n", "line 6: the cell of 'set'"),
        (SCORES + "v,1,2,300\n", "cannot be accuracy"),
        (SCORES + "v,1,2,9 or 1\n", "line 6"),
        ("set,a\nx,1\ny,1\n", "two methods"),
        ("a,b,c\n0.91,0.8,0.7\n0.82,0.8,0.6\n", "first column"),
    ],
)
def test_a_faulty_table_of_scores_is_explained(content, message):
    Path("bad.csv").write_text(content, encoding="utf-8")
    with pytest.raises(InputError, match=message):
        stats("bad.csv")


def test_stats_does_not_overwrite_its_input(nnn, scores):
    Path("results/stats").mkdir(parents=True)
    shutil.copy(scores, "results/stats")
    assert "is an input" in nnn("stats", "results/stats/scores.csv", code=2).err
    assert Path("results/stats/scores.csv").read_text(encoding="utf-8") == SCORES


def test_a_study_of_published_figures_alone(nnn, scores):
    claim = {"kind": "wins", "text": "t", "a": "Zürich", "b": "published/c", "at_least": "all"}
    Path("s.yaml").write_text(json.dumps({"published": {"accuracy": scores}, "claims": [claim]}))
    first = reproduce("s.yaml")
    assert first.verdicts.outcome.tolist() == ["holds"]
    Path(scores).unlink()
    assert nnn("report", "s", "--format", "markdown").out == first.to_markdown()
    assert reproduce("results/s/study.yaml", results="again").to_markdown() == first.to_markdown()


def test_csv_is_utf8_in_an_ascii_locale_and_nothing_heavy_is_imported(scores):
    stats(scores)
    program = (
        "import sys; from pathlib import Path\n"
        "from nnn_cli.api.report import stored_report\n"
        "from nnn_cli.cli.console import Display\n"
        "from nnn_cli.cli.output import show_report\n"
        "report = stored_report(None, Path('results'), None)\n"
        "show_report(report, 'csv', Display(), full=False, details=False)\n"
        "assert not {'sklearn', 'matplotlib'} & set(sys.modules)"
    )
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    done = subprocess.run([sys.executable, "-c", program], env=environment, capture_output=True)
    assert done.returncode == 0, done.stderr
    assert "w,Zürich,0.9" in done.stdout.decode()


COST = (
    "def missed(truth, predicted):\n    return ((truth == 'mild') & (predicted != 'mild')).sum()\n"
)
MODELS = ["majority", "sklearn.naive_bayes.GaussianNB"]


def test_predictions_lead_back_to_the_file_and_give_every_figure(nnn):
    table = patients()
    table.loc[[0, 7], "diagnosis"] = None
    table.to_csv("p.csv", index=False)
    Path("cost.py").write_text(COST)
    design = {"folds": 3, "runs": 2, "positive": "mild", "baseline": "majority", "jobs": 1}
    report = compare(
        "p.csv", MODELS, metric=["log_loss", "cost.py:missed", metrics.cohen_kappa_score], **design
    )

    rows = report.predictions
    assert rows.truth.tolist() == table.diagnosis[rows.row - 1].tolist()
    printed = pd.read_csv(io.StringIO(nnn("predictions").out))
    pd.testing.assert_frame_equal(printed, rows, check_dtype=False, atol=1e-7)
    assert len(nnn("predictions", *JSON).json) == len(rows) == 2 * 2 * 118
    assert "is an input" in nnn("predictions", "--output", "p.csv", code=2).err

    ours, figures = rows[rows.model == MODELS[1]], report.results.iloc[1]
    missed = (ours.truth == "mild") & (ours.prediction != "mild")
    assert figures["cost.py:missed"] == missed.sum() / 2
    assert figures.sensitivity == pytest.approx(1 - missed.sum() / (ours.truth == "mild").sum())
    assert figures.cohen_kappa_score == pytest.approx(figures.kappa)
    by_fold = [
        metrics.log_loss(f.truth, f.filter(like="p_")) for _, f in ours.groupby(["run", "fold"])
    ]
    assert report.folds.log_loss[6:].tolist() == pytest.approx(by_fold, rel=1e-5)
    first = report.tests.iloc[0]
    assert (first.metric, first.b, first.finding) == ("log_loss", "majority", "better")
    assert first.difference == pytest.approx(np.diff(report.results.log_loss)[0])
    assert "<table>" in report._repr_html_()

    Path("cost.py").unlink()
    later = nnn("report", "--format", "markdown").out
    assert "No missed is shown. Cannot load cost.py" in later
    assert "was a function in a Python session" in later
    again = nnn("report", "--metric", "auc", *JSON).json
    assert (again["tests"][0]["metric"], again["fitted"]) == ("auc", 0)
    assert nnn("reproduce", "results/compare/study.yaml", *JSON).json["fitted"] == 0


def test_summaries_are_no_data_and_tiny_losses_are_no_draws():
    rows = ["set,a,b,Average", "x,1e-5,2e-5,1", "means_test,1e-5,3e-5,1", "Mean accuracy,1,0,1"]
    Path("t.csv").write_text("\n".join(rows))
    (pair,) = stats("t.csv", metric="loss").to_dict()["pairs"]
    assert (pair["wins"], pair["draws"], pair["losses"]) == (2, 0, 0)


def test_an_empty_baseline_tests_nothing():
    Path("t.csv").write_text("set,a,b,c,d\nx,1,2,3,\ny,2,3,4,\n")
    report = stats("t.csv", baseline="d")
    assert report.verdicts.outcome.tolist() == ["not tested"] * 3
    assert "Critical differences" not in report.to_markdown()
