import numpy as np
import pandas as pd
import pytest
from helpers import oracle

from nnn_cli import NaiveBayesClassifier, load_dataset

X = pd.DataFrame({"sky": ["sun", "sun", "rain", None, "rain"]})
Y = ["go", "go", "go", "go", "stay"]


@pytest.mark.parametrize(
    ("arguments", "go", "stay"),
    [
        ({}, (4.5 / 6) * (2 + 1 / 3) / 5, (1.5 / 6) * (1 / 3) / 2),
        ({"prior_weight": 2, "missing": "skip"}, (5 / 7) * 3 / 5, (2 / 7) * 1 / 3),
        ({"smoothing": "add-one"}, (5 / 7) * 3 / 7, (2 / 7) * 1 / 4),
        ({"smoothing": "floor", "missing": "skip"}, (4 / 5) * 2 / 3, (1 / 5) * 1e-4),
    ],
)
def test_worked_by_hand(arguments, go, stay):
    found = NaiveBayesClassifier(**arguments).fit(X, Y).predict_proba(X[:1])
    np.testing.assert_allclose(found, [[go / (go + stay), stay / (go + stay)]])


def test_an_unseen_value_leaves_the_prior():
    found = NaiveBayesClassifier().fit(X, Y).predict_proba(pd.DataFrame({"sky": ["snow"]}))
    np.testing.assert_allclose(found, [[0.75, 0.25]])


def test_categories_are_matched_by_value_and_not_by_code():
    model = NaiveBayesClassifier().fit(pd.DataFrame({"a": pd.Categorical([1, 2])}), ["x", "y"])
    for column in (pd.Categorical([2, 1], [2, 1]), [2.0, 1.0], ["2", "1"]):
        assert model.predict(pd.DataFrame({"a": column})).tolist() == ["y", "x"]


@pytest.mark.parametrize(
    ("name", "file"), [("house_votes", "vote.arff"), ("soybean_arff", "soybean.arff")]
)
def test_probabilities_are_wekas(suite, name, file):
    weka, data = oracle("weka_nb")["datasets"][file], load_dataset(name)
    model = NaiveBayesClassifier(smoothing="add-one", missing="skip").fit(data.X, data.y)
    found = pd.DataFrame(model.predict_proba(data.X), columns=model.classes_)[weka["classes"]]
    expected = dict(enumerate(weka["probabilities"])) | weka["rows_with_missing"]
    np.testing.assert_allclose(found.iloc[[*map(int, expected)]], [*expected.values()], rtol=1e-10)
    assert (model.predict(data.X) == data.y).sum() == weka["training_correct"]


@pytest.mark.parametrize(("name", "published"), [("dna_small", 95.62), ("dna_large", 93.34)])
def test_the_papers_dna_figures(name, published):
    data = load_dataset(name)
    model = NaiveBayesClassifier(smoothing="floor", missing="skip")
    model.fit(data.X[: data.n_train], data.y[: data.n_train])
    assert round(100 * model.score(data.X[data.n_train :], data.y[data.n_train :]), 2) == published
