"""The answer, as a paragraph. Every sentence comes from the tests that the tables show."""

from collections.abc import Mapping, Sequence

from nnn_cli.analysis.inference.across import ranking
from nnn_cli.analysis.inference.decision import Decision, Finding, Outcome, Verdict
from nnn_cli.analysis.inference.families import shown_across, shown_on
from nnn_cli.analysis.inference.significance import show_p
from nnn_cli.analysis.inference.within import SetTest
from nnn_cli.analysis.measures.contract import Measure
from nnn_cli.analysis.results import Results
from nnn_cli.errors import count, in_prose
from nnn_cli.report.headline import best_first, leading_metric

_MAJORITY = "majority"
_COUNTED = {
    Outcome.HOLDS: ("holds", "hold"),
    Outcome.FAILS: ("does not hold", "do not hold"),
    Outcome.UNCLEAR: ("is inconclusive", "are inconclusive"),
    Outcome.UNTESTED: ("was not tested", "were not tested"),
}


def _strength(decision: Decision) -> str:
    if decision.chances:
        return f"probability {decision.chances.better:.3f}"
    shown = show_p(decision.p)
    return f"p {shown[0]} {shown[1:]}" if shown[0] in "<>" else f"p = {shown}"


def _about_rivals(rivals: Mapping[str, Decision], evidence: str, subject: str = "it") -> list[str]:
    """`rivals` holds, by their labels, what the test says of the subject against each."""

    def found(finding: Finding) -> list[str]:
        return [name for name, one in rivals.items() if one.finding is finding and not one.doubt]

    sentences, first = [], "It" if subject == "it" else subject
    if beaten := found(Finding.BETTER):
        sentences.append(f"{first} beats {in_prose(beaten)}.")
    if better := found(Finding.WORSE):
        sentences.append(f"{first} is beaten by {in_prose(better)}.")
    if equal := found(Finding.EQUIVALENT):
        sentences.append(f"{first} is practically equivalent to {in_prose(equal)}.")
    if close := found(Finding.UNDECIDED):
        sentences.append(f"{evidence} cannot tell {subject} from {in_prose(close, 'or')}.")
    for doubt in dict.fromkeys(one.doubt for one in rivals.values() if one.doubt):
        names = [name for name, one in rivals.items() if one.doubt == doubt]
        sentences.append(f"There is no test against {in_prose(names, 'or')}, since {doubt}.")
    return sentences


def _lead(test: SetTest, measure: Measure, rival: str) -> list[str]:
    if test.interval is None:
        return []
    lead, *ends = (measure.sign * measure.unit * x for x in (test.difference, *test.interval))
    style, unit = (".1f", " points") if measure.percent else (".3f", "")
    low, high = (format(end, style) for end in sorted(ends))
    return [f"Its lead over {rival} is {abs(lead):{style}}{unit} (95% CI {low} to {high})."]


def _against_majority(
    results: Results, dataset: str, best: str, tests: Sequence[SetTest], majority: str
) -> list[str]:
    facts = results.plan.datasets[dataset]
    answer = "always giving the commonest answer"
    if facts.class_rows:
        answer += f', "{facts.classes[facts.class_rows.index(max(facts.class_rows))]}"'
    against = {
        test.a: test.decision
        for test in (
            one.led_by(one.a if one.b == majority else one.b)
            for one in tests
            if majority in one.pair
        )
    }
    winners = [ref for ref, decision in against.items() if decision.finding is Finding.BETTER]
    if best in winners:
        return [f"It beats {answer} ({_strength(against[best])})."]
    if winners:
        names = in_prose([results.label(ref) for ref in winners])
        return [f"Only {names} {'beats' if len(winners) == 1 else 'beat'} {answer}."]
    if len(against) < len(results.expand([])) - 1 or all(one.doubt for one in against.values()):
        return []
    return [f"No model beats {answer}."]


def _on_one_set(results: Results, refs: list[str], metric: str, *, is_tested: bool) -> list[str]:
    (dataset,), measure, labels = results.datasets, results.measure(metric), results.labels(refs)
    if not (order := best_first(results, refs, dataset, metric)):
        return [f"No model has a figure of {measure.noun}."]
    best, shown = order[0], measure.show(results.value(order[0], dataset, metric))
    if measure.percent:
        shown += "%"
    if len(order) == 1:
        return [f"{labels[best]} reaches {shown} in {measure.noun}."]
    top = results.compared(best, dataset, metric)
    tied = [labels[ref] for ref in order if results.compared(ref, dataset, metric) == top]
    opening = f"{labels[best]} is the most accurate ({shown})."
    if len(tied) > 1:
        opening = f"{in_prose(tied)} share the best {measure.noun} ({shown})."
    elif metric != "accuracy":
        opening = f"{labels[best]} has the best {measure.noun} ({shown})."
    sentences = [opening]
    tests = shown_on(results, refs, dataset, metric) if is_tested else []
    majority = next((ref for ref in refs if results.series(ref).spec == _MAJORITY), None)
    said = _against_majority(results, dataset, best, tests, majority) if majority and tests else []
    subject = results.baseline(refs) if results.baseline(refs) not in (None, majority) else best
    assert subject is not None
    mine = {one.led_by(subject).b: one.led_by(subject) for one in tests if subject in one.pair}
    rivals = [ref for ref in order if ref in mine and not (said and ref == majority)]
    is_it = subject == best and len(tied) == 1
    about = _about_rivals(
        {labels[ref]: mine[ref].decision for ref in rivals},
        "These rows",
        "it" if is_it else labels[subject],
    )
    if is_it and rivals:
        about += _lead(mine[rivals[0]], measure, labels[rivals[0]])
    if said and said[0].startswith("It"):
        return [*sentences, said[0] if len(tied) == 1 else labels[best] + said[0][2:], *about]
    # A sentence about other models would part "it" from the best one.
    return (
        [*said, *sentences, *about]
        if said and said[0].startswith("No")
        else [*sentences, *about, *said]
    )


def _across_sets(results: Results, refs: list[str], metric: str, *, is_tested: bool) -> list[str]:
    measure, labels = results.measure(metric), results.labels(refs)
    if (ranked := ranking(results, refs, metric)) is None:
        return [f"Too few models have figures of {measure.noun} to be ranked."]
    best, rank = next(iter(ranked.ranks.items()))
    tied = [labels[ref] for ref, other in ranked.ranks.items() if other == rank]
    who = f"{in_prose(tied)} {'has' if len(tied) == 1 else 'share'}"
    over = count(ranked.test.n_sets, "data set")
    opening = f"{who} the best mean rank in {measure.noun} over {over} ({rank:.2f})."
    subject = results.baseline(refs) or best
    mine = {}
    for test in shown_across(results, refs, metric, ()) if is_tested else ():
        if subject in test.pair:
            turned = test if test.pair[0] == subject else test.reversed()
            mine[turned.pair[1]] = turned.decision
    rivals = {labels[ref]: mine[ref] for ref in ranked.ranks if ref in mine}
    is_it = subject == best and len(tied) == 1
    return [opening, *_about_rivals(rivals, "These data sets", "it" if is_it else labels[subject])]


def _of_claims(verdicts: Sequence[Verdict]) -> list[str]:
    if len(verdicts) == 1:
        return [f'The claim "{verdicts[0].claim}" {_COUNTED[verdicts[0].outcome][0]}.']
    times = {outcome: sum(one.outcome is outcome for one in verdicts) for outcome in Outcome}
    counted = [f"{n} {_COUNTED[outcome][n > 1]}" for outcome, n in times.items() if n]
    return [f"Of {len(verdicts)} claims, {in_prose(counted)}."]


def summary(results: Results, verdicts: Sequence[Verdict]) -> str:
    study, refs, metric = results.study, results.expand([]), leading_metric(results)
    kinds = {claim.get("kind") for claim in study.claims}
    if verdicts and kinds != {"differences"}:
        return " ".join(_of_claims(verdicts))
    if len(results.datasets) == 1 and results.ours(refs):
        sentences = _on_one_set(results, refs, metric, is_tested=bool(kinds and study.layout))
    else:
        sentences = _across_sets(results, refs, metric, is_tested=bool(kinds and study.layout))
    if any(series.leaks for series in results.ours(refs)):
        sentences.append("Some figures are optimistic, since test labels leaked into the models.")
    return " ".join(sentences)
