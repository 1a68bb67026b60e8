"""What the records of all tables share."""

import math
from collections.abc import Sequence

from nnn_cli.analysis.measures.registry import CALLABLE, MEASURES
from nnn_cli.analysis.parts import Part
from nnn_cli.analysis.results import Results
from nnn_cli.schema import JsonObject


def finite(value: float) -> float | None:
    return value if math.isfinite(value) else None


def ends(interval: tuple[float, float] | None) -> JsonObject:
    low, high = interval or (None, None)
    return {"low": low, "high": high}


def subject(results: Results, part: Part, refs: Sequence[str]) -> JsonObject:
    """What a part's record is about. Several experiments are joined by slashes."""
    experiments = dict.fromkeys(ref.partition("/")[0] for ref in refs)
    return {"experiment": "/".join(experiments), "metric": part.metric, "sets": part.sets}


def record_key(metric: str) -> str:
    """A Python caller's function goes by its own name, unless a built-in measure has that."""
    short = metric.removeprefix(CALLABLE)
    return metric if short in MEASURES else short
