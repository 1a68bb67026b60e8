"""Fold by fold, every figure equals that of scikit-learn's `cross_validate`.

A pipeline is held against itself on the user's own DataFrame, and a bare estimator against itself
behind the preparation that docs/reference/models.md states.
`make test-differential` runs the whole grid.
"""

import os
import random
import sys
from itertools import product

import cloudpickle
import numpy as np
import pandas as pd
import pytest
from imblearn.over_sampling import SMOTE
from imblearn.pipeline import make_pipeline as make_sampling_pipeline
from imblearn.under_sampling import RandomUnderSampler
from lightgbm import LGBMClassifier
from sklearn import metrics
from sklearn import model_selection as splitters
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.calibration import CalibratedClassifierCV
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.ensemble import HistGradientBoostingClassifier, RandomForestClassifier
from sklearn.impute import KNNImputer, SimpleImputer
from sklearn.linear_model import LogisticRegression, RidgeClassifier
from sklearn.model_selection import GridSearchCV, RandomizedSearchCV, cross_validate
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, MinMaxScaler, OneHotEncoder, StandardScaler
from sklearn.svm import SVC, LinearSVC

import nnn_cli

cloudpickle.register_pickle_by_value(sys.modules[__name__])  # workers cannot import this file
pytestmark = pytest.mark.filterwarnings("ignore")
N_ROWS, N_SAMPLED = 120, 2  # cases of each model
LABELS = {
    "text": ["ill", "well"],
    "0/1": [0, 1],
    "-1/+1": [-1, 1],
    "2/10": [2, 10],
    "three": ["a", "b", "c"],
}
SPLITTERS = {
    "stratified": splitters.StratifiedKFold(3, shuffle=True, random_state=0),
    "shuffled": splitters.ShuffleSplit(2, test_size=0.4, random_state=0),
    "grouped": splitters.GroupKFold(3),
}
TABLES = ("numbers", "missing", "nominal", "both")


def table(kind, labels):
    """A nominal column comes before the numbers, whose scales differ."""
    generator = np.random.default_rng(1)
    places = generator.choice(
        len(labels), N_ROWS, p=[[0.65, 0.35], [0.4, 0.3, 0.3]][len(labels) - 2]
    )
    X = pd.DataFrame(index=generator.permutation(N_ROWS) + 100)
    if kind in ("nominal", "both"):
        X["colour"] = np.array(["red", "green", "blue"])[
            (places + generator.integers(0, 2, N_ROWS)) % 3
        ]
    X["far"] = 1000 * (
        generator.normal(size=N_ROWS) + 9 * places * (generator.random(N_ROWS) < 0.8)
    )
    X["near"] = generator.normal(size=N_ROWS) + places
    X["count"] = generator.poisson(3 + places) + generator.random(N_ROWS)
    if kind in ("missing", "both"):
        X.loc[generator.random(N_ROWS) < 0.1 + 0.2 * places, "near"] = np.nan
    return X, np.array(labels)[places]


def by_type(*numeric_steps):
    return make_column_transformer(
        (make_pipeline(*numeric_steps), make_column_selector(dtype_include="number")),
        (OneHotEncoder(sparse_output=False), make_column_selector(dtype_exclude="number")),
    )


def stated_preparation():
    numbers = make_pipeline(SimpleImputer(strategy="median"), StandardScaler())
    return make_column_transformer(
        (numbers, make_column_selector(dtype_include="number")),
        (OneHotEncoder(drop="if_binary"), make_column_selector(dtype_exclude="number")),
        sparse_threshold=0,
    )


class Ratio(TransformerMixin, BaseEstimator):
    def fit(self, X, y=None):
        return self

    def transform(self, X):
        return np.c_[X["far"] / 1000, X["near"].fillna(-3), X.index % 2]


def filled():
    return by_type(SimpleImputer(), StandardScaler())


def weights(labels):
    return {label: 1 + 2 * place for place, label in enumerate(labels)}


BARE = {
    "logistic": lambda labels: LogisticRegression(),
    "weighted logistic": lambda labels: LogisticRegression(class_weight=weights(labels)),
    "Gaussian": lambda labels: GaussianNB(),
    "discriminant": lambda labels: LinearDiscriminantAnalysis(),
    "neighbours": lambda labels: KNeighborsClassifier(4),
    "balanced forest": lambda labels: RandomForestClassifier(
        8, class_weight="balanced", random_state=0
    ),
    "linear SVM": lambda labels: LinearSVC(random_state=0),
    "SVM": lambda labels: SVC(),
    "ridge": lambda labels: RidgeClassifier(),
    "LightGBM": lambda labels: LGBMClassifier(
        n_estimators=5,
        min_child_samples=5,
        class_weight=weights(labels),
        random_state=0,
        verbose=-1,
        n_jobs=1,
    ),
}
PIPELINES = {
    "indicator": lambda labels: make_pipeline(
        by_type(SimpleImputer(add_indicator=True), MinMaxScaler()), LogisticRegression()
    ),
    "unscaled": lambda labels: make_pipeline(by_type(KNNImputer()), KNeighborsClassifier()),
    "by position": lambda labels: make_pipeline(
        make_column_transformer((SimpleImputer(), [1, 2])), GaussianNB()
    ),
    "by name": lambda labels: make_pipeline(
        make_column_transformer((SimpleImputer(), ["near", "count"])), LinearSVC(random_state=0)
    ),
    "by text type": lambda labels: make_pipeline(
        make_column_transformer(
            (OneHotEncoder(), make_column_selector(dtype_include=object)),
            ("passthrough", ["count"]),
        ),
        LogisticRegression(),
    ),
    "missing as it is": lambda labels: make_pipeline(
        by_type(FunctionTransformer()), HistGradientBoostingClassifier(max_iter=5, random_state=0)
    ),
    "own step": lambda labels: make_pipeline(
        Ratio(), RandomForestClassifier(8, class_weight=weights(labels), random_state=0)
    ),
    "calibrated": lambda labels: CalibratedClassifierCV(make_pipeline(filled(), SVC()), cv=2),
    "grid search": lambda labels: GridSearchCV(
        make_pipeline(filled(), LogisticRegression()),
        {
            "logisticregression__C": [0.01, 1],
            "logisticregression__class_weight": [None, weights(labels)],
        },
        scoring="balanced_accuracy",
        cv=2,
    ),
    "random search": lambda labels: make_pipeline(
        filled(), RandomizedSearchCV(SVC(), {"C": [0.1, 1, 10]}, n_iter=2, cv=2, random_state=0)
    ),
    "SMOTE": lambda labels: make_sampling_pipeline(
        filled(), SMOTE(k_neighbors=3, random_state=0), LogisticRegression()
    ),
    "undersampled": lambda labels: make_sampling_pipeline(
        RandomUnderSampler(random_state=0), filled(), GaussianNB()
    ),
}
MODELS = BARE | PIPELINES


def scorers(model, labels):
    """By our names."""
    scorer, positive = metrics.make_scorer, labels[-1]
    found = {
        "accuracy": "accuracy",
        "balanced_accuracy": "balanced_accuracy",
        "f1_macro": "f1_macro",
    }
    found |= {"mcc": "matthews_corrcoef", "kappa": scorer(metrics.cohen_kappa_score)}
    if hasattr(model, "predict_proba"):
        found |= {"log_loss": "neg_log_loss", "auc": "roc_auc_ovr"}
    if len(labels) == 2:
        ranks = ("decision_function", "predict_proba")
        found |= {
            "auc": "roc_auc",
            "average_precision": scorer(
                metrics.average_precision_score, response_method=ranks, pos_label=positive
            ),
            "f1": scorer(metrics.f1_score, pos_label=positive),
            "sensitivity": scorer(metrics.recall_score, pos_label=positive),
            "specificity": scorer(metrics.recall_score, pos_label=labels[0]),
        }
        if hasattr(model, "predict_proba"):
            found["brier"] = scorer(
                metrics.brier_score_loss, response_method="predict_proba", pos_label=positive
            )
    return found


def cases():
    grid = list(product(SPLITTERS, TABLES, LABELS))
    for model in MODELS:
        chosen = (
            grid
            if os.environ.get("NNN_WHOLE_GRID")
            else random.Random(model).sample(grid, N_SAMPLED)
        )
        yield from ((model, *case) for case in chosen)


@pytest.mark.parametrize(("name", "splitter", "kind", "labelling"), list(cases()))
def test_each_folds_figures_are_those_of_cross_validate(name, splitter, kind, labelling):
    labels, cv = LABELS[labelling], SPLITTERS[splitter]
    (X, y), model = table(kind, labels), MODELS[name](labels)
    groups = np.arange(N_ROWS) // 6 if splitter == "grouped" else None
    theirs = make_pipeline(stated_preparation(), model) if name in BARE else model
    scoring = scorers(model, labels)
    expected = cross_validate(
        theirs, X, y, groups=groups, cv=cv, scoring=scoring, error_score="raise"
    )

    grouping = {} if groups is None else {"group": "site"}
    data = {"d": (X.assign(site=groups) if grouping else X, y)}
    report = nnn_cli.compare(data, {"m": model}, splits=cv, jobs=1, **grouping)
    assert report.failures == []
    folds = report.folds
    for measure in scoring:
        sign = -1 if measure == "log_loss" else 1
        np.testing.assert_allclose(
            folds[measure], sign * expected[f"test_{measure}"], rtol=0, atol=1e-9, err_msg=measure
        )
