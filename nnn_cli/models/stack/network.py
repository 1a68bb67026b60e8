"""NNN-C as a component. Its penalty search gives the out-of-fold probabilities at no cost."""

from collections.abc import Mapping
from functools import partial
from typing import Self

import numpy as np

from nnn_cli.arrays import Array
from nnn_cli.models.encoding.columns import Column, as_numbers
from nnn_cli.models.encoding.count import log_probabilities
from nnn_cli.models.encoding.encode import Encoder
from nnn_cli.models.importances import attribute_shares
from nnn_cli.models.kernels.nnn import LANES
from nnn_cli.models.networks import piecewise
from nnn_cli.models.networks.ensemble import Ensemble, iteration_budget
from nnn_cli.models.networks.network import Architecture, class_scores
from nnn_cli.models.portable import softmax
from nnn_cli.models.stack.component import (
    OwnComponent,
    Training,
    cut_arrays,
    with_cuts,
    with_saved_cuts,
)
from nnn_cli.models.state import checked_array

_ALPHA = 2.0
_NETWORKS = 5
_EFFORT = 0.5  # of the iterations that NNN-C takes alone; more gained the stack nothing


class Networks(OwnComponent):
    def fit(self, training: Training, random: np.random.Generator) -> Array:
        labels, k = training.labels, training.n_classes
        numeric = (as_numbers(training.columns[i]) for i in training.encoder.numeric_places)
        encoder = with_cuts(training.encoder, [piecewise.choose_knots(x) for x in numeric])
        architecture = Architecture(
            encoder=encoder,
            knots=piecewise.knot_counts(encoder, linear=True),
            n_classes=k,
            m=LANES,
            alpha=_ALPHA,
            loss="cll",
            from_bayes=True,
            precondition=False,
            smooth=partial(log_probabilities, encoder, smoothing="m-estimate", weight=1.0),
        )
        rows = piecewise.design(encoder, training.columns, linear=True)
        weights = np.ones(len(labels))
        n_networks = min(_NETWORKS, training.n_groups)
        ensemble = Ensemble(
            architecture, rows, labels, weights, n_networks, training.n_jobs, random
        )
        search = ensemble.search(training.groups, _EFFORT)
        self._encoder = encoder
        self._table, self._output = ensemble.finish(search.l2, iteration_budget(k, _EFFORT))
        counts = piecewise.soft_counts(encoder, rows, labels, weights, k)
        self.importances = attribute_shares(encoder, counts, self._table * self._output)
        return search.out_of_fold

    def predict(self, columns: list[Column]) -> Array:
        rows = piecewise.design(self._encoder, columns, linear=True)
        return softmax(class_scores(self._table, self._output, _ALPHA, rows))

    def arrays(self) -> dict[str, Array]:
        by_network = self._output.reshape(-1, LANES)
        return {"table": self._table, "output": by_network} | cut_arrays(self._encoder)

    def restore(self, arrays: Mapping[str, Array], encoder: Encoder, n_classes: int) -> Self:
        self._encoder = with_saved_cuts(encoder, arrays)
        self._output = checked_array(arrays, "output", (None, LANES), np.float32).ravel()
        if not len(self._output):
            raise ValueError("NNN-C has no neurons.")
        shape = self._encoder.n_slots, n_classes, len(self._output)
        self._table = checked_array(arrays, "table", shape, np.float32)
        return self
