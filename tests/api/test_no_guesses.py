"""Where input has two readings, or a fit fails, nothing is guessed."""

import sqlite3
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from helpers import TESTS
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import brier_score_loss
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder

import nnn_cli
from nnn_cli import InputError
from nnn_cli.data import catalogue
from nnn_cli.experiment.database import Database
from nnn_cli.experiment.store import Store

INPUTS = TESTS / "inputs"
QUICK = {"folds": 3, "runs": 1, "jobs": 1}
BARE_AND_PIPED = [LogisticRegression(), make_pipeline(SimpleImputer(), LogisticRegression())]


def markers(n=200, seed=0):
    random = np.random.default_rng(seed)
    y = random.integers(0, 2, n)
    return pd.DataFrame({"noise": random.normal(size=n), "marker": random.normal(4 * y), "y": y})


def accuracies(data, **options):
    report = nnn_cli.compare(data, BARE_AND_PIPED, **{"runs": 1, "jobs": 1} | options)
    return report.results.accuracy.tolist()


def test_a_pipeline_that_fails_is_not_tried_on_another_table():
    table = markers()
    table.insert(0, "sex", ["f", "m"] * 100)
    table.loc[0, "noise"] = np.nan
    picking = make_column_transformer((OneHotEncoder(), [0]), ("passthrough", [1]))
    report = nnn_cli.compare(table, make_pipeline(picking, LogisticRegression()), **QUICK)
    (failure,) = report.failures
    assert "NaN" in failure and "nnn_input = 'numbers'" in failure
    assert report.results.accuracy.isna().all()


@pytest.mark.parametrize("change", ["delete", "overwrite", "rename", "add"])
def test_a_change_to_a_loaded_table_reaches_every_model(change):
    data = nnn_cli.load_dataset(markers())
    marker = data.X.pop("marker")
    if change != "delete":
        name = "marker" if change == "overwrite" else "other"
        data.X[name] = {"overwrite": 0.0, "rename": marker, "add": marker.round().astype(int)}[
            change
        ]
    bare, piped = accuracies(data, folds=3)
    assert bare == pytest.approx(piped, abs=0.011)
    assert (bare > 0.9) == (change in ("rename", "add"))


def test_rows_that_no_longer_match_their_classes_are_refused():
    data = nnn_cli.load_dataset(markers())
    data.X.sort_values("marker", inplace=True)
    with pytest.raises(InputError, match="removed or moved"):
        accuracies(data)


def test_a_test_frames_spelling_of_a_column_matters_to_no_model():
    test = markers(seed=1).rename(columns={"marker": "Marker"})
    bare, piped = accuracies(markers(), test=test)
    assert bare == pytest.approx(piped, abs=0.011) and piped > 0.9


@pytest.mark.parametrize("cells", ["decimals", "dates", "numbers beside NA"])
def test_a_pair_is_typed_as_a_frame_is(cells):
    table = pd.read_parquet(INPUTS / "decimals.parquet")[["price", "sold"]]
    if cells == "dates":
        table["price"] = pd.to_datetime(table.price.astype(float).rank(), unit="D").dt.date
    if cells == "numbers beside NA":
        table["price"] = pd.Series([pd.NA, *table.price.astype(float)[1:]], dtype=object)
    sets = {"frame": table, "pair": (table[["price"]], table.sold)}
    as_frame, as_pair = nnn_cli.compare(sets, "nb", independent=True, **QUICK).results.accuracy
    assert as_frame == as_pair > 0.8
    assert cells != "decimals" or round(as_pair, 4) == 0.8417


def test_merged_cells_have_their_blocks_value():
    data = nnn_cli.load_dataset(INPUTS / "merged_cells.xlsx")
    assert not data.X.isna().any(axis=None)
    assert nnn_cli.compare(data, "nb", folds=5, runs=1, jobs=1).results.accuracy[0] == 0.9


def test_a_row_of_totals_is_refused_by_name():
    pd.read_excel(INPUTS / "total_row.xlsx").to_csv("total.csv", index=False)
    for path in (INPUTS / "total_row.xlsx", "total.csv"):
        with pytest.raises(InputError, match=r"line 52.*'Total'.*Delete"):
            nnn_cli.load_dataset(path)


def test_iso_dates_that_are_stored_as_strings_become_numbers():
    head = "@relation r\n@attribute since string\n@attribute y {a,b}\n@data\n"
    Path("d.arff").write_text(head + "'1970-01-02',a\n'1970-01-03',b\n")
    assert nnn_cli.load_dataset("d.arff").X.since.tolist() == [86_400, 172_800]


def test_a_column_named_class_that_is_not_the_last_is_asked_about():
    with pytest.raises(InputError, match="--target class"):
        nnn_cli.load_dataset(markers().rename(columns={"noise": "class"}))


@pytest.mark.parametrize(
    "name",
    [
        "classif.ce",
        "brier_score",
        "mse",
        "nll",
        "fit_time",
        "1-AUC",
        "test_neg_log_loss",
        "1-error",
    ],
)
def test_the_direction_of_a_strange_score_must_be_given(name):
    table = pd.read_csv(INPUTS / "scores_ce.csv").rename(columns={"classif.ce": name})
    long = ["task_id", "learner_id", name]
    with pytest.raises(InputError, match="--metric"):
        nnn_cli.stats(table, long=long)
    for metric, wins in (("error", 8), ("accuracy", 0)):
        assert nnn_cli.stats(table, long=long, metric=metric).pairs.wins[0] == wins


def test_an_explicit_measure_wins_over_a_columns_name():
    table = pd.read_csv(INPUTS / "scores_ce.csv").rename(columns={"classif.ce": "error"})
    long = "task_id,learner_id,error"
    assert nnn_cli.stats(table, long=long).pairs.wins[0] == 8
    assert nnn_cli.stats(table, long=long, metric="accuracy").pairs.wins[0] == 0


def test_two_measures_are_not_averaged_whatever_tells_them_apart(nnn):
    command = ["stats", INPUTS / "scores_two_metrics.csv", "--long", "data,wflow_id,mean"]
    assert "mixes measures or settings, by '.metric'" in nnn(*command, code=2).err
    assert "are averaged" in nnn(*command, "--drop", ".metric", "--metric", "score").out


def test_remarks_and_dropped_columns_are_no_methods(nnn):
    found = nnn("stats", INPUTS / "scores_remarks.csv", "--format", "json").json
    means = pd.DataFrame(found["results"]).groupby("model").accuracy.mean()
    assert means.round(4).to_dict() == {"forest": 0.8565, "svm": 0.8395}
    assert any("'Remarks' holds no number" in note for note in found["notes"])
    refusal = nnn("stats", INPUTS / "scores_remarks.csv", "--drop", "svm", code=2).err
    assert "two methods" in refusal
    assert "'svm'?" in nnn("stats", INPUTS / "scores_remarks.csv", "--drop", "svn", code=2).err


def test_a_measures_direction_does_not_follow_its_name():
    def squared(truth, predicted, probabilities):
        return brier_score_loss(truth == "1", probabilities["1"])

    def one_minus_error(truth, predicted):
        return (truth == predicted).mean()

    def rows(truth, predicted):
        return len(truth)

    models = {"lr": LogisticRegression(), "majority": "majority"}
    for measure in (squared, one_minus_error):
        report = nnn_cli.compare(markers(), models, metric=measure, **QUICK)
        assert report.tests.finding[0] == "better"
    with pytest.raises(InputError, match="higher_is_better"):
        nnn_cli.compare(markers(), models, metric=rows, **QUICK)


def rewrite_a_fit(folder, change):
    with Store(Path(folder)) as store:
        name = min(store.fit_keys())
        store.put({name: change(store.read(name))})


def test_stores_that_differ_on_a_fit_are_not_merged(nnn):
    for folder in ("results", "other"):
        nnn_cli.compare(markers(), LogisticRegression(), results=folder, **QUICK)
    rewrite_a_fit("other", lambda fit: replace(fit, predicted=1 - fit.predicted))
    before = Path("results/store.sqlite").read_bytes()
    assert "differ on the same fit" in nnn("store", "merge", "other", code=2).err
    assert Path("results/store.sqlite").read_bytes() == before


def test_times_from_two_processors_are_said_to_be_so():
    def notes():
        return " ".join(nnn_cli.compare(markers(), "majority", **QUICK).to_dict()["notes"])

    assert "processors" not in notes()
    rewrite_a_fit(
        "results", lambda f: replace(f, provenance=replace(f.provenance, processor="Z80"))
    )
    assert "different processors" in notes()


def test_a_disk_without_locks_is_not_called_full():
    error = sqlite3.OperationalError("disk I/O error")
    error.sqlite_errorcode = sqlite3.SQLITE_IOERR_LOCK
    with pytest.raises(InputError, match=r"locks.*local disk"), Database(Path("s"))._explained():
        raise error


def test_training_rows_are_predicted_only_for_a_measure_that_needs_them():
    def compare(metric):
        return nnn_cli.compare(markers(), LogisticRegression(), metric=metric, **QUICK)

    plain, asked, again = compare("accuracy"), compare("overfit"), compare("accuracy")
    assert plain.results.train_accuracy.isna().all() and plain.results.predict_seconds[0] > 0
    assert (asked.fitted, again.fitted) == (3, 0) and asked.results.train_accuracy[0] > 0.9


def test_a_users_file_does_not_wait_for_the_catalogue(csv, monkeypatch):
    assert not any("." in name for name in catalogue.built_in())
    monkeypatch.setattr(catalogue, "built_in", None)
    assert nnn_cli.compare(csv, "majority", **QUICK).fitted == 3
