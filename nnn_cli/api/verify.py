"""Checking a report by fitting it again, without the store."""

import os
import random
from dataclasses import dataclass
from functools import partial
from typing import Literal

from nnn_cli.analysis.inference.intervals import Interval, score_interval
from nnn_cli.analysis.results import Results
from nnn_cli.api.archive.opening import Consent
from nnn_cli.api.checking import in_whole_report
from nnn_cli.api.refit import planned_again
from nnn_cli.api.reported import Cell, Reported, cell_of, reported, rows_of
from nnn_cli.api.studies import Environment
from nnn_cli.errors import InputError, count, in_prose
from nnn_cli.options import Running
from nnn_cli.report.changes.agreement import is_small
from nnn_cli.report.changes.causes import in_words
from nnn_cli.report.changes.compare import Change, in_circumstances, in_figures, in_inputs
from nnn_cli.report.provenance import inputs_of, provenance_of
from nnn_cli.report.whole_record import TESTS_VERSION

Answer = Literal["identical", "agrees", "differs"]


@dataclass(frozen=True)
class Difference:
    """A figure that came out differently when it was fitted again.

    Attributes
    ----------
    experiment : str
        The experiment or else the key in the report's JSON, or the file, that holds it.
    model : str
        The model's label, or what else the figure is about.
    dataset : str
        The data set. It is empty for a test across data sets.
    figure : str
        The figure's name, such as "accuracy" or "p".
    reported, refitted : float, str or None
        Its old and its new value. None means that there is none.
    """

    experiment: str
    model: str
    dataset: str
    figure: str
    reported: float | str | None
    refitted: float | str | None


@dataclass(frozen=True)
class Verification:
    """What `verify` found. A cell is one model on one data set.

    Attributes
    ----------
    study : str
        The study's name.
    answer : {"identical", "agrees", "differs"}
        It agrees if another processor or library made only small differences.
    summary : str
        The answer and its reason, in words.
    fitted : int
        How many fits were made.
    cells : int
        How many cells the report has.
    cells_checked : int
        How many of them were fitted again.
    figures_checked : int
        How many numbers and verdicts were compared.
    differences : list of Difference
        Those that differ by more than a millionth of their size.
    failures : list of str
        A sentence for each cell that could not be fitted again.
    """

    study: str
    answer: Answer
    summary: str
    fitted: int
    cells: int
    cells_checked: int
    figures_checked: int
    differences: list[Difference]
    failures: list[str]


def verify(
    study: str | os.PathLike[str] | None = None,
    *,
    sample: int | None = None,
    seed: int = 0,
    results: str | os.PathLike[str] = "results",
    jobs: int | None = None,
    scheduler: str | None = None,
    timeout: float | None = None,
    run_code: bool = False,
) -> Verification:
    """Fit a reported study again, reusing nothing, and compare its figures, times aside.

    If the data or your code is not what the report used, nothing is fitted.
    The store and the report are left as they are. A model that had failed on a data set is not
    tried there again. Tests, verdicts and the report's files are compared too, unless only a
    sample is fitted.

    Parameters
    ----------
    study : str or path, optional
        A stored study's name or number (as text), a report's folder, or an archive. By default,
        the latest stored study.
    sample : int, optional
        Check only this many cells, each of which is one model on one data set.
    seed : int
        Seeds the choice of that sample. The fits keep the study's own seed.
    results : path
        The folder of the store.
    jobs, scheduler, timeout
        As in `compare`.
    run_code : bool
        Whether the Python in an archive may run.

    Returns
    -------
    Verification
        Its `answer` says whether the report was reproduced.

    Raises
    ------
    InputError
        If the study is not found, is damaged or has no fitted figure; if its data, models or
        splits are gone or were held only in memory; or if `sample` is below 1.
    """
    environment = Environment(Running.among(locals()))
    name = None if study is None else os.fspath(study)
    return run_verify(name, environment, sample, seed, consent=lambda _: run_code)


def _as_difference(change: Change) -> Difference:
    subject = f"{change.subject or 'all'} in {change.metric}" if change.metric else change.subject
    where, figure = change.section or change.kind, change.figure or "digest"
    return Difference(where, subject, change.dataset, figure, change.old, change.new)


def _interval(results: Results, change: Change) -> Interval | None:
    if change.figure not in results.measures:
        return None
    ref = f"{change.section}/{change.subject}"
    return score_interval(results, ref, change.dataset, change.figure)


def _judged(changes: list[Change], report: Reported, results: Results) -> tuple[Answer, str]:
    if not changes:
        return "identical", "Identical."
    circumstances = in_circumstances(report.record.get("provenance", {}), provenance_of(results))
    excuses = [in_words(one) for one in circumstances if one.kind in ("version", "processor")]
    large = [one for one in changes if not (excuses and is_small(one, partial(_interval, results)))]
    if not large:
        return "agrees", (
            f"Agrees. No verdict changed, and {count(len(changes), 'figure')} moved by little "
            f"beside their uncertainty, since {in_prose(excuses, most=3)}."
        )
    if not excuses:
        return (
            "differs",
            f"Differs in {count(len(large), 'place')}, on the same processor and versions.",
        )
    return "differs", (
        f"Differs in {count(len(large), 'place')}, by more than can be allowed because "
        f"{in_prose(excuses, most=3)}."
    )


def _compared(
    report: Reported,
    results: Results,
    cells: set[Cell],
    environment: Environment,
    *,
    is_whole: bool,
) -> tuple[list[Change], int]:
    if report.record.get("tests_version") != TESTS_VERSION:
        environment.observer.warn(
            "An older nnn wrote this report by other tests, so only its scores are checked. "
            "`nnn report` writes it anew."
        )
    elif is_whole:  # a test is corrected for all the others
        return in_whole_report(report, results.plan, results.read_stored)
    then = [row for row in report.record["results"] if cell_of(row) in cells]
    changes, n_compared = in_figures(
        {"results": then}, {"results": rows_of(results, cells)}, is_strict=True
    )
    return [change for change in changes if change.old is not None], n_compared


def run_verify(
    name: str | None, environment: Environment, sample: int | None, seed: int, consent: Consent
) -> Verification:
    if sample is not None and sample < 1:
        raise InputError(f"Cannot check a sample of {sample} cells. Give 1 or more.")

    def choose(fitted: list[Cell]) -> set[Cell]:
        return set(random.Random(seed).sample(fitted, min(sample or len(fitted), len(fitted))))

    with reported(name, environment.running.results, choose, consent) as reports:
        first = reports[0]
        study = first.study.name
        rows = [row for row in first.record["results"] if "experiment" in row]
        if not (fitted := [cell_of(row) for row in rows if not row.get("failure")]):
            raise InputError(f"{study} has no fitted figure to check. Run it first.")
        with planned_again(first, environment) as refit:
            now = inputs_of(Results(refit.plan, refit.store.read))
            if changes := in_inputs(first.record.get("provenance", {}), now):
                causes = in_prose(list(map(in_words, changes)))
                summary = f"Differs: {causes} after the report was made, so nothing was fitted."
                differences = list(map(_as_difference, changes))
                return Verification(study, "differs", summary, 0, len(rows), 0, 0, differences, [])
            plan, n_fitted = refit.run(cells := choose(fitted))
            results, is_whole = Results(plan, refit.store.read), len(cells) == len(fitted)
            failed = [row for row in rows_of(results, cells) if row["failure"]]
            found = [
                _compared(one, results, cells, environment, is_whole=is_whole) for one in reports
            ]
            changes = [change for some, _ in found for change in some]
            answer, summary = _judged(changes, first, results)
    n_figures = max(n for _, n in found)
    extent = f"all {count(len(rows), 'result')}"
    if len(cells) < len(rows):
        extent = f"{len(cells):,} of the {len(rows):,} results"
    summary += (
        f" Refitted {extent} of {study} ({count(n_fitted, 'fit')}), and compared "
        f"{count(n_figures, 'figure')}."
    )
    if not is_whole:
        summary += " A sample checks no test, verdict or file."
    return Verification(
        study=study,
        answer=answer,
        summary=summary,
        fitted=n_fitted,
        cells=len(rows),
        cells_checked=len(cells),
        figures_checked=n_figures,
        differences=list(dict.fromkeys(map(_as_difference, changes))),
        failures=[f"{row['model']} failed on {row['dataset']}. {row['failure']}" for row in failed],
    )
