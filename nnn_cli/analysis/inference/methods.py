"""The tests on one data set: what each suits, and the estimate that it makes.

A test's p and its interval both come from one `Estimate`, so they cannot disagree.
docs/benchmarks.md has their measured error rates.
"""

from abc import ABC, abstractmethod
from typing import ClassVar

import numpy as np

from nnn_cli.analysis.inference import significance
from nnn_cli.analysis.inference.decision import Doubt
from nnn_cli.analysis.inference.effects import N_RESAMPLES, error_of_sum_in_words
from nnn_cli.analysis.inference.samples import Evidence, RunEvidence, over_units
from nnn_cli.analysis.inference.significance import Estimate, mean_estimate
from nnn_cli.analysis.inference.stretches import FEWEST_BLOCKS
from nnn_cli.arrays import Array
from nnn_cli.errors import count

FEWEST_ROWS = 10  # on which a measure rests


class Method(ABC):
    name: ClassVar[str]
    title: ClassVar[str]  # completes "Models were compared by ..."
    reference: ClassVar[str]  # its key in the report's bibliography
    error: ClassVar[str] = "the jackknife's standard error"  # on which an interval rests

    @abstractmethod
    def suits(self, evidence: Evidence) -> bool: ...

    @abstractmethod
    def estimate(self, evidence: Evidence, value: float) -> Estimate | None:
        """Of one model's figure, whose `value` is the one in the tables."""

    @abstractmethod
    def compare(self, differences: Evidence, value: float) -> Estimate | None:
        """Likewise, of the difference between two models on the same rows."""

    @abstractmethod
    def standard_error_in_words(self, differences: Evidence) -> list[str]:
        """Sentences from which a reader can compute the error and its degrees of freedom."""

    def in_words(self, differences: Evidence) -> list[str]:
        """Likewise, p. They follow a sentence that gives its `title`."""
        statistic = "Its statistic is the difference between their figures over its standard error."
        return [statistic, *self.standard_error_in_words(differences)]

    def objection(self, evidence: Evidence) -> Doubt | None:
        """Why it gives no p and no interval here."""
        if evidence.support.n_rows < FEWEST_ROWS:
            return Doubt(f"the measure rests on fewer than {FEWEST_ROWS} rows", "test on more")
        if evidence.support.n_units < 2:
            return Doubt("the measure rests on a single group", "test on more")
        return None


def _unless_certain(estimate: Estimate, evidence: Evidence) -> Estimate:
    """Where every unit agrees, the next one still might not."""
    least = 0 if estimate.standard_error else 1 / max(evidence.support.n_units, 1)
    return estimate.no_narrower_than(least)


def _unit(evidence: Evidence) -> str:
    if evidence.in_time and evidence.splits is None:
        return "block"
    return "group" if evidence.grouped else "row"


class CorrectedT(Method):
    """Its degrees of freedom, its factor and its floor are ours, and were fixed by simulation."""

    name, reference = "corrected t", "nadeau2003"
    title = "a calibrated form of the corrected resampled t-test"
    error = "the variance over splits, corrected for their shared training rows"
    # The most degrees of freedom, by the least ratio of test rows to training rows. The more
    # training rows that fits share, the more their errors agree.
    _DEGREES_OF_FREEDOM: ClassVar = {1 / 4: 9, 1 / 9: 4, 1 / 39: 2}
    _FOLDS: ClassVar = {
        "plain": "",
        "shifted": "Each model's figures on the splits of a run were first shifted so that their "
        "mean was its figure on that whole run.",
        "pseudo-values": "Where a split had no fair figure of its own, every split of that run was "
        "given its jackknife pseudo-value.",
    }
    _UNEVEN = 0.9  # folds need not be of one size
    # All fits on a data set share how readily they name a class, which folds therefore hide.
    _VARIANCE_OF_A_TRADE = 2.5
    _VARIANCE_OF_A_TRADE_IN_FIVE_FOLDS = 1.5  # the default, which was calibrated on its own

    def suits(self, evidence: Evidence) -> bool:
        return evidence.splits is not None

    @classmethod
    def most_dof(cls, test_share: float) -> int:
        limits = cls._DEGREES_OF_FREEDOM.items()
        return next((n for least, n in limits if test_share >= cls._UNEVEN * least), 0)

    def objection(self, evidence: Evidence) -> Doubt | None:
        if evidence.n_folds == len(evidence.runs[0].units) or not self.most_dof(
            evidence.test_share
        ):
            return Doubt(
                "no known test is sound when each fit leaves out so few rows", "use --folds 5"
            )
        return super().objection(evidence)

    @staticmethod
    def _by_split(evidence: Evidence) -> Array:
        """The figures of single splits. Runs with the same splits count once."""
        by_splits: dict[str, list[Array]] = {}
        for name, run in zip(evidence.splits or (), evidence.runs, strict=False):
            by_splits.setdefault(name, []).append(run.spread)
        values = np.concatenate([np.mean(same, axis=0) for same in by_splits.values()])
        return np.asarray(values[~np.isnan(values)])

    def _dof(self, evidence: Evidence, n_splits: int) -> int:
        return max(
            min(n_splits - 1, evidence.support.n_units - 1, self.most_dof(evidence.test_share)), 1
        )

    def _estimate(self, evidence: Evidence, value: float, inflation: float) -> Estimate | None:
        if len(values := self._by_split(evidence)) < 2:
            return None
        dof = self._dof(evidence, len(values))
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

    def standard_error_in_words(self, differences: Evidence) -> list[str]:
        n_splits, run = len(self._by_split(differences)), differences.runs[0]
        sentences = [
            f"The standard error is √(c (1/J + r) s²). Here s² is the sample variance of the J = "
            f"{n_splits} differences between the two models on single splits, r = "
            f"{differences.test_share:.4g} is the ratio of test rows to training rows, and c = "
            f"{self._inflation(differences):g}.",
            *(self._FOLDS[how] for how in sorted({one.folds_are for one in differences.runs})),
        ]
        if len(set(differences.splits or ())) < len(differences.runs):
            sentences.append("Runs with the same splits were first averaged.")
        if run.effects is not None:
            floor, *terms = error_of_sum_in_words(differences.measure, _unit(differences))
            sentences += [
                f"As a floor, we used the error that fixed models would have, which is {floor}.",
                *terms,
                "Influences were averaged over the runs.",
            ]
        dof = count(self._dof(differences, n_splits), "degree")
        return [
            *filter(None, sentences),
            f"We used Student's t with {dof} of freedom. That number, c and any floor are not part "
            "of the published test, but were calibrated for nnn by simulation.",
        ]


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

    @staticmethod
    def _over_seeds(differences: Evidence) -> list[str]:
        if len(differences.runs) == 1:
            return []
        return [
            "The test was made for each run, and we took the median p. A run whose difference did "
            "not have the sign of the mean difference counted as p = 1."
        ]

    def standard_error_in_words(self, differences: Evidence) -> list[str]:
        unit, dof = _unit(differences), self._dof(differences)
        if differences.runs[0].effects is None:
            formula, terms = (
                (
                    "√(n/(n − 1)) times the standard deviation of the difference over "
                    f"{N_RESAMPLES:,} "
                    f"bootstrap resamples of the n test {unit}s"
                ),
                list[str](),
            )
        else:
            formula, *terms = error_of_sum_in_words(differences.measure, unit)
        distribution = "the normal distribution"
        if dof < significance.NORMAL:
            distribution = f"Student's t with {count(int(dof), 'degree')} of freedom"
        return [
            f"The standard error is {formula}.",
            *terms,
            f"With {count(differences.n_units, unit)}, we used {distribution}.",
            *self._over_seeds(differences),
        ]


class BlockT(_OnOneSplit):
    """Its units are stretches of time, which `stretches.py` chooses."""

    name, reference = "t over blocks of time", "ibragimov2010"
    title = "a paired t-test over consecutive blocks of test rows, whose length the data choose"
    error = "the variance over consecutive blocks of test rows"

    def suits(self, evidence: Evidence) -> bool:
        return evidence.in_time

    def objection(self, evidence: Evidence) -> Doubt | None:
        if evidence.n_units < FEWEST_BLOCKS:
            return Doubt(
                f"the test rows make fewer than {FEWEST_BLOCKS} independent blocks of time",
                "give a finer --time or a larger --holdout, or run an old study again",
            )
        return super().objection(evidence)


class McNemar(_OnOneSplit):
    name, title, reference = "McNemar", "McNemar's exact test", "mcnemar1947"
    error = "the binomial distribution"

    def suits(self, evidence: Evidence) -> bool:
        return evidence.runs[0].right_or_wrong is not None

    def objection(self, evidence: Evidence) -> Doubt | None:
        return None  # it is exact

    def standard_error_in_words(self, differences: Evidence) -> list[str]:
        return [
            "The standard error is the one with which Student's t gives the exact binomial p of "
            "the "
            "rows on which only one of the two models is right.",
            *self._over_seeds(differences),
        ]

    def in_words(self, differences: Evidence) -> list[str]:
        binomial = "That is the binomial test of the rows on which only one of the two is right."
        return [binomial, *self._over_seeds(differences)]

    def _p(self, run: RunEvidence, estimate: Estimate) -> float:
        assert run.right_or_wrong is not None
        gains = run.right_or_wrong
        return significance.sign_test(int((gains > 0).sum()), int((gains < 0).sum()))


class DeLong(_OnOneSplit):
    name, title, reference = "DeLong", "DeLong's test", "delong1988"
    error = "DeLong's standard error"

    def suits(self, evidence: Evidence) -> bool:
        measure = evidence.measure
        return measure.only_ranks and measure.effects is not None and not evidence.grouped

    def _dof(self, evidence: Evidence) -> float:
        return significance.NORMAL


class GroupedDeLong(_OnOneSplit):
    name, reference = "DeLong over groups", "obuchowski1997"
    title = "DeLong's test with the rows of a group taken together"
    error = "DeLong's standard error over groups"

    def suits(self, evidence: Evidence) -> bool:
        return evidence.measure.only_ranks and evidence.measure.effects is not None


class Bootstrap(_OnOneSplit):
    name, reference = "paired bootstrap", "efron1993"
    title = f"a paired t-test with the standard error of {N_RESAMPLES:,} bootstrap resamples"
    error = "the bootstrap's standard error"

    def suits(self, evidence: Evidence) -> bool:
        return evidence.runs[0].effects is None


class GroupedJackknife(_OnOneSplit):
    name, reference = "jackknife t over groups", "efron1993"
    title = "a paired t-test with the jackknife's standard error over groups"
    error = "the jackknife's standard error over groups"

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
