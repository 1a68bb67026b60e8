"""From a study's results to its document."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import count as counting
from typing import TypeVar

from nnn_cli.analysis.inference.across import PairTest
from nnn_cli.analysis.inference.families import note_claimed
from nnn_cli.analysis.inference.within import SetTest
from nnn_cli.analysis.results import Results
from nnn_cli.analysis.unjudged import unjudged_notes
from nnn_cli.errors import count, some
from nnn_cli.experiment.plan import Plan
from nnn_cli.report import about
from nnn_cli.report.document import Document, Picture, Records, Table
from nnn_cli.report.headline import opening, title_of
from nnn_cli.report.layout import ASKED_FOR, contents_in
from nnn_cli.report.methods import methods
from nnn_cli.report.parts import Exhibit, TableKind
from nnn_cli.report.provenance import users_files
from nnn_cli.report.summary import summary
from nnn_cli.report.tables.classes import RecallTable

Shown = TypeVar("Shown", Table, Picture)
_ALWAYS_THERE = (
    "pairs",
    "tests",
    "coefficients",
    "kept",
    "friedman",
    "bayes",
    "intervals",
    "league",
    "subgroups",
    "importance",
)
_ASKED_BY_OPTIONS = ("subgroups", "importance", "equation", "kept")
_MOST_SETS_IN_A_PLOT = 12  # beyond which it has no panel or label for each
_RESERVED_NAMES = ("report", "results", "")


def _unjudged(results: Results, exhibit: Exhibit) -> list[str]:
    refs, names = exhibit.models(results), exhibit.datasets(results)
    return unjudged_notes(results, refs, exhibit.measures(), names)


def _file_name(text: str, taken: Sequence[str]) -> str:
    stem = re.sub(r"\W+", "-", text.casefold(), flags=re.ASCII).strip("-")[:60]
    if stem not in taken:
        return stem
    numbered = (f"{stem or 'part'}-{number}" for number in counting(2))
    return next(name for name in numbered if name not in taken)


def _sets_shown(item: Table | Picture, names: list[str]) -> list[str]:
    """Those whose own figures it shows, rather than only a figure over many."""
    if isinstance(item, Picture):
        return names if len(names) <= _MOST_SETS_IN_A_PLOT else []
    return [name for name in names if len(names) == 1 or item.names(name)]


def _completed(results: Results, made: Sequence[tuple[Exhibit, list[Shown]]]) -> list[Shown]:
    """With the study's titles and notes, what a reader must know, and file names of their own."""
    completed: list[Shown] = []
    for exhibit, items in made:
        for item in items:
            title, stem = exhibit.title or item.title, exhibit.name or item.title
            if len(items) > 1:
                title = f"{exhibit.title}: {item.title}" if exhibit.title else item.title
                stem = item.title
            item = replace(
                item,
                title=title,
                name=_file_name(stem, [*_RESERVED_NAMES, *(done.name for done in completed)]),
                notes=exhibit.notes + item.notes + _unjudged(results, exhibit),
                leak=about.leak_note(
                    results, exhibit.models(results) if item.models is None else item.models
                ),
                caveats=about.data_caveats(results, _sets_shown(item, exhibit.datasets(results))),
                warnings=about.data_warnings(results, exhibit.datasets(results)),
            )
            completed.append(item)
    return completed


def _shown(results: Results, kind: TableKind, made: list[Table]) -> list[Table]:
    tables = [
        replace(
            table.without_empty_columns() if results.study.command else table,
            has_files=kind.files,
            screen_notes=table.screen_notes and kind.notes + table.screen_notes,
        )
        for table in made
        if table.rows
    ]
    if kind.kind in _ASKED_BY_OPTIONS or kind.name == ASKED_FOR:
        tables = [replace(table, is_asked=True) for table in tables]
    return tables if kind.detail is None else [replace(t, detail=kind.detail) for t in tables]


def _records(tables: Sequence[Table]) -> Records:
    """What a table repeats of an earlier one, as a table of leaders does, is given once."""
    found: Records = {key: [] for key in _ALWAYS_THERE}
    earlier: set[str] = set()
    for table in tables:
        for key, records in table.records.items():
            found.setdefault(key, []).extend(one for one in records if repr(one) not in earlier)
            earlier.update(map(repr, records))
    return found


def _caveats(plan: Plan) -> list[str]:
    study, caveats = plan.study, []
    if plan.quick:
        caveats.append(
            f"Quick run: only {some(plan.datasets, 20)}, and at most "
            f"{count(study.quick.runs, 'run')}. Its verdicts are not the full study's."
        )
    if study.threshold:
        caveats.append(
            f"Judged at a threshold of {study.threshold:g}, in place of any model's own."
        )
    return caveats + study.caveats


def build(results: Results) -> Document:
    plan, study, contents = results.plan, results.study, contents_in(results)
    # This reads every fit, which the lines about warnings and code below rely on.
    failures = about.failure_lines(results)
    cautions = about.time_limit_cautions(results) + about.leave_one_out_caution(results)
    cautions += about.rounding_caution(results)
    metrics = contents.measures()
    cautions += about.processor_caution(results)
    claims = contents.claims
    claimed = [test for claim in claims for test in claim.tests(results)]
    note_claimed(results, claimed)
    yielded = [(kind, kind.tables(results)) for kind in contents.tables]
    tables = [(kind, _shown(results, kind, made)) for kind, made in yielded]
    for kind, made in tables:
        if not (
            made or kind.detail or kind.optional
        ):  # no note of its own can say why it is missing
            cautions += _unjudged(results, kind)
    if "accuracy" in metrics or "error" in metrics:
        has_recall = any(made for kind, made in tables if isinstance(kind, RecallTable))
        cautions += about.rare_class_caution(results, has_recall)
    if study.explain and not any(made for kind, made in tables if kind.kind == "importance"):
        cautions.append(
            "No importance is shown: it needs fitted models, and folds of several rows on which "
            "the main measure has a figure."
        )
    verdicts = [one for claim in claims for one in claim.verdicts(results)]
    records = _records([table for _, made in yielded for table in made])
    return Document(
        name=plan.name,
        title=title_of(results),
        from_study_file=study.command is None,
        opening=f"{study.about} {opening(results)}".strip(),
        summary=summary(results, verdicts),
        methods=methods(
            results,
            on_each_set=bool(records["tests"]) or any(isinstance(t, SetTest) for t in claimed),
            across_sets=len(results.datasets) > 1
            and (bool(records["pairs"]) or any(isinstance(t, PairTest) for t in claimed)),
            has_intervals=bool(records["intervals"]),
        ),
        caveats=_caveats(plan),
        notes=study.notes,
        models=about.model_lines(results),
        verdicts=verdicts,
        tables=_completed(results, tables),
        pictures=_completed(results, [(plot, plot.pictures(results)) for plot in contents.plots]),
        records=records,
        cautions=list(dict.fromkeys(cautions)),
        warnings=[
            *map(str, about.data_warnings(results, results.datasets)),
            *about.warning_lines(results),
        ],
        failures=failures,
        provenance=about.provenance_lines(results),
        audit=about.audit_lines(results),
        code=users_files(results),
    )
