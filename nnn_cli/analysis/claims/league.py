"""Claims about where models stand in a league."""

from dataclasses import replace
from typing import Self

import numpy as np
from pydantic import Field, model_validator

from nnn_cli.analysis.claims.statement import OutcomeWithEvidence, Statement, either, no_result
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
from nnn_cli.errors import InputError, count, some
from nnn_cli.schema import Names

_MOST_LISTED = 10
_COUNTED_AS: dict[Treatment, str] = {
    "drop": "without the sets that lack a figure",
    "worst": "with a missing figure as the worst",
    "mean": "with a missing figure as its set's mean",
    "skip": "without missing figures",
}


class _AboutLeague(Statement, OfLeague):
    by: Order = "rank"
    empty: Treatment | None = None

    def _standings(
        self, results: Results, ref: str | None
    ) -> tuple[League, dict[str, Standing]] | None:
        if self.by not in self.orders(results):
            raise InputError(f"{self.metric} has no share of the best. Write `by: rank`.")
        league = self.league(results, ref)
        standings = league.standings(self.by, self._treatment(results)) if league else {}
        return (league, standings) if league and standings else None

    def _treatment(self, results: Results) -> Treatment:
        return self.empty or self.treatment(results, self.by)

    def _verdict(
        self, results: Results, league: League, holds: bool, evidence: str
    ) -> OutcomeWithEvidence:
        """A gap in the published table is a fact. One in our results leaves the claim open."""
        empty = self._treatment(results)
        n_sets = int(league.counted_sets(empty).sum())
        basis = f"By {ORDER_NAMES[self.by]} on {count(n_sets, 'data set')}"
        if np.isnan(league.values).any():
            basis += f", {_COUNTED_AS[empty]}"
        ours = league.refs[league.n_published :]
        lacking = [name for ref in ours for name in league.lacking(ref)]
        lacking += results.skipped(self.sets, ours)
        return either(holds, is_open=bool(lacking)), f"{basis}: {evidence}.{no_result(lacking)}"


class Stands(_AboutLeague):
    """The figure of the model `of` in the league rounds to `value`, or is `within` so much of it.

    A last zero, as in 0.940, is not seen, so give `within` there. `by` and `empty` are as for
    `places`.
    """

    kind = "stands"
    of: str
    value: float = Field(ge=0)
    within: float | None = Field(default=None, ge=0)  # YAML drops the last digit of 0.940

    @model_validator(mode="after")
    def _gives_a_fraction(self) -> Self:
        if self.by != "rank" and self.value > 1:
            raise ValueError("give shares as fractions, as 0.95 for 95%")
        return self

    def models(self, results: Results) -> list[str]:
        return [results.resolve(self.of)]

    def _judge(self, results: Results) -> OutcomeWithEvidence:
        ref = results.resolve(self.of)
        if not (found := self._standings(results, ref)):
            return None
        league, standings = found
        figure = standings[ref].figure
        decimals = printed_decimals(np.array([self.value]), 1 if self.by == "rank" else 2)
        within = 0.5 * 10**-decimals if self.within is None else self.within
        holds = round(abs(figure - self.value), ALL_DECIMALS) <= within
        shown = f"{figure:.2f}" if self.by == "rank" else f"{figure:.2%}"
        place = f"place {standings[ref].place} of {len(standings)}"
        return self._verdict(results, league, holds, f"{shown}, {place}")


def _among(standings: dict[str, Standing], refs: set[str]) -> dict[str, Standing]:
    kept = {ref: standing for ref, standing in standings.items() if ref in refs}
    places = sorted(standing.place for standing in kept.values())
    return {ref: replace(one, place=places.index(one.place) + 1) for ref, one in kept.items()}


class Places(_AboutLeague, OfModels):
    """The models `of`, or `at_least` so many of them, are in the league's `top` places.

    `among` restricts the rivals. `by` is `rank` for the mean rank, `share` for the share of the
    best figure, or `near_best` for the share of data sets on which a model is above `near` of the
    best. `empty` replaces the study's, and may also be `skip`.
    """

    kind = "places"
    of: Names = Field(min_length=1)
    top: int = Field(default=1, ge=1)
    among: Names = []  # the rivals that count, though the figures come from the whole league
    at_least: int | None = Field(default=None, ge=1)  # all of them if left out

    def _judge(self, results: Results) -> OutcomeWithEvidence:
        refs = self.models(results)
        rivals = results.expand(self.among) if self.among else []
        if len(refs) > 1 and results.ours(refs):
            raise InputError("Each of our models is ranked alone. Give each a claim of its own.")
        if not (found := self._standings(results, refs[0] if len(refs) == 1 else None)):
            return None
        league, standings = found
        if rivals:
            standings = _among(standings, {*refs, *rivals})
        leaders = [ref for ref, standing in standings.items() if standing.place <= self.top]
        holds = len(set(refs) & set(leaders)) >= (self.at_least or len(refs))
        if len(refs) == 1:
            evidence = self._against_rival(results, league, standings, refs[0])
        else:
            listed = (f"{results.bare_label(ref)} {standings[ref]}" for ref in leaders)
            evidence = f"the best {self.top} are {some(listed, _MOST_LISTED)}"
        return self._verdict(results, league, holds, evidence)

    @staticmethod
    def _against_rival(
        results: Results, league: League, standings: dict[str, Standing], ref: str
    ) -> str:
        """A place is a count, so the test against the best of the others is given beside it."""
        evidence = f"{standings[ref]}, place {standings[ref].place} of {len(standings)}"
        rival = next((other for other in standings if other != ref), None)
        if rival and (pair := league.contrast(ref, rival)).sets:
            decision = pair.decide(results.study.deciding_test, results.study.rope_width)
            evidence += (
                f". The best other, {results.bare_label(rival)}, has {standings[rival]}; "
                f"against it W-D-L is {pair.tally}, {decision.evidence}"
            )
        return evidence
