"""The stack on copied rows, and on few groups of one class each."""

import numpy as np
import pandas as pd
import pytest
from imblearn.over_sampling import RandomOverSampler
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss

from nnn_cli import InputError, NNNStackClassifier, load_model, save_model
from nnn_cli.copies import Copies, copies_in, row_hashes
from nnn_cli.models.stack.joined_groups import with_equal_rows_joined
from nnn_cli.models.stack.recipes import EFFORTS


@pytest.mark.parametrize("effort", EFFORTS)
def test_oversampling_does_not_fool_it(effort):
    random = np.random.default_rng(0)
    y = np.arange(1200) % 6 == 0
    X = random.normal(size=(1200, 4)) + y[:, None] * [1, 0.5, 0, 0]
    rows = np.r_[np.arange(200), random.choice(np.flatnonzero(y[:200]), 130)]
    stack = NNNStackClassifier(effort=effort, random_state=0).fit(X[rows], y[rows])
    assert stack.component_scores_.max() < 0.8
    assert log_loss(y[200:], stack.predict_proba(X[200:]), sample_weight=1 + 4 * y[200:]) < 0.8


def binary_table(n_rows, n_columns, rare_share, random):
    y = random.random(n_rows) < rare_share
    chances = 0.4 + 0.2 * y[:, None] * (np.arange(n_columns) < 3)
    return 1.0 * (random.random((n_rows, n_columns)) < chances), y.astype(int)


@pytest.mark.parametrize("n_columns", [8, 10, 14])
@pytest.mark.parametrize("rare_share", [0.1, 0.35])
def test_an_over_samplers_copies_are_seen_among_natural_repeats(n_columns, rare_share):
    for seed in range(5):
        X, y = binary_table(500, n_columns, rare_share, np.random.default_rng(seed))
        more_X, more_y = RandomOverSampler(random_state=seed).fit_resample(X, y)
        assert copies_in(row_hashes(list(X.T)), list(X.T), y) is Copies.NONE
        assert copies_in(row_hashes(list(more_X.T)), list(more_X.T), more_y) is Copies.OVERSAMPLED


@pytest.mark.parametrize("n_columns", [8, 10])
def test_after_an_over_sampler_it_does_about_as_well_as_logistic_regression(n_columns):
    X, y = binary_table(2500, n_columns, 0.1, np.random.default_rng(0))
    sampled = RandomOverSampler(random_state=0).fit_resample(X[:500], y[:500])
    stack, peer = (
        NNNStackClassifier(random_state=0).fit(*sampled),
        LogisticRegression().fit(*sampled),
    )
    ours, theirs = (
        log_loss(y[500:], model.predict_proba(X[500:]), sample_weight=1 + 8 * y[500:])
        for model in (stack, peer)
    )
    assert ours < theirs + 0.1
    assert not stack.holds_rows


def copied_table():
    """Noise, so that a row's class can be known only from its copies."""
    random = np.random.default_rng(0)
    X = pd.DataFrame({"a": random.normal(size=150), "b": random.choice(["x", "y", None], 150)})
    X.loc[:3, "a"] = [np.nan, 0.0, 1.0, 2.0]
    return X, random.integers(0, 2, 150), random.choice(150, 600)


@pytest.mark.parametrize("effort", EFFORTS)
def test_copies_in_the_source_are_evidence_for_new_rows_that_equal_them(effort, tmp_path):
    X, y, rows = copied_table()
    stack = NNNStackClassifier(effort=effort, random_state=0).fit(X.iloc[rows], y[rows])
    seen = np.unique(rows)
    probabilities = stack.predict_proba(X.iloc[seen])
    assert probabilities[np.arange(len(seen)), y[seen]].min() >= 0.8
    assert log_loss(y, stack.predict_proba(X.assign(a=X.a[::-1].to_numpy() + 0.01))) < 0.8
    with pytest.raises(InputError, match="with_rows"):
        save_model(stack, tmp_path / "model.nnn")
    save_model(stack, tmp_path / "model.nnn", with_rows=True)
    respelt = X.assign(a=X.a.replace(0.0, -0.0), b=pd.Categorical(X.b, ["z", "y", "x"]))
    loaded = load_model(tmp_path / "model.nnn")
    np.testing.assert_allclose(loaded.predict_proba(respelt.iloc[seen]), probabilities)


def test_copies_within_groups_or_of_the_whole_table_are_no_evidence():
    X, y, rows = copied_table()
    X, y = X.iloc[4:], y[4:]
    rows = rows[rows < len(y)]
    for taken, groups in [(np.tile(np.arange(len(y)), 3), None), (rows, rows)]:
        stack = NNNStackClassifier(components=["boosted-trees"], random_state=0)
        assert stack.fit(X.iloc[taken], y[taken], groups).predict_proba(X).max() < 0.8


def test_natural_repeats_stay_apart_and_copies_join_their_groups():
    random, singly = np.random.default_rng(0), np.arange(300)
    X = random.integers(0, 3, (300, 3)).astype(float)
    for y in (X[:, 0] > 0, X[:, 0] + random.normal(size=300) > 1):
        assert copies_in(row_hashes(list(X.T)), list(X.T), y.astype(int)) is Copies.NONE
    X, y = np.tile(random.normal(size=150), 2), singly % 2
    joined = with_equal_rows_joined(singly // 3, row_hashes([X]))
    assert copies_in(row_hashes([X]), [X], y) is Copies.THROUGHOUT
    assert joined.tolist() == (singly % 150 // 3).tolist()


@pytest.mark.parametrize("effort", EFFORTS)
@pytest.mark.parametrize("n_groups", [2, 4])
def test_few_groups_of_one_class_each_do_not_invert_it(effort, n_groups):
    """So few rows give scores that vary widely, so the test takes the mean of several tables."""
    groups = np.arange(40).repeat(15)
    y, seen, scores = groups % 2, groups < n_groups, []
    for seed in range(5):
        X = np.random.default_rng(seed).normal(size=(600, 3)) + y[:, None] * [1.0, 0.5, 0]
        stack = NNNStackClassifier(effort=effort, random_state=0)
        stack.fit(X[seen], y[seen], groups[seen])
        peer = LogisticRegression().fit(X[seen], y[seen])
        scores.append([model.score(X[~seen], y[~seen]) for model in (stack, peer)])
    ours, peers = np.mean(scores, axis=0)
    assert ours > (0.5 if n_groups == 2 else peers - 0.1)
