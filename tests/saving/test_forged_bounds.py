"""Compiled code follows the indices in a saved model, so each is checked when it opens."""

import json
import struct

import numpy as np
import pytest
from forging import with_skops
from helpers import cohort, fitted
from sklearn.calibration import CalibratedClassifierCV
from sklearn.ensemble import GradientBoostingClassifier, StackingClassifier
from sklearn.feature_selection import SelectKBest
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, StratifiedKFold, TunedThresholdClassifierCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer
from sklearn.svm import SVC

from nnn_cli import InputError, load_model, save_model
from nnn_cli.data.in_memory import from_table
from nnn_cli.data.new_rows import RowReader
from nnn_cli.learners.inputs.rows import Rows
from nnn_cli.learners.named import NAMED
from nnn_cli.learners.tuning.tuned import chosen_model
from nnn_cli.saving.bounds import catboost

X = cohort(200).assign(ward=lambda t: t.ward + (t.index % 3).astype(str))
y = X.pop("outcome")


def saved(spec, change=lambda estimator: None):
    model = chosen_model(fitted(spec, X, y))
    model.reader = RowReader.of(data := from_table("t", X, y), data.X)
    expected = model.probabilities(Rows(X))
    change(model.estimator_)
    save_model(model, "m.nnn", with_rows=True)
    return expected


QUICKLY = {
    "nnn-stack": "(components=['extra-trees', 'additive'])",
    "nnn-stack-high": "(components=['gauss-kernel'])",
    "rf100": "(n_estimators=2)",
    "rf-tuned": "(n_estimators=2, max_features='sqrt')",
    "svm": "(C=1)",
    "boosting": "(max_iter=3, learning_rate=0.1)",
    "xgboost": "(n_estimators=5)",
    "catboost": "(iterations=20)",
    "xgboost-tuned": "(draws=1, n_estimators=5)",
    "lightgbm-tuned": "(draws=1, n_estimators=5)",
    "catboost-tuned": "(draws=1, iterations=20, grow_policy='Depthwise', one_hot_max_size=10)",
    "ebm": "(outer_bags=1, max_rounds=5)",
    "tune": "('nb', bins=[2, 3])",
}
USUAL = [
    GridSearchCV(
        make_pipeline(SelectKBest(k=2), FunctionTransformer(np.tanh), LogisticRegression()),
        {"logisticregression__C": [1, 2]},
        cv=StratifiedKFold(2),
        scoring="roc_auc",
    ),
    CalibratedClassifierCV(SVC(), method="isotonic", cv=2),
    TunedThresholdClassifierCV(LogisticRegression(), cv=2),
    GradientBoostingClassifier(n_estimators=2),
    StackingClassifier([("a", LogisticRegression())], LogisticRegression(), cv=2),
]
USUAL[0].nnn_input = "numbers"
SAVABLE = [
    name + QUICKLY.get(name, "") for name in NAMED if name not in ("realmlp", "tabicl", "tabpfn")
]


@pytest.mark.parametrize("spec", [*SAVABLE, *USUAL], ids=lambda spec: str(spec).partition("(")[0])
def test_it_opens_without_trust(spec):
    expected = saved(spec)
    np.testing.assert_array_equal(load_model("m.nnn").predict_proba(X), expected)


def setting(name, value):
    return lambda estimator: setattr(estimator, name, value)


def first_node(field, value):
    return lambda forest: getattr(forest.estimators_[0].tree_, field).put(0, value)


def histogram_node(field, value):
    return lambda model: model._predictors[0][0].nodes[field].put(0, value)


FOREST, BOOSTING = (
    "rf100(n_estimators=1)",
    "boosting(max_iter=1, learning_rate=1, max_leaf_nodes=4)",
)
NEIGHBOURS = "knn(n_neighbors=3, weights='uniform', algorithm='kd_tree')"


@pytest.mark.parametrize(
    ("spec", "change"),
    [
        (FOREST, first_node("children_left", 10**6)),
        (FOREST, first_node("children_right", 0)),
        (FOREST, first_node("feature", 10**6)),
        (FOREST, setting("n_features_in_", 1)),
        (FOREST, setting("_validate_X_predict", np.absolute)),
        (FOREST, lambda forest: setattr(forest, "other", forest.estimators_[0].tree_)),
        (BOOSTING, histogram_node("left", 10**6)),
        (BOOSTING, histogram_node("feature_idx", 10**6)),
        (BOOSTING, histogram_node("is_categorical", 1)),
        (USUAL[3], lambda model: setattr(model, "estimators_", model.estimators_.reshape(1, 2))),
        ("svm(C=1, gamma=1)", lambda model: model._machine._n_support.put(0, 10**6)),
        ("svm(C=1, gamma=1)", lambda model: setattr(model._machine, "_intercept_", np.empty(0))),
        (NEIGHBOURS, lambda model: model._y.put(0, 10**6)),
        (USUAL[2], setting("response_method", "save_model")),
        (USUAL[4], setting("stack_method_", ["save_model"])),
    ],
)
def test_what_scikit_learn_would_follow_is_checked(spec, change):
    saved(spec, change)
    with pytest.raises(InputError, match="damaged"):
        load_model("m.nnn")


def test_a_search_tree_is_not_taken_from_the_file():
    expected = saved(NEIGHBOURS, lambda model: model._tree.get_arrays()[1].fill(10**9))
    with pytest.warns(match="empty cells"):
        np.testing.assert_array_equal(load_model("m.nnn").predict_proba(X), expected)


def first_after(marker, form, value, skip=0):
    def change(data):
        place = data.index(marker) + len(marker) + skip
        return data[:place] + struct.pack(form, value) + data[place + struct.calcsize(form) :]

    return change


def catboost_split(data):
    splits = catboost._sized(data, 4)[0].table(1).array(catboost.Trees.SPLITS).tobytes()
    return data.replace(splits, struct.pack("<i", 10**6) + splits[4:])


@pytest.mark.parametrize(
    ("spec", "change"),
    [
        ("xgboost(n_estimators=2)", first_after(b"left_children[$l#L", ">i", 10**6, skip=8)),
        ("xgboost(n_estimators=2)", first_after(b"split_indices[$l#L", ">i", 10**6, skip=8)),
        ("lightgbm(n_estimators=2)", first_after(b"left_child=", "c", b"0")),
        ("lightgbm(n_estimators=2)", first_after(b"split_feature=", "c", b"9")),
        ("catboost(iterations=5)", catboost_split),
    ],
)
def test_what_a_boosting_library_would_follow_is_checked(spec, change):
    def forge(schema, inner):
        state = schema["content"][1]["content"]["content"]["model"]["content"]["content"]
        if "_Booster" in state:
            state = state["_Booster"]["content"]["content"]
        held = next(state[key] for key in ("__model", "handle", "_handle") if key in state)
        if "file" in held:
            inner[held["file"]] = change(inner[held["file"]])
        else:
            held["content"] = json.dumps(change(json.loads(held["content"]).encode()).decode())

    saved(spec)
    with pytest.raises(InputError, match="damaged, or nnn cannot check"):
        load_model(with_skops("m.nnn", forge))
