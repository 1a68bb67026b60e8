"""Shorten the linear kernel's work: fewer look-ups a row, and fewer rows."""

from typing import NamedTuple

import numpy as np

from nnn_cli.arrays import Array
from nnn_cli.models.kernels.jit import kernel


class Packed(NamedTuple):
    """Rows as indices of combinations; a combination stands for several table slots."""

    rows: Array  # (n_rows, n_groups)
    labels: Array
    weights: Array  # how many equal rows each stands for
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
def _merge_equal(groups: Array, labels: Array) -> tuple[Array, Array, Array]:
    """Transpose to one row per distinct (row, label), with its count."""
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
        weights[buckets[at]] += 1
    return rows[:kept], kept_labels[:kept], weights[:kept]


def pack(codes: Array, offsets: Array, labels: Array, width: int) -> Packed:
    """Join neighbouring attributes while few of their combinations occur.

    The limit keeps a group's table in cache, and rebuilding it cheap beside one pass.
    """
    n_rows = len(labels)
    limit = max(1, min(n_rows // 16, 2048 // width))
    groups, members, starts = [], [], [np.zeros(1, np.int64)]
    nothing = np.zeros(n_rows, np.int32)
    ids, examples, first, n_combinations = nothing, np.zeros(1, np.int64), 0, 0
    for attribute in range(len(codes) + 1):
        extended = np.empty(n_rows, np.int32)
        if attribute < len(codes):
            size = int(offsets[attribute + 1] - offsets[attribute])
            found = _extend(ids, len(examples), codes[attribute], size, limit, extended)
            if len(found):
                ids, examples = extended, found
                continue
        slots = codes[first:attribute, examples].T + offsets[first:attribute]
        members.append(slots.ravel())
        starts.append(starts[-1][-1] + slots.shape[1] * np.arange(1, len(slots) + 1))
        groups.append(ids + np.int32(n_combinations))
        n_combinations += len(examples)
        if attribute < len(codes):
            examples = _extend(nothing, 1, codes[attribute], size, size, extended)
            ids, first = extended, attribute
    stacked = np.stack(groups)
    groups.clear()
    return Packed(
        *_merge_equal(stacked, labels),
        np.concatenate(members).astype(np.int32),
        np.concatenate(starts),
    )
