"""Tables of pairs that a study names, each tested alone."""

from typing import NamedTuple

import numpy as np
from pydantic import Field, NonNegativeInt

from nnn_cli.analysis.inference.contrast import Contrast, contrast
from nnn_cli.analysis.inference.significance import LEVEL, sign_test
from nnn_cli.analysis.parts import OfPairs
from nnn_cli.analysis.results import Results
from nnn_cli.options import Significance
from nnn_cli.report.document import Cell, Table, figure, measured, word
from nnn_cli.report.notes import left_out_note, measure_notes, protocol_notes
from nnn_cli.report.parts import TableKind
from nnn_cli.report.significance_notes import rope_text
from nnn_cli.report.tables.cells import p_cell
from nnn_cli.report.tables.tests import draws_note
from nnn_cli.schema import Record


class ContrastTable(TableKind, OfPairs):
    """Wins, draws, losses and the size of the difference on several `metrics`. `pairs` maps a label
    to two models.
    """

    kind = "contrasts"
    metrics: list[str] = Field(min_length=1)
    test: Significance | None = None  # in place of the study's

    def measures(self) -> list[str]:
        return self.metrics

    @staticmethod
    def _cells(found: Contrast, test: Significance, rope: float) -> list[Cell]:
        if not found.sets:
            return [Cell("")] * 3
        decision = found.decide(test, rope)
        tested = p_cell(decision.p)
        if decision.chances:
            tested = figure(decision.chances.better, ".3f", best=decision.finding.differs)
        size = measured(found.measure, float(found.differences.mean()), signed=True)
        return [
            Cell(found.tally),
            tested,
            figure(found.speedup, ".2f") if found.measure.cost else size,
        ]

    def _notes(self, results: Results, test: Significance) -> list[str]:
        explained = "p is the two-sided sign test."
        if test == "wilcoxon":
            explained = "p is Wilcoxon's two-sided signed-rank test."
        if test == "bayes":
            rope = rope_text(results, self.metrics[0])
            explained = f"Better is the Bayesian probability of a lead of over {rope}."
        notes = [f"{draws_note(results, self.metrics)} {explained}"]
        costs = [results.measure(metric).cost for metric in self.metrics]
        if any(costs):
            notes.append("Times less is the geometric mean of the second over the first.")
        if not all(costs):
            notes.append("Mean gap is the first minus the second.")
        return notes

    def tables(self, results: Results) -> list[Table]:
        test = self.test or results.study.deciding_test
        rows, left_out = [], []
        for label, pair in self.pairs.items():
            row = [word(label)]
            for metric in self.metrics:
                found = contrast(results, *pair, metric, self.sets)
                row += self._cells(found, test, results.study.rope_width)
                left_out += found.left_out
            rows.append(row)
        headings, spanners = [""], [""]
        for measure in map(results.measure, self.metrics):
            size = "Times less" if measure.cost else "Mean gap"
            headings += ["W-D-L", "Better" if test == "bayes" else "p", size]
            spanners += [measure.title] * 3
        refs, names = self.models(results), self.datasets(results)
        notes = self._notes(results, test) + left_out_note(left_out)
        notes += protocol_notes(results, refs, names) + measure_notes(results, self.metrics, names)
        return [Table("Contrasts", headings, rows, notes, spanners)]


class Printed(NamedTuple):
    wins: NonNegativeInt
    draws: NonNegativeInt
    losses: NonNegativeInt
    p: float


class PrintedPair(Record):
    ours: tuple[str, str]
    beside: tuple[str, str] | None = None  # the same pair under another protocol
    published: dict[str, dict[str, Printed]]  # by group of data sets, then measure


def _tally(found: Contrast) -> list[Cell]:
    return [Cell(found.tally), p_cell(found.p)] if found.sets else [Cell(""), Cell("")]


def _agreement(found: Contrast, printed: Printed) -> list[Cell]:
    if not found.sets:
        return [word(""), word("")]
    wins, _, losses = found.record
    same_way = np.sign(wins - losses) == np.sign(printed.wins - printed.losses)
    same_significance = found.p > LEVEL
    if printed.p <= LEVEL:
        same_significance = found.p <= LEVEL and same_way
    return [word("yes" if same else "no") for same in (same_way, same_significance)]


class PrintedTable(TableKind):
    """A paper's win-draw-loss table beside ours, with the sign test as papers print it.

    Each of the `pairs` has two models as `ours`, perhaps two more as `beside`, and the `published`
    counts. The table's own `ours` and `beside` are headings.
    """

    kind = "win_draw_loss"
    pairs: dict[str, PrintedPair] = Field(min_length=1)
    ours: str = "Ours"
    beside: str = "Beside"

    def models(self, results: Results) -> list[str]:
        pairs = self.pairs.values()
        return [results.resolve(ref) for pair in pairs for ref in pair.ours + (pair.beside or ())]

    def measures(self) -> list[str]:
        groups = (group for pair in self.pairs.values() for group in pair.published.values())
        return [metric for by_metric in groups for metric in by_metric]

    def _headings(self, pair: PrintedPair) -> list[str]:
        headings = ["Published W-D-L", "p", f"{self.ours} W-D-L", "p", "Same way", "Same sig."]
        if pair.beside:
            headings += [f"{self.beside} W-D-L", "p"]
        return headings

    def _cells(self, results: Results, pair: PrintedPair, group: str, metric: str) -> list[Cell]:
        printed = pair.published.get(group, {}).get(metric)
        if printed is None:
            return [Cell("")] * len(self._headings(pair))
        found = contrast(results, *pair.ours, metric, [group])
        cells = [Cell(f"{printed.wins}/{printed.draws}/{printed.losses}"), p_cell(printed.p)]
        cells += _tally(found) + _agreement(found, printed)
        if pair.beside:
            cells += _tally(contrast(results, *pair.beside, metric, [group]))
        return cells

    def tables(self, results: Results) -> list[Table]:
        headings, spanners = ["Sets", "Measure"], ["", ""]
        row_keys, left_out, follows = [], [], []
        for label, pair in self.pairs.items():
            headings += self._headings(pair)
            spanners += [label] * len(self._headings(pair))
            for group, by_metric in pair.published.items():
                for metric, printed in by_metric.items():
                    row_keys.append((group, metric))
                    left_out += contrast(results, *pair.ours, metric, [group]).left_out
                    follows.append(abs(sign_test(printed.wins, printed.losses) - printed.p) <= 1e-3)
        rows = []
        for group, metric in dict.fromkeys(row_keys):
            row = [word(group), word(results.measure(metric).title)]
            for pair in self.pairs.values():
                row += self._cells(results, pair, group, metric)
            rows.append(row)
        notes = [
            f"{draws_note(results, self.measures())} p is the two-sided sign "
            "test. Same way: the same model has more wins. "
            f"Same sig.: both have p above {LEVEL}, or both at most that and for the same model.",
            f"{sum(follows)} of the {len(follows)} published p-values follow from their counts "
            "within 0.001.",
            *left_out_note(left_out),
        ]
        return [Table("Win-draw-loss", headings, rows, notes, spanners, n_keys=2)]
