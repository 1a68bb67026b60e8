"""Leagues, against figures worked out by hand, by scipy, and from a paper's whole table."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from made_up import results
from matplotlib.figure import Figure
from scipy import stats

from nnn_cli.analysis.inference.league import League, printed_decimals
from nnn_cli.analysis.measures.registry import MEASURES
from nnn_cli.analysis.parts import Claim
from nnn_cli.analysis.results import Results
from nnn_cli.api.studies import BUILT_IN, load_study
from nnn_cli.errors import InputError
from nnn_cli.experiment.plan import Plan
from nnn_cli.report.layout import contents_of
from nnn_cli.report.parts import PlotKind, TableKind

FIELD = {
    "x": {"p": 0.90, "q": 0.80, "r": 0.50},
    "y": {"p": 0.60, "q": 0.80, "r": None},
    "z": {"p": 0.70, "q": 0.70, "r": 1.00},
}


def league_of(values, metric="accuracy"):
    n_sets, n_models = values.shape
    names = [str(place) for place in range(max(values.shape))]
    return League(names[:n_models], n_models, names[:n_sets], values, MEASURES[metric], 0.9)


def with_field(right, **study):
    right = {model: {name: [n] for name, n in row.items()} for model, row in right.items()}
    return results(right, published={"accuracy": FIELD}, **{"empty": "mean"} | study)


def rows_of(found, **table):
    kind = TableKind.read(table)
    (made,) = kind.tables(found)
    return [[cell.text for cell in row] for row in made.rows]


def verdict_of(found, **claim):
    kind = Claim.read({"text": "t", **claim})
    (verdict,) = kind.verdicts(found)
    return verdict.outcome, verdict.evidence


@pytest.mark.parametrize(
    ("order", "empty", "figures"),
    [
        ("rank", "mean", [6.5 / 3, 5.5 / 3, 6 / 3]),
        ("rank", "worst", [5.5 / 3, 5.5 / 3, 7 / 3]),
        ("rank", "skip", [5.5 / 3, 5.5 / 3, 4 / 2]),
        ("rank", "drop", [3.5 / 2, 4.5 / 2, 4 / 2]),
        ("share", "worst", [2.45 / 3, (8 / 9 + 1.7) / 3, (5 / 9 + 1) / 3]),
        ("share", "mean", [2.45 / 3, (8 / 9 + 1.7) / 3, (5 / 9 + 7 / 8 + 1) / 3]),
        ("share", "skip", [2.45 / 3, (8 / 9 + 1.7) / 3, (5 / 9 + 1) / 2]),
        ("near_best", "worst", [1 / 3, 1 / 3, 1 / 3]),
    ],
)
def test_each_treatment_of_a_missing_figure(order, empty, figures):
    standings = league_of(pd.DataFrame(FIELD, dtype=float).T.to_numpy()).standings(order, empty)
    assert [standings[ref].figure for ref in "012"] == pytest.approx(figures)
    losses = np.round(figures, 9) * (1 if order == "rank" else -1)
    assert [standings[ref].place for ref in "012"] == list(stats.rankdata(losses, "min"))


@given(arrays(int, (4, 5), elements=st.integers(0, 6)), st.sampled_from(["accuracy", "error"]))
def test_mean_ranks_are_scipys(tenths, metric):
    standings = league_of(tenths / 10, metric).standings("rank", "mean")
    expected = stats.rankdata(tenths if metric == "error" else -tenths, axis=1).mean(axis=0)
    assert [standings[ref].figure for ref in "01234"] == pytest.approx(expected)


def test_an_entry_is_rounded_as_the_paper_printed_so_that_equal_results_tie():
    league = league_of(np.array([[0.973, 0.5], [0.946, 0.5]]))
    standings = league.joined_by("ours", np.array([36 / 37, 35 / 37])).standings("rank", "mean")
    assert standings["ours"] == standings["0"]
    assert printed_decimals(np.array([0.5, np.nan, 0.125])) == 3


def test_entries_do_not_move_each_other_or_the_published():
    strong, middling = {"x": 95, "y": 85, "z": 100}, {"x": 85, "y": 75, "z": 60}
    alone = rows_of(with_field({"m": middling}), kind="league")
    both = rows_of(with_field({"s": strong, "m": middling}), kind="league")
    assert both[0] == ["s", "ours", "1.2", "1", "100.0", "1", "100.0", "0"]
    assert both[1:] == alone
    assert ["m", "ours", "2.7", "3", "82.7", "2", "66.7", "0"] in alone
    assert ["q", "published", "1.8", "1", "86.3", "1", "33.3", "0"] in alone


def test_a_failed_entry_is_treated_as_the_published_failures_are():
    found = with_field({"m": {"x": 95, "y": 85, "z": None}, "n": dict.fromkeys("xyz", 1)})
    assert rows_of(found, kind="league", of="m")[0][:5] == ["m", "ours", "1.3", "1", "66.7"]
    assert rows_of(found, kind="league", of="m")[0][-1] == "1"


@pytest.mark.parametrize("empty", ["mean", "worst", "drop"])
@pytest.mark.parametrize("claim", [{"kind": "places", "top": 3}, {"kind": "stands", "value": 1}])
def test_a_missing_result_of_ours_leaves_a_claim_open(claim, empty):
    right = {"m": {"x": 95, "y": 85, "z": None}, "n": dict.fromkeys("xyz", 1)}
    outcome, evidence = verdict_of(with_field(right, empty=empty), of="m", **claim)
    assert outcome == "inconclusive"
    assert evidence.endswith("No result on z.")
    assert ("on 1 data set," if empty == "drop" else "on 3 data sets,") in evidence


def test_dropped_sets_are_named_and_not_counted():
    kind = TableKind.read({"kind": "league"})
    (table,) = kind.tables(with_field({"m": dict.fromkeys("xyz", 1)}, empty="drop"))
    assert table.notes[0].endswith("on 2 data sets.")
    assert table.notes[1] == "Left out for lack of a figure: y."


def test_claims_about_places_and_figures():
    found = with_field({"s": {"x": 95, "y": 85, "z": 100}, "w": dict.fromkeys("xyz", 10)})
    assert verdict_of(found, kind="places", of="s")[0] == "holds"
    outcome, evidence = verdict_of(found, kind="places", of="w", top=3)
    assert outcome == "does not hold"
    assert "4.0, place 4 of 4. The best other, q, has 1.8; against it W-D-L is 0/0/3" in evidence
    two = {"kind": "places", "of": ["published/p", "published/q"], "top": 2}
    assert verdict_of(found, **two)[0] == "does not hold"
    assert verdict_of(found, **two, at_least=1)[0] == "holds"
    assert verdict_of(found, **two, empty="worst")[0] == "holds"
    share = {"kind": "stands", "of": "published/q", "by": "share"}
    outcomes = [verdict_of(found, **share, value=v)[0] for v in (0.863, 0.86, 0.864, 0.9)]
    assert outcomes == ["holds", "holds", "does not hold", "does not hold"]
    assert verdict_of(found, **share, value=0.860, within=0.0005)[0] == "does not hold"
    ranks = [verdict_of(found, kind="stands", of="published/q", value=v)[0] for v in (1.8, 2.0)]
    assert ranks == ["holds", "does not hold"]
    with pytest.raises(InputError, match="ranked alone"):
        verdict_of(found, kind="places", of=["s", "w"])
    with pytest.raises(InputError, match=r"needs figures under published\.auc"):
        verdict_of(found, kind="places", of="s", metric="auc")


def test_a_claim_of_no_significant_difference():
    sets = "abcdefgh"
    right = {"a": [90] * 8, "b": [80, 95] * 4, "c": range(50, 58)}
    found = results({m: {s: [n] for s, n in zip(sets, ns, strict=True)} for m, ns in right.items()})
    outcome, evidence = verdict_of(found, kind="not_significant", a="a", b="b")
    assert outcome == "holds"
    assert "does not show the two to be equal" in evidence
    assert verdict_of(found, kind="not_significant", a="c", b="a")[0] == "does not hold"


def test_agreement_counts_the_sets_within_each_tolerance():
    found = with_field({"m": {"x": 90, "y": 61, "z": 67}})
    rows = rows_of(found, kind="agreement", pairs={"m": "published/p"}, within=[0.01, 0.05])
    assert rows == [["m", "p", "3", "1", "2", "3", "-0.67"]]


def test_a_scatter_gives_no_tally_against_rounded_figures():
    found = with_field({m: dict.fromkeys("xyz", n) for m, n in (("m", 90), ("n", 80))})
    titles = []
    for b in ("n", "published/p"):
        kind = PlotKind.read({"kind": "scatter", "a": "m", "b": b})
        kind.pictures(found)[0].draw(figure := Figure())
        titles.append(figure.axes[0].get_title())
    assert titles == ["All: W-D-L 3/0/0", "All: 3 data sets"]


def test_the_table_of_179_gives_the_papers_figures():
    study = load_study(BUILT_IN["hundreds"])
    found = Results(Plan(study=study, datasets={}, groups={}, series=[]), {}.__getitem__)
    abstract = contents_of(study).claims[:5]
    verdicts = [verdict for claim in abstract for verdict in claim.verdicts(found)]
    assert {verdict.outcome for verdict in verdicts} == {"holds"}
    for verdict, figure in zip(verdicts, ("94.09%", "84.30%", "92.26%"), strict=False):
        assert figure in verdict.evidence
    assert "parRF_caret 32.9, rf_caret 33.0, svm_C 36.8" in verdicts[4].evidence

    table = pd.read_csv(BUILT_IN["hundreds"].with_name("hundreds-published.csv"), index_col=0)
    assert (table.shape, table.isna().sum().sum()) == ((121, 179), 449)
    pair = table[["parRF_caret", "svm_C"]].dropna()
    p = stats.wilcoxon((pair["parRF_caret"] - pair["svm_C"]).round(6)).pvalue
    assert f"Wilcoxon p {p:.3f}" in verdicts[3].evidence
    skipped = {row[0]: row[-1] for row in rows_of(found, kind="empty_cells", sets="published")}
    assert [skipped[name] for name in ("rf_caret", "elm_kernel_matlab", "parRF_caret")] == [
        "94.4 (1)",
        "94.2 (2)",
        "94.1 (3)",
    ]
