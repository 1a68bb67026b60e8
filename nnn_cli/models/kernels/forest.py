"""Growing one extremely randomized tree (Geurts, Ernst and Wehenkel) on integer codes.

A node's rows stay sorted by class, so that a class's count on one side of a split is a plain sum.
"""

import numpy as np

from nnn_cli.arrays import Array
from nnn_cli.models.kernels.jit import inner_kernel, kernel
from nnn_cli.models.kernels.trees import LEAF, draw_to, partition, set_node, uniform

# Per attribute: its first slot, its code for missing, and whether it is numeric.
ForestLayout = tuple[Array, Array, Array]


@inner_kernel
def _gather(column: Array, rows: Array, first: int, size: int, found: Array) -> bool:
    """Copy the rows' codes. Returns whether they differ."""
    one, differences = column[rows[first]], 0
    for at in range(np.uint64(size)):
        code = column[rows[np.uint64(first) + at]]
        found[at] = code
        differences |= code ^ one
    return differences != 0


@inner_kernel
def _random_range(
    found: Array, size: int, missing: int, positions: Array, first_slot: int, state: Array
) -> tuple[int, int]:
    """The codes on one side of a threshold that is uniform between the extreme positions."""
    lowest, highest = np.uint16(missing), np.uint16(0)
    for at in range(np.uint64(size)):
        lowest = min(lowest, found[at])
        highest = max(highest, found[at] if found[at] < missing else np.uint16(0))
    below, above = np.int64(lowest), np.int64(highest)
    if below >= above:  # only being missing tells these rows apart
        return 0, missing - 1
    share = uniform(state)
    threshold = (1 - share) * positions[first_slot + below] + share * positions[first_slot + above]
    while above - below > 1:
        middle = (below + above) >> 1
        is_below = positions[first_slot + middle] <= threshold
        below = middle if is_below else below
        above = above if is_below else middle
    # Missing cells lie outside either range, so they go to a random side.
    if uniform(state) < 0.5:
        return 0, int(below)
    return int(above), missing - 1


@inner_kernel
def _purity(found: Array, ends: Array, n_present: int, low: int, high: int) -> float:
    """Σ count² / rows over both sides, which rises as Gini's impurity falls."""
    n_inside, inside_squares, outside_squares, first = 0, 0, 0, 0
    start, span = np.uint16(low), np.uint16(high - low)
    for present in range(n_present):
        inside = np.int32(0)
        for at in range(np.uint64(first), np.uint64(ends[present])):
            inside = np.int32(inside + (np.uint16(found[at] - start) <= span))
        n_inside += int(inside)
        inside_squares += int(inside) ** 2
        outside_squares += (ends[present] - first - inside) ** 2
        first = ends[present]
    return inside_squares / n_inside + outside_squares / (first - n_inside)


@inner_kernel
def _class_ends(labels: Array, rows: Array, first: int, last: int, ends: Array) -> int:
    """Where each class ends among the node's rows. Returns how many classes there are."""
    n_present = 0
    for at in range(first + 1, last):
        ends[n_present] = at - first
        n_present += labels[rows[at]] != labels[rows[at - 1]]
    ends[n_present] = last - first
    return n_present + 1


@kernel
def grow(
    codes: Array,
    layout: ForestLayout,
    positions: Array,
    labels: Array,
    n_classes: int,
    rows: Array,
    n_tried: int,
    smallest_split: int,
    state: Array,
    gains: Array,
) -> tuple[Array, Array]:
    """The nodes and values of a tree on `rows`, which are sorted by class.

    Each node takes the best of one random split on each of `n_tried` attributes, and adds its fall
    in impurity to `gains`. The first values are the identity, for leaves of one class.
    """
    first_slots, missing, is_numeric = layout
    nodes = np.empty((2 * len(rows), 4), np.int32)
    values = np.zeros((n_classes + len(rows) // 2, n_classes), np.float32)
    for label in range(n_classes):
        values[label, label] = 1
    n_nodes, n_values = 1, n_classes
    found, spare = np.empty(len(rows), np.uint16), np.empty_like(rows)
    ends = np.empty(n_classes, np.int64)
    attributes = np.arange(len(codes))  # those known to be constant in a node come first
    pending = [(0, 0, len(rows), 0)]
    while pending:
        node, first, last, n_constant = pending.pop()
        if labels[rows[first]] == labels[rows[last - 1]]:
            set_node(nodes, node, LEAF, 0, 0, labels[rows[first]])
            continue
        size, n_present = last - first, _class_ends(labels, rows, first, last, ends)
        best, best_low, best_high, highest = LEAF, 0, 0, 0.0
        place = n_constant
        while size >= smallest_split and place < min(len(codes), n_constant + n_tried):
            draw_to(attributes, place, len(codes), state)
            attribute = attributes[place]
            place += 1
            if not _gather(codes[attribute], rows, first, size, found):
                attributes[place - 1], attributes[n_constant] = attributes[n_constant], attribute
                n_constant += 1
                continue
            if is_numeric[attribute]:
                low, high = _random_range(
                    found, size, missing[attribute], positions, first_slots[attribute], state
                )
            else:
                low = high = found[int(uniform(state) * size)].item()
            purity = _purity(found, ends, n_present, low, high)
            if purity > highest:
                best, best_low, best_high, highest = attribute, low, high, purity
        if best == LEAF:
            for at in range(first, last):
                values[n_values, labels[rows[at]]] += 1 / size
            set_node(nodes, node, LEAF, 0, 0, n_values)
            n_values += 1
            continue
        squares = ends[0] ** 2
        for present in range(1, n_present):
            squares += (ends[present] - ends[present - 1]) ** 2
        gains[best] += highest - squares / size
        middle = partition(rows, first, last, codes[best], best_low, best_high, spare)
        set_node(nodes, node, best, best_low, best_high, n_nodes)
        pending.append((n_nodes + 1, middle, last, n_constant))
        pending.append((n_nodes, first, middle, n_constant))
        n_nodes += 2
    return nodes[:n_nodes].copy(), values[:n_values].copy()
