"""The family of pairs in which a claim is tested, and what tables show of it.

A claim's family follows from its two models and the study's `family`, never from a table or a
plot. These have families of their own, but show the claim's test for its pair, and so agree.
"""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace

from nnn_cli.analysis.inference.across import PairTest, tested_together, tests_across
from nnn_cli.analysis.inference.contrast import Contrast
from nnn_cli.analysis.inference.decision import Decision, Doubt
from nnn_cli.analysis.inference.intervals import score_interval, split_names
from nnn_cli.analysis.inference.within import SetTest, are_pairable, tests_on
from nnn_cli.analysis.results import Results
from nnn_cli.options import Significance
from nnn_cli.study.published import PUBLISHED

Test = PairTest | SetTest


def _family(results: Results, a: str, b: str, metric: str) -> list[str]:
    """Empty where the pair is tested alone: a Bayesian test has no correction to make."""
    study = results.study
    if study.family == "pair" or study.deciding_test == "bayes" or results.measure(metric).paired:
        return []
    experiments = [series.experiment for series in results.ours([a, b])]
    return results.expand([*(experiments or [PUBLISHED]), a, b])


def claimed_across(
    results: Results, pair: Contrast, metric: str, sets: Sequence[str], test: Significance | None
) -> PairTest:
    """A claim that names its own `test` is tested alone, as is a pair without the baseline."""
    if not test and (family := _family(results, pair.a, pair.b, metric)):
        for found in tests_across(results, family, metric, sets):
            if set(found.pair) == {pair.a, pair.b}:
                return found if found.contrast.a == pair.a else found.reversed()
    test = test or results.study.deciding_test
    # The ranks of two models say no more than their wins and losses.
    return tested_together(results, [pair], metric, "sign" if test == "nemenyi" else test)[0]


def claimed_on(results: Results, a: str, b: str, dataset: str, metric: str) -> SetTest | None:
    if len(results.ours([a, b])) < 2 or not are_pairable(results, a, b, dataset):
        return None
    for family in (_family(results, a, b, metric), [a, b]):
        for found in tests_on(results, family, dataset, metric):
            if set(found.pair) == {a, b}:
                return found
    return None


def _against_printed(results: Results, a: str, b: str, dataset: str, metric: str) -> Decision:
    """A published figure has no rows to pair, so it must lie outside our interval."""
    ours, printed = (b, a) if results.is_published(a) else (a, b)
    interval, measure = score_interval(results, ours, dataset, metric), results.measure(metric)
    if interval is None:
        return Decision.untested("no interval to hold the published figure against")
    first, second = results.pair(a, b, dataset, metric)
    is_inside = interval[0] <= results.value(printed, dataset, metric) <= interval[1]
    wording = f"our 95% interval is {measure.show_interval(interval)}"
    doubt = None
    if measure.trades_classes and split_names(results, ours, dataset):
        doubt = Doubt("no known interval of this measure allows for other training rows")
        wording += f", but {doubt}"
    lead = measure.sign * (first - second)
    return Decision("", lead, float(is_inside), doubt=doubt, wording=wording, is_made=not doubt)


def decide_on(results: Results, a: str, b: str, dataset: str, metric: str) -> Decision:
    if found := claimed_on(results, a, b, dataset, metric):
        return found.led_by(a).decision
    if results.is_published(a) and results.is_published(b):
        return Decision.untested("two printed figures alone give no test")
    if results.is_published(a) or results.is_published(b):
        return _against_printed(results, a, b, dataset, metric)
    if not are_pairable(results, a, b, dataset):
        return Decision.untested("they ran on different folds, and cannot be paired")
    return Decision.untested("these splits give no test of it")


def _claimed(results: Results) -> dict[Hashable, Test]:
    return results.remember("claimed", dict)


def note_claimed(results: Results, tests: Iterable[Test]) -> None:
    """The tests behind the study's claims, which its tables and plots are then to show."""
    _claimed(results).update({test.subject: test for test in tests})


def _claims_test(results: Results, shown: Test) -> Test:
    return _claimed(results).get(shown.subject, shown)


def shown_across(
    results: Results, refs: Sequence[str], metric: str, sets: Sequence[str]
) -> list[PairTest]:
    """`tests_across`, as tables and the diagram show them."""
    shown = []
    for test in tests_across(results, refs, metric, sets):
        claimed = _claims_test(results, test)
        if isinstance(claimed, PairTest) and claimed.decision.p != test.decision.p:
            turned = claimed if claimed.pair == test.pair else claimed.reversed()
            test = replace(turned, decision=replace(turned.decision, of_claim=True))
        shown.append(test)
    return shown


def shown_on(results: Results, refs: Sequence[str], dataset: str, metric: str) -> list[SetTest]:
    """`tests_on`, as tables show them."""
    shown = []
    for test in tests_on(results, refs, dataset, metric):
        claimed = _claims_test(results, test)
        if isinstance(claimed, SetTest) and claimed.decision.p != test.decision.p:
            turned = claimed.led_by(test.a)
            test = replace(turned, decision=replace(turned.decision, of_claim=True))
        shown.append(test)
    return shown
