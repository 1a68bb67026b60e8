"""A report says what was asked and what was found."""

import json
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import yaml
from helpers import patients

from nnn_cli import compare, reproduce, verify

SMALL = ("--folds", 3, "--runs", 1)
JSON = ("--format", "json")


def study(**keys):
    Path("s.yaml").write_text(yaml.safe_dump(keys, sort_keys=False))
    return "s.yaml"


@pytest.fixture
def leak(isolated):
    random = np.random.default_rng(0)
    y = random.permutation(["a", "b"] * 50)
    pd.DataFrame({"x": random.random(100), "billing": y, "y": y}).to_csv("leak.csv", index=False)
    Path("mine.yaml").write_text("datasets: {ward: {file: {path: leak.csv}}}")
    return "leak.csv"


@pytest.fixture
def sets(isolated):
    for seed in range(4):
        patients(seed=seed).to_csv(f"d{seed}.csv", index=False)
    return [f"d{seed}.csv" for seed in range(4)]


@pytest.mark.parametrize("beside", [(), ("--dataset", "leak.csv")])
def test_an_option_of_reading_applies_to_a_catalogue_set(nnn, leak, beside):
    asked = ("--catalogue", "mine.yaml", "--dataset", "ward", *beside, "--drop", "billing")
    rows = nnn("compare", *asked, "--model", "nb", *SMALL, *JSON).json["results"]
    assert max(row["accuracy"] for row in rows) < 0.7


def test_a_built_in_set_that_was_changed_says_so(nnn):
    asked = ("--dataset", "primary_tumor", "--drop", "age", "--model", "nb")
    found = nnn("compare", *asked, *SMALL, *JSON).json
    assert "primary_tumor is not the usual set" in " ".join(found["notes"])


@pytest.mark.real_plots
def test_a_warning_about_the_data_reaches_every_file(leak):
    report = compare(leak, ["nb", "majority"], folds=3, runs=1)
    report.write("out")
    said = "gives the label away"
    assert said in " ".join(str(report).split())
    assert said in report.to_dict()["warnings"][0]
    for path in Path("out").iterdir():
        if path.suffix in (".md", ".html", ".tex", ".csv", ".png", ".pdf"):
            assert said.encode() in path.read_bytes(), path.name


def test_python_overrides_what_the_command_does(csv):
    path = study(experiments={"e": {"datasets": csv, "models": "nb", "folds": 2}})
    report = reproduce(path, runs=2, seed=3, discretize="once")
    assert (report.results.runs[0], report.results.leaks_test_labels[0]) == (2, True)
    assert "seed: 3" in Path("results/s-changed/study.yaml").read_text()


@pytest.mark.parametrize(("family", "p"), [("experiment", "0.094"), ("pair", "0.016")])
def test_a_plot_changes_no_verdict(family, p):
    rows = [f"s{i},{90 + i},{80 - i},{70 + 2 * i},{60 + 3 * i}\n" for i in range(7)]
    Path("scores.csv").write_text("set,a,b,c,d\n" + "".join(rows))
    claim = {"kind": "wins", "text": "t", "a": "a", "b": "b", "at_least": "significant"}
    keys = {"published": {"accuracy": "scores.csv"}, "claims": [claim], "family": family}
    plain = reproduce(study(**keys)).verdicts
    shown = reproduce(study(**keys, plots=[{"kind": "critical_difference"}])).verdicts
    assert plain.equals(shown)
    assert f"p {p}" in plain.evidence[0]  # 2 / 2**7, times six pairs


def test_a_quick_run_is_firm_only_where_the_rest_cannot_matter(sets):
    claims = [
        {"kind": "wins", "text": "t", "a": "nb", "b": "majority", "at_least": n}
        for n in (3, "all", 1)
    ]
    experiment = {"datasets": sets, "models": ["nb", "majority"], "runs": 1, "folds": 3}
    path = study(experiments={"e": experiment}, quick={"datasets": sets[:1]}, claims=claims)
    quick = reproduce(path, quick=True).verdicts.outcome
    assert list(quick) == ["inconclusive", "inconclusive", "holds"]
    assert list(reproduce(path).verdicts.outcome) == ["holds"] * 3


def test_verify_finds_an_edit_in_any_file(sets):
    experiments = {
        name: {"datasets": sets[:2], "models": ["nb", "majority"], "runs": 1, "folds": folds}
        for name, folds in (("first", 2), ("second", 3))
    }
    tables = [{"kind": kind, "of": name} for kind in ("tests", "pairs") for name in experiments]
    claim = {"kind": "wins", "text": "t", "a": "first/nb", "b": "first/majority"}
    tables.append({"kind": "scores", "name": "scores"})
    record = reproduce(study(experiments=experiments, tables=tables, claims=[claim])).to_dict()
    assert [pair["experiment"] for pair in record["pairs"]] == ["first", "second"]
    assert {test["metric"] for test in record["tests"]} == {"accuracy"}
    assert verify("results/s").differences == []

    folder, figure = Path("results/s"), f"{100 * record['results'][0]['accuracy']:.2f}"
    edited = ["report.md", "report.tex", "report.html", "scores.tex", "scores.csv"]
    for name in edited:
        (folder / name).write_text((folder / name).read_text().replace(figure, "99.99"))
    written = json.loads((folder / "report.json").read_text())
    written["tests"][0]["p"], written["verdicts"][0]["outcome"] = 0.9876, "does not hold"
    (folder / "report.json").write_text(json.dumps(written))
    places = {difference.experiment for difference in verify("results/s").differences}
    assert places == {*edited, "tests", "verdicts"}


def test_a_report_says_what_was_tested(csv):
    patients(seed=1).to_csv("external.csv", index=False)
    models = {"c": "nb", "d": "nb(prior_weight=5)", "e": "sklearn.linear_model.Perceptron"}
    report = compare(csv, models, test="external.csv", runs=1, metric="log_loss")
    text = " ".join(report.to_markdown().replace("\\", "").split())
    assert "the test file external.csv" in text
    assert 'For "d" we set prior_weight=5' in text
    assert re.search("Log loss cannot judge e: there are no probabilities", text)


def test_tables_and_json_find_the_same_published_figure():
    Path("scores.csv").write_text("set,nb\nPrimary_Tumor,45.5\n")
    experiment = {"datasets": "primary_tumor", "models": "nb", "folds": 2, "runs": 1}
    tables = [{"kind": "scores", "columns": ["e", "published"]}]
    path = study(experiments={"e": experiment}, published={"accuracy": "scores.csv"}, tables=tables)
    record = reproduce(path).to_dict()
    assert record["results"][0]["published_accuracy"] == 0.455
    assert "45.50" in record["tables"][0]["rows"][0]


def test_verify_notices_a_swapped_plot_and_a_deleted_table(csv):
    compare(csv, ["nb", "majority"], folds=2, runs=1, jobs=1).write("r")
    Path("r/roc.png").write_bytes(Path("r/calibration.png").read_bytes())
    Path("r/tests.csv").unlink()
    found = {one.experiment: one.reported for one in verify("r").differences}
    assert found == {"roc.png": "changed", "tests.csv": "missing"}
