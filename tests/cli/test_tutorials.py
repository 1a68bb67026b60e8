"""The pages' own commands, run as they are printed."""

import json
import re
import runpy
import shlex
import shutil
import subprocess
from pathlib import Path

import pandas as pd
import pytest
from helpers import ROOT
from sklearn.metrics import roc_auc_score

JSON = ("--format", "json")


@pytest.fixture
def follow(nnn):
    """Runs a page. Returns what each of its comparisons printed, with its JSON."""
    shutil.copytree(ROOT / "examples", ".", dirs_exist_ok=True)

    def run(page):
        text = (ROOT / "docs" / f"{page}.md").read_text().replace("\\\n", " ")
        text, comparisons = text.partition("## Adding a table")[0], []
        for kind, block in re.findall(r"```(sh|python)\n(.*?)```", text, re.DOTALL):
            if named := re.match(r"# (\S+\.py)\n", block):
                Path(named[1]).write_text(block)
            elif kind == "python":
                exec(block, {})
            else:
                for program, *words in map(shlex.split, block.splitlines()):
                    if program == "python":
                        runpy.run_path(*words)
                    else:
                        said = nnn(*words, *(JSON if words[0] == "compare" else ()))
                        comparisons += [said] if words[0] == "compare" else []
        return comparisons

    return run


def column(said, name):
    return [row[name] for row in said.json["results"]]


@pytest.mark.real_plots
def test_a_new_classifier_against_tuned_baselines(follow, suite):
    _, ten_sets = follow("tutorial-classifier")
    assert len(ten_sets.json["results"]) == 40
    assert min(column(ten_sets, "auc")) > 0.5
    assert Path("results/compare/critical-difference.pdf").exists()
    assert r"\label{tab:accuracy}" in Path("results/compare/accuracy.tex").read_text()
    if shutil.which("pdflatex"):
        command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "report.tex"]
        subprocess.run(command, cwd="results/compare", capture_output=True, check=True)


def test_joining_the_league(follow, suite):
    follow("tutorial-league")
    league = Path("results/hundreds-with-mine-quick/league.csv").read_text()
    assert league.count(",yours,") == league.count("mine,yours,") == 1
    assert not Path("results/hundreds-quick").exists()


def test_repeated_patients_and_a_rare_class(follow):
    dropped, grouped, real, by_time, by_centre = follow("tutorial-clinical")
    assert column(dropped, "accuracy")[1] > 0.97
    winners = [v["claim"].split()[0] for v in grouped.json["verdicts"] if v["outcome"] == "holds"]
    assert set(winners) <= {"majority"}
    assert max(column(grouped, "accuracy")) < column(grouped, "accuracy")[0] + 0.01
    majority, _, logistic = column(real, "sensitivity")
    assert majority == 0 < 0.6 < logistic

    assert max(by_time.json["importance"], key=lambda one: one["mean"])["column"] == "marker"
    assert sum(one["rows"] for one in by_time.json["subgroups"]) == pytest.approx(2 * 450, abs=6)
    cohort, rows = (
        pd.read_csv("cohort.csv"),
        pd.read_csv("predictions.csv").query("model == 'logistic'"),
    )
    centres = rows.groupby(cohort.centre[rows.row - 1].to_numpy())
    wanted = {name: roc_auc_score(one.truth == "ill", one.p_ill) for name, one in centres}
    found = {s["value"]: s["auc"] for s in by_centre.json["subgroups"] if s["model"] == "logistic"}
    assert found == pytest.approx(wanted)
    assert min(found, key=found.get) == "south"
    judged = json.loads(Path("results/compare/report.json").read_text())["results"][1]
    assert judged["ppv"] == pytest.approx((rows.truth[rows.p_ill >= 0.2] == "ill").mean())
    printed = re.search(r"\(intercept\) +(\S+)", (ROOT / "docs/tutorial-clinical.md").read_text())
    intercept = pd.read_csv("results/train/equation.csv").Coefficient[0]
    assert intercept == pytest.approx(float(printed[1]), abs=1e-4)


def test_adding_a_model_a_resampling_and_a_measure(follow):
    model, resampling, measure = follow("development")
    assert column(model, "accuracy")[0] > 0.5
    assert column(resampling, "runs") == [20, 20]
    assert "20 runs of the bootstrap" in " ".join(resampling.json["tables"][0]["notes"])
    assert measure.json["tests"][0]["metric"] == "worst_recall.py:worst_recall"
