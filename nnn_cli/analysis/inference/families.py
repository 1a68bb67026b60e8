"""The test behind a claim about one pair.

Where the report tests that pair among others, the claim takes the same result, so that its
verdict cannot contradict a table or the diagram. Otherwise the pair is tested alone.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from nnn_cli.analysis.inference.across import Contrast, tests_across
from nnn_cli.analysis.inference.decision import Decision
from nnn_cli.analysis.inference.guessing import unless_guessing
from nnn_cli.analysis.inference.intervals import score_interval
from nnn_cli.analysis.inference.within import are_pairable, compare_on, tests_on
from nnn_cli.analysis.results import Results
from nnn_cli.errors import InputError
from nnn_cli.study.study import Significance

_ACROSS_SETS = ("pairs", "critical_difference", "differences")
_ON_ONE_SET = ("tests", "differences")


def _names(given: object) -> list[str]:
    return [str(name) for name in given] if isinstance(given, list) else [str(given)]


def _families(
    results: Results, kinds: Sequence[str], metric: str
) -> Iterator[tuple[list[str], list[str]]]:
    """The models and `sets` of each part of these kinds that is on this measure."""
    study = results.study
    for part in (*study.claims, *study.tables, *study.plots):
        if part.get("kind") in kinds and part.get("metric", study.metric) == metric:
            with suppress(InputError):  # a wrong name there is listed under its own key
                yield results.expand(_names(part.get("of", []))), _names(part.get("sets", []))
    # Any table of scores marks its figures against a baseline.
    if study.baseline and metric == study.metric:
        yield results.expand([]), []


def decide_across(
    results: Results, pair: Contrast, metric: str, sets: Sequence[str], test: Significance | None
) -> Decision:
    """A claim that names its own `test` is always tested alone."""
    families = [] if test else list(_families(results, _ACROSS_SETS, metric))
    if not test and results.study.significance == "nemenyi":
        families.append((results.expand([]), list(sets)))
    for refs, their_sets in families:
        if {pair.a, pair.b} <= set(refs) and results.sets(their_sets, refs) == results.sets(
            sets, refs
        ):
            for found in tests_across(results, refs, metric, their_sets):
                if (found.contrast.a, found.contrast.b) == (pair.a, pair.b):
                    return found.decision
                if (found.contrast.a, found.contrast.b) == (pair.b, pair.a):
                    return found.decision.reversed()
    alone = pair.decide(test or results.study.significance, results.study.rope)
    return unless_guessing(results, alone, (pair.a, pair.b), metric, pair.sets)


def _against_printed(results: Results, a: str, b: str, dataset: str, metric: str) -> Decision:
    """A published figure has no rows to pair, so it must lie outside our interval."""
    ours, printed = (b, a) if results.is_published(a) else (a, b)
    interval, measure = score_interval(results, ours, dataset, metric), results.measure(metric)
    if interval is None:
        return Decision.untested("no interval to hold the published figure against")
    first, second = results.pair(a, b, dataset, metric)
    is_inside = interval[0] <= results.value(printed, dataset, metric) <= interval[1]
    wording = f"our 95% interval is {measure.show_interval(interval)}"
    return Decision("", measure.sign * (first - second), float(is_inside), wording=wording)


def decide_on(results: Results, a: str, b: str, dataset: str, metric: str) -> Decision:
    if results.is_published(a) or results.is_published(b):
        return _against_printed(results, a, b, dataset, metric)
    if not are_pairable(results, a, b, dataset):
        return Decision.untested("they ran on different folds, and cannot be paired")
    for refs, sets in _families(results, _ON_ONE_SET, metric):
        if {a, b} <= set(refs) and dataset in results.sets(sets, refs):
            with suppress(InputError):  # others of that family cannot be paired
                for found in tests_on(results, refs, dataset, metric):
                    if {found.a, found.b} == {a, b}:
                        return found.decision if found.a == a else found.decision.reversed()
    alone = compare_on(results, a, b, dataset, metric)
    return alone.decision if alone else Decision.untested("these splits give no test of it")
