"""How long the remaining fits will take."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Iterable
from statistics import median
from time import monotonic

_RECENT_FITS = 25
_LEAST_WATCHED = 1.0  # seconds, before the pace is trusted and between two estimates


class TimeLeft:
    """A cell is one model on one data set, and only its own fits say how long its others take.

    There is no estimate until every cell has had a fit, by which time all compiling is over. The
    pace from then on, in seconds of waiting for each second of fitting, allows for the workers.
    """

    def __init__(self, cells: Iterable[Hashable], clock: Callable[[], float] = monotonic) -> None:
        """`cells` has that of each fit."""
        self._clock, self._remaining = clock, Counter(cells)
        self._seconds: dict[Hashable, deque[float]] = defaultdict(
            lambda: deque(maxlen=_RECENT_FITS)
        )
        self._began: float | None = None  # when the last cell had its first fit
        self._fitting = 0.0  # seconds since then
        self._estimated_at = 0.0
        self._end: float | None = None

    def after_fit(self, cell: Hashable, seconds: float) -> float | None:
        now = self._clock()
        self._remaining[cell] -= 1
        self._seconds[cell].append(seconds)
        if self._began is not None:
            self._fitting += seconds
            if self._fitting and now - self._estimated_at >= _LEAST_WATCHED:
                work = sum(n * median(self._seconds[one]) for one, n in self._remaining.items())
                self._estimated_at, self._end = (
                    now,
                    now + work * (now - self._began) / self._fitting,
                )
        elif len(self._seconds) == len(self._remaining):
            self._began = self._estimated_at = now
        return None if self._end is None else max(self._end - now, 0)
