"""The methods section on the tests of significance."""

from collections.abc import Iterator

from nnn_cli.analysis.inference.decision import pairs_of
from nnn_cli.analysis.inference.intervals import evidence_of
from nnn_cli.analysis.inference.methods import Method, method_for
from nnn_cli.analysis.inference.samples import Evidence
from nnn_cli.analysis.inference.significance import LEVEL
from nnn_cli.analysis.inference.within import SURE_ON_ONE_SET
from nnn_cli.analysis.results import Results
from nnn_cli.errors import in_prose
from nnn_cli.report.document import Citation, Piece
from nnn_cli.report.significance_notes import rope_text

_ACROSS = {
    "wilcoxon": "Wilcoxon's signed-rank test",
    "sign": "the sign test",
    "nemenyi": "Friedman's test, followed by Nemenyi's",
    "bayes": "the Bayesian signed-rank test",
}


def _typical_evidence(results: Results, dataset: str) -> Evidence | None:
    """That of the model with most runs. A pair has the same splits, rows and measure."""
    ran = [series for series in results.ours(results.expand([])) if dataset in series.keys]
    for series in sorted(ran, key=lambda series: -len(series.keys[dataset])):
        if evidence := evidence_of(results, series.name, dataset, results.study.main_metric):
            return None if method_for(evidence).objection(evidence) else evidence
    return None


def _on_each_set(results: Results) -> Iterator[Piece]:
    is_bayesian = results.study.deciding_test == "bayes"
    accounts: dict[Method, dict[str, list[str]]] = {}
    for name in results.datasets:
        if evidence := _typical_evidence(results, name):
            method = method_for(evidence)
            tell = method.standard_error_in_words if is_bayesian else method.in_words
            for sentence in ["", *tell(evidence)]:  # the first is true of all its data sets
                accounts.setdefault(method, {}).setdefault(sentence, []).append(name)
    for method, sentences in accounts.items():
        sets = sentences.pop("")
        where = results.tested_on(sets[0]) if len(sets) == 1 else "each data set"
        if len(accounts) > 1:
            where = in_prose(sets, most=len(sets))
        if is_bayesian:
            yield f"On {where}, two models were compared by the Bayesian correlated t-test"
            yield Citation("benavoli2017", ".")
            yield (
                "Its posterior is Student's t around the difference between their figures, scaled "
                "by the standard error or, if that is less, by one over the number of test rows."
            )
        else:
            yield f"On {where}, two models were compared by {method.title}"
            yield Citation(method.reference, ".")
        for sentence, names in sentences.items():
            yield (
                sentence if names == sets else f"For {in_prose(names, most=len(names))}: {sentence}"
            )


def _correction(results: Results, *, on_a_set: bool) -> Iterator[Piece]:
    study, refs = results.study, results.expand([])
    if study.family == "pair" and study.claims:
        yield "Each claim was tested alone."
    elif len(pairs_of(refs, results.baseline(refs))) > 1 and (
        on_a_set or study.deciding_test != "nemenyi"
    ):
        pairs = f"comparisons with {study.baseline}" if study.baseline else "pairs of models"
        yield f"We corrected p-values for the number of {pairs} by Holm's method"
        yield Citation("holm1979", ".")
        if on_a_set:
            yield "The interval of a difference was widened to agree with its corrected p-value."


def tests(results: Results, on_each_set: bool, across_sets: bool) -> Iterator[Piece]:
    study, measure = results.study, results.measure(results.study.main_metric)
    is_bayesian = study.deciding_test == "bayes"
    on_a_set = list(_on_each_set(results)) if on_each_set else []
    yield from on_a_set
    if across_sets:
        yield (
            "Across data sets, each counting once, models were compared by "
            f"{_ACROSS[study.deciding_test]}"
        )
        yield Citation("benavoli2017" if is_bayesian else "demsar2006", ".")
    if not (on_a_set or across_sets):
        return
    if measure.ideal is not None:
        yield f"The tests compare the figures' distances from {measure.ideal:g}."
    if measure.only_ranks and results.plan.series:
        yield "A model that ranked the rows no better than chance was never counted as the leader."
    if measure.rewards_guessing and results.plan.series:
        yield "A lead counted only if the leading model was also shown to do better than guessing."
    if study.margin:
        yield (
            f"A model counted as no worse than another if the same test found it better once its "
            f"figures were improved by the margin, {measure.show_width(study.margin)}. Two models "
            "counted as equivalent if each was no worse than the other."
        )
    if not is_bayesian:
        yield f"Tests were two-sided, at the level {LEVEL}."
        yield from _correction(results, on_a_set=bool(on_a_set))
        return
    needed = [f"{SURE_ON_ONE_SET} on a data set"] if on_a_set else []
    needed += [f"{1 - LEVEL} across them"] if across_sets else []
    yield (
        f"Differences within {rope_text(results, study.main_metric)} counted as none, and a lead "
        f"needed a posterior probability of {in_prose(needed)}."
    )


def intervals(results: Results) -> Iterator[Piece]:
    found = filter(None, (_typical_evidence(results, name) for name in results.datasets))
    if methods := list(dict.fromkeys(map(method_for, found))):
        errors = " or ".join(method.error for method in methods)
        yield f"The 95% confidence interval of one model's figure rests on {errors}."
        yield (
            "It is Wilson's interval for a measure with two bounds, and is made on a log scale "
            "for one that has only a lower bound."
        )
