from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from nnn_cli import compare, load_dataset, load_model, save_model

INPUTS = Path(__file__).with_name("inputs")


def saved(path, **options):
    report = compare(path, "nb", folds=2, runs=1, jobs=1, **options)
    save_model(report.fit("nb"), "m.nnn")


def predictions(nnn, path):
    return [row["prediction"] for row in nnn("predict", "m.nnn", path, "--format", "json").json]


@pytest.mark.parametrize(("case", "options"), [("flag", {}), ("code", {"nominal": "ward"})])
def test_predict_knows_another_spelling_of_a_value(nnn, case, options):
    saved(INPUTS / f"{case}_train.csv", drop="x", **options)
    test = pd.read_csv(INPUTS / f"{case}_test.csv")
    known = test.iloc[:, 0].notna()
    found = pd.Series(predictions(nnn, INPUTS / f"{case}_test.csv"))
    assert found[known].tolist() == test.c[known].tolist()


def test_a_model_that_was_trained_with_the_index_still_gets_it(nnn):
    saved(INPUTS / "pandas_index.csv", numeric="column1")
    data = load_dataset(INPUTS / "pandas_index.csv", numeric="column1")
    expected = load_model("m.nnn").predict(data.X).tolist()
    assert predictions(nnn, INPUTS / "pandas_index.csv") == expected


def test_predict_says_how_the_rows_differ_from_training_and_needs_no_group(nnn):
    Path("t.csv").write_text("g,town,kg,y\n" + "1,Rome,60,a\n2,Oslo,90,b\n" * 5)
    Path("new.csv").write_text("town,kg,y\nRoma,6e4,a\nRoma,9e4,c\nOslo,70,\n")
    saved("t.csv", group="g")
    warnings = " ".join(nnn("predict", "m.nnn", "new.csv").err.split())
    assert "training never saw 'Roma', in 2 of 3 rows" in warnings
    assert "'kg': 2 of 3 values lie far outside" in warnings
    assert "'y': training never saw 'c', in 1 of 3 rows" in warnings
    Path("new.csv").write_text("town,kg,y\nRome,60,0\n")
    assert "no test label occurs" in " ".join(
        nnn("predict", "m.nnn", "new.csv", code=2).err.split()
    )


def test_a_stream_with_groups_is_not_tested_on_what_it_trained_on(nnn):
    random = np.random.default_rng(0)
    table = pd.DataFrame({"patient": range(600), "y": random.choice(["a", "b"], 600)})
    table = table.assign(badge=table.patient.map("b{}".format)).loc[table.index.repeat(10)]
    table[["patient", "badge", "y"]].to_csv("t.csv", index=False)
    command = ("train", "--dataset", "t.csv", "--model", "lr", "--stream", "--format", "json")
    (by_row,) = nnn(*command, "--drop", "patient").json["results"]
    (by_group,) = nnn(*command, "--group", "patient").json["results"]
    assert by_row["accuracy"] > 0.95
    assert by_group["accuracy"] < 0.7
    assert by_group["test_rows"] % 10 == 0


def test_a_stream_refuses_a_test_file_with_other_labels(nnn):
    files = ("--dataset", INPUTS / "coded_train.csv", "--test", INPUTS / "coded_test.csv")
    refusal = nnn("train", *files, "--model", "lr", "--stream", code=2).err
    assert "no test label occurs in training" in " ".join(refusal.split())
