from contextlib import suppress

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from nnn_cli import InputError, NaiveBayesClassifier, load_dataset
from nnn_cli.data.load import from_table
from nnn_cli.experiment.prepare import Prepared
from nnn_cli.experiment.spec import Spec, parse_grid
from nnn_cli.experiment.splits import Protocol


@given(st.lists(st.integers(0, 5), min_size=10, max_size=80), st.integers(2, 10), st.booleans())
def test_folds_test_every_row_once_and_evenly(labels, folds, stratify):
    labels = np.array(labels)
    (run,) = Protocol(folds=folds, runs=1, stratify=stratify).splits("d", len(labels), None)
    tests = [split.rows(labels)[1] for split in run]
    assert sorted(np.concatenate(tests)) == list(range(len(labels)))
    assert sorted(np.concatenate(run[0].rows(labels))) == list(range(len(labels)))
    assert np.ptp([len(test) for test in tests]) <= 1
    assert np.array_equal(run[0].rows(5 - labels)[1], tests[0])
    if stratify:
        assert np.ptp([np.bincount(labels[t], minlength=6) for t in tests], axis=0).max() <= 1


def test_shared_bins_give_what_the_estimator_finds_alone(csv):
    data = load_dataset(csv)
    prepared, y = Prepared(data, np.arange(80), np.arange(80, 120)), data.y[:80]
    alone, shared = (
        NaiveBayesClassifier().fit(train, y).predict_proba(test)
        for train, test in map(prepared.form, ("raw", "cut"))
    )
    np.testing.assert_array_equal(alone, shared)


@pytest.mark.parametrize("form", ["raw", "cut", "numbers", "bins"])
def test_test_rows_do_not_reach_training(csv, form):
    data, rows = load_dataset(csv), (np.arange(60), np.arange(60, 120))
    X, y = data.X.astype({"region": str}), data.y.copy()
    X.loc[60:, ["age", "region"]], y[60:] = [500.0, "moon"], "mild"
    both = [Prepared(d, *rows) for d in (data, from_table("changed", X, y))]
    assert pd.DataFrame.equals(*(pd.DataFrame(p.form(form)[0]) for p in both))
    if form == "cut":
        assert not pd.DataFrame.equals(*(p.form(form, once=True)[0] for p in both))


def test_numbers_are_imputed_scaled_and_one_hot(csv):
    train, test = Prepared(load_dataset(csv), np.arange(80), np.arange(80, 120)).form("numbers")
    assert train.shape[1] == test.shape[1] == 2 + 1 + 3
    np.testing.assert_allclose(
        [train[:, :2].mean(0), train[:, :2].var(0)], [[0, 0], [1, 1]], atol=1e-12
    )
    assert (test[:, 3:].sum(axis=1) == 1).all()


@pytest.mark.parametrize(
    "text", ["nnn(3)", "nnn(m=open('x','w'))", "nnn(m=1", "nnn(m=1,m=2)", "nnn(**{})", "nnn()()"]
)
def test_arguments_are_only_literals(text):
    with pytest.raises(InputError, match="name=literal"):
        Spec.parse(text)


@given(st.dictionaries(st.sampled_from(["m", "C"]), st.integers() | st.text() | st.none()))
def test_specs_round_trip(arguments):
    for name in ("nnn", "a.b.C", "my (old) files/m.py:M"):
        assert Spec.parse(str(Spec(name, arguments))) == Spec(name, arguments)


@given(st.text("nm=(),'1.[]{}: *\\\n\0"))
def test_any_text_parses_or_is_explained(text):
    with suppress(InputError):
        assert Spec.parse(text).name in text
    with suppress(InputError):
        assert all(parse_grid([text]).values())


def test_grids():
    found = parse_grid(["m=1,2.5", "smoothing=floor,add-one", "sizes=(1,2),(3,)"])
    assert found == {"m": [1, 2.5], "smoothing": ["floor", "add-one"], "sizes": [(1, 2), (3,)]}
