"""Tables of tests of significance. Bold marks the test that decides."""

from collections.abc import Iterable
from typing import Literal

from pydantic import Field

from nnn_cli.analysis.inference import across, within
from nnn_cli.analysis.inference.across import PairTest, Ranking
from nnn_cli.analysis.inference.bayes import Chances
from nnn_cli.analysis.inference.decision import Decision, Finding, pairs_of
from nnn_cli.analysis.inference.significance import LEVEL
from nnn_cli.analysis.inference.within import SetTest
from nnn_cli.analysis.measures.contract import DECIMALS
from nnn_cli.analysis.results import Results
from nnn_cli.errors import count
from nnn_cli.report.document import Cell, Table, word
from nnn_cli.report.exhibit import (
    OfModels,
    friedman_note,
    leak_in,
    left_out_note,
    ranking_notes,
    rope_text,
    rule_across,
)
from nnn_cli.report.tables.cells import p_cell
from nnn_cli.report.tables.measures import with_keys

_CHANCES = ["Better", "Equivalent", "Worse"]
_NUMBER_WORDS = {2: "Two", 3: "Three", 4: "Four", 5: "Five"}  # of sets too few for p ≤ 0.05
_MOST_PAIRS, _LEADERS = 500, 16
_SHORT_TABLE = 12
_SHORT_PAIR_TABLE = 28


def draws_note(results: Results, metrics: Iterable[str]) -> str:
    if any(results.measure(metric).decimals == DECIMALS for metric in metrics):
        return "A win is for the first model; a draw is equality at four decimals."
    return "A win is for the first model."


def _chance_cells(chances: Chances, *, decides: bool) -> list[Cell]:
    return [Cell(f"{chance:.3f}", best=decides and chance >= 1 - LEVEL) for chance in chances]


def _guessing_note(decisions: Iterable[Decision]) -> list[str]:
    if not any(decision.leader_guesses for decision in decisions):
        return []
    return [
        "Guessing could give some of these leads. They are not bold, and do not count, because "
        "the leader is not shown to do better than chance."
    ]


class _AcrossSets(OfModels):
    def pair_tests(self, results: Results) -> list[PairTest]:
        return across.tests_across(results, results.expand(self.of), self.metric, self.sets)

    def n_sets(self, results: Results) -> int:
        return len(results.sets(self.sets, results.expand(self.of)))


class PairTable(_AcrossSets):
    """Wins, draws and losses across the data sets, with the classical tests."""

    kind: Literal["pairs"]

    def _among_leaders(self, results: Results, tests: list[PairTest]) -> list[PairTest]:
        refs = results.expand(self.of)
        ranked = across.ranking(results, refs, self.metric, self.sets)
        leaders = set(list(ranked.ranks if ranked else refs)[:_LEADERS])
        return [test for test in tests if {test.contrast.a, test.contrast.b} <= leaders]

    def tables(self, results: Results) -> list[Table]:
        refs, tests = results.expand(self.of), self.pair_tests(results)
        n_sets, deciding = self.n_sets(results), results.study.significance
        if n_sets < 2:
            return []
        n_pairs = len(tests)
        if n_pairs > _MOST_PAIRS:
            tests = self._among_leaders(results, tests)
        labels, rows = results.labels(refs), []
        headings = ["Model", "Against", "W-D-L", "p", "Holm", "p", "Holm"]
        spanners = ["", "", "", "Sign test", "Sign test", "Wilcoxon", "Wilcoxon"]
        if deciding == "nemenyi":
            headings, spanners = [*headings, "p"], [*spanners, "Nemenyi"]
        for test in tests:
            pair = test.contrast
            bold = deciding if test.decision.finding.differs else None
            row = [word(labels[pair.a]), word(labels[pair.b]), Cell(pair.tally)]
            row += [p_cell(pair.p, decides=False), p_cell(test.holm_p, decides=bold == "sign")]
            row.append(p_cell(pair.wilcoxon_p, decides=False))
            row.append(p_cell(test.wilcoxon_holm_p, decides=bold == "wilcoxon"))
            if deciding == "nemenyi":
                row.append(p_cell(test.decision.p, decides=bold == "nemenyi"))
            rows.append(row)
        notes = [
            f"{draws_note(results, [self.metric])} Each data set counts once, and p is "
            f"two-sided. Verdicts are by {rule_across(results, self.metric)}."
        ]
        if len(tests) < n_pairs:
            notes.append(f"These are the leaders' pairs. JSON has all {n_pairs:,}, as Holm counts.")
        if n_sets in _NUMBER_WORDS:
            notes.append(
                f"{_NUMBER_WORDS[n_sets]} data sets cannot give p below {2 / 2**n_sets:g}."
            )
        notes += left_out_note(name for test in tests for name in test.contrast.left_out)
        table = Table(
            f"Win-draw-loss: {results.measure(self.metric).title}",
            headings,
            rows,
            notes + _guessing_note(test.decision for test in tests),
            spanners,
            n_keys=2,
            detail=len(rows) > _SHORT_PAIR_TABLE,
            leak=leak_in(results, refs),
        )
        return [table]


class BayesTable(_AcrossSets):
    """The size of each difference across the data sets, and the Bayesian signed-rank test."""

    kind: Literal["bayes"]

    def chances(self, results: Results) -> list[tuple[across.Contrast, Chances]]:
        refs = results.expand(self.of)
        across.check_bayesian_size(len(pairs_of(refs, results.baseline(refs))))
        if self.n_sets(results) < 2:
            return []
        return [
            (test.contrast, test.contrast.chances(results.study.rope))
            for test in self.pair_tests(results)
        ]

    def tables(self, results: Results) -> list[Table]:
        refs, measure = results.expand(self.of), results.measure(self.metric)
        labels, found = results.labels(refs), self.chances(results)
        rows = [
            [
                word(labels[pair.a]),
                word(labels[pair.b]),
                Cell(measure.show(float(pair.differences.mean()), signed=True)),
                Cell(measure.show_interval(pair.interval, signed=True)),
                *_chance_cells(chances, decides=results.study.significance == "bayes"),
            ]
            for pair, chances in found
        ]
        notes = [
            "The probabilities are of the first model being better, equivalent (within "
            f"{rope_text(results, self.metric)}) or worse. The interval is Student's, of the "
            "mean difference.",
            *left_out_note(name for pair, _ in found for name in pair.left_out),
        ]
        if any(len(pair.sets) < across.FEWEST_BAYESIAN_SETS for pair, _ in found):
            notes.append(f"{across.FEW_SETS.capitalize()}.")
        table = Table(
            f"Bayesian signed ranks: {measure.title}",
            ["Model", "Against", "Mean", "95% interval", *_CHANCES],
            rows,
            notes,
            ["", "", "Difference", "Difference", *["Probability"] * 3],
            n_keys=2,
            detail=len(rows) > _SHORT_PAIR_TABLE,
            leak=leak_in(results, refs),
        )
        return [table]


class SetTestTable(OfModels):
    """Pairs of models on each data set."""

    kind: Literal["tests"]
    bayes: bool = False  # add the Bayesian correlated t, even if it does not decide

    def set_tests(self, results: Results) -> list[SetTest]:
        refs = results.expand(self.of)
        return [
            test
            for name in results.sets(self.sets, refs)
            for test in within.tests_on(results, refs, name, self.metric)
        ]

    def tables(self, results: Results) -> list[Table]:
        refs, measure = results.expand(self.of), results.measure(self.metric)
        labels, tests = results.labels(refs), self.set_tests(results)
        bayes_decides = results.study.significance == "bayes"
        headings = ["Data set", "Model", "Against", "Difference", "95% interval", "p", "Holm"]
        notes = [within.WHY[method] for method in dict.fromkeys(test.method for test in tests)]
        unit = ", in points" if measure.percent else ""
        notes.append(
            f"A difference is the first model's figure minus the second's{unit}. Holm corrects p, "
            "but not the interval, for the pairs on a data set."
        )
        if self.bayes or bayes_decides:
            headings += _CHANCES
            notes.append(
                "The last three are probabilities by the Bayesian correlated t; equivalent is "
                f"within {rope_text(results, self.metric)}."
            )
        rows = []
        for test in tests:
            row = [word(test.dataset), word(labels[test.a]), word(labels[test.b])]
            row.append(Cell(measure.show(test.difference, signed=True)))
            row.append(Cell(measure.show_interval(test.interval, signed=True)))
            row.append(p_cell(test.p, decides=False))
            found = test.decision.finding is not Finding.UNDECIDED
            row.append(p_cell(test.decision.p, decides=found and not bayes_decides))
            if self.bayes or bayes_decides:
                row += _chance_cells(test.chances, decides=found and bayes_decides)
            rows.append(row)
        names = results.sets(self.sets, refs)
        table = Table(
            f"Tests on {names[0] if len(names) == 1 else 'each data set'}: {measure.title}",
            headings,
            rows,
            notes + _guessing_note(test.decision for test in tests),
            n_keys=3,
            detail=len(rows) > (_SHORT_TABLE if len(names) > 1 else _SHORT_PAIR_TABLE),
            leak=leak_in(results, refs),
        )
        return [with_keys(table, names)]


class RankTable(OfModels):
    """Mean ranks, with Friedman's and Iman and Davenport's tests."""

    kind: Literal["ranks"]
    top: int | None = Field(default=None, ge=1)

    def ranking(self, results: Results) -> Ranking | None:
        found = across.ranking(results, results.expand(self.of), self.metric, self.sets)
        return found if found and len(found.refs) > 2 else None

    def tables(self, results: Results) -> list[Table]:
        found = self.ranking(results)
        if found is None:
            return []
        labels, best = results.labels(found.refs), min(found.ranks.values())
        rows = [
            [word(labels[ref]), Cell(f"{rank:.2f}", best=rank == best)]
            for ref, rank in found.ranks.items()
        ]
        notes = [friedman_note(found), *ranking_notes(results, found)]
        if self.top and self.top < len(rows):
            notes.insert(0, f"The best {self.top} of {count(len(rows), 'model')}.")
        title, headings = f"Ranks: {results.measure(self.metric).title}", ["Model", "Mean rank"]
        return [Table(title, headings, rows[: self.top], notes, leak=leak_in(results, found.refs))]
