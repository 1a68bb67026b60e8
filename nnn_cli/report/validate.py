"""Finding every mistake in a study's report before anything is fitted."""

from collections.abc import Iterator
from contextlib import contextmanager

from nnn_cli.analysis.measures.registry import MEASURES, known_measure, positive_class
from nnn_cli.analysis.results import Results
from nnn_cli.errors import InputError, some, unknown
from nnn_cli.experiment.fit import Failure
from nnn_cli.experiment.plan import Plan
from nnn_cli.report.contents import PARTS, Contents, parts_of, with_source
from nnn_cli.study.study import Figures

_WIDEST_ROPE = 0.5  # for a rate; a wider one was surely meant in points


class _Mistakes(list[str]):
    @contextmanager
    def under(self, key: str | None) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self.append(str(with_source(error, key)))


def _check_published(plan: Plan, metric: str, figures: Figures, mistakes: _Mistakes) -> None:
    known = {name.casefold() for name in plan.datasets}
    strangers = [name for name in figures if name.casefold() not in known]
    # A paper's whole table may cover more data sets than the study runs, and so does a quick run.
    if plan.datasets and not plan.quick and metric not in plan.study.published_from:
        for name in strangers:
            mistakes.append(f"published.{metric}: {unknown('data set', name, plan.datasets)}")
    if metric in MEASURES and MEASURES[metric].is_rate:
        too_large = [n for n, row in figures.items() if any((v or 0) > 1 for v in row.values())]
        if too_large:
            mistakes.append(
                f"published.{metric}.{some(too_large)}: give fractions, as 0.95 for 95%."
            )


def _check_baseline(results: Results) -> None:
    refs, baseline = results.expand([]), results.study.baseline
    if baseline is not None and results.baseline(refs) is None:
        error = unknown("baseline", baseline, results.labels(refs).values())
        raise InputError(f"{error} It must be one of the models that are compared.")


def _check_positive(plan: Plan) -> None:
    labels = dict.fromkeys(label for facts in plan.datasets.values() for label in facts.classes)
    positive = plan.study.positive
    if positive is not None and positive.casefold() not in map(str.casefold, labels):
        raise unknown("positive class", positive, labels)


def _check_measure(results: Results, metric: str) -> None:
    measure, study = results.measure(metric), results.study
    classes = [facts.classes for facts in results.plan.datasets.values()]
    has_positive = [positive_class(labels, study.positive) is not None for labels in classes]
    if measure.needs_positive and classes and not any(has_positive):
        raise InputError(
            f"{measure.title} is about one class. Name it with --positive: {some(classes[0], 12)}."
        )


def _check_rope(results: Results) -> None:
    rope = results.study.rope
    if results.measure(results.study.metric).is_rate and rope >= _WIDEST_ROPE:
        raise InputError(f"Give the rope as a fraction, as 0.01 for one point, not {rope:g}.")


def _try_out(results: Results, parts: Contents) -> None:
    for claim in parts.claims:
        claim.verdicts(results)
    for table in parts.tables:
        table.tables(results)
    for plot in parts.plots:
        plot.pictures(results)
    for metric in parts.measures():
        _check_measure(results, metric)


def _without_figures(plan: Plan) -> Plan:
    """Names are all that is checked, and testing a large published table takes seconds."""
    blank = {
        metric: {name: dict.fromkeys(row) for name, row in figures.items()}
        for metric, figures in plan.study.published.items()
    }
    return plan.model_copy(update={"study": plan.study.model_copy(update={"published": blank})})


def validate_report(plan: Plan) -> None:
    """Make each part of the report with no results. The error has a line for each mistake."""
    study, mistakes = plan.study, _Mistakes()
    not_fitted = Failure("Not fitted.")
    results = Results(_without_figures(plan), lambda key: not_fitted, strict=True)
    metric = "accuracy"
    with mistakes.under(None):
        _check_measure(results, study.metric)
        metric = study.metric
        _check_rope(results)
    with mistakes.under(None):
        _check_baseline(results)
    with mistakes.under(None):
        _check_positive(plan)
    for name, figures in study.published.items():
        with mistakes.under("published"):
            known_measure(name)
        _check_published(plan, name, figures, mistakes)
    given = {"claims": study.claims, "tables": study.tables, "plots": study.plots}
    with mistakes.under(None):
        parts_of(given, metric)
    for key in PARTS:
        for place, keys in enumerate(given[key]):
            try:
                part = parts_of({key: [keys]}, metric)
            except InputError:
                continue  # it is malformed, and was listed above
            # Where a command laid the report out, the user wrote no keys to point at.
            with mistakes.under(None if study.layout else f"{key}[{place}]"):
                _try_out(results, part)
    if mistakes:
        raise InputError("\n".join(dict.fromkeys(mistakes)))
