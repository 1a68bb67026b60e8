"""Whether the differences that another processor or library makes are small enough to pass."""

from collections.abc import Callable

from nnn_cli.analysis.inference.intervals import Interval
from nnn_cli.report.changes.compare import Change

_SHARE_OF_INTERVAL = 1 / 8  # of the width of a 95% interval, which is half a standard error
_SHARE_OF_SIZE, _NEGLIGIBLE = 0.05, 0.01  # for a figure that has no interval
_WITH_OWN_INTERVAL = ("difference", "value", "odds_ratio", "low", "high")
# These follow from figures and findings that are judged themselves, or tell only of the effort.
_DERIVED_SECTIONS = ("tables", "verdicts", "tests", "pairs", "bayes", "friedman", "league")
_OF_EFFORT = ("iterations", "evaluations", "hit_limit", "certain_rows")


def is_small(change: Change, interval_of_score: Callable[[Change], Interval | None]) -> bool:
    if change.kind not in ("score", "figure") or not all(change.records):
        return False
    record, interval = change.records[-1], None
    if change.kind == "score":
        interval = interval_of_score(change)
    elif change.figure in _WITH_OWN_INTERVAL and None not in (
        record.get("low"),
        record.get("high"),
    ):
        interval = record["low"], record["high"]
    elif change.section in _DERIVED_SECTIONS:
        return True
    if not (isinstance(change.old, float) and isinstance(change.new, float)):
        return False
    allowed = max(_SHARE_OF_SIZE * abs(change.new), _NEGLIGIBLE)
    if interval:
        allowed = _SHARE_OF_INTERVAL * (interval[1] - interval[0])
    return change.figure in _OF_EFFORT or abs(change.new - change.old) <= allowed
