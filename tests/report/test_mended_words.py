"""Reports that once said something false, each with what is true."""

import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from imblearn.over_sampling import SMOTE
from imblearn.pipeline import make_pipeline
from sklearn.feature_selection import SelectKBest
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.preprocessing import StandardScaler

import nnn_cli
from nnn_cli.learners.labels import parse_labels
from nnn_cli.report.formats.latex import escaped

QUICK = {"folds": 3, "runs": 1, "jobs": 1}
LINEAR = "logistic(C=1)"


def cohort(name, n_rows, share, seed=0):
    random = np.random.default_rng(seed)
    is_positive = random.permutation(n_rows) < share * n_rows
    X = random.normal(size=(n_rows, 3)) + is_positive[:, None]
    table = pd.DataFrame(X, columns=list("abc")).assign(y=np.where(is_positive, "yes", "no"))
    table.to_csv(name, index=False)
    return name


def test_majority_ignores_a_threshold_and_so_does_its_final_fit():
    data = cohort("t.csv", 600, 0.04)
    report = nnn_cli.compare(data, ["majority", LINEAR], threshold=0.03, **QUICK)
    assert report.results.accuracy[0] == 0.96
    assert report.summary.startswith(
        'No model is shown to beat always giving the commonest answer, "no"'
    )
    assert set(report.fit("majority").predict(pd.read_csv(data))) == {"no"}


def test_two_cohorts_are_named_and_counted_apart(nnn):
    files = cohort("dev.csv", 300, 0.3), "--test", cohort("val.csv", 120, 0.75, seed=1)
    shown = " ".join(nnn("train", *files, "--model", LINEAR).out.split())
    assert "dev.csv: 300 training rows, 3 attributes. val.csv: 120 test rows." in shown
    assert "95% CI" in shown and " nb " not in shown
    nnn("report")
    page = Path("results/train/report.md").read_text()
    assert "Performance on val.csv" in page and " on dev.csv" not in page
    assert "trained on 300 rows of dev.csv and tested on 120 rows of val.csv" in page
    assert "no 70%, yes 30% in the training rows; yes 75%, no 25% in the test rows" in page
    assert not re.search(r"(?<!and val.csv): 420 rows", page)


def test_a_published_figure_goes_with_its_model():
    models = {"nnn": "majority", "mine": "nb"}
    report = nnn_cli.compare("primary_tumor", models, runs=1)
    assert report.results.published_accuracy.fillna(0).tolist() == [0, 0.4586]
    assert "Ślęzak et al., 2003" in report.methods


def test_measures_with_an_ideal_say_what_they_subtract_and_leave_out():
    models = [LINEAR, "sklearn.tree.DecisionTreeClassifier"]
    report = nnn_cli.compare(
        cohort("t.csv", 200, 0.4), models, metric=["oe_ratio", "calibration_slope"], **QUICK
    )
    page = report.to_markdown()
    assert "first model's distance from 1 minus the second's" in page
    assert "figure minus the second's" not in page
    assert set(re.findall(r"(?m)^(.*) leaves out rows", page)) == {"Calibration slope"}


def test_only_the_rows_that_leak_say_so(csv):
    Path("s.yaml").write_text("""
experiments:
  clean: {datasets: patients.csv, models: nb, folds: 2, runs: 1}
  leaky: {datasets: patients.csv, models: nb, folds: 2, runs: 1, discretize: once}
tables: [{kind: scores, name: t, transpose: true}]""")
    tables = nnn_cli.reproduce("s.yaml").tables
    assert tables["t"].Warning.tolist() == ["", "leaks test labels"]
    assert "Warning" not in tables["data-sets"]


def test_a_recoded_set_says_so_beside_its_figures_alone(suite):
    report = nnn_cli.compare(["glass", "iris"], ["nb", "majority"], **QUICK)
    assert ["three classes" in one for one in report.tables["accuracy"].Warning[:2]] == [
        True,
        False,
    ]
    assert "Warning" not in report.tables["win-draw-loss"]
    assert all("glass has three classes" in text for text in (report.methods, report.to_latex()))
    assert "Kelly et al., 2023" in report.methods and "R. A. Fisher" in report.methods


def test_no_figure_or_sentence_without_a_meaning():
    data, models = cohort("t.csv", 200, 0.4), ["majority", LINEAR]
    timed = nnn_cli.compare(data, models, metric="seconds", **QUICK).to_dict()
    assert "commonest" not in timed["summary"]
    assert all(one["low"] > 0 for one in timed["intervals"])
    ranked = nnn_cli.compare(data, models, metric="auc", **QUICK).to_dict()
    assert [one["model"] for one in ranked["intervals"]] == [LINEAR]


def test_bars_are_the_intervals_of_the_tables():
    report = nnn_cli.compare(cohort("t.csv", 200, 0.4), [LINEAR, "nb", "majority"], **QUICK)
    (axes,) = report.figures["differences"].axes
    bars = [line.get_xdata() for line in axes.lines[1:] if len(line.get_xdata()) == 2]
    tests = report.tests.query("a == @LINEAR")
    np.testing.assert_allclose(bars, 100 * tests[["low", "high"]])
    both = nnn_cli.compare(["t.csv", cohort("u.csv", 90, 0.5)], ["nb", "majority"], **QUICK)
    (ends,) = both.figures["accuracy"].axes[0].collections[0].get_segments()
    interval = both.to_dict()["intervals"][0]
    np.testing.assert_allclose(ends[:, 0], [100 * interval["low"], 100 * interval["high"]])


def test_a_changed_study_says_so_in_its_title_and_answer(csv):
    Path("s.yaml").write_text("title: T\nexperiments: {e: {datasets: patients.csv, models: nb}}")
    report = nnn_cli.reproduce("s.yaml", runs=1)
    assert report.to_markdown().startswith("# T (changed)")
    assert report.summary.startswith("This run changed the study: runs = 1.")


def test_the_methods_give_steps_tuning_and_failures():
    steps = StandardScaler(), SMOTE(k_neighbors=3), SelectKBest(k=2), LogisticRegression()
    models = {
        "tuned": nnn_cli.tune(make_pipeline(*steps), logisticregression__C=[0.1, 1]),
        "searched": GridSearchCV(LogisticRegression(), {"C": [1, 2]}, scoring="roc_auc", cv=2),
        "plain": "logistic(C=1e999)",
        "broken": "sklearn.naive_bayes.MultinomialNB",
    }
    words = nnn_cli.compare(cohort("t.csv", 150, 0.3), models, **QUICK).methods
    for part in (
        "a pipeline of standardization (scikit-learn's StandardScaler), then over-sampling by "
        "SMOTE "
        "(imbalanced-learn's SMOTE) with k_neighbors=3, then selection of the 2 best attributes",
        "Chawla et al., 2002",
        "We chose logisticregression__C from 0.1 and 1 by the accuracy of an inner 3-fold",
        "We chose C from 1 and 2 by the roc_auc of an inner 2-fold cross-validation.",
        '"plain" was logistic regression without a penalty',
        'The models "plain" and "broken" were not tuned.',
        '"broken" did not finish on t.csv, and was not evaluated there.',
    ):
        assert part in words
    assert "Bouckaert" not in words and "calibrated for nnn" in words


def test_the_methods_say_nothing_unknown_of_outside_predictions():
    data = cohort("t.csv", 90, 0.4)
    nnn_cli.compare(data, "nb", **QUICK).predictions.to_csv("p.csv", index=False)
    words = nnn_cli.compare(data, {"R": "predictions:p.csv", "ours": LINEAR}, **QUICK).methods
    assert '"R" was made outside nnn' in words and "Every model" not in words
    assert "tuning of the models that nnn fitted was learned from the training rows" in words
    assert 'The model "ours" was not tuned' in words


def test_the_methods_name_the_test_that_decides():
    data, test = cohort("t.csv", 90, 0.4), cohort("u.csv", 90, 0.4, seed=1)
    words = nnn_cli.compare(data, ["nb", LINEAR], test=test, significance="bayes").methods
    assert "Bayesian correlated t-test" in words and "McNemar" not in words


@pytest.mark.parametrize("label", ["R&D", "Fisher's LDA", "NB (ours)", "α=2", "k (=5", "50% #1/2"])
@pytest.mark.parametrize("spec", ["nb", "nnn(m=5)", "a/m.py:M(x='=')"])
def test_any_printable_text_is_a_label(label, spec):
    assert parse_labels([f"{label}={spec}", spec]) == {label: spec, spec: spec}


def test_no_control_character_reaches_a_file(csv):
    nnn_cli.compare(csv, {"a\x1b[31mb": "nb", "c": "majority"}, **QUICK).write("out")
    texts = [path for path in Path("out").iterdir() if path.suffix not in (".png", ".pdf")]
    assert [path.name for path in texts if b"\x1b" in path.read_bytes()] == []


def test_latex_spells_symbols():
    assert escaped("m³ £ Δ œ") == r"m\textsuperscript{3} \pounds{} $\Delta$ \oe{}"


def test_a_report_on_one_file_is_small_and_has_no_empty_column():
    report = nnn_cli.compare(cohort("t.csv", 300, 0.1), ["majority", "logistic", "nnn"], **QUICK)
    report.write("out")
    assert len(list(Path("out").iterdir())) <= 25
    assert not [name for name in [*report.tables, *report.figures] if re.match("attr|trade", name)]
    for table in report.tables.values():
        assert not (table.isna() | (table == "")).all().any()
