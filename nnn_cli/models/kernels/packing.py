"""Shorten the linear kernel's work: fewer look-ups a row, and fewer rows."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from nnn_cli.arrays import Array
from nnn_cli.models.kernels.jit import kernel


class Packed(NamedTuple):
    """Rows as indices of combinations; a combination stands for several table slots."""

    rows: Array  # (n_rows, n_groups)
    labels: Array
    weights: Array  # summed over the equal rows that each stands for
    members: Array  # the slots of combination c are members[starts[c]:starts[c + 1]]
    starts: Array


@kernel
def _extend(ids: Array, n_ids: int, codes: Array, size: int, limit: int, out: Array) -> Array:
    """Number the (id, code) pairs that occur. Returns one row of each; none past `limit`."""
    numbers = np.full(n_ids * size, -1, np.int32)
    examples = np.empty(limit, np.int64)
    found = 0
    for row in range(len(ids)):
        pair = np.uint64(ids[row] * size + codes[row])
        if numbers[pair] < 0:
            if found == limit:
                return examples[:0]
            numbers[pair], examples[found] = found, row
            found += 1
        out[row] = numbers[pair]
    return examples[:found]


@kernel
def _merge_equal(groups: Array, labels: Array, row_weights: Array) -> tuple[Array, Array, Array]:
    """Transpose to one row per distinct (row, label), with its summed weight."""
    n_groups, n_rows = groups.shape
    bits = 1
    while 1 << bits < 2 * n_rows:
        bits += 1
    buckets = np.full(1 << bits, -1, np.int32)
    rows = np.empty((n_rows, n_groups), np.int32)
    kept_labels, weights = np.empty(n_rows, np.int32), np.zeros(n_rows)
    kept = 0
    for row in range(n_rows):
        mixed = np.uint64(labels[row])
        for group in range(n_groups):
            rows[kept, group] = groups[group, row]
            mixed = (mixed + np.uint64(groups[group, row])) * np.uint64(0x9E3779B97F4A7C15)
        at = np.int64(mixed >> np.uint64(64 - bits))
        while buckets[at] >= 0:
            same = kept_labels[buckets[at]] == labels[row]
            for group in range(n_groups):
                same = same and rows[buckets[at], group] == rows[kept, group]
            if same:
                break
            at = (at + 1) & ((1 << bits) - 1)
        if buckets[at] < 0:
            buckets[at], kept_labels[kept] = kept, labels[row]
            kept += 1
        weights[buckets[at]] += row_weights[row]
    return rows[:kept], kept_labels[:kept], weights[:kept]


class _Group(NamedTuple):
    """Neighbouring attributes, whose combinations of values are numbered as they occur."""

    attributes: slice
    ids: Array  # each row's combination
    examples: Array  # a row of each combination


def _groups(codes: Array, offsets: Array, limit: int) -> Iterator[_Group]:
    """Join attributes while at most `limit` of their combinations occur."""
    n_rows = codes.shape[1]
    no_ids = np.zeros(n_rows, np.int32)
    group = _Group(slice(0, 0), no_ids, np.zeros(1, np.int64))
    for attribute, own_codes in enumerate(codes):
        size, ids = int(offsets[attribute + 1] - offsets[attribute]), np.empty(n_rows, np.int32)
        examples = _extend(group.ids, len(group.examples), own_codes, size, limit, ids)
        if len(examples):
            group = _Group(slice(group.attributes.start, attribute + 1), ids, examples)
        else:
            yield group
            examples = _extend(no_ids, 1, own_codes, size, size, ids)
            group = _Group(slice(attribute, attribute + 1), ids, examples)
    yield group


def pack(codes: Array, offsets: Array, labels: Array, weights: Array, width: int) -> Packed:
    # The limit keeps a group's table in cache, and rebuilding it cheap beside one pass.
    limit = max(1, min(len(labels) // 16, 2048 // width))
    combinations, members = [], []
    sizes = [0]  # how many slots each combination has, after a 0
    for group in _groups(codes, offsets, limit):
        combinations.append(group.ids + np.int32(len(sizes) - 1))
        slots = codes[group.attributes, group.examples].T + offsets[group.attributes]
        members.append(slots.ravel())
        sizes += [slots.shape[1]] * len(slots)
    stacked = np.stack(combinations)
    combinations.clear()  # frees as much memory as the next step takes
    return Packed(
        *_merge_equal(stacked, labels, weights),
        members=np.concatenate(members).astype(np.int32),
        starts=np.cumsum(sizes),
    )
