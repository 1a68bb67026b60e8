"""Extremely randomized trees, each grown without some of the rows."""

from collections.abc import Mapping
from typing import Self

import numpy as np

from nnn_cli.arrays import Array
from nnn_cli.models.encoding.columns import Column
from nnn_cli.models.encoding.encode import Encoder
from nnn_cli.models.importances import as_shares
from nnn_cli.models.kernels import forest as kernels
from nnn_cli.models.kernels.jit import map_threads
from nnn_cli.models.kernels.trees import add_tree
from nnn_cli.models.stack.component import OwnComponent, Training
from nnn_cli.models.stack.trees import Tree, Trees, fine_encoder, layout_of, random_state

_BINS = 1024
_ROUNDS = 50
_FOLDS = 4
_LARGE = 10_000  # rows; beyond that, small nodes are not split, which bounds the size of a tree


def _positions(encoder: Encoder) -> Array:
    """Per slot, where a numeric bin lies, from about 0 to 1. Thresholds are uniform in these."""
    positions = np.zeros(encoder.n_slots)
    for place in encoder.numeric_places:
        cuts = np.array(encoder.attributes[place].cuts) / 4  # so that no difference overflows
        middles = np.linspace(0, 1, len(cuts) + 1)
        if len(cuts) > 1 and cuts[-1] > cuts[0]:
            scaled = (cuts - cuts[0]) / (cuts[-1] - cuts[0])
            edges = np.concatenate([[-scaled[1]], scaled, [2 - scaled[-2]]])
            middles = (edges[:-1] + edges[1:]) / 2
        first = encoder.offsets[place + 1]
        positions[first : first + len(middles)] = middles
    return positions


class Forest(OwnComponent):
    """The trees come in rounds. A round deals the rows into folds and grows a tree without each."""

    def fit(self, training: Training, random: np.random.Generator) -> Array:
        labels, n_attributes = training.labels, len(training.columns)
        encoder = fine_encoder(training, _BINS)
        codes = encoder.encode(training.columns)[1:]
        layout, positions = layout_of(encoder), _positions(encoder)
        n_tried = int(np.ceil(min(n_attributes / 3, 3 * np.sqrt(n_attributes))))
        n_folds = min(_FOLDS, training.n_groups)
        by_class = np.argsort(labels, kind="stable").astype(np.uint32)
        votes = np.zeros((len(labels), training.n_classes), np.float32)
        gains = np.zeros((n_folds, n_attributes))

        def grow(task: tuple[int, Array, Array]) -> Tree:
            fold, left_out, state = task
            nodes, values = kernels.grow(
                codes,
                layout,
                positions,
                labels,
                training.n_classes,
                by_class[~left_out],
                n_tried,
                max(2, 2 * len(labels) // _LARGE),
                state,
                gains[fold],
            )
            add_tree(nodes, values, 0, codes, by_class[left_out], votes)
            return nodes, values

        trees = []
        for _ in range(_ROUNDS):
            folds = (random.permutation(training.n_groups) % n_folds)[training.groups[by_class]]
            tasks = [(fold, folds == fold, random_state(random)) for fold in range(n_folds)]
            trees += map_threads(grow, tasks, training.n_jobs)
        self._trees = Trees.joined(encoder, trees, 1 / len(trees))
        self.importances = as_shares(np.maximum(gains.sum(axis=0), 0))
        return votes.astype(np.float64) / _ROUNDS

    def predict(self, columns: list[Column]) -> Array:
        return self._trees.sums(columns)

    def arrays(self) -> dict[str, Array]:
        return self._trees.arrays()

    def restore(self, arrays: Mapping[str, Array], encoder: Encoder, n_classes: int) -> Self:
        self._trees = Trees.restored(arrays, encoder, n_classes)
        return self
