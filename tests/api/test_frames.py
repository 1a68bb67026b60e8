"""DataFrames in, and DataFrames and figures out."""

import io
import json
from pathlib import Path

import matplotlib as mpl
import numpy as np
import pandas as pd
import pytest
from helpers import ROOT, TESTS, patients
from matplotlib.text import Text

import nnn_cli
from nnn_cli import InputError

COLUMN_INCHES = 3.25


@pytest.mark.parametrize(
    "options",
    [{}, {"target": "smoker", "nominal": ["age"]}, {"group": "region", "drop": ["marker"]},
     {"missing": ["north", "40"], "time": "day"}],
)  # fmt: skip
def test_a_frame_is_read_as_its_file_is(options):
    frame = patients().astype({"age": int})
    frame.insert(0, "day", pd.date_range("2020-01-01", periods=120))
    frame.insert(1, "flag", frame.age > 50)
    frame.loc[3, "diagnosis"] = None
    frame.to_csv("d.csv", index=False)
    of_file = nnn_cli.load_dataset("d.csv", **options)
    for given in (frame, pd.read_csv("d.csv"), frame.convert_dtypes()):
        ours = nnn_cli.load_dataset(given, **options)
        assert ours.digest == of_file.digest
        for name in ("groups", "times", "numbers"):
            assert np.array_equal(getattr(ours, name), getattr(of_file, name))


def test_predictions_lead_back_to_the_index():
    frame = patients().set_axis([f"p{n}" for n in range(120)])
    frame.loc["p2", "diagnosis"] = None
    rows = nnn_cli.compare(frame, "nb", target="diagnosis", folds=2, runs=1).predictions
    assert frame.diagnosis[rows["index"]].tolist() == rows.truth.tolist()
    fixed = nnn_cli.compare(frame[:80], "nb", test=frame[80:]).predictions
    assert fixed["index"].tolist() == list(frame.index[80:])
    with pytest.raises(InputError, match="diagnosis"):
        nnn_cli.compare(frame, "nb", target="diagnoses")


@pytest.mark.real_plots
def test_tables_and_figures_are_the_files_and_fit_a_column():
    sets = {f"set {n}": patients(60, n).query("diagnosis != 'mild'") for n in range(3)}
    models = ["nb", "lr", "sklearn.naive_bayes.GaussianNB(var_smoothing=0.01)"]
    report = nnn_cli.compare(sets, models, folds=2, runs=1, rope=0.01, explain=True)
    report.write("out")
    assert {*report.tables, "results"} == {path.stem for path in Path("out").glob("*.csv")}
    assert set(report.figures) == {path.stem for path in Path("out").glob("*.png")}
    assert report.tables["ranks"]["Mean rank"].sum() == pytest.approx(6, abs=0.02)
    for name, figure in report.figures.items():
        sizes = [text.get_fontsize() for text in figure.findobj(Text) if text.get_text()]
        drawn = figure.get_tightbbox()
        assert min(sizes) * COLUMN_INCHES / figure.get_figwidth() >= 7, name
        assert drawn.x0 > -0.02 and drawn.x1 < figure.get_figwidth() + 0.02, name


def test_her_settings_apply():
    report = nnn_cli.compare(patients(), ["nb", "majority"], folds=2, runs=1)
    hers = {"font.family": "serif", "font.size": 13, "axes.prop_cycle": "cycler(color='rg')"}
    with mpl.rc_context(hers):
        (axes,) = report.figures["roc"].axes
    assert (axes.xaxis.label.get_family(), axes.xaxis.label.get_size()) == (["serif"], 13)
    assert mpl.colors.same_color(axes.lines[1].get_color(), "r")


def test_long_scores_are_averaged_and_never_count_as_data_sets(nnn):
    sets = {f"set {n}": patients(60, n) for n in range(3)}
    report = nnn_cli.compare(sets, ["nb", "majority"], folds=2, runs=2)
    found = nnn_cli.stats(report.folds, long="dataset,model,log_loss")
    assert found.results.log_loss.tolist() == pytest.approx(report.results.log_loss.tolist())
    assert found.pairs[["wins", "draws", "losses"]].to_numpy().sum() == 3
    assert "4 rows of each data set and method are averaged" in found.to_markdown()
    report.folds.to_csv("folds.csv", index=False)
    given = ("stats", "folds.csv", "--format", "json")
    assert (
        nnn(*given, "--long", "dataset,model,log_loss").json["results"]
        == found.to_dict()["results"]
    )
    assert "are folds" in nnn(*given, "--long", "fold,model,auc", code=2).err
    assert "three columns" in nnn(*given, "--long", "dataset,model", code=2).err


@pytest.mark.parametrize("name", ["wins", "std_best", "std_columns", "plus_minus"])
def test_what_sums_up_a_table_is_left_out(name):
    path = TESTS / "inputs" / f"scores_{name}.csv"
    for given in (path, pd.read_csv(path), pd.read_csv(path, index_col=0)):
        found = nnn_cli.stats(given)
        assert len(found.results) == 15
        assert found.results.query("model == 'forest'").accuracy.mean() == pytest.approx(0.87)
        assert found.to_dict()["friedman"][0]["statistic"] == pytest.approx(10)
        assert "left out" in found.to_markdown() or "first number" in found.to_markdown()


def test_other_cells_and_folds_in_a_table_of_scores():
    table = pd.read_csv(io.StringIO("set,a,b\nx,95.3 (1.2),90+/-1\ny,80(2),70%\nW/T/L,2/0/0,0/0/2"))
    assert nnn_cli.stats(table).results.accuracy.tolist() == [0.953, 0.9, 0.8, 0.7]
    with pytest.raises(InputError, match="are folds"):
        nnn_cli.stats(TESTS / "inputs" / "scores_folds.csv")
    with pytest.raises(InputError, match=r"name it with --missing\.$"):
        nnn_cli.stats(table.replace("70%", "crashed"))


def test_the_notebook_runs():
    names = {}
    with mpl.rc_context():
        for cell in json.loads((ROOT / "examples" / "from_a_dataframe.ipynb").read_text())["cells"]:
            if cell["cell_type"] == "code":
                exec("".join(cell["source"]), names)
    assert Path("diagram.pdf").read_bytes().startswith(b"%PDF")
    assert r"\toprule" in Path("accuracy.tex").read_text()


def test_long_tables_with_summaries_or_several_measures():
    table = pd.read_csv(TESTS / "inputs" / "scores_std_best.csv").melt(
        "dataset", value_name="Log loss"
    )
    found = nnn_cli.stats(table, long=list(table))
    assert found.results.log_loss.count() == 15
    mixed = pd.concat([table.assign(metric="auc"), table.assign(metric="loss")])
    with pytest.raises(InputError, match="mixes measures"):
        nnn_cli.stats(mixed, long=list(table))


def test_methods_are_not_mistaken_for_spreads_or_for_names():
    table = pd.DataFrame({"SE-ResNet": [91, 85], "svm": [90, 80], "svm (sd)": [1, 2]}, [3, 11])
    found = nnn_cli.stats(table).results
    assert (set(found.model), set(found.dataset)) == ({"SE-ResNet", "svm"}, {"3", "11"})
