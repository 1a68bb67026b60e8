"""From a paper's table to verdicts."""

import shutil
from pathlib import Path

import pandas as pd
import pytest
from helpers import TESTS
from scipy import stats

import nnn_cli
from nnn_cli import InputError
from nnn_cli.api.score_file import read_scores
from nnn_cli.data.catalogue import Catalogue

PASTE = TESTS / "inputs" / "paper_paste.txt"
TABLE_1 = """Data NNN NB
dna_small 95.34 95.62
soybean 91.14 60.00
Breast cancer 70.00 71.00
Glass 70.00 71.00
Mine 60.00 61.00
"""


def test_claims_on_printed_figures(nnn):
    claims = [
        "bayes > Tree",
        "Bayes > Tree on labor",
        "Bayes > all",
        "Bayes >= 1-NN",
        "Tree >= Bayes",
    ]
    report = nnn_cli.stats(PASTE, claims=claims, margin=7)
    table = pd.DataFrame(read_scores(PASTE, None).figures).T
    p = stats.wilcoxon((table.Bayes - table.Tree).round(6)).pvalue
    outcomes = ["inconclusive", "not tested", "inconclusive", "holds", "holds"]
    assert report.verdicts.outcome.tolist() == outcomes
    assert f"p {p:.3f}" in report.verdicts.evidence[0]
    assert "printed figures alone" in report.verdicts.evidence[1]
    assert report.pairs.wilcoxon_p_holm[0] == pytest.approx(p)  # one pair has one p
    shown = nnn("stats", PASTE, "--claim", claims[0]).out
    assert f"inconclusive, p {p:.3f}" in shown and "11 data sets and 3 methods" in shown


@pytest.mark.parametrize(
    ("claim", "cause"),
    [
        ("Bayes beats Tree", "A > B on SET +A is better"),
        ("Bayes > Forest", "none of the methods: Bayes, Tree, 1-NN"),
        ("Bayes > Tree on Mars", "Unknown data set 'Mars'"),
        ("Bayes >= Tree", "needs a margin"),
    ],
)
def test_a_mistake_in_a_claim_lists_the_choices(claim, cause):
    with pytest.raises(InputError, match=cause):
        nnn_cli.stats(PASTE, claims=claim)


def test_wins_is_decided_by_the_test_unless_a_count_is_asked():
    shutil.copy(PASTE, "p.txt")
    Path("s.yaml").write_text("""
published: {accuracy: p.txt}
claims:
  - {kind: wins, text: T, a: Bayes, b: Tree}
  - {kind: wins, text: T, a: Bayes, b: Tree, at_least: all}""")
    verdicts = nnn_cli.reproduce("s.yaml").verdicts
    assert verdicts.outcome.tolist() == ["inconclusive", "does not hold"]
    assert "9 wins, where the claim needs a win on every data set" in verdicts.evidence[1]


def test_a_table_is_rerun_and_its_study_file_gives_the_same_report(nnn, csv):
    Path("paste.txt").write_text(TABLE_1)
    command = ["reproduce", "paste.txt", "--model", "nb=nb", "--model", "NNN=majority", "--runs", 1]
    command += [
        "--same",
        f"mine={csv}",
        "--claim",
        "NB > NNN on soybean",
        "--claim",
        "NB > NNN on Glass",
    ]
    shown = " ".join(nnn(*command).out.split())
    assert "NB > NNN on soybean not tested holds, p <0.001" in shown
    assert (
        "--same 'Breast cancer=breast_ljubljana' or --same 'Breast cancer=breast_wisconsin'"
        in shown
    )
    assert "three classes" in shown and "--same Glass=glass6" in shown
    found = nnn(*command, "--format", "json").json
    assert [one["outcome"] for one in found["verdicts"]][2:] == ["not tested"] * 2
    assert {one["dataset"] for one in found["rerun"]} == {"dna_small", "soybean", "Mine"}
    for one in found["rerun"]:
        assert one["inside"] == (one["low"] <= one["printed"] <= one["high"])
    assert found["summary"].startswith(
        f"{sum(one['inside'] for one in found['rerun'])} of 6 printed"
    )
    again = nnn("reproduce", "results/paste/study.yaml", "--format", "json").json
    assert again == found
    assert "- NB > NNN on soybean" in Path("results/paste/study.yaml").read_text()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({}, "Say which model reruns a column"),
        ({"models": {"SVM": "svm"}, "same": {"a": "iris"}}, "Unknown column 'SVM'"),
        ({"models": {"A": "nb"}}, "No row of t.txt matches"),
        ({"models": {"A": "nb"}, "same": {"c": "iris"}}, "Unknown row"),
    ],
)
def test_a_mistake_in_a_rerun(options, cause):
    Path("t.txt").write_text("Data A B\na 1.5 2.5\nb 2.5 3.5")
    with pytest.raises(InputError, match=cause):
        nnn_cli.reproduce("t.txt", **options)


def test_the_names_that_papers_use():
    printed = ["Pima", "Diabetes", "Cleve", "Heart-c", "Vote", "Crx", "Breast-w", "Tic-tac-toe"]
    ours = ["pima_diabetes"] * 2 + ["cleveland"] * 2
    ours += ["house_votes", "credit_approval", "breast_wisconsin", "tic_tac_toe"]
    assert [Catalogue().known_as(name) for name in printed] == [[name] for name in ours]


def test_the_usual_glass_has_six_classes(suite):
    assert len(nnn_cli.load_dataset("glass6").classes) == 6
