import io
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from helpers import patients
from sklearn.metrics import accuracy_score

from nnn_cli import NaiveBayesClassifier, load_dataset, load_model, sign_test
from nnn_cli.analysis.inference.significance import mean_estimate
from nnn_cli.data.readers.blocks import EXACT_DECIMALS
from nnn_cli.report.document import Cell, Table, word
from nnn_cli.report.formats.terminal import table_lines

JSON = ("--format", "json")


def test_help_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "nnn_cli", "compare", "--help"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "--dataset" in done.stdout
    assert "typer" in imported
    assert not imported & {"numba", "pandas", "sklearn", "numpy", "matplotlib"}


def test_train_shows_naive_bayes_and_the_published_figure(nnn):
    command = ("train", "--dataset", "DNA_small", "--m", 30, "--alpha", 2)
    ours, bayes = nnn(*command, *JSON).json["results"]
    assert (ours["model"], ours["runs"], ours["published_accuracy"]) == ("nnn", 20, 0.9534)
    assert bayes["published_accuracy"] == 0.9562
    assert ours["train_accuracy"] > bayes["train_accuracy"]
    assert (bayes["runs"], bayes["accuracy_std"]) == (1, None)
    shown = nnn(*command, "--explain").out
    assert all(text in shown for text in ("nnn published", "95.34", "95% CI", "position30"))
    assert Path("results/train/attribute-weights.png").exists()


def test_a_name_too_wide_for_the_terminal_breaks_before_its_arguments():
    rows = [[word("sklearn.svm.SVC(C=10)"), Cell("1" * 22)]]
    lines = [line.plain for line in table_lines(Table("T", ["Model", "x"], rows), 44)]
    assert [line.split()[0] for line in lines[-2:]] == ["sklearn.svm.SVC", "(C=10)"]


def test_bare_compare_and_the_default_nnn_reaches_table1(nnn):
    found = nnn("compare", "--model", "nnn", "--runs", 20, *JSON).json
    assert [row["accuracy"] >= row["published_accuracy"] for row in found["results"]] == [True] * 5
    shown = nnn("compare", "--runs", 1).out
    assert "Five data sets cannot give p below 0.0625" in shown
    assert max(map(len, shown.splitlines())) <= 80
    found = nnn("compare", "--runs", 1, *JSON).json
    assert (len(found["results"]), len(found["pairs"]), found["fitted"]) == (20, 6, 0)
    assert all(pair["p"] == sign_test(pair["wins"], pair["losses"]) for pair in found["pairs"])


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("train --dataset soybeen", "Did you mean 'soybean'?"),
        ("train --dataset nowhere.csv", "There is no file"),
        ("train --dataset sat --m 0", "m must be a whole number from 1 up, not 0"),
        ("train --dataset sat --alpha -1", "alpha must be a number above 0"),
        ("train --dataset sat --model nb --m 3", "Unknown argument 'm'"),
        ("train --dataset sat --model wanbia-c", "Unknown model"),
        ("train --dataset sat --model sklearn.svm.SVCC", "Did you mean 'SVC'?"),
        ("train --dataset sat --model sklearn.svm.SVR", "regressor"),
        ("train --dataset sat --model no.such.Thing", "No module named 'no'"),
        ("train --dataset sat --model knn --save x", "holds training rows"),
        ("train --dataset patients.csv --save patients.csv", "would be overwritten"),
        ("train --dataset patients.csv --folds 500", "Cannot make 500 folds from the 120 rows"),
        ("train --dataset patients.csv --target diagnose", "Did you mean 'diagnosis'?"),
        ("train --dataset patients.csv --results patients.csv/x", "Cannot write"),
        ("train --dataset patients.csv --stream --model nnn", "--stream trains"),
        ("train --dataset sat --discretize twice", "'fold' or 'once'"),
        ("compare --test patients.csv", "single data set"),
        ("compare --suite bog", "Did you mean 'big'?"),
        ("compare --metric rsme", "Did you mean 'rmse'?"),
        ("sweep --dataset sat --grid m", "m=10,30,50"),
        ("sweep --dataset sat --grid m=3,0", "m must be"),
        ("reproduce tabel1", "Did you mean 'table1'?"),
        ("report", "holds no results"),
        ("predict patients.csv patients.csv", "not a model saved by nnn"),
    ],
)
def test_bad_input_gets_one_message(nnn, csv, command, message):
    said = nnn(*command.split(), code=2)
    assert said.out == ""
    assert message in said.err.splitlines()[-1]
    assert (
        said.err.count("Error:") >= 1 == sum(s.startswith("Error") for s in said.err.splitlines())
    )


@pytest.mark.real_plots
def test_sweep(nnn, csv):
    grids = ("--grid", "m=2,8", "--grid", "missing=value,skip")
    found = nnn("sweep", "--dataset", csv, *grids, "--folds", 2, "--runs", 2, *JSON).json
    assert found["results"][3]["parameters"] == {"m": 8, "missing": "skip"}
    assert len({row["rmse"] for row in found["results"]}) == 4
    assert Path("results/sweep/sweep.png").read_bytes()[1:4] == b"PNG"


def test_leaks_limits_and_caps_are_marked(nnn, csv):
    models = ("--model", "lr(max_iter=2)", "--model", "nnn")
    said = nnn("compare", "--dataset", csv, *models, "--discretize", "once", "--runs", 1)
    assert "Leaks test labels" in said.out
    assert "* Some fits stopped at the iteration limit" in said.out
    assert "target 'diagnosis' (the last column" in said.err
    assert "† Not comparable" in nnn("report", "--format", "markdown").out
    assert "leaks test labels" in Path("results/compare/overview.csv").read_text()


def test_labels_merge_only_when_asked(nnn):
    patients().assign(diagnosis=["yes", "yes", "Yes.", "no"] * 30).to_csv("t.csv", index=False)
    assert "--merge-labels" in nnn("datasets", "t.csv").err
    assert nnn("datasets", "t.csv", "--merge-labels", *JSON).json["classes"] == {
        "no": 30,
        "yes": 90,
    }


@pytest.mark.parametrize("model", ["nb", "nnn", "wanbia-c-mse", "nnn-c"])
def test_a_saved_model_predicts_by_column_name(nnn, model):
    patients()[:90].to_csv("train.csv", index=False)
    patients()[90:].iloc[:, ::-1].to_csv("test.csv", index=False, sep=";", decimal=",")
    command = ("train", "--dataset", "train.csv", "--test", "test.csv", "--model", model)
    trained = nnn(*command, "--runs", 1, "--save", "m.nnn", *JSON).json["results"][0]
    found = pd.read_csv(io.StringIO(nnn("predict", "m.nnn", "test.csv").out), **EXACT_DECIMALS)
    data, loaded = load_dataset("train.csv"), load_model("m.nnn")
    in_memory = type(loaded.estimator_)(**loaded.estimator_.get_params()).fit(data.X, data.y)
    np.testing.assert_array_equal(
        found.iloc[:, 2:], in_memory.predict_proba(patients()[90:].iloc[:, :-1])
    )
    assert accuracy_score(patients().diagnosis[90:], found.prediction) == trained["accuracy"]
    patients().drop(columns="age").to_csv("less.csv", index=False)
    assert "column 'age'" in nnn("predict", "m.nnn", "less.csv", code=2).err


def test_outside_predictions_join_the_table(nnn, csv):
    design, data = ("--dataset", csv, "--folds", 3, "--runs", 2), load_dataset(csv)
    nnn("folds", *design, "--output", "folds.csv")
    parts, leads = [], []
    for _, fold in pd.read_csv("folds.csv").groupby(["run", "fold"]):
        train, test = (fold[fold.role == role] for role in ("train", "test"))
        X, y = data.X.iloc[test.row - 1], data.y.iloc[test.row - 1]
        model = NaiveBayesClassifier().fit(data.X.iloc[train.row - 1], data.y.iloc[train.row - 1])
        shares = dict(zip("p_" + model.classes_, model.predict_proba(X).T, strict=True))
        parts.append(test.assign(prediction=model.predict(X), **shares))
        leads.append(model.score(X, y) - (y == "mild").mean())
    table = pd.concat(parts).sample(frac=1, random_state=0)
    table.to_csv("same.csv", index=False)
    table[["run", "fold", "row"]].assign(prediction="2:mild").to_csv("mild.csv", index=False)
    models = ("--model", "predictions:same.csv", "--model", "predictions:mild.csv", "--model", "nb")
    found = nnn("compare", *design, *models, *JSON).json
    outside, _, ours = found["results"]
    assert (outside["accuracy"], outside["rmse"]) == (ours["accuracy"], ours["rmse"])
    assert found["tests"][0]["difference"] == pytest.approx(np.mean(leads))
    assert mean_estimate(np.array(leads), 1 / 2).p <= found["tests"][0]["p"] < 0.01
    assert "is not a test row" in nnn("compare", *design, *models, "--seed", 1, code=2).err


def test_streaming_a_file_sorted_by_class(nnn, monkeypatch):
    monkeypatch.setattr("nnn_cli.data.limits.BATCH_CELLS", 5000)
    monkeypatch.setattr("nnn_cli.api.stream._SAMPLE_CELLS", 10_000)
    table = patients(20_000)
    table.loc[0, "diagnosis"] = "unique"
    table[:15_000].sort_values("diagnosis").to_csv("train.csv", index=False, sep=";", decimal=",")
    table[15_000:].to_csv("test.csv", index=False, sep=";", decimal=",")
    command = ("train", "--dataset", "train.csv", "--model", "wanbia-c-cll", *JSON)
    exact = nnn(*command, "--test", "test.csv").json["results"][0]
    (streamed,) = nnn(*command, "--test", "test.csv", "--stream", "--save", "m.nnn").json["results"]
    assert streamed["accuracy"] > exact["accuracy"] - 0.01
    assert (streamed["train_rows"], len(load_model("m.nnn").classes_)) == (15_000, 4)
    (held,) = nnn(*command, "--stream").json["results"]
    assert held["train_rows"] + held["test_rows"] == 15_000
    assert 1300 < held["test_rows"] < 1700


def test_predict_keeps_signed_labels_and_remembers_the_missing_mark(nnn):
    Path("t.csv").write_text("x,y\n" + "1,-ve\n-999.0,+ve\n9,-ve\n" * 9)
    Path("new.csv").write_text("x,note\n-999,a\n?,b\n2,c\n")
    nnn("train", "--dataset", "t.csv", "--model", "nb", "--missing", -999, "--save", "m.nnn")
    Path("link.csv").symlink_to("out.csv")
    nnn("predict", "m.nnn", "new.csv", "--output", "link.csv")
    assert pd.read_csv("out.csv").prediction.tolist() == ["+ve", "+ve", "-ve"]


@pytest.mark.parametrize(
    "command",
    [
        "folds --catalogue mine.yaml --dataset ward --output patients.csv",
        "folds --dataset patients.csv --output .",
        "train --dataset patients.csv --save patients.csv/m.nnn",
        "train --dataset ~nobody-here/x.csv",
        "reproduce " + "x" * 300,
    ],
    ids=range(5),
)
def test_odd_paths_are_refused_before_any_work(nnn, csv, command):
    before = Path(csv).read_bytes()
    Path("mine.yaml").write_text("datasets: {ward: {file: {path: patients.csv}}}")
    nnn(*command.split(), code=2)
    assert Path(csv).read_bytes() == before
    assert not Path("results").exists()


@pytest.mark.parametrize("command", ["", "reproduce", "compare", "train", "store", "store prune"])
def test_help_shows_no_value_after_a_flag(nnn, command):
    shown = nnn(*command.split(), "--help").out
    assert "--help" in shown
    assert "<bool>" not in shown
