"""Other people's classifiers, and ours inside theirs. These run without worker processes."""

import re
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from helpers import patients
from sklearn.compose import make_column_transformer
from sklearn.datasets import load_breast_cancer
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, GroupKFold, KFold, RandomizedSearchCV
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import FunctionTransformer, StandardScaler

import nnn_cli
from nnn_cli import InputError, NaiveBayesClassifier, NNNClassifier, WanbiaCClassifier
from nnn_cli.data.in_memory import from_table
from nnn_cli.experiment.job import Job
from nnn_cli.experiment.workers.fitting import run_job
from nnn_cli.experiment.workers.inspection import describe
from nnn_cli.learners.building import build
from nnn_cli.learners.estimators.nesting import parameters
from nnn_cli.learners.inputs.rows import split_rows
from nnn_cli.learners.registry import as_learner
from nnn_cli.resampling.contract import Split

PEERS = {
    "xgboost(n_estimators=9, subsample=0.5)": "n_jobs",
    "xgboost.XGBClassifier(n_estimators=9, subsample=0.5)": "n_jobs",
    "lightgbm(n_estimators=9, colsample_bytree=0.5, min_child_samples=5)": "n_jobs",
    "lightgbm.LGBMClassifier(n_estimators=9, colsample_bytree=0.5, min_child_samples=5)": "n_jobs",
    "catboost(iterations=9)": "thread_count",
    "catboost.CatBoostClassifier(iterations=9)": "thread_count",
}


def ward(table=None):
    X = patients() if table is None else table
    return from_table("ward", X.drop(columns="diagnosis"), X.diagnosis)


def fitted(model, data=None, seed=0):
    """Trained on the even rows and tested on the odd."""
    data, learner = data or ward(), as_learner(model)
    split = Split(len(data.y), np.arange(1, len(data.y), 2))
    job = Job("", learner, None, split, seed)
    return run_job(job, data, *split_rows(data, split.train, split.test), threads=1)


def accuracy(fit):
    return np.mean(fit.predicted == fit.truth)


def traits(model):
    return build(as_learner(model))[1]


@pytest.mark.parametrize("spec", PEERS)
def test_a_peer_is_seeded_quiet_and_copes_with_a_class_that_training_lacks(spec, capfd):
    pytest.importorskip(re.split(r"[.(]", spec)[0], reason="it has no wheel for this Python")
    table = patients(200).rename(columns={"age": "age [<years>, {x}]"})
    table.loc[1, ["diagnosis", "region"]] = "absent", "Atlantis"
    table.loc[[4, 5], "smoker"] = None
    first, again, other = (fitted(spec, ward(table), seed) for seed in (1, 1, 2))
    assert first.classes[0] == "absent"
    assert not first.probabilities[:, 0].any()
    assert accuracy(first) > 0.5
    assert np.array_equal(first.probabilities, again.probabilities)
    assert not np.array_equal(first.probabilities, other.probabilities)
    assert traits(spec).random
    # LightGBM 4.6 says this of any array.
    assert [w for w in first.warnings if "LGBMClassifier was fitted with" not in w.message] == []
    estimator, _ = build(as_learner(spec), seed=0)
    assert parameters(getattr(estimator, "model", estimator))[PEERS[spec]] == 1
    assert (capfd.readouterr(), list(Path().iterdir())) == (("", ""), [])


@pytest.mark.parametrize("name", ["xgboost", "lightgbm", "catboost"])
def test_a_peers_short_name_splits_on_sets_of_categories(name):
    pytest.importorskip(name, reason="it has no wheel for this Python")
    random = np.random.default_rng(0)
    values, classes = random.integers(0, 20, 4000), random.permutation(20) % 2
    table = pd.DataFrame({"c": values.astype(str), "diagnosis": classes[values]})
    stumps = f"{name}(n_estimators=3, max_depth=1, learning_rate=1)"
    assert accuracy(fitted(stumps, ward(table))) == 1


def test_a_search_without_a_valid_score_fails_and_names_the_cure():
    X, y = load_breast_cancer(return_X_y=True)
    data = from_table("cancer", X, np.where(y, "well", "ill"))
    search = GridSearchCV(LogisticRegression(), {"C": [1e-6, 1]}, scoring="f1")
    for model in (search, make_pipeline(StandardScaler(), search)):
        with pytest.raises(InputError, match="nnn_labels"):
            fitted(model, data)
    search.nnn_labels = "codes"
    fit = fitted(search, data)
    assert (accuracy(fit) > 0.95, fit.choices) == (True, {"C": "1"})


@pytest.mark.parametrize(
    "wrap",
    [
        lambda model: Pipeline([("model", model)]),
        lambda model: make_pipeline(FunctionTransformer(), model),
        lambda model: GridSearchCV(model, {"prior_weight": [1.0]}, cv=2),
    ],
)
def test_our_model_inside_another_gets_the_raw_table_and_keeps_its_traits(wrap):
    alone, inside = fitted("nb"), fitted(wrap(NaiveBayesClassifier()))
    np.testing.assert_array_equal(inside.probabilities, alone.probabilities)
    np.testing.assert_array_equal(*(fit.diagnostics["importances"] for fit in (alone, inside)))
    assert not traits(wrap(WanbiaCClassifier())).random
    network = traits(wrap(NNNClassifier()))
    assert network.random and not network.calibrated and network.input in ("raw", "table")


@pytest.mark.parametrize(
    ("search", "random"),
    [
        (GridSearchCV(GaussianNB(), {}, cv=KFold(3)), False),
        (GridSearchCV(GaussianNB(), {}, cv=KFold(3, shuffle=True, random_state=1)), False),
        (GridSearchCV(GaussianNB(), {}, cv=KFold(3, shuffle=True)), True),
        (RandomizedSearchCV(GaussianNB(), {"var_smoothing": [1, 2]}, n_iter=1), True),
        (GridSearchCV(Pipeline([("m", GaussianNB())]), {"m": [RandomForestClassifier(3)]}), True),
    ],
)
def test_a_search_is_random_if_any_part_is_and_is_then_seeded(search, random):
    assert traits(search).random == random
    assert not traits(build(as_learner(search), seed=5)[0]).random


class Overconfident:
    def fit(self, X, y):
        import warnings

        for _ in range(3):
            warnings.warn("Mind the\n gap.", stacklevel=1)

    def predict(self, X):
        return ["mild"] * len(X)


class Negative(Overconfident):
    def predict_proba(self, X):
        return np.tile([1.5, -0.25, -0.25], (len(X), 1))


def test_warnings_are_kept_once_and_negative_probabilities_are_refused():
    (warning,) = fitted(Overconfident()).warnings
    assert (warning.category, warning.message) == ("UserWarning", "Mind the gap.")
    with pytest.raises(InputError, match="negative probability"):
        fitted(Negative())


def test_only_a_model_that_says_so_itself_gets_sparse_input():
    class Mine(LogisticRegression):
        pass

    accepting = [
        LogisticRegression(),
        GaussianNB(),
        Mine(),
        make_pipeline(FunctionTransformer(np.abs), LogisticRegression()),
    ]
    assert [traits(model).sparse for model in accepting] == [True, False, False, False]


def test_spellings_of_a_model_share_a_fingerprint():
    specs = [
        "nnn",
        "NNN(alpha=2)",
        "nnn_cli.NNNClassifier(m=30)",
        "nnn(alpha=3)",
        "nnn(nnn_input='bins')",
    ]
    first, *others = (describe(as_learner(spec)).fingerprint for spec in specs)
    assert [other == first for other in others] == [True, True, False, False]


def test_another_package_adds_a_short_name_by_an_entry_point(monkeypatch):
    Path("site/theirs-1.dist-info").mkdir(parents=True)
    Path("site/theirs-1.dist-info/METADATA").write_text("Name: theirs\nVersion: 1\n")
    Path("site/theirs-1.dist-info/entry_points.txt").write_text(
        "[nnn_cli.learners]\ngauss = sklearn.naive_bayes:GaussianNB\n"
    )
    monkeypatch.syspath_prepend("site")
    assert accuracy(fitted("gauss(var_smoothing=0.1)")) > 0.5
    with pytest.raises(InputError, match="Did you mean 'gauss'"):
        as_learner("gaus")


def test_a_held_model_of_the_users_is_watched_wherever_it_is_named():
    Path("my.py").write_text("class M: pass")
    for spec in (
        """nnn-stack(components=["nb", "my.py:M"])""",
        """tune("nnn-stack", components=[["nb"], ["my.py:M"]])""",
        """nnn_cli.NNNStackClassifier(components=["tune('my.py:M', a=[1])"])""",
    ):
        learner = as_learner(spec)
        assert learner.process_key.endswith("my.py:M")
        assert [Path(source.path).name for source in learner.sources()] == ["my.py"]


def test_a_search_and_the_end_of_a_pipeline_get_the_groups():
    data = replace(ward(), groups=np.arange(120) // 4)
    search = GridSearchCV(GaussianNB(), {"var_smoothing": [0.1]}, cv=GroupKFold(2))
    scaled_age = make_column_transformer((StandardScaler(), ["age"]))
    for model in (search, make_pipeline(scaled_age, search)):
        assert fitted(model, data).choices == {"var_smoothing": "0.1"}


def test_as_a_classifier_it_matches_columns_by_name_and_booleans_with_numbers():
    X = pd.DataFrame({"flag": [True, False] * 9, "x": np.arange(18.0) % 5})
    model = nnn_cli.tune(LogisticRegression(), C=[1]).fit(X, X.flag)
    assert model.score(X.astype(int)[["x", "flag"]], X.flag) == 1
    with pytest.raises(InputError, match="lacks the columns x"):
        model.predict(X[["flag"]])


def test_any_learner_becomes_a_classifier_of_raw_tables():
    X = patients()
    y = X.pop("diagnosis").map({"healthy": 10, "mild": 2, "severe": 1})
    model = nnn_cli.tune("xgboost.XGBClassifier", n_estimators=[5]).fit(X, y)
    assert model.score(X, y) > 0.8
    assert (model.classes_[model.predict_proba(X).argmax(axis=1)] == model.predict(X)).all()
