"""What the answer adds where a test cannot tell two models apart."""

from collections.abc import Mapping

from nnn_cli.analysis.inference.decision import Decision, Finding
from nnn_cli.analysis.inference.power import POWER, Reach
from nnn_cli.analysis.measures.contract import Measure
from nnn_cli.errors import in_prose


def within_margin(rivals: Mapping[str, Decision], subject: str, margin: str) -> list[str]:
    """Of what other sentences do not imply. `rivals` has the subject's test against each."""
    are_open = {name: one for name, one in rivals.items() if one.finding is not Finding.EQUIVALENT}
    clauses = []
    if names := [n for n, d in are_open.items() if d.no_worse and d.finding is not Finding.BETTER]:
        clauses.append(f"{subject} is no worse than {in_prose(names, 'or')}")
    turned = {name: one.reversed() for name, one in are_open.items()}
    if names := [n for n, d in turned.items() if d.no_worse and d.finding is not Finding.BETTER]:
        clauses.append(f"{in_prose(names)} {'are' if names[1:] else 'is'} no worse than {subject}")
    return [f"Within the margin of {margin}, {', and '.join(clauses)}."] if clauses else []


def what_could_show(
    reach: Reach, measure: Measure, margin: float | None, rival: str, units: str
) -> list[str]:
    """`units` is "rows" or the like."""
    clause = f"these {units} are too few to show a lead of any size"
    if reach.detectable is not None:
        lead = measure.show_width(float(f"{reach.detectable:.2g}"))
        clause = f"these {units} could have shown a lead of {lead}, with {POWER:.0%} power"
    if margin and reach.n_needed and (reach.detectable is None or reach.detectable > margin):
        clause += f"; about {reach.n_needed:,} would show one of {measure.show_width(margin)}"
    return [f"Against {rival}, {clause}."]
