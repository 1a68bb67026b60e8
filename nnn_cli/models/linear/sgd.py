"""Stochastic gradient descent for the linear family, and the shuffle that feeds it from disk."""

import math
from collections.abc import Iterator
from typing import IO, NamedTuple

import numpy as np

from nnn_cli.arrays import Array
from nnn_cli.models.encoding.encode import Encoder
from nnn_cli.models.kernels import linear
from nnn_cli.models.kernels.losses import LOSSES

BATCH = 32
_RATES = 2.0 ** np.arange(-7, 4)
_TRIAL_ROWS = 20_000
_AVERAGED_STEPS = 2000


class Encoded(NamedTuple):
    codes: Array  # (attribute, row)
    labels: Array
    weights: Array

    def select(self, rows: slice) -> "Encoded":
        return Encoded(self.codes[:, rows], self.labels[rows], self.weights[rows])


class Descent:
    """AdaGrad on w, where β = scale × w, with a running average of β as the result."""

    def __init__(self, encoder: Encoder, n_classes: int, loss: str, rate: float) -> None:
        self.encoder = encoder
        self.k = n_classes
        self.loss = loss
        self.rate = rate
        # The coefficients, their summed squared gradients, and their running average.
        self.state = np.zeros((3, encoder.n_slots, linear.table_width(n_classes)))
        self.steps = 0

    @property
    def table(self) -> Array:
        return self.state[2, :, : self.k]

    def start_from(self, table: Array) -> None:
        self.state[0, :, : self.k] = table
        self.state[2, :, : self.k] = table

    def _slots(self, codes: Array) -> Array:
        return np.add(codes.T, self.encoder.offsets[:-1], dtype=np.int32, order="C")

    def learn(self, rows: Encoded, scale: Array) -> float:
        """One pass over these rows in their order. Returns the summed loss met on the way."""
        self.steps += math.ceil(len(rows.labels) / BATCH)
        keep = 1 - 1 / min(1 + self.steps / 10, _AVERAGED_STEPS)  # about the last tenth
        # AdaGrad divides the gradient's scale out, so the rescaling is left in the step size.
        rates = np.ascontiguousarray(self.rate * np.abs(scale))
        slots = self._slots(rows.codes)
        return linear.adagrad_pass(
            LOSSES[self.loss], self.state, rates, slots, rows.labels, rows.weights, BATCH, keep
        )

    def loss_on(self, rows: Encoded) -> float:
        average, slots = self.state[2], self._slots(rows.codes)
        unused_gradient = np.zeros_like(average)
        return linear.accumulate(
            LOSSES[self.loss], average, self.k, slots, rows.labels, rows.weights, unused_gradient
        )


def choose_rate(encoder: Encoder, rows: Encoded, scale: Array, loss: str) -> float:
    """The step size that, learning on four fifths of some training rows, best fits the rest."""
    n_held = min(len(rows.labels), _TRIAL_ROWS) // 5
    if n_held < 10:
        return 0.25
    held, learned = rows.select(slice(n_held)), rows.select(slice(n_held, _TRIAL_ROWS))

    def held_out_loss(rate: float) -> float:
        descent = Descent(encoder, scale.shape[1], loss, rate)
        for _ in range(5):
            descent.learn(learned, scale)
        return descent.loss_on(held)

    return float(min(_RATES, key=held_out_loss))


class Spool:
    """Encoded rows in a binary file, read back as random mixtures of all chunks.

    Each chunk is shuffled as it is written, and mixture j takes the j-th slice of every chunk,
    so the order of the source (by class, say) does not reach the learner.
    """

    def __init__(self, file: IO[bytes], random: np.random.Generator) -> None:
        self._file, self._random = file, random
        self._sizes: list[int] = []
        self._width = 0

    def write(self, rows: Encoded) -> None:
        """A row is 16-bit numbers: its codes, its label, and the two halves of its weight."""
        halves = rows.weights.astype(np.float32).view(np.uint16).reshape(-1, 2)
        records = np.column_stack([rows.codes.T, rows.labels.astype(np.uint16), halves])
        self._file.write(records[self._random.permutation(len(records))].tobytes())
        self._sizes.append(len(records))
        self._width = records.shape[1]

    def mixtures(self) -> Iterator[Encoded]:
        """One pass over all rows, in pieces of about a chunk's size."""
        sizes = np.array(self._sizes)
        firsts, row_bytes = np.cumsum(sizes) - sizes, 2 * self._width
        for mixture in self._random.permutation(len(sizes)):
            lows, highs = sizes * mixture // len(sizes), sizes * (mixture + 1) // len(sizes)
            pieces = []
            for first, size in zip(firsts + lows, highs - lows, strict=True):
                self._file.seek(int(first) * row_bytes)
                pieces.append(self._file.read(int(size) * row_bytes))
            records = np.frombuffer(b"".join(pieces), np.uint16).reshape(-1, self._width)
            records = records[self._random.permutation(len(records))]
            if len(records):
                weights = records[:, -2:].copy().view(np.float32).ravel().astype(np.float64)
                yield Encoded(records[:, :-3].T, records[:, -3].astype(np.int32), weights)
