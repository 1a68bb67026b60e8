"""The settings among which a search chooses."""

import copy
import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.model_selection import ParameterGrid, ParameterSampler

from nnn_cli.errors import InputError, in_prose, some
from nnn_cli.learners.tuning.ranges import Range

MOST_SETTINGS = 10_000
DEFAULT_DRAWS = 20  # from ranges
Setting = dict[str, object]


def searched(arguments: Mapping[str, Any]) -> dict[str, Any]:
    """Those that are lists of values, or that can draw one."""
    found: dict[str, Any] = {}
    for name, value in arguments.items():
        if isinstance(value, list | range | np.ndarray):
            found[name] = list(value)
        elif hasattr(value, "rvs"):
            found[name] = copy.deepcopy(value)
            if hasattr(value, "random_state"):  # numpy's global one would make each copy differ
                found[name].random_state = 0
    return found


def _shown(values: Any) -> str:
    if not hasattr(values, "dist"):
        return repr(values)
    given = [*map(str, values.args), *(f"{name}={v}" for name, v in values.kwds.items())]
    return f"{values.dist.name}({', '.join(given)})"


@dataclass(frozen=True)
class Space:
    grid: Mapping[str, Any]  # for each argument, a list or a distribution
    draws: int | None

    @property
    def _lists(self) -> dict[str, list[object]]:
        return {name: list(v) for name, v in self.grid.items() if not hasattr(v, "rvs")}

    @property
    def _size(self) -> float:
        is_finite = len(self._lists) == len(self.grid)
        return math.prod(map(len, self._lists.values())) if is_finite else math.inf

    @property
    def n_tried(self) -> int:
        if math.isinf(self._size):
            return self.draws or DEFAULT_DRAWS
        return int(min(self._size, self.draws or math.inf))

    @property
    def is_sampled(self) -> bool:
        return self.n_tried < self._size

    def choices(self, show: Callable[[object], str] = str) -> str:
        """As in "C from 1 and 10; and gamma from 0.1 to 1"."""
        listed = {name: in_prose(list(map(show, v)), most=20) for name, v in self._lists.items()}
        *first, last = (f"{name} from {v}" for name, v in (self.in_words() | listed).items())
        return f"{'; '.join(first)}; and {last}" if first else last

    def in_words(self) -> dict[str, str]:
        """The values of each setting."""
        listed = {name: some(values, 20) for name, values in self._lists.items()}
        return {
            name: listed.get(name)
            or (values.in_words() if isinstance(values, Range) else _shown(values))
            for name, values in self.grid.items()
        }

    def check(self) -> None:
        if not (self.grid and all(self._lists.values())):
            raise InputError(
                "Give each argument to search a list of values or a range, as in C=[1, 10] or "
                "C=log(1, 10)."
            )
        if self.n_tried > MOST_SETTINGS:
            raise InputError(f"It would try over {MOST_SETTINGS:,} settings. Pass draws=50, say.")

    def _drawn(self, grid: Mapping[str, Any], n: int, seed: int) -> list[Setting]:
        for values in grid.values():
            if isinstance(values, Range):
                values.check()
        return [
            {name: v.item() if isinstance(v, np.generic) else v for name, v in setting.items()}
            for setting in ParameterSampler(dict(grid), n, random_state=seed)
        ]

    @property
    def first(self) -> Setting:
        ranges = {name: values for name, values in self.grid.items() if name not in self._lists}
        drawn = self._drawn(ranges, 1, seed=0)[0] if ranges else {}
        return {name: values[0] for name, values in self._lists.items() if values} | drawn

    def examples(self) -> list[Setting]:
        """The first setting, and that with each listed value in turn."""
        first = self.first
        return [first, *(first | {n: v} for n, values in self._lists.items() for v in values[:100])]

    def settings(self, random: np.random.Generator) -> list[Setting]:
        if math.isinf(self._size):
            return self._drawn(self.grid, self.n_tried, int(random.integers(2**31)))
        grid = ParameterGrid(self._lists)
        if self.n_tried == len(grid):
            return list(grid)
        return [grid[place] for place in np.sort(random.choice(len(grid), self.n_tried, False))]
