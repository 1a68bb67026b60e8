"""One round of gradient boosting under log loss: a tree whose leaves hold a score for each class.

Splits are found on histograms whose cells are one vector: the residuals, projected on at most
SKETCH directions, then their curvature and the number of rows. So many classes cost little more
than two. Arrays with a column a class are padded to whole vectors.
"""

from typing import NamedTuple

import numpy as np

from nnn_cli.arrays import Array
from nnn_cli.models.kernels.forest import ForestLayout
from nnn_cli.models.kernels.jit import inner_kernel, kernel
from nnn_cli.models.kernels.simd import Vector, exp, load, store, total, zeros
from nnn_cli.models.kernels.trees import LEAF, add_tree, draw_to, partition, set_node, uniform

LANES = 8
SKETCH = 6
_CURVATURE, _COUNT = 6, 7
_IS_RESIDUAL = np.array([1, 1, 1, 1, 1, 1, 0, 0], np.float32)


class Growth(NamedTuple):
    """How a tree is grown."""

    rate: float
    n_leaves: int
    smallest_leaf: int
    l2: float
    row_share: float
    n_attributes: int  # drawn for each tree
    n_thresholds: int  # tried for each attribute and node, at the least
    noise: float  # the largest share by which a split's gain is lowered at random


class Workspace(NamedTuple):
    probabilities: Array  # (row, class)
    statistics: Array  # (row, LANES)
    histograms: Array  # (leaf, cell, LANES)


@inner_kernel
def _draw_directions(n_classes: int, state: Array) -> Array:
    directions = np.zeros((n_classes, LANES), np.float32)
    for label in range(n_classes):
        if n_classes <= SKETCH:
            directions[label, label] = 1
        else:
            for lane in range(SKETCH):
                directions[label, lane] = 2 * uniform(state) - 1
    return directions


@inner_kernel
def _row_statistics(
    scores: Array, labels: Array, rows: Array, directions: Array, space: Workspace
) -> None:
    probabilities, statistics = space.probabilities, space.statistics
    zero, width = zeros(scores, LANES), scores.shape[1]
    for row in rows:
        top = scores[row, 0]
        for label in range(1, len(directions)):
            top = max(top, scores[row, label])
        mass = zero
        for at in range(row * width, (row + 1) * width, LANES):
            power = exp(load(scores, at, zero) - top)
            store(probabilities, at, power)
            mass += power
        share = np.float32(1) / total(mass)
        for at in range(row * width, (row + 1) * width, LANES):
            store(probabilities, at, load(probabilities, at, zero) * share)
    for row in rows:
        residual, curvature = load(directions, labels[row] * LANES, zero), np.float32(0)
        for label in range(len(directions)):
            p = probabilities[row, label]
            residual -= load(directions, label * LANES, zero) * p
            curvature += p - p * p
        store(statistics, row * LANES, residual)
        statistics[row, _CURVATURE] = curvature / 2
        statistics[row, _COUNT] = 1


@inner_kernel
def _fill(
    histogram: Array,
    by_row: Array,
    attributes: Array,
    starts: Array,
    rows: Array,
    statistics: Array,
) -> None:
    zero = zeros(histogram, LANES)
    for cell in range(starts[-1]):
        store(histogram, cell * LANES, zero)
    for row in rows:
        added = load(statistics, row * LANES, zero)
        for place in range(len(attributes)):
            at = (starts[place] + by_row[row, attributes[place]]) * LANES
            store(histogram, at, load(histogram, at, zero) + added)


@inner_kernel
def _fit(
    inside: Vector, outside: Vector, inside_weight: np.float32, outside_weight: np.float32
) -> float:
    """Σ residual² / weight over both sides: twice the fall in loss from a Newton step."""
    squares = inside * inside * outside_weight + outside * outside * inside_weight
    summed: float = total(squares * load(_IS_RESIDUAL, 0, inside))
    return float(summed / (inside_weight * outside_weight))


@inner_kernel
def _best_split(
    histogram: Array,
    attributes: Array,
    starts: Array,
    layout: ForestLayout,
    growth: Growth,
    state: Array,
) -> tuple[float, int, int, int]:
    """The gain, attribute and range of codes of the best split; the gain is 0 if there is none."""
    _, missing, is_numeric = layout
    zero, l2 = zeros(histogram, LANES), np.float32(growth.l2)
    whole, curvature, count = zero, np.float32(0), np.float32(0)
    for cell in range(starts[1]):
        whole += load(histogram, cell * LANES, zero)
        curvature += histogram[cell, _CURVATURE]
        count += histogram[cell, _COUNT]
    best = (0.0, LEAF, 0, 0)
    fewest, most = np.float32(growth.smallest_leaf), count - np.float32(growth.smallest_leaf)
    if most < fewest:
        return best
    unsplit = _fit(whole, zero, curvature + l2, l2)
    for place in range(len(attributes)):
        attribute, start = np.int64(attributes[place]), np.int64(starts[place])
        n_known, numeric = missing[attribute], is_numeric[attribute]
        stride = max(1, n_known // growth.n_thresholds) if numeric else 1
        highest, low, high = unsplit, 0, 0
        # Missing numbers go with the high values, and then, if there are any, with the low ones.
        n_sides = 2 if numeric and histogram[start + n_known, _COUNT] > 0 else 1
        for side in range(n_sides):
            inside, inside_curvature, inside_count = zero, np.float32(0), np.float32(0)
            wait = int(uniform(state) * stride)
            for step in range(n_known + 1):
                code = step if side == 0 else (step + n_known) % (n_known + 1)
                if not numeric:
                    inside, inside_curvature, inside_count = zero, np.float32(0), np.float32(0)
                at = np.uint64(start + code)
                inside += load(histogram, at * LANES, zero)
                inside_curvature += histogram[at, _CURVATURE]
                inside_count += histogram[at, _COUNT]
                wait -= 1
                if wait >= 0 and step > 0:
                    continue
                wait = stride - 1 if wait < 0 else wait
                if not fewest <= inside_count <= most:
                    continue
                outside_curvature = curvature - inside_curvature
                fit = _fit(inside, whole - inside, inside_curvature + l2, outside_curvature + l2)
                if fit > highest:
                    highest = fit
                    if not numeric:
                        low, high = code, code
                    elif side == 0:
                        low, high = 0, code
                    else:
                        low, high = step, n_known - 1
        gain = (highest - unsplit) * (1 - growth.noise * uniform(state))
        if gain > best[0]:
            best = (gain, int(attribute), low, high)
    return best


@inner_kernel
def _leaf_values(
    rows: Array, labels: Array, probabilities: Array, growth: Growth, out: Array
) -> None:
    """A shortened Newton step for each class, by the Hessian's diagonal."""
    zero, width = zeros(probabilities, LANES), probabilities.shape[1]
    for row in rows:
        out[labels[row]] += 1
    for lane in range(0, width, LANES):
        expected, curvature = zero, zero
        for row in rows:
            p = load(probabilities, row * width + lane, zero)
            expected += p
            curvature += p - p * p
        step = (load(out, lane, zero) - expected) / (curvature + growth.l2)
        store(out, lane, step * growth.rate)


@inner_kernel
def _draw_attributes(layout: ForestLayout, n_drawn: int, state: Array) -> tuple[Array, Array]:
    """Some attributes, and where the cells of each start in a histogram."""
    _, missing, _ = layout
    attributes = np.arange(len(missing)).astype(np.uint32)
    starts = np.zeros(n_drawn + 1, np.uint32)
    for place in range(n_drawn):
        draw_to(attributes, place, len(attributes), state)
        starts[place + 1] = starts[place] + missing[attributes[place]] + 1
    return attributes[:n_drawn], starts


@inner_kernel
def _draw_rows(training: Array, share: float, state: Array) -> Array:
    rows, n_drawn = np.empty_like(training), 0
    for row in training:
        rows[n_drawn] = row
        n_drawn += uniform(state) < share
    return rows[:n_drawn]


@kernel
def boost(
    codes: Array,
    by_row: Array,
    layout: ForestLayout,
    labels: Array,
    n_classes: int,
    training: Array,
    growth: Growth,
    space: Workspace,
    state: Array,
    scores: Array,
    gains: Array,
) -> tuple[Array, Array]:
    """Grow a tree on a draw of the `training` rows, best leaf first, and add it to all `scores`.

    Returns its nodes and values, and adds its splits' gains to `gains`.
    """
    rows = _draw_rows(training, growth.row_share, state)
    attributes, starts = _draw_attributes(layout, growth.n_attributes, state)
    _row_statistics(scores, labels, rows, _draw_directions(n_classes, state), space)
    histograms, spare = space.histograms, np.empty_like(rows)
    zero = zeros(histograms, LANES)
    _fill(histograms[0], by_row, attributes, starts, rows, space.statistics)
    nodes = np.empty((2 * growth.n_leaves - 1, 4), np.int32)
    leaves = [(0, 0, len(rows))]  # the node, and its range of rows
    splits = [_best_split(histograms[0], attributes, starts, layout, growth, state)]
    while len(leaves) < growth.n_leaves:
        old, new = 0, len(leaves)
        for leaf in range(len(leaves)):
            if splits[leaf][0] > splits[old][0]:
                old = leaf
        gain, attribute, low, high = splits[old]
        if attribute == LEAF:
            break
        gains[attribute] += gain
        node, first, last = leaves[old]
        child = 2 * len(leaves) - 1
        set_node(nodes, node, attribute, low, high, child)
        middle = partition(rows, first, last, codes[attribute], low, high, spare)
        smaller, larger = (child, first, middle), (child + 1, middle, last)
        if middle - first > last - middle:
            smaller, larger = larger, smaller
        leaves[old] = larger
        leaves.append(smaller)
        if len(leaves) == growth.n_leaves:
            break
        # The larger child's histogram is its parent's less the smaller one's.
        kept, fresh = histograms[old], histograms[new]
        _fill(fresh, by_row, attributes, starts, rows[smaller[1] : smaller[2]], space.statistics)
        for at in range(0, starts[-1] * LANES, LANES):
            store(kept, at, load(kept, at, zero) - load(fresh, at, zero))
        splits[old] = _best_split(kept, attributes, starts, layout, growth, state)
        splits.append(_best_split(fresh, attributes, starts, layout, growth, state))
    values = np.zeros((len(leaves), scores.shape[1]), np.float32)
    for leaf, (node, first, last) in enumerate(leaves):
        set_node(nodes, node, LEAF, 0, 0, leaf)
        _leaf_values(rows[first:last], labels, space.probabilities, growth, values[leaf])
    values = values[:, :n_classes].copy()
    add_tree(nodes, values, 0, codes, np.arange(len(scores)).astype(np.uint32), scores)
    return nodes[: 2 * len(leaves) - 1], values
