"""CatBoost's model: its trees as a FlatBuffer, and then one for each table of category counts.

A FlatBuffer's fields are known by their places in CatBoost's schemas, which are named here.
"""

import struct
from dataclasses import dataclass
from enum import IntEnum
from typing import Any

import numpy as np

from nnn_cli.arrays import Array
from nnn_cli.saving.bounds.indices import require, require_below

Trees = IntEnum(
    "Trees",
    "N_OUTPUTS SPLITS SIZES STARTS CATEGORIES NUMBERS ONE_HOTS COUNTERS LEAVES LEAF_WEIGHTS STEPS "
    "LEAF_PLACES TEXTS ESTIMATED SCALE BIAS BIASES PACKED_SPLITS EMBEDDINGS",
    start=0,
)
_BUCKET = np.dtype([("hash", "<u8"), ("place", "<u4")])
_EMPTY = 2**64 - 1  # the hash of a bucket that is not used
_BORDERS_A_BYTE = 254
_DEEPEST = 16


@dataclass(frozen=True)
class _Table:
    data: bytes
    start: int

    @classmethod
    def root(cls, data: bytes) -> "_Table":
        return cls(data, struct.unpack_from("<I", data)[0])

    def _read(self, form: str, place: int) -> Any:
        require(place >= 0)
        return struct.unpack_from(f"<{form}", self.data, place)[0]

    def _place(self, field: int) -> int:
        """Or 0, if the field has its default."""
        listing, entry = self.start - self._read("i", self.start), 4 + 2 * field
        offset = self._read("H", listing + entry) if entry < self._read("H", listing) else 0
        return int(offset and self.start + offset)

    def _followed(self, place: int) -> int:
        require(place)
        return int(place + self._read("I", place))

    def number(self, field: int, form: str = "i", default: int = 0) -> int:
        return int(self._read(form, place)) if (place := self._place(field)) else default

    def table(self, field: int) -> "_Table":
        return _Table(self.data, self._followed(self._place(field)))

    def array(self, field: int, dtype: Any = "<i4") -> Array:
        if not self._place(field):
            return np.empty(0, dtype)
        start = self._followed(self._place(field))
        return np.frombuffer(self.data, dtype, self._read("I", start), start + 4)

    def tables(self, field: int) -> list["_Table"]:
        first = self._place(field) and self._followed(self._place(field)) + 4
        places = range(first, first + 4 * len(self.array(field)), 4)
        return [_Table(self.data, self._followed(place)) for place in places]


def _combination(base: _Table) -> tuple[object, ...]:
    """What tells one table of counts from another: its columns, its splits and its kind."""
    parts = base.table(0)
    splits = (parts.array(field, "<i8").tobytes() for field in (1, 2))
    return parts.array(0).tobytes(), *splits, base.number(1, "b")


def _n_borders(trees: _Table) -> list[int]:
    """Of each column that can be split, having checked the columns that those are made of."""
    numbers, categories = trees.tables(Trees.NUMBERS), trees.tables(Trees.CATEGORIES)
    require([one.number(1, default=-1) for one in numbers] == list(range(len(numbers))))
    require([one.number(0, default=-1) for one in categories] == list(range(len(categories))))
    flat = [one.number(2, default=-1) for one in numbers]
    flat += [one.number(1, default=-1) for one in categories]
    require(sorted(flat) == list(range(len(flat))))
    used = {place for place, one in enumerate(categories) if one.number(3, "?", default=1)}
    one_hots, counters = trees.tables(Trees.ONE_HOTS), trees.tables(Trees.COUNTERS)
    require(used.issuperset(one.number(0, default=-1) for one in one_hots))
    for counter in counters:
        require(used.issuperset(counter.table(0).table(0).table(0).array(0).tolist()))
    others = [len(one.array(1)) for one in (*one_hots, *counters)]
    require(all(others))
    return [len(one.array(3)) for one in numbers] + others


def _check_trees(trees: _Table) -> None:
    n_outputs, borders = trees.number(Trees.N_OUTPUTS), _n_borders(trees)
    splits, sizes = trees.array(Trees.SPLITS), trees.array(Trees.SIZES).astype(int)
    require(not any(map(trees.tables, (Trees.TEXTS, Trees.ESTIMATED, Trees.EMBEDDINGS))))
    require(n_outputs > 0 and len(trees.array(Trees.BIASES, "<f8")) in (0, n_outputs))
    require_below(splits, sum(borders))
    require_below(sizes, len(splits) + 1)
    require(np.array_equal([*trees.array(Trees.STARTS), len(splits)], np.cumsum([0, *sizes])))
    n_bytes = sum(-(-n // _BORDERS_A_BYTE) for n in borders)
    packed = trees.array(Trees.PACKED_SPLITS, "<u2,<u2")
    require(len(packed) in (0, len(splits)))
    require_below(packed["f0"], n_bytes)
    n_values, steps = len(trees.array(Trees.LEAVES, "<f8")), trees.array(Trees.STEPS, "<u2,<u2")
    leaves = trees.array(Trees.LEAF_PLACES, "<u4")
    if not (len(steps) or len(leaves)):  # each level of a tree has one split
        require(sizes.max(initial=0) <= _DEEPEST and n_outputs * (2**sizes).sum() == n_values)
        return
    require(len(steps) == len(leaves) == len(splits) and sizes.all())
    to_the_end = np.repeat(np.cumsum(sizes), sizes) - np.arange(len(steps))
    require((np.maximum(steps["f0"], steps["f1"]) < to_the_end).all())
    require_below(leaves[(steps["f0"] == 0) | (steps["f1"] == 0)], n_values - n_outputs + 1)


def _check_counts(counts: _Table, borders_used: list[int]) -> None:
    buckets, kind = counts.array(1, "u1").view(_BUCKET), counts.table(0).number(1, "b")
    is_used, n_classes = buckets["hash"] != _EMPTY, counts.number(4)
    require(len(buckets).bit_count() == 1 and not is_used.all())
    if kind in (0, 1):  # a count for each class
        require(n_classes >= 2)
        require_below(borders_used, n_classes)
    entry_bytes = 4 * {0: n_classes, 1: n_classes, 2: 2, 3: 2, 4: 1, 5: 1}[kind]
    require_below(buckets["place"][is_used], len(counts.array(2, "u1")) // entry_bytes)


def _sized(model: bytes, place: int) -> tuple[_Table, int]:
    end = place + 4 + struct.unpack_from("<I", model, place)[0]
    require(end <= len(model))
    return _Table.root(model[place + 4 : end]), end


def check(model: bytes) -> None:
    require(model.startswith(b"CBM1"))
    core, place = _sized(model, 4)
    _check_trees(trees := core.table(1))
    wanted: dict[tuple[object, ...], list[int]] = {}
    for counter in (one.table(0) for one in trees.tables(Trees.COUNTERS)):
        wanted.setdefault(_combination(counter.table(0)), []).append(counter.number(1))
    if core.tables(3):  # its further parts, of which we know only the counts
        (n_tables,), place = struct.unpack_from("<I", model, place), place + 4
        for _ in range(n_tables):
            counts, place = _sized(model, place)
            _check_counts(counts, wanted.pop(_combination(counts.table(0))))
    require(place == len(model) and not wanted)
