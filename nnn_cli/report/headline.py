"""What a report leads with: its measure, and its models from the best down."""

import math

from nnn_cli.analysis.results import Results
from nnn_cli.errors import count, some
from nnn_cli.experiment.plan import DataFacts
from nnn_cli.report.parts import contents_in

_MOST_CLASSES_NAMED = 4


def leading_metric(results: Results) -> str:
    """A comparison that is judged anew keeps, as the study's measure, the one it was tuned on."""
    study = results.study
    return study.metric if study.layout is None else contents_in(results).tables[0].metric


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


def class_shares_text(facts: DataFacts) -> str:
    """The commonest first."""
    ranked = sorted(zip(facts.class_rows, facts.classes, strict=False), key=lambda pair: -pair[0])
    shares = {
        label: f"{n / facts.rows:.{0 if 100 * n >= facts.rows else 1}%}" for n, label in ranked
    }
    if len(shares) <= _MOST_CLASSES_NAMED:
        return some([f"{label} {share}" for label, share in shares.items()])
    _, commonest = ranked[0]
    classes = count(len(shares), "class", "classes")
    return f'{classes}, the commonest "{commonest}" with {shares[commonest]}'


def opening(results: Results) -> str:
    """What was predicted from what, if there is one data set."""
    if len(results.plan.datasets) != 1:
        return ""
    ((name, facts),) = results.plan.datasets.items()
    shape = f"{name}: {count(facts.rows, 'row')}, {count(len(facts.attributes), 'attribute')}."
    if not facts.class_rows:
        return shape
    return f"{shape} Predicting {facts.target or 'the class'}: {class_shares_text(facts)}."
