"""The methods section on the models, their tuning and their input."""

from collections.abc import Iterator

from nnn_cli.analysis.results import Results
from nnn_cli.errors import in_prose
from nnn_cli.experiment.plan import Series
from nnn_cli.learners.about import ABOUT
from nnn_cli.report.about import named_series, point_text
from nnn_cli.report.document import Citation, Piece

_MDL = "fayyad1993"
_ALL = 1000  # names in a list


def _listed(names: list[str]) -> str:
    return in_prose([f'"{name}"' for name in dict.fromkeys(names)], most=_ALL)


def _were(names: list[str]) -> str:
    several = len(set(names)) > 1
    return f"The models {_listed(names)} were" if several else f"The model {_listed(names)} was"


def _alike(members: dict[str, Series]) -> Iterator[Piece]:
    """Models that differ only in their settings."""
    first, *others = members.values()
    account, about = first.account, ABOUT.get(first.kind)
    cited = [about.reference if about else "", *account.references]
    at_point = f", at {point_text(first)}," if first.point else ""
    yield f"{_were(list(members))}{at_point} {account.model.rstrip('.')}"
    yield Citation(",".join(dict.fromkeys(key for key in cited if key and key != _MDL)), ".")
    for name, series in members.items():
        if settings := series.account.settings:
            yield f'For "{name}" we set {settings}.' if others else f"We set {settings}."
    for search in account.tuning or ():
        yield f"We chose {search}."


def _untuned(named: dict[str, Series]) -> Iterator[str]:
    fixed = {name: one for name, one in named.items() if one.account.tuning == []}
    if names := [
        name
        for name, one in fixed.items()
        if not one.account.has_users_code and not one.is_majority
    ]:
        yield f"{_were(names)} not tuned."
    if names := [name for name, one in fixed.items() if one.account.has_users_code]:
        yield f"{_were(names)} not tuned by nnn, which ran the code as it was given."


def _failures(results: Results) -> Iterator[str]:
    sets: dict[str, list[str]] = {}
    for series, dataset, _ in results.failures():
        sets.setdefault(series.label, []).append(dataset)
    for label, names in sets.items():
        where = in_prose(list(dict.fromkeys(names)), most=_ALL)
        yield f'The model "{label}" did not finish on {where}, and was not evaluated there.'


def models(results: Results) -> Iterator[Piece]:
    named, kinds = named_series(results), dict[object, dict[str, Series]]()
    for name, series in named.items():
        likeness = series.account.model, repr(series.account.tuning), point_text(series)
        kinds.setdefault(likeness, {})[name] = series
    for members in kinds.values():
        yield from _alike(members)
    for experiment_name, experiment in results.study.experiments.items():
        ranges = [
            f"{key} = {in_prose(list(map(str, values)), most=_ALL)}"
            for key, values in experiment.grid.items()
        ]
        if names := [n for n, one in named.items() if ranges and one.experiment == experiment_name]:
            yield f"{_were(names)} run at {', with each of '.join(ranges)}."
    yield from _untuned(named)
    yield from _failures(results)


def preparation(results: Results) -> Iterator[Piece]:
    """Only of the models that nnn fitted, since it does not know what the others were given."""
    every = results.plan.series
    fitted = [series for series in every if series.is_fitted_here]
    by_input: dict[str, list[str]] = {}
    for series in fitted:
        by_input.setdefault(series.input, []).append(series.base)
    for given, names in by_input.items():
        who = f"The model{'s' if len(set(names)) > 1 else ''} {_listed(names)}"
        if given:
            yield f"{'Every model' if len(names) == len(every) > 1 else who} received {given}."
    if any(_MDL in series.account.references for series in fitted):
        yield "MDL bins are intervals chosen by the minimum description length rule"
        yield Citation(_MDL, ".")
    whose = "" if len(fitted) == len(every) else " of the models that nnn fitted"
    if leaky := [series.base for series in fitted if series.leaks]:
        yield (
            f"For some figures of {_listed(leaky)}, cut points or settings were learned on all "
            f"rows, which makes them optimistic. All other preparation and tuning{whose} was "
            "learned from the training rows of each split."
        )
    elif fitted:
        yield f"All preparation and tuning{whose} was learned from the training rows of each split."
