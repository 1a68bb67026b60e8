"""Fitting the linear family a chunk of rows at a time."""

from collections.abc import Callable, Iterable, Iterator
from typing import IO, Any

import numpy as np

from nnn_cli.arrays import Array
from nnn_cli.errors import InputError, some
from nnn_cli.models.encoding.columns import read_labels
from nnn_cli.models.encoding.count import count
from nnn_cli.models.encoding.encode import Encoder
from nnn_cli.models.linear import sgd
from nnn_cli.models.weights import TrainingRows

_CHUNK_ROWS = 5_000

Rescaling = Callable[[Array], Array]  # from the counts to what multiplies w to give β


def in_chunks(rows: TrainingRows) -> Iterator[TrainingRows]:
    for first in range(0, len(rows.labels), _CHUNK_ROWS):
        yield rows.select(slice(first, first + _CHUNK_ROWS))


def places_among(classes: Array, y: Any, expected: int) -> Array:
    """Each label's place among sorted classes, which a chunk need not all have."""
    found, labels = read_labels(y, expected)
    unlisted = np.setdiff1d(found, classes)
    if len(unlisted):
        raise InputError(f"y holds {some(unlisted)}, which `classes` did not list. Add them.")
    return np.searchsorted(classes, found).astype(np.int32)[labels]


class StreamLearner:
    """The counts so far, and a stochastic descent that they rescale.

    With `rate` None, the step size is chosen on the first rows.
    """

    def __init__(
        self,
        encoder: Encoder,
        *,
        n_classes: int,
        loss: str,
        rate: float | None,
        random: np.random.Generator,
        start: Array | None,
    ) -> None:
        self.counts = np.zeros((encoder.n_slots, n_classes))
        self.losses: list[float] = []  # met during each pass
        self.n_rows = 0
        self._encoder = encoder
        self._random = random
        self._descent = sgd.Descent(encoder, n_classes, loss, rate or 0.0)
        if start is not None:
            self._descent.start_from(start)

    @property
    def table(self) -> Array:
        return self._descent.table

    def learn_chunk(self, chunk: TrainingRows, rescaling: Rescaling) -> None:
        """Count these rows, and take one pass over them in a random order."""
        shuffled = chunk.select(self._random.permutation(len(chunk.labels)))
        encoded = self._encode_and_count(shuffled)
        self._learn_pass([encoded], rescaling(self.counts))

    def learn_all(
        self, chunks: Iterable[TrainingRows], file: IO[bytes], passes: int, rescaling: Rescaling
    ) -> None:
        """Read the chunks once, to count them and to fill `file`; then take passes over that."""
        spool = sgd.Spool(file, self._random)
        for chunk in chunks:
            spool.write(self._encode_and_count(chunk))
        scale = rescaling(self.counts)
        for _ in range(passes):
            self._learn_pass(spool.mixtures(), scale)

    def _encode_and_count(self, chunk: TrainingRows) -> sgd.Encoded:
        codes = self._encoder.encode(chunk.columns)
        n_classes = self.counts.shape[1]
        self.counts += count(self._encoder, codes, chunk.labels, chunk.weights, n_classes)
        self.n_rows += len(chunk.labels)
        return sgd.Encoded(codes, chunk.labels, chunk.weights)

    def _learn_pass(self, pieces: Iterable[sgd.Encoded], scale: Array) -> None:
        descent, loss = self._descent, 0.0
        for piece in pieces:
            if not descent.rate:
                descent.rate = sgd.choose_rate(self._encoder, piece, scale, descent.loss)
            loss += descent.learn(piece, scale)
        self.losses.append(loss)
