"""What reports say of made-up fits, in each format."""

import json
import re
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from made_up import fit, results, results_of
from sklearn.metrics import zero_one_loss

from nnn_cli import InputError
from nnn_cli.analysis.inference.contrast import Contrast
from nnn_cli.analysis.measures.registry import MEASURES
from nnn_cli.analysis.results import Results
from nnn_cli.api.studies import load_study
from nnn_cli.experiment.fit import Failure, FitWarning, Provenance
from nnn_cli.learners.account import Account
from nnn_cli.report import frames
from nnn_cli.report.build import build
from nnn_cli.report.document import Cell, Mark, Table, word
from nnn_cli.report.formats import html, latex, terminal, text
from nnn_cli.report.formats.folder import write_report
from nnn_cli.report.plots.pairs import outlying_sets
from nnn_cli.report.predictions import PredictionTable
from nnn_cli.report.result_rows import result_rows
from nnn_cli.report.validate import validate_report
from nnn_cli.report.whole_record import as_record


def shown(table):
    return [[cell.shown for cell in row] for row in table.all_rows]


def written(found, folder="out"):
    document = build(found)
    write_report(document, as_record(found, document), found.plan, Path(folder))
    return Path(folder)


def journal(**study):
    right = {"base": [60] * 8, "good": [80, 61, *range(62, 68)], "bad": [40, *range(51, 58)]}
    by_set = {m: {f"d{i}": [n] for i, n in enumerate(counts)} for m, counts in right.items()}
    return results(by_set, baseline="base", **study)


def test_a_table_as_journals_print_it():
    table, _data_sets = build(journal(tables=[{"kind": "scores", "name": "main"}])).tables
    rows = shown(table)
    assert rows[:2] == [["d0", "60.00", "80.00▲", "40.00▼"], ["d1", "60.00", "61.00", "51.00▼"]]
    assert rows[-2:] == [
        ["Mean", "60.00", "66.00▲", "52.25▼"],
        ["Mean rank", "2.00", "1.00", "3.00"],
    ]
    tex = latex.latex_table(table)
    assert r"\label{tab:main}" in tex
    assert tex.count(r"\midrule") == 2
    assert "Recomputed" not in tex


def test_ours_is_said_only_beside_published_figures():
    table = {"kind": "scores", "columns": ["e", "published/x"]}
    found = journal(tables=[table], published={"accuracy": {"d0": {"x": 0.5}}}, source="A paper.")
    notes = build(found).tables[0].notes
    assert notes[:2] == ["Recomputed in 1 run of made-up splits.", "Published: A paper."]


def test_a_mean_leaves_out_a_failed_set_for_every_model():
    right = {"a": {"x": [90], "y": [70], "z": [None]}, "b": {"x": [80], "y": [80], "z": [10]}}
    table = build(results(right)).tables[0]
    assert shown(table)[2:4] == [["z", "failed", "10.00"], ["Mean", "80.00", "80.00"]]
    assert "without z" in table.notes[-1]


@pytest.mark.parametrize(
    ("counts", "flagged"),
    [
        ([83, 84, 83, 85, 84, 60], True),
        ([83, 83, 83, 83, 83, 81], False),
        ([60, 70, 80] * 2, False),
    ],
)
def test_runs_that_collapse_are_flagged_with_the_median(counts, flagged):
    table = build(results({"a": {"d": counts}})).tables[0]
    assert (Mark.OUTLIERS in table.rows[0][1].marks) == flagged
    assert ("83.50 for a on d" in table.notes[-1]) == flagged


def test_a_rare_class_is_named_and_its_recall_shown():
    truth = np.arange(100) < 5
    document = build(results_of({"a": {"d": [[fit(np.arange(100) < 1, truth, classes="ny")]]}}))
    assert "hides the rare class 'y' of d (5.0% of rows)" in document.cautions[0]
    assert shown(document.tables[1]) == [["n", "95.0", "100.00"], ["y", "5.0", "20.00"]]


def test_each_kind_of_warning_is_given_once():
    def run(n):
        said = (FitWarning("Slow", f"took {n} steps, tol 1e-0{n}"), FitWarning("Other", "odd"))
        return [fit([0], [0], warnings=said[: 1 + (n == 1)])]

    document = build(results_of({m: {"d": [run(1), run(2)]} for m in "ab"}))
    assert document.warnings == [
        "Slow in 4 fits of a, b: took 1 steps, tol 1e-01",
        "Other in 2 fits of a, b: odd",
    ]


def test_models_tuning_and_components_are_described():
    diagnostics = {
        "component_names": np.array(["trees", "net"]),
        "component_scores": np.array([0.9, 0.8]),
        "component_log_losses": np.array([0.3, 0.4]),
        "component_shares": np.array([0.75, 0.25]),
    }
    runs = [[fit([0], [0], choices={"C": c}, diagnostics=diagnostics)] for c in ("1", "10", "10")]
    about = {"a": {"account": Account(model="A stack"), "input": "raw columns"}}
    document = build(results_of({"a": {"d": runs}}, series=about, tables=[{"kind": "components"}]))
    components, choices, _data_sets = document.tables
    assert shown(components)[0] == ["trees", "90.00", "0.3000", "75.0", "3 of 3"]
    assert shown(choices) == [["a", "C", "10 (2), 1 (1)"]]
    lines = "\n".join(map(str, terminal.details(document, 80)))
    for page in (lines, text.markdown(document)):
        assert "a: A stack. It gets raw columns." in page
    for page in (latex.latex(document), html.page(document, {})):
        assert "was A stack." in page and "received raw columns" in page


def test_a_learning_curve_has_a_table_and_a_plot():
    runs = {f"a{n}": {"d": [[fit(np.arange(10) >= n, np.zeros(10), n_train=n)]]} for n in (2, 8)}
    sizes = {"a2": {"base": "a", "train_size": 0.25}, "a8": {"base": "a", "train_size": 1}}
    document = build(results_of(runs, series=sizes))
    assert shown(document.tables[0]) == [["d", "80.00"]]
    assert shown(document.tables[1]) == [["0.25", "2", "20.00"], ["1", "8", "80.00"]]
    assert [picture.name for picture in document.pictures] == ["learning-curve"]


@pytest.mark.parametrize("limit", [60, None])
def test_a_stated_time_limit_names_its_sets_and_is_no_failure(limit):
    late = Failure("Too slow.", timed_out=True)
    found = results_of({"a": {"d": [[fit([0], [0])]]}, "b": {"d": [[late]]}})
    experiments = {"e": found.study.experiments["e"].model_copy(update={"time_limit": limit})}
    found.study = found.study.model_copy(update={"experiments": experiments})
    document = build(found)
    assert shown(document.tables[0]) == [["d", "100.00", "timed out"]]
    assert bool(document.failures) == (limit is None)
    assert ("b passed the limit of 60 seconds for a fit on d" in str(document.cautions)) == bool(
        limit
    )


def test_all_mistakes_are_listed_at_once_with_no_fit_read():
    runs = {"a": {"d": [[fit([0], [0], [0])]]}, "b": {"d": [[fit([0], [0], [1])]]}}
    found = results_of(
        runs,
        baseline="z",
        positive="q",
        claims=[{"kind": "wins", "text": "t", "a": "a", "b": "c"}],
        tables=[{"kind": "tests"}, {"kind": "scores", "metric": "sensitivity"}],
        plots=[{"kind": "roc", "metric": "rock"}, {"kind": "scores", "metric": "no.py:f"}],
    )
    with pytest.raises(InputError) as caught:
        validate_report(found.plan)
    expected = [
        "Unknown baseline 'z'",
        "Unknown positive class 'q'",
        "claims[0]: Unknown model 'c'",
        "tables[0]: e/a and e/b ran on different folds",
        "tables[1]: Sensitivity is about one class",
        "plots[0]: Unknown measure",
        "plots[1]: Cannot load no.py: FileNotFoundError",
    ]
    lines = str(caught.value).splitlines()
    assert [line[: len(start)] for line, start in zip(lines, expected, strict=True)] == expected


def test_the_page_has_contents_and_puts_the_main_table_first():
    right = {m: {f"d{i}": [50 + i + n] for i in range(30)} for n, m in enumerate("abc")}
    tables = [{"kind": "scores", "name": "long"}, {"kind": "ranks", "name": "short"}]
    found = results(right, tables=tables, plots=[{"kind": "critical_difference", "name": "cd"}])
    page = html.page(build(found), {"cd": {"png": b"", "pdf": b""}})
    places = re.findall(r' id="([\w-]+)"', page)
    expected = ["table-long", "table-short", "plot-cd", "methods", "table-data-sets"]
    assert [place for place in places if place in expected] == expected
    assert set() < set(re.findall(r'href="#([\w-]+)"', page)) <= set(places)


def test_one_data_set_gets_no_tables_across_sets():
    kinds = [{"kind": kind} for kind in ("pairs", "ranks", "bayes", "tests")]
    table, _data_sets = build(results({m: {"d": [50]} for m in "abc"}, tables=kinds)).tables
    assert table.title.startswith("Tests on d")


def test_a_scatter_plot_names_the_sets_that_stand_out():
    values = np.column_stack([np.linspace(0.5, 0.52, 12), np.full(12, 0.5)])
    values[3, 0], values[7, 0] = 0.7, 0.1
    assert outlying_sets(Contrast("a", "b", MEASURES["error"], [""] * 12, values, [])) == [7, 3]


def test_a_rerun_on_another_day_writes_the_same_markdown_and_keeps_its_digests():
    def on(day):
        provenance = Provenance(time=day, packages={"xgboost": "3.0"}, code={"my.py": "ab" * 32})
        one = fit([0], [0], seconds=len(day), provenance=provenance)
        return written(results_of({"a": {"d": [[one]]}}), day)

    first, second = on("2020-01-01"), on("2021-02-02")
    assert (first / "report.md").read_text() == (second / "report.md").read_text()
    provenance = json.loads((second / "provenance.json").read_text())
    assert (provenance["code"], provenance["dates"]) == ({"my.py": ["ab" * 32]}, ["2021-02-02"])
    assert provenance["packages"] == {"xgboost": ["3.0"]}


def test_a_study_file_that_was_edited_is_never_replaced():
    folder = written(journal())
    written(journal(title="Second"))
    assert "Second" in (folder / "study.yaml").read_text()
    edited = (folder / "study.yaml").read_text() + "notes: mine\n"
    (folder / "study.yaml").write_text(edited)
    written(journal(title="Third"))
    assert (folder / "study.yaml").read_text() == edited
    assert json.loads((folder / "report.json").read_text())["study_file"] == "study-2.yaml"
    assert "Third" in (folder / "study-2.yaml").read_text()


def test_a_file_name_that_is_not_utf8_survives_every_format():
    name, found = "caf\udce9.csv", results({"a": {"d": [50]}}, plots=[{"kind": "scores"}])
    (series,) = found.plan.series
    renamed = {"keys": {name: series.keys["d"]}, "designs": {name: series.designs["d"]}}
    changes = {
        "series": [series.model_copy(update=renamed)],
        "datasets": {name: found.plan.datasets["d"]},
    }
    one = fit([0], [0])
    renamed_results = Results(found.plan.model_copy(update=changes), lambda key: one)
    folder = written(renamed_results)
    for file in ("report.md", "report.html", "results.csv", "test-accuracy.csv"):
        assert "café.csv" in (folder / file).read_text(encoding="utf-8")
    assert r"caf\'{e}.csv" in (folder / "report.tex").read_text()
    assert json.loads((folder / "report.json").read_text())["results"][0]["dataset"] == name
    assert frames.frame_of(result_rows(renamed_results)).dataset[0] == "café.csv"
    assert PredictionTable(renamed_results).frame().dataset[0] == "café.csv"


def test_the_study_file_keeps_such_a_name():
    found = results({"a": {"d": [50]}}, catalogue=["caf\udce9.yaml"])
    assert load_study(written(found) / "study.yaml").catalogue == ["caf\udce9.yaml"]


NAMES = st.text("abc.-( 数", min_size=1, max_size=60)


@given(st.lists(NAMES, min_size=2, max_size=9), st.lists(NAMES, min_size=1, max_size=3), st.data())
def test_a_terminal_table_fits_and_loses_no_character(headings, keys, data):
    n_keys = data.draw(st.integers(1, min(3, len(headings) - 1)))
    figure = Cell("12.34 ± 5.67", marks=(Mark.BETTER,))
    rows = [[word(key)] * n_keys + [figure] * (len(headings) - n_keys) for key in keys]
    lines = list(terminal.table_lines(Table("T", headings, rows, n_keys=n_keys), 80))
    assert max(line.cell_len for line in lines) <= 80
    printed = "".join(line.plain for line in lines)
    assert printed.count(figure.shown) == len(keys) * (len(headings) - n_keys)
    for character in "abc数":
        assert printed.count(character) >= "".join(headings + keys * n_keys).count(character)


def test_a_very_wide_table_is_split_for_latex():
    table = Table("T", ["x"] * 41, [[word("d"), *[Cell("1")] * 40]], name="t")
    tex = latex.latex_table(table)
    assert (tex.count(r"\begin{table}"), tex.count(r"\label"), tex.count("& 1")) == (3, 1, 40)


def test_one_point_describes_a_grid():
    grid = {f"a{m}": {"base": "a", "point": {"m": m}, "description": f"{m} units"} for m in (1, 2)}
    found = results_of({name: {"d": [[fit([0], [0])]]} for name in grid}, series=grid)
    assert build(found).models == ["a (at m = 1): 1 units."]


def test_runs_that_lack_a_class_are_counted():
    runs = [
        [fit([0, 0], truth, [i, i + 1], classes="ab")] for i, truth in enumerate([[0, 0], [0, 1]])
    ]
    document = build(results_of({"a": {"d": runs}}, metric="balanced_accuracy"))
    assert "1 of 2 on d" in " ".join(document.tables[0].notes)


def test_a_users_loss_is_taken_the_right_way_up_and_says_so():
    own = {"metric": "python:zero_one_loss", "functions": {"python:zero_one_loss": zero_one_loss}}
    document = build(results({"a": {"d": [90]}, "b": {"d": [60]}}, **own))
    assert [cell.best for cell in document.tables[0].rows[0][1:]] == [True, False]
    assert "lower is taken as better" in " ".join(document.tables[0].notes)


def test_accuracy_hides_nothing_in_a_report_without_it():
    rare = {"a": {"d": [[fit(np.zeros(100), np.arange(100) < 5, classes="ny")]]}}
    assert build(results_of(rare, metric="mcc")).cautions == []
