from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from nnn_cli import InputError, load_dataset
from nnn_cli.data import sampling
from nnn_cli.data.checks import concerns
from nnn_cli.data.dependence import sign_of_dependence
from nnn_cli.data.in_memory import from_table, with_roles
from nnn_cli.data.named import read_named
from nnn_cli.data.readers.formats import open_table, read_table
from nnn_cli.data.splits import read_splits
from nnn_cli.options import Reading

PATIENTS = Path(__file__).with_name("inputs") / "repeated_patients.csv"


@pytest.mark.parametrize("name", ["patient_id", "case"])
@pytest.mark.parametrize("dropped", [False, True])
def test_a_repeated_identifier_gets_the_advice_to_group(name, dropped):
    table = pd.read_csv(PATIENTS).rename(columns={"patient_id": name})
    table.to_csv("t.csv", index=False)
    drop = [name] if dropped else []
    held = from_table("t", table.iloc[:, :-1], table.diagnosis, Reading(drop=drop))
    for data in (load_dataset("t.csv", drop=drop), held):
        warning = sign_of_dependence(data) or " ".join(concerns(data, None))
        if (name, dropped) == ("case", True):  # neither its name nor its place says anything
            continue
        assert f"--group {name}" in warning
        assert "--drop" not in warning
    assert not concerns(load_dataset("t.csv", drop=drop, group=name), None)


def test_the_group_is_no_attribute_however_the_set_was_made():
    table, reading = pd.read_csv(PATIENTS), Reading(group="Patient ID")
    for data in (
        load_dataset(PATIENTS, group="patient_id"),
        with_roles(load_dataset(PATIENTS), reading),
        from_table("t", table.iloc[:, :-1], table.diagnosis, reading),
    ):
        assert (list(data.X), data.group_column) == (["f1", "f2", "f3"], "patient_id")
        assert data.groups.tolist() == np.repeat(range(12), 5).tolist()
    with pytest.raises(InputError, match="loaded without"):
        with_roles(load_dataset(PATIENTS, drop="patient_id"), reading)


def test_a_loaded_set_takes_a_reading_option_or_refuses_it():
    data = from_table("t", {"x": [1.0, 2, 2], "w": list("abc")}, ["yes", "Yes", "yes"])
    changed = with_roles(data, Reading(nominal="x", drop="w", merge_labels=True))
    assert (changed.X.to_dict("list"), changed.classes) == ({"x": ["1", "2", "2"]}, ["yes"])
    for reading in (Reading(target="w"), Reading(numeric="w")):
        with pytest.raises(InputError, match="already"):
            with_roles(data, reading)


@pytest.mark.parametrize("gap", ["", "NA"])
def test_long_identifiers_stay_apart_and_a_missing_one_is_refused(gap):
    rows = "g,x,y\n90071992547409931,1,a\n90071992547409932,2,b\n"
    Path("t.csv").write_text(rows)
    assert load_dataset("t.csv", group="g").groups.tolist() == [0, 1]
    Path("t.csv").write_text(f"{rows}{gap},3,a\n")
    with pytest.raises(InputError, match="line 4, column 'g': the group is missing"):
        load_dataset("t.csv", group="g")


def test_groups_on_both_sides_of_a_fixed_split_are_counted():
    data = load_dataset(PATIENTS, test=PATIENTS, group="patient_id")
    assert "12 groups of 'patient_id' occur in both" in " ".join(concerns(data, None))


def splits(text):
    Path("t.csv").write_text("x,y\n1,a\n2,\n3,b\n4,a\n5,b\n")
    Path("s.csv").write_text(text)
    data = load_dataset("t.csv")
    runs = read_splits(Path("s.csv"), data)
    return [[[data.X.x[side].tolist() for side in fold] for fold in run] for run in runs]


def test_splits_count_the_files_rows():
    text = "dataset,run,fold,row,role\nt.csv,1,1,5,test\nt.csv,1,1,2,test\nt.csv,1,2,5,TEST\n"
    text += "t.csv,1,2,3,train\nt.csv,2,1,1,test\nother,1,1,99,test\n"
    assert splits(text) == [[[[1, 3, 4], [5]], [[3], [5]]], [[[3, 4, 5], [1]]]]
    assert splits("0 2\n3 4\n") == [[[[1, 3], [4, 5]]]]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("row,role\n1,test\n1,train\n", "line 3: row 1 is both"),
        ("row,role\n1,test\n1,test\n", "line 3: row 1 is listed twice"),
        ("row,role\n1,test\n6,train\n", "line 3: there is no row 6"),
        ("row,role\n0,test\n", "line 2: there is no row 0"),
        ("row,role\n1.5,test\n", "line 2: there is no row 1.5"),
        ("row,role\n1,test\n3,dev\n", "line 3: the role 'dev'"),
        ("row,role\n1,train\n", "line 2: the fold that starts here has no test rows"),
        ("dataset,row,role\nother,1,test\n", "no rows for t.csv"),
        ("0 2\n2 4\n", "line 2: row 2 is both"),
        ("0 2\n3 4\n0 3\n", "line 3: the fold that starts here has no test rows"),
    ],
)
def test_bad_splits_are_refused_with_the_line(text, message):
    with pytest.raises(InputError, match=message):
        splits(text)


def test_a_named_table_gives_numbers_or_text_as_written():
    Path("s.csv").write_text("Set,score\n\niris,1.50\nwine,\n")
    table = read_named(Path("s.csv"))
    assert (table.names, table.lines.tolist(), table.has("set")) == (["Set", "score"], [3, 4], True)
    assert table.texts("score").tolist() == ["1.50", None]
    np.testing.assert_array_equal(table.numbers("score"), [1.5, np.nan])


def test_a_stream_is_sampled_evenly_and_holds_out_whole_groups(monkeypatch):
    monkeypatch.setattr("nnn_cli.data.limits.BATCH_CELLS", 1000)
    rows = np.arange(20_000)
    table = pd.DataFrame({"x": rows, "g": rows % 500, "y": np.where(rows == 777, "rare", "a")})
    table.to_csv("t.csv", index=False)
    file = open_table(Path("t.csv"), Reading())
    x = read_table(file, keep=lambda batches: sampling.sample(batches, 1000, "y", 0)).columns["x"]
    assert (len(x), 777 in x) == (1002, True)
    assert np.histogram(x, 4)[0].min() > 200
    hold_out = sampling.HoldOut(10, "g", seed=0)
    train, test = (
        np.concatenate([b.columns["g"] for b in hold_out.side(file.batches(()), held_out=side)])
        for side in (False, True)
    )
    assert len(train) + len(test) == 20_000
    assert 30 < len(set(test)) < 70
    assert not set(train) & set(test)
