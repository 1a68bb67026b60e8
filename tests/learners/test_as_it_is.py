"""The user's table, labels and arguments reach her model as they are, or the report says so."""

import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from helpers import TESTS, fitted, patients
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score, make_scorer, roc_auc_score
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, OneHotEncoder, StandardScaler

import nnn_cli
from nnn_cli import InputError, files
from nnn_cli.learners.building import build, check_arguments
from nnn_cli.learners.inputs.rows import Rows
from nnn_cli.learners.registry import as_learner

INPUTS = TESTS / "inputs"
QUICK = {"folds": 3, "runs": 1, "jobs": 1}


def figures(data, models, measure="accuracy", **more):
    report = nnn_cli.compare(data, models, **QUICK | more)
    assert report.failures == []
    return report.results[measure].tolist()


def fraud(labels=("ok", "fraud")):
    random = np.random.default_rng(0)
    is_fraud = (random.random(400) < 0.1).astype(int)
    return {
        "d": (random.normal(size=(400, 2)) + 0.7 * is_fraud[:, None], np.array(labels)[is_fraud])
    }


def test_a_pipeline_gets_numbers_if_it_asks(csv):
    scaled = make_pipeline(FunctionTransformer(lambda X: X[:, :]), LogisticRegression())
    scaled.nnn_input = "numbers"
    models = [scaled, nnn_cli.tune(scaled, logisticregression__C=[1]), LogisticRegression()]
    found = figures(csv, models, "log_loss")
    assert found == pytest.approx([found[2]] * 3)


def test_a_pipeline_that_fails_reports_its_own_error(csv):
    model = make_pipeline(
        make_column_transformer((StandardScaler(), ["agee"])), LogisticRegression()
    )
    (failure,) = nnn_cli.compare(csv, model, **QUICK).failures
    assert "column" in failure and "only supported for dataframes" not in failure.lower()


@pytest.mark.parametrize("text", [object, "category", ["object", "category"]])
def test_a_files_text_is_found_by_either_type(csv, text):
    def model(columns):
        return make_pipeline(
            make_column_transformer((OneHotEncoder(), columns), ("passthrough", ["age"])),
            LogisticRegression(),
        )

    selected = model(make_column_selector(dtype_include=text))
    models = {
        "a": model(["smoker", "region"]),
        "b": selected,
        "c": nnn_cli.tune(selected, logisticregression__C=[1]),
    }
    by_name, *by_type = figures(csv, models, "log_loss")
    assert by_type == pytest.approx([by_name] * 2)


def test_a_selector_that_finds_nothing_is_named(csv):
    whole = (StandardScaler(), make_column_selector(dtype_include="int64"))
    model = make_pipeline(
        make_column_transformer(whole, (OneHotEncoder(), ["smoker"])), LogisticRegression()
    )
    assert "found no column" in nnn_cli.compare(csv, model, **QUICK).failures[0]


@pytest.mark.parametrize(
    "booster", ["lightgbm(", "xgboost(", "catboost(", "lightgbm.LGBMClassifier("]
)
def test_a_booster_weights_the_positive_class(booster):
    spec = f"{booster}n_estimators=20, max_depth=2, scale_pos_weight=12)"
    models = [spec, f"tune({spec!r}, max_depth=[2])"]
    as_words = figures(fraud(), models, "sensitivity", positive="fraud")
    assert as_words == figures(fraud((0, 1)), models, "sensitivity")
    assert min(as_words) > 0.4


@pytest.mark.parametrize("labels", [("ok", "fraud"), (0, 1), (1, 2), (-1, 1), (False, True)])
@pytest.mark.parametrize(
    "model",
    ["rf100(n_estimators=9, max_depth=2,", "lightgbm(n_estimators=9,", "logistic(C=1,", "nb("],
)
def test_class_weights_go_by_the_users_labels(model, labels):
    specs = [
        f"{model}class_weight={weights!r})"
        for weights in ({labels[0]: 1, labels[1]: 30}, "balanced", None)
    ]
    heavy, balanced, plain = figures(
        fraud(labels), specs, "sensitivity", positive=labels[1], metric="balanced_accuracy"
    )
    assert min(heavy, balanced) > plain


def test_a_scorer_that_names_a_label_as_text_still_gets_text():
    def search(label):
        return GridSearchCV(
            LogisticRegression(), {"C": [1e-4, 1]}, scoring=make_scorer(f1_score, pos_label=label)
        )

    as_text, as_number = figures(fraud((0, 1)), {"a": search("1"), "b": search(1)}, "log_loss")
    assert as_text == as_number


@pytest.mark.parametrize(
    "spec",
    [
        "lightgbm(max_dept=2)",
        "xgboost(max_dept=2)",
        "catboost(max_dept=2)",
        "xgboost.XGBClassifier(max_dept=2)",
        "tune('lightgbm', max_dept=[2])",
    ],
)
def test_an_argument_that_a_booster_does_not_know_is_refused(csv, spec):
    with pytest.raises(InputError, match=r"max_dept'.*max_depth"):
        nnn_cli.compare(csv, spec, **QUICK)


def test_no_other_name_for_threads_escapes_the_limit():
    light, _ = build(learner := as_learner("lightgbm(num_threads=8, feature_fraction=0.5)"), 0)
    check_arguments(learner, light)
    assert light.model.get_params()["n_jobs"] == 1 and "num_threads" not in light.model.get_params()


def test_catboost_predicts_on_one_thread_in_a_worker_and_stays_as_it_is_here(csv):
    catboost = pytest.importorskip("catboost")
    Path("m.py").write_text(
        "from catboost import CatBoostClassifier\n"
        "class Confined(CatBoostClassifier):\n"
        "    def fit(self, X, y):\n"
        "        assert self.predict_proba.keywords == {'thread_count': 1}\n"
        "        return super().fit(X, y)\n"
    )
    models = {"m": "m.py:Confined(iterations=2)", "c": "catboost(iterations=2)"}
    report = nnn_cli.compare(csv, models, runs=1, folds=2, jobs=1)
    assert report.failures == []
    report.fit("c"), build(as_learner("catboost"))
    assert not hasattr(catboost.CatBoostClassifier().predict_proba, "keywords")


@pytest.mark.parametrize("alias", ["eta", "shrinkage_rate", "learning_rate"])
def test_lightgbm_heeds_each_name_of_a_setting(alias):
    lightgbm, X = pytest.importorskip("lightgbm"), patients()[["age", "marker"]]
    y = patients().diagnosis
    ours = fitted(f"lightgbm({alias}=0.9, n_estimators=3)", X, y).probabilities(Rows(X))
    theirs = lightgbm.LGBMClassifier(learning_rate=0.9, n_estimators=3, verbose=-1).fit(X, y)
    np.testing.assert_allclose(ours, theirs.predict_proba(X))


def test_a_baseline_with_its_only_setting_fixed_is_the_plain_model(csv):
    fixed, plain = figures(
        csv, ["logistic(C=1)", "sklearn.linear_model.LogisticRegression"], "log_loss"
    )
    assert fixed == pytest.approx(plain)


def test_a_model_that_draws_from_torch_is_seeded_and_random(csv, monkeypatch):
    Path("torch.py").write_text(
        "seed = None\ndef manual_seed(given):\n    global seed\n    seed = given\n"
    )
    Path("m.py").write_text(
        "class Net:\n"
        "    def fit(self, X, y):\n"
        "        import torch\n"
        "        self.label = sorted(set(y))[torch.seed % 3]\n"
        "    def predict(self, X):\n"
        "        return [self.label] * len(X)\n"
    )
    patients(seed=1).to_csv("test.csv", index=False)
    report = nnn_cli.compare(csv, "m.py:Net", test="test.csv", runs=6, jobs=1)
    assert (report.failures, report.fitted) == ([], 6)
    assert report.predictions.prediction.nunique() > 1
    assert "torch" not in sys.modules


@pytest.mark.parametrize("name", ["plus_minus.csv", "yes_no.csv"])
def test_plus_one_and_yes_are_positive(name):
    found = nnn_cli.compare(
        INPUTS / name, LogisticRegression(), runs=1, folds=10, metric="f1", jobs=1
    ).results
    assert (round(found.f1[0], 4), found.sensitivity[0]) == (0.5882, 0.5)


def test_a_forest_weights_labels_that_are_digits():
    table, forest = pd.read_csv(INPUTS / "zero_one.csv"), "rf100(class_weight='balanced')"
    table.assign(y=table.y.map({0: "a", 1: "b"})).to_csv("letters.csv", index=False)
    found = figures(INPUTS / "zero_one.csv", forest, "log_loss")
    assert found == figures("letters.csv", forest, "log_loss")
    assert found != figures("letters.csv", "rf100", "log_loss")


def test_rs_row_numbers_are_no_attribute():
    assert figures(INPUTS / "r_rownames.csv", "nb", folds=10) == [0.5]


def test_oranges_missing_marks_and_strings():
    data = nnn_cli.load_dataset(INPUTS / "orange_missing.tab")
    assert (len(data.y), len(data.classes), "note" in data.X) == (28, 2, False)
    assert (data.X.colour.nunique(), data.X.colour.isna().sum()) == (2, 11)


def test_parquets_extension_types_are_nominal(nnn):
    assert "'id' looks like an identifier" in "".join(
        nnn("datasets", INPUTS / "uuid.parquet", "--format", "json").json["warnings"]
    )
    data = nnn_cli.load_dataset(INPUTS / "json.parquet")
    assert (len(data.y), len(data.classes), data.X.extra.cat.categories.size) == (40, 2, 3)


def test_each_centre_that_is_left_out_is_ranked_alone():
    random, centre = np.random.default_rng(0), np.arange(400) // 100
    y = (random.random(400) < np.array([0.1, 0.35, 0.65, 0.9])[centre]).astype(int)
    X = pd.DataFrame({"x": centre + random.normal(0, 0.01, 400), "centre": centre})
    report = nnn_cli.compare(
        {"d": (X, y)}, LogisticRegression(), group="centre", folds="loo", metric="auc", jobs=1
    )
    by_centre = [roc_auc_score(one.truth, one.p_1) for _, one in report.predictions.groupby("fold")]
    groups = pd.DataFrame(report.to_dict()["subgroups"])
    assert (groups.value.tolist(), groups.rows.tolist()) == (list("0123"), [100] * 4)
    assert groups.auc.tolist() == pytest.approx(by_centre)
    assert report.results.auc[0] == pytest.approx(np.mean(by_centre), abs=1e-12)
    assert "d by centre" in str(report)


def test_a_path_on_another_drive_is_given_whole(csv, monkeypatch):
    def on_another_drive(*_):
        raise ValueError("path is on mount 'C:', start on mount 'D:'")

    monkeypatch.setattr("os.path.relpath", on_another_drive)
    assert files.relative("m.py") == str(Path("m.py").absolute())
    assert len(figures(csv, f"{TESTS.parent}/examples/my_model.py:MyModel")) == 1
