"""The tests across data sets, on a plain table of scores."""

import os
from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from nnn_cli.api.printed import study_of_table
from nnn_cli.api.report import Report, render
from nnn_cli.data.load import as_source
from nnn_cli.data.readers.frame import Source
from nnn_cli.errors import InputError
from nnn_cli.experiment.plan import Plan
from nnn_cli.experiment.store import Store
from nnn_cli.options import Judging, Reading
from nnn_cli.report.headline import named_or_counted
from nnn_cli.report.validate import validate_report
from nnn_cli.schema import listed


def _with_names(source: Source) -> Source:
    """An index that does more than number the rows becomes the first column."""
    if isinstance(source, Path):
        return source
    is_plain = source.index.equals(pd.RangeIndex(len(source)))
    has_names = any(kind.kind not in "iuf" for kind in source.dtypes[:1])
    only_numbers = (
        source.index.name is None and source.index.dtype.kind in "iu" and (is_plain or has_names)
    )
    return source if only_numbers else source.reset_index(allow_duplicates=True)


def stats(
    file: str | os.PathLike[str] | pd.DataFrame,
    *,
    long: str | Sequence[str] | None = None,
    metric: str | None = None,
    claims: str | Sequence[str] = (),
    drop: str | Sequence[str] = (),
    significance: str | None = None,
    rope: float | None = None,
    margin: float | None = None,
    baseline: str | None = None,
    empty: str = "drop",
    results: str | os.PathLike[str] = "results",
    reading: Reading | None = None,
) -> Report:
    """Test and rank the methods in a table of scores, such as one copied from a paper.

    This is `nnn stats` without the printing. The report's files are written only by
    `Report.write`.

    Parameters
    ----------
    file : path or DataFrame
        A table with a row per data set, named in the first column, and a column per method.
        It may be text that was copied from a PDF, LaTeX, Markdown, Weka's output or a spreadsheet.
        A rate is read as percentages if any figure is above 1. A DataFrame may name its rows in
        its index.
    long : str or list of str, optional
        For a table with a row per result: its columns of data sets, methods and scores, as in
        ``"dataset,model,auc"``. Several rows of one pair are averaged.
    metric : str, optional
        What the figures are. By default they are accuracy or, with `long`, the measure of nnn's
        that names their column. `score` and `loss` stand for any measure on which higher or lower
        is better.
    claims : str or list of str
        Claims to judge: ``"A > B"``, ``"A > B on SET"``, ``"A > all"`` or, with a `margin`,
        ``"A >= B"``.
    drop : str or list of str
        Columns to leave out.
    significance : {"wilcoxon", "sign", "nemenyi", "bayes"}, optional
        The test that decides the verdicts, by default "wilcoxon".
    margin : float, optional
        The largest loss that would not matter, as 0.02 for two points. The tests then also say
        which models are no worse than others, and how much data would show a lead of this size.
    rope : float, optional
        The largest difference that the Bayesian test counts as none, by default 0.01. For a
        table in percent, a rope or a margin of 0.1 or more is in points.
    baseline : str, optional
        The method to test the others against. Otherwise every pair is tested.
    empty : {"drop", "worst", "mean"}
        Whether ranks leave out a data set with an empty cell, rank the cell last, or give it
        the data set's mean.
    results : path
        The folder of the store, which keeps the figures for `nnn report`.
    reading : Reading, optional
        How the command passes on `--separator` and the like. By default they are inferred.

    Returns
    -------
    Report
        Its `pairs` hold the tests and its `verdicts` what they show.

    Raises
    ------
    InputError
        If the file is no such table, has fewer than two data sets or methods, or holds figures
        that `metric` cannot take; if an argument is wrong; or if the store cannot be written.
    """
    columns = [name.strip() for name in long.split(",")] if isinstance(long, str) else long or []
    asked, source = Judging.among(locals()), _with_names(as_source(file))
    reading = (reading or Reading()).overridden(Reading.among({"drop": drop}))
    study = study_of_table(source, asked, list(map(str, listed(claims))), reading, columns)
    figures = study.published[study.main_metric]
    if len(figures) < 2 or len(next(iter(figures.values()))) < 2:
        raise InputError(
            f"{study.title} needs at least two data sets (rows) and two methods (columns)."
        )
    methods = named_or_counted(list(next(iter(figures.values()))), "method")
    study = study.model_copy(update={"title": f"{methods} in {study.title}"})
    plan = Plan(study=study, datasets={}, groups={}, series=[])
    validate_report(plan)
    with Store(Path(results)) as store:
        store.put_plan(study.name, plan)
        return render(plan, store)
