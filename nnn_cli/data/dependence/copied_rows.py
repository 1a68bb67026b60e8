"""Rows that are copies of others."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from nnn_cli.arrays import Array
from nnn_cli.copies import Copies, copies_in, row_hashes
from nnn_cli.data import identifiers
from nnn_cli.data.dataset import cells_of
from nnn_cli.data.dependence.excerpt import Excerpt
from nnn_cli.data.table import from_series

_LEAST_SHARE = 0.33  # many public tables have some copies, which flatter a model little


def copied_rows(excerpt: Excerpt) -> tuple[Copies, Array]:
    """With a hash of each row and its class. A copy may have been given a number of its own."""
    columns = [
        cells_of(column)
        for name, column in excerpt.attributes.items()
        if not identifiers.identifies_rows(name, from_series(column))
    ]
    if not columns:
        return Copies.NONE, excerpt.rows
    rows = row_hashes(columns)
    return copies_in(rows, columns, excerpt.labels, _LEAST_SHARE), rows + excerpt.labels.astype(
        np.uint64
    )


def signs_of_copies(excerpt: Excerpt) -> Iterator[str]:
    kind, rows = copied_rows(excerpt)
    if kind is not Copies.NONE:
        whole = f"its {len(rows):,} rows" if excerpt.is_whole else f"{len(rows):,} rows looked at"
        how = ", as after over-sampling a class" if kind is Copies.OVERSAMPLED else ""
        yield (
            f"{len(rows) - len(pd.unique(rows)):,} of {whole} repeat others{how}, and a model "
            "could look them up. Remove the copies; over-sample only inside a model."
        )
