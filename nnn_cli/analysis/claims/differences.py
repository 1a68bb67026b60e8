"""The verdicts of a comparison that states no claims of its own."""

from collections.abc import Sequence
from typing import Literal

from pydantic import Field

from nnn_cli.analysis.inference.across import contrast, ranking, tests_across
from nnn_cli.analysis.inference.decision import Decision, Outcome, Verdict, pairs_of
from nnn_cli.analysis.inference.within import tests_on
from nnn_cli.analysis.part import Part
from nnn_cli.analysis.results import Results
from nnn_cli.errors import count
from nnn_cli.schema import Names

_LISTED_SETS = 6
_MOST_VERDICTS = 66  # every pair of twelve models
_RIVALS = 10  # of the leader, when there are more pairs than that


class Differences(Part):
    """Says of every pair, or of each model and the baseline, whether a test tells them apart."""

    kind: Literal["differences"]
    of: Names = Field(default_factory=list)

    def _verdict(
        self, results: Results, labels: tuple[str, str], where: str, size: str, decision: Decision
    ) -> Verdict:
        measure = results.measure(self.metric)
        claim = f"{labels[0]} is better than {labels[1]} {where}"
        if self.metric != "accuracy":
            claim += f" ({measure.title})"
        evidence = f"{size}; {decision.evidence}."
        return Verdict(claim, decision.finding.outcome, evidence)

    def _across(self, results: Results, refs: Sequence[str]) -> list[Verdict]:
        labels, tests = results.labels(refs), tests_across(results, refs, self.metric, self.sets)
        if len(tests) > _MOST_VERDICTS:
            ranked = ranking(results, refs, self.metric, self.sets)
            order = list(ranked.ranks) if ranked else list(refs)
            leader = results.baseline(refs) or order[0]
            by_pair = {frozenset((test.contrast.a, test.contrast.b)): test for test in tests}
            wanted = [frozenset((leader, rival)) for rival in order[: _RIVALS + 1]]
            tests = [by_pair[pair] for pair in wanted if pair in by_pair]
        verdicts = []
        for test in tests:
            pair, decision = test.contrast, test.decision
            if decision.lead < 0:
                pair, decision = pair.reversed(), decision.reversed()
            names, where = (labels[pair.a], labels[pair.b]), count(len(pair.sets), "data set")
            verdicts.append(
                self._verdict(results, names, f"across {where}", f"W-D-L {pair.tally}", decision)
            )
        return verdicts

    def _on(
        self, results: Results, refs: Sequence[str], dataset: str, alone: bool
    ) -> list[Verdict]:
        """Among several data sets, only the differences that were found are listed."""
        labels, measure = results.labels(refs), results.measure(self.metric)
        verdicts = []
        for test in tests_on(results, refs, dataset, self.metric):
            names, decision = (labels[test.a], labels[test.b]), test.decision
            if measure.sign * test.difference < 0:
                names, decision = names[::-1], decision.reversed()
            lead = f"A lead of {measure.show(abs(test.difference))}"
            if measure.percent:
                lead += " points"
            if alone or decision.finding.differs:
                verdicts.append(self._verdict(results, names, f"on {dataset}", lead, decision))
        return verdicts

    def _untested(self, results: Results, refs: Sequence[str], names: list[str]) -> list[Verdict]:
        """A verdict for each pair that got no test, with the cause."""
        pairs, labels = pairs_of(refs, results.baseline(refs)), results.labels(refs)
        if not names or len(pairs) > _MOST_VERDICTS:
            return []
        if len(names) == 1:
            where = f"on {names[0]}"
            tested = {(t.a, t.b) for t in tests_on(results, refs, names[0], self.metric)}
        else:
            where, across = "across data sets", tests_across(results, refs, self.metric, self.sets)
            tested = {(test.contrast.a, test.contrast.b) for test in across}
        measure, verdicts = results.measure(self.metric), []
        for a, b in pairs:
            if (a, b) in tested:
                continue
            why = f"They have no comparable figures of {measure.title}."
            if contrast(results, a, b, self.metric, self.sets).sets:
                why = f"These splits give no test of {measure.title}."
            claim = f"{labels[a]} differs from {labels[b]} {where}"
            verdicts.append(Verdict(claim, Outcome.UNTESTED, measure.missing or why))
        return verdicts

    def verdicts(self, results: Results) -> list[Verdict]:
        refs = results.expand(self.of)
        names = results.sets(self.sets, refs)
        verdicts = self._across(results, refs) if len(names) > 1 else []
        if len(names) <= _LISTED_SETS and results.ours(refs):
            for name in names:
                verdicts += self._on(results, refs, name, alone=len(names) == 1)
        return verdicts + self._untested(results, refs, names)
