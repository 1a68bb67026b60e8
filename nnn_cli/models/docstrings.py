"""What the docstrings of our estimators' methods have in common."""

import inspect
from collections.abc import Callable
from typing import TypeVar

Method = TypeVar("Method", bound=Callable[..., object])

_PARAMETERS = {
    "X": "DataFrame, array or sparse matrix of shape (n_samples, n_features)\n"
    "    Text, booleans and categoricals are nominal. Cells may be missing.",
    "y": "array-like of shape (n_samples,)\n    The class of each row.",
    "sample_weight": "array-like of shape (n_samples,), optional\n"
    "    A row of weight 2 counts as two rows, and one of weight 0 is dropped.",
    "groups": "array-like of shape (n_samples,), optional\n"
    "    Rows with the same value stay together in every inner fold.",
    "nnn_context": "optional\n    What `compare` tells a fit, such as the times. Leave it out.",
    "classes": "array-like, optional\n"
    "    Every class that any chunk will hold. An unfitted model needs it; others ignore it.",
}
_OF_LEARNING = """InputError
    If an argument is not allowed, X is empty or holds infinity, a row has no class, the
    lengths differ, or the model would not fit in memory.
ValueError
    If scikit-learn's checks refuse the input, as they do a continuous y."""
_OF_APPLYING = """NotFittedError
    Before `fit`.
InputError
    If X is empty or holds infinity, or a column that was numeric now holds words.
ValueError
    If the number, the names or the order of the columns differ from those in `fit`."""


def documented(returns: str = "self") -> Callable[[Method], Method]:
    """Add the sections Parameters, Returns and Raises to a method's own words."""

    def complete(method: Method) -> Method:
        names = list(inspect.signature(method).parameters)[1:]
        sections = {
            "Parameters": "\n".join(f"{name} : {_PARAMETERS[name]}" for name in names),
            "Returns": returns,
            "Raises": _OF_LEARNING if "y" in names else _OF_APPLYING,
        }
        method.__doc__ = inspect.cleandoc(method.__doc__ or "") + "".join(
            f"\n\n{title}\n{'-' * len(title)}\n{text}" for title, text in sections.items()
        )
        return method

    return complete
