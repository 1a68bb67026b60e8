"""What the training rows say of a new row that equals one of them.

With copies kept in one inner fold, the stack learns only how to predict rows that it has not seen.
But copies may be in the table's source, and then new rows are copies too. Training cannot tell
which, so such a row's probabilities are mixed with the classes of the rows that it equals.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from hashlib import blake2b
from typing import Self

import numpy as np
import pandas as pd

from nnn_cli.arrays import Array
from nnn_cli.models.encoding.columns import Column, as_numbers
from nnn_cli.models.encoding.encode import Encoder
from nnn_cli.models.portable import exp, log, log_softmax
from nnn_cli.models.stack.component import Training
from nnn_cli.models.state import checked_array

_TRUSTS = np.linspace(0, 0.8, 9)  # no more, because oversampled copies never disagree


def _fingerprints(encoder: Encoder, columns: list[Column]) -> Array:
    """The same on every machine, since they are saved."""
    cells = [
        as_numbers(column) if attribute.is_numeric else attribute.recode(column)
        for attribute, column in zip(encoder.attributes, columns, strict=True)
    ]
    table = np.column_stack(cells) + 0.0  # -0.0 becomes 0.0
    rows = np.ascontiguousarray(np.where(np.isnan(table), np.inf, table), "<f8")
    return np.frombuffer(b"".join(blake2b(row, digest_size=8).digest() for row in rows), "<i8")


def _mixed(scores: Array, counts: Array, trust: float) -> Array:
    """Log probabilities. A row with no counts keeps its own."""
    totals = counts.sum(axis=1, keepdims=True)
    weights = trust * (totals > 0)
    own = log(1 - weights) + log_softmax(scores)
    known = weights * counts / np.maximum(totals, 1)
    return np.where(known > 0, log(exp(own) + known), own)


@dataclass(frozen=True)
class KnownRows:
    encoder: Encoder
    fingerprints: Array
    counts: Array  # (fingerprint, class)
    trust: float  # the counts' share of the mixture

    @classmethod
    def learned(cls, training: Training, given_groups: Array, out_of_fold_scores: Array) -> Self:
        """The trust is that which best predicts each row from its equals in other groups."""
        labels, every_row = training.labels, np.arange(len(training.labels))
        places, fingerprints = pd.factorize(_fingerprints(training.encoder, training.columns))
        classes = pd.DataFrame(np.eye(training.n_classes, dtype=np.int64)[labels])
        counts = classes.groupby(places).sum().to_numpy()
        in_own_group = classes.groupby([places, given_groups]).transform("sum").to_numpy()
        times_repeated = np.gcd.reduce(counts, axis=None)  # the whole table, which is no evidence
        others = counts[places] - np.maximum(in_own_group, times_repeated * classes.to_numpy())
        fits = [_mixed(out_of_fold_scores, others, t)[every_row, labels].sum() for t in _TRUSTS]
        return cls(training.encoder, fingerprints, counts, float(_TRUSTS[np.argmax(fits)]))

    def corrected(self, scores: Array, columns: list[Column]) -> Array:
        places = pd.Index(self.fingerprints).get_indexer(
            pd.Index(_fingerprints(self.encoder, columns))
        )
        return _mixed(scores, self.counts[places] * (places >= 0)[:, None], self.trust)

    def arrays(self) -> dict[str, Array]:
        trust = np.array([self.trust])
        return {"fingerprints": self.fingerprints, "counts": self.counts, "trust": trust}

    @classmethod
    def restored(cls, arrays: Mapping[str, Array], encoder: Encoder, n_classes: int) -> Self:
        fingerprints = checked_array(arrays, "fingerprints", (None,), np.int64)
        counts = checked_array(arrays, "counts", (len(fingerprints), n_classes), np.int64)
        (trust,) = checked_array(arrays, "trust", (1,))
        if not (0 <= trust < 1 and counts.min() >= 0 and pd.Index(fingerprints).is_unique):
            raise ValueError("The counts of the training rows are not valid.")
        return cls(encoder, fingerprints, counts, float(trust))
