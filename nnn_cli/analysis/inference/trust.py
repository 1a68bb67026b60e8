"""Where the tests on one data set keep their level. docs/benchmarks.md has the measurements."""

from nnn_cli.analysis.inference.significance import LEVEL
from nnn_cli.analysis.measures.contract import Measure

FEWEST_ROWS = 10  # on which a measure rests
MOST_FOLDS = 40  # in a run; with more, every fit has nearly the same rows and makes the same errors
MOST_SPLITS_AT_USUAL_LEVEL = 10
MOST_FOLDS_AT_USUAL_LEVEL = 5
FEWEST_UNITS_TO_HALVE = 30
STRICT_LEVEL = 0.01
STRICTEST_LEVEL = 0.001

TOO_FEW_ROWS = f"the measure rests on fewer than {FEWEST_ROWS} rows"
TOO_MANY_FOLDS = (
    f"no known test is sound under leave-one-out or with over {MOST_FOLDS} folds (use --folds 10)"
)
ONLY_AS_FITTED = "no known interval of this measure allows for other training rows"
BAYES_NOTE = (
    "On one data set, up to about one pair of equal models in ten reaches a probability of 0.95 "
    "one way or the other: twice as many as reach p ≤ 0.05."
)


def strict_note(level: float) -> str:
    return (
        f"On these splits the test is known to be too sure, so a finding needs p ≤ {level}, and "
        "intervals are widened to match."
    )


def level_for(n_splits: int, n_folds: int, n_units: int, measure: Measure) -> float:
    """The corrected t counts each further split as evidence, though its rows are the same. It
    misses what all folds' models share, such as how readily they name a class. And the tests of
    two folds were made for error rates on many rows."""
    is_repeated = n_splits > MOST_SPLITS_AT_USUAL_LEVEL
    overlaps = n_folds > MOST_FOLDS_AT_USUAL_LEVEL
    if is_repeated and overlaps and measure.rewards_guessing:
        return STRICTEST_LEVEL
    is_halved = n_folds == 2 and n_splits > 2
    suits_halving = n_units >= FEWEST_UNITS_TO_HALVE and not measure.needs_probabilities
    return STRICT_LEVEL if is_repeated or overlaps or (is_halved and not suits_halving) else LEVEL


def doubt_about(n_rows: int, n_folds: int, *, single_rows: bool) -> str:
    """Why there is neither a finding nor an interval; empty if there is."""
    if n_rows < FEWEST_ROWS:
        return TOO_FEW_ROWS
    return TOO_MANY_FOLDS if single_rows or n_folds > MOST_FOLDS else ""
