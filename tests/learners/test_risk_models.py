"""Logistic regression as a risk model: its penalty, its intercept and its odds ratios."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from helpers import TESTS

import nnn_cli

INPUTS = TESTS / "inputs"
PLAIN = "sklearn.linear_model.LogisticRegression(C=1e9)"
QUICK = {"folds": 3, "runs": 1, "jobs": 1}


def explained(data, model, **options):
    report = nnn_cli.compare(data, model, explain=True, **QUICK | options)
    terms = pd.DataFrame(report.to_dict()["coefficients"]).set_index("term")
    return terms, report.to_markdown()


@pytest.mark.parametrize("model", ["logistic", "lasso"])
def test_rare_events_do_not_flatten_it(model):
    terms, _ = explained(INPUTS / "rare_event.csv", model, positive="event")
    assert 2.2 < terms.odds_ratio["x"] < 2.5 and terms.low.isna().all()


@pytest.mark.parametrize("n_classes", [2, 3])
def test_a_lasso_that_keeps_no_column_gives_the_prevalence(n_classes):
    X = pd.DataFrame(np.random.default_rng(0).normal(size=(500, 3)), columns=list("abc"))
    y = np.minimum(np.arange(500) % 17, n_classes - 1)
    model = nnn_cli.compare({"d": (X, y)}, {"m": "lasso(C=0.001)"}, **QUICK).fit("m")
    np.testing.assert_allclose(model.predict_proba(X)[0], np.bincount(y) / 500, atol=1e-6)


def test_log_loss_breaks_a_tie_in_accuracy():
    table = pd.read_csv(INPUTS / "rare_event.csv")
    search = nnn_cli.tune("sklearn.linear_model.LogisticRegression", C=[1e-4, 0.02])
    assert search.fit(table[["x", "w"]], table.y).best_params_ == {"C": 0.02}


@pytest.mark.parametrize("model", ["logistic(penalty=None)", PLAIN])
@pytest.mark.parametrize("is_ordered", [False, True])
def test_intervals_and_the_reference_level_are_those_of_statsmodels(model, is_ordered):
    table = pd.read_csv(INPUTS / "rare_event.csv")
    levels = ["none", "mild", "grave"]
    table.insert(0, "grade", pd.Categorical(np.resize(levels, len(table)), levels, is_ordered))
    terms, page = explained(table, model, positive="event")
    theirs = smf.logit("e ~ grade + x + w", table.assign(e=1 * (table.y == "event"))).fit(disp=0)
    ours = terms.loc[["grade=mild", "grade=grave", "x", "w"]]
    np.testing.assert_allclose(ours[["low", "high"]], np.exp(theirs.conf_int()[1:]), rtol=1e-6)
    np.testing.assert_allclose(ours.odds_ratio, np.exp(theirs.params[1:]), rtol=1e-2)
    assert terms.reference["grade=none"] and "without a penalty" in page


def test_intervals_with_three_classes():
    random = np.random.default_rng(0)
    table = pd.DataFrame({"x": random.normal(size=300)})
    table["y"] = np.digitize(table.x + random.normal(0, 2, 300), [-1, 1])
    terms, _ = explained(table, "logistic(penalty=None)")
    theirs = np.exp(smf.mnlogit("y ~ x", table).fit(disp=0).conf_int().xs("x", level=1))
    np.testing.assert_allclose(terms.loc["x", ["low", "high"]], theirs, rtol=1e-6)


@pytest.mark.parametrize("model", ["logistic(penalty=None)", PLAIN])
def test_a_separating_level_is_named_and_gets_no_figure(model):
    terms, page = explained(INPUTS / "separation.csv", model)
    assert "no finite odds ratio: sign: present." in page
    assert terms.loc["sign=present", ["coefficient", "odds_ratio", "low"]].isna().all()
    assert terms.low["age"] < terms.odds_ratio["age"] < terms.high["age"]


def test_columns_that_repeat_each_other_are_named_and_get_no_figure():
    terms, page = explained(INPUTS / "aliased.csv", PLAIN)
    assert "cannot be told apart: cm, sex: m, metres, male." in page
    assert terms.odds_ratio[["cm", "sex=m", "metres", "male"]].isna().all()


def test_weighted_or_grouped_rows_get_no_intervals():
    table = pd.read_csv(INPUTS / "rare_event.csv")
    weighted, _ = explained(table, "logistic(penalty=None, class_weight='balanced')")
    table.insert(0, "site", np.arange(len(table)) // 5)
    grouped, _ = explained(table, "logistic(penalty=None)", group="site")
    assert weighted.low.isna().all() and grouped.low.isna().all()
