"""Telling a model's label from its spec, as in `Fisher's LDA=sklearn...`."""

import re

from nnn_cli.errors import InputError
from nnn_cli.files import is_file
from nnn_cli.learners.named import NAMED
from nnn_cli.learners.spec import PREDICTIONS, Spec


def _names_a_model(text: str) -> bool:
    """An equals sign in a model's own name can only be part of a path, such as lr=0.1/my.py."""
    try:
        name = Spec.parse(text).name
    except InputError:
        return False
    path = name.rpartition(":")[0] if ".py:" in name else name
    return "=" not in name or name.startswith(PREDICTIONS) or is_file(path)


def _is_plainly_a_model(text: str) -> bool:
    name = text.partition("(")[0]
    return name in NAMED or ".py:" in name


def _label_and_spec(item: str) -> tuple[str, str]:
    """The label ends at the first equals sign that a model follows."""
    if _names_a_model(item):
        return item, item
    for sign in re.finditer("=", item):
        label, spec = item[: sign.start()].strip(), item[sign.end() :].strip()
        is_an_argument = label.count("(") > label.count(")") and not _is_plainly_a_model(spec)
        if label and spec and not is_an_argument and _names_a_model(spec):
            return label, spec
    label, _, spec = item.partition("=")  # so that the message is about the model
    return (label.strip(), spec.strip()) if label and spec and "(" not in label else (item, item)


def parse_labels(items: list[str]) -> dict[str, str]:
    """Specs by their labels. `mine=my.py:Model` gives one; any other spec is its own."""
    specs: dict[str, str] = {}
    for item in items:
        label, spec = _label_and_spec(item)
        if specs.setdefault(label, spec) != spec:
            raise InputError(f"Two models are labelled {label!r}. Give each its own label.")
    return specs
