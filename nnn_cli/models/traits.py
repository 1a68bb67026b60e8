"""How our estimators tell the engine about themselves: by the attributes that any model may set."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar, cast

Value = TypeVar("Value")
ALL_SHORTCUTS = ("arguments", "bins", "input", "predict", "threads")


class trait(Generic[Value]):
    """A property that follows the estimator's arguments, and that an assignment overrides."""

    def __init__(self, compute: Callable[[Any], Value]) -> None:
        self._compute = compute
        self.__doc__ = compute.__doc__

    def __get__(self, estimator: object, owner: type | None = None) -> Value:
        if estimator is None:  # asked of the class, as by `help`
            return cast(Value, self)
        return self._compute(estimator)
