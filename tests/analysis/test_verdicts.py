"""Measures, comparisons and claims on made-up fits whose answers are known."""

import numpy as np
import pytest
from made_up import fit, results, results_of
from scipy import stats
from sklearn import metrics

from nnn_cli.analysis.inference import across, within
from nnn_cli.analysis.inference.contrast import Contrast, contrast
from nnn_cli.analysis.measures import training
from nnn_cli.analysis.measures.registry import MEASURES
from nnn_cli.analysis.parts import Claim
from nnn_cli.analysis.scores import score


def outcome(found, **claim):
    return Claim.read({"text": "t"} | claim).verdicts(found)[0].outcome


def test_measures_pool_the_folds_and_match_scikit_learn():
    random = np.random.default_rng(0)
    p, truth = random.dirichlet(np.ones(3), 50), random.integers(0, 3, 50)
    folds = np.split(random.permutation(50), [11])
    found = score(
        [[fit(p[f].argmax(1), truth[f], f, probabilities=p[f]) for f in folds]], MEASURES, None
    )
    assert found.mean("error") == pytest.approx(metrics.zero_one_loss(truth, p.argmax(1)))
    assert found.mean("log_loss") == pytest.approx(metrics.log_loss(truth, p))
    assert found.mean("rmse") == pytest.approx(
        metrics.mean_squared_error(np.eye(3)[truth], p) ** 0.5
    )
    assert np.isnan([found.mean("bias"), found.mean("variance"), found.sd("accuracy")]).all()


def test_bias_and_variance_by_hand():
    # Rows: always right; always the same wrong class; right in one of two runs.
    found = score([[fit([0, 1, 0], [0, 0, 0])], [fit([0, 1, 1], [0, 0, 0])]], MEASURES, None)
    assert (found.mean("bias"), found.mean("variance")) == pytest.approx((1 / 3, 1 / 6))
    assert np.isnan(found.mean("rmse"))


def test_stopping_early_at_a_worse_point_is_not_faster():
    early = fit(
        [0], [0], diagnostics={"loss_curve": np.array([9, 7, 5]), "curve_seconds": [1, 2, 3]}
    )
    deep = fit(
        [0], [0], diagnostics={"loss_curve": np.array([8, 4, 2, 1]), "curve_seconds": [2, 4, 6, 8]}
    )
    assert training.to_same_objective(early, deep, "iterations_to_same") == (3, 2)
    assert training.to_same_objective(early, deep, "seconds_to_same") == (3, 4)


def test_a_contrast_knows_which_way_is_better_and_what_it_left_out():
    a, b = [90, 80, 70, 60, 55, None], [80, 80, 72, 53, 50, 1]
    found = results({m: {f"d{i}": [n] for i, n in enumerate(x)} for m, x in (("a", a), ("b", b))})
    for measure in ("accuracy", "error"):
        pair = contrast(found, "a", "b", measure)
        assert (pair.record, pair.left_out) == ((3, 1, 1), ["d5"])
        assert pair.wilcoxon_p == stats.wilcoxon([10, -2, 7, 5]).pvalue


def test_ties_are_judged_at_four_decimals():
    values = np.array([[0.12341, 0.12344], [0.1235, 0.1234]])
    assert Contrast("a", "b", MEASURES["error"], ["x", "y"], values, []).record == (0, 1, 1)


def test_mcnemar_is_run_per_seed_and_gives_the_median():
    found = results({"a": {"d": [53, 56, 70]}, "b": {"d": [50]}})
    (test,) = within.tests_on(found, ["a", "b"], "d")
    assert (test.method.name, test.p) == ("McNemar", pytest.approx(2 / 2**6))


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ({"kind": "wins"}, "inconclusive"),
        ({"kind": "wins", "at_least": "all"}, "does not hold"),
        ({"kind": "wins", "at_least": 2}, "holds"),
        ({"kind": "wins", "at_least": 2, "noise": True}, "inconclusive"),
        ({"kind": "wins", "at_least": "most"}, "holds"),
        ({"kind": "wins", "at_least": "significant"}, "inconclusive"),
        ({"kind": "wins", "metric": "rmse"}, "not tested"),
        ({"kind": "close", "within": 0.05}, "does not hold"),
        ({"kind": "close", "within": 0.05, "or_better": True}, "holds"),
        ({"kind": "ratio", "at_most": 1.02}, "holds"),
        ({"kind": "ratio", "at_most": 1.0}, "does not hold"),
    ],
)
def test_claims_about_two_models(claim, expected):
    a, b = {"x": [90, 91], "y": [76, 86], "z": [60, 60]}, {"x": [80], "y": [80], "z": [65]}
    assert outcome(results({"a": a, "b": b}), a="a", b="b", **claim) == expected


def test_claims_about_one_model_and_about_a_grid():
    found = results({"a": {"d": [90, 90]}, "b": {"d": [80, 81]}}, {"a": 2, "b": 5})
    assert outcome(found, kind="reaches", of="a", value=0.9) == "holds"
    assert outcome(found, kind="reaches", of="a", value=0.09, metric="error") == "does not hold"
    assert outcome(found, kind="best_near", of="e", parameter="x", between=[1, 3]) == "holds"
    assert (
        outcome(found, kind="best_near", of="e", parameter="x", between=[4, 6]) == "does not hold"
    )


def across_sets(leads, **study):
    a = {f"d{i}": [50 + lead] for i, lead in enumerate(leads)}
    return results({"a": a, "b": {name: [50] for name in a}}, **study)


@pytest.mark.parametrize(
    ("leads", "test", "expected"),
    [
        ([1] * 3 + [-1] * 8, "sign", "inconclusive"),  # p = 0.227
        ([1] * 9 + [-1] * 2, "sign", "inconclusive"),  # p = 0.065
        ([1] * 10 + [-1], "sign", "holds"),
        ([1] + [-1] * 10, "sign", "does not hold"),
        ([*range(3, 12), -1, -2], "sign", "inconclusive"),
        ([*range(3, 12), -1, -2], "wilcoxon", "holds"),
        ([*range(3, 12), -1, -2], "bayes", "holds"),
        ([0] * 20, "bayes", "does not hold"),
    ],
)
def test_one_rule_for_a_difference(leads, test, expected):
    claim = {"kind": "wins", "a": "a", "b": "b"}
    assert outcome(across_sets(leads), **claim, test=test) == expected
    by_study = across_sets(leads, significance=test)
    assert outcome(by_study, **claim, at_least="significant") == expected


def test_a_steady_lead_of_one_row_does_not_hold():
    found = results(
        {"a": {"d": [81] * 19 + [82]}, "b": {"d": [80]}},
        published={"accuracy": {"d": {"b": 0.8, "far": 0.7}}},
    )
    assert outcome(found, kind="wins", a="a", b="b", noise=True) == "inconclusive"
    assert outcome(found, kind="wins", a="a", b="b", test="wilcoxon") == "inconclusive"
    assert outcome(found, kind="wins", a="a", b="published/b", noise=True) == "inconclusive"
    assert outcome(found, kind="wins", a="a", b="published/far", noise=True) == "holds"


@pytest.mark.parametrize(
    ("metric", "n_folds", "expected"),
    [("accuracy", 5, "holds"), ("f1_macro", 1, "holds"), ("f1_macro", 5, "not tested")],
)
def test_an_interval_that_leaves_out_the_training_rows_beats_no_published_figure(
    metric, n_folds, expected
):
    rows = np.arange(400)
    truth, predicted = rows % 2, (rows + (rows % 7 == 0)) % 2
    run = [fit(predicted[f], truth[f], f, classes="ab") for f in np.split(rows, n_folds)]
    found = results_of({"a": {"d": [run]}}, published={metric: {"d": {"far": 0.6}}})
    claim = {"text": "t", "kind": "wins", "a": "a", "b": "published/far", "noise": True}
    (verdict,) = Claim.read(claim | {"metric": metric}).verdicts(found)
    assert verdict.outcome == expected
    assert ("other training rows" in verdict.evidence) == (expected != "holds")


def test_a_missing_result_leaves_a_count_open():
    found = results({"a": {"x": [90], "y": [None]}, "b": {"x": [80], "y": [80]}})
    assert outcome(found, kind="wins", a="a", b="b") == "inconclusive"


def test_a_ratio_by_geometric_mean():
    found = results({"a": {"x": [10], "y": [10], "z": [80]}, "b": {n: [10] for n in "xyz"}})
    claim = {"kind": "ratio", "a": "a", "b": "b", "by": "geometric_mean"}
    assert outcome(found, **claim, at_most=2.01) == "holds"
    assert outcome(found, **claim, at_most=1.99) == "does not hold"


@pytest.mark.parametrize("baseline", [None, "m2"])
@pytest.mark.parametrize("test", ["wilcoxon", "sign", "nemenyi", "bayes"])
@pytest.mark.parametrize("seed", range(3))
def test_verdicts_and_bars_agree(seed, test, baseline):
    random = np.random.default_rng(seed)
    right = {
        f"m{m}": {f"d{d}": [int(random.normal(40 + 6 * m, 2 + m))] for d in range(12)}
        for m in range(5)
    }
    found = results(right, significance=test, baseline=baseline)
    refs = found.expand([])
    tests = across.tests_across(found, refs, "accuracy")
    order = list(across.ranking(found, refs, "accuracy").ranks)
    bars = across.bars(order, tests, found.baseline(refs))
    verdicts = Claim.read({"kind": "differences"}).verdicts(found)
    assert len(verdicts) == (4 if baseline else 10)
    assert {"holds", "inconclusive"} >= {verdict.outcome for verdict in verdicts} >= {"holds"}
    for one, verdict in zip(tests, verdicts, strict=True):
        joined = any(one.contrast.a in bar and one.contrast.b in bar for bar in bars)
        assert joined == (verdict.outcome != "holds")


def test_a_claims_family_follows_from_the_study_and_not_from_what_it_shows():
    right = {m: {f"d{i}": [50 + step * (i + 1)] for i in range(6)} for step, m in enumerate("abc")}
    claim = {"kind": "wins", "a": "b", "b": "a", "at_least": "significant"}  # alone, p = 0.031
    for shown in ({}, {"tables": [{"kind": "pairs"}], "plots": [{"kind": "critical_difference"}]}):
        assert outcome(results(right, **shown), **claim) == "inconclusive"
        assert outcome(results(right, **shown), **claim, test="wilcoxon") == "holds"
        assert outcome(results(right, **shown, family="pair"), **claim) == "holds"
    by_ranks = results(right, significance="nemenyi")
    assert outcome(by_ranks, **claim) == "inconclusive"
    assert outcome(by_ranks, **claim | {"a": "c"}) == "holds"


def test_a_claim_about_unpaired_runs_is_not_tested():
    runs = {m: {"d": [[fit([0], [0], [row])]]} for row, m in enumerate("ab")}
    claim = {"kind": "wins", "text": "t", "a": "a", "b": "b", "noise": True}
    (verdict,) = Claim.read(claim).verdicts(results_of(runs))
    assert verdict.outcome == "not tested"
    assert "cannot be paired" in verdict.evidence


@pytest.mark.parametrize(
    ("metric", "why"), [("train_accuracy", "give no test"), ("auc", "no comparable figures")]
)
def test_a_pair_without_a_test_says_why(metric, why):
    found = results({m: {"d": [50]} for m in "ab"})
    (verdict,) = Claim.read({"kind": "differences", "metric": metric}).verdicts(found)
    assert verdict.outcome == "not tested"
    assert why in verdict.evidence


def test_a_bayesian_verdict_on_two_sets_is_cautious():
    found = across_sets([20, 30], significance="bayes")
    assert "too sure" in Claim.read({"kind": "differences"}).verdicts(found)[0].evidence


def test_a_missing_result_leaves_a_threshold_open_only_if_the_rest_reach_it():
    found = results({"a": {"d": [90], "e": [None]}, "b": {"d": [80], "e": [80]}})
    assert outcome(found, kind="reaches", of="a", value=0.9) == "inconclusive"
    assert outcome(found, kind="reaches", of="a", value=0.95) == "does not hold"
    assert outcome(found, kind="reaches", of="a", value=0.9, sets="e") == "not tested"
