"""What tables and plots say of the splits and measures behind their figures."""

from collections.abc import Iterable, Sequence
from itertools import product

from nnn_cli.analysis.inference.decision import Doubt
from nnn_cli.analysis.inference.intervals import doubt_of, score_interval
from nnn_cli.analysis.measures.contract import Measure
from nnn_cli.analysis.measures.own import OwnFormula
from nnn_cli.analysis.results import Results
from nnn_cli.errors import count, some
from nnn_cli.report.document import Hint


def _for_sets(sets_by_text: dict[str, list[str]]) -> str:
    """The texts in a row, each naming its data sets unless it is true of all."""
    if len(sets_by_text) == 1:
        return next(iter(sets_by_text))
    return "; ".join(f"{text} ({some(sets, 4)})" for text, sets in sets_by_text.items())


def threshold_rule(results: Results, threshold: float) -> str:
    rule = f"A row is called positive if its probability is at least {threshold:g}"
    exempt = dict.fromkeys(series.base for series in results.plan.series if series.is_majority)
    return f"{rule}, except by {some(exempt)}" if exempt else rule


def protocol_notes(results: Results, refs: Sequence[str], names: Sequence[str]) -> list[str]:
    """The splits and runs behind our figures, and the source of published ones."""
    ours = results.ours(refs)
    designs: dict[str, list[str]] = {}
    for name in names:
        if ran := [series for series in ours if name in series.keys]:
            series = max(ran, key=lambda series: len(series.keys[name]))
            runs = count(len(series.keys[name]), "run")
            designs.setdefault(f"{runs} {series.designs[name].description}", []).append(name)
    notes = []
    any_published = len(ours) < len(refs)
    if designs:
        notes.append(
            f"Recomputed in {_for_sets(designs)}." if any_published else f"{_for_sets(designs)}."
        )
    if designs and (threshold := results.study.threshold):
        notes.append(f"{threshold_rule(results, threshold)}.")
    if any_published and results.study.source:
        notes.append(f"Published: {results.study.source}")
    return notes


def _direction_note(measure: Measure) -> str:
    direction = "higher" if measure.higher_is_better else "lower"
    return f"On {measure.title}, {direction} is taken as better."


def _lacking_class_note(results: Results, titles: list[str], names: Sequence[str]) -> list[str]:
    listed = []
    for name in names:
        found = [results.scores(series.name, name) for series in results.plan.series]
        worst = max(found, key=lambda scores: scores.n_runs_lacking_a_class, default=None)
        if worst and worst.n_runs_lacking_a_class:
            listed.append(f"{worst.n_runs_lacking_a_class} of {worst.n_runs} on {name}")
    if not listed:
        return []
    return [
        f"Some runs test no row of some class ({some(listed)}). There {some(titles)} cannot judge "
        "that class: a recall or an AUC leaves it out, and an F1 counts it as 0 if it is predicted."
    ]


def _certain_row_notes(results: Results, titles: list[str], names: Sequence[str]) -> list[str]:
    counted = [
        f"{scores.n_certain:.4g} of {scores.class_rows.sum():,.0f} for {series.label} on "
        f"{results.tested_on(name)}"
        for series, name in product(results.plan.series, names if titles else ())
        if (scores := results.scores(series.name, name)).n_certain
    ]
    if not counted:
        return []
    return [f"{some(titles)} leaves out rows with a probability of 0 or 1: {some(counted, 20)}."]


def measure_notes(results: Results, metrics: Sequence[str], names: Sequence[str]) -> list[str]:
    """Which class is the positive one, and why a measure is missing or biased."""
    measures = [results.measure(metric) for metric in metrics]
    notes = [f"No {m.title} is shown. {m.missing}" for m in measures if m.missing]
    if results.study.threshold or any(m.needs_positive or m.uses_positive for m in measures):
        notes += positive_notes(results, names)
    notes += [_direction_note(m) for m in measures if isinstance(m.formula, OwnFormula)]
    if ideals := [f"{m.title} is best at {m.ideal:g}." for m in measures if m.ideal is not None]:
        distance = "Means over data sets, ranks and tests are of the distance from that."
        notes.append(" ".join([*ideals, distance]))
    notes += _certain_row_notes(results, [m.title for m in measures if m.needs_log_odds], names)
    if averaged := [measure.title for measure in measures if measure.averages_classes]:
        notes += _lacking_class_note(results, averaged, names)
    if ranked := [m.title for m in measures if m.pooling == "folds"]:
        notes += _left_out_ranking_notes(results, some(ranked), names)
    return notes


def _left_out_ranking_notes(results: Results, titles: str, names: Sequence[str]) -> list[str]:
    notes: dict[str, None] = {}
    for series, name in product(results.plan.series, names):
        if (
            results.leaves_one_out(series.name, name)
            and (scores := results.scores(series.name, name)).n_fits
        ):
            notes[
                f"On {name}, {titles} is the mean over the {scores.n_ranked_folds} of "
                f"{len(series.keys[name][0])} groups that have more than one class."
                if scores.n_ranked_folds
                else f"Leave-one-out ranks the probabilities of different fits, which lowers "
                f"{titles}, the more so for a weak model."
            ] = None
    return list(notes)


def doubt_notes(consequence: str, doubts: Iterable[Doubt | None]) -> list[str]:
    notes = []
    for doubt in filter(None, dict.fromkeys(doubts)):
        notes.append(f"{consequence}, since {doubt.cause}.")
        notes += [Hint(f"{doubt.cure[0].upper()}{doubt.cure[1:]}.")] if doubt.cure else []
    return notes


def interval_notes(
    results: Results, refs: Sequence[str], metrics: Sequence[str], names: Sequence[str]
) -> list[str]:
    doubts = [
        doubt_of(results, series.name, name, metric)
        for series, name, metric in product(results.ours(refs), names, metrics)
        if score_interval(results, series.name, name, metric) is None
    ]
    notes = doubt_notes("Some intervals are left out", doubts)
    if titles := [m.title for m in map(results.measure, metrics) if m.trades_classes]:
        notes.append(
            f"Intervals of {some(titles)} are for the models as fitted on these rows. Other "
            "training rows could move them further."
        )
    return notes


def positive_notes(results: Results, names: Sequence[str]) -> list[str]:
    labels: dict[str, list[str]] = {}
    for name in names:
        if name in results.plan.datasets:
            place = results.positive(name)
            label = "none" if place is None else repr(results.plan.datasets[name].classes[place])
            labels.setdefault(label, []).append(name)
    if set(labels) <= {"none"}:
        return []
    advice = [] if results.study.positive else [Hint("--positive chooses another.")]
    return [f"Positive class: {_for_sets(labels)}.", *advice]


def left_out_note(names: Iterable[str]) -> list[str]:
    distinct = dict.fromkeys(names)
    if not distinct:
        return []
    return [f"Left out for lack of a figure: {some(distinct, 20)}."]
