"""Tables of wins, draws and losses, and of tests of significance."""

from typing import Literal

import numpy as np
from pydantic import Field, NonNegativeInt

from nnn_cli.analysis import comparison
from nnn_cli.analysis.comparison import Contrast, contrast
from nnn_cli.analysis.measures import MEASURES, MeasureName
from nnn_cli.analysis.results import Results
from nnn_cli.analysis.significance import LEVEL, show_p, sign_test
from nnn_cli.errors import count
from nnn_cli.report.document import (
    Cell,
    Exhibit,
    Table,
    leak_note,
    left_out_note,
    protocol_notes,
    word,
)
from nnn_cli.schema import Names, Record

_DRAWS = "A win is for the first model; a draw is equality at four decimals."
_WORDS = ("No", "One", "Two", "Three", "Four", "Five")
_SHORT_TABLE = 12


def _p(p: float) -> Cell:
    return Cell(show_p(p), best=p <= LEVEL)


def _tally(found: Contrast) -> list[Cell]:
    return [Cell(found.tally), _p(found.p)] if found.sets else [Cell(""), Cell("")]


class PairTable(Exhibit):
    """Every pair of models across the data sets."""

    kind: Literal["pairs"]
    of: Names = Field(default_factory=list)

    def tables(self, results: Results) -> list[Table]:
        refs = results.expand(self.of)
        labels = dict(zip(refs, results.labels(refs), strict=True))
        tests = comparison.tests_across(results, refs, self.metric, self.sets)
        rows = [
            [word(labels[pair.a]), word(labels[pair.b]), *_tally(pair)]
            + [_p(p) for p in (test.holm_p, pair.wilcoxon_p, test.wilcoxon_holm_p)]
            for test in tests
            if (pair := test.contrast).sets
        ]
        notes = [
            f"{_DRAWS} Across data sets each set counts once, so the tests are the sign test and "
            "Wilcoxon's signed ranks, two-sided; Holm corrects them for the number of pairs."
        ]
        if 0 < (n := len(results.sets(self.sets, refs))) < len(_WORDS):
            notes.append(f"{_WORDS[n]} data set{'s' * (n > 1)} cannot give p below {2 / 2**n:g}.")
        notes += left_out_note([name for test in tests for name in test.contrast.left_out])
        table = Table(
            f"Win-draw-loss: {MEASURES[self.metric].title}",
            ["Model", "Against", "W-D-L", "p", "Holm", "p", "Holm"],
            rows,
            notes + leak_note(results, refs),
            ["", "", "", "Sign test", "Sign test", "Wilcoxon", "Wilcoxon"],
            n_keys=2,
        )
        return [table]


class SetTestTable(Exhibit):
    """Every pair of models on each data set."""

    kind: Literal["tests"]
    of: Names = Field(default_factory=list)

    def tables(self, results: Results) -> list[Table]:
        refs = results.expand(self.of)
        labels = dict(zip(refs, results.labels(refs), strict=True))
        names = results.sets(self.sets, refs)
        tests = [test for name in names for test in comparison.tests_on(results, refs, name)]
        rows = [
            [
                *map(word, (test.dataset, labels[test.a], labels[test.b])),
                Cell(MEASURES["accuracy"].show(test.difference, signed=True)),
                *map(_p, (test.p, test.holm_p)),
            ]
            for test in tests
        ]
        notes = [comparison.WHY[kind] for kind in dict.fromkeys(test.test for test in tests)]
        notes.append("Lead is in points of accuracy. Holm corrects for the pairs on a data set.")
        headings = ["Data set", "Model", "Against", "Lead", "p", "Holm"]
        table = Table("Tests on each data set", headings, rows, notes + leak_note(results, refs))
        table.n_keys, table.detail = 3, len(rows) > _SHORT_TABLE
        return [table]


def ranking_notes(found: comparison.Ranking) -> list[str]:
    return [
        f"With three models or more, Friedman's test asks whether any differ: p "
        f"{show_p(found.test.p)} over {count(found.n_sets, 'data set')}. If so, two differ when "
        f"their mean ranks are {found.test.critical_difference:.2f} apart (Nemenyi, {LEVEL}).",
        *left_out_note(found.left_out),
    ]


class RankTable(Exhibit):
    kind: Literal["ranks"]
    of: Names = Field(default_factory=list)

    def tables(self, results: Results) -> list[Table]:
        refs = results.expand(self.of)
        if not (found := comparison.ranking(results, refs, self.metric, self.sets)):
            return []
        ranks = found.test.ranks
        rows = [
            [word(found.labels[i]), Cell(f"{ranks[i]:.2f}", bool(ranks[i] == ranks.min()))]
            for i in np.argsort(ranks, kind="stable")
        ]
        notes = ranking_notes(found) + leak_note(results, refs)
        return [Table(f"Ranks: {MEASURES[self.metric].title}", ["Model", "Mean rank"], rows, notes)]


class ContrastTable(Exhibit):
    """Chosen pairs on chosen measures, with the size of each difference."""

    kind: Literal["contrasts"]
    pairs: dict[str, tuple[str, str]] = Field(min_length=1)
    metrics: list[MeasureName] = Field(min_length=1)

    def tables(self, results: Results) -> list[Table]:
        rows, left_out = [], []
        for label, pair in self.pairs.items():
            rows.append([word(label)])
            for metric in self.metrics:
                found, measure = contrast(results, *pair, metric, self.sets), MEASURES[metric]
                size = ""
                if found.sets:
                    gap = measure.show(float(np.subtract(*found.values.T).mean()), signed=True)
                    size = f"{found.speedup:.2f}" if measure.cost else gap
                rows[-1] += [*_tally(found), Cell(size)]
                left_out += found.left_out
        costs = [MEASURES[metric].cost for metric in self.metrics]
        headings = [
            h for cost in costs for h in ("W-D-L", "p", "Times less" if cost else "Mean gap")
        ]
        spanners = [MEASURES[metric].title for metric in self.metrics for _ in range(3)]
        notes = [f"{_DRAWS} p is the two-sided sign test."]
        notes += ["Times less is the geometric mean of the second over the first."] * any(costs)
        notes += ["Mean gap is the first minus the second."] * (not all(costs))
        refs = [ref for pair in self.pairs.values() for ref in pair]
        notes += left_out_note(left_out)
        notes += protocol_notes(results, refs, results.sets(self.sets, refs))
        return [Table("Contrasts", ["", *headings], rows, notes, ["", *spanners])]


Printed = tuple[NonNegativeInt, NonNegativeInt, NonNegativeInt, float]  # wins, draws, losses, p


class PrintedPair(Record):
    ours: tuple[str, str]
    beside: tuple[str, str] | None = None  # the same pair under another protocol
    published: dict[str, dict[MeasureName, Printed]]  # by group of data sets, then measure


class PrintedTable(Exhibit):
    """A paper's win-draw-loss table beside ours, with a verdict on each row."""

    kind: Literal["win_draw_loss"]
    pairs: dict[str, PrintedPair] = Field(min_length=1)
    ours: str = "Ours"
    beside: str = "Beside"

    def _cells(self, results: Results, pair: PrintedPair, group: str, metric: str) -> list[Cell]:
        if (printed := pair.published.get(group, {}).get(metric)) is None:
            return [Cell("")] * (8 if pair.beside else 6)
        wins, draws, losses, p = printed
        found = contrast(results, *pair.ours, metric, [group])
        way = np.sign(found.record[0] - found.record[2]) == np.sign(wins - losses)
        significance = (found.p <= LEVEL) == (p <= LEVEL) and (way or p > LEVEL)
        cells = [Cell(f"{wins}/{draws}/{losses}"), _p(p), *_tally(found)]
        cells += [
            word(("yes" if same else "no") * bool(found.sets)) for same in (way, significance)
        ]
        return cells + (
            _tally(contrast(results, *pair.beside, metric, [group])) if pair.beside else []
        )

    def tables(self, results: Results) -> list[Table]:
        pairs = self.pairs.values()
        printed = [
            (p, g, m, row) for p in pairs for g, by in p.published.items() for m, row in by.items()
        ]
        rows = [
            [word(group), word(MEASURES[metric].title)]
            + [cell for pair in pairs for cell in self._cells(results, pair, group, metric)]
            for group, metric in dict.fromkeys((group, metric) for _, group, metric, _ in printed)
        ]
        headings, spanners = ["Sets", "Measure"], ["", ""]
        for label, pair in self.pairs.items():
            own = ["Published W-D-L", "p", f"{self.ours} W-D-L", "p", "Same way", "Same sig."]
            own += [f"{self.beside} W-D-L", "p"] if pair.beside else []
            headings, spanners = headings + own, spanners + [label] * len(own)
        sound = sum(abs(sign_test(w, lost) - p) <= 0.001 for *_, (w, _, lost, p) in printed)
        left_out = [
            n for p, g, m, _ in printed for n in contrast(results, *p.ours, m, [g]).left_out
        ]
        notes = [
            f"{_DRAWS} p is the two-sided sign test. Same way: the same model has more wins. "
            f"Same sig.: both have p above {LEVEL}, or both at most that and for the same model.",
            f"{sound} of the {len(printed)} published p-values follow from their counts "
            "within 0.001.",
            *left_out_note(left_out),
            *leak_note(results, [ref for p in pairs for ref in (*p.ours, *(p.beside or ()))]),
        ]
        return [Table("Win-draw-loss", headings, rows, notes, spanners, n_keys=2)]
