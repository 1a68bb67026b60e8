"""The reader of outside predictions still imports this name."""

import pandas as pd

from nnn_cli.data.dataset import Reading
from nnn_cli.data.named import NamedTable


def conformed(table: NamedTable, numeric: dict[str, bool], reading: Reading) -> pd.DataFrame:
    return pd.DataFrame({n: table.numbers(n) if numeric[n] else table.texts(n) for n in numeric})
