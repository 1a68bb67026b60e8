"""What the checks share. Each raises one of `MALFORMED` if a model fails it."""

import struct

import numpy as np
from numpy.typing import ArrayLike

MALFORMED = (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, struct.error)


def require(condition: object) -> None:
    if not condition:
        raise ValueError("A model points outside itself.")


def require_below(indices: ArrayLike, end: int, start: int = 0) -> None:
    given = np.asarray(indices)
    require(
        not given.size or (given.dtype.kind in "iu" and start <= given.min() <= given.max() < end)
    )


def require_a_tree(children: ArrayLike, n_nodes: int) -> None:
    """No walk from the root, which is node 0, can leave the nodes or come back to one."""
    require(n_nodes > 0)
    require_below(children, n_nodes, start=1)
    require(len(np.unique(children)) == np.size(children))
