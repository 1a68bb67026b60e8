"""From a study's results to its document."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import count as counting
from typing import TypeVar

from nnn_cli.analysis.inference.across import PairTest
from nnn_cli.analysis.inference.families import note_claimed
from nnn_cli.analysis.inference.within import SetTest
from nnn_cli.analysis.measures.own import OwnFormula
from nnn_cli.analysis.results import Results
from nnn_cli.analysis.unjudged import unjudged_notes
from nnn_cli.errors import count, some
from nnn_cli.report import about
from nnn_cli.report.document import Caveat, Document, Leak, Picture, Records, Table
from nnn_cli.report.headline import opening
from nnn_cli.report.methods import methods
from nnn_cli.report.parts import Exhibit, TableKind, contents_in
from nnn_cli.report.summary import summary
from nnn_cli.report.tables.classes import RecallTable
from nnn_cli.report.unasked import exhibits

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
_OF_THIS_RUN = ("Changed from the study file", "Only our own", "Not shown,", "Left out,")
_RESERVED_NAMES = ("report", "results", "")


def _leak(results: Results, refs: Sequence[str]) -> Leak | None:
    leaky = dict.fromkeys(series.experiment for series in results.ours(refs) if series.leaks)
    if not leaky:
        return None
    experiments, learned = results.study.experiments, []
    if any(experiments[name].discretize == "once" for name in leaky):
        learned.append("cut points")
    if any(experiments[name].tuning == "once" for name in leaky):
        learned.append("tuned settings")
    return Leak(tuple(leaky) if len(experiments) > 1 else (), " and ".join(learned))


def _unjudged(results: Results, exhibit: Exhibit) -> list[str]:
    refs, names = exhibit.models(results), exhibit.datasets(results)
    return unjudged_notes(results, refs, exhibit.measures(), names)


def _file_name(text: str, taken: Sequence[str]) -> str:
    stem = re.sub(r"\W+", "-", text.casefold(), flags=re.ASCII).strip("-")[:60]
    if stem not in taken:
        return stem
    numbered = (f"{stem or 'part'}-{number}" for number in counting(2))
    return next(name for name in numbered if name not in taken)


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
                leak=_leak(results, item.models or exhibit.models(results)),
                warnings=about.data_warnings(results, exhibit.datasets(results)),
            )
            completed.append(item)
    return completed


def _shown(kind: TableKind, made: list[Table]) -> list[Table]:
    tables = [table for table in made if table.rows]
    if kind.kind in _ASKED_BY_OPTIONS or kind.name == "asked-for":
        tables = [replace(table, is_asked=True) for table in tables]
    return tables if kind.detail is None else [replace(t, detail=kind.detail) for t in tables]


def _records(tables: Sequence[Table]) -> Records:
    """What a table repeats of an earlier one, as a table of leaders does, is given once."""
    found: Records = {key: [] for key in _ALWAYS_THERE}
    for place, table in enumerate(tables):
        if all(table.records != earlier.records for earlier in tables[:place]):
            for key, more in table.records.items():
                found.setdefault(key, []).extend(more)
    return found


def _measure_files(results: Results) -> dict[str, str]:
    own = [m.formula for m in results.measures.values() if isinstance(m.formula, OwnFormula)]
    files: dict[str, str] = {}
    for one in own:
        files |= one.code.copies(one.name.rpartition(":")[0]) if one.code else {}
    return files


def build(results: Results) -> Document:
    plan, study = results.plan, results.study
    title = study.title or study.name
    notes = [Caveat(note) if note.startswith(_OF_THIS_RUN) else note for note in study.notes]
    if plan.quick:
        title += " (quick run)"
        notes.insert(
            0,
            Caveat(
                f"Quick run: only {some(plan.datasets, 20)}, and at most "
                f"{count(study.quick.runs, 'run')}. Its verdicts are not the full study's."
            ),
        )
    notes += dict.fromkeys(facts.caveat for facts in plan.datasets.values() if facts.caveat)
    if study.threshold:
        notes.append(
            Caveat(f"Judged at a threshold of {study.threshold:g}, in place of any model's own.")
        )
    # This reads every fit, which the lines about warnings and code below rely on.
    failures = about.failure_lines(results)
    cautions = about.time_limit_cautions(results) + about.leave_one_out_caution(results)
    cautions += about.rounding_caution(results)
    metrics = contents_in(results).measures()
    cautions += about.processor_caution(results)
    table_kinds, plot_kinds = exhibits(results)
    claims = contents_in(results).claims
    claimed = [test for claim in claims for test in claim.tests(results)]
    note_claimed(results, claimed)
    yielded = [(kind, kind.tables(results)) for kind in table_kinds]
    tables = [(kind, _shown(kind, made)) for kind, made in yielded]
    for kind, made in tables[: len(contents_in(results).tables)]:
        if not (made or kind.detail):  # no note of its own can say why it is missing
            cautions += _unjudged(results, kind)
    if "accuracy" in metrics or "error" in metrics:
        has_recall = any(table.kind == RecallTable.kind for table in table_kinds)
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
        title=title,
        from_study_file=study.layout is None,
        opening=opening(results),
        summary=summary(results, verdicts),
        methods=methods(
            results,
            on_each_set=bool(records["tests"]) or any(isinstance(t, SetTest) for t in claimed),
            across_sets=len(results.datasets) > 1
            and (bool(records["pairs"]) or any(isinstance(t, PairTest) for t in claimed)),
        ),
        notes=notes,
        models=about.model_lines(results),
        verdicts=verdicts,
        tables=_completed(results, tables),
        pictures=_completed(results, [(plot, plot.pictures(results)) for plot in plot_kinds]),
        records=records,
        cautions=list(dict.fromkeys(cautions)),
        warnings=about.data_warnings(results, results.datasets) + about.warning_lines(results),
        failures=failures,
        provenance=about.provenance_lines(results),
        audit=about.audit_lines(results),
        code={**plan.code, **_measure_files(results)},
    )
