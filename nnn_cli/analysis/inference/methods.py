"""The tests on one data set: what each suits, and the estimate that it makes.

A test's p and its interval both come from one `Estimate`, so they cannot disagree.
docs/benchmarks.md has their measured error rates.
"""

from abc import ABC, abstractmethod
from typing import ClassVar

import numpy as np

from nnn_cli.analysis.inference import significance
from nnn_cli.analysis.inference.effects import N_RESAMPLES
from nnn_cli.analysis.inference.samples import Evidence, RunEvidence, over_units
from nnn_cli.analysis.inference.significance import Estimate, mean_estimate
from nnn_cli.analysis.inference.stretches import FEWEST_BLOCKS
from nnn_cli.arrays import Array

FEWEST_ROWS = 10  # on which a measure rests


class Method(ABC):
    name: ClassVar[str]
    title: ClassVar[str]  # completes "Models were compared by ..."
    reference: ClassVar[str]  # its key in the report's bibliography

    @abstractmethod
    def suits(self, evidence: Evidence) -> bool: ...

    @abstractmethod
    def estimate(self, evidence: Evidence, value: float) -> Estimate | None:
        """Of one model's figure, whose `value` is the one in the tables."""

    @abstractmethod
    def compare(self, differences: Evidence, value: float) -> Estimate | None:
        """Likewise, of the difference between two models on the same rows."""

    def objection(self, evidence: Evidence) -> str:
        """Why it gives no p and no interval here, with the cure; empty if it does."""
        if evidence.support.n_rows < FEWEST_ROWS:
            return f"the measure rests on fewer than {FEWEST_ROWS} rows (test on more)"
        if evidence.support.n_units < 2:
            return "the measure rests on a single group (test on more)"
        return ""


def _unless_certain(estimate: Estimate, evidence: Evidence) -> Estimate:
    """Where every unit agrees, the next one still might not."""
    least = 0 if estimate.standard_error else 1 / max(evidence.support.n_units, 1)
    return estimate.no_narrower_than(least)


class CorrectedT(Method):
    """Its degrees of freedom are fixed by simulation, as Bouckaert (2003) proposed."""

    name, reference = "corrected t", "nadeau2003"
    title = "the corrected resampled t-test, with degrees of freedom calibrated by simulation"
    # The most degrees of freedom, by the least ratio of test rows to training rows. The more
    # training rows that fits share, the more their errors agree.
    _DEGREES_OF_FREEDOM: ClassVar = {1 / 4: 9, 1 / 9: 4, 1 / 39: 2}
    _UNEVEN = 0.9  # folds need not be of one size
    # All fits on a data set share how readily they name a class, which folds therefore hide.
    _VARIANCE_OF_A_TRADE = 2.5
    _VARIANCE_OF_A_TRADE_IN_FIVE_FOLDS = 1.5  # the default, which was calibrated on its own

    def suits(self, evidence: Evidence) -> bool:
        return evidence.splits is not None

    def _most_dof(self, evidence: Evidence) -> int:
        limits = self._DEGREES_OF_FREEDOM.items()
        return next((n for least, n in limits if evidence.test_share >= self._UNEVEN * least), 0)

    def objection(self, evidence: Evidence) -> str:
        if evidence.n_folds == len(evidence.runs[0].units) or not self._most_dof(evidence):
            return "no known test is sound when each fit leaves out so few rows (use --folds 5)"
        return super().objection(evidence)

    def _estimate(self, evidence: Evidence, value: float, inflation: float) -> Estimate | None:
        by_splits: dict[str, list[Array]] = {}  # runs with the same splits count once
        for name, run in zip(evidence.splits or (), evidence.runs, strict=False):
            by_splits.setdefault(name, []).append(run.spread)
        values = np.concatenate([np.mean(same, axis=0) for same in by_splits.values()])
        if len(values := values[~np.isnan(values)]) < 2:
            return None
        dof = max(min(len(values) - 1, evidence.support.n_units - 1, self._most_dof(evidence)), 1)
        error = mean_estimate(values, evidence.test_share).standard_error * inflation**0.5
        # Folds can agree by luck, and stratified ones hide how the shares of the classes vary.
        floor = over_units(evidence.runs)
        return Estimate(value, max(error, floor or 0), dof)

    def estimate(self, evidence: Evidence, value: float) -> Estimate | None:
        return self._estimate(evidence, value, inflation=1)

    def _inflation(self, differences: Evidence) -> float:
        if not differences.measure.trades_classes:
            return 1
        is_default = differences.n_folds == 5 and not differences.in_time
        return self._VARIANCE_OF_A_TRADE_IN_FIVE_FOLDS if is_default else self._VARIANCE_OF_A_TRADE

    def compare(self, differences: Evidence, value: float) -> Estimate | None:
        found = self._estimate(differences, value, self._inflation(differences))
        return found and _unless_certain(found, differences)


class _OnOneSplit(Method):
    """It compares the models as they were fitted, once for each seed, and takes the median p."""

    def _dof(self, evidence: Evidence) -> float:
        return max(evidence.support.n_units - 1, 1)

    def _error(self, run: RunEvidence) -> float | None:
        if run.effects is not None:
            return over_units([run])
        known, n_units = run.spread[~np.isnan(run.spread)], len(np.unique(run.units))
        if min(len(known), n_units) < 2:
            return None
        return float(known.std(ddof=1) * (n_units / (n_units - 1)) ** 0.5)

    def _p(self, run: RunEvidence, estimate: Estimate) -> float:
        return estimate.p

    def _by_seed(self, evidence: Evidence) -> list[tuple[RunEvidence, Estimate]]:
        errors = ((run, self._error(run)) for run in evidence.runs)
        dof = self._dof(evidence)
        return [
            (run, Estimate(run.value, error, dof)) for run, error in errors if error is not None
        ]

    def estimate(self, evidence: Evidence, value: float) -> Estimate | None:
        if not (errors := [one.standard_error for _, one in self._by_seed(evidence)]):
            return None
        # The large losses of probabilities, and so most of their spread, come from rare classes.
        n_units = evidence.support.n_units
        if evidence.measure.needs_probabilities:
            n_units = min(n_units, evidence.n_rare_units)
        return Estimate(value, float(np.median(errors)), max(n_units - 1, 1))

    def compare(self, differences: Evidence, value: float) -> Estimate | None:
        p_values, errors = [], []
        for run, found in self._by_seed(differences):
            found = _unless_certain(found, differences)
            # A seed that shows the opposite of the mean is no evidence for it.
            p_values.append(self._p(run, found) if found.value * value > 0 else 1.0)
            errors.append(found.standard_error)
        if not errors:
            return None
        typical = Estimate(value, float(np.median(errors)), self._dof(differences))
        return typical.with_p(float(np.median(p_values)))


class BlockT(_OnOneSplit):
    """Its units are stretches of time, which `stretches.py` chooses."""

    name, reference = "t over blocks of time", "ibragimov2010"
    title = "a paired t-test over consecutive blocks of test rows, whose length the data choose"

    def suits(self, evidence: Evidence) -> bool:
        return evidence.in_time

    def objection(self, evidence: Evidence) -> str:
        if evidence.n_units < FEWEST_BLOCKS:
            return (
                f"the test rows make fewer than {FEWEST_BLOCKS} independent blocks of time (give a "
                "finer --time or a larger --holdout, or run an old study again)"
            )
        return super().objection(evidence)


class McNemar(_OnOneSplit):
    name, title, reference = "McNemar", "McNemar's exact test", "mcnemar1947"

    def suits(self, evidence: Evidence) -> bool:
        return evidence.runs[0].right_or_wrong is not None

    def objection(self, evidence: Evidence) -> str:
        return ""  # it is exact

    def _p(self, run: RunEvidence, estimate: Estimate) -> float:
        assert run.right_or_wrong is not None
        gains = run.right_or_wrong
        return significance.sign_test(int((gains > 0).sum()), int((gains < 0).sum()))


class DeLong(_OnOneSplit):
    name, title, reference = "DeLong", "DeLong's test", "delong1988"

    def suits(self, evidence: Evidence) -> bool:
        measure = evidence.measure
        return measure.only_ranks and measure.effects is not None and not evidence.grouped

    def _dof(self, evidence: Evidence) -> float:
        return significance.NORMAL


class GroupedDeLong(_OnOneSplit):
    name, reference = "DeLong over groups", "obuchowski1997"
    title = "DeLong's test with the rows of a group taken together"

    def suits(self, evidence: Evidence) -> bool:
        return evidence.measure.only_ranks and evidence.measure.effects is not None


class Bootstrap(_OnOneSplit):
    name, reference = "paired bootstrap", "efron1993"
    title = f"a paired t-test with the standard error of {N_RESAMPLES:,} bootstrap resamples"

    def suits(self, evidence: Evidence) -> bool:
        return evidence.runs[0].effects is None


class GroupedJackknife(_OnOneSplit):
    name, reference = "jackknife t over groups", "efron1993"
    title = "a paired t-test with the jackknife's standard error over groups"

    def suits(self, evidence: Evidence) -> bool:
        return evidence.grouped


class Jackknife(_OnOneSplit):
    name, reference = "jackknife t", "efron1993"
    title = "a paired t-test with the jackknife's standard error"

    def suits(self, evidence: Evidence) -> bool:
        return True


METHODS = (
    CorrectedT(),
    BlockT(),
    McNemar(),
    DeLong(),
    GroupedDeLong(),
    Bootstrap(),
    GroupedJackknife(),
    Jackknife(),
)


def method_for(evidence: Evidence) -> Method:
    """The one place where a test is chosen: the first that suits."""
    return next(method for method in METHODS if method.suits(evidence))
