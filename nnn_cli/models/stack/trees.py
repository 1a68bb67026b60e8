"""Many trees as flat arrays, and the fine bins on which they are grown."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from nnn_cli.arrays import Array
from nnn_cli.models.encoding.columns import Column, as_numbers
from nnn_cli.models.encoding.discretize import midpoints
from nnn_cli.models.encoding.encode import Encoder
from nnn_cli.models.kernels import trees as kernels
from nnn_cli.models.kernels.forest import ForestLayout
from nnn_cli.models.kernels.trees import ATTRIBUTE, CHILD, LEAF
from nnn_cli.models.stack.component import Training, cut_arrays, with_cuts, with_saved_cuts
from nnn_cli.models.state import checked_array

Tree = tuple[Array, Array]  # nodes, as in kernels/trees.py, and their leaves' values


def _fine_cuts(values: Array, n_bins: int) -> Array:
    """Cuts midway between values. A common value counts by the root of its rows, to spare bins."""
    distinct, counts = np.unique(values[~np.isnan(values)], return_counts=True)
    before = np.arange(len(distinct) - 1)
    if len(distinct) > n_bins:
        reached = np.cumsum(np.sqrt(counts))
        wanted = reached[-1] * np.arange(1, n_bins) / n_bins
        before = np.unique(np.searchsorted(reached[:-2], wanted))
    return midpoints(distinct[before], distinct[before + 1])


def fine_encoder(training: Training, n_bins: int) -> Encoder:
    numeric = (as_numbers(training.columns[place]) for place in training.encoder.numeric_places)
    return with_cuts(training.encoder, [_fine_cuts(values, n_bins) for values in numeric])


def layout_of(encoder: Encoder) -> ForestLayout:
    is_numeric = np.array([attribute.is_numeric for attribute in encoder.attributes])
    return encoder.offsets[1:-1], encoder.n_known.astype(np.int64), is_numeric


def random_state(random: np.random.Generator) -> Array:
    """A state for the kernels' own generator."""
    return random.integers(2**64, size=1, dtype=np.uint64)


@dataclass(frozen=True)
class Trees:
    """Trees whose values are summed. Children and leaves are numbered across all trees."""

    encoder: Encoder
    nodes: Array
    values: Array
    roots: Array

    @classmethod
    def joined(cls, encoder: Encoder, trees: Sequence[Tree], factor: float) -> Self:
        """All the trees, with their values multiplied by `factor`."""
        n_nodes = np.array([len(nodes) for nodes, _ in trees])
        n_values = np.array([len(values) for _, values in trees])
        roots, first_values = np.cumsum(n_nodes) - n_nodes, np.cumsum(n_values) - n_values
        nodes = np.concatenate([nodes for nodes, _ in trees])
        nodes[:, CHILD] += np.where(
            nodes[:, ATTRIBUTE] == LEAF,
            np.repeat(first_values.astype(np.int32), n_nodes),
            np.repeat(roots.astype(np.int32), n_nodes),
        )
        values = np.concatenate([values for _, values in trees])
        values *= np.float32(factor)
        return cls(encoder, nodes, values, roots)

    def sums(self, columns: list[Column]) -> Array:
        codes = self.encoder.encode(columns)[1:]
        scores = np.zeros((codes.shape[1], self.values.shape[1]), np.float32)
        kernels.add_trees(self.nodes, self.values, self.roots, codes, scores)
        return scores.astype(np.float64)

    def arrays(self) -> dict[str, Array]:
        own = {"nodes": self.nodes, "values": self.values, "roots": self.roots}
        return own | cut_arrays(self.encoder)

    @classmethod
    def restored(cls, arrays: Mapping[str, Array], encoder: Encoder, n_classes: int) -> Self:
        nodes = checked_array(arrays, "nodes", (None, 4), np.int32)
        values = checked_array(arrays, "values", (None, n_classes), np.float32)
        roots = checked_array(arrays, "roots", (None,), np.int64)
        attribute, child = nodes[:, ATTRIBUTE], nodes[:, CHILD]
        good_leaf = (attribute == LEAF) & (child >= 0) & (child < len(values))
        # A child comes after its parent, so every path ends.
        good_child = (child > np.arange(len(nodes))) & (child < len(nodes) - 1)
        good_split = good_child & (attribute >= 0) & (attribute < len(encoder.attributes))
        good_root = (roots >= 0) & (roots < len(nodes))
        if not ((good_leaf | good_split).all() and good_root.all() and len(roots)):
            raise ValueError("A tree points outside itself.")
        return cls(with_saved_cuts(encoder, arrays), nodes, values, roots)
