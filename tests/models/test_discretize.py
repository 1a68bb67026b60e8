import numpy as np
import pandas as pd
import pytest
from helpers import oracle
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import entropy

from nnn_cli import MDLDiscretizer, load_dataset
from nnn_cli.data.catalogue import built_in
from nnn_cli.data.remote.fetch import Fetcher

WEKA = oracle("weka_mdl_cuts")["cuts"]


def cuts(x, y):
    return MDLDiscretizer().fit(np.array(x, float)[:, None], y).cut_points_[0].tolist()


@pytest.mark.parametrize("file", WEKA)
def test_cut_points_are_wekas(suite, file):
    entry = next(entry for entry in built_in().values() if entry.file.name == file)
    data = load_dataset(Fetcher().locate(entry.file))
    found = dict(zip(data.X, MDLDiscretizer().fit(data.X, data.y).cut_points_, strict=True))
    assert {name: found[name].tolist() for name in WEKA[file]} == WEKA[file]


def test_cases_confirmed_with_weka():
    assert cuts([1, 1, 1, 1, 2, 2, 3, 3, 3, 3], list("AAAAABBBBB")) == [1.5]
    assert cuts([1, 2, 3, 4, 5], list("AAAAB")) == [4.5]


def test_a_value_on_a_cut_falls_below_it_and_missing_stays_missing():
    fitted = MDLDiscretizer().fit([[1.0]] * 5 + [[2.0]] * 5, list("AAAAABBBBB"))
    found = fitted.transform([[1.5], [np.nextafter(1.5, 2)], [np.nan]])
    np.testing.assert_array_equal(found.ravel(), [0, 1, np.nan])


@pytest.mark.parametrize("low", [np.nextafter(1, 2), 1.7e308])
def test_neighbouring_doubles_are_parted(low):
    X = [[low]] * 5 + [[np.nextafter(low, np.inf)]] * 5
    assert MDLDiscretizer().fit_transform(X, list("AAAAABBBBB"))[4:6, 0].tolist() == [0, 1]


def test_nominal_columns_pass_through():
    X = pd.DataFrame({"x": [1.0] * 5 + [2.0] * 5, "c": list("uvuvuvuvuv")})
    assert MDLDiscretizer().fit_transform(X, list("AAAAABBBBB"))[5].tolist() == [1, "v"]


def by_the_book(x, y):
    def h(labels):
        return entropy(np.bincount(labels), base=2)

    def within(cut):
        return round(sum(len(part) * h(part) for part in (y[x <= cut], y[x > cut])) / len(y), 11)

    values = np.unique(x)
    if len(values) < 2:
        return []
    cut = min((values[1:] + values[:-1]) / 2, key=within)
    low, gain = x <= cut, h(y) - within(cut)
    delta = np.log2(3 ** len(set(y)) - 2) - len(set(y)) * h(y)
    delta += sum(len(set(part)) * h(part) for part in (y[low], y[~low]))
    if not gain > max(0, (np.log2(len(y) - 1) + delta) / len(y)):
        return []
    return [*by_the_book(x[low], y[low]), cut, *by_the_book(x[~low], y[~low])]


@given(st.lists(st.tuples(st.integers(0, 9), st.integers(0, 3), st.integers(1, 9)), min_size=1))
def test_agrees_with_the_plain_rule(runs):
    x, y, repeats = np.array(runs).T
    x, y = np.repeat(x, repeats), np.repeat(y, repeats)
    assert cuts([*x, np.nan], [*y, 0]) == by_the_book(x, y)
