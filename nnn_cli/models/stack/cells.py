"""Cutting space into cells, so that a kernel machine in each keeps the cost linear in the rows."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from nnn_cli.arrays import Array
from nnn_cli.models.stack.thrift import thrift

MOST_ROWS = 2400  # on which one machine is trained
_OWN_ROWS = 1600  # the most that lie in one cell, once there are several
_DIRECTION_ROWS = 2000


class Region(NamedTuple):
    rows: Array  # those that lie in it, and then the nearest ones outside
    n_own: int


def _widest_direction(points: Array, random: np.random.Generator) -> Array:
    """Roughly the first principal component, by power iteration."""
    centred = points - points.mean(axis=0)
    direction = random.standard_normal(points.shape[1], np.float32)
    for _ in range(10):
        direction = centred.T @ (centred @ direction)
        direction /= np.linalg.norm(direction) + np.float32(1e-30)
    return np.asarray(direction)


@dataclass(frozen=True)
class Partition:
    """A full binary tree of planes, level by level: plane i's children are 2i + 1 and 2i + 2."""

    normals: Array
    offsets: Array

    def cell_of(self, points: Array) -> Array:
        nodes = np.zeros(len(points), np.int64)
        for _ in range(len(self.offsets).bit_length()):
            above = np.einsum("ij,ij->i", points, self.normals[nodes]) > self.offsets[nodes]
            nodes = 2 * nodes + 1 + above
        return nodes - len(self.offsets)


def divide(points: Array, random: np.random.Generator) -> tuple[Partition, list[Region]]:
    """Halve the rows across their widest direction until each cell is small."""
    n_rows = len(points)
    most_rows, own_rows = int(MOST_ROWS / thrift(n_rows)), _OWN_ROWS / thrift(n_rows)
    depth = 0 if n_rows <= most_rows else int(np.ceil(np.log2(n_rows / own_rows)))
    # Each cell comes with its rows' squared distances from it, which are 0 for its own.
    level = [(Region(np.arange(n_rows), n_rows), np.zeros(n_rows))]
    normals, offsets = [], []
    for _ in range(depth):
        halves = []
        for cell, distances in level:
            sample = random.choice(cell.rows[: cell.n_own], _DIRECTION_ROWS)
            normals.append(_widest_direction(points[sample], random))
            heights = points[cell.rows] @ normals[-1]
            order = np.argsort(heights[: cell.n_own], kind="stable")
            middle = cell.n_own // 2
            offsets.append(heights[order[middle - 1 : middle + 1]].mean())
            above = heights - offsets[-1]
            halves.append(_half(cell, order[:middle], distances + np.maximum(above, 0) ** 2))
            halves.append(_half(cell, order[middle:], distances + np.minimum(above, 0) ** 2))
        level = halves
    partition = Partition(
        np.array(normals, np.float32).reshape(len(normals), points.shape[1]),
        np.array(offsets, np.float32),
    )
    return partition, [Region(cell.rows[:most_rows], cell.n_own) for cell, _ in level]


def _half(cell: Region, own: Array, distances: Array) -> tuple[Region, Array]:
    """The cell of the rows at the places `own`, with as many near rows as any part of it needs."""
    keys = distances.copy()
    keys[own] = -1
    nearest = np.argsort(keys, kind="stable")[: len(own) + MOST_ROWS]
    return Region(cell.rows[nearest], len(own)), distances[nearest]
