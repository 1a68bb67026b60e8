"""The tests of significance on published tables, and against other libraries."""

import baycomp
import numpy as np
import pandas as pd
import pytest
import scikit_posthocs
from helpers import TESTS
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats as scipy_stats
from statsmodels.stats.proportion import proportion_confint

from nnn_cli.analysis.inference import bayes, significance
from nnn_cli.api.stats import stats

PUBLISHED = TESTS / "oracles" / "published"
BENAVOLI = PUBLISHED / "benavoli_2017_means.csv"


def by_pair(rows):
    return {(row["a"], row["b"]): row for row in rows}


def chances(row):
    return [row["p_better"], row["p_equivalent"], row["p_worse"]]


def test_demsars_table_6():
    table = pd.read_csv(PUBLISHED / "demsar_2006_table6.csv")
    found = significance.friedman(table.filter(like="rank_").to_numpy())
    assert found.ranks == pytest.approx([3.143, 2.000, 2.893, 1.964], abs=5e-4)
    printed = [found.plain_statistic, found.iman_davenport, found.critical_difference]
    assert printed == pytest.approx([9.28, 3.69, 1.25], abs=0.005)
    assert found.iman_davenport_p == pytest.approx(scipy_stats.f.sf(found.iman_davenport, 3, 39))
    # Two AUCs are printed alike but ranked apart.
    table.iloc[:, :5].to_csv("auc.csv", index=False)
    (from_aucs,) = stats("auc.csv", metric="auc").to_dict()["friedman"]
    assert list(from_aucs["ranks"].values()) == pytest.approx([3.143, 2, 2.929, 1.929], abs=5e-4)


def test_garcia_and_herreras_table():
    path = PUBLISHED / "garcia_herrera_2008.csv"
    record = stats(path, significance="nemenyi").to_dict()
    (found,) = record["friedman"]
    assert list(found["ranks"].values()) == pytest.approx([2.1, 3.25, 2.2, 4.333, 3.117], abs=5e-4)
    statistics = [found[key] for key in ("statistic_without_ties", "statistic", "iman_davenport")]
    assert statistics == pytest.approx([39.647, 39.913, 14.309], abs=5e-4)
    nemenyi = scikit_posthocs.posthoc_nemenyi_friedman(pd.read_csv(path, index_col=0))
    for pair in record["pairs"]:
        expected = max(nemenyi.loc[pair["a"], pair["b"]], found["p"])
        assert pair["nemenyi_p"] == pytest.approx(expected)


def test_benavolis_wilcoxon_and_bayesian_signed_ranks():
    record = stats(BENAVOLI, significance="bayes", rope=1).to_dict()
    pairs = by_pair(record["pairs"])
    # The paper corrects for continuity, and scipy's default, which we follow, does not.
    printed = {("nbc", "j48"): 0.463, ("aode", "hnb"): 0.654, ("aode", "j48"): 0.077}
    assert {key: pairs[key]["wilcoxon_p"] for key in printed} == pytest.approx(printed, abs=0.004)
    assert chances(pairs["nbc", "aode"]) == pytest.approx([0, 0.13, 0.87], abs=0.012)
    assert chances(pairs["aode", "hnb"]) == pytest.approx([0, 0.97, 0.03], abs=0.012)
    assert pairs["aode", "hnb"]["finding"] == "equivalent"
    assert record["bayes"] == stats(BENAVOLI, rope=0.01).to_dict()["bayes"]


def test_benavolis_correlated_t():
    folds = pd.read_csv(PUBLISHED / "benavoli_2017_set1_folds.csv")
    gain = significance.mean_estimate((folds.nbc - folds.aode).to_numpy(), test_share=1 / 9)
    assert bayes.correlated_t(gain, rope=1) == pytest.approx([0, 0.0457, 0.9543], abs=5e-5)
    expected = baycomp.two_on_single(folds.nbc.to_numpy(), folds.aode.to_numpy(), 2.5, runs=10)
    assert bayes.correlated_t(gain, rope=2.5) == pytest.approx(expected)


def test_bayesian_signed_ranks_are_baycomps():
    a, b = np.random.default_rng(0).normal(0.8, 0.02, (2, 12))
    expected = baycomp.SignedRankTest.probs(a, b, 0.01, nsamples=20_000, random_state=0)
    assert bayes.signed_rank(tuple(a - b), 0.01) == pytest.approx(expected, abs=0.015)


@settings(max_examples=40)
@given(st.integers(0, 1000), st.sampled_from([2, 5, 8, 14, 50, 51]), st.sampled_from([3, 10**6]))
def test_wilcoxon_is_scipys(seed, n, reach):
    random = np.random.default_rng(seed)
    differences = random.integers(1, reach, n) * random.choice([-1, 1, 1], n)
    expected = scipy_stats.wilcoxon(differences).pvalue
    assert significance.signed_ranks(np.append(differences, 0)).p == pytest.approx(expected)


@given(st.integers(0, 50), st.integers(1, 50))
def test_wilsons_interval_is_statsmodels(right, wrong):
    expected = proportion_confint(right, right + wrong, method="wilson")
    found = significance.wilson_interval(right / (right + wrong), right + wrong)
    assert found == pytest.approx(expected, abs=1e-12)


def test_unanimous_ranks_give_a_finite_p():
    found = significance.friedman(np.tile([1.0, 2, 3], (2, 1)))
    assert found.iman_davenport_p == pytest.approx(1 / 6)
