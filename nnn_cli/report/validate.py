"""Finding every mistake in a study's report before anything is fitted."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from nnn_cli.analysis.inference.methods import CorrectedT
from nnn_cli.analysis.measures.registry import MEASURES, known_measure
from nnn_cli.analysis.parts import Part
from nnn_cli.analysis.results import Results
from nnn_cli.data.classes import positive_class
from nnn_cli.data.table import find
from nnn_cli.errors import InputError, listing, some, unknown
from nnn_cli.experiment.fit import Failure
from nnn_cli.experiment.plan import Plan
from nnn_cli.report.layout import contents_in
from nnn_cli.report.parts import Exhibit
from nnn_cli.report.references import WORKS
from nnn_cli.study.published import Figures

_WIDEST_ROPE = 0.5  # for a rate; a wider one was surely meant in points


class _Mistakes(list[str]):
    @contextmanager
    def under(self, key: str | None) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            if str(error) not in self:  # as a mistake in the study's `metric` would be
                self.append(str(listing([error], key)))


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
    if positive is not None and all(positive_class([label], positive) is None for label in labels):
        raise unknown("positive class", positive, labels)


def _check_by(plan: Plan) -> None:
    """For a stored study that is judged again, without its data."""
    known = [column for facts in plan.datasets.values() for column in facts.subgroups]
    for column in plan.study.by:
        if not find(column, known):
            raise InputError(
                f"--by: the store does not hold {column!r}. Run the study again with --by; its "
                "fits are reused."
            )


def _check_threshold(plan: Plan) -> None:
    if plan.study.threshold is None:
        return
    if not plan.datasets:
        raise InputError("--threshold needs predictions, and this study has none. Leave it out.")
    for name, facts in plan.datasets.items():
        if len(facts.classes) != 2:
            raise InputError(
                f"--threshold needs two classes, and {name} has {len(facts.classes)}. Leave it "
                "out, or merge the classes into two."
            )


def _check_measure(results: Results, metric: str) -> None:
    measure, study = results.measure(metric), results.study
    classes = [facts.classes for facts in results.plan.datasets.values()]
    has_positive = [positive_class(labels, study.positive) is not None for labels in classes]
    if measure.needs_positive and classes and not any(has_positive):
        raise InputError(
            f"{measure.title} is about one class. Name it with --positive: {some(classes[0], 12)}."
        )


def _check_widths(results: Results) -> None:
    study, is_rate = results.study, results.measure(results.study.main_metric).is_rate
    for name, width in (("margin", study.margin), ("rope", study.rope)):
        if is_rate and width and width >= _WIDEST_ROPE:
            raise InputError(
                f"Give the {name} as a fraction, as 0.01 for one point, not {width:g}."
            )


def _check_margin_has_a_test(results: Results) -> None:
    study, series = results.study, results.plan.series
    if study.margin is None:
        return
    if study.deciding_test == "nemenyi":
        raise InputError("Nemenyi's test has only ranks, so it takes no --margin. Choose another.")
    if len(results.expand([])) < 2:
        raise InputError("--margin is about two models. Add another with `nnn compare --model`.")
    for name in results.datasets if len(results.datasets) == 1 else ():
        for one in (one for one in series if name in one.keys and not one.designs[name].in_time):
            n_folds = len(one.keys[name][0])
            is_too_fine = n_folds > 1 and not CorrectedT.most_dof(1 / (n_folds - 1))
            if is_too_fine or results.tests_single_rows(one.name, name):
                raise InputError(
                    "--margin needs a test, and no known test is sound when each fit leaves out so "
                    "few rows. Use --folds 5."
                )


def _without_figures(plan: Plan) -> Plan:
    """Names are all that is checked, and testing a large published table takes seconds."""
    blank = {
        metric: {name: dict.fromkeys(row) for name, row in figures.items()}
        for metric, figures in plan.study.published.items()
    }
    return plan.model_copy(update={"study": plan.study.model_copy(update={"published": blank})})


def validate_report(plan: Plan, *, is_whole: bool = True) -> None:
    """Make each part of the report with no results. The error has a line for each mistake.

    Of a plan that lacks some models or data sets, only the names of measures can be checked.
    """
    study, mistakes = plan.study, _Mistakes()
    results = Results(_without_figures(plan), lambda key: Failure("Not fitted."), strict=True)
    if not is_whole:
        for metric in contents_in(results).measures():
            with mistakes.under(None):
                known_measure(metric)
        raise listing(mistakes)
    with mistakes.under(None):
        _check_measure(results, study.main_metric)
        _check_widths(results)
        _check_margin_has_a_test(results)
    with mistakes.under(None):
        _check_baseline(results)
    with mistakes.under(None):
        _check_positive(plan)
        _check_by(plan)
        _check_threshold(plan)
    for key in set(study.references) - WORKS.keys():
        mistakes.append(f"references: {unknown('work', key, WORKS)} Name yours under `source`.")
    for name, figures in study.published.items():
        with mistakes.under("published"):
            known_measure(name)
        _check_published(plan, name, figures, mistakes)
    contents = contents_in(results)
    makers: dict[str, list[tuple[Part, Callable[[Results], object]]]] = {
        "claims": [(claim, claim.verdicts) for claim in contents.claims],
        "tables": [(table, table.tables) for table in contents.tables],
        "plots": [(plot, plot.pictures) for plot in contents.plots],
    }
    for key, parts in makers.items():
        for place, (part, make) in enumerate(parts):
            if isinstance(part, Exhibit) and part.optional:  # it repeats what other parts name
                continue
            # Where a command laid the report out, the user wrote no keys to point at.
            with mistakes.under(None if study.command else f"{key}[{place}]"):
                results.measure(part.metric)  # even a kind that shows none refuses a misspelt one
                part.datasets(results)
                make(results)
                for metric in part.measures():
                    _check_measure(results, metric)
    if mistakes:
        raise listing(mistakes)
