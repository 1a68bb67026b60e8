"""A report says what it compared, states each claim once, and counts each row once."""

import re
from pathlib import Path

import pandas as pd
import pytest
import yaml
from helpers import patients
from hypothesis import given
from hypothesis import strategies as st

import nnn_cli
from nnn_cli.analysis.inference.decision import Outcome, Verdict
from nnn_cli.api.report import document_of
from nnn_cli.report.verdicts import by_claim

CLAIM = "It is right on most rows"


def test_a_claim_stands_once_with_a_verdict_for_each_reading(nnn, csv):
    claim = {"kind": "reaches", "text": CLAIM, "value": 0.5}
    study = {
        "about": "We ask whether it works.",
        "notes": ["Bayes counts, and Guess does not."],
        "experiments": {"e": {"datasets": [csv], "models": ["nb", "majority"], "runs": 1}},
        "claims": [
            claim | {"of": "nb", "reading": "Bayes"},
            claim | {"of": "majority", "reading": "Guess"},
        ],
    }
    Path("s.yaml").write_text(yaml.safe_dump(study))
    screen = nnn("reproduce", "s.yaml").out
    assert re.search(rf"Bayes +Guess +Claim\nholds +does not hold +{CLAIM}", screen)
    assert "Bayes: of 1 claim, 1 holds. Guess: of 1 claim, 1 does not hold." in screen
    files = {end: Path(f"results/s/report.{end}").read_text() for end in ("md", "html", "tex")}
    for text in (screen, nnn("report", "--details").out, *files.values()):
        assert text.count(CLAIM) == text.count("We ask whether it works.") == 1
    for text in (files["md"], files["html"]):
        places = [text.index(words) for words in ("of 1 claim", "Test accuracy (%)", CLAIM)]
        assert places == sorted(places)


def evidence_of(claim, datasets, **splitting):
    claim = {"kind": "wins", "text": "t", "a": "nb", "b": "majority"} | claim
    experiment = {"datasets": datasets, "models": ["nb", "majority"], "runs": 1} | splitting
    Path("s.yaml").write_text(yaml.safe_dump({"experiments": {"e": experiment}, "claims": [claim]}))
    return nnn_cli.reproduce("s.yaml", jobs=1).verdicts.evidence.item()


def test_evidence_counts_wins_only_over_several_sets_and_tests_only_if_there_are_any(csv):
    patients(seed=1).to_csv("b.csv", index=False)
    assert re.fullmatch(
        rf"Difference in points: {csv} \+[\d.]+ \(corrected t p .*\)\.", evidence_of({}, [csv])
    )
    assert evidence_of({"noise": True}, [csv, "b.csv"]).startswith(
        "W-D-L 2/0/0. Tests on each data set support 2 wins and 0 losses, where the claim needs a "
        "win on every data set. Differences in points:"
    )
    untested = evidence_of({"noise": True, "metric": "train_accuracy"}, [csv, "b.csv"], holdout=0.3)
    assert untested.startswith("W-D-L 2/0/0. No data set could be tested. Differences in points:")


@pytest.mark.real_workers
def test_the_methods_name_no_private_part_of_a_library(csv):
    Path("my.py").write_text("import polars\nfrom sklearn.dummy import DummyClassifier\n")
    report = nnn_cli.compare(csv, "my.py:DummyClassifier", runs=1, folds=2, jobs=1)
    assert "_polars_runtime" in str(report.to_dict()["provenance"]["packages"])
    assert ", polars " in report.methods and "_polars" not in report.methods


@given(st.lists(st.tuples(st.sampled_from("ab"), st.sampled_from(["", "x", "y"])), max_size=8))
def test_grouping_loses_no_verdict(pairs):
    verdicts = [
        Verdict(text, Outcome.HOLDS, str(n), basis) for n, (text, basis) in enumerate(pairs)
    ]
    claims = by_claim(verdicts)
    assert sorted(one.evidence for claim in claims for one in claim) == [
        v.evidence for v in verdicts
    ]
    for claim in claims:
        assert len({one.claim for one in claim}) == 1
        assert len({one.basis for one in claim}) == len(claim)


def test_the_title_says_what_was_compared(csv):
    def title(report):
        return report.to_markdown().splitlines()[0]

    assert (
        title(nnn_cli.compare(csv, ["nb", "majority"], runs=1))
        == "# nb and majority on patients.csv"
    )
    many = {f"a data set with the number {n}": patients(30) for n in range(4)}
    assert title(nnn_cli.compare(many, "nb", runs=1, folds=2)) == "# nb on 4 data sets"
    Path("scores.csv").write_text("set,A,B\nx,90.1,80.2\ny,70.3,75.4\n")
    assert title(nnn_cli.stats("scores.csv")) == "# A and B in scores.csv"


def test_a_confusion_matrix_counts_each_row_once(csv):
    report = nnn_cli.compare(csv, "nb", runs=4)
    (matrix,) = [table for table in document_of(report).tables if table.page_only]
    wanted = pd.crosstab(report.predictions.truth, report.predictions.prediction) / 4
    for row in matrix.rows:
        assert [cell.value for cell in row[1:]] == pytest.approx(
            list(wanted.loc[row[0].text]), abs=0.051
        )
