"""Tables of tests of significance. Bold marks the test that decides."""

from collections.abc import Iterable

from pydantic import Field

from nnn_cli.analysis.inference import across, within
from nnn_cli.analysis.inference.across import PairTest, Ranking
from nnn_cli.analysis.inference.bayes import Chances
from nnn_cli.analysis.inference.contrast import FEW_SETS, FEWEST_BAYESIAN_SETS, Contrast
from nnn_cli.analysis.inference.decision import Decision, Finding, pairs_of
from nnn_cli.analysis.inference.families import shown_across, shown_on
from nnn_cli.analysis.inference.power import Reach
from nnn_cli.analysis.inference.significance import LEVEL
from nnn_cli.analysis.inference.within import SetTest
from nnn_cli.analysis.measures.contract import DECIMALS
from nnn_cli.analysis.parts import OfModels
from nnn_cli.analysis.results import Results
from nnn_cli.errors import count
from nnn_cli.options import Significance
from nnn_cli.report.document import Cell, Records, Table, figure, measured, word
from nnn_cli.report.notes import left_out_note, positive_notes
from nnn_cli.report.parts import TableKind
from nnn_cli.report.records import ends, finite, subject
from nnn_cli.report.significance_notes import (
    decision_notes,
    difference_note,
    friedman_note,
    ranking_notes,
    rope_text,
    rule_across,
)
from nnn_cli.report.tables.cells import p_cell
from nnn_cli.report.tables.measures import with_keys
from nnn_cli.schema import JsonObject

_CHANCES = ["Better", "Equivalent", "Worse"]
_NUMBER_WORDS = {2: "Two", 3: "Three", 4: "Four", 5: "Five"}  # of sets too few for p ≤ 0.05
_MOST_PAIRS, _LEADERS = 500, 16
_SHORT_TABLE = 12
_SHORT_PAIR_TABLE = 28


def draws_note(results: Results, metrics: Iterable[str]) -> str:
    if any(results.measure(metric).decimals == DECIMALS for metric in metrics):
        return "W-D-L counts the first model's wins, draws (equal at four decimals) and losses."
    return "W-D-L counts the first model's wins, draws and losses."


def _chance_cells(chances: Chances | None, *, decides: bool) -> list[Cell]:
    if chances is None:
        return [Cell("")] * len(_CHANCES)
    return [figure(chance, ".3f", best=decides and chance >= 1 - LEVEL) for chance in chances]


def _holm_p(results: Results, test: PairTest, name: Significance) -> float | None:
    """The deciding test has none where it is in doubt."""
    if test.decision.doubt and results.study.deciding_test == name:
        return None
    return test.holm_p if name == "sign" else test.wilcoxon_holm_p


def _chances_record(results: Results, chances: Chances | None) -> JsonObject:
    named = {f"p_{name}": chances and getattr(chances, name) for name in Chances._fields}
    return named | {"rope": results.study.rope_width}


def _reach_record(reach: Reach | None, key_of_size: str) -> JsonObject:
    return dict(zip(("detectable", key_of_size), reach or (None, None), strict=True))


def _pair_record(results: Results, table: TableKind, a: str, b: str) -> JsonObject:
    return {"a": results.label(a), "b": results.label(b)} | subject(results, table, [a, b])


class _AcrossSets(TableKind, OfModels):
    def pair_tests(self, results: Results) -> list[PairTest]:
        return shown_across(results, self.models(results), self.metric, self.sets)


class PairTable(_AcrossSets):
    """Wins, draws and losses across the data sets, with the classical tests."""

    kind = "pairs"

    def _record(self, results: Results, test: PairTest) -> JsonObject:
        pair, decision = test.contrast, test.decision
        record = _pair_record(results, self, *test.pair) | {
            **dict(zip(("wins", "draws", "losses"), pair.record, strict=True)),
            "p": pair.p,
            "p_holm": _holm_p(results, test, "sign"),
            "wilcoxon_p": pair.wilcoxon_p,
            "wilcoxon_p_holm": _holm_p(results, test, "wilcoxon"),
            "difference": float(pair.differences.mean()) if pair.sets else None,
            **ends(pair.interval),
            "significance": results.study.deciding_test,
            "finding": decision.finding.value,
            "no_worse": decision.no_worse,
            **_reach_record(test.reach, "sets_needed"),
            "left_out": pair.left_out,
        }
        if results.study.deciding_test == "nemenyi":
            record["nemenyi_p"] = decision.shown_p
        return record | (_chances_record(results, decision.chances) if decision.chances else {})

    def _records(self, results: Results) -> Records:
        """Also of the pairs that have no data set in common."""
        tested = {test.pair: test for test in self.pair_tests(results)}
        tests = [
            tested.get((pair.a, pair.b)) or PairTest(pair, 1.0, 1.0, Decision.untested(""))
            for pair in across.all_contrasts(results, self.models(results), self.metric, self.sets)
        ]
        return {"pairs": [self._record(results, test) for test in tests]}

    def _among_leaders(self, results: Results, tests: list[PairTest]) -> list[PairTest]:
        refs = self.models(results)
        ranked = across.ranking(results, refs, self.metric, self.sets)
        leaders = set(list(ranked.ranks if ranked else refs)[:_LEADERS])
        return [test for test in tests if set(test.pair) <= leaders]

    def tables(self, results: Results) -> list[Table]:
        refs, tests = self.models(results), self.pair_tests(results)
        n_sets, deciding = len(self.datasets(results)), results.study.deciding_test
        if n_sets < 2:
            return [Table("", [], [], records=self._records(results))]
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
            row = [*(word(labels[ref], ref) for ref in test.pair), Cell(pair.tally)]
            row += [
                p_cell(pair.p, decides=False),
                p_cell(_holm_p(results, test, "sign"), decides=bold == "sign"),
            ]
            row.append(p_cell(pair.wilcoxon_p, decides=False))
            row.append(p_cell(_holm_p(results, test, "wilcoxon"), decides=bold == "wilcoxon"))
            if deciding == "nemenyi":
                row.append(p_cell(test.decision.shown_p, decides=bold == "nemenyi"))
            rows.append(row)
        notes = [
            f"{draws_note(results, [self.metric])} Each data set counts once, and p is "
            f"two-sided. Verdicts are by {rule_across(results, self.metric)}."
        ]
        if len(tests) < n_pairs:
            notes.append(f"These are the leaders' pairs. Holm's correction counts all {n_pairs:,}.")
        if n_sets in _NUMBER_WORDS:
            notes.append(
                f"{_NUMBER_WORDS[n_sets]} data sets cannot give p below {2 / 2**n_sets:g}."
            )
        notes += left_out_note(name for test in tests for name in test.contrast.left_out)
        table = Table(
            f"Win-draw-loss: {results.measure(self.metric).title}",
            headings,
            rows,
            notes + decision_notes(results, tests),
            spanners,
            n_keys=2,
            detail=len(rows) > _SHORT_PAIR_TABLE,
            records=self._records(results),
        )
        return [table]


class BayesTable(_AcrossSets):
    """The size of each difference across the data sets, and the Bayesian signed-rank test."""

    kind = "bayes"

    def chances(self, results: Results) -> list[tuple[Contrast, Chances]]:
        refs = self.models(results)
        across.check_bayesian_size(len(pairs_of(refs, results.baseline(refs))))
        if len(self.datasets(results)) < 2:
            return []
        return [
            (test.contrast, test.contrast.chances(results.study.rope_width))
            for test in self.pair_tests(results)
        ]

    def _records(self, results: Results) -> Records:
        records = [
            _pair_record(results, self, pair.a, pair.b) | _chances_record(results, chances)
            for pair, chances in self.chances(results)
        ]
        return {"bayes": records}

    def tables(self, results: Results) -> list[Table]:
        refs, measure = self.models(results), results.measure(self.metric)
        labels, found = results.labels(refs), self.chances(results)
        rows = [
            [
                word(labels[pair.a]),
                word(labels[pair.b]),
                measured(measure, float(pair.differences.mean()), signed=True),
                Cell(measure.show_interval(pair.interval, signed=True)),
                *_chance_cells(chances, decides=results.study.deciding_test == "bayes"),
            ]
            for pair, chances in found
        ]
        notes = [
            "The probabilities are of the first model being better, equivalent (within "
            f"{rope_text(results, self.metric)}) or worse. The interval is Student's, of the "
            "mean difference.",
            difference_note(measure),
            *left_out_note(name for pair, _ in found for name in pair.left_out),
        ]
        if any(len(pair.sets) < FEWEST_BAYESIAN_SETS for pair, _ in found):
            notes.append(f"{FEW_SETS.capitalize()}.")
        table = Table(
            f"Bayesian signed ranks: {measure.title}",
            ["Model", "Against", "Mean", "95% interval", *_CHANCES],
            rows,
            notes,
            ["", "", "Difference", "Difference", *["Probability"] * 3],
            records=self._records(results),
            n_keys=2,
            detail=len(rows) > _SHORT_PAIR_TABLE,
        )
        return [table]


class SetTestTable(TableKind, OfModels):
    """Tests of pairs of models on each data set, perhaps with `bayes`. The models must have run on
    the same splits.
    """

    kind = "tests"
    bayes: bool = False  # add the Bayesian correlated t, even if it does not decide

    def set_tests(self, results: Results) -> list[SetTest]:
        refs = self.models(results)
        return [
            test
            for name in self.datasets(results)
            for test in shown_on(results, refs, name, self.metric)
        ]

    def _records(self, results: Results) -> Records:
        records = [
            {
                "dataset": test.dataset,
                **_pair_record(results, self, *test.pair),
                "difference": test.difference,
                **ends(test.interval),
                "test": test.method.name,
                "standard_error": test.estimate and test.estimate.standard_error,
                "p": test.p,
                "p_holm": test.decision.shown_p,
                "level": LEVEL,
                "doubt": str(test.decision.doubt or ""),
                **_chances_record(results, test.chances),
                "finding": test.decision.finding.value,
                "no_worse": test.decision.no_worse,
                **_reach_record(test.reach, "rows_needed"),
            }
            for test in self.set_tests(results)
        ]
        return {"tests": records}

    def tables(self, results: Results) -> list[Table]:
        refs, measure = self.models(results), results.measure(self.metric)
        labels, tests = results.labels(refs), self.set_tests(results)
        bayes_decides = results.study.deciding_test == "bayes"
        headings = ["Data set", "Model", "Against", "Difference", "95% interval", "p", "Holm"]
        methods = dict.fromkeys(test.method for test in tests if not test.decision.doubt)
        notes = [f"The p is that of {method.title}." for method in methods]
        notes.append(difference_note(measure))
        if any(test.is_widened for test in tests):
            notes.append(
                "Holm's method corrects p, and widens the interval, for the number of pairs on a "
                "data set."
            )
        if measure.needs_positive or results.study.threshold:
            notes += positive_notes(results, self.datasets(results))[:1]
        if self.bayes or bayes_decides:
            headings += _CHANCES
            notes.append(
                "The last three are probabilities by the Bayesian correlated t; equivalent is "
                f"within {rope_text(results, self.metric)}. A lead needs {within.SURE_ON_ONE_SET}."
            )
        rows = []
        for test in tests:
            row = [word(test.dataset), *(word(labels[ref], ref) for ref in test.pair)]
            row.append(measured(measure, test.difference, signed=True))
            row.append(Cell(measure.show_interval(test.interval, signed=True)))
            row.append(p_cell(test.p, decides=False))
            found = test.decision.finding is not Finding.UNDECIDED
            row.append(p_cell(test.decision.shown_p, decides=found and not bayes_decides))
            if self.bayes or bayes_decides:
                row += _chance_cells(test.chances, decides=found and bayes_decides)
            rows.append(row)
        names = self.datasets(results)
        where = results.tested_on(names[0]) if len(names) == 1 else "each data set"
        table = Table(
            f"Tests on {where}: {measure.title}",
            headings,
            rows,
            notes + decision_notes(results, tests),
            n_keys=3,
            records=self._records(results),
            detail=len(rows) > (_SHORT_TABLE if len(names) > 1 else _SHORT_PAIR_TABLE),
        )
        return [with_keys(table, names)]


class RankTable(TableKind, OfModels):
    """Mean ranks, with Friedman's and Iman and Davenport's tests."""

    kind = "ranks"
    top: int | None = Field(default=None, ge=1)

    def ranking(self, results: Results) -> Ranking | None:
        found = across.ranking(results, self.models(results), self.metric, self.sets)
        return found if found and len(found.refs) > 2 else None

    def _records(self, results: Results) -> Records:
        if (found := self.ranking(results)) is None:
            return {}
        labels, test = results.labels(found.refs), found.test
        record = subject(results, self, found.refs) | {
            "ranks": dict(zip(labels.values(), test.ranks.tolist(), strict=True)),
            "statistic": test.statistic,
            "statistic_without_ties": test.plain_statistic,
            "p": test.p,
            "iman_davenport": finite(test.iman_davenport),
            "iman_davenport_p": test.iman_davenport_p,
            "critical_difference": test.critical_difference,
            "left_out": found.left_out,
        }
        return {"friedman": [record]}

    def tables(self, results: Results) -> list[Table]:
        found = self.ranking(results)
        if found is None:
            return []
        labels, best = results.labels(found.refs), min(found.ranks.values())
        rows = [
            [word(labels[ref]), figure(rank, ".2f", best=rank == best)]
            for ref, rank in found.ranks.items()
        ]
        notes = [friedman_note(found), *ranking_notes(results, found)]
        if self.top and self.top < len(rows):
            notes.insert(0, f"The best {self.top} of {count(len(rows), 'model')}.")
        title, headings = f"Ranks: {results.measure(self.metric).title}", ["Model", "Mean rank"]
        return [Table(title, headings, rows[: self.top], notes, records=self._records(results))]
