"""The pages' own commands, run as they are printed."""

import re
import runpy
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest
from helpers import ROOT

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
    dropped, grouped, real = follow("tutorial-clinical")
    assert column(dropped, "accuracy")[1] > 0.97
    assert "--group patient_id" in dropped.err
    winners = [v["claim"].split()[0] for v in grouped.json["verdicts"] if v["outcome"] == "holds"]
    assert set(winners) <= {"majority"}
    assert max(column(grouped, "accuracy")) < column(grouped, "accuracy")[0] + 0.01
    majority, _, logistic = column(real, "sensitivity")
    assert majority == 0 < 0.6 < logistic


def test_adding_a_model_a_resampling_and_a_measure(follow):
    model, resampling, measure = follow("development")
    assert column(model, "accuracy")[0] > 0.5
    assert column(resampling, "runs") == [20, 20]
    assert "20 runs of the bootstrap" in " ".join(resampling.json["tables"][0]["notes"])
    assert measure.json["tests"][0]["metric"] == "worst_recall.py:worst_recall"
