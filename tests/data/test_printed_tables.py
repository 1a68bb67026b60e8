"""A table of scores, as a paper prints it, gives its own figures or a stop."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from helpers import TESTS
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from nnn_cli import InputError
from nnn_cli.api.score_file import read_scores

INPUTS = TESTS / "inputs"
NAMES = ["Iris", "Breast cancer", "Monks 2", "Heart (Cleveland)", "kr-vs-kp", "Led 24", "Connect-4"]
METHODS = ["NB", "C4.5", "1-NN", "Random Forest", "SVM"]


def figures(path, metric=None, **options):
    return pd.DataFrame(read_scores(Path(path), metric, **options).figures).T.astype(float)


def written(text, name="t.txt"):
    Path(name).write_text(text, encoding="utf-8")
    return name


@pytest.mark.parametrize("name", ["paste.txt", "table.tex", "table.md", "weka.txt"])
def test_four_forms_of_one_table(name):
    read = read_scores(INPUTS / f"paper_{name}", None)
    table = pd.DataFrame(read.figures).T
    assert (
        table.shape == (11, 3) and table.index[-1].casefold().replace("-", " ") == "made up set 2"
    )
    assert (100 * table.mean()).round(2).tolist() == [79.96, 77.25, 79.32]
    wrong = ["The printed mean of Tree is 79.2, but its column gives 77.2."]
    assert read.faults == (wrong if name == "paste.txt" else [])


def as_pasted(rows, gap):
    return "Table 3. Test accuracy over 10 runs\n\n" + "\n".join(gap.join(row) for row in rows)


def as_pandoc(rows, gap):
    lines = ["".join(cell.ljust(24) for cell in row) for row in rows]
    return "\n".join([lines[0], "  ".join(["-" * 22] * len(rows[0])), *lines[1:], "", "Table: x"])


def as_markdown(rows, gap):
    rows = [
        [f"**{cell}**" if "7" in cell and cell[-1].isdigit() else cell for cell in row]
        for row in rows
    ]
    lines = [f"| {' | '.join(row)} |" for row in [rows[0], ["--:"] * len(rows[0]), *rows[1:]]]
    return "# Results\n\n" + "\n".join(lines)


def as_latex(rows, gap):
    def cell(text):
        for plain, macro in {"%": r"\%", "±": r"$\pm$", "•": r"$^\bullet$", "†": r"\dag"}.items():
            text = text.replace(plain, macro)
        return rf"\cellcolor{{gray!20}}\textbf{{{text}}}" if "7" in text else text

    head, *body = (" & ".join(map(cell, row)) + r" \\" for row in rows)
    title = rf"\cmidrule(lr){{2-3}} \multicolumn{{{len(rows[0])}}}{{c}}{{Small sets}} \\"
    kind = "tabular" if gap == " " else "longtable"
    lines = [rf"\begin{{{kind}}}{{lrr}}\toprule", head, title, *body, rf"\hline\end{{{kind}}}"]
    return "\n".join(lines)


def as_csv(rows, gap):
    return "\n".join(",".join(row) for row in rows)


def as_weka(rows, gap):
    head = " ".join(f"({n}) {name[:9]}" for n, name in enumerate(rows[0][1:], 1))
    body = [
        f"{row[0]:25}(100)  {row[1] or '-'} | {' '.join(c or '-' for c in row[2:])}"
        for row in rows[1:]
    ]
    return "\n".join([f"Dataset        {head}", "-" * 40, *body, "-" * 40])


@settings(max_examples=300, phases=[Phase.generate])
@given(st.data())
def test_any_printed_table_gives_its_own_figures_or_a_stop(data):
    def pick(*choices):
        return data.draw(st.sampled_from(choices))

    def some(choices, fewest):
        return data.draw(st.lists(st.sampled_from(choices), min_size=fewest, unique=True))

    names, methods, decimals = some(NAMES, 3), some(METHODS, 2), pick(1, 2, 0)
    random = np.random.default_rng(pick(*range(20)))
    values = random.uniform(30, 100.4, (len(names), len(methods))).clip(max=100).round(decimals)
    ending, style = pick("", "%", " ± 1.25", "±0.4", " (2)", " (0.31)"), pick("f", "f", "f", "e")
    cells = [
        [
            format(x, f".{decimals}f" if style == "f" else ".5e") + ending + pick("", "", " •", "†")
            for x in row
        ]
        for row in values
    ]
    empty = pick(None, None, "-", "")
    if empty is not None:
        row, column = random.integers(len(names)), random.integers(len(methods))
        cells[row][column], values[row, column] = empty, np.nan
    rows = [
        [pick("Data set", "Dataset", ""), *methods],
        *([n, *c] for n, c in zip(names, cells, strict=True)),
    ]
    if summary := pick(None, "Mean", "Avg. rank"):
        rows.append([summary, *(f"{x:.1f}" for x in np.nanmean(values, axis=0))])
    form, gap = pick(as_pasted, as_pandoc, as_markdown, as_latex, as_csv, as_weka), pick(" ", "  ")
    if pick(False, True) and form is not as_weka:
        rows = [[row[0], "150" if n else "Instances", *row[1:]] for n, row in enumerate(rows)]
    try:
        found = figures(written(form(rows, gap)))
    except InputError:
        may_be_unclear = form in (as_pasted, as_pandoc) or (form is as_csv and empty == "-")
        assert may_be_unclear
        return
    assert found.index.tolist() == names
    assert [name[:9] for name in found.columns] == [name[:9] for name in methods]
    np.testing.assert_allclose(100 * found, values)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("We report\nno table here.", "no table of scores"),
        ("Data A B\nx 1.5 2.5\ny 2.5 3.5\nAnd on noise\nu 1.5 2.5\nv 2.5 3.5", "two tables"),
        ("Data A B\nx 1.5 2.5\ny 2.5 3.5\nz 2.5 failed", "'z 2.5 failed'"),
        ("Data A B C\nx 1.5 2.5 3.5\ny 2.5 3.5 4.5\nset 2 3.5 4.5", "'set 2 3.5 4.5'"),
        ("Data Naive Bayes Tree\nx 1.5 2.5\ny 2.5 3.5", "two spaces between the headings"),
        ("Acc AUC\nData A B A B\nx 1.5 2.5 1.5 2.5\ny 2.5 3.5 1.5 2.5", "two rows of headings"),
        ("set,A,B\n,mean,mean\nx,1.5,2.5\ny,2.5,3.5", "two rows of headings"),
        ("|s|A|B|\n|-|-|-|\n|x|1.5|2.5|\n\n|s|A|B|\n|-|-|-|\n|x|1.5|2.5|", "second table"),
        ("|s|A|B|\n|-|-|-|\n|x|1.5|2.5|\n|y|1.5|2.5|3.5|", "4 cells under 3"),
        ("|s|k|B|\n|-|-|-|\n|x|3|2.5|\n|y|7|2.5|", "pass it to --drop"),
        ("Table 1: Error rates\nData A B\nx 1.5 2.5\ny 2.5 3.5", "--metric"),
        (
            "Method Iris Wine\nNB 91.5 92.5\nTree 92.5 93.5".replace(" ", "  "),
            "rows seem to be methods",
        ),
        ("Data A B\n" + "x 1.5 2.5\n" * 60_000, "limit for a printed table"),
    ],
    ids=lambda value: value[:20],
)
def test_what_cannot_be_read_is_named(text, cause):
    with pytest.raises(InputError, match=cause):
        figures(written(text))


def test_small_percentages_are_not_fractions():
    table = figures(written("Data A B\nx 0.5% 0.7%\ny 0.2% 0.9%"), "error")
    assert table.A.tolist() == [0.005, 0.002]


@pytest.mark.parametrize(
    ("name", "long", "setting"),
    [
        ("numeric_setting", "dataset,model,accuracy", "k"),
        ("weka_options", "Key_Dataset,Key_Scheme,Percent_correct", "Key_Scheme_options"),
    ],
)
def test_settings_are_not_averaged(name, long, setting):
    with pytest.raises(InputError, match=f"by '{setting}'"):
        figures(INPUTS / f"scores_{name}.csv", "accuracy", long=long.split(","))
