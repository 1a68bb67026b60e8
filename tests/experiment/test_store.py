import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from nnn_cli.experiment.database import Database

JSON = ("--format", "json")
ONE_CORE = ("--folds", 2, "--runs", 1, "--jobs", 1)


def damage(table, column):
    """Changes one byte, to another that is as plausible."""
    with closing(sqlite3.connect("results/store.sqlite")) as db, db:
        number, value = db.execute(f"SELECT rowid, {column} FROM {table}").fetchone()
        changed = value.replace("0", "1", 1) if isinstance(value, str) else value[:-1] + b"?"
        db.execute(f"UPDATE {table} SET {column} = ? WHERE rowid = ?", (changed, number))


def test_damage_is_reported_and_then_mended(compare, nnn):
    first = compare("majority", more=ONE_CORE)["results"][0]["accuracy"]
    for table, column, n_refitted in [
        ("fits", "facts", 1),
        ("fits", "arrays", 1),
        ("studies", "plan", 0),
    ]:
        damage(table, column)
        assert "is damaged" in nnn("report", code=2).err
        again = compare("majority", more=ONE_CORE)
        assert (again["fitted"], again["results"][0]["accuracy"]) == (n_refitted, first)
    assert nnn("report", *JSON).json["results"][0]["accuracy"] == first


def test_a_read_only_store_is_read_and_printed_from(compare, nnn, monkeypatch):
    first = compare("majority", more=ONE_CORE)["results"]
    before, connect = Path("results/store.sqlite").read_bytes(), sqlite3.connect
    # Permissions do not bind root, under whom tests may run.
    monkeypatch.setattr(
        sqlite3, "connect", lambda p, **k: connect(f"file:{p}?mode=ro", uri=True, **k)
    )
    monkeypatch.setattr(os, "access", lambda path, mode: mode != os.W_OK)
    assert compare("majority", more=ONE_CORE)["results"] == first
    said = nnn("report", *JSON)
    assert (said.json["results"], "read-only" in said.err) == (first, True)
    assert (
        "allow writing"
        in nnn("compare", "--dataset", "patients.csv", "--model", "majority", code=2).err
    )
    assert Path("results/store.sqlite").read_bytes() == before


def test_earlier_comparisons_stay_reachable_until_removed(compare, nnn):
    compare("majority", more=ONE_CORE)
    compare("majority", "sklearn.naive_bayes.GaussianNB", more=ONE_CORE)
    compare("majority", more=ONE_CORE)
    listed = nnn("store", "list", *JSON).json
    assert [(study["number"], study["fits"]) for study in listed] == [(1, 2), (2, 4)]
    assert len(nnn("report", 2, *JSON).json["results"]) == 2
    assert "Deleted 0 fits" in nnn("store", "prune").err
    assert "Unknown stored study" in nnn("store", "remove", 7, code=2).err
    nnn("store", "remove", 2)
    assert "Deleted 2 fits" in nnn("store", "prune").err
    assert compare("majority", more=ONE_CORE)["reused"] == 2
    assert nnn("verify", "results/compare-2", *JSON).json["fitted"] == 4


def test_a_full_disk_keeps_the_finished_fits(compare, nnn, monkeypatch):
    connect = Database._connect

    def cramped(database):
        connection = connect(database)
        connection.execute("PRAGMA max_page_count = 20")
        return connection

    with monkeypatch.context() as patch:
        patch.setattr(Database, "_connect", cramped)
        said = nnn("compare", "--dataset", "patients.csv", "--model", "nb", code=2).err
    assert "disk is full" in said
    found = compare("nb", more=())
    assert 0 < found["reused"] == 25 - found["fitted"] < 25


def test_a_latin_1_file_name(nnn, csv):
    name = os.fsdecode("Zürich.csv".encode("latin-1"))
    try:
        shutil.copy(csv, name)
    except OSError:
        pytest.skip("this file system takes only UTF-8 names")
    found = nnn("compare", "--dataset", name, "--model", "majority", *ONE_CORE, *JSON).json
    assert found["fitted"] == 2
    assert "rich.csv" in nnn("report").out
    assert "rich.csv" in nnn("store", "list").out
