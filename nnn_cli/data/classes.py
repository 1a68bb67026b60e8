"""The names of classes, and which of them is the positive one."""

import re
import unicodedata
from collections.abc import Sequence

import numpy as np

from nnn_cli.arrays import Array

_WHOLE_NUMBER = re.compile(r"[+-]?[0-9]{1,18}(\.0*)?")


def label_core(label: str) -> str:
    """A label without what people vary by accident: case, a final full stop, a final .0."""
    return re.sub(r"(?<=\d)\.0+$|\.$", "", unicodedata.normalize("NFKC", label).casefold())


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


def called_positive(probabilities: Array, positive: int, threshold: float) -> Array:
    """Each row's place among two classes. It is positive from that probability up."""
    return np.where(probabilities[:, positive] >= threshold, positive, 1 - positive)
