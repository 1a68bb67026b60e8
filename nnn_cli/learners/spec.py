"""Model specs such as `nnn(m=50)`, `sklearn.svm.SVC(C=10)` or `my_model.py:MyModel`."""

import ast
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass

from nnn_cli.errors import InputError
from nnn_cli.learners.tuning.ranges import KINDS, Range
from nnn_cli.schema import listed

PREDICTIONS = "predictions:"
SAVED = ".nnn"  # ends the name of a saved model
WRAPPED = "model"  # the one argument that may go without its name, as in tune("svm.SVC")
_NAME_AND_CALL = re.compile(r"(.*?\.py:[\w.]+|[^(]*?)\s*(\(.*)?", re.DOTALL)
_SHORT_NAME_AND_CALL = re.compile(r"([\w-]+)\s*(\(.*\))", re.DOTALL)
_UNPARSABLE = (SyntaxError, ValueError, TypeError, RecursionError, MemoryError)


@dataclass(frozen=True)
class Spec:
    name: str
    arguments: Mapping[str, object]

    @classmethod
    def parse(cls, text: str) -> "Spec":
        """Arguments are literals or ranges, and are never evaluated."""
        if text.startswith(PREDICTIONS) or text.endswith(SAVED):
            return cls(text, {})
        # A short name comes first, since its arguments may name a file of their own.
        found = _SHORT_NAME_AND_CALL.fullmatch(text.strip())
        if not (found and _is_call(found[2])):
            found = _NAME_AND_CALL.fullmatch(text.strip())
        assert found
        try:
            return cls(found[1], _arguments(found[2] or "()"))
        except _UNPARSABLE:
            raise InputError(
                f"Cannot read the model {text[:200]!r}. Write each argument once, as name=literal "
                "with text in quotes: nnn(m=50, missing='skip'), tune('nb', bins=[5, 9])."
            ) from None

    def with_arguments(self, changes: Mapping[str, object]) -> "Spec":
        return Spec(self.name, {**self.arguments, **changes})

    def __str__(self) -> str:
        given = ", ".join(f"{name}={value!r}" for name, value in self.arguments.items())
        return f"{self.name}({given})" if given else self.name


def _is_call(brackets: str) -> bool:
    try:
        _arguments(brackets)
    except _UNPARSABLE:
        return False
    return True


def _value(node: ast.expr) -> object:
    match node:
        case ast.Call(ast.Name(kind), [low, high], []) if kind in KINDS:
            return Range(kind, ast.literal_eval(low), ast.literal_eval(high))
    return ast.literal_eval(node)


def _arguments(brackets: str) -> dict[str, object]:
    call = ast.parse(f"f{brackets}", mode="eval").body
    if not (isinstance(call, ast.Call) and isinstance(call.func, ast.Name)):
        raise ValueError
    arguments: dict[str, object] = {}
    if call.args and isinstance(wrapped := ast.literal_eval(call.args[0]), str):
        arguments[WRAPPED] = wrapped
    for keyword in call.keywords:
        if keyword.arg:
            arguments[keyword.arg] = _value(keyword.value)
    if len(arguments) < len(call.args) + len(call.keywords):
        raise ValueError
    return arguments


def parse_grid(items: list[str]) -> dict[str, list[object]]:
    """`m=10,30` and the like. A bare word is text."""
    grid = {}
    for item in items:
        name, _, values = (part.strip() for part in item.partition("="))
        if not (name.isidentifier() and values.strip(", ")) or name in grid:
            raise InputError(f"Cannot read --grid {item!r}. Give each name once, as in m=10,30,50.")
        tried = _literal_or_text(f"[{values}]")
        if not isinstance(tried, list):
            tried = [_literal_or_text(value) for value in values.split(",") if value.strip()]
        grid[name] = tried
    return grid


def _literal_or_text(text: str) -> object:
    try:
        return ast.literal_eval(text.strip())
    except _UNPARSABLE:
        return text.strip()


def labelled_specs(given: object) -> tuple[dict[str, str], dict[str, object]]:
    """The specs by label, and the estimators that some specs stand for."""
    labelled = dict(given) if isinstance(given, Mapping) else _labelled(listed(given))
    specs, held = {}, {}
    for label, model in labelled.items():
        if isinstance(model, str | os.PathLike):
            specs[label] = str(model)
        else:
            specs[label] = f"<{label}>"
            held[specs[label]] = model
    return specs, held


def _labelled(models: list[object]) -> dict[str, object]:
    labelled: dict[str, object] = {}
    for model in models:
        label = str(model) if isinstance(model, str | os.PathLike) else type(model).__name__
        if label in labelled and not isinstance(model, str):
            label = f"{label} {len(labelled) + 1}"
        labelled[label] = model
    return labelled
