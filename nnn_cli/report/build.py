"""From a study's results to its document."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import count as counting
from typing import TypeVar

from nnn_cli.analysis.results import Results
from nnn_cli.errors import count, some
from nnn_cli.experiment.plan import Plan
from nnn_cli.report import about
from nnn_cli.report.contents import Contents, contents
from nnn_cli.report.document import Document, Picture, Table
from nnn_cli.report.exhibit import Exhibit
from nnn_cli.report.plots.scores import LearningCurvePlot
from nnn_cli.report.tables.classes import RecallTable
from nnn_cli.report.tables.diagnostics import ChoiceTable
from nnn_cli.report.tables.measures import LearningCurveTable

Shown = TypeVar("Shown", Table, Picture)
_MOST_RECALL_COLUMNS = 12
_RESERVED_NAMES = ("report", "results", "")


def report_name(plan: Plan) -> str:
    return f"{plan.study.name}-quick" if plan.quick else plan.study.name


def wanted_contents(results: Results) -> Contents:
    """The study's parts, and those that no reader should be without. Empty ones are dropped."""
    wanted = contents(results.study)
    metric = results.study.metric if results.study.layout is None else wanted.tables[0].metric
    tables, plots = list(wanted.tables), list(wanted.plots)
    table_kinds = {table.kind for table in tables}
    if "learning_curve" not in table_kinds:
        tables.append(
            LearningCurveTable(kind="learning_curve", name="learning-curve", metric=metric)
        )
    if "recall" not in table_kinds and len(results.expand([])) <= _MOST_RECALL_COLUMNS:
        tables.append(RecallTable(kind="recall", name="recall", rare=True))
    if "choices" not in table_kinds:
        tables.append(ChoiceTable(kind="choices", name="tuning"))
    if "learning_curve" not in {plot.kind for plot in plots}:
        plots.append(LearningCurvePlot(kind="learning_curve", name="learning-curve", metric=metric))
    return wanted.model_copy(update={"tables": tables, "plots": plots})


def _file_name(text: str, taken: Sequence[str]) -> str:
    stem = re.sub(r"\W+", "-", text.casefold(), flags=re.ASCII).strip("-")[:60]
    if stem not in taken:
        return stem
    numbered = (f"{stem or 'part'}-{number}" for number in counting(2))
    return next(name for name in numbered if name not in taken)


def _titled(made: Sequence[tuple[Exhibit, list[Shown]]]) -> list[Shown]:
    """With the study's titles and notes, and each with a file name of its own."""
    titled: list[Shown] = []
    for exhibit, items in made:
        for item in items:
            title, stem = exhibit.title or item.title, exhibit.name or item.title
            if len(items) > 1:
                title = f"{exhibit.title}: {item.title}" if exhibit.title else item.title
                stem = item.title
            name = _file_name(stem, [*_RESERVED_NAMES, *(done.name for done in titled)])
            titled.append(replace(item, title=title, name=name, notes=exhibit.notes + item.notes))
    return titled


def _tables(results: Results, wanted: Contents) -> list[Table]:
    made: list[tuple[Exhibit, list[Table]]] = []
    for kind in wanted.tables:
        tables = [table for table in kind.tables(results) if table.rows]
        if "detail" in kind.model_fields_set:
            tables = [replace(table, detail=kind.detail) for table in tables]
        made.append((kind, tables))
    return _titled(made)


def build(results: Results, wanted: Contents) -> Document:
    plan, study = results.plan, results.study
    title, notes = study.title or study.name, list(study.notes)
    if plan.quick:
        title += " (quick run)"
        notes.insert(
            0,
            f"Quick run: only {some(plan.datasets, 20)}, and at most "
            f"{count(study.quick.runs, 'run')}. Its verdicts are not the full study's.",
        )
    notes += dict.fromkeys(facts.caveat for facts in plan.datasets.values() if facts.caveat)
    # This reads every fit, which the lines about warnings and code below rely on.
    failures = about.failure_lines(results)
    cautions = about.time_limit_cautions(results) + about.leave_one_out_caution(results)
    metrics = contents(study).measures()
    cautions += about.direction_cautions(results, metrics)
    if "accuracy" in metrics or "error" in metrics:
        has_recall = any(table.kind == "recall" for table in wanted.tables)
        cautions += about.rare_class_caution(results, has_recall)
    return Document(
        name=report_name(plan),
        title=title,
        from_study_file=study.layout is None,
        notes=notes,
        models=about.model_lines(results),
        verdicts=[verdict for claim in wanted.claims for verdict in claim.verdicts(results)],
        tables=_tables(results, wanted),
        pictures=_titled([(plot, plot.pictures(results)) for plot in wanted.plots]),
        cautions=cautions,
        warnings=about.warning_lines(results),
        failures=failures,
        provenance=about.provenance_lines(results),
        audit=about.audit_lines(results),
    )
