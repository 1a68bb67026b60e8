"""Walking through all that a fitted estimator holds."""

from collections.abc import Iterator, Mapping
from types import FunctionType, ModuleType
from typing import Any, NamedTuple

import numpy as np
import pandas as pd


class Held(NamedTuple):
    thing: Any
    owner: object = None  # the nearest object that is more than a container
    attribute: str = ""  # of the owner, through which it is reached


def held_by(root: object) -> Iterator[Held]:
    """It, and every object that its attributes and containers lead to."""
    waiting, seen = [Held(root)], set()
    while waiting:
        one, owner, attribute = held = waiting.pop()
        if isinstance(one, str | int | float | type | FunctionType | ModuleType):
            continue
        yield held
        if id(one) in seen:
            continue
        seen.add(id(one))
        if isinstance(one, Mapping):
            waiting += [Held(item, owner, attribute) for item in one.values()]
        elif isinstance(one, list | tuple | set):
            waiting += [Held(item, owner, attribute) for item in one]
        elif isinstance(one, np.ndarray):
            items = np.asarray(one).ravel() if one.dtype == object else ()
            waiting += [Held(item, owner, attribute) for item in items]
        elif not isinstance(one, pd.DataFrame | pd.Series | pd.Index):
            waiting += [
                Held(item, one, name) for name, item in getattr(one, "__dict__", {}).items()
            ]


def contents(root: object) -> Iterator[Any]:
    return (held.thing for held in held_by(root))
