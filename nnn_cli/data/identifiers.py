"""Telling columns that name rows from columns that measure them."""

import re

import numpy as np
import pandas as pd

from nnn_cli.arrays import Array
from nnn_cli.data.numbers import has_fractions
from nnn_cli.data.table import Cells, Texts

_ROW_NAME = re.compile(r"(?i:(^|[\W_])(id|index|key|no|nr|number|row|mrn)$|^id[\W_])|[a-z]I[Dd]$")
ENOUGH_ROWS = 10


def _known(column: Cells) -> Array:
    if isinstance(column, Texts):
        return column.codes[column.codes >= 0]
    return column[~np.isnan(column)]


def _is_whole(column: Cells) -> bool:
    return isinstance(column, Texts) or not has_fractions(column)


def n_repeats(column: Cells) -> int:
    """How many rows repeat the value of an earlier one."""
    known = _known(column)
    return len(known) - len(pd.unique(known))


def identifies_rows(name: str, column: Cells) -> bool:
    if not _is_whole(column):
        return False
    known = _known(column)
    if len(known) < ENOUGH_ROWS or n_repeats(column) > len(known) / 20:
        return False
    if isinstance(column, Texts):
        return True
    is_dense = np.ptp(known) < 1.2 * len(known)
    return bool(is_dense or (np.diff(known) > 0).all() or _ROW_NAME.search(name))
