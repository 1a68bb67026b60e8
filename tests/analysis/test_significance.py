import numpy as np
import pytest
import scikit_posthocs
from hypothesis import given, settings
from hypothesis import strategies as st
from made_up import fit, results_of
from scipy import stats
from statsmodels.stats.contingency_tables import mcnemar
from statsmodels.stats.multitest import multipletests

from nnn_cli import sign_test
from nnn_cli.analysis.inference import significance, within
from nnn_cli.api.studies import BUILT_IN, load_study
from nnn_cli.report.layout import contents_of


@given(st.integers(0, 80), st.integers(1, 80))
def test_sign_test_is_scipys(wins, losses):
    assert sign_test(wins, losses) == pytest.approx(stats.binomtest(wins, wins + losses).pvalue)


def test_the_slides_18_p_values_follow_from_their_counts():
    printed = [
        row
        for table in contents_of(load_study(BUILT_IN["preconditioning"])).tables
        if table.kind == "win_draw_loss"
        for pair in table.pairs.values()
        for group in pair.published.values()
        for row in group.values()
    ]
    assert len(printed) == 18
    assert max(abs(sign_test(wins, losses) - p) for wins, _, losses, p in printed) <= 0.001


def test_no_evidence_gives_p_of_one():
    nothing = np.zeros(5)
    assert sign_test(0, 0) == significance.signed_ranks(nothing).p == 1
    assert (
        significance.mean_estimate(nothing, 0.1).p == significance.friedman(np.ones((4, 3))).p == 1
    )


def test_corrected_t_is_wekas():
    d = np.array([0.03, -0.01, 0.04, 0.03, 0.01, 0.03, 0.05, -0.01, 0.04, 0.03])
    assert significance.mean_estimate(d, 1 / 9).p == pytest.approx(0.03229987398986, rel=1e-10)
    assert significance.mean_estimate(np.full(5, 0.1), 1 / 9).p == 0


def test_mcnemar_is_statsmodels():
    a, b = np.random.default_rng(0).random((2, 200)) < [[0.8], [0.7]]
    table = stats.contingency.crosstab(a, b).count
    runs = {name: {"d": [[fit(~right, np.zeros(200))]]} for name, right in (("a", a), ("b", b))}
    (test,) = within.tests_on(results_of(runs), ["e/a", "e/b"], "d")
    assert test.p == pytest.approx(mcnemar(table, exact=True).pvalue)


@settings(max_examples=10)  # statsmodels collects garbage on every call
@given(st.lists(st.floats(0, 1), min_size=1, max_size=8))
def test_holm_is_statsmodels(p_values):
    assert significance.holm(p_values) == pytest.approx(multipletests(p_values, method="holm")[1])


@pytest.mark.parametrize("seed", range(6))
def test_critical_difference_parts_the_pairs_that_scikit_posthocs_does(seed):
    losses = np.random.default_rng(seed).normal(size=(20, 5)) + 0.6 * np.arange(5)
    found = significance.friedman(losses)
    parted = scikit_posthocs.posthoc_nemenyi_friedman(losses).to_numpy() < 0.05
    gaps = found.ranks[:, None] - found.ranks
    assert parted.any()
    assert (parted == (np.abs(gaps) >= found.critical_difference)).all()
    assert (parted.ravel() == (found.nemenyi(gaps.ravel()) < 0.05)).all()
    assert found.p == pytest.approx(stats.friedmanchisquare(*losses.T).pvalue)
