"""Fitting the linear family a chunk of rows at a time."""

from collections.abc import Callable, Iterable, Iterator
from typing import IO, Any, NamedTuple

import numpy as np

from nnn_cli.arrays import Array
from nnn_cli.errors import InputError, some
from nnn_cli.models.encoding.columns import Column, read_labels, select_rows
from nnn_cli.models.encoding.count import count
from nnn_cli.models.encoding.encode import Encoder
from nnn_cli.models.linear import sgd

_CHUNK_ROWS = 5_000

Rescaling = Callable[[Array], Array]  # from the counts to what multiplies w to give β


class Chunk(NamedTuple):
    columns: list[Column]
    labels: Array


def in_chunks(columns: list[Column], labels: Array) -> Iterator[Chunk]:
    for first in range(0, len(labels), _CHUNK_ROWS):
        rows = slice(first, first + _CHUNK_ROWS)
        yield Chunk(select_rows(columns, rows), labels[rows])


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

    def learn_chunk(self, chunk: Chunk, rescaling: Rescaling) -> None:
        """Count these rows, and take one pass over them in a random order."""
        order = self._random.permutation(len(chunk.labels))
        shuffled = Chunk(select_rows(chunk.columns, order), chunk.labels[order])
        codes = self._encode_and_count(shuffled)
        self._learn_pass([(codes, shuffled.labels)], rescaling(self.counts))

    def learn_all(
        self, chunks: Iterable[Chunk], file: IO[bytes], passes: int, rescaling: Rescaling
    ) -> None:
        """Read the chunks once, to count them and to fill `file`; then take passes over that."""
        spool = sgd.Spool(file, self._random)
        for chunk in chunks:
            spool.write(self._encode_and_count(chunk), chunk.labels)
        scale = rescaling(self.counts)
        for _ in range(passes):
            self._learn_pass(spool.mixtures(), scale)

    def _encode_and_count(self, chunk: Chunk) -> Array:
        codes = self._encoder.encode(chunk.columns)
        self.counts += count(self._encoder, codes, chunk.labels, self.counts.shape[1])
        self.n_rows += len(chunk.labels)
        return codes

    def _learn_pass(self, pieces: Iterable[tuple[Array, Array]], scale: Array) -> None:
        descent, loss = self._descent, 0.0
        for codes, labels in pieces:
            if not descent.rate:
                descent.rate = sgd.choose_rate(self._encoder, codes, labels, scale, descent.loss)
            loss += descent.learn(codes, labels, scale)
        self.losses.append(loss)
