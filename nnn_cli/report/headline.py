"""What a report leads with: its title, its data, and its models from the best down."""

import math

from nnn_cli.analysis.cohorts import cohorts_of
from nnn_cli.analysis.inference.families import shown_on
from nnn_cli.analysis.inference.within import SetTest
from nnn_cli.analysis.results import Results
from nnn_cli.errors import count, in_prose, some

_MOST_CLASSES_NAMED = 4
_MOST_IN_A_TITLE = 100  # characters, of the names of models or of data sets


def named_or_counted(names: list[str], noun: str) -> str:
    named = in_prose(names, most=len(names))
    return named if len(named) <= _MOST_IN_A_TITLE or len(names) == 1 else count(len(names), noun)


def _what_was_compared(results: Results) -> str:
    plan = results.plan
    labels = [label for one in plan.study.experiments.values() for label in one.models]
    models = named_or_counted(list(dict.fromkeys(labels)), "model")
    sets = named_or_counted(list(map(results.tested_on, plan.datasets)), "data set")
    return (
        f"Settings of {models} on {sets}"
        if plan.study.command == "sweep"
        else f"{models} on {sets}"
    )


def title_of(results: Results) -> str:
    plan, study = results.plan, results.study
    is_described = study.command and plan.series
    title = study.title or (_what_was_compared(results) if is_described else study.name)
    remarks = [*(["changed"] if study.changes else []), *(["quick run"] if plan.quick else [])]
    return f"{title} ({', '.join(remarks)})" if remarks else title


def best_first(results: Results, refs: list[str], dataset: str, metric: str) -> list[str]:
    """Those that have a figure which can be compared."""
    sign = results.measure(metric).sign
    merits = {
        ref: sign * results.compared(ref, dataset, metric)
        for ref in refs
        if results.comparable(ref, metric)
    }
    return sorted(
        (ref for ref in merits if not math.isnan(merits[ref])), key=lambda ref: -merits[ref]
    )


def subject_of(results: Results, refs: list[str], dataset: str, metric: str) -> str | None:
    """The model that the answer is about: the baseline, or else the best. `majority` is a
    yardstick.
    """
    baseline = results.baseline(refs)
    if baseline and not any(series.is_majority for series in results.ours([baseline])):
        return baseline
    return next(iter(best_first(results, refs, dataset, metric)), None)


def tests_of_subject(results: Results, refs: list[str], dataset: str, metric: str) -> list[SetTest]:
    """Against each rival, the best first."""
    subject = subject_of(results, refs, dataset, metric)
    tests = [
        test.led_by(subject)
        for test in shown_on(results, refs, dataset, metric)
        if subject and subject in test.pair
    ]
    order = best_first(results, refs, dataset, metric)
    return sorted(tests, key=lambda test: order.index(test.b))


def class_shares_text(classes: list[str], class_rows: list[int]) -> str:
    """The commonest first."""
    ranked = sorted(zip(class_rows, classes, strict=False), key=lambda pair: -pair[0])
    total = sum(class_rows)
    shares = {label: f"{n / total:.{0 if 100 * n >= total else 1}%}" for n, label in ranked}
    if len(shares) <= _MOST_CLASSES_NAMED:
        quote = '"' if any(label[-1:].isdigit() for label in shares) else ""  # not "1 40%"
        return some([f"{quote}{label}{quote} {share}" for label, share in shares.items()])
    _, commonest = ranked[0]
    n_classes = count(sum(map(bool, class_rows)), "class", "classes")
    return f'{n_classes}, the commonest "{commonest}" with {shares[commonest]}'


def opening(results: Results) -> str:
    """What was predicted from what, if there is one data set."""
    if len(results.plan.datasets) != 1:
        return ""
    ((name, facts),) = results.plan.datasets.items()
    attributes = count(len(facts.attributes), "attribute")
    shape = f"{' and '.join(results.files_of(name))}: {count(facts.rows, 'row')}, {attributes}."
    shares = class_shares_text(facts.classes, facts.class_rows)
    if cohorts := cohorts_of(results, name):
        training, test = cohorts
        trained, tested = count(training.n_rows, "training row"), count(test.n_rows, "test row")
        shape = f"{training.file}: {trained}, {tested}, {attributes}."
        if test.file != training.file:
            shape = f"{training.file}: {trained}, {attributes}. {test.file}: {tested}."
        shares = f"{class_shares_text(facts.classes, test.class_rows)} of the test rows"
    return f"{shape} Predicting {facts.target or 'the class'}: {shares}." if shares else shape
