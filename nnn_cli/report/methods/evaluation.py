"""The methods section on the splits and the measures."""

from collections.abc import Iterator

from nnn_cli.analysis.results import Results
from nnn_cli.errors import count, in_prose
from nnn_cli.report.document import Piece
from nnn_cli.report.layout import contents_in

_MOST_NAMES = 20
_POOLED = {
    "rows": "on all test rows of a run together, and averaged over the runs",
    "folds": "in each fold, and averaged over the folds and runs",
}


def resampling(results: Results) -> Iterator[Piece]:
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
        where = f" ({in_prose(list(names), most=len(names))})" if len(designs) > 1 else ""
        *fewer, most = sorted(n_runs[design])
        runs = in_prose([*map(str, fewer), count(most, "run")], "or")
        yield f"Models were evaluated in {runs} {design}{where}."
    experiments = results.study.experiments.values()
    if designs:
        seeds = in_prose(list(dict.fromkeys(str(one.seed) for one in experiments)), "or")
        shared = (
            " Models that were compared had the same splits." if results.plan.series[1:] else ""
        )
        yield f"The seed was {seeds}.{shared}"
    if any(one.independent for one in experiments):
        yield "The rows were taken to be independent of each other."


def measures(results: Results) -> Iterator[Piece]:
    lead, study = results.study.main_metric, results.study
    shown = [
        name
        for one in contents_in(results).tables
        if not (one.detail or one.optional)
        for name in one.measures()
    ]
    yield f"The primary measure was {results.measure(lead).noun}."
    if others := [results.measure(name).noun for name in dict.fromkeys(shown) if name != lead]:
        yield f"We also report {in_prose(others, most=_MOST_NAMES)}."
    if any(len(one.keys[name][0]) > 1 for one in results.plan.series for name in one.keys):
        for pooling, how in _POOLED.items():
            measures = map(results.measure, dict.fromkeys([lead, *shown]))
            if nouns := [m.noun for m in measures if m.formula and m.pooling == pooling]:
                yield f"We computed {in_prose(nouns, most=_MOST_NAMES)} {how}."
    sets = results.plan.datasets
    if len(sets) == 1 or any(results.measure(name).needs_positive for name in [lead, *shown]):
        positives = [
            f'"{facts.classes[place]}"' + (f" in {name}" if len(sets) > 1 else "")
            for name, facts in sets.items()
            if (place := results.positive(name)) is not None
        ]
        if positives:
            yield f"The positive class was {in_prose(positives, most=len(positives))}."
    if study.threshold:
        exempt = [series.base for series in results.plan.series if series.is_majority]
        yield (
            f"A row was called positive if its probability was at least {study.threshold:g}"
            + (f', except by "{exempt[0]}".' if exempt else ".")
        )
