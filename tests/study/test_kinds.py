"""Kinds of claim, table and plot, against answers from scipy, baycomp and arithmetic."""

import baycomp
import numpy as np
import pytest
from made_up import ROWS, fit, results_of
from matplotlib.figure import Figure
from scipy import stats

from nnn_cli.report.build import build

RANDOM = np.random.default_rng(0)
RIGHT = {"a": RANDOM.integers(70, 90, 8), "b": RANDOM.integers(66, 86, 8) + np.eye(8)[0]}
SECONDS = {model: RANDOM.lognormal(place, 0.1, 8) for place, model in enumerate("abcd")}


def document(**study):
    runs = {
        model: {
            f"d{i}": [[fit(np.arange(ROWS) >= n, np.zeros(ROWS), seconds=seconds[i])]]
            for i, n in enumerate(RIGHT.get(model, RIGHT["b"]))
        }
        for model, seconds in SECONDS.items()
    }
    return build(results_of(runs, "mcnemar", **study))


def texts(row):
    return [cell.text for cell in row]


def test_totals_are_means_and_for_costs_medians():
    table = document(tables=[{"kind": "totals", "metrics": ["accuracy", "seconds"]}]).tables[0]
    expected = ["a", f"{RIGHT['a'].mean():.2f}", f"{np.median(SECONDS['a']):.4f}"]
    assert texts(table.rows[0]) == expected


def test_contrasts():
    kind = {"kind": "contrasts", "pairs": {"x": ["a", "b"]}, "metrics": ["accuracy", "seconds"]}
    (row,) = document(tables=[kind]).tables[0].rows
    gaps = RIGHT["a"] - RIGHT["b"]
    p = stats.wilcoxon(gaps[gaps != 0], method=stats.PermutationMethod()).pvalue
    tally = f"{(gaps > 0).sum()}/{(gaps == 0).sum()}/{(gaps < 0).sum()}"
    speedup = stats.gmean(SECONDS["b"] / SECONDS["a"])
    expected = ["x", tally, f"{p:.3f}", f"{gaps.mean():+.2f}", "8/0/0", "0.008", f"{speedup:.2f}"]
    assert texts(row) == expected


@pytest.mark.parametrize(
    ("share", "outcome"), [(0.5, "holds"), (1, "inconclusive"), (2, "does not hold")]
)
def test_same_speedup(share, outcome):
    claim = {"kind": "same_speedup", "text": "t", "pair": ["a", "b"], "reference": ["c", "d"]}
    (verdict,) = document(claims=[claim | {"metric": "seconds", "share": share}]).verdicts
    logs = np.log(SECONDS["b"] / SECONDS["a"]), np.log(SECONDS["d"] / SECONDS["c"])
    low, high = np.exp(stats.ttest_rel(*logs).confidence_interval())
    assert f"interval {low:.2f} to {high:.2f}" in verdict.evidence
    assert verdict.outcome == outcome


def test_the_simplex_shows_baycomps_probabilities():
    (picture,) = document(plots=[{"kind": "simplex", "of": ["a", "b"]}], rope=0.025).pictures
    picture.draw(figure := Figure())
    better, worse, equivalent = (float(t.get_text().split()[-1]) for t in figure.axes[0].texts)
    scores = RIGHT["a"] / ROWS, RIGHT["b"] / ROWS
    expected = baycomp.two_on_multiple(*scores, rope=0.025, nsamples=20_000, random_state=0)
    assert [better, equivalent, worse] == pytest.approx(expected, abs=0.02)
