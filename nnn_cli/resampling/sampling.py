"""Drawing a share of the rows, in whole groups and with the classes in proportion."""

import numpy as np

from nnn_cli.arrays import Array
from nnn_cli.resampling.groups import unit_of_each_row


def draw_share(
    share: float,
    labels: Array,
    groups: Array | None,
    random: np.random.Generator,
    *,
    stratify: bool = True,
    every_class: bool = False,
) -> Array:
    """The places of about `share` of the rows. With equal generators, smaller shares are subsets.

    With `every_class`, one unit of each class is drawn before a second of any.
    """
    units = unit_of_each_row(len(labels), groups)
    sizes = np.bincount(units)
    order = random.permutation(len(sizes))
    if stratify:
        turns = _turns(_rarest_classes(labels, units)[order], offset=0 if every_class else 0.5)
        order = order[np.argsort(turns, kind="stable")]
    rows_so_far = np.cumsum(sizes[order])
    n_units = int(np.abs(rows_so_far - share * len(labels)).argmin()) + 1
    return np.flatnonzero(np.isin(units, order[:n_units]))


def _rarest_classes(labels: Array, units: Array) -> Array:
    """A unit is stratified by the rarest class among its rows."""
    rarest_first = np.argsort(np.bincount(labels)[labels], kind="stable")
    _, first_rows = np.unique(units[rarest_first], return_index=True)
    return np.asarray(labels[rarest_first[first_rows]])


def _turns(classes: Array, offset: float) -> Array:
    """When each unit is drawn, from 0 to 1: the units of a class are spaced evenly."""
    turns = np.empty(len(classes))
    for label in np.unique(classes):
        members = np.flatnonzero(classes == label)
        turns[members] = (np.arange(len(members)) + offset) / len(members)
    return turns
