"""A claim in a few words, judged on the printed figures and on ours."""

import re
from dataclasses import replace

from pydantic import field_validator

from nnn_cli.analysis.claims.tested import NoWorse, Wins
from nnn_cli.analysis.inference.decision import Outcome, Verdict
from nnn_cli.analysis.inference.families import Test
from nnn_cli.analysis.parts import Claim
from nnn_cli.analysis.results import Results
from nnn_cli.errors import InputError, some, unknown
from nnn_cli.study.published import PUBLISHED

AS_PRINTED, RERUN = "as printed", "rerun"
_ALL = "all"
_SIGN = re.compile(r"\s*(>=|≥|>)\s*")
_FORMS = """Write one of these, where > means better:
  A > B          A is better than B across the data sets
  A > B on SET   A is better than B on that data set
  A > all        A is better than every other method
  A >= B         A is no worse than B, to within --margin"""


def _spelt_as_in(name: str, known: list[str]) -> str | None:
    alike = [one for one in known if one.casefold() == name.casefold()]
    return name if name in known else alike[0] if len(alike) == 1 else None


class InWords(Claim):
    """A claim whose `text` is `A > B`, `A > B on SET`, `A > all` or `A >= B`.

    The text alone may stand for it in the list of claims. Where the study has both printed figures
    and its own, it gets a verdict on each.
    """

    kind = "in_words"
    text: str

    @field_validator("text")
    @classmethod
    def _has_a_form(cls, text: str) -> str:
        if len(parts := _SIGN.split(text.strip())) != 3 or not all(parts):
            raise ValueError(f"cannot read the claim {text!r}. {_FORMS}")
        return text

    @staticmethod
    def _sides(results: Results) -> dict[str, dict[str, str]]:
        """For each kind of figure that the study has, its models by their labels."""
        printed = {label: ref for ref, label in results.published.labels.items()}
        refs = [series.name for series in results.ours(results.expand([]))]
        ours = {label: ref for ref, label in results.labels(refs).items()}
        return {basis: side for basis, side in ((AS_PRINTED, printed), (RERUN, ours)) if side}

    def _read(self, results: Results) -> tuple[str, list[str], list[str]]:
        """The subject, its rivals, and any one data set."""
        methods = list(
            dict.fromkeys(name for side in self._sides(results).values() for name in side)
        )
        subject, _, rival = _SIGN.split(self.text.strip())
        sets = []
        if not _spelt_as_in(rival, methods) and " on " in rival:
            rival, _, name = rival.partition(" on ")
            known = list(dict.fromkeys([*results.datasets, *results.published.datasets]))
            if not (dataset := _spelt_as_in(name.strip(), known)):
                raise InputError(f"{self.text!r}: {unknown('data set', name, known)}")
            sets = [dataset]
        a, b = (_spelt_as_in(name.strip(), methods) for name in (subject, rival))
        if a is None or (b is None and rival.casefold() != _ALL):
            raise InputError(
                f"The claim {self.text!r} names {rival if a else subject!r}, which is none of the "
                f"methods: {some(methods, 30)}."
            )
        if a == b:
            raise InputError(f"The claim {self.text!r} needs two different methods.")
        return a, [b] if b else [name for name in methods if name != a], sets

    def _pairwise(self, results: Results, basis: str) -> dict[str, Wins | NoWorse | None]:
        """By rival; None where one of the two has no such figures."""
        (a, rivals, sets), refs = self._read(results), self._sides(results)[basis]
        kind = Wins if _SIGN.split(self.text)[1] == ">" else NoWorse
        sets = sets or self.sets or ([PUBLISHED] if basis == AS_PRINTED else [])
        return {
            b: kind(text=self.text, a=refs[a], b=refs[b], metric=self.metric, sets=sets)
            if a in refs and b in refs
            else None
            for b in rivals
        }

    def _all_pairwise(self, results: Results) -> list[Wins | NoWorse]:
        each = (self._pairwise(results, basis).values() for basis in self._sides(results))
        return [claim for claims in each for claim in claims if claim]

    def models(self, results: Results) -> list[str]:
        return [ref for claim in self._all_pairwise(results) for ref in claim.models(results)]

    def tests(self, results: Results) -> list[Test]:
        return [test for claim in self._all_pairwise(results) for test in claim.tests(results)]

    def _against(self, results: Results, claim: Wins | NoWorse | None, basis: str) -> Verdict:
        if claim is None or not (claim.verdicts(results) and claim.datasets(results)):
            lacking = "one of the methods" if claim is None else "this data set"
            verb = "is not in the table" if basis == AS_PRINTED else "was not rerun"
            return Verdict(self.text, Outcome.UNTESTED, f"No test, since {lacking} {verb}.")
        (verdict,), tests = claim.verdicts(results), claim.tests(results)
        has_p = isinstance(claim, Wins) and tests and not tests[0].decision.chances
        return replace(verdict, p=tests[0].decision.shown_p if has_p else None)

    def _verdict(self, results: Results, basis: str) -> Verdict:
        claims = self._pairwise(results, basis)
        found = {rival: self._against(results, claim, basis) for rival, claim in claims.items()}
        if len(found) == 1:
            return next(iter(found.values()))
        # It holds only if every pair's test supports it, which needs no correction.
        outcomes = {one.outcome for one in found.values()}
        order = (Outcome.FAILS, Outcome.UNCLEAR, Outcome.UNTESTED, Outcome.HOLDS)
        outcome = next((one for one in order if one in outcomes), Outcome.UNTESTED)
        deciding = [(rival, one) for rival, one in found.items() if one.outcome is outcome]
        evidence = " ".join(f"Against {rival}: {one.evidence}" for rival, one in deciding[:6])
        return Verdict(self.text, outcome, evidence or "There is no other method.")

    def verdicts(self, results: Results) -> list[Verdict]:
        sides = self._sides(results)
        return [
            replace(self._verdict(results, basis), basis=basis if len(sides) > 1 else "")
            for basis in sides
        ]
