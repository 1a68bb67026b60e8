"""Stochastic gradient descent for the linear family, and the shuffle that feeds it from disk."""

from collections.abc import Iterator
from typing import IO

import numpy as np

from nnn_cli.arrays import Array
from nnn_cli.models.encoding.encode import Encoder
from nnn_cli.models.kernels import linear
from nnn_cli.models.kernels.losses import LOSSES

BATCH = 32
_RATES = 2.0 ** np.arange(-7, 4)
_TRIAL_ROWS = 20_000
_AVERAGED_STEPS = 2000


class Descent:
    """AdaGrad on w, where β = scale × w, with a running average of β as the result."""

    def __init__(self, encoder: Encoder, n_classes: int, loss: str, rate: float) -> None:
        self.encoder = encoder
        self.k = n_classes
        self.loss = loss
        self.rate = rate
        # The coefficients, their summed squared gradients, and their running average.
        self.state = np.zeros((3, encoder.offsets[-1], linear.table_width(n_classes)))
        self.steps = 0

    @property
    def table(self) -> Array:
        return self.state[2, :, : self.k]

    def start_from(self, table: Array) -> None:
        self.state[0, :, : self.k] = table
        self.state[2, :, : self.k] = table

    def _slots(self, codes: Array) -> Array:
        return np.add(codes.T, self.encoder.offsets[:-1], dtype=np.int32, order="C")

    def learn(self, codes: Array, labels: Array, scale: Array) -> float:
        """One pass over these rows in their order. Returns the summed loss met on the way."""
        self.steps += -(-len(labels) // BATCH)
        keep = 1 - 1 / min(1 + self.steps / 10, _AVERAGED_STEPS)  # about the last tenth
        # AdaGrad divides the gradient's scale out, so the rescaling is left in the step size.
        rates = np.ascontiguousarray(self.rate * np.abs(scale))
        rows = self._slots(codes)
        return linear.adagrad_pass(LOSSES[self.loss], self.state, rates, rows, labels, BATCH, keep)

    def loss_on(self, codes: Array, labels: Array) -> float:
        weights, unused = np.ones(len(labels)), np.zeros_like(self.state[2])
        rows = self._slots(codes)
        return linear.accumulate(
            LOSSES[self.loss], self.state[2], self.k, rows, labels, weights, unused
        )


def choose_rate(encoder: Encoder, codes: Array, labels: Array, scale: Array, loss: str) -> float:
    """The step size that, learning on four fifths of some training rows, best fits the rest."""
    codes, labels = codes[:, :_TRIAL_ROWS], labels[:_TRIAL_ROWS]
    held = len(labels) // 5
    if held < 10:
        return 0.25

    def held_out_loss(rate: float) -> float:
        descent = Descent(encoder, scale.shape[1], loss, rate)
        for _ in range(5):
            descent.learn(codes[:, held:], labels[held:], scale)
        return descent.loss_on(codes[:, :held], labels[:held])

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

    def write(self, codes: Array, labels: Array) -> None:
        rows = np.vstack([codes, labels.astype(np.uint16)]).T
        self._file.write(rows[self._random.permutation(len(rows))].tobytes())
        self._sizes.append(len(rows))
        self._width = rows.shape[1]

    def mixtures(self) -> Iterator[tuple[Array, Array]]:
        """One pass over all rows, as codes and labels of about a chunk's size."""
        sizes = np.array(self._sizes)
        firsts, row_bytes = np.cumsum(sizes) - sizes, 2 * self._width
        for j in self._random.permutation(len(sizes)):
            lows, highs = sizes * j // len(sizes), sizes * (j + 1) // len(sizes)
            pieces = []
            for first, size in zip(firsts + lows, highs - lows, strict=True):
                self._file.seek(int(first) * row_bytes)
                pieces.append(self._file.read(int(size) * row_bytes))
            rows = np.frombuffer(b"".join(pieces), np.uint16).reshape(-1, self._width)
            rows = rows[self._random.permutation(len(rows))]
            if len(rows):
                yield rows[:, :-1].T, rows[:, -1].astype(np.int32)
