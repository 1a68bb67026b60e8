"""The tables and plots that no reader should be without. They are often empty."""

from typing import TypeVar

from nnn_cli.analysis.results import Results
from nnn_cli.report.headline import leading_metric
from nnn_cli.report.parts import PlotKind, TableKind, contents_in
from nnn_cli.report.plots.diagnostics import ImportancePlot
from nnn_cli.report.plots.scores import LearningCurvePlot
from nnn_cli.report.tables.classes import RecallTable
from nnn_cli.report.tables.diagnostics import ChoiceTable
from nnn_cli.report.tables.equation import EquationTable, KeptTable
from nnn_cli.report.tables.importance import ImportanceTable
from nnn_cli.report.tables.measures import LearningCurveTable
from nnn_cli.report.tables.overview import DataTable
from nnn_cli.report.tables.subgroups import SubgroupTable

Kind = TypeVar("Kind", TableKind, PlotKind)
_MOST_RECALL_COLUMNS = 12


def _with_unasked(asked: list[Kind], unasked: list[Kind]) -> list[Kind]:
    kinds = {part.kind for part in asked}
    return asked + [part for part in unasked if part.kind not in kinds]


def exhibits(results: Results) -> tuple[list[TableKind], list[PlotKind]]:
    """The study's own come first."""
    contents = contents_in(results)
    metric = leading_metric(results)
    tables: list[TableKind] = [LearningCurveTable(name="learning-curve", metric=metric)]
    if len(results.expand([])) <= _MOST_RECALL_COLUMNS:
        tables.append(RecallTable(name="recall", rare=True, detail=True))
    tables.append(ChoiceTable(name="tuning", detail=True))
    shown = [name for table in contents.tables if not table.detail for name in table.measures()]
    metrics = [name for name in dict.fromkeys([metric, *shown]) if results.measure(name).formula]
    tables.append(SubgroupTable(name="subgroups", metrics=metrics or ["accuracy"]))
    tables.append(ImportanceTable(name="importance"))
    tables += [EquationTable(name="equation"), KeptTable(name="kept-columns")]
    tables.append(DataTable(name="data-sets"))
    curve = LearningCurvePlot(name="learning-curve", metric=metric)
    return _with_unasked(contents.tables, tables), _with_unasked(
        contents.plots, [curve, ImportancePlot(name="importance")]
    )
