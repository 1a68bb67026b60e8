import csv as csv_module
import html
import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest
import yaml
from helpers import ROOT, patients

from nnn_cli.api.studies import BUILT_IN

AWKWARD = "=a_b %1 & <i>[x] $y$ ~^#|é"


@pytest.fixture
def examples(isolated):
    shutil.copytree(ROOT / "examples", ".", dirs_exist_ok=True)


def test_the_worked_example_and_its_report_without_the_data(nnn, examples):
    found = nnn("reproduce", "my_paper.yaml", "--format", "json").json
    assert [verdict["outcome"] for verdict in found["verdicts"]] == ["holds", "does not hold"]
    assert {test["test"] for test in found["tests"]} == {"McNemar", "corrected t"}
    first = Path("results/my_paper/report.md").read_text()
    shutil.rmtree("results/my_paper")
    for name in ("patients.csv", "my_model.py", "my_paper.yaml"):
        Path(name).unlink()
    assert nnn("report", "--format", "markdown").out == first
    assert "nb published" in first
    assert Path("results/my_paper/report.html").exists()


def test_a_study_is_named_after_any_file_name(nnn, csv):
    Path("my paper (2).yaml").write_text(f"experiments: {{e: {{datasets: {csv}, models: nb}}}}")
    nnn("reproduce", "my paper (2).yaml")
    assert Path("results/my-paper-2/report.md").exists()


@pytest.mark.parametrize(
    ("name", "folder", "change"),
    [
        ("s", "s-changed", ("--runs", 2)),
        ("s", "s-changed", ("--discretize", "once")),
        ("s" * 100, "s" * 92 + "-changed", ("--seed", 1)),
    ],
    ids=["runs", "discretize", "seed and the longest name"],
)
def test_an_override_leaves_the_studys_own_report_alone(nnn, csv, name, folder, change):
    experiment = {"datasets": [str(csv)], "models": ["nb"], "folds": 2, "runs": 1}
    Path("s.yaml").write_text(yaml.safe_dump({"name": name, "experiments": {"e": experiment}}))
    nnn("reproduce", "s.yaml")
    own = Path("results", name, "report.md").read_text()
    assert f"results/{folder}/" in nnn("reproduce", "s.yaml", *change).err
    assert Path("results", name, "report.md").read_text() == own
    assert nnn("report", name, "--format", "markdown").out == own
    assert "This run changed the study" in nnn("report", folder, "--format", "markdown").out


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("runs: 2", "rnus: 2", "experiments.main.rnus: unknown key. Did you mean 'runs'?"),
        ("  main:", "  a/b:", "'a/b' will not do; give it a name without a slash"),
        ("name: accuracy", "name: ../t", "name: '../t' will not do; use up to 60"),
        ("runs: 2", "runs: many", "experiments.main.runs: should be a valid integer"),
        ("runs: 2", "runs: 2\n    runs: 3", "line 11: the key 'runs' is given twice"),
        ("kind: wins", "kind: beats", "claims[1]: unknown kind 'beats'"),
        (", within: 0.001", "", "claims[0].within: this key is required"),
        ("a: mine", "a: mien", "claims[1]: Unknown model 'mien'. Did you mean 'mine'?"),
        ("dna_small: {", "dna_smal: {", "published.accuracy: Unknown data set 'dna_smal'"),
        ("0.9562", "95.62", "published.accuracy.dna_small: give fractions"),
        ("within: 0.001", "within: 1", "claims[0]: give rates as fractions"),
        ("format: 3", "format: 4", "format: should be"),
        ("format: 3", "name: ../up", "name: '../up' will not do; set `name`"),
        ("format: 3", "notes: !!python/name:os.getcwd", "could not determine a constructor"),
        ("format: 3", "notes: " + "[" * 99 + "]" * 99, "nests deeper than 32"),
        ("format: 3", "notes: &a [*a, *a]", "Use fewer aliases"),
    ],
)
def test_a_fault_in_a_study_names_its_key(nnn, examples, old, new, message):
    Path("bad.yaml").write_text(Path("my_paper.yaml").read_text().replace(old, new))
    assert message in nnn("reproduce", "bad.yaml", code=2).err
    assert not Path("results").exists()


@pytest.fixture
def awkward_report(nnn):
    table = patients().rename(columns={"age": AWKWARD}).replace("mild", AWKWARD)
    for name in (f"{AWKWARD}.csv", "\x1b[2J.csv"):
        table.to_csv(name, index=False)
    study = {
        "title": AWKWARD,
        "experiments": {
            "e": {
                "datasets": [f"{AWKWARD}.csv", "\x1b[2J.csv"],
                "models": {AWKWARD: "nb", "_[b]$\\bad{$": "lr", "*c": "ann"},
                "folds": 2,
                "runs": 1,
            }
        },
        "claims": [{"kind": "differences"}],
        "tables": [{"kind": k, "name": k} for k in ("scores", "pairs", "attributes", "confusion")],
        "plots": [
            {"kind": k} for k in ("scores", "critical_difference", "attributes", "convergence")
        ],
    }
    Path("s.yaml").write_text(json.dumps(study))
    return nnn("reproduce", "s.yaml")


def test_names_stay_text(awkward_report):
    assert "\x1b" not in awkward_report.out + awkward_report.err
    assert "_[b]$" in awkward_report.out
    page = Path("results/s/report.html").read_text()
    assert html.escape(AWKWARD) in page
    assert "<i>" not in page + Path("results/s/report.md").read_text()
    assert not re.search(r'(src|href)="(?!data:|#)', page)
    parts = ("Claims", "More tables", "Plots", "Methods", "Details")
    assert tuple(re.findall("<h2>(.*)</h2>", page)) == parts
    for path in Path("results/s").glob("*.csv"):
        cells = [cell for row in csv_module.reader(path.read_text().splitlines()) for cell in row]
        assert not any(cell.startswith("=") for cell in cells)
    tex = Path("results/s/scores.tex").read_text()
    assert r"=a\_b \%1 \& \textless{}i\textgreater{}{[}x{]} \$y\$" in tex
    assert r"\textbf{" in tex


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
@pytest.mark.real_plots
def test_the_latex_compiles(awkward_report):
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "report.tex"]
    done = subprocess.run(
        command, cwd="results/s", capture_output=True, text=True, errors="replace"
    )
    assert done.returncode == 0, done.stdout[-2000:]


def tiny_slice(nnn, name, datasets):
    study = yaml.safe_load(BUILT_IN[name].read_text()) | {
        "quick": {"runs": 1, "datasets": datasets}
    }
    Path("slice.yaml").write_text(json.dumps(study))
    found = nnn("reproduce", "slice.yaml", "--quick", "--format", "json").json
    assert any(note.startswith("Quick run") for note in found["notes"])
    assert len(found["verdicts"]) == len(study["claims"])
    return found, {(r["experiment"], r["model"], r["dataset"]): r for r in found["results"]}


def test_a_slice_of_table1(nnn):
    found, _ = tiny_slice(nnn, "table1", ["dna_small"])
    (row,) = found["tables"][0]["rows"]
    assert row[:4] + row[7:] == [
        "dna_small",
        "2000/1186",
        "20/3",
        "95.34",
        "95.62",
        "95.62",
        "95.53",
        "match",
    ]
    assert Path("results/table1-quick/figure4.png").exists()


def test_a_slice_of_preconditioning(nnn, suite):
    found, rows = tiny_slice(nnn, "preconditioning", ["sonar", "iris"])
    assert rows["once", "nb", "sonar"]["error"] < 0.2 < rows["fold", "nb", "sonar"]["error"]
    assert rows["once", "rf100-raw", "iris"]["error"] == rows["fold", "rf100-raw", "iris"]["error"]
    assert "12 of the 12 published p-values" in " ".join(found["tables"][0]["notes"])
    assert Path("results/preconditioning-quick/scatter-iterations.png").exists()


def test_a_slice_of_beyond(nnn, suite):
    _, rows = tiny_slice(nnn, "beyond", ["haberman", "iris", "tae"])
    assert rows["conditioning", "lr", "iris"]["condition"] > 1
    assert rows["hidden", "nnn-c", "iris"]["accuracy"] > 0.9
    assert Path("results/beyond-quick/conditioning.png").exists()
