"""Where the tests on one data set keep their level. docs/benchmarks.md has the measurements."""

from nnn_cli.analysis.inference.significance import LEVEL

FEWEST_ROWS = 10  # on which a measure rests
MOST_FOLDS = 40  # in a run; with more, every fit has nearly the same rows and makes the same errors
MOST_SPLITS_AT_USUAL_LEVEL = 10
STRICT_LEVEL = 0.01

TOO_FEW_ROWS = f"the measure rests on fewer than {FEWEST_ROWS} rows"
TOO_MANY_FOLDS = (
    f"no known test is sound under leave-one-out or with over {MOST_FOLDS} folds (use --folds 10)"
)
STRICT_NOTE = (
    f"On these splits the test is known to be too sure, so a finding needs p ≤ {STRICT_LEVEL}, "
    "and intervals are widened to match."
)


def level_for(n_splits: int, *, halves_by_probability: bool) -> float:
    """The corrected t counts each further split as evidence, though its rows are the same. And
    the tests of two folds were made for error rates."""
    is_too_sure = n_splits > MOST_SPLITS_AT_USUAL_LEVEL or halves_by_probability
    return STRICT_LEVEL if is_too_sure else LEVEL


def doubt_about(n_rows: int, n_folds: int, *, single_rows: bool) -> str:
    """Why there is neither a finding nor an interval; empty if there is."""
    if n_rows < FEWEST_ROWS:
        return TOO_FEW_ROWS
    return TOO_MANY_FOLDS if single_rows or n_folds > MOST_FOLDS else ""
