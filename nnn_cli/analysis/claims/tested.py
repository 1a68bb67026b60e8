"""Claims that one model beats another, or does not."""

import math
from typing import Annotated, Literal

from pydantic import Field, model_validator

from nnn_cli.analysis.claims.statement import (
    AboutTwo,
    OutcomeWithEvidence,
    Statement,
    differences_in,
    either,
)
from nnn_cli.analysis.inference.across import PairTest
from nnn_cli.analysis.inference.contrast import Contrast
from nnn_cli.analysis.inference.decision import Finding, Outcome, outcome_of_count
from nnn_cli.analysis.inference.families import Test, claimed_across, claimed_on, decide_on
from nnn_cli.analysis.inference.within import SetTest
from nnn_cli.analysis.results import Results
from nnn_cli.errors import InputError, count
from nnn_cli.options import Significance

_NEEDS = {
    "significant": "a test to decide",
    "all": "a win on every data set",
    "most": "more wins than losses",
}
_FEWEST_SETS = 6  # on which a test of signs or ranks can reach 0.05


def _is_one_set(found: Contrast) -> bool:
    return len(found.sets) + len(found.lacking) == 1


class _TestedAcross(AboutTwo):
    test: Significance | None = None  # in place of the study's

    def _test(self, results: Results, found: Contrast) -> PairTest:
        return claimed_across(results, found, self.metric, self.sets, self.test)

    def _is_the_studys_test(self, results: Results) -> bool:
        """Its tables then show this claim's p for the pair."""
        return self.test in (None, results.study.deciding_test)


class Wins(_TestedAcross):
    """`a` beats `b`.

    A test decides: the one across the data sets or, if there is one set, the one on it. `test`
    replaces the study's `significance`. For a count instead, give `at_least`: `a` then needs the
    better mean on `all` data sets, on a number of them, or on `most`, which means more wins than
    losses. With `noise: true`, a win counts only where that data set's own test supports it, and
    by default all are needed.
    """

    kind = "wins"
    at_least: Annotated[int, Field(ge=1)] | Literal["all", "most", "significant"] = "significant"
    noise: bool = False

    @model_validator(mode="before")
    @classmethod
    def _with_what_it_needs(cls, given: object) -> object:
        if not isinstance(given, dict):
            return given
        needed = given.get(
            "at_least", "all" if given.get("noise") and not given.get("test") else "significant"
        )
        if isinstance(needed, str) and not needed.isdecimal() and needed not in _NEEDS:
            choices = "; ".join(f"{word}, for {meaning}" for word, meaning in _NEEDS.items())
            raise ValueError(f"at_least: give a number of wins; or {choices}")
        if given.get("test") and needed != "significant":
            raise ValueError("`test` goes with `at_least: significant`; a count needs no test")
        return {**given, "at_least": needed}

    @property
    def _needs(self) -> str:
        needs = _NEEDS.get(str(self.at_least), f"at least {self.at_least}")
        return f"where the claim needs {needs}"

    def _tests_each_set(self, found: Contrast) -> bool:
        return _is_one_set(found) if self.at_least == "significant" else self.noise

    def tests(self, results: Results) -> list[Test]:
        found = self._contrast(results)
        if self._tests_each_set(found):
            each = (claimed_on(results, found.a, found.b, name, self.metric) for name in found.sets)
            return [test for test in each if test]
        is_tested = (
            found.sets and self.at_least == "significant" and self._is_the_studys_test(results)
        )
        return [self._test(results, found)] if is_tested else []

    def _judge(self, results: Results) -> OutcomeWithEvidence:
        found = self._contrast(results)
        if not found.sets:
            return None
        if self._tests_each_set(found):
            return self._by_each_test(results, found)
        if self.at_least == "significant":
            decision = self._test(results, found).decision
            outcome, basis = decision.outcome, decision.evidence
            if outcome is Outcome.UNCLEAR and len(found.sets) < _FEWEST_SETS and not decision.doubt:
                basis += (
                    f", though {count(len(found.sets), 'data set')} are too few to show any lead"
                )
        else:
            wins, _, losses = found.record
            outcome = self._counted(found, wins, losses, n_open=0)
            basis = f"a count with no test: {count(wins, 'win')}, {self._needs}"
        return outcome, f"W-D-L {found.tally}, {basis}{self._saving(found)}.{differences_in(found)}"

    @staticmethod
    def _saving(found: Contrast) -> str:
        return f"; {found.speedup:.2f} times less as a geometric mean" if found.measure.cost else ""

    def _counted(self, found: Contrast, wins: int, losses: int, n_open: int) -> Outcome:
        n_open += len(found.lacking)
        if self.at_least == "most":
            return outcome_of_count(wins - losses - n_open, wins - losses + n_open, needed=1)
        n_sets = len(found.sets) + len(found.lacking)
        needed = self.at_least if isinstance(self.at_least, int) else n_sets
        return outcome_of_count(wins, wins + n_open, needed)

    def _by_each_test(self, results: Results, found: Contrast) -> tuple[Outcome, str]:
        decisions = [decide_on(results, found.a, found.b, n, self.metric) for n in found.sets]
        findings = [decision.finding for decision in decisions]
        wins, losses = findings.count(Finding.BETTER), findings.count(Finding.WORSE)
        outcome = self._counted(found, wins, losses, findings.count(Finding.UNDECIDED))
        supported = f"{count(wins, 'win')} and {count(losses, 'loss', 'losses')}"
        tested = f"Tests on each data set support {supported}, {self._needs}."
        if not any(decision.is_made for decision in decisions):
            outcome, tested = Outcome.UNTESTED, "No data set could be tested."
        tally = "" if _is_one_set(found) else f"W-D-L {found.tally}. {tested}"
        differences = differences_in(found, [decision.evidence for decision in decisions])
        return outcome, (tally + differences).lstrip()


class NotSignificant(_TestedAcross):
    """The test across data sets finds no difference between `a` and `b`, as a paper may say.

    That does not show them to be equal.
    """

    kind = "not_significant"

    def tests(self, results: Results) -> list[Test]:
        found = self._contrast(results)
        return (
            [self._test(results, found)] if found.sets and self._is_the_studys_test(results) else []
        )

    def _judge(self, results: Results) -> OutcomeWithEvidence:
        found = self._contrast(results)
        if len(found.sets) < 2:
            return None
        decision = self._test(results, found).decision
        evidence = f"W-D-L {found.tally}, {decision.evidence}."
        if decision.finding is Finding.UNDECIDED:
            evidence += " That does not show the two to be equal."
        test, differs = self.test or results.study.deciding_test, decision.finding.differs
        extremes = found.extremes() if found.not_run and not differs else []
        is_open = any(
            one.decide(test, results.study.rope_width).finding.differs for one in extremes
        )
        return either(not differs, is_open=is_open), evidence + differences_in(found)


class BestNear(Statement):
    """In the grid of the experiment `of`, the best value of a `parameter` lies `between` two
    values.

    On one data set, the best setting inside that range is tested against the best outside it.
    """

    kind = "best_near"
    of: str
    parameter: str
    between: tuple[float, float]

    def models(self, results: Results) -> list[str]:
        return results.expand([self.of])

    def _rivals(self, results: Results) -> tuple[str, str, str] | None:
        """The best inside the range, the best outside it, and the data set."""
        refs, measure = self.models(results), results.measure(self.metric)
        points = {ref: results.series(ref).point.get(self.parameter) for ref in refs}
        settings = {ref: x for ref, x in points.items() if isinstance(x, int | float)}
        inside = [ref for ref, x in settings.items() if self.between[0] <= x <= self.between[1]]
        outside = [ref for ref in settings if ref not in inside]
        if not (inside and outside):
            raise InputError(f"The grid needs {self.parameter} both in and outside `between`.")
        names = results.sets(self.sets, refs)
        if len(names) + len(results.skipped(self.sets, refs)) > 1:
            raise InputError("This claim is about one data set. Name it under `sets`.")
        values = {ref: results.value(ref, name, self.metric) for ref in settings for name in names}
        if not values or any(map(math.isnan, values.values())):
            return None
        a, b = (
            max(side, key=lambda ref: measure.sign * measure.compared(values[ref]))
            for side in (inside, outside)
        )
        return a, b, names[0]

    def tests(self, results: Results) -> list[Test]:
        rivals = self._rivals(results)
        found = rivals and claimed_on(results, *rivals, self.metric)
        return [found] if found else []

    def _judge(self, results: Results) -> OutcomeWithEvidence:
        if not (rivals := self._rivals(results)):
            return None
        decision, show = decide_on(results, *rivals, self.metric), results.measure(self.metric).show
        *both, dataset = rivals
        inside, outside = (
            f"{results.series(ref).point[self.parameter]}, "
            + show(results.value(ref, dataset, self.metric))
            for ref in both
        )
        evidence = f"Best inside the range: {self.parameter} = {inside}. Outside: {outside}"
        return decision.outcome, f"{evidence} ({decision.evidence})."


class NoWorse(AboutTwo):
    """`a` loses to `b` by less than the study's `margin`, if at all.

    The test across the data sets decides or, if there is one set, the test on it.
    """

    kind = "no_worse"

    def tests(self, results: Results) -> list[Test]:
        found = self._contrast(results)
        if not _is_one_set(found):
            return (
                [claimed_across(results, found, self.metric, self.sets, None)] if found.sets else []
            )
        each = (claimed_on(results, found.a, found.b, name, self.metric) for name in found.sets)
        return [test.led_by(found.a) for test in each if test]

    def _judge(self, results: Results) -> OutcomeWithEvidence:
        if not (margin := results.study.margin):
            raise InputError(
                "A claim of being no worse needs a margin. Give --margin, or `margin`."
            )
        found = self._contrast(results)
        if not found.sets:
            return None
        if not (tests := self.tests(results)):
            return Outcome.UNTESTED, f"These figures give no test.{differences_in(found)}"
        (test,), measure = tests, found.measure
        if test.decision.doubt or test.decision.raised is None:
            return Outcome.UNTESTED, f"There is {test.decision.evidence}.{differences_in(found)}"
        basis = f"W-D-L {found.tally}, {test.decision.test}"
        if isinstance(test, SetTest):
            basis = f"95% interval {measure.show_interval(test.interval, signed=True)}"
        evidence = f"{basis}, against a margin of {measure.show_width(margin)}."
        return test.decision.raised.outcome, evidence + differences_in(found)
