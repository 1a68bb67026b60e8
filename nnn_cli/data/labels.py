"""The target column: which rows have a class, and which labels are one class."""

from collections.abc import Iterable
from dataclasses import replace

from nnn_cli.data import numbers
from nnn_cli.data.classes import label_core
from nnn_cli.data.table import Texts
from nnn_cli.errors import InputError, some, unknown
from nnn_cli.options import Reading


def lookalikes(labels: Iterable[str]) -> list[list[str]]:
    groups: dict[str, list[str]] = {}
    for label in labels:
        groups.setdefault(label_core(label), []).append(label)
    return [group for group in groups.values() if len(group) > 1]


def without_missing(labels: Texts, warnings: list[str], classes: Iterable[str] = ()) -> Texts:
    """NaN or NA means no class among numbers or booleans. Among words it may be a class.

    `classes` are those of the whole file, when `labels` are only some of its rows.
    """
    if labels.declared is not None:
        return labels
    marks = [label for label in labels.values if label.casefold() in numbers.NOT_AVAILABLE]
    others = [label for label in (*classes, *labels.values) if not numbers.is_missing(label)]
    if others and all(numbers.looks_numeric(x) or x.lower() in ("true", "false") for x in others):
        labels = labels.without(marks)
        marks = [label for label in labels.values if numbers.is_missing(label)]
    for mark in marks:
        warnings.append(f"{mark!r} is taken as a class. If it means none, pass --missing {mark}")
    return labels


def merged(labels: Texts, reading: Reading, assumptions: list[str]) -> Texts:
    renamed = {old: new for new, olds in reading.merge_classes.items() for old in olds}
    if strangers := renamed.keys() - {*labels.values, *(labels.declared or ())}:
        raise InputError(f"merge_classes: {unknown('class', min(strangers), labels.values)}")
    if reading.merge_labels:
        rows = dict(zip(labels.values, labels.counts, strict=True))
        for group in lookalikes(sorted(labels.values)):
            kept = max(group, key=lambda label: rows[label])
            renamed |= dict.fromkeys(group, kept)
            assumptions.append(f"merged the labels {some(map(repr, group))} as {kept!r}")
    labels = labels.mapped([renamed.get(label, label) for label in labels.values])
    if labels.declared is None:
        return labels
    return replace(labels, declared=[*dict.fromkeys(renamed.get(v, v) for v in labels.declared)])
