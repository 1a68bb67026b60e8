"""Telling columns that name rows, or groups of rows, from columns that measure them."""

import re

import numpy as np
import pandas as pd

from nnn_cli.arrays import Array
from nnn_cli.data.numbers import has_fractions
from nnn_cli.data.table import Cells, Texts

_ROW_NAME = re.compile(r"(?i:(^|[\W_])(id|index|key|no|nr|number|row|mrn)$|^id[\W_])|[a-z]I[Dd]$")
_GROUP_NAME = re.compile(
    r"(?i:(^|[\W_])(id|mrn|uuid)$|^id[\W_]"
    r"|^(patient|subject|participant|person|user|customer|speaker|donor|animal|household)"
    r"[\W_]?(id|no|nr|nbr|num|number|code|name)?\W?$)|[a-z]I[Dd]$"
)
_SERIAL = re.compile(r"(\D+)\d+")  # such as P017
ENOUGH_ROWS = 10
MOST_ROWS_OF_A_UNIT = 50  # on average; a column with more is a code, such as a type of admission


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


def is_named_as_a_unit(name: str) -> bool:
    return bool(_GROUP_NAME.search(name))


def seems_to_name_units(column: Cells, labels: Array) -> bool:
    """By its values alone: serial numbers such as P017, or names that each keep to one class."""
    if not isinstance(column, Texts):
        return False
    n_rows, repeats = len(_known(column)), n_repeats(column)
    n_groups = n_rows - repeats
    if repeats <= n_rows / 20 or n_rows > MOST_ROWS_OF_A_UNIT * n_groups:
        return False
    prefixes = {serial and serial[1] for serial in map(_SERIAL.fullmatch, column.values[:100])}
    if n_groups >= 20 and len(prefixes) == 1 and None not in prefixes:
        return True
    n_classes = int(labels.max()) + 1
    pairs = column.codes.astype(np.int64) * n_classes + labels
    one_class_each = len(pd.unique(pairs[column.codes >= 0])) == n_groups
    return one_class_each and n_groups >= max(10, 3 * n_classes) and repeats >= n_groups
