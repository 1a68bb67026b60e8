"""The answer, as a paragraph. Every sentence comes from the tests that the tables show."""

from collections.abc import Mapping, Sequence

from nnn_cli.analysis.claims.differences import Differences
from nnn_cli.analysis.cohorts import cohorts_of
from nnn_cli.analysis.inference.across import ranking
from nnn_cli.analysis.inference.decision import Decision, Finding, Outcome, Verdict
from nnn_cli.analysis.inference.families import Test, shown_across
from nnn_cli.analysis.inference.within import SetTest
from nnn_cli.analysis.measures.contract import Measure
from nnn_cli.analysis.results import Results
from nnn_cli.errors import count, in_prose
from nnn_cli.report.against_majority import against_majority
from nnn_cli.report.headline import best_first, subject_of, tests_of_subject
from nnn_cli.report.layout import contents_in
from nnn_cli.report.next_step import what_could_show, within_margin
from nnn_cli.report.tables.replication import reruns
from nnn_cli.report.verdicts import heading_of

_COUNTED = {
    Outcome.HOLDS: ("holds", "hold"),
    Outcome.FAILS: ("does not hold", "do not hold"),
    Outcome.UNCLEAR: ("is inconclusive", "are inconclusive"),
    Outcome.UNTESTED: ("was not tested", "were not tested"),
}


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


def _next_step(
    results: Results, tests: Mapping[str, Test], subject: str, measure: Measure, units: str
) -> list[str]:
    """`tests` are the subject's, by the labels of its rivals, the best first."""
    margin, sentences = results.study.margin, []
    if margin:
        decisions = {name: test.decision for name, test in tests.items()}
        sentences += within_margin(decisions, subject, measure.show_width(margin))
    for name, test in tests.items():
        if test.reach and test.decision.finding is Finding.UNDECIDED and not test.decision.doubt:
            return sentences + what_could_show(test.reach, measure, margin, name, units)
    return sentences


def _lead(test: SetTest, measure: Measure, rival: str) -> list[str]:
    if test.interval is None:
        return []
    lead, *ends = (measure.sign * measure.unit * x for x in (test.difference, *test.interval))
    style, unit = (".1f", " points") if measure.percent else (".3f", "")
    low, high = (format(end, style) for end in sorted(ends))
    interval = f"95% CI {low} to {high}"
    if test.is_widened:
        interval += ", widened for multiple tests"
    if measure.ideal is not None:
        return [f"It is nearer to {measure.ideal:g} than {rival} by {abs(lead):.3f} ({interval})."]
    return [f"Its lead over {rival} is {abs(lead):{style}}{unit} ({interval})."]


def _conditions(results: Results, dataset: str, measure: Measure) -> str:
    """What a figure depends on beside the model: the test file, the class and the threshold."""
    words, place = "", results.positive(dataset)
    threshold = measure.formula and not measure.needs_probabilities and results.study.threshold
    if results.tested_on(dataset) != dataset:
        words += f" on {results.tested_on(dataset)}"
    if place is not None and (measure.needs_positive or measure.uses_positive or threshold):
        words += f' for the class "{results.plan.datasets[dataset].classes[place]}"'
    return words + (f" at a threshold of {threshold:g}" if threshold else "")


def _the_best(results: Results, order: list[str], dataset: str, metric: str) -> tuple[str, bool]:
    """The sentence, and whether it names a single model."""
    measure, labels = results.measure(metric), results.labels(results.expand([]))
    unit = "%" if measure.percent else ""
    shown = measure.show(results.value(order[0], dataset, metric)) + unit
    top, where = results.compared(order[0], dataset, metric), _conditions(results, dataset, measure)
    best, *tied = (labels[ref] for ref in order if results.compared(ref, dataset, metric) == top)
    if len(order) == 1:
        return f"{best} reaches {shown} in {measure.noun}{where}.", True
    if tied:
        return f"{in_prose([best, *tied])} share the best {measure.noun}{where} ({shown}).", False
    claim = "is the most accurate" if metric == "accuracy" else f"has the best {measure.noun}"
    return f"{best} {claim}{where} ({shown}).", True


def _left_out(results: Results, refs: list[str], ranked: list[str], dataset: str) -> list[str]:
    """So that "the best" is not read as the best of these too."""
    labels, sentences = results.labels(refs), []
    absent = [ref for ref in refs if ref not in ranked]
    if failed := [labels[ref] for ref in absent if results.scores(ref, dataset).failure]:
        sentences.append(f"{in_prose(failed)} failed.")
    if blank := [labels[ref] for ref in absent if labels[ref] not in failed]:
        sentences.append(f"This measure cannot judge {in_prose(blank, 'or')}.")
    return sentences


def _on_one_set(results: Results, refs: list[str], metric: str, *, is_tested: bool) -> list[str]:
    (dataset,), measure, labels = results.datasets, results.measure(metric), results.labels(refs)
    if not (order := best_first(results, refs, dataset, metric)):
        return [f"No model has a figure of {measure.noun}."]
    opening, is_alone = _the_best(results, order, dataset, metric)
    left_out = _left_out(results, refs, order, dataset)
    if not is_tested:
        return [opening, *left_out]
    subject = subject_of(results, refs, dataset, metric)
    assert subject is not None
    majority = against_majority(results, refs, dataset, metric, order[0], is_named=is_alone)
    tests = [t for t in tests_of_subject(results, refs, dataset, metric) if t.b != majority.ref]
    is_it = subject == order[0] and is_alone
    rivals = {labels[test.b]: test.decision for test in tests}
    about = _about_rivals(rivals, "These rows", "it" if is_it else labels[subject])
    if is_it and tests:
        about += _lead(tests[0], measure, labels[tests[0].b])
    by_label, units = (
        {labels[t.b]: t for t in tests},
        "test rows" if cohorts_of(results, dataset) else "rows",
    )
    about += _next_step(results, by_label, "it" if is_it else labels[subject], measure, units)
    # A sentence about other models must not part "it" from the best one.
    return [*majority.of_none, opening, *majority.of_best, *about, *majority.of_others, *left_out]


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
            mine[turned.pair[1]] = turned
    tests = {labels[ref]: mine[ref] for ref in ranked.ranks if ref in mine}
    who = "it" if subject == best and len(tied) == 1 else labels[subject]
    rivals = {name: test.decision for name, test in tests.items()}
    about = _about_rivals(rivals, "These data sets", who)
    return [opening, *about, *_next_step(results, tests, who, measure, "data sets")]


def _tally(verdicts: Sequence[Verdict]) -> str:
    times = {outcome: sum(one.outcome is outcome for one in verdicts) for outcome in Outcome}
    counted = [f"{n} {_COUNTED[outcome][n > 1]}" for outcome, n in times.items() if n]
    return f"{count(len(verdicts), 'claim')}, {in_prose(counted)}"


def _of_claims(verdicts: Sequence[Verdict]) -> list[str]:
    if len(verdicts) == 1:
        return [f'The claim "{verdicts[0].title}" {_COUNTED[verdicts[0].outcome][0]}.']
    bases, sentences = dict.fromkeys(one.basis for one in verdicts), []
    for basis in bases:
        opening = f"{heading_of(basis) or 'Others'}: of" if any(bases) else "Of"
        sentences.append(f"{opening} {_tally([one for one in verdicts if one.basis == basis])}.")
    return sentences


def _of_rerun(results: Results, refs: list[str]) -> list[str]:
    found = reruns(results, refs, results.datasets, results.study.main_metric)
    judged = [one for one in found if one.is_inside is not None]
    outside = [f"{results.label(one.ref)} on {one.dataset}" for one in judged if not one.is_inside]
    n_inside, sentences = len(judged) - len(outside), []
    if judged:
        lie = "lies" if n_inside == 1 else "lie"
        sentences.append(
            f"{n_inside} of {count(len(judged), 'printed figure')} {lie} within our 95% intervals."
        )
    if outside:
        sentences.append(f"{in_prose(outside)} {'do' if outside[1:] else 'does'} not.")
    if len(judged) < len(found):
        sentences.append(f"We have no interval for {count(len(found) - len(judged), 'figure')}.")
    return sentences


def summary(results: Results, verdicts: Sequence[Verdict]) -> str:
    study, refs, claims = results.study, results.expand([]), contents_in(results).claims
    is_tested = bool(claims and study.command)
    if study.command == "reproduce":
        sentences = _of_rerun(results, refs)
    elif verdicts and not all(isinstance(claim, Differences) for claim in claims):
        sentences = _of_claims(verdicts)
    else:
        is_one = len(results.datasets) == 1 and results.ours(refs)
        answer = _on_one_set if is_one else _across_sets
        sentences = answer(results, refs, study.main_metric, is_tested=is_tested)
        if any(series.leaks for series in results.ours(refs)):
            sentences.append(
                "Some figures are optimistic, since test labels leaked into the models."
            )
        if is_one:
            sentences += filter(None, [results.plan.datasets[results.datasets[0]].caveat])
    if study.changes:
        sentences.insert(0, f"This run changed the study: {'; '.join(study.changes)}.")
    return " ".join(sentences)
