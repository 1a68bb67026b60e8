"""A methods section that can be pasted into a paper."""

from collections.abc import Iterator, Sequence
from itertools import product

from nnn_cli.analysis.inference.intervals import evidence_of
from nnn_cli.analysis.inference.methods import CorrectedT, Method, method_for
from nnn_cli.analysis.inference.significance import LEVEL
from nnn_cli.analysis.inference.within import SURE_ON_ONE_SET
from nnn_cli.analysis.results import Results
from nnn_cli.errors import count, in_prose
from nnn_cli.experiment.plan import DataFacts, Series
from nnn_cli.learners.about import ABOUT
from nnn_cli.report.document import Citation, Paragraph, Piece
from nnn_cli.report.headline import class_shares_text, leading_metric
from nnn_cli.report.parts import contents_in
from nnn_cli.report.significance_notes import rope_text

_MOST_SETS_DESCRIBED = 3
_MOST_NAMES = 20
_POOLED = {
    "rows": "on all test rows of a run together, and averaged over the runs",
    "folds": "in each fold, and averaged over the folds and runs",
}
_ACROSS = {
    "wilcoxon": "Wilcoxon's signed-rank test",
    "sign": "the sign test",
    "nemenyi": "Friedman's test, followed by Nemenyi's",
    "bayes": "the Bayesian signed-rank test",
}


def _one_set(name: str, facts: DataFacts) -> Iterator[str]:
    attributes = count(len(facts.attributes), "attribute")
    if facts.n_numeric is not None:
        attributes += (
            f" ({facts.n_numeric:,} numeric, {len(facts.attributes) - facts.n_numeric:,} nominal)"
        )
    yield f"The data set {name} has {count(facts.rows, 'row')} and {attributes}."
    shares = class_shares_text(facts) or count(len(facts.classes), "class", "classes")
    yield f"The outcome was {facts.target or 'the class'} ({shares})."
    if facts.n_missing:
        yield f"{count(facts.n_missing, 'value was', 'values were')} missing."
    if facts.unlabelled:
        yield f"We left out {count(len(facts.unlabelled), 'row')} with no outcome."
    if unused := facts.unused_columns:
        yield f"The models did not see {in_prose(unused, 'or', _MOST_NAMES)}."


def _data(results: Results) -> Iterator[Piece]:
    sets = results.plan.datasets
    if len(sets) <= _MOST_SETS_DESCRIBED:
        for name, facts in sets.items():
            yield from _one_set(name, facts)
        return
    sizes = {
        "rows": [facts.rows for facts in sets.values()],
        "attributes": [len(facts.attributes) for facts in sets.values()],
        "classes": [len(facts.classes) for facts in sets.values()],
    }
    ranges = [
        f"{min(ns):,} {noun}" if min(ns) == max(ns) else f"{min(ns):,} to {max(ns):,} {noun}"
        for noun, ns in sizes.items()
    ]
    yield f"We used {len(sets)} data sets, with {in_prose(ranges)}."
    if n_unlabelled := sum(len(facts.unlabelled or ()) for facts in sets.values()):
        yield f"We left out {count(n_unlabelled, 'row')} with no outcome."
    if unused := [column for facts in sets.values() for column in facts.unused_columns]:
        yield f"The models did not see {in_prose(list(dict.fromkeys(unused)), 'or', _MOST_NAMES)}."


def _published(results: Results) -> Iterator[Piece]:
    if source := results.study.source:
        yield f"Published figures are from this source: {source}"


def _settings(series: Series, grid: str) -> str:
    """What sets a model apart from the plain one of its kind, or nothing."""
    arguments = series.spec.partition("(")[2].removesuffix(")")
    search = "; ".join(f"{name}: {values}" for name, values in series.search.items())
    parts = [series.settings or ("" if search else arguments), search and f"tuned over {search}"]
    return ", ".join(filter(None, [*parts, grid and f"run over {grid}"]))


def _model(kind: str, members: Sequence[tuple[Series, str]]) -> Iterator[Piece]:
    """`members` are the series of one kind of model, each with the grid of its experiment."""
    named = ABOUT.get(kind.casefold())
    variants = list(dict.fromkeys((one.base, _settings(one, grid)) for one, grid in members))
    # The description of a point of a grid, or of one variant of several, would mislead.
    plain = [one for one, grid in members if not grid and (len(variants) == 1 or one.spec == kind)]
    what = plain[0].description if plain else named.summary if named else ""
    name = variants[0][0] if len(variants) == 1 else kind
    yield f"{name}: {what.rstrip('.')}" if what else name
    yield Citation(named.reference if named else "", ".")
    if len(variants) > 1:
        listed = [f"{base} ({settings or 'the defaults'})" for base, settings in variants]
        yield f"Its variants were {in_prose(listed, most=len(listed))}."
    elif settings := variants[0][1]:
        is_a_verb = settings.startswith(("tuned over", "run over"))
        yield f"It was {settings}." if is_a_verb else f"Its settings were {settings}."


def _models(results: Results) -> Iterator[Piece]:
    kinds: dict[str, list[tuple[Series, str]]] = {}
    for series in results.plan.series:
        experiment = results.study.experiments[series.experiment]
        grid = "; ".join(f"{key}: {', '.join(map(str, v))}" for key, v in experiment.grid.items())
        given = series.model_copy(update={"spec": experiment.models.get(series.base, series.spec)})
        kind = given.spec.partition("(")[0]
        # What is tuned is named inside the call, so two searches are not of one kind.
        kinds.setdefault(series.base if kind == "tune" else kind, []).append((given, grid))
    for kind, members in kinds.items():
        yield from _model(kind, members)


def _preparation(results: Results) -> Iterator[Piece]:
    by_input: dict[str, dict[str, None]] = {}
    for series in results.plan.series:
        if series.input:
            by_input.setdefault(series.input, {})[series.base] = None
    for given, names in by_input.items():
        who = "Every model" if len(by_input) == 1 else in_prose(list(names), most=_MOST_NAMES)
        yield f"{who} received {given}."
    if any("MDL" in series.description + series.input for series in results.plan.series):
        yield "MDL bins are intervals chosen by the minimum description length rule"
        yield Citation("fayyad1993", ".")
    if leaky := dict.fromkeys(series.base for series in results.plan.series if series.leaks):
        yield (
            f"For some figures of {in_prose(list(leaky), most=_MOST_NAMES)}, cut points or "
            "settings were learned on all rows, which makes them optimistic. All else was learned "
            "from the training rows of each split."
        )
    elif by_input:
        yield "All preparation and tuning was learned from the training rows of each split."


def _resampling(results: Results) -> Iterator[Piece]:
    designs: dict[str, dict[str, None]] = {}
    n_runs: dict[str, set[int]] = {}
    for name in results.plan.datasets:
        for experiment in results.study.experiments:
            ran = [s for s in results.plan.series if s.experiment == experiment and name in s.keys]
            if longest := max(ran, key=lambda series: len(series.keys[name]), default=None):
                design = longest.designs[name].description
                designs.setdefault(design, {})[name] = None
                n_runs.setdefault(design, set()).add(len(longest.keys[name]))
    for design, names in designs.items():
        where = f" ({in_prose(list(names))})" if len(designs) > 1 else ""
        *fewer, most = sorted(n_runs[design])
        runs = in_prose([*map(str, fewer), count(most, "run")], "or")
        yield f"Models were evaluated in {runs} {design}{where}."
    experiments = results.study.experiments.values()
    if designs:
        seeds = in_prose(list(dict.fromkeys(str(one.seed) for one in experiments)), "or")
        yield f"Models that were compared had the same splits, and the seed was {seeds}."
    if any(one.independent for one in experiments):
        yield "The rows were taken to be independent of each other."


def _measures(results: Results) -> Iterator[Piece]:
    lead, study = leading_metric(results), results.study
    shown = [
        name for one in contents_in(results).tables if not one.detail for name in one.measures()
    ]
    yield f"The primary measure was {results.measure(lead).noun}."
    if others := [results.measure(name).noun for name in dict.fromkeys(shown) if name != lead]:
        yield f"We also report {in_prose(others, most=_MOST_NAMES)}."
    if any(len(one.keys[name][0]) > 1 for one in results.plan.series for name in one.keys):
        for pooling, how in _POOLED.items():
            measures = map(results.measure, dict.fromkeys([lead, *shown]))
            if nouns := [m.noun for m in measures if m.formula and m.pooling == pooling]:
                yield f"We computed {in_prose(nouns, most=_MOST_NAMES)} {how}."
    if (
        len(results.plan.datasets) == 1
        and (place := results.positive(results.datasets[0])) is not None
    ):
        yield f"The positive class was {results.plan.datasets[results.datasets[0]].classes[place]}."
    if study.threshold:
        yield f"A row was called positive if its probability was at least {study.threshold:g}."


def _methods_on_each_set(results: Results, names: Sequence[str]) -> list[Method]:
    """Those that suit the splits and the main measure."""
    used = dict[Method, None]()
    refs = [series.name for series in results.ours(results.expand([]))]
    for name, ref in product(names, refs[:1]):
        has_run = name in results.series(ref).keys
        if evidence := has_run and evidence_of(results, ref, name, leading_metric(results)):
            method = method_for(evidence)
            used |= {} if method.objection(evidence) else {method: None}
    return list(used)


def _tests(results: Results, on_each_set: bool, across_sets: bool) -> Iterator[Piece]:
    study, lead = results.study, leading_metric(results)
    is_bayesian = study.significance == "bayes"
    methods = _methods_on_each_set(results, results.datasets) if on_each_set else []
    for place, method in enumerate(methods):
        opening = "On other splits we used" if place else "On a data set, models were compared by"
        yield f"{opening} {method.title}"
        cited = (
            f"{method.reference},bouckaert2003"
            if isinstance(method, CorrectedT)
            else method.reference
        )
        yield Citation(cited, ".")
    if across_sets:
        yield f"Across data sets, models were compared by {_ACROSS[study.significance]}"
        yield Citation("benavoli2017" if is_bayesian else "demsar2006", ".")
    if not (methods or across_sets):
        return
    if is_bayesian:
        yield f"Differences within {rope_text(results, lead)} counted as none"
        yield Citation("benavoli2017", ",")
        needed = []
        if methods:
            needed.append(f"{SURE_ON_ONE_SET} on a data set")
        if across_sets:
            needed.append(f"{1 - LEVEL} across them")
        yield f"and a lead needed a posterior probability of {in_prose(needed)}."
        return
    yield f"Tests were two-sided, at the level {LEVEL}."
    if study.family == "pair" and study.layout is None:
        yield "Each claim was tested alone."
    elif methods or study.significance != "nemenyi":
        pairs = f"comparisons with {study.baseline}" if study.baseline else "pairs of models"
        yield f"We corrected p-values for the number of {pairs} by Holm's method"
        yield Citation("holm1979", ".")


def _software(results: Results) -> Iterator[Piece]:
    for software in results.ledger.software:
        versions = {name: v for name, v in software.items() if name not in ("on", "scikit-learn")}
        versions |= {
            name: "/".join(sorted(v)) for name, v in sorted(results.ledger.packages.items())
        }
        yield f"We used {', '.join(f'{name} {version}' for name, version in versions.items())}"
        yield f"and scikit-learn {software.get('scikit-learn', '')}".strip()
        yield Citation("pedregosa2011", ".")


def methods(results: Results, *, on_each_set: bool, across_sets: bool) -> list[Paragraph]:
    """The two flags say which kinds of test the report has."""
    paragraphs = {
        "Data": [*_data(results), *_published(results)],
        "Models": list(_models(results)),
        "Preparation": list(_preparation(results)),
        "Evaluation": [*_resampling(results), *_measures(results)],
        "Statistics": list(_tests(results, on_each_set, across_sets)),
        "Software": list(_software(results)),
    }
    return [Paragraph(heading, pieces) for heading, pieces in paragraphs.items() if pieces]
