"""What the forest and the boosted trees share: the nodes' layout, prediction, and random draws.

A node is four integers. A row goes to the node CHILD if its code for ATTRIBUTE lies from LOW to
HIGH, and otherwise to the one after it. In a leaf, ATTRIBUTE is LEAF and CHILD is a row of values.
"""

import numpy as np

from nnn_cli.arrays import Array
from nnn_cli.models.kernels.jit import inner_kernel, kernel

ATTRIBUTE, LOW, HIGH, CHILD = range(4)
LEAF = -1


@inner_kernel
def uniform(state: Array) -> float:
    """A draw from [0, 1) by SplitMix64, whose state is one uint64."""
    state[0] += np.uint64(0x9E3779B97F4A7C15)
    mixed = state[0]
    mixed = (mixed ^ (mixed >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    mixed = (mixed ^ (mixed >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return float(np.int64(mixed >> np.uint64(11))) * 2.0**-53


@inner_kernel
def draw_to(items: Array, place: int, end: int, state: Array) -> None:
    """Swap a random one of items[place:end] into `place`."""
    other = place + int(uniform(state) * (end - place))
    items[place], items[other] = items[other], items[place]


@inner_kernel
def set_node(nodes: Array, node: int, attribute: int, low: int, high: int, child: int) -> None:
    nodes[node, ATTRIBUTE] = attribute
    nodes[node, LOW] = low
    nodes[node, HIGH] = high
    nodes[node, CHILD] = child


@inner_kernel
def partition(
    rows: Array, first: int, last: int, codes: Array, low: int, high: int, spare: Array
) -> int:
    """Move those of rows[first:last] whose code is in range to the front. Returns their end."""
    inside, outside = np.uint64(first), np.uint64(0)
    for at in range(np.uint64(first), np.uint64(last)):
        row = rows[at]
        # Writing to both sides spares a branch that cannot be predicted.
        rows[inside], spare[outside] = row, row
        is_inside = np.uint64(np.uint64(codes[row] - low) <= np.uint64(high - low))
        inside += is_inside
        outside += np.uint64(1) - is_inside
    for at in range(outside):
        rows[inside + at] = spare[at]
    return int(np.int64(inside))


@kernel
def add_tree(
    nodes: Array, values: Array, root: int, codes: Array, rows: Array, scores: Array
) -> None:
    """Add a tree's values to the scores of `rows`, which are reordered."""
    spare = np.empty_like(rows)
    pending = [(np.int64(root), 0, len(rows))]
    while pending:
        node, first, last = pending.pop()
        child = np.int64(nodes[node, CHILD])
        if nodes[node, ATTRIBUTE] == LEAF:
            for at in range(np.uint64(first), np.uint64(last)):
                for label in range(values.shape[1]):
                    scores[rows[at], label] += values[child, label]
            continue
        column = codes[nodes[node, ATTRIBUTE]]
        middle = partition(rows, first, last, column, nodes[node, LOW], nodes[node, HIGH], spare)
        if middle < last:
            pending.append((child + 1, middle, last))
        if first < middle:
            pending.append((child, first, middle))


@kernel
def add_trees(nodes: Array, values: Array, roots: Array, codes: Array, scores: Array) -> None:
    for root in roots:
        add_tree(nodes, values, root, codes, np.arange(len(scores)).astype(np.uint32), scores)
