"""What every kind of claim has."""

from abc import abstractmethod
from collections.abc import Sequence

from nnn_cli.analysis.inference.decision import Outcome, Verdict
from nnn_cli.analysis.measures.registry import MEASURES
from nnn_cli.analysis.part import Part
from nnn_cli.analysis.results import Results
from nnn_cli.errors import some

Judged = tuple[Outcome, str] | None  # with the evidence; None without results to go on


def either(holds: bool) -> Outcome:
    return Outcome.HOLDS if holds else Outcome.FAILS


def no_result(names: Sequence[str]) -> str:
    return f" No result on {some(names)}." if names else ""


def check_fraction(metric: str, too_large: bool) -> None:
    if too_large and metric in MEASURES and MEASURES[metric].is_rate:
        raise ValueError("give rates as fractions, as 0.95 for 95%")


class Claim(Part):
    text: str

    @abstractmethod
    def _judge(self, results: Results) -> Judged: ...

    def verdicts(self, results: Results) -> list[Verdict]:
        if judged := self._judge(results):
            return [Verdict(self.text, *judged)]
        why = results.measure(self.metric).missing or "No results."
        return [Verdict(self.text, Outcome.UNTESTED, why)]
