"""Choosing rows from a file that is read a batch at a time."""

import hashlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from nnn_cli.arrays import Array
from nnn_cli.data import limits
from nnn_cli.data.classes import label_core
from nnn_cli.data.table import Sheet, as_texts


@dataclass(frozen=True)
class HoldOut:
    """Holds out one row in so many at random, or one group in so many. Each pass draws alike."""

    one_in: int
    group: str | None
    seed: int

    def side(self, batches: Iterable[Sheet], *, held_out: bool) -> Iterator[Sheet]:
        random = np.random.default_rng([self.seed, 0])
        for batch in batches:
            if self.group:
                groups = as_texts(batch.column(self.group))
                is_held = np.array([*map(self._holds, groups.values), False])[groups.codes]
            else:
                is_held = random.random(len(batch.lines)) < 1 / self.one_in
            if len(rows := np.flatnonzero(is_held == held_out)):
                yield batch.select(rows)

    def _holds(self, group: str) -> bool:
        digest = hashlib.sha256(f"{self.seed} {label_core(group)}".encode()).digest()
        return int.from_bytes(digest[:8]) % self.one_in == 0


def sample(batches: Iterable[Sheet], size: int, target: str, seed: int) -> list[Sheet]:
    """A uniform sample of rows, and the first row of each class.

    Every row draws a lot, and the `size` lowest lots stay.
    """
    random = np.random.default_rng([seed, 1])
    kept: list[tuple[Sheet, Array]] = []
    classes: set[str] = set()
    highest = 1.0
    for batch in batches:
        lots, labels = random.random(len(batch.lines)), as_texts(batch.column(target))
        for code, label in enumerate(labels.values):
            if label not in classes and len(classes) <= 2 * limits.CLASSES:
                classes.add(label)
                lots[np.argmax(labels.codes == code)] = -1
        kept += _up_to([(batch, lots)], highest)
        if sum(len(lots) for _, lots in kept) > 2 * (size + len(classes)):
            highest = _last_lot(kept, size)
            kept = _up_to(kept, highest)
    return [table for table, _ in _up_to(kept, _last_lot(kept, size))]


def _last_lot(kept: list[tuple[Sheet, Array]], size: int) -> float:
    lots = np.concatenate([[], *(lots[lots >= 0] for _, lots in kept)])
    return float(np.partition(lots, size - 1)[size - 1]) if len(lots) > size else 1.0


def _up_to(kept: list[tuple[Sheet, Array]], highest: float) -> list[tuple[Sheet, Array]]:
    chosen = ((table, lots, np.flatnonzero(lots <= highest)) for table, lots in kept)
    return [(table.select(rows), lots[rows]) for table, lots, rows in chosen if len(rows)]
