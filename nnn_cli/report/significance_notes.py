"""What tables and plots say of their tests and ranks."""

from collections.abc import Sequence

from nnn_cli.analysis.inference.across import Ranking
from nnn_cli.analysis.inference.contrast import TEST_NAMES
from nnn_cli.analysis.inference.families import Test
from nnn_cli.analysis.inference.significance import LEVEL, show_p
from nnn_cli.analysis.measures.contract import Measure
from nnn_cli.analysis.results import Results
from nnn_cli.errors import count, some
from nnn_cli.report.document import Hint
from nnn_cli.report.notes import doubt_notes


def decision_notes(results: Results, tests: Sequence[Test]) -> list[str]:
    """Where a pair's finding does not follow from the family that is shown."""
    notes = doubt_notes("Some pairs get no test", (test.decision.doubt for test in tests))
    pairs = dict.fromkeys(test.pair for test in tests if test.decision.of_claim)
    if claimed := [" against ".join(map(results.label, pair)) for pair in pairs]:
        notes.append(f"Corrected in the family of the claim about them: {some(claimed)}.")
    return notes


def difference_note(measure: Measure) -> str:
    what = "figure" if measure.ideal is None else f"distance from {measure.ideal:g}"
    unit = ", in points" if measure.percent else ""
    return f"A difference is the first model's {what} minus the second's{unit}."


def rope_text(results: Results, metric: str) -> str:
    return results.measure(metric).show_width(results.study.rope_width)


def rule_across(results: Results, metric: str) -> str:
    """The study's test across data sets, in words that complete "by ..."."""
    test = results.study.deciding_test
    if test == "bayes":
        rope = rope_text(results, metric)
        return f"Bayesian signed ranks (over {rope} apart, with probability {1 - LEVEL})"
    if test == "nemenyi":
        return f"Friedman's and Nemenyi's tests at {LEVEL}"
    name = "the sign test" if test == "sign" else f"{TEST_NAMES[test]}'s test"
    return f"{name} with Holm's correction at {LEVEL}"


def ranking_notes(results: Results, found: Ranking) -> list[str]:
    """What became of the missing figures."""
    notes = []
    if found.left_out:
        notes.append(
            f"Ranks leave out {count(len(found.left_out), 'data set')} for lack of a figure: "
            f"{some(found.left_out, 12)}."
        )
    if len(found.left_out) > found.test.n_sets:
        notes.append(
            Hint("That is most of them. Setting `empty` to worst or mean would keep them.")
        )
    if found.n_filled:
        value = "its data set's mean" if results.study.empty == "mean" else "the worst"
        notes.append(f"A missing figure is ranked as {value}; there are {found.n_filled:,}.")
    return notes


def friedman_note(found: Ranking) -> str:
    test = found.test
    with_ties = f"{test.statistic:.2f}"
    plain = f"{test.plain_statistic:.2f}"
    statistic = plain if plain == with_ties else f"{plain} ({with_ties} corrected for ties)"
    dof = ", ".join(map(str, test.iman_davenport_dof))
    return (
        f"Whether any differ over {count(test.n_sets, 'data set')}: Friedman's χ² = {statistic}, "
        f"p {show_p(test.p)}; Iman-Davenport's F({dof}) = {test.iman_davenport:.2f}, "
        f"p {show_p(test.iman_davenport_p)}. Nemenyi's critical difference is "
        f"{test.critical_difference:.2f}."
    )
