"""From a study's results to its document."""

import json
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Annotated, Any, TypeVar

from pydantic import Field

from nnn_cli.analysis.claims import Claim
from nnn_cli.analysis.measures import MeasureName
from nnn_cli.analysis.results import Results
from nnn_cli.errors import InputError, count, some, unknown
from nnn_cli.experiment.plan import Plan
from nnn_cli.experiment.study import Study
from nnn_cli.report import pair_tables, plots, score_tables
from nnn_cli.report.document import Document, Exhibit, Picture, Table
from nnn_cli.schema import Record, checked

TableKind = Annotated[
    score_tables.ScoreTable
    | score_tables.MeasureTable
    | score_tables.TotalTable
    | score_tables.AttributeTable
    | score_tables.ConfusionTable
    | pair_tables.PairTable
    | pair_tables.SetTestTable
    | pair_tables.RankTable
    | pair_tables.ContrastTable
    | pair_tables.PrintedTable,
    Field(discriminator="kind"),
]
PlotKind = Annotated[
    plots.ScorePlot
    | plots.GridPlot
    | plots.ScatterPlot
    | plots.ConvergencePlot
    | plots.RankPlot
    | plots.AttributePlot
    | plots.ConditioningPlot,
    Field(discriminator="kind"),
]
Shown = TypeVar("Shown", Table, Picture)


class Contents(Record):
    """The part of a study that says what its report shows."""

    published: dict[MeasureName, dict[str, Any]]
    claims: list[Claim]
    tables: list[TableKind]
    plots: list[PlotKind]


def contents(study: Study, source: object = None) -> Contents:
    given = {name: getattr(study, name) for name in Contents.model_fields}
    given["tables"] = study.tables or [{"kind": "scores"}]
    return checked(Contents, given, source)


def _each(key: str, items: Sequence[Any], make: Callable[[Any], list[Any]]) -> list[list[Any]]:
    made = []
    for place, item in enumerate(items):
        try:
            made.append(make(item))
        except InputError as error:
            raise InputError(f"{key}[{place}]: {error}") from None
    return made


def _dressed(exhibits: Sequence[Exhibit], made: list[list[Shown]]) -> list[Shown]:
    """With the study's titles and notes, and each with a file name of its own."""
    dressed: dict[str, Shown] = {}
    for exhibit, items in zip(exhibits, made, strict=True):
        for item in items:
            title = exhibit.title or item.title
            if exhibit.title and len(items) > 1:
                title = f"{exhibit.title}: {item.title}"
            stem = exhibit.name if exhibit.name and len(items) == 1 else item.title
            name = stem = re.sub(r"[\W]+", "-", stem.casefold(), flags=re.ASCII).strip("-")[:60]
            while name in (*dressed, "report", "results", ""):
                name = f"{stem or 'part'}-{len(dressed) + len(name)}"
            dressed[name] = replace(item, title=title, name=name, notes=exhibit.notes + item.notes)
            if isinstance(table := dressed[name], Table):
                table.detail |= exhibit.detail
    return list(dressed.values())


def _provenance(results: Results) -> list[str]:
    plan = results.plan
    software = [
        ", ".join(f"{name} {version}" for name, version in json.loads(found).items())
        for found in sorted(results.software)
    ]
    lines = [f"Fitted with {line}." for line in software]
    lines += [f"Fitted on {some(sorted(results.dates))}."] * bool(results.dates)
    for name, how in plan.study.experiments.items():
        models = (
            spec if spec == label else f"{label} is {spec}" for label, spec in how.models.items()
        )
        grid = "".join(f" {key} over {some(values, 20)}." for key, values in how.grid.items())
        lines.append(f"Experiment {name}, seed {how.seed}: {'; '.join(models)}.{grid}")
    for name, facts in plan.datasets.items():
        shape = f"{count(facts.rows, 'row')}, {count(len(facts.attributes), 'attribute')}"
        lines.append(f"{name}: {shape}, content digest {facts.digest[:12]}. {facts.credit}".strip())
    return lines


def _failures(results: Results) -> list[str]:
    grouped: dict[tuple[str, str], list[str]] = {}
    for series, dataset, reason in results.failures():
        grouped.setdefault((series.label, reason), []).append(dataset)
    return [f"{label} failed on {some(sets)}. {why}" for (label, why), sets in grouped.items()]


def report_name(plan: Plan) -> str:
    return plan.study.name + "-quick" * plan.quick


def build(results: Results) -> Document:
    plan, study = results.plan, results.plan.study
    wanted, notes = contents(study), list(study.notes)
    if plan.quick:
        notes.insert(
            0,
            f"Quick run: only {some(plan.datasets, 20)}, and at most "
            f"{count(study.quick.runs, 'run')}. Its verdicts are not the full study's.",
        )
    verdicts = _each("claims", wanted.claims, lambda claim: claim.verdicts(results))
    tables = _each("tables", wanted.tables, lambda k: [t for t in k.tables(results) if t.rows])
    pictures = _each("plots", wanted.plots, lambda kind: kind.pictures(results))
    return Document(
        report_name(plan),
        (study.title or study.name) + " (quick run)" * plan.quick,
        notes + list(dict.fromkeys(f.caveat for f in plan.datasets.values() if f.caveat)),
        [verdict for found in verdicts for verdict in found],
        _dressed(wanted.tables, tables),
        _dressed(wanted.plots, pictures),
        _failures(results),
        _provenance(results),
    )


def rehearse(plan: Plan) -> None:
    """Build the report with no results, so that a wrong name is found before any fitting."""
    known = {name.casefold() for name in plan.datasets}
    for measure, by_dataset in plan.study.published.items():
        for name, by_model in by_dataset.items():
            if name.casefold() not in known and not plan.quick:
                raise InputError(f"published.{measure}: {unknown('data set', name, plan.datasets)}")
            if (
                measure.endswith(("accuracy", "error"))
                and max(filter(None, [*by_model.values(), -1])) > 1
            ):
                raise InputError(f"published.{measure}.{name}: give fractions, as 0.95 for 95%.")
    build(Results(plan, lambda key, arrays: "not fitted"))
