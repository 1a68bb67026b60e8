"""Tests and intervals on one data set, under each kind of design."""

import numpy as np
import pytest
import statsmodels.api as sm
from made_up import fit, folds_of, results, results_of
from scipy import stats
from sklearn import metrics

from nnn_cli import InputError
from nnn_cli.analysis.inference import within
from nnn_cli.analysis.inference.decision import Finding
from nnn_cli.analysis.inference.intervals import score_interval


def one_test(a, b, design, measure="accuracy", **study):
    found = results_of({"a": {"d": a}, "b": {"d": b}}, design, **study)
    return next(iter(within.tests_on(found, ["e/a", "e/b"], "d", measure)), None)


def noisy(truth, share_right, random):
    return np.where(random.random(len(truth)) < share_right, truth, 1 - truth)


def test_hold_out_takes_its_correction_from_the_real_row_counts():
    random = np.random.default_rng(0)
    truth = random.integers(0, 2, 200)
    tests = [random.choice(200, 60, replace=False) for _ in range(6)]
    a, b = (
        [folds_of(noisy(truth, share, random), truth, [rows]) for rows in tests]
        for share in (0.8, 0.7)
    )
    right = [[(one.predicted == one.truth).mean() for (one,) in runs] for runs in (a, b)]
    leads = np.subtract(*right)
    error = np.sqrt((1 / 6 + 60 / 140) * leads.var(ddof=1))
    found = one_test(a, b, "corrected t")
    assert found.p == pytest.approx(2 * stats.t.sf(abs(leads.mean()) / error, 5))
    assert found.interval == pytest.approx(stats.t.interval(0.95, 5, leads.mean(), error))
    assert one_test(a[:1], b[:1], "corrected t").method.name == "McNemar"


def test_reruns_of_the_same_folds_are_no_further_evidence():
    random = np.random.default_rng(1)
    truth, tests = random.integers(0, 2, 200), np.split(np.arange(200), 4)
    a, b = (folds_of(noisy(truth, share, random), truth, tests) for share in (0.8, 0.7))
    once = one_test([a], [b], "corrected t")
    assert one_test([a] * 20, [b] * 20, "corrected t").p == pytest.approx(once.p)


@pytest.mark.parametrize(
    ("n_runs", "n_folds", "dof"), [(5, 5, 9), (1, 5, 4), (5, 2, 9), (5, 10, 4), (1, 20, 2)]
)
def test_the_corrected_t_has_its_calibrated_degrees_of_freedom(n_runs, n_folds, dof):
    random = np.random.default_rng(1)
    truth = random.integers(0, 2, 200)
    splits = [np.split(random.permutation(200), n_folds) for _ in range(n_runs)]
    a, b = ([folds_of(noisy(truth, s, random), truth, t) for t in splits] for s in (0.8, 0.7))
    right = [[(f.predicted == f.truth).mean() for run in runs for f in run] for runs in (a, b)]
    leads = np.subtract(*right)
    error = np.sqrt((1 / len(leads) + 1 / (n_folds - 1)) * leads.var(ddof=1))
    assert one_test(a, b, "corrected t").p == pytest.approx(
        2 * stats.t.sf(leads.mean() / error, dof)
    )


def test_the_same_one_row_lead_in_two_folds_proves_nothing():
    truth, tests = np.zeros(100, int), np.split(np.arange(100), 2)
    a, b = folds_of(truth, truth, tests), folds_of(np.arange(100) % 50 == 0, truth, tests)
    assert one_test([a], [b], "corrected t").p > 0.3


def test_log_loss_on_one_split_is_the_paired_t_on_its_rows():
    random = np.random.default_rng(2)
    truth, p = random.integers(0, 3, 80), random.dirichlet(np.ones(3), (2, 80))
    a, b = ([[fit(truth, truth, probabilities=one)]] for one in p)
    losses = -np.log(p[:, np.arange(80), truth])
    expected = stats.ttest_rel(*losses)
    found = one_test(a, b, "mcnemar", "log_loss")
    assert (found.difference, found.p) == pytest.approx(
        (np.subtract(*losses).mean(), expected.pvalue)
    )
    assert found.interval == pytest.approx(tuple(expected.confidence_interval()))


def test_a_log_loss_on_one_split_is_only_as_sure_as_its_rare_rows_allow():
    truth, p = (np.arange(60) < 4).astype(int), np.random.default_rng(2).uniform(0.02, 0.2, 60)
    found = results_of({"a": {"d": scored(truth, p)[0]}}, "mcnemar")
    losses = -np.log(np.where(truth, p, 1 - p))
    logs = stats.t.interval(0.95, 4 - 1, np.log(losses.mean()), stats.sem(losses) / losses.mean())
    assert score_interval(found, "e/a", "d", "log_loss") == pytest.approx(np.exp(logs))


def test_copies_of_a_row_in_one_group_are_one_observation():
    random = np.random.default_rng(3)
    truth = random.integers(0, 2, 40)
    a, b = noisy(truth, 0.7, random), noisy(truth, 0.6, random)
    groups = np.repeat(np.arange(40), 25)

    def runs(predicted, **more):
        return [[fit(predicted[groups], truth[groups], **more)]]

    assert one_test(runs(a), runs(b), "mcnemar").p < 0.001
    grouped = one_test(runs(a, groups=groups), runs(b, groups=groups), "mcnemar")
    assert grouped.p == pytest.approx(
        stats.ttest_rel(1.0 * (a == truth), 1.0 * (b == truth)).pvalue
    )
    assert grouped.p > 0.05
    found = results_of({"a": {"d": runs(a, groups=groups)}}, "mcnemar")
    as_t = 2 * stats.norm.sf(stats.t.ppf(0.975, 39))
    of_groups = sm.stats.proportion_confint(39 * np.mean(a == truth), 39, as_t, "wilson")
    assert score_interval(found, "a", "d", "accuracy") == pytest.approx(of_groups)


@pytest.mark.parametrize("measure", ["accuracy", "balanced_accuracy", "auc", "f1", "sensitivity"])
@pytest.mark.parametrize("design", ["mcnemar", "corrected t"])
def test_guessing_by_patient_is_rarely_told_from_the_majority(design, measure):
    random, n_tries, found_better = np.random.default_rng(4), 60, 0
    groups = np.repeat(np.arange(30), 8)
    tests = np.split(np.arange(240), 1 if design == "mcnemar" else 5)
    for _ in range(n_tries):
        truth, guess = random.integers(0, 2, 30)[groups], random.random(30)[groups]
        a, b = (
            [
                [
                    fit(p[rows] > 0.5, truth[rows], rows, classes="ab", n_train=192, **more)
                    for rows in tests
                    for more in [{"groups": groups[rows], "probabilities": np.c_[1 - p, p][rows]}]
                ]
            ]
            for p in (guess, np.full(240, 0.4))
        )
        found_better += one_test(a, b, design, measure).decision.finding is Finding.BETTER
    assert found_better <= 4  # 1.5 are expected; rows taken as independent would give about 15


def test_three_positive_rows_cannot_show_a_difference_in_sensitivity():
    truth = (np.arange(300) % 100 == 0).astype(int)
    for design, n_folds in (("mcnemar", 1), ("corrected t", 10)):
        tests = np.split(np.arange(300), n_folds)
        a, b = (
            [[fit(p[rows], truth[rows], rows, classes="ab") for rows in tests]]
            for p in (truth, 0 * truth)
        )
        found = one_test(a, b, design, "sensitivity")
        assert (found.difference, found.interval) == (1, None)
        assert "fewer than 10 rows" in found.decision.evidence


def test_leave_one_out_gives_no_finding_and_says_why():
    random = np.random.default_rng(5)
    truth, tests = random.integers(0, 2, 60), np.arange(60)[:, None]
    a, b = noisy(truth, 0.9, random), noisy(truth, 0.6, random)
    found = one_test(*([folds_of(p, truth, tests, classes="ab")] for p in (a, b)), "mcnemar")
    assert found.p is None
    assert (found.decision.finding, found.interval) == (Finding.UNDECIDED, None)
    assert "use --folds 5" in found.decision.evidence


def test_f1_on_one_split_has_the_exact_jackknifes_error():
    random = np.random.default_rng(5)
    truth = random.integers(0, 2, 60)
    a, b = noisy(truth, 0.9, random), noisy(truth, 0.6, random)
    found = one_test(*([[fit(p, truth, classes="ab")]] for p in (a, b)), "mcnemar", "f1")
    without_each = [
        metrics.f1_score(truth[kept], a[kept]) - metrics.f1_score(truth[kept], b[kept])
        for kept in ~np.eye(60, dtype=bool)
    ]
    t = found.difference / (np.sqrt(59) * np.std(without_each))
    assert found.p == pytest.approx(2 * stats.t.sf(t, truth.sum() - 1))


def scored(truth, *scores):
    return [[[fit(p > 0.5, truth, classes="ab", probabilities=np.c_[1 - p, p])]] for p in scores]


def two_rankings(n_rows=300):
    random = np.random.default_rng(9)
    truth = (random.random(n_rows) < 0.3).astype(int)
    return truth, *(np.round((gap * truth + random.random(n_rows)) / 2, 2) for gap in (0.4, 0.3))


def test_auc_on_one_split_is_delongs_test_as_his_paper_writes_it():
    truth, *scores = two_rankings()
    wins = np.array([np.heaviside(p[truth == 1, None] - p[truth == 0], 0.5) for p in scores])
    covariance = (
        np.cov(wins.mean(axis=2)) / wins.shape[1] + np.cov(wins.mean(axis=1)) / wins.shape[2]
    )
    z = np.subtract(*wins.mean(axis=(1, 2))) / np.sqrt([1, -1] @ covariance @ [1, -1])
    found = one_test(*scored(truth, *scores), "mcnemar", "auc")
    assert (found.method.name, found.p) == ("DeLong", pytest.approx(2 * stats.norm.sf(abs(z))))


def test_average_precision_on_one_split_has_scipys_bootstrap_error():
    truth, a, b = two_rankings()

    def lead(truth, a, b):
        return metrics.average_precision_score(truth, a) - metrics.average_precision_score(truth, b)

    error = stats.bootstrap(
        (truth, a, b), lead, paired=True, n_resamples=400, method="basic", rng=0
    )
    found = one_test(*scored(truth, a, b), "mcnemar", "average_precision")
    reach = stats.t.ppf(0.975, min(np.bincount(truth)) - 1) * error.standard_error
    assert np.ptp(found.interval) / 2 == pytest.approx(reach, rel=0.1)


@pytest.mark.parametrize("measure", ["auc", "f1", "balanced_accuracy", "mcc", "log_loss", "rmse"])
def test_sorting_the_rows_moves_no_interval_beyond_the_bootstraps_own_error(measure):
    columns = two_rankings()
    order = np.argsort(columns[1])
    plain, ordered = (
        np.ptp(one_test(*scored(*one), "mcnemar", measure).interval)
        for one in (columns, [column[order] for column in columns])
    )
    assert ordered == pytest.approx(plain, rel=0.08 if measure == "rmse" else 1e-9)


def test_nine_rows_cannot_show_two_models_equivalent():
    truth, tests = np.arange(9) % 2, np.split(np.arange(9), 3)
    runs = [folds_of(truth, truth, tests)]
    assert one_test(runs, runs, "corrected t", significance="bayes").chances is None
    truth, tests = np.arange(900) % 2, np.split(np.arange(900), 10)
    runs = [folds_of(truth, truth, tests)]
    found = one_test(runs, runs, "corrected t", significance="bayes")
    assert found.decision.finding is Finding.EQUIVALENT


def test_a_bayesian_lead_on_one_set_needs_as_much_as_a_classical_one():
    random, chances = np.random.default_rng(10), []
    truth, tests = random.integers(0, 2, 200), np.split(np.arange(200), 5)
    for share in np.linspace(0.7, 0.9, 30):
        a, b = ([folds_of(noisy(truth, s, random), truth, tests)] for s in (share, 0.65))
        found = one_test(a, b, "corrected t", significance="bayes", rope=0)
        assert found.decision.finding.differs == (found.p <= 0.05)
        chances.append(found.chances.better)
    assert any(0.95 < chance < 0.975 for chance in chances)


def test_mcnemars_interval_holds_zero_when_the_test_finds_nothing():
    found = results({"a": {"d": [55]}, "b": {"d": [50]}})
    (test,) = within.tests_on(found, ["e/a", "e/b"], "d")
    assert test.p == 0.0625
    assert test.interval[0] < 0 < 0.05 < test.interval[1]


def test_other_folds_are_not_paired():
    a, b = ([[fit([0, 1], [0, 1], rows)]] for rows in ([0, 1], [1, 2]))
    with pytest.raises(InputError, match="cannot be paired"):
        one_test(a, b, "corrected t")


def test_a_lead_in_sensitivity_counts_only_for_a_model_that_knows_something():
    random = np.random.default_rng(6)
    truth = (random.random(400) < 0.2).astype(int)
    guessing, knowing, majority = (
        [[fit(predicted, truth, classes="ab")]]
        for predicted in (random.integers(0, 2, 400), noisy(truth, 0.8, random), 0 * truth)
    )
    void = one_test(guessing, majority, "mcnemar", "sensitivity")
    assert (void.p, void.interval, void.difference > 0.4) == (None, None, True)
    assert void.decision.finding is Finding.UNDECIDED
    assert one_test(knowing, majority, "mcnemar", "sensitivity").decision.finding is Finding.BETTER


def test_seeds_that_disagree_significantly_prove_nothing():
    found = results({"a": {"d": [80, 80, 30, 30]}, "b": {"d": [50]}})
    assert within.tests_on(found, ["e/a", "e/b"], "d")[0].p == pytest.approx(0.5)


@pytest.mark.parametrize("measure", ["accuracy", "auc"])
def test_the_majoritys_collapse_under_leave_one_out_is_no_win_for_noise(measure):
    random, truth = np.random.default_rng(7), np.arange(60) % 2

    def left_out(p):
        return [folds_of(p > 0.5, truth, np.arange(60)[:, None], np.c_[1 - p, p], classes="ab")]

    majority = left_out((30 - truth) / 59)
    void = one_test(left_out(random.random(60)), majority, "mcnemar", measure)
    assert void.p is None
    assert void.decision.finding is Finding.UNDECIDED


@pytest.mark.parametrize("repeats", [False, True])
def test_folds_that_agree_on_a_net_lead_of_one_row_prove_nothing(repeats):
    place, truth = np.arange(120) % 40, np.zeros(120, int)
    tests = [np.arange(40)] * 3 if repeats else np.split(np.arange(120), 3)
    a, b = folds_of(place < 5, truth, tests), folds_of(place >= 34, truth, tests)
    found = one_test([a], [b], "corrected t")
    assert found.p > 0.5
    assert found.interval[0] < 0 < found.interval[1]


def test_the_interval_of_calibration_error_is_centred_on_the_pooled_difference():
    random = np.random.default_rng(8)
    p = random.random(200)
    truth, tests = (random.random(200) < p).astype(int), np.split(np.arange(200), 10)
    a, b = (
        [folds_of(q > 0.5, truth, tests, np.c_[1 - q, q], classes="ab")] for q in (p, 0 * p + 0.35)
    )
    found = one_test(a, b, "corrected t", "calibration_error")
    assert np.mean(found.interval) == pytest.approx(found.difference)


def test_specificity_rests_on_the_negative_rows():
    truth = np.arange(1000) < 12
    a, b = ([[fit(p, truth, classes="ab")]] for p in (truth, np.arange(1000) < 300))
    assert one_test(a, b, "mcnemar", "specificity").decision.finding is Finding.BETTER
