"""How the components save time on a long table, where each row matters less."""

_LONG = 45_000  # rows
_MOST_THRIFT = 2.2
_FEWEST_FOLDS = 4


def thrift(n_rows: int) -> float:
    """1 up to a long table, and then growing with the rows up to a limit."""
    return min(max(n_rows / _LONG, 1), _MOST_THRIFT)


def thrifty_folds(n_folds: int, n_rows: int) -> int:
    return max(round(n_folds / thrift(n_rows)), min(n_folds, _FEWEST_FOLDS))
