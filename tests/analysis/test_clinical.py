"""Thresholds, clinical measures and importance, against scikit-learn and statsmodels."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from scipy.special import logit
from sklearn import metrics
from sklearn.inspection import permutation_importance
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import KFold, TunedThresholdClassifierCV, cross_val_predict
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

import nnn_cli
from nnn_cli import InputError
from nnn_cli.experiment.key import model_seed

AT = ["sensitivity_at(specificity=0.9)", "specificity_at(sensitivity=0.9)"]
CALIBRATION = ["calibration_slope", "calibration_intercept"]
SPLIT = [(np.arange(300), np.arange(300, 800))]


@pytest.fixture
def table():
    random = np.random.default_rng(0)
    ill = random.random(800) < 0.3
    marker = ill + random.normal(size=800)
    columns = {"marker": marker, "echo": marker + random.normal(0, 0.3, 800)}
    columns |= {"noise": random.normal(size=800), "y": np.where(ill, "ill", "well")}
    return pd.DataFrame(columns)


def test_each_measure_and_interval(table):
    asked = ["ppv", "npv", *AT, *CALIBRATION]
    report = nnn_cli.compare(
        table, GaussianNB(), splits=SPLIT, positive="ill", metric=asked, threshold=0.2
    )
    rows, found = report.predictions, report.results.iloc[0]
    y, p = rows.truth == "ill", rows.p_ill
    false_rates, true_rates, _ = metrics.roc_curve(y, p, drop_intermediate=False)
    slope = sm.Logit(y, sm.add_constant(logit(p))).fit(disp=0, cov_type="HC0")
    level = sm.GLM(y, np.ones(len(y)), sm.families.Binomial(), logit(p)).fit(cov_type="HC0")
    assert (rows.prediction == "ill").equals(p >= 0.2)
    assert found[asked].tolist() == pytest.approx(
        [
            metrics.precision_score(y, p >= 0.2),
            metrics.precision_score(~y, p < 0.2),
            true_rates[false_rates <= 0.1].max(),
            1 - false_rates[true_rates >= 0.9].min(),
            slope.params.iloc[1],
            level.params.iloc[0],
        ]
    )
    ends = {one["metric"]: [one["low"], one["high"]] for one in report.to_dict()["intervals"]}
    assert ends["calibration_slope"] == pytest.approx(slope.conf_int().iloc[1].tolist(), abs=3e-3)
    assert ends[CALIBRATION[1]] == pytest.approx(level.conf_int().iloc[0].tolist(), abs=5e-3)
    wilson = sm.stats.proportion_confint(y[p >= 0.2].sum(), (p >= 0.2).sum(), method="wilson")
    assert ends["ppv"] == pytest.approx(wilson, abs=3e-3)
    assert all(low < found[name] < high for name in AT for low, high in [ends[name]])

    (axes,) = report.figures["decision-curve"].axes
    benefit = dict(axes.lines[-1].get_xydata())[0.2]
    assert benefit == pytest.approx(((p >= 0.2) * np.where(y, 1, -0.25)).mean())
    (strip,) = report.figures["calibration"].axes[0].child_axes
    counts = np.histogram(p, np.linspace(0, 1, 11))[0]
    assert [bar.get_height() for bar in strip.patches] == pytest.approx(counts[counts >= 5])


def test_a_slope_ranks_by_its_distance_from_one(table):
    models = {
        "right": LogisticRegression(),
        "timid": LogisticRegression(C=0.002),
        "bold": GaussianNB(),
    }
    report = nnn_cli.compare(table, models, folds=5, runs=1, metric="calibration_slope")
    right, timid, bold = report.results.calibration_slope
    assert bold < right < timid
    tests = report.tests.set_index(["a", "b"])
    assert tests.difference["right", "timid"] == pytest.approx(abs(right - 1) - abs(timid - 1))
    assert tests.finding["right", "timid"] == tests.finding["right", "bold"] == "better"
    assert f"**{right:.4f}**" in report.to_markdown()


def test_a_threshold_refits_nothing_and_needs_two_classes_and_probabilities(nnn, table, csv):
    table.to_csv("d.csv", index=False)
    given = ("compare", "--dataset", "d.csv", "--folds", 2, "--runs", 1, "--format", "json")
    usual = nnn(*given, "--model", "nb").json["results"][0]
    for command in ([*given, "--model", "nb"], ["report", "--format", "json"]):
        found = nnn(*command, "--threshold", 0.9).json
        assert found["fitted"] == 0
        assert found["results"][0]["sensitivity"] < usual["sensitivity"]
        assert "at least 0.9" in " ".join(found["tables"][0]["notes"])
    assert nnn(*given, "--model", "nb", "--explain").json["importance"]
    assert not nnn("report", "--threshold", 0.9, "--format", "json").json["importance"]
    assert "two classes" in nnn("compare", "--dataset", csv, "--threshold", 0.3, code=2).err
    report = nnn_cli.compare(table, SVC(), splits=SPLIT, threshold=0.3)
    assert "no probabilities" in report.failures[0]


@pytest.mark.parametrize("positive", ["ill", "well"])
def test_a_threshold_that_is_learned(table, positive):
    model = TunedThresholdClassifierCV(
        make_pipeline(StandardScaler(), LogisticRegression()),
        scoring="f1",
        cv=KFold(3),
        thresholds=10,
    )
    report = nnn_cli.compare(table, model, splits=KFold(2), positive=positive, metric="f1")
    wanted = cross_val_predict(
        model, table.drop(columns="y"), 1 * (table.y == positive), cv=KFold(2)
    )
    assert (report.predictions.prediction == positive).tolist() == wanted.tolist()
    assert report.tables["tuning"].Setting.tolist() == ["threshold"]


@pytest.mark.parametrize("model", [GaussianNB(), make_pipeline(StandardScaler(), SVC())])
def test_importance_is_scikit_learns(table, model):
    report = nnn_cli.compare(table, model, splits=KFold(3), metric="auc", explain=True)
    X, by_fold = table.drop(columns="y"), []
    for fold, (train, test) in enumerate(KFold(3).split(X)):
        model.fit(X.iloc[train], table.y[train])
        given = {"scoring": "roc_auc", "random_state": model_seed(0, 0, fold)}
        by_fold.append(
            permutation_importance(model, X.iloc[test], table.y[test], **given).importances_mean
        )
    found = pd.DataFrame(report.to_dict()["importance"])
    assert found.column.tolist() == list(X)
    assert found["mean"].tolist() == pytest.approx(np.mean(by_fold, axis=0), abs=1e-6)
    assert found["std"].tolist() == pytest.approx(np.std(by_fold, axis=0, ddof=1), abs=1e-6)


def test_a_nominal_column_is_shuffled_whole(table):
    table["site"] = np.where(table.y == "ill", "a", np.resize(["b", "c", "d"], 800))
    report = nnn_cli.compare(table, ["nb", "logistic(C=1)"], target="y", splits=SPLIT, explain=True)
    assert report.tables["importance"].Column.tolist()[0] == "site"
    assert len(report.to_dict()["importance"]) == 8


@pytest.mark.parametrize(
    "name", ["sensitivity_at", "sensitivity_at(specificity=90)", "specificity_at(x=1)"]
)
def test_a_measures_arguments_are_checked(table, name):
    with pytest.raises(InputError, match=r"_at\(s\w+="):
        nnn_cli.compare(table, "nb", metric=name)


def test_a_measure_by_the_number_of_classes(table, csv):
    name = "by_classes(two='auc_error', more='log_loss')"
    two, three = nnn_cli.compare([table, csv], "nb", folds=2, runs=1, metric=name).to_dict()[
        "results"
    ]
    assert (two[name], three[name]) == pytest.approx((1 - two["auc"], three["log_loss"]))
