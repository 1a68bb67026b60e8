"""Our models among those of a paper's table."""

from dataclasses import dataclass
from typing import Annotated

import numpy as np
from pydantic import Field

from nnn_cli.analysis.inference.contrast import contrast
from nnn_cli.analysis.inference.league import (
    ORDER_NAMES,
    League,
    OfLeague,
    Order,
    Standing,
    Treatment,
    printed_decimals,
)
from nnn_cli.analysis.measures.contract import ALL_DECIMALS
from nnn_cli.analysis.parts import OfModels
from nnn_cli.analysis.results import Results
from nnn_cli.errors import InputError, count
from nnn_cli.report.document import Cell, Records, Table, figure, measured, word
from nnn_cli.report.notes import left_out_note, protocol_notes
from nnn_cli.report.parts import TableKind
from nnn_cli.report.records import subject
from nnn_cli.study.published import PUBLISHED
from nnn_cli.study.study import GUESTS

_MISSING_FIGURE = {
    "drop": "A data set on which one of ours has no figure is left out of its row.",
    "worst": "A missing figure is ranked last, and its share is 0.",
    "mean": "A missing figure is ranked as its set's mean, and its share is 0.",
}
_TREATMENTS: dict[Treatment, str] = {"mean": "As mean", "worst": "As worst", "skip": "Skipped"}


@dataclass(frozen=True)
class LeagueRow:
    ref: str
    standings: dict[Order, Standing]
    n_missing: int


def _source(results: Results, ref: str) -> str:
    if results.is_published(ref):
        return PUBLISHED
    return GUESTS if results.series(ref).experiment == GUESTS else "ours"


class LeagueTable(TableKind, OfModels, OfLeague):
    """The published models in the `top` places, and each of yours ranked alone among all."""

    kind = "league"
    top: int = Field(default=10, ge=1)

    def rows(self, results: Results) -> list[LeagueRow]:
        """By place in mean rank; one of ours comes before the model that it would displace."""
        ours = [series.name for series in results.ours(self.models(results))]
        rows = [row for ref in ours for row in self._rows(results, ref) if row.ref == ref]
        rows.sort(key=lambda row: row.standings["rank"].figure)
        rows += [row for row in self._rows(results, None) if self._leads(row)]
        return sorted(rows, key=lambda row: row.standings["rank"].place)

    def _rows(self, results: Results, entry: str | None) -> list[LeagueRow]:
        if (league := self.league(results, entry)) is None:
            return []
        by_order = {
            order: league.standings(order, self.treatment(results, order))
            for order in self.orders(results)
        }
        return [
            LeagueRow(
                ref, {order: by_order[order][ref] for order in by_order}, len(league.lacking(ref))
            )
            for ref in by_order["rank"]
        ]

    def _records(self, results: Results, rows: list[LeagueRow]) -> Records:
        records = []
        for row in rows:
            record = {"model": results.bare_label(row.ref)} | subject(results, self, [row.ref])
            record["published"] = results.is_published(row.ref)
            for order, standing in row.standings.items():
                record |= {order: standing.figure, f"{order}_place": standing.place}
            records.append(record | {"missing": row.n_missing})
        return {"league": records}

    def _leads(self, row: LeagueRow) -> bool:
        return any(s.place <= self.top for s in row.standings.values() if s.order != "near_best")

    def _notes(self, results: Results, league: League, refs: list[str]) -> list[str]:
        counted = league.counted_sets(results.study.empty)
        notes = [
            f"The leaders of {count(league.n_published, 'published model')}, on "
            f"{count(int(counted.sum()), 'data set')}.",
            *left_out_note(league.sets[row] for row in np.flatnonzero(~counted)),
        ]
        if results.ours(refs):
            notes.append(
                "Each of ours joins them alone, rounded as they are, so ours do not move each "
                "other and places can repeat. The published rows are those of the table without us."
            )
        if "share" in self.orders(results):
            notes.append(
                "A share is a model's figure divided by that data set's best. Over "
                f"{100 * self.near:g} is the percentage of sets on which the share is above that."
            )
        notes.append(_MISSING_FIGURE[results.study.empty])
        return notes + protocol_notes(results, refs, league.sets)

    def tables(self, results: Results) -> list[Table]:
        rows, league = self.rows(results), self.league(results)
        if league is None:
            return []
        refs, body = [row.ref for row in rows], []
        labels = results.labels([series.name for series in results.ours(refs)])
        for row in rows:
            cells = [word(labels.get(row.ref) or results.bare_label(row.ref))]
            cells.append(word(_source(results, row.ref)))
            for standing in row.standings.values():
                cells.append(figure(standing.printed, ".1f"))
                if standing.order != "near_best":
                    cells.append(figure(standing.place, "d", best=standing.place == 1))
            body.append([*cells, figure(row.n_missing, "d")])
        headings, spanners = ["Model", "Source", "Mean", "Place"], ["", "", "Rank", "Rank"]
        if "share" in self.orders(results):
            headings += ["Mean", "Place", f"Over {100 * self.near:g}"]
            spanners += ["Share of best (%)"] * 3
        table = Table(
            f"League: {league.measure.title}",
            [*headings, "Missing"],
            body,
            self._notes(results, league, refs),
            [*spanners, ""],
            n_keys=2,
            models=refs,
            records=self._records(results, rows),
        )
        return [table]


class EmptyCellTable(TableKind, OfLeague):
    """The places of the `top` published models when a missing figure counts as the mean, counts as
    the worst, or is skipped.
    """

    kind = "empty_cells"
    top: int = Field(default=5, ge=1)

    def models(self, results: Results) -> list[str]:
        return results.expand([PUBLISHED])

    def tables(self, results: Results) -> list[Table]:
        if (league := self.league(results)) is None:
            return []
        columns = {
            (order, heading): league.standings(order, treatment)
            for order in self.orders(results)[:2]
            for treatment, heading in _TREATMENTS.items()
        }
        rows = []
        for ref in next(iter(columns.values())):
            standings = [column[ref] for column in columns.values()]
            if any(standing.place <= self.top for standing in standings):
                cells = [Cell(f"{s.printed:.1f} ({s.place})", best=s.place == 1) for s in standings]
                rows.append([word(results.bare_label(ref)), *cells])
        missing = np.isnan(league.values)
        notes = [
            f"Published figures on {count(len(league.sets), 'data set')}; "
            f"{count(int(missing.sum()), 'figure')} on {int(missing.any(axis=1).sum())} of them "
            "are missing. Such a figure counts as its set's mean, or as the worst (a share of 0), "
            "or is skipped in that model's average.",
            f"Shares are in percent. In brackets is the place among {league.n_published}. Shown "
            f"are the models in the best {self.top} of any column.",
        ]
        table = Table(
            "The published order under each treatment of missing figures",
            ["Model", *(heading for _, heading in columns)],
            rows,
            notes,
            ["", *(ORDER_NAMES[order].capitalize() for order, _ in columns)],
        )
        return [table]


class AgreementTable(TableKind):
    """On how many data sets a model of yours gives a published figure, exactly and `within` each
    tolerance. `pairs` maps your models to the published ones.
    """

    kind = "agreement"
    pairs: dict[str, str] = Field(min_length=1)  # ours, and the published model
    within: list[Annotated[float, Field(gt=0)]] = [0.01, 0.02]

    def models(self, results: Results) -> list[str]:
        return [results.resolve(ref) for pair in self.pairs.items() for ref in pair]

    def tables(self, results: Results) -> list[Table]:
        measure, rows, left_out = results.measure(self.metric), [], []
        if measure.is_rate and max(self.within, default=0) >= 1:
            raise InputError("Give `within` as fractions, as 0.01 for one point.")
        for ours, printed in self.pairs.items():
            pair = contrast(results, results.series(ours).name, printed, self.metric, self.sets)
            if not results.is_published(pair.b):
                raise InputError(f"{printed} is not a published model. Write published/NAME.")
            left_out += [f"{name} ({results.label(pair.a)})" for name in pair.left_out]
            if not pair.sets:
                continue
            refits, figures = pair.values.T
            as_printed = refits.round(printed_decimals(figures))
            gaps = np.abs(pair.differences).round(ALL_DECIMALS)
            counts = [len(gaps), np.isclose(as_printed, figures, 0, 1e-11).sum()]
            counts += [(gaps <= tolerance).sum() for tolerance in self.within]
            row = [word(results.label(pair.a)), word(results.bare_label(pair.b))]
            row += [figure(n, "d") for n in counts]
            rows.append([*row, measured(measure, float(pair.differences.mean()), signed=True)])
        unit = " points" if measure.percent else ""
        notes = [
            "Same counts the data sets on which ours, rounded, is the printed figure. Mean gap is "
            f"ours minus theirs{', in points' if unit else ''}.",
            *left_out_note(left_out),
            *protocol_notes(results, self.models(results), self.datasets(results)),
        ]
        tolerances = [f"{measure.unit * tolerance:g}" for tolerance in self.within]
        table = Table(
            f"Refits against the published figures: {measure.title}",
            ["Ours", "Published", "Sets", "Same", *tolerances, "Mean gap"],
            rows,
            notes,
            ["", "", "", "", *[f"Within{unit}"] * len(tolerances), ""],
            n_keys=2,
        )
        return [table]
