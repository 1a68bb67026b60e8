"""The first screen, the summary, the methods section and the page."""

import re
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from helpers import patients
from sklearn.datasets import make_blobs

import nnn_cli
from nnn_cli.learners.about import ABOUT
from nnn_cli.report.references import WORKS

MODELS = ["--model", "majority", "--model", "nb", "--model", "lr"]
QUICK = {"runs": 1, "jobs": 1}


def many_classes():
    X, y = make_blobs(300, 3, centers=15, random_state=0)
    return pd.DataFrame(X, columns=list("abc")).assign(kind=[f"kind {n}" for n in y])


def noise():
    random = np.random.default_rng(0)
    table = pd.DataFrame(random.normal(size=(200, 3)), columns=list("abc"))
    return table.assign(y=random.choice(["no", "yes"], 200, p=[0.6, 0.4]))


@pytest.mark.parametrize("table", [patients, many_classes, noise])
def test_the_first_screen_fits_and_agrees_with_the_json(nnn, table):
    table().to_csv("t.csv", index=False)
    lines = nnn("compare", "t.csv", *MODELS).out.splitlines()
    found = nnn("compare", "t.csv", *MODELS, "--format", "json").json
    assert len(lines) <= 24 and max(map(len, lines)) <= 80
    assert found["summary"] in " ".join(lines)

    accuracy = {one["model"]: one["accuracy"] for one in found["results"]}
    rows = [line.split() for line in lines if line.split(" ")[0] in accuracy and "  " in line]
    assert [float(row[1]) for row in rows] == sorted(
        (round(100 * value, 1) for value in accuracy.values()), reverse=True
    )
    assert f"({100 * max(accuracy.values()):.2f}%)" in found["summary"]
    against_majority = [one for one in found["tests"] if "majority" in (one["a"], one["b"])]
    is_beaten = any(one["p_holm"] <= 0.05 for one in against_majority)
    assert is_beaten == (table is not noise)
    assert ("No model is shown to beat always giving" in found["summary"]) != is_beaten


def test_details_prints_the_rest(nnn, csv):
    brief, full = (nnn("compare", csv, *MODELS, *more).out for more in ([], ["--details"]))
    assert "Verdicts" in full and "Verdicts" not in brief


def test_a_file_alone_gets_five_models(nnn, csv):
    def models(name):
        found = nnn("compare", name, "--runs", 1, "--folds", 2, "--format", "json").json
        return {one["model"] for one in found["results"]}

    assert models(csv) == {"majority", "logistic", "rf100", "nnn", "nnn-stack"}


def test_the_methods_section_says_what_was_done(nnn, csv):
    report = nnn_cli.compare(csv, ["nb", "knn", "majority"], drop=["age"], seed=7, folds=3, **QUICK)
    for fact in ("120 rows", "did not see age", "n_neighbors", "stratified 3-fold", "seed was 7"):
        assert fact in report.methods
    assert "Holm" in report.methods and f"nnn {nnn_cli.__version__}" in report.methods
    report.write("out")
    cited = re.findall(r"\\cite\w*\{(.*?)\}", Path("out/methods.tex").read_text())
    listed = re.findall(r"@\w+\{(\w+),", Path("out/references.bib").read_text())
    assert {key for keys in cited for key in keys.split(",")} == set(listed) != set()
    assert Path("out/summary.txt").read_text().strip() == report.summary


def test_every_short_name_is_described(nnn):
    listed = nnn("models").out
    for name, named in ABOUT.items():
        assert f"\n{name} " in listed
        assert not named.reference or set(named.reference.split(",")) <= WORKS.keys()
    assert "n_neighbors" in nnn("models", "knn").out
    assert "Did you mean 'logistic'" in nnn("models", "logistik", code=2).err


def test_a_pair_a_polars_frame_and_a_scorers_name():
    polars = pytest.importorskip("polars")
    table = noise().assign(a=lambda t: t.a + (t.y == "yes"))
    X, y = table.iloc[:, :-1], table.y
    forms = [table, (X, y), (X.to_numpy(), y.to_numpy()), polars.DataFrame(table.to_dict("list"))]
    reports = [nnn_cli.compare(form, "nb", metric="neg_log_loss", **QUICK) for form in forms]
    assert len({report.results.log_loss[0] for report in reports}) == 1
    assert "log loss" in reports[0].summary
    assert "log loss" in reports[0]._repr_html_()


def test_bad_input_names_the_cure(nnn, csv, monkeypatch):
    assert "nnn datasets" in nnn("compare", "nowhere", code=2).err
    noise().drop(columns="y").to_csv("amounts.csv", index=False)
    assert "looks continuous" in nnn("compare", "amounts.csv", code=2).err
    nnn("compare", csv, "--model", "nb", "--runs", 1)
    opened = []
    monkeypatch.setattr("webbrowser.open", opened.append)  # whose None says "no browser"
    assert "report.html" in nnn("report", "--open", code=2).err
    assert opened == [Path("results/compare/report.html").resolve().as_uri()]


@pytest.mark.real_plots
@pytest.mark.skipif(not shutil.which("chromium"), reason="needs chromium")
def test_the_page_does_not_overflow_a_phone(nnn, csv):
    nnn("compare", csv, *MODELS, "--runs", 1)
    nnn("report")
    Path("phone.html").write_text(
        '<iframe src="results/compare/report.html" style="width: 375px; border: 0" onload="'
        "const page = this.contentDocument.documentElement;"
        'document.title = page.scrollWidth - page.clientWidth"></iframe>'
    )
    browser = ["chromium", "--headless", "--no-sandbox", "--allow-file-access-from-files"]
    browser += ["--user-data-dir=profile", "--host-resolver-rules=MAP * ~NOTFOUND", "--dump-dom"]
    shown = subprocess.run([*browser, "phone.html"], capture_output=True, text=True, timeout=120)
    assert "<title>0</title>" in shown.stdout
