"""The target column: which rows have a class, and which labels are one class."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import replace

from nnn_cli.data import numbers
from nnn_cli.data.table import Texts
from nnn_cli.errors import InputError, some, unknown
from nnn_cli.options import Reading

_WHOLE_NUMBER = re.compile(r"[+-]?[0-9]{1,18}(\.0*)?")


def label_core(label: str) -> str:
    """A label without what people vary by accident: case, a final full stop, a final .0."""
    return re.sub(r"(?<=\d)\.0+$|\.$", "", unicodedata.normalize("NFKC", label).casefold())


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


def typed_labels(classes: Sequence[str]) -> list[str] | list[int] | list[bool]:
    """Whole numbers and truth values as such, if every label is one and no two are equal."""
    if set(classes) <= {"False", "True"}:
        return [label == "True" for label in classes]
    if all(_WHOLE_NUMBER.fullmatch(label) for label in classes):
        whole = [int(label.partition(".")[0]) for label in classes]
        if len(set(whole)) == len(whole):
            return whole
    return list(classes)


def positive_class(classes: Sequence[str], asked: str | None) -> int | None:
    """The place of the class that was asked for; or else, of two, the larger number or the later
    in the alphabet."""
    if asked is not None:
        for spelling in (str, label_core, lambda label: label_core(label).removeprefix("+")):
            if spelling(asked) in (spelt := list(map(spelling, classes))):
                return spelt.index(spelling(asked))
    if len(classes) != 2:
        return None
    try:
        return int(float(classes[1]) > float(classes[0]))
    except ValueError:
        return int((classes[1].casefold(), classes[1]) > (classes[0].casefold(), classes[0]))
