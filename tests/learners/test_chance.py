"""A model that has no randomness is fitted once on one split."""

import numpy as np
import pytest
from helpers import cohort

import nnn_cli
from nnn_cli.learners.building import build
from nnn_cli.learners.context import Context
from nnn_cli.learners.fitted import fit_model, shares_of
from nnn_cli.learners.inputs.rows import Rows
from nnn_cli.learners.registry import as_learner

BOOSTING = "boosting(learning_rate=0.1, max_leaf_nodes=4, max_iter=3"


@pytest.mark.parametrize(
    ("spec", "is_random"),
    [
        ("logistic(C=1)", False),
        ("lasso(C=1)", True),
        ("sklearn.linear_model.RidgeClassifier", False),
        ("sklearn.svm.SVC", False),
        ("sklearn.svm.LinearSVC(dual=False)", False),
        ("sklearn.dummy.DummyClassifier", False),
        ("sklearn.dummy.DummyClassifier(strategy='stratified')", True),
        (f"{BOOSTING})", False),
        (f"{BOOSTING}, max_features=0.3)", True),
        ("xgboost(n_estimators=3)", False),
        ("xgboost(n_estimators=3, colsample_bynode=0.5)", True),
        ("lightgbm(n_estimators=3)", False),
        ("lightgbm(n_estimators=3, extra_trees=True)", True),
        ("lightgbm(n_estimators=3, feature_fraction=0.5)", True),
    ],
)
def test_what_is_said_of_a_models_seed_is_what_two_seeds_show(spec, is_random):
    X = cohort()
    _, context = Context.of_arguments(X.pop("outcome"), None, None)
    one, other = (fit_model(*build(as_learner(spec), seed), Rows(X), context) for seed in (1, 2))
    assert np.array_equal(shares_of(one, Rows(X)), shares_of(other, Rows(X))) != is_random
    assert (one.traits.random and len(X) > one.traits.random_above_rows) == is_random


def test_only_a_random_model_repeats_a_fixed_split():
    models = ["logistic(C=1)", f"{BOOSTING})", "rf100(n_estimators=1)"]
    report = nnn_cli.compare(cohort(), models, test=cohort(50, seed=1), jobs=1)
    assert list(report.results.runs) == [1, 1, 20] and report.fitted == 22
