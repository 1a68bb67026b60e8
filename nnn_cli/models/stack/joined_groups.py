"""Keeping the copies of a row on one side of the stack's inner splits."""

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from nnn_cli.arrays import Array


def with_equal_rows_joined(groups: Array, rows: Array) -> Array:
    """The groups, joined wherever they hold equal rows, unless that would leave only one."""
    _, firsts, places = np.unique(rows, return_index=True, return_inverse=True)
    links = np.ones(len(rows)), (groups, groups[firsts[places]])
    graph = sparse.coo_array(links, shape=(groups.max() + 1,) * 2)
    n_joined, joined = connected_components(graph, directed=False)
    return np.asarray(joined[groups]) if n_joined > 1 else groups
