"""Fayyad and Irani's recursive split, over runs of sorted rows."""

import math

import numpy as np

from nnn_cli.arrays import Array
from nnn_cli.models.kernels.elementary import LOG2_E, log_of
from nnn_cli.models.kernels.jit import inner_kernel, kernel


@kernel
def group(values: Array, labels: Array, ends: Array) -> Array:
    """The values class by class; class c ends before ends[c]."""
    grouped, free = np.empty(len(values)), ends.copy()
    for row in range(len(values)):
        free[labels[row]] -= 1
        grouped[free[labels[row]]] = values[row]
    return grouped


@kernel
def tally(grouped: Array, ends: Array) -> tuple[Array, Array, Array]:
    """Value, class and size of each run of equal rows. Each class is sorted, NaN last."""
    n = len(grouped)
    values, labels, sizes = np.empty(n), np.empty(n, np.int32), np.empty(n, np.int64)
    runs = 0
    for label in range(len(ends)):
        row = ends[label - 1] if label else 0
        while row < ends[label] and not math.isnan(grouped[row]):
            first = row
            while row < ends[label] and grouped[row] == grouped[first]:
                row += 1
            values[runs], labels[runs], sizes[runs] = grouped[first], label, row - first
            runs += 1
    return values[:runs], labels[:runs], sizes[:runs]


@inner_kernel
def _boundaries(values: Array, labels: Array) -> Array:
    """The runs that start a value, unless it and the one before hold one and the same class.

    The best cut is always before such a run.
    """
    marked = np.zeros(len(values), np.bool_)
    for run in range(1, len(values)):
        if values[run] != values[run - 1]:
            mixed_before = run > 1 and values[run - 2] == values[run - 1]
            mixed_after = run + 1 < len(values) and values[run + 1] == values[run]
            marked[run] = mixed_before or mixed_after or labels[run] != labels[run - 1]
    return marked


@inner_kernel
def _log2(x: float) -> float:
    return log_of(x) * LOG2_E


@inner_kernel
def _entropy(counts: Array) -> tuple[float, int, int]:
    """Entropy in bits, rows, and the number of classes that occur."""
    rows, classes, weighted = 0, 0, 0.0
    for count in counts:
        if count:
            rows += count
            classes += 1
            weighted += count * _log2(float(count))
    return (_log2(float(rows)) - weighted / rows if classes > 1 else 0.0), rows, classes


@inner_kernel
def _worth_cutting(whole: Array, left: Array, right: Array) -> bool:
    h, n, k = _entropy(whole)
    h1, n1, k1 = _entropy(left)
    h2, n2, k2 = _entropy(right)
    gain = h - (n1 * h1 + n2 * h2) / n
    codebook = _log2(3.0**k - 2) if k < 100 else k * _log2(3.0)
    return gain > 0 and gain > (_log2(n - 1.0) + codebook - (k * h - k1 * h1 - k2 * h2)) / n


@kernel
def accepted_cuts(values: Array, labels: Array, sizes: Array, n_log_n: Array, k: int) -> Array:
    """Mark the runs before which to cut. Run i has sizes[i] rows of values[i] and labels[i].

    `n_log_n` is in fixed point, so the running sums do not drift, and entropies that differ
    only by its rounding count as tied. The lowest of tied cuts wins, as in Weka.
    """
    candidate, accepted = _boundaries(values, labels), np.zeros(len(labels), np.bool_)
    whole, left, right = np.zeros(k, np.int64), np.zeros(k, np.int64), np.zeros(k, np.int64)
    pending = [(0, len(labels))]
    while pending:
        first, last = pending.pop()
        whole[:] = 0
        left[:] = 0
        for run in range(first, last):
            whole[labels[run]] += sizes[run]
        n_rows, n_left, within = 0, 0, 0
        for count in whole:
            n_rows += int(count)
            within += n_log_n[count]
        best, lowest = -1, n_log_n[n_rows] - within
        for run in range(first, last - 1):
            label, size = labels[run], sizes[run]
            before, after = left[label], whole[label] - left[label]
            within += n_log_n[before + size] - n_log_n[before]
            within += n_log_n[after - size] - n_log_n[after]
            left[label] += size
            n_left += size
            if candidate[run + 1]:
                entropy = n_log_n[n_left] + n_log_n[n_rows - n_left] - within
                if entropy < lowest - 4096:
                    best, lowest = run + 1, entropy
        if best < 0:
            continue
        left[:] = 0
        for run in range(first, best):
            left[labels[run]] += sizes[run]
        for label in range(k):
            right[label] = whole[label] - left[label]
        if _worth_cutting(whole, left, right):
            accepted[best] = True
            pending.append((first, best))
            pending.append((best, last))
    return accepted
