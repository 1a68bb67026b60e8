"""Class weights inside the estimators of libraries."""

from collections.abc import Callable, Mapping
from typing import Any

from nnn_cli.learners.estimators.nesting import all_parts, is_from_known_library, parameters
from nnn_cli.schema import listed

_WEIGHTS = ("class_weight", "class_weights")
_GRIDS = ("param_grid", "param_distributions")


def _in_grid(grid: Any, change: Callable[[object], object]) -> object:
    if isinstance(grid, list):
        return [_in_grid(one, change) for one in grid]
    if not isinstance(grid, Mapping):
        return grid
    return {
        name: list(map(change, values)) if name.endswith(_WEIGHTS) else values
        for name, values in grid.items()
    }


def is_given(part: object, names: tuple[str, ...]) -> bool:
    """Whether one of these arguments is set on it, or is among those that it searches."""
    given = parameters(part) if hasattr(part, "fit") and not isinstance(part, type) else {}
    grids: list[Any] = [grid for name in _GRIDS for grid in listed(given.get(name) or [])]
    is_searched = any(name.endswith(names) for grid in grids for name in grid)
    return is_searched or any(given.get(name) is not None for name in names)


def has_class_weights(part: object) -> bool:
    return is_from_known_library(part) and is_given(part, _WEIGHTS)


def change_class_weights(estimator: object, change: Callable[[object], object]) -> None:
    """Those that are set, and those that a search will try."""
    for part in filter(has_class_weights, all_parts(estimator)):
        for name, value in parameters(part).items():
            if value is not None and name in _WEIGHTS + _GRIDS:
                part.set_params(
                    **{name: _in_grid(value, change) if name in _GRIDS else change(value)}
                )
