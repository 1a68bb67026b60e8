"""New rows are read as the training rows were, from any source."""

import io
import warnings
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from helpers import TESTS, cohort
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import accuracy_score, recall_score, roc_auc_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, OrdinalEncoder, StandardScaler

import nnn_cli
from nnn_cli import InputError, load_dataset, load_model, save_model
from nnn_cli.data.new_rows import RowReader

INPUTS = TESTS / "inputs"
QUICK = {"runs": 1, "folds": 2, "jobs": 1}


def saved(data, model="logistic(C=1)", path="m.nnn", **options):
    save_model(nnn_cli.compare(data, {"m": model}, **QUICK, **options).fit("m"), path)
    return load_model(path)


def predicted(nnn, path, *more):
    return pd.read_csv(io.StringIO(nnn("predict", "m.nnn", path, *more).out), dtype={"id": str})


def written(text, name="new.csv"):
    Path(name).write_text(text)
    return name


def reader_of(cells, **options):
    """For a training column `v` of these cells."""
    rows = "".join(f"{cell};{'ab'[n % 2]}\n" for n, cell in enumerate(cells * 2))
    data = load_dataset(written(f"v;y\n{rows}", "train.csv"), **options)
    return RowReader.of(data, data.X)


def read(reader, cells):
    if isinstance(cells, list):
        cells = written("id;v\n" + "".join(f"{n};{cell}\n" for n, cell in enumerate(cells)))
    found = reader.read(pd.DataFrame(cells) if isinstance(cells, dict) else cells).raw.v
    return [None if pd.isna(cell) else cell for cell in found]


THOUSANDS = (["3.417", "8.250", "950"], {"decimal": ","})


@pytest.mark.parametrize(
    ("training", "options", "new", "expected"),
    [
        (["TRUE", "FALSE"], {}, ["1", "0", "true"], ["TRUE", "FALSE", "TRUE"]),
        (["1", "0"], {}, ["TRUE", "FALSE"], [1, 0]),
        (["1", "0"], {"nominal": "v"}, {"v": [True, False]}, ["1", "0"]),
        (["north", "south"], {}, ["NORTH", "west"], ["north", "west"]),
        (["ab", "AB"], {}, ["Ab", "AB"], ["Ab", "AB"]),
        (["01", "02", "10"], {}, {"v": [1, 10, None]}, ["01", "10", None]),
        (["01", "02", "10"], {}, ["1", "2"], ["01", "02"]),
        (["NA", "EU"], {}, {"v": [None, "EU", ""]}, ["NA", "EU", None]),
        (["NA", "EU", ""], {}, {"v": [None, "NA"]}, [None, "NA"]),
        (*THOUSANDS, ["3.417", "12"], [3417, 12]),
        (*THOUSANDS, {"v": ["3.417", "12"]}, [3417, 12]),
        (*THOUSANDS, {"v": [3417.0, 12.5]}, [3417, 12.5]),
        (["1.5", "2.125"], {}, ["2.125"], [2.125]),
        (["45%", "80%"], {}, ["45", "3"], [45, 3]),
        (["45", "80"], {}, ["45%"], [45]),
        (["0.45", "0.8"], {}, ["45%"], [0.45]),
        (["<0.5", "1.5", "7"], {"numeric": "v"}, [">10", "<0.5"], [10, 0.5]),
        (["-99", "1.5", "7"], {"missing": "-99"}, {"v": [-99, 2]}, [None, 2]),
        (["2020-01-01", "2021-01-01"], {}, {"v": pd.to_datetime(["2020-01-01"])}, [1577836800]),
    ],
)
def test_a_column_is_read_as_in_training(training, options, new, expected):
    assert read(reader_of(training, **options), new) == expected


@pytest.mark.parametrize(
    ("training", "options", "new", "message"),
    [
        (*THOUSANDS, {"v": [3.417, 950]}, "may mean 3417"),
        (["01", "1", "02"], {}, {"v": [1]}, "could be the code '1' or '01'"),
        (["NA", "EU", ""], {}, {"v": [None, "EU"]}, "keep_default_na=False"),
        (["45%", "80%"], {}, {"v": [0.45, 0.8]}, "could mean 0.8% or 80%"),
        (["0.45", "0.8"], {}, ["0.5%"], "no percent signs"),
        (["2020-01-01", "2021-01-01"], {}, ["43831"], "training had dates"),
        (["2020-01-01", "2021-01-01"], {}, ["01/02/2020"], "training had dates"),
        (["1.5", "7"], {}, ["2020-01-01"], "training had numbers"),
        (["1.5", "7"], {}, ["<0.5"], "no finite number"),
        (["1.5", "7"], {}, {"w": [1]}, "lacks the column 'v'"),
    ],
)
def test_a_column_with_two_readings_stops(training, options, new, message):
    with pytest.raises(InputError, match=message):
        read(reader_of(training, **options), new)


@pytest.mark.parametrize(
    ("training", "new", "plainly"),
    [
        ("flags_train.csv", "flags_new.csv", "age,smoker\n50,TRUE\n60,FALSE\n70,TRUE\n"),
        ("percent_train.csv", "percent_new.xlsx", None),
    ],
)
def test_another_form_gives_the_same_risks(nnn, training, new, plainly):
    if plainly is None:
        table = pd.read_excel(INPUTS / new)
        plainly = table.assign(stained=table.stained.map("{:.0%}".format)).to_csv(index=False)
    saved(INPUTS / training)
    found = predicted(nnn, INPUTS / new)
    pd.testing.assert_frame_equal(found, predicted(nnn, written(plainly)))
    assert np.ptp(found.p_yes) > 0.3


def test_rs_bare_na_is_missing_and_an_empty_row_keeps_its_number(nnn):
    model = saved(INPUTS / "r_na_train.csv")
    assert model.reader.columns[1].values == ["high", "low"]
    blank, low, high = predicted(nnn, INPUTS / "r_na_new.csv").p_yes
    assert blank > 0.8 > max(low, high)
    outcome = nnn("predict", "m.nnn", INPUTS / "empty_row_new.csv", "--keep", "grade")
    assert [line.split(",")[:2] for line in outcome.out.split()[-2:]] == [
        ["3", "high"],
        ["4", "low"],
    ]
    assert "1 row has no value" in outcome.err


def test_a_value_na_of_training_is_still_known_when_r_writes_it_bare():
    assert read(reader_of(["NA", "EU"]), written('"x","v"\n1,NA\n2,"EU"\n')) == ["NA", "EU"]
    assert read(reader_of(["US", "EU"]), written('"x","v"\n1,NA\n2,"EU"\n')) == [None, "EU"]


@pytest.mark.parametrize("form", ["csv", "xlsx", "parquet"])
def test_the_command_and_python_agree_in_probabilities_and_warnings(nnn, form):
    cohort().to_csv("t.csv", index=False)
    model, new = saved("t.csv"), cohort(30, seed=1).assign(id=[f"{n:03}" for n in range(30)])
    new.loc[[1, 2], "ward"], new.loc[4, :] = ["WEST", "south"], None
    getattr(new, {"xlsx": "to_excel"}.get(form, f"to_{form}"))(f"new.{form}", index=False)
    outcome = nnn("predict", "m.nnn", f"new.{form}", "--keep", "id")
    found = pd.read_csv(io.StringIO(outcome.out), dtype={"id": str})
    assert list(found.row) == list(range(1, 31)) and found.id.equals(new.id)
    said = [line[9:] for line in outcome.err.splitlines() if line.startswith("Warning: ")]
    assert "5 empty cells were filled in with the median of the training rows" in said[1]
    for source in (new, f"new.{form}"):
        with warnings.catch_warnings(record=True, action="always") as caught:
            np.testing.assert_allclose(model.predict_proba(source)[:, 1], found.p_ill)
        assert [str(one.message) for one in caught] == said
    assert (
        "Did you mean 'id'" in nnn("predict", "m.nnn", f"new.{form}", "--keep", "idd", code=2).err
    )


def test_a_model_gives_its_own_file_the_labels_that_validation_found(nnn):
    amounts = np.random.default_rng(0).integers(1000, 9999, 80)
    table = pd.DataFrame({"v": [f"{n / 1000:.3f}" for n in amounts], "y": amounts > 5000})
    table.to_csv("t.csv", index=False)
    saved("t.csv", decimal=",")
    assert (predicted(nnn, "t.csv").prediction == table.y).mean() > 0.95


def test_a_pipeline_from_python_gets_its_types_from_a_file(nnn):
    table = cohort(gaps=False)
    y, n = table.pop("outcome"), np.arange(300)
    X = table.assign(
        code=np.array([1, 2, 10])[n % 3],
        smokes=n % 4 == 0,
        grade=pd.Categorical(np.array(["low", "high"])[n % 2], ["low", "high"], ordered=True),
        work=np.array(["?", " padded", "plain"])[n % 7 % 3],
    )
    encode = make_column_transformer(
        (OneHotEncoder(), ["ward", "code", "work"]),
        (OrdinalEncoder(), make_column_selector(dtype_include=["category", "bool"])),
        (StandardScaler(), make_column_selector(dtype_include=["float"])),
    )
    pipeline = make_pipeline(encode, LogisticRegression())
    model, expected = saved((X, y), pipeline), pipeline.fit(X, y).predict_proba(X)
    given = model.read(X)[1].as_given
    pd.testing.assert_frame_equal(given, X)
    np.testing.assert_allclose(model.predict_proba(X), expected)
    X.to_csv("new.csv", index=False)
    np.testing.assert_allclose(predicted(nnn, "new.csv").p_ill, expected[:, 1])


@pytest.mark.parametrize(
    "column",
    [
        pd.Series(pd.to_datetime(["2020-01-02 03:04", "2021-01-01 00:00"])),
        pd.Series(pd.to_datetime(["2020-01-02", "2021-06-01"]).tz_localize("Europe/Oslo")),
        pd.Series(pd.to_timedelta([1, 90], unit="s")),
        pd.Series([1, None], dtype="Int64"),
        pd.Series([0.5, 2], dtype="float32"),
        pd.Series([True, None], dtype="boolean"),
        pd.Series([10, 2], dtype="category"),
        pd.Series(["a", None], dtype="string"),
        pd.cut(pd.Series([1, 5]), 2),
    ],
    ids=lambda column: str(column.dtype),
)
def test_each_type_of_a_callers_column_comes_back(column):
    from nnn_cli.data.in_memory import from_table

    data = from_table("t", X := column.to_frame(7), ["a", "b"])
    pd.testing.assert_frame_equal(RowReader.of(data, data.X, data.as_given).read(X).as_given, X)


@pytest.fixture
def validate(nnn):
    cohort().to_csv("t.csv", index=False)
    saved("t.csv", threshold=0.3, positive="healthy")
    new = cohort(200, seed=1).assign(notes="seen")
    new.assign(outcome=new.outcome.str.upper()).to_csv("new.csv", index=False)
    return lambda *more, code=0: nnn("compare", "new.csv", "--model", "m.nnn", *more, code=code)


def test_a_saved_model_is_validated_on_a_new_cohort(validate, nnn):
    saved("t.csv", "nb", "other.nnn", positive="healthy")
    measures = ("--metric", "auc", "--metric", "accuracy", "--metric", "sensitivity")
    report = validate("--model", "other.nnn", *measures, "--format", "json").json
    new, (found, _) = cohort(200, seed=1), report["results"]
    risks, is_healthy = load_model("m.nnn").predict_proba(new)[:, 0], new.outcome == "healthy"
    assert report["fitted"] == 0 and report["tests"][0]["p"] > 0
    assert found["auc"] == pytest.approx(roc_auc_score(is_healthy, risks))
    assert found["accuracy"] == pytest.approx(accuracy_score(is_healthy, risks >= 0.3))
    assert found["sensitivity"] == pytest.approx(recall_score(is_healthy, risks >= 0.3))
    assert report["intervals"][0]["low"] < found["auc"] < report["intervals"][0]["high"]
    in_python = nnn_cli.compare(new, "m.nnn", metric="auc").results.auc[0]
    assert in_python == pytest.approx(found["auc"])
    nnn("report", 1)
    assert nnn("verify", "results/compare-1", "--format", "json").json["differences"] == []
    assert "optimistic" in nnn("compare", "t.csv", "--model", "m.nnn").err


def test_what_a_saved_model_cannot_be_validated_with(validate, nnn):
    assert "none to fit nb on" in validate("--model", "nb", code=2).err
    assert "Leave out --folds" in validate("--folds", 3, code=2).err
    assert "--explain needs" in validate("--explain", code=2).err
    assert "fitted already" in nnn("train", "t.csv", "--model", "m.nnn", code=2).err
    new = cohort(50, seed=1)
    for table, message in (
        (new.drop(columns="age"), "lacks the column 'age'"),
        (new.drop(columns="outcome"), "in training was 'outcome'"),
        (new.replace("ill", "dead"), "knows only 'healthy', 'ill'"),
        (new[new.outcome == "ill"], "only the class 'ill'"),
    ):
        table.to_csv("new.csv", index=False)
        assert message in validate(code=2).err


def test_a_cohort_by_subgroup_and_by_a_group_that_the_model_sees(validate, nnn):
    whole = validate("--format", "json").json["results"][0]["auc"]
    assert "probability is at least 0.3" in " ".join(validate().out.split())
    by_ward = validate("--by", "ward", "--group", "ward", "--format", "json").json
    assert by_ward["results"][0]["auc"] == whole and len(by_ward["subgroups"]) >= 3
    in_python = nnn_cli.compare(cohort(200, seed=1), Path("m.nnn"), group="ward")
    assert in_python.results.auc[0] == pytest.approx(whole)
    assert "Leave out --drop" in validate("--drop", "age", code=2).err


def test_a_cohort_may_lack_a_class_and_some_labels(nnn):
    table = cohort(gaps=False).drop(columns="outcome")
    table.loc[3, "ward"] = None
    table.to_csv("t.csv", index=False)
    saved("t.csv", "nb")
    assert "optimistic" in nnn("compare", "t.csv", "--model", "m.nnn").err
    table.loc[3, "age"] = None
    table[table.ward != "west"].to_csv("new.csv", index=False)
    said = nnn("compare", "new.csv", "--model", "m.nnn").err
    assert "no class: 1 row" in said and "folds" not in said and "empty cell" not in said
