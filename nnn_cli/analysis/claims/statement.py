"""What every claim with a `text` has.

A claim about a difference holds when its test supports it, does not hold when the test supports
the opposite, and is otherwise inconclusive. A claim about a count or a threshold holds or does
not. Either is inconclusive if a data set that was not run could change its verdict.
"""

from abc import abstractmethod
from collections.abc import Sequence

from nnn_cli.analysis.inference.contrast import Contrast, contrast
from nnn_cli.analysis.inference.decision import Outcome, Verdict
from nnn_cli.analysis.measures.registry import MEASURES
from nnn_cli.analysis.parts import Claim, OfTwoModels
from nnn_cli.analysis.results import Results
from nnn_cli.analysis.unjudged import unjudged_notes
from nnn_cli.errors import some

LISTED_SETS = 6
OutcomeWithEvidence = tuple[Outcome, str] | None  # with the evidence; None without results to go on


def either(holds: bool, *, is_open: bool = False) -> Outcome:
    if is_open:
        return Outcome.UNCLEAR
    return Outcome.HOLDS if holds else Outcome.FAILS


def no_result(names: Sequence[str]) -> str:
    return f" No result on {some(names)}." if names else ""


def check_fraction(metric: str, too_large: bool) -> None:
    if too_large and metric in MEASURES and MEASURES[metric].is_rate:
        raise ValueError("give rates as fractions, as 0.95 for 95%")


def differences_in(found: Contrast, remarks: list[str] | None = None) -> str:
    """The difference on each of a few data sets, and the sets that lack one."""
    if len(found.sets) > LISTED_SETS:
        return no_result(found.lacking)
    items = [
        f"{name} {found.measure.show(difference, signed=True)}"
        for name, difference in zip(found.sets, found.differences, strict=True)
    ]
    if remarks:
        items = [f"{item} ({remark})" for item, remark in zip(items, remarks, strict=True)]
    heading = "Difference" if len(items) == 1 else "Differences"
    unit = " in points" if found.measure.percent else ""
    return f" {heading}{unit}: {', '.join(items)}.{no_result(found.lacking)}"


class Statement(Claim):
    text: str
    reading: str = ""  # claims with the same text stand once, with a verdict for each reading

    @abstractmethod
    def _judge(self, results: Results) -> OutcomeWithEvidence: ...

    def verdicts(self, results: Results) -> list[Verdict]:
        if judged := self._judge(results):
            return [Verdict(self.text, *judged, self.reading)]
        why = unjudged_notes(results, self.models(results), self.measures(), self.datasets(results))
        evidence = results.measure(self.metric).missing or " ".join(why) or "No results."
        return [Verdict(self.text, Outcome.UNTESTED, evidence, self.reading)]


class AboutTwo(Statement, OfTwoModels):
    def _contrast(self, results: Results) -> Contrast:
        return contrast(results, self.a, self.b, self.metric, self.sets)
