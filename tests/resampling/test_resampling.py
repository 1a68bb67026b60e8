from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import model_selection
from sklearn.naive_bayes import GaussianNB

import nnn_cli
from nnn_cli import InputError
from nnn_cli.data.in_memory import from_table
from nnn_cli.options import Splitting
from nnn_cli.resampling.learning_curve import with_share_of_training
from nnn_cli.resampling.resample import resample
from nnn_cli.schema import checked

labels = st.lists(st.integers(0, 5), min_size=10, max_size=80)


def dataset(labels, groups=None):
    data = from_table("d", np.zeros((len(labels), 1)), labels)
    return data if groups is None else replace(data, groups=np.array(groups), group_column="g")


def splits(data, own=None, **protocol):
    return resample(checked(Splitting, protocol), data, Path(), own)


def rows_tested(resampled):
    return [[split.test.tolist() for split in run] for run in resampled.runs]


@given(labels, st.integers(2, 9), st.booleans())
def test_folds_test_every_row_once_and_evenly(labels, folds, stratify):
    labels, design = np.array(labels), {"folds": folds, "runs": 1, "stratify": stratify}
    (run,) = splits(dataset(labels), **design).runs
    tests = [split.test for split in run]
    assert sorted(np.concatenate(tests)) == list(range(len(labels)))
    assert sorted([*run[0].train, *run[0].test]) == list(range(len(labels)))
    assert np.ptp([len(test) for test in tests]) <= 1
    assert np.array_equal(splits(dataset(5 - labels), **design).runs[0][0].test, tests[0])
    if stratify:
        assert np.ptp([np.bincount(labels[t], minlength=6) for t in tests], axis=0).max() <= 1


@given(
    st.lists(st.tuples(st.integers(0, 2), st.integers(0, 15)), min_size=6, max_size=60),
    st.sampled_from(
        [{"folds": 3}, {"folds": 3, "stratify": False}, {"holdout": 0.3}, {"folds": "loo"}]
    ),
)
def test_a_group_is_never_on_both_sides(rows, protocol):
    labels, groups = np.array([*rows, (0, 20), (1, 21), (0, 22), (1, 23)]).T
    data = dataset(labels, groups)
    found = splits(data, runs=2, **protocol)
    assert found.design.grouped
    for run in found.runs + with_share_of_training(found.runs, 0.5, data, 0):
        for split in run:
            assert len(split.test) and len(split.train)
            assert not set(groups[split.test]) & set(groups[split.train])
            assert np.isin(groups, groups[split.train]).sum() == len(split.train)


def test_grouped_folds_share_out_a_rare_class_and_differ_between_runs():
    groups = np.repeat(np.arange(50), 3)
    found = splits(dataset(groups < 5, groups), folds=5, runs=2)
    assert {int((groups[split.test] < 5).sum()) for run in found.runs for split in run} == {3}
    assert len(set(found.design.rows_digests)) == 2


@given(labels, st.floats(0.1, 0.8))
def test_a_holdout_has_its_share_of_every_class(labels, share):
    labels = np.array(labels)
    (split,), _ = splits(dataset(labels), holdout=share, runs=2).runs
    assert abs(len(split.test) - share * len(labels)) <= 0.5 + 1e-9
    shares = np.bincount(labels[split.test], minlength=6) - share * np.bincount(labels, minlength=6)
    assert np.abs(shares).max() < 2.5


def test_each_scheme_declares_its_runs():
    data = dataset(np.arange(30) % 3)
    for protocol, n_runs, n_folds in [
        ({}, 5, 5),
        ({"folds": 2}, 5, 2),
        ({"holdout": 0.2}, 10, 1),
        ({"folds": "loo"}, 1, 30),
        ({"folds": 30}, 1, 30),
    ]:
        found = splits(data, **protocol)
        assert (len(found.runs), len(found.runs[0])) == (n_runs, n_folds)
        assert found.design.leaves_one_out == (n_folds == 30)
        assert len(set(found.design.rows_digests)) == n_runs


def test_a_learning_curve_nests_its_rows_and_keeps_a_rare_class():
    data = dataset([0] * 95 + [1] * 5)
    runs = splits(data, holdout=0.2, runs=1).runs
    tenth, half, whole = (with_share_of_training(runs, s, data, 0)[0][0] for s in (0.1, 0.5, 1))
    assert set(tenth.train) < set(half.train) < set(whole.train) == set(runs[0][0].train)
    assert (len(tenth.train), len(half.train), set(data.labels[tenth.train])) == (8, 40, {0, 1})
    assert np.array_equal(tenth.test, whole.test)


def test_a_splitter_gives_its_own_rows_and_is_seeded_if_need_be():
    data = dataset(np.arange(20) % 2)
    repeated = model_selection.RepeatedKFold(n_splits=4, n_repeats=3, random_state=0)
    found = rows_tested(splits(data, repeated))
    assert [len(run) for run in found] == [4, 4, 4]
    assert [test for run in found for test in run] == [list(t) for _, t in repeated.split(data.X)]
    shuffled = model_selection.ShuffleSplit(10, test_size=0.1, random_state=0)
    assert [len(run) for run in splits(data, shuffled).runs] == [1] * 10
    unseeded = model_selection.KFold(shuffle=True)
    assert rows_tested(splits(data, unseeded)) == rows_tested(splits(data, unseeded))


@pytest.mark.parametrize(
    ("own", "protocol", "message"),
    [
        ([([0, 1], [1, 2])], {}, "row 1 on both sides"),
        ([([0, 1], [20])], {}, "out of range"),
        ([([0, 1], [])], {}, "neither of them empty"),
        ([([0, 2], [1, 4])], {}, "test row 2 and train on other rows with the same 'g'"),
        (model_selection.KFold(50), {}, "KFold cannot split d"),
        (None, {"folds": 11}, "from the 10 groups"),
        (None, {"folds": 1}, "from 2 up"),
        (None, {"folds": 2, "holdout": 0.5}, "two ways to split"),
        (None, {"holdout": 0.99}, "no rows of d to train on"),
    ],
)
@pytest.mark.filterwarnings("ignore:The groups parameter")
def test_bad_splits_are_refused(own, protocol, message):
    with pytest.raises(InputError, match=message):
        splits(dataset(np.arange(20) % 2, np.arange(20) // 2), own, **protocol)


def test_runs_with_different_test_rows_score_as_in_scikit_learn():
    random = np.random.default_rng(0)
    y = random.integers(0, 3, 90)
    X = pd.DataFrame(random.normal(y[:, None], 1, (90, 2)))
    splitter = model_selection.ShuffleSplit(6, test_size=0.3, train_size=0.5, random_state=0)
    found = nnn_cli.compare({"d": (X, y)}, GaussianNB(), splits=splitter, jobs=1).results
    expected = model_selection.cross_val_score(GaussianNB(), X, y, cv=splitter)
    assert found.accuracy[0] == pytest.approx(expected.mean())


def test_exported_folds_come_back_as_splits(nnn, csv):
    command = ("compare", "--dataset", csv, "--model", "nb", "--jobs", 1, "--format", "json")
    design = ("--holdout", 0.25, "--runs", 3)
    nnn("folds", "--dataset", csv, *design, "--output", "splits.csv")
    ours = nnn(*command, *design).json
    theirs = nnn(*command, "--splits", "splits.csv").json
    assert (theirs["fitted"], theirs["results"][0]["accuracy"]) == (
        0,
        ours["results"][0]["accuracy"],
    )
