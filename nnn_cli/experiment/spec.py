"""Model specs such as `nnn(m=50)`, `sklearn.svm.SVC(C=10)` or `my_model.py:MyModel`."""

import ast
import re
from dataclasses import dataclass
from typing import Any

from nnn_cli.errors import InputError

_LINEAR = "nnn_cli.models.linear.wanbia.WanbiaCClassifier"
NAMED: dict[str, tuple[str, dict[str, Any]]] = {
    "nb": ("nnn_cli.models.linear.naive_bayes.NaiveBayesClassifier", {}),
    "nnn": ("nnn_cli.models.networks.nnn.NNNClassifier", {}),
    "nnn-c": ("nnn_cli.models.networks.nnnc.NNNCClassifier", {}),
    "wanbia-c-cll": (_LINEAR, {"loss": "cll"}),
    "wanbia-c-mse": (_LINEAR, {"loss": "mse"}),
    "lr": (_LINEAR, {"loss": "cll", "precondition": False}),
    "ann": (_LINEAR, {"loss": "mse", "precondition": False}),
    "wanbia-cll": (_LINEAR, {"loss": "cll", "weights": "attribute"}),
    "wanbia-mse": (_LINEAR, {"loss": "mse", "weights": "attribute"}),
    "rf100": ("sklearn.ensemble.RandomForestClassifier", {"n_estimators": 100}),
}
PREDICTIONS = "predictions:"
_CALL = re.compile(r"(.*?\.py:[\w.]+|[^(]*?)\s*(\(.*)?", re.DOTALL)
_UNPARSABLE = (SyntaxError, ValueError, TypeError, RecursionError, MemoryError)


@dataclass(frozen=True)
class Spec:
    name: str
    arguments: dict[str, Any]

    @classmethod
    def parse(cls, text: str) -> "Spec":
        """Arguments are literals and are never evaluated."""
        if text.startswith(PREDICTIONS):
            return cls(text, {})
        found = _CALL.fullmatch(text.strip())
        assert found
        try:
            call = ast.parse("f" + (found[2] or "()"), mode="eval").body
            if not (isinstance(call, ast.Call) and isinstance(call.func, ast.Name)) or call.args:
                raise ValueError
            arguments = {k.arg: ast.literal_eval(k.value) for k in call.keywords if k.arg}
            if len(arguments) < len(call.keywords):
                raise ValueError
        except _UNPARSABLE:
            raise InputError(
                f"Cannot read the model {text[:200]!r}. Write each argument once, as name=literal "
                "with text in quotes: nnn(m=50, missing='skip')."
            ) from None
        return cls(found[1], arguments)

    def but(self, changes: dict[str, Any]) -> "Spec":
        return Spec(self.name, self.arguments | changes)

    def __str__(self) -> str:
        listed = ", ".join(f"{name}={value!r}" for name, value in self.arguments.items())
        return f"{self.name}({listed})" if listed else self.name


def parse_grid(items: list[str]) -> dict[str, list[Any]]:
    """`m=10,30` and the like. A bare word is text."""

    def literal(text: str) -> Any:
        try:
            return ast.literal_eval(text.strip())
        except _UNPARSABLE:
            return text.strip()

    grid = {}
    for item in items:
        name, _, values = (part.strip() for part in item.partition("="))
        if not (name.isidentifier() and values.strip(", ")) or name in grid:
            raise InputError(f"Cannot read --grid {item!r}. Give each name once, as in m=10,30,50.")
        whole = literal(f"[{values}]")
        words = (literal(value) for value in values.split(",") if value.strip())
        grid[name] = whole if isinstance(whole, list) else list(words)
    return grid
