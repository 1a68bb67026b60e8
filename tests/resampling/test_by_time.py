"""Splits by time, against scikit-learn's and by their own rules."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from helpers import TESTS
from hypothesis import given
from hypothesis import strategies as st
from sklearn.model_selection import TimeSeriesSplit, cross_val_score
from sklearn.naive_bayes import GaussianNB

import nnn_cli
from nnn_cli import InputError
from nnn_cli.resampling.by_time import forward_folds

DAYS = pd.date_range("2019-11-20", periods=90, freq="3D")
SHUFFLE = np.random.default_rng(0).permutation(90)
SPY = """
import numpy as np
class Spy:
    nnn_input = "raw"
    def __init__(self, unused=0): pass
    def fit(self, X, y):
        assert list(X) == ["x", "clock"] and X.clock.is_monotonic_increasing
        self.latest, self.label = X.clock.max(), y[0]
    def predict(self, X):
        assert X.clock.min() > self.latest or X.clock.max() == self.latest
        return np.full(len(X), self.label)
"""


def visits(when):
    random = np.random.default_rng(1)
    y = random.integers(0, 2, 90)
    table = pd.DataFrame(
        {"when": when, "x": y + random.normal(size=90), "clock": range(90), "y": y}
    )
    return table.iloc[SHUFFLE]


@given(st.integers(12, 200), st.integers(2, 10))
def test_distinct_times_give_scikit_learns_splits(n_rows, n_folds):
    ours = forward_folds(np.arange(n_rows), None, n_folds)
    for split, (train, test) in zip(
        ours, TimeSeriesSplit(n_folds).split(range(n_rows)), strict=True
    ):
        assert (split.train.tolist(), split.test.tolist()) == (train.tolist(), test.tolist())


@given(st.lists(st.integers(0, 30), min_size=20, max_size=80).filter(lambda t: len(set(t)) > 4))
def test_equal_times_stay_together_and_groups_on_one_side(times):
    times = np.array(times)
    groups = np.where(times == times.min(), -1, np.arange(len(times)) // 3)
    for split in forward_folds(times, groups, 3):
        assert times[split.train].max() < times[split.test].min()
        assert np.isin(times, times[split.test]).sum() == len(split.test)
        assert not set(groups[split.train]) & set(groups[split.test])


@pytest.mark.parametrize(
    "form",
    ["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%y", "%d %b %Y", "%B %d, %Y", "%Y%m%d", "%d-%b-%y",
     "%Y/%m/%d %H:%M", "%m/%d/%y %I:%M %p", "%a %d/%m/%Y", "%d. %m. %Y", "%H:%M %d/%m/%Y",
     "%y-%m-%d"],
)  # fmt: skip
def test_dates_as_people_write_them(form):
    visits(DAYS.strftime(form)).to_csv("d.csv", index=False)
    data = nnn_cli.load_dataset("d.csv", time="when", time_format=form if "%y" in form else None)
    assert data.times.tolist() == SHUFFLE.tolist()
    assert list(data.X) == ["x", "clock"]


@pytest.mark.parametrize(
    ("dates", "cause"),
    [
        (["01/02/2020", "02/01/2020", "03/04/2020"], "several ways"),
        (["13/02/2020", "02/13/2020", "03/04/2020"], "no format"),
        (["2020-01-01", "", "2020-01-03"], "the time is missing"),
        (["10062019", "11052020", "1012021"], "another order than as numbers"),
        (["6.2019", "12.2019", "1.2020"], "another order than as numbers"),
        (["2019.6", "2019.11", "2020.1"], "another order than as numbers"),
        (["March", "April", "May"], "no format"),
    ],
)
def test_doubtful_times_are_refused(dates, cause):
    visits(dates * 30).to_csv("d.csv", index=False)
    with pytest.raises(InputError, match=cause):
        nnn_cli.load_dataset("d.csv", time="when")


def test_the_figures_are_scikit_learns():
    table = visits(DAYS).drop(columns="clock")
    report = nnn_cli.compare(table, GaussianNB(), time="when", folds=4)
    ordered = table.sort_values("when")
    wanted = cross_val_score(GaussianNB(), ordered[["x"]], ordered.y, cv=TimeSeriesSplit(4))
    assert report.folds.accuracy.tolist() == pytest.approx(wanted)
    held = nnn_cli.compare(table, GaussianNB(), time="when", holdout=0.2).predictions
    assert sorted(held["index"]) == list(range(72, 90))


def test_inner_folds_keep_the_order(nnn):
    Path("spy.py").write_text(SPY)
    visits(DAYS).to_csv("d.csv", index=False)
    Path("s.yaml").write_text(
        "experiments: {e: {datasets: d.csv, time: when, folds: 2,"
        """ models: {spy: 'tune("spy.py:Spy", unused=[1, 2])'}}}"""
    )
    found = nnn("reproduce", "s.yaml", "--format", "json").json
    assert "passed over" not in str(found["warnings"])
    assert "forward in time by when" in found["tables"][0]["notes"][0]


def test_rows_in_time_order_get_advice(nnn):
    given = ("compare", "--dataset", TESTS / "inputs" / "time_order.csv", "--model", "majority")
    assert "Pass --time day" in nnn(*given, code=2).err
    assert "makes its own splits" in nnn(*given, "--time", "day", "--folds", "loo", code=2).err
