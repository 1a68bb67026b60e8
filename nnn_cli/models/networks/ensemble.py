"""NNN-C's networks together: the search for their penalty, and their joint hidden layer."""

from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np
from scipy import sparse

from nnn_cli.arrays import Array
from nnn_cli.models.folds import deal_folds
from nnn_cli.models.kernels.jit import map_threads
from nnn_cli.models.kernels.nnn import LANES
from nnn_cli.models.kernels.simd import padded
from nnn_cli.models.networks.network import Architecture, HiddenLayerNetwork, Sample, class_scores
from nnn_cli.models.portable import softmax
from nnn_cli.models.rules import check_memory

_PENALTIES = (100, 30, 10, 3, 1, 0.3, 0.1, 0.03, 0.01)
_ITERATIONS = 100  # on all rows
_TRIAL_SHARE = 0.3  # of those, at each penalty, going on from the one before
_MANY_CLASSES = 20
_PATIENCE = 2  # penalties without a gain before the search ends
_THREAD_WORK = 3_000_000  # multiplications in a pass, below which threads only wait for Python


class ChosenPenalty(NamedTuple):
    l2: float
    out_of_fold: Array  # each row's probabilities from the network that left it out


def iteration_budget(n_classes: int, effort: float = 1.0) -> int:
    """A pass costs in proportion to the classes, so where they are many, there are fewer passes."""
    return max(30, round(_ITERATIONS * effort * min(1, _MANY_CLASSES / n_classes)))


def _held_out_loss(probabilities: Array, labels: Array, weights: Array) -> float:
    """The Brier score plus half the expected error, which alone would be too noisy."""
    right = probabilities[np.arange(len(labels)), labels]
    brier = (probabilities**2).sum(axis=1) - 2 * right + 1
    return float((weights * (brier + (1 - right) / 2)).sum())


@dataclass
class Ensemble:
    """Networks in training. Each runs on a thread by itself, so `n_jobs` changes no bit."""

    architecture: Architecture
    rows: sparse.csr_array
    labels: Array
    weights: Array
    n_networks: int
    n_jobs: int | None
    random: np.random.Generator

    def __post_init__(self) -> None:
        width = self.architecture.n_classes * padded(self.architecture.m, LANES)
        copies = 25 * self.n_networks  # each network's tables, and its history in L-BFGS
        check_memory(4 * copies * self.architecture.encoder.n_slots * width, "NNN-C")
        if self.rows.nnz * width < _THREAD_WORK:
            self.n_jobs = 1
        self.iterations = 0  # of all networks
        self._networks = [
            HiddenLayerNetwork(self.architecture, self.random) for _ in range(self.n_networks)
        ]

    def _descend(self, l2: float, max_iter: int) -> None:
        descend = partial(HiddenLayerNetwork.descend, l2=l2, max_iter=max_iter)
        self.iterations += sum(map_threads(descend, self._networks, self.n_jobs))

    def search(self, groups: Array, effort: float = 1.0) -> ChosenPenalty:
        """Lower the penalty while that helps on rows left out. The networks keep its weights."""
        labels, weights = self.labels, self.weights
        folds = deal_folds(labels, groups, self.n_networks, self.random)
        for fold, network in enumerate(self._networks):
            kept = folds != fold
            network.set_rows(
                Sample(self.architecture, self.rows[kept], labels[kept], weights[kept])
            )
        left_out = [self.rows[folds == fold] for fold in range(self.n_networks)]
        scores = np.zeros((len(labels), self.architecture.n_classes))
        lowest, best_step, best_probabilities = np.inf, 0, softmax(scores)
        best_weights = [network.x for network in self._networks]
        trial = round(_TRIAL_SHARE * iteration_budget(self.architecture.n_classes, effort))
        for step, l2 in enumerate(_PENALTIES):
            self._descend(l2, trial)
            for fold, network in enumerate(self._networks):
                table, w = network.coefficients()
                scores[folds == fold] = class_scores(
                    table, w, self.architecture.alpha, left_out[fold]
                )
            probabilities = softmax(scores)
            loss = _held_out_loss(probabilities, labels, weights)
            if loss < lowest:
                lowest, best_step, best_probabilities = loss, step, probabilities
                best_weights = [network.x for network in self._networks]
            elif step - best_step >= _PATIENCE:
                break
        for network, x in zip(self._networks, best_weights, strict=True):
            network.x = x
        return ChosenPenalty(float(_PENALTIES[best_step]), best_probabilities)

    def finish(self, l2: float, max_iter: int) -> tuple[Array, Array]:
        """Train on all rows. Returns the (slot, class, neuron) table and the output weights."""
        sample = Sample(self.architecture, self.rows, self.labels, self.weights)
        for network in self._networks:
            network.set_rows(sample)
        self._descend(l2, max_iter)
        tables, outputs = zip(*(network.coefficients() for network in self._networks), strict=True)
        return np.concatenate(tables, axis=2), np.concatenate(outputs) / np.float32(len(tables))
