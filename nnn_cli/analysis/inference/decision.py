"""The one rule by which a test's result becomes a finding, and a finding a verdict."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, StrEnum
from itertools import combinations

from nnn_cli.analysis.inference.bayes import Chances
from nnn_cli.analysis.inference.significance import LEVEL, show_p


class Outcome(StrEnum):
    HOLDS = "holds"
    FAILS = "does not hold"
    UNCLEAR = "inconclusive"
    UNTESTED = "not tested"


@dataclass(frozen=True)
class Verdict:
    claim: str
    outcome: Outcome
    evidence: str
    basis: str = ""  # the figures or the reading that it rests on, where a claim has several
    p: float | None = None

    @property
    def title(self) -> str:
        return f"{self.claim} ({self.basis})" if self.basis else self.claim


@dataclass(frozen=True)
class Doubt:
    """Why there is no sound p or interval."""

    cause: str  # completes "There is none, since ..."
    cure: str = ""

    def __str__(self) -> str:
        return f"{self.cause} ({self.cure})" if self.cure else self.cause


class Finding(Enum):
    """What a test says of the first of two models."""

    BETTER = "better"
    WORSE = "worse"
    EQUIVALENT = "equivalent"
    UNDECIDED = "undecided"

    @property
    def differs(self) -> bool:
        return self in (Finding.BETTER, Finding.WORSE)

    def reversed(self) -> "Finding":
        return {Finding.BETTER: Finding.WORSE, Finding.WORSE: Finding.BETTER}.get(self, self)

    @property
    def outcome(self) -> Outcome:
        """Of the claim that the first is better."""
        if self is Finding.BETTER:
            return Outcome.HOLDS
        return Outcome.UNCLEAR if self is Finding.UNDECIDED else Outcome.FAILS


@dataclass(frozen=True)
class Decision:
    """A test's result for a pair of models. A Bayesian test has `chances`, and they decide."""

    test: str
    lead: float  # above zero if the test leans to the first model
    p: float = 1.0
    sure: float = 1 - LEVEL  # the Bayesian probability that a lead needs
    corrected: bool = False  # by Holm, for other pairs
    chances: Chances | None = None
    of_claim: bool = False  # the correction is that of a claim about this pair, not the table's
    doubt: Doubt | None = None  # then it has no finding either
    wording: str = ""  # of the evidence, where there is no p to print
    is_made: bool = True  # otherwise these figures allow no test at all
    # Under a margin: what the same test finds with the first model raised by it, and lowered by it.
    raised: Finding | None = None
    lowered: Finding | None = None

    @classmethod
    def untested(cls, why: str) -> "Decision":
        return cls("", 0.0, wording=why, is_made=False)

    @property
    def finding(self) -> Finding:
        if self.doubt:
            return Finding.UNDECIDED
        if self.chances is not None:
            findings = (Finding.BETTER, Finding.EQUIVALENT, Finding.WORSE)
            needed = (self.sure, 1 - LEVEL, self.sure)
            for finding, chance, least in zip(findings, self.chances, needed, strict=True):
                if chance >= least:
                    return finding
        elif self.p <= LEVEL and self.lead:
            return Finding.BETTER if self.lead > 0 else Finding.WORSE
        is_within = (self.raised, self.lowered) == (Finding.BETTER, Finding.WORSE)
        return Finding.EQUIVALENT if is_within and self.chances is None else Finding.UNDECIDED

    @property
    def outcome(self) -> Outcome:
        """Of the claim that the first model is better."""
        if not self.is_made:
            return Outcome.UNTESTED
        is_within_margin = self.finding is Finding.EQUIVALENT and self.chances is None
        return Outcome.UNCLEAR if is_within_margin else self.finding.outcome

    @property
    def no_worse(self) -> bool | None:
        """Whether the first model is shown to lose by less than the margin, if at all."""
        return None if self.raised is None else self.raised is Finding.BETTER and not self.doubt

    @property
    def shown_p(self) -> float | None:
        return None if self.doubt else self.p

    def reversed(self) -> "Decision":
        """For the same pair in the other order."""
        chances = None if self.chances is None else Chances(*self.chances[::-1])
        raised, lowered = (one and one.reversed() for one in (self.lowered, self.raised))
        return replace(self, lead=-self.lead, chances=chances, raised=raised, lowered=lowered)

    @property
    def evidence(self) -> str:
        if self.wording:
            return self.wording
        if self.doubt:
            return f"no test, since {self.doubt}"
        if self.chances is not None:
            listed = (f"{name} {chance:.3f}" for name, chance in self.chances._asdict().items())
            text = f"{self.test}: {', '.join(listed)}"
        else:
            text = f"{self.test} p {show_p(self.p)}"
        if self.corrected:
            text += " after Holm's correction"
        return text


def finding_from(low: float, high: float) -> Finding:
    """By an interval of the first model's lead."""
    return Finding.BETTER if low > 0 else Finding.WORSE if high < 0 else Finding.UNDECIDED


def outcome_of_count(proven: int, possible: int, needed: int) -> Outcome:
    """`possible` also counts the cases that a missing result or an undecided test leaves open."""
    if proven >= needed:
        return Outcome.HOLDS
    return Outcome.UNCLEAR if possible >= needed else Outcome.FAILS


def pairs_of(refs: Sequence[str], baseline: str | None) -> list[tuple[str, str]]:
    """The family that is tested together: each model against the baseline, or every pair."""
    if baseline is None:
        return list(combinations(refs, 2))
    return [(ref, baseline) for ref in refs if ref != baseline]
