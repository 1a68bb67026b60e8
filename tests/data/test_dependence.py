"""Rows that depend on each other are not shuffled unasked, and ordinary ones pass in silence."""

import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from helpers import TESTS, patients

import nnn_cli
from nnn_cli import InputError
from nnn_cli.data.dependence import sign_of_dependence

NEAREST = "sklearn.neighbors.KNeighborsClassifier(n_neighbors=1)"


def noise(n_rows, seed=0):
    random = np.random.default_rng(seed)
    table = pd.DataFrame(random.normal(size=(n_rows, 4)).round(3), columns=list("abcd"))
    return table.assign(y=random.choice(["no", "yes"], n_rows))


def twice():
    return pd.concat([noise(200)] * 2)


def near_copies():
    table = twice().assign(a=lambda t: t.a + np.random.default_rng(1).normal(0, 0.01, 400))
    return table.reset_index(names="patient_id")


def runs_of_days(form="%Y-%m-%d"):
    table = noise(400).assign(y=noise(20).y.repeat(20).to_numpy())
    table.insert(0, "seen", pd.date_range("2020-01-01", periods=400).strftime(form))
    return table


@pytest.mark.parametrize(
    ("table", "options", "cure"),
    [
        (twice(), [], None),
        (near_copies(), ["--drop", "patient_id"], ["--group", "patient_id"]),
        (runs_of_days(), [], ["--time", "seen"]),
        (runs_of_days().sample(frac=1, random_state=0), [], ["--time", "seen"]),
        (pd.read_csv(TESTS / "inputs" / "panel.csv"), [], ["--time", "date"]),
    ],
)
def test_a_known_leak_stops_before_any_fit_and_runs_with_its_cure(nnn, table, options, cure):
    table.to_csv("t.csv", index=False)
    command = ["compare", "--dataset", "t.csv", "--model", NEAREST, "--runs", 1, "--format", "json"]
    refusal = nnn(*command, *options, code=2).err
    assert " ".join(cure or ["Remove the copies"]) in refusal and "--independent" in refusal
    assert not Path("results").exists()
    assert nnn(*command, *options, "--independent").json["fitted"] == 5
    if cure:
        assert nnn(*command, *cure).json["results"][0]["accuracy"] < 0.7


def in_own_runs():
    """Each of 20 shops has runs of its own, so that neighbours across shops tell little."""
    days = pd.date_range("2020-01-01", periods=60)
    table = pd.DataFrame({"shop": np.repeat(range(20), 60), "seen": np.tile(days, 20)})
    return table.assign(y=noise(120).y.repeat(10).to_numpy())


@pytest.mark.parametrize(
    ("table", "drop", "sign"),
    [
        (twice().reset_index(drop=True).reset_index(names="row"), [], "copies"),
        (twice()[["a", "b", "y"]], [], "copies"),
        (runs_of_days("%d/%m/%Y"), [], "--time seen"),
        (runs_of_days(), ["seen"], "--time seen"),
        (in_own_runs(), [], "--time seen"),
        (near_copies(), [], "--group patient_id"),
    ],
)
def test_the_signs_in_other_forms(table, drop, sign):
    assert sign in sign_of_dependence(nnn_cli.load_dataset(table, drop=drop))


def test_a_pair_and_a_loaded_set_are_asked_too():
    table = runs_of_days().astype({"seen": "datetime64[s]"})
    for data in ((table.iloc[:, :-1], table.y), nnn_cli.load_dataset(table)):
        for drop in ([], ["seen"]):
            with pytest.raises(InputError, match="--time seen"):
                nnn_cli.compare({"d": data}, "majority", drop=drop)


@pytest.mark.parametrize(
    "table",
    [
        patients(2000),
        runs_of_days().assign(y=noise(400).y),
        runs_of_days()
        .assign(y=noise(400).y, seen=lambda t: t.seen.str[:8] + "01")
        .sort_values("y"),
        noise(2000).round().astype({"a": int}),
        noise(2000).assign(a=np.arange(2000) % 8).rename(columns={"a": "admission_type_id"}),
    ],
)
def test_an_ordinary_table_passes_in_silence(table):
    report = nnn_cli.compare(table, "majority", runs=1, jobs=1)
    assert report.warnings == ()


def test_given_splits_are_left_alone_and_two_answers_are_refused():
    halves = [(np.arange(200), np.arange(200, 400))]
    assert nnn_cli.compare(twice(), "majority", splits=halves, jobs=1).fitted == 1
    with pytest.raises(InputError, match="one or the other"):
        nnn_cli.compare(near_copies(), "majority", group="patient_id", independent=True)


def visits(name, n_units, size, seed=0):
    """The class belongs to the unit, and so do the attributes, which say nothing of it."""
    units = noise(n_units, seed).loc[np.arange(n_units).repeat(size)].reset_index(names=name)
    units[list("abcd")] += np.random.default_rng(seed).normal(0, 0.2, (len(units), 4))
    return units


def found_in(table, **options):
    return sign_of_dependence(nnn_cli.load_dataset(table, **options))


@pytest.mark.parametrize(("name", "n_units", "size"), [("nr", 150, 4), ("patient_id", 30, 60)])
@pytest.mark.parametrize("is_dropped", [False, True])
def test_units_are_found_by_how_much_shuffling_flatters(name, n_units, size, is_dropped):
    said = found_in(visits(name, n_units, size), drop=[name] * is_dropped)
    shuffled, grouped = map(float, re.findall(r"reaches (?:an AUC of )?(\d\.\d+)", said))
    assert shuffled > 0.85 and grouped < 0.7 and f"--group {name}" in said


@pytest.mark.parametrize("name", ["pid", "PTID", "USUBJID", "hhid"])
def test_a_plain_identifier_stops_without_any_gap(name):
    assert f"--group {name}" in found_in(
        noise(300).assign(**{name: np.arange(300) // 3}), target="y"
    )


@pytest.mark.parametrize("name", ["DeptID", "lipid"])
def test_a_harmless_code_passes(name):
    assert found_in(noise(300).assign(**{name: np.arange(300) % 20}), target="y") is None


def test_years_that_start_again_with_each_region_are_time():
    table = noise(120).assign(y=np.tile(np.repeat(["no", "yes", "no"], 10), 4))
    table = table.assign(region=np.repeat(list("NESW"), 30), year=np.tile(range(1990, 2020), 4))
    assert "--time year" in found_in(table, target="y")


def test_over_sampling_stops_and_columns_that_repeat_each_other_do_not():
    random = np.random.default_rng(0)
    table = pd.DataFrame(random.integers(0, 2, (900, 14))).assign(y=np.arange(900) % 15 == 0)
    assert found_in(table) is None
    assert "over-sampling" in found_in(pd.concat([table, *[table[table.y]] * 13]))
    assert found_in(TESTS / "inputs" / "aliased.csv") is None


def test_a_stored_study_is_not_checked_again(monkeypatch):
    looked = []
    monkeypatch.setattr("nnn_cli.experiment.independence.sign_of_dependence", looked.append)
    for n_rows in (60, 60, 61):
        nnn_cli.compare(noise(n_rows), "majority", runs=1, jobs=1)
    assert [len(dataset.y) for dataset in looked] == [60, 61]
