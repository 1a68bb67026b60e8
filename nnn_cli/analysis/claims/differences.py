"""The verdicts of a comparison that states no claims of its own."""

from collections.abc import Sequence

from nnn_cli.analysis.claims.statement import LISTED_SETS
from nnn_cli.analysis.inference.across import ranking, tests_across
from nnn_cli.analysis.inference.contrast import contrast
from nnn_cli.analysis.inference.decision import Decision, Outcome, Verdict, pairs_of
from nnn_cli.analysis.inference.families import Test
from nnn_cli.analysis.inference.within import tests_on
from nnn_cli.analysis.parts import Claim, OfModels
from nnn_cli.analysis.results import Results
from nnn_cli.analysis.unjudged import unjudged_notes
from nnn_cli.errors import count

_MOST_VERDICTS = 66  # every pair of twelve models
_RIVALS = 10  # of the leader, when there are more pairs than that


class Differences(Claim, OfModels):
    """Gives a verdict on every pair of models, or on each model against the baseline. It takes no
    `text`, and is abridged beyond 66 pairs.
    """

    kind = "differences"

    def _verdict(
        self, results: Results, labels: tuple[str, str], where: str, size: str, decision: Decision
    ) -> Verdict:
        measure = results.measure(self.metric)
        claim = f"{labels[0]} is better than {labels[1]} {where}"
        if self.metric != "accuracy":
            claim += f" ({measure.title})"
        evidence = f"{size}; {decision.evidence}."
        return Verdict(claim, decision.outcome, evidence)

    def _across(self, results: Results, refs: Sequence[str]) -> list[Verdict]:
        labels, tests = results.labels(refs), tests_across(results, refs, self.metric, self.sets)
        if len(tests) > _MOST_VERDICTS:
            ranked = ranking(results, refs, self.metric, self.sets)
            order = list(ranked.ranks) if ranked else list(refs)
            leader = results.baseline(refs) or order[0]
            by_pair = {frozenset(test.pair): test for test in tests}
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
            if measure.ideal is not None:
                lead += f" in the distance from {measure.ideal:g}"
            if measure.percent:
                lead += " points"
            if alone or decision.finding.differs:
                verdicts.append(
                    self._verdict(
                        results, names, f"on {results.tested_on(dataset)}", lead, decision
                    )
                )
        return verdicts

    def _untested(self, results: Results, refs: Sequence[str], names: list[str]) -> list[Verdict]:
        """A verdict for each pair that got no test, with the cause."""
        pairs, labels = pairs_of(refs, results.baseline(refs)), results.labels(refs)
        if not names or len(pairs) > _MOST_VERDICTS:
            return []
        where = f"on {results.tested_on(names[0])}" if len(names) == 1 else "across data sets"
        tested = {test.pair for test in self.tests(results)}
        measure, verdicts = results.measure(self.metric), []
        for a, b in (pair for pair in pairs if pair not in tested):
            why = [f"They have no comparable figures of {measure.title}."]
            if contrast(results, a, b, self.metric, self.sets).sets:
                why = [f"These splits give no test of {measure.title}."]
            why += unjudged_notes(results, [a, b], [self.metric], names)
            claim = f"{labels[a]} differs from {labels[b]} {where}"
            verdicts.append(Verdict(claim, Outcome.UNTESTED, measure.missing or " ".join(why)))
        return verdicts

    def _judged_singly(self, results: Results) -> list[str]:
        names = self.datasets(results)
        return names if len(names) <= LISTED_SETS and results.ours(self.models(results)) else []

    def tests(self, results: Results) -> list[Test]:
        refs = self.models(results)
        tests: list[Test] = []
        if len(self.datasets(results)) > 1:
            tests += tests_across(results, refs, self.metric, self.sets)
        for name in self._judged_singly(results):
            tests += tests_on(results, refs, name, self.metric)
        return tests

    def verdicts(self, results: Results) -> list[Verdict]:
        refs, names = self.models(results), self.datasets(results)
        verdicts = self._across(results, refs) if len(names) > 1 else []
        for name in self._judged_singly(results):
            verdicts += self._on(results, refs, name, alone=len(names) == 1)
        return verdicts + self._untested(results, refs, names)
