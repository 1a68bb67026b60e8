"""Saving any validated model, and saying what it is."""

import io
import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from helpers import cohort
from scipy.special import expit
from sklearn.compose import make_column_transformer
from sklearn.ensemble import RandomForestClassifier
from sklearn.feature_selection import SelectKBest
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, PolynomialFeatures, StandardScaler

import nnn_cli
from nnn_cli import InputError, load_model, save_model
from nnn_cli.experiment.key import model_seed

QUICK = {"runs": 1, "folds": 2, "jobs": 1}
SEED = model_seed(0, run=0, fold=0)
MEMORIZER = """
import numpy as np
class Memorizer:
    def fit(self, X, y):
        self.seen, self.classes_ = np.asarray(X)[::2].tolist(), np.unique(y)
        return self
    def predict(self, X):
        return self.classes_[(np.asarray(X)[:, 0] > 0).astype(int)]
"""


@pytest.fixture
def train(nnn):
    cohort().to_csv("cohort.csv", index=False)
    cohort(40, seed=1).iloc[:, :-1].to_csv("new.csv", index=False)

    def run(model, *more, code=0):
        quick = ["--runs", 1, "--folds", 2, "--jobs", 1]
        return nnn(
            "train", "cohort.csv", "--model", model, *quick, "--save", "m.nnn", *more, code=code
        )

    return run


def predicted(nnn, *more):
    return pd.read_csv(io.StringIO(nnn("predict", "m.nnn", "new.csv", *more).out))


def directly(estimator):
    """With the usual preparation, made of scikit-learn's parts."""
    numbers = make_pipeline(SimpleImputer(strategy="median"), StandardScaler())
    prepare = make_column_transformer((numbers, ["age", "marker"]), (OneHotEncoder(), ["ward"]))
    table = pd.read_csv("cohort.csv", float_precision="round_trip")
    fitted = make_pipeline(prepare, estimator).fit(table.iloc[:, :-1], table.outcome)
    return fitted.predict_proba(pd.read_csv("new.csv"))[:, 1]


def test_a_forest_opens_in_another_process_as_scikit_learn_fits_it(train):
    train("rf100")
    command = [sys.executable, "-m", "nnn_cli", "predict", "m.nnn", "new.csv"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    expected = directly(RandomForestClassifier(random_state=SEED))
    np.testing.assert_allclose(pd.read_csv(io.StringIO(done.stdout)).p_ill, expected, atol=1e-9)
    assert "rf100 was validated on cohort.csv" in done.stderr and "95% CI" in done.stderr


def test_a_tuned_regression_keeps_its_setting_and_threshold(train, nnn):
    train("logistic", "--threshold", 0.3)
    model, found = load_model("m.nnn"), predicted(nnn)
    penalty = float(model.validation.settings["C"])
    risks = directly(LogisticRegression(C=penalty, max_iter=1000))
    np.testing.assert_allclose(found.p_ill, risks, atol=1e-6)
    assert ((risks > 0.3) & (risks < 0.5)).any()
    assert list(found.prediction == "ill") == list(risks >= 0.3)
    assert list(model.predict(pd.read_csv("new.csv"))) == list(found.prediction)
    assert list(predicted(nnn, "--threshold", 0.6).prediction == "ill") == list(risks >= 0.6)


def test_lightgbm_gives_what_the_library_does(train, nnn):
    lightgbm = pytest.importorskip("lightgbm")
    train("lightgbm")
    table, new = (pd.read_csv(f, dtype={"ward": "category"}) for f in ("cohort.csv", "new.csv"))
    model = lightgbm.LGBMClassifier(verbose=-1, n_jobs=1).fit(table.iloc[:, :-1], table.outcome)
    np.testing.assert_allclose(predicted(nnn).p_ill, model.predict_proba(new)[:, 1], atol=1e-9)


@pytest.mark.parametrize(
    "model",
    [
        "xgboost(n_estimators=5)",
        "catboost(iterations=5)",
        "lightgbm-tuned(draws=1)",
        "lr",
        "majority",
        "svm(C=1, gamma=1)",
        "knn",
        "rf100(discretize=True, n_estimators=3)",
        "boosting(learning_rate=0.1, max_leaf_nodes=4, max_iter=3)",
    ],
)
def test_what_is_opened_is_what_was_fitted(model):
    if model.startswith(("xgboost", "catboost", "lightgbm")):
        pytest.importorskip(model[:8].strip("("))
    kept = nnn_cli.compare(cohort(), {"m": model}, threshold=0.3, **QUICK).fit("m")
    save_model(kept, "m.nnn", with_rows=True)
    assert bool(kept.disclosure) == model.startswith(("svm", "knn"))
    new, opened = cohort(40, seed=1).iloc[:, ::-1], load_model("m.nnn")
    np.testing.assert_array_equal(opened.predict_proba(new), kept.predict_proba(new))
    threshold = 0.5 if model == "majority" else 0.3
    assert list(opened.predict(new) == "ill") == list(kept.predict_proba(new)[:, 1] >= threshold)


def test_a_callers_pipeline_takes_her_table_and_gives_her_labels():
    table = cohort(gaps=False).assign(
        ward=lambda t: t.ward.map({"east": 1, "north": 2, "west": 10})
    )
    X, y = table.iloc[:, :-1], (table.outcome == "ill") * 8 + 2
    encode = make_column_transformer((OneHotEncoder(), ["ward"]), remainder=StandardScaler())
    pipeline = make_pipeline(encode, LogisticRegression())
    report = nnn_cli.compare((X, y), {"p": pipeline, "l": "logistic"}, nominal=["ward"], **QUICK)
    save_model(report.fit("p"), "m.nnn")
    opened, direct = load_model("m.nnn"), pipeline.fit(X, y)
    np.testing.assert_allclose(opened.predict_proba(X), direct.predict_proba(X))
    assert list(opened.predict(X)) == list(direct.predict(X))
    assert (
        np.corrcoef(report.fit("l").predict_proba(X)[:, 1], direct.predict_proba(X)[:, 1])[0, 1]
        > 0.98
    )


@pytest.mark.parametrize("model", ["knn", "svm", "nnn-stack-high"])
def test_a_known_holder_of_rows_is_refused_before_any_fit(train, model):
    assert "--with-rows" in train(model, code=2).err
    assert not Path("results").exists()


def test_her_own_class_is_found_to_hold_rows_and_needs_trust(train, nnn):
    Path("memorizer.py").write_text(MEMORIZER)
    Path("m.nnn").write_text("earlier")
    assert "my.Model" in train("memorizer.py:Memorizer", code=2).err
    assert "--with-rows" in train("memorizer.Memorizer", code=2).err
    assert Path("m.nnn").read_text() == "earlier"
    train("memorizer.Memorizer", "--with-rows")
    assert "--trust memorizer.Memorizer" in nnn("predict", "m.nnn", "new.csv", code=2).err
    command = [sys.executable, "-m", "nnn_cli", "predict", "m.nnn", "new.csv"]
    done = subprocess.run([*command, "--trust", "memorizer.Memorizer"], capture_output=True)
    assert done.stdout.startswith(b"row,prediction\n1,"), done.stderr


@pytest.mark.parametrize("model", ["rf100", "logistic", "nb"])
def test_no_training_value_is_in_the_file(train, model):
    train(model)

    def unpacked(data):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = {name: archive.read(name) for name in archive.namelist()}
        return b"".join(unpacked(v) if k.endswith("skops") else v for k, v in members.items())

    content, ages = unpacked(Path("m.nnn").read_bytes()), pd.read_csv("cohort.csv").age
    for age in ages:
        assert np.float64(age).tobytes() not in content and repr(age)[:9].encode() not in content


def test_bad_input_to_predict(train, nnn):
    train("rf100(n_estimators=2)")
    pd.read_csv("new.csv").assign(ward="south").to_csv("other.csv", index=False)
    assert "south" in nnn("predict", "m.nnn", "other.csv").err
    pd.read_csv("new.csv").drop(columns="age").to_csv("other.csv", index=False)
    assert "age" in nnn("predict", "m.nnn", "other.csv", code=2).err
    assert "between 0 and 1" in nnn("predict", "m.nnn", "new.csv", "--threshold", 30, code=2).err
    Path("cut.nnn").write_bytes(Path("m.nnn").read_bytes()[:900])
    assert "damaged" in nnn("predict", "cut.nnn", "new.csv", code=2).err
    three = cohort().drop(columns="outcome")
    save_model(nnn_cli.compare(three, "nb", **QUICK).fit("nb"), "m.nnn")
    assert "two classes" in nnn("predict", "m.nnn", "new.csv", "--threshold", 0.3, code=2).err
    with pytest.raises(InputError, match="Unknown model"):
        nnn_cli.compare(three, "nb", **QUICK).fit("rf100")


def test_the_printed_equation_gives_the_saved_models_risks(train, nnn):
    assert "ward: east (reference)" in train("logistic", "--explain").out
    terms, new = pd.read_csv("results/train/equation.csv").set_index("Term"), pd.read_csv("new.csv")
    b = terms.Coefficient.rename(lambda name: name.removesuffix(" (reference)"))
    marker = new.marker.fillna(terms["If missing"]["marker"])
    odds = b["(intercept)"] + b.age * new.age + b.marker * marker + ("ward: " + new.ward).map(b)
    np.testing.assert_allclose(expit(odds), predicted(nnn).p_ill, atol=1e-5)
    assert nnn("report", "--format", "json").json["coefficients"]


@pytest.mark.parametrize("target", ["outcome", "ward"])
def test_unpenalized_it_is_statsmodels_equation(target):
    formulas = pytest.importorskip("statsmodels.formula.api")
    table, model = cohort(gaps=False), LogisticRegression(C=np.inf, tol=1e-10, max_iter=5000)
    report = nnn_cli.compare(table, {"m": model}, target=target, explain=True, **QUICK)
    found = pd.DataFrame(report.to_dict()["coefficients"]).query("not reference")
    other = "ward" if target == "outcome" else "outcome"
    coded = table.assign(y=pd.factorize(table[target], sort=True)[0])
    expected = formulas.mnlogit(f"y ~ age + marker + {other}", coded).fit(disp=0).params
    names = {"Intercept": "(intercept)"}
    expected.index = [names.get(n, n.replace("[T.", "=").rstrip("]")) for n in expected.index]
    ours = found.pivot(index="term", columns="class", values="coefficient").loc[expected.index]
    np.testing.assert_allclose(ours, expected, atol=1e-5)
    slopes = found.dropna(subset="odds_ratio")
    np.testing.assert_allclose(slopes.odds_ratio, np.exp(slopes.coefficient))


def test_bins_have_an_equation_and_a_curve_has_none():
    curved = make_pipeline(PolynomialFeatures(), StandardScaler(), LogisticRegression())
    table = cohort(gaps=False).drop(columns="ward")
    report = nnn_cli.compare(table, {"lr": "lr", "curved": curved}, explain=True, **QUICK)
    found = pd.DataFrame(report.to_dict()["coefficients"])
    assert set(found.model) == {"lr"} and found.term.str.startswith("age=up to").any()
    assert "no sum of one term" in report.to_markdown()


def test_the_columns_that_a_selection_kept_and_their_importance():
    X = pd.DataFrame(np.random.default_rng(0).normal(size=(100, 2000))).add_prefix("g")
    y = (X.g7 > 0).astype(int)
    pipeline = make_pipeline(StandardScaler(), SelectKBest(k=3), LogisticRegression())
    found = nnn_cli.compare((X, y), {"m": pipeline}, explain=True, **QUICK).to_dict()
    kept = {one["column"]: one["share"] for one in found["kept"]}
    assert kept["g7"] == 1 and sum(kept.values()) == 3
    assert {one["column"] for one in found["importance"] if one["mean"]} <= kept.keys()
    chosen = X.columns[SelectKBest(k=3).fit(X, y).get_support()]
    assert [one["term"] for one in found["coefficients"]] == ["(intercept)", *chosen]


def test_observed_over_expected():
    report = nnn_cli.compare(cohort(), "nb", metric=["auc", "oe_ratio"], **QUICK)
    rows = report.predictions
    ratio = (rows.truth == "ill").sum() / rows.p_ill.sum()
    assert report.results.oe_ratio[0] == pytest.approx(ratio)
    (interval,) = (one for one in report.to_dict()["intervals"] if one["metric"] == "oe_ratio")
    assert interval["low"] < ratio < interval["high"]


def test_our_own_model_opens_with_its_marks_and_the_order_of_its_classes():
    table = cohort().fillna(-999).assign(outcome=lambda t: (t.outcome == "ill") * 8 + 2)
    table.to_csv("t.csv", index=False)
    kept = nnn_cli.compare("t.csv", "nb", missing=["-999"], **QUICK).fit("nb")
    save_model(kept, "m.nnn")
    opened = load_model("m.nnn")
    assert list(opened.classes_) == [2, 10]
    np.testing.assert_array_equal(opened.predict_proba(table), kept.predict_proba(cohort()))


def test_a_column_that_tells_rows_apart_is_not_saved_unasked():
    named = cohort(60).assign(name=[f"patient {n}" for n in range(60)])
    encode = OneHotEncoder(handle_unknown="ignore")
    for table, model in (
        (named, "nb"),
        (cohort(gaps=False), make_pipeline(encode, LogisticRegression())),
    ):
        report = nnn_cli.compare(table, {"m": model}, target="outcome", **QUICK)
        with pytest.raises(InputError, match="with_rows"):
            save_model(report.fit("m"), "m.nnn")


def test_the_equation_of_a_callers_pipeline_with_truth_values():
    table = cohort(gaps=False).assign(ward=lambda t: t.ward == "west")
    X, y = table.iloc[:, :-1], table.outcome
    pipeline = make_pipeline(StandardScaler(), LogisticRegression())
    found = nnn_cli.compare((X, y), {"m": pipeline}, explain=True, **QUICK).to_dict()
    scaler, regression = pipeline.fit(X, y)
    slopes = [one["coefficient"] for one in found["coefficients"][1:] if not one["reference"]]
    np.testing.assert_allclose(slopes, regression.coef_[0] / scaler.scale_)
