"""Gradient-boosted trees: one model without each fold, stopped together and averaged."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Self

import numpy as np

from nnn_cli.arrays import Array
from nnn_cli.models.encoding.columns import Column
from nnn_cli.models.encoding.encode import Encoder
from nnn_cli.models.folds import deal_folds
from nnn_cli.models.importances import as_shares
from nnn_cli.models.kernels import boosting as kernels
from nnn_cli.models.kernels.boosting import LANES, Growth, Workspace
from nnn_cli.models.kernels.jit import map_threads
from nnn_cli.models.kernels.simd import aligned_zeros, padded
from nnn_cli.models.kernels.trees import LEAF
from nnn_cli.models.portable import log, softmax
from nnn_cli.models.rules import check_memory
from nnn_cli.models.stack.component import OwnComponent, Training, held_out_loss
from nnn_cli.models.stack.thrift import thrifty_folds
from nnn_cli.models.stack.trees import Tree, Trees, fine_encoder, layout_of, random_state

_STAGE = 20  # rounds between two looks at the rows left out


def usual_growth(n_rows: int, n_attributes: int, n_classes: int) -> Growth:
    """Larger tables get larger trees and finer thresholds."""
    drawn = max(n_attributes / 2, min(8, 0.75 * n_attributes))
    return Growth(
        rate=0.05 if n_classes == 2 else 0.1,  # with two classes, both scores move the same odds
        n_leaves=int(np.clip(0.4 * np.sqrt(n_rows), 6, 64)),
        smallest_leaf=int(np.clip(n_rows // 1500, 3, 20)),
        l2=1.0,
        row_share=0.7,
        n_attributes=int(np.ceil(min(drawn, 4 * np.sqrt(n_attributes)))),
        n_thresholds=int(np.clip(n_rows // 200, 6, 64)),
        noise=0.7,
    )


@dataclass(frozen=True)
class BoostingRecipe:
    growth: Callable[[int, int, int], Growth] = usual_growth
    n_folds: int = 5
    most_stages: int = 40
    patience: int = 2  # stages without a gain before boosting ends
    rows_a_bin: int = 16  # on a short table; fewer bins are quicker to search


def _both_ways(codes: Array) -> tuple[Array, Array]:
    return codes, np.ascontiguousarray(codes.T)


class _BoostedModel:
    """One model, and its scores for all rows, those that it leaves out included."""

    def __init__(
        self,
        training: Training,
        encoder: Encoder,
        codes: tuple[Array, Array],
        left_out: Array,
        growth: Growth,
        state: Array,
    ) -> None:
        labels, k = training.labels, training.n_classes
        shape = len(labels), padded(k, LANES)
        rows = np.flatnonzero(~left_out).astype(np.uint32)
        n_cells = int(np.sort(encoder.n_known)[-growth.n_attributes :].sum()) + growth.n_attributes
        check_memory(4 * LANES * growth.n_leaves * n_cells, "Boosting's histograms")
        space = Workspace(
            probabilities=aligned_zeros(shape, np.float32),
            statistics=aligned_zeros((len(labels), LANES), np.float32),
            histograms=aligned_zeros((growth.n_leaves, n_cells, LANES), np.float32),
        )
        self._arguments = (*codes, layout_of(encoder), labels, k, rows, growth, space, state)
        # The first tree is one leaf, which holds the prior.
        prior = log(np.bincount(labels[rows], minlength=k) + 0.5).astype(np.float32)
        self.trees: list[Tree] = [(np.array([[LEAF, 0, 0, 0]], np.int32), prior[None])]
        self.scores = aligned_zeros(shape, np.float32)
        self.scores[:, :k] = prior
        self.scores[:, k:] = -1e30  # the padding gets no probability
        self.gains = np.zeros(len(encoder.attributes))

    def advance(self) -> None:
        for _ in range(_STAGE):
            self.trees.append(kernels.boost(*self._arguments, self.scores, self.gains))


class Boosting(OwnComponent):
    """The folds' models grow in step, until their loss on the rows left out stops falling."""

    def __init__(self, recipe: BoostingRecipe) -> None:
        self._recipe = recipe

    def deal(self, training: Training, random: np.random.Generator) -> Array:
        n_folds = min(thrifty_folds(self._recipe.n_folds, len(training.labels)), training.n_groups)
        return deal_folds(training.labels, training.groups, n_folds, random)

    def fit(self, training: Training, random: np.random.Generator) -> Array:
        return self.fit_folds(training, self.deal(training, random), random)

    def fit_folds(
        self,
        training: Training,
        folds: Array,
        random: np.random.Generator,
        last_columns_without: Callable[[Array], list[Column]] | None = None,
    ) -> Array:
        """`last_columns_without` replaces those, for the model that leaves out the marked rows."""
        labels, k, n_folds = training.labels, training.n_classes, int(folds.max()) + 1
        encoder = fine_encoder(
            training, int(np.clip(len(labels) // self._recipe.rows_a_bin, 32, 256))
        )
        growth = self._recipe.growth(len(labels), len(training.columns), k)
        codes, boosters = _both_ways(encoder.encode(training.columns)[1:]), []
        for fold in range(n_folds):
            if last_columns_without and (last := last_columns_without(folds == fold)):
                own = Encoder(encoder.attributes[-len(last) :]).encode(last)[1:]
                codes = _both_ways(np.vstack([codes[0][: -len(last)], own]))
            state = random_state(random)
            boosters.append(_BoostedModel(training, encoder, codes, folds == fold, growth, state))
        scores = np.empty((len(labels), k))
        lowest, best_stage, out_of_fold = np.inf, 0, scores
        for stage in range(1, self._recipe.most_stages + 1):
            map_threads(_BoostedModel.advance, boosters, training.n_jobs)
            for fold, booster in enumerate(boosters):
                scores[folds == fold] = booster.scores[folds == fold, :k]
            probabilities = softmax(scores)
            if (loss := held_out_loss(probabilities, labels)) < lowest - 1e-4:
                lowest, best_stage, out_of_fold = loss, stage, probabilities
            elif stage - best_stage >= self._recipe.patience:
                break
        trees = [tree for booster in boosters for tree in booster.trees[: 1 + best_stage * _STAGE]]
        self._trees = Trees.joined(encoder, trees, 1 / n_folds)
        self.importances = as_shares(np.sum([booster.gains for booster in boosters], axis=0))
        return out_of_fold

    def predict(self, columns: list[Column]) -> Array:
        return softmax(self._trees.sums(columns))

    def arrays(self) -> dict[str, Array]:
        return self._trees.arrays()

    def restore(self, arrays: Mapping[str, Array], encoder: Encoder, n_classes: int) -> Self:
        self._trees = Trees.restored(arrays, encoder, n_classes)
        return self
