"""One trial of the statistics: made-up data, the product's splits, and the product's verdicts."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from benchmarks.simulated import GROUP_SIZE, Learner, draw_columns, draw_labels
from nnn_cli.analysis.inference.decision import Finding
from nnn_cli.analysis.inference.intervals import Interval, score_interval
from nnn_cli.analysis.inference.within import tests_on
from nnn_cli.analysis.measures.contract import Predictions
from nnn_cli.analysis.measures.registry import MEASURES
from nnn_cli.analysis.results import Results
from nnn_cli.arrays import Array
from nnn_cli.data.dataset import Dataset
from nnn_cli.experiment.fit import Fit, Provenance
from nnn_cli.experiment.plan import DataFacts, Plan, Series
from nnn_cli.options import Splitting
from nnn_cli.resampling.contract import Split
from nnn_cli.resampling.resample import Resampled, resample
from nnn_cli.schema import checked
from nnn_cli.study.study import Study

ONE_SPLIT = "One split"
BY_TIME = "5 folds in time"
SPLITTINGS = {
    ONE_SPLIT: Splitting(runs=1),
    "10 hold-outs of 30%": Splitting(holdout=0.3),
    "10-fold CV": Splitting(folds=10, runs=1),
    "5 × 10-fold CV": Splitting(folds=10),
    "5 × 2-fold CV": Splitting(folds=2),
    BY_TIME: Splitting(folds=5),
    "Leave-one-out": Splitting(folds="loo"),
}
METRICS = ("accuracy", "balanced_accuracy", "f1", "auc", "log_loss")
WEAK, STRONG = 0.5, 1.0  # gaps between the class means, in standard deviations
CLASSES = ["no", "yes"]
_NEW_ROWS = 40_000
_FITTED_MODELS = 40  # that the trials of one split take turns with
_POWER_EVERY = 3  # trials
_PROVENANCE = Provenance()

Fits = list[list[Fit]]


@dataclass(frozen=True)
class Case:
    splitting: str
    n_rows: int  # on one split, as many again train
    share: float  # of the positive class
    grouped: bool
    is_stable: bool


class Outcome(NamedTuple):
    """Each is 1 or 0, or NaN where there is no interval or it was not tried."""

    false_alarm: float
    power: float
    covers_score: float
    covers_difference: float
    covers_as_fitted: float  # for F1 alone
    bayesian_false_alarm: float


def _figures(labels: Array, p: Array) -> Array:
    rows = Predictions(labels.astype(int), (p > 0.5).astype(int), np.c_[1 - p, p], CLASSES, 1)
    return np.array([MEASURES[metric].value(rows) for metric in METRICS])


def _trained(case: Case, n_train: int, gap: float, n_new: int, seed: int) -> tuple[Array, Array]:
    """A fitted model's sums, and its figures on new rows."""
    random, learner = np.random.default_rng([seed, 1]), Learner(case.is_stable)
    labels = draw_labels(n_train, case.share, case.grouped, random)
    X = draw_columns(labels, gap, case.grouped, random)
    sums = learner.sums(X, labels, np.zeros(n_train, int))
    new = (np.arange(n_new) < case.share * n_new).astype(int)
    p = learner.probabilities(sums, draw_columns(new, gap, False, random), np.zeros(n_new, int))
    return sums, _figures(new, p)


@cache
def _fitted_model(case: Case, gap: float, number: int) -> tuple[Array, Array]:
    return _trained(case, case.n_rows, gap, _NEW_ROWS, number)


@cache
def _expected_figures(case: Case, n_train: int) -> Array:
    """Of the weak learner on new rows, over many training sets."""
    return np.asarray(
        np.mean([_trained(case, n_train, WEAK, 1000, n)[1] for n in range(400)], axis=0)
    )


def fit_of(split: Split, train: Array, labels: Array, p: Array, groups: Array | None) -> Fit:
    """`p` holds both probabilities of every row."""
    return Fit(
        classes=CLASSES,
        train=train,
        test=split.test,
        truth=labels[split.test],
        predicted=(tested := p[split.test]).argmax(axis=1),
        probabilities=tested,
        groups=None if groups is None else groups[split.test],
        provenance=_PROVENANCE,
    )


def _n_train(split: Split) -> int:
    chosen = split.chosen_train
    return split.n_rows - len(split.test) if chosen is None else len(chosen)


def fitted(
    case: Case, dataset: Dataset, resampled: Resampled, X: Array, trained: Array | None = None
) -> tuple[Fits, Array]:
    """With the sums of all the fitted models. `trained` stands in for the training rows."""
    learner, labels, runs, models = Learner(case.is_stable), dataset.labels, [], []
    places = np.arange(len(labels))  # only the number of training rows is read
    for splits in resampled.runs:
        tests_all = sum(len(split.test) for split in splits) == len(labels)
        fold_of_row = np.full(len(labels), len(splits) - tests_all)
        for fold, split in enumerate(splits):
            fold_of_row[split.test] = fold
        sums = learner.sums(X, labels, fold_of_row)
        left = sums.sum(axis=0) - sums if trained is None else trained.repeat(len(sums), axis=0)
        if case.splitting == BY_TIME:  # the last sums are those of the first block
            left = sums[-1] + sums.cumsum(axis=0) - sums
        p = learner.probabilities(left, X, fold_of_row)
        both = np.c_[1 - p, p]
        runs.append(
            [fit_of(one, places[: _n_train(one)], labels, both, dataset.groups) for one in splits]
        )
        models.append(left[: len(splits)])
    return runs, np.concatenate(models)


@cache
def _new_rows(share: float) -> tuple[Array, Array]:
    labels = (np.arange(_NEW_ROWS // 2) < share * _NEW_ROWS // 2).astype(int)
    return labels, draw_columns(labels, WEAK, False, np.random.default_rng(0))


def _f1_as_fitted(case: Case, models: Array) -> float:
    """On new rows, which the models share out as they did their test rows."""
    labels, X = _new_rows(case.share)
    p = Learner(case.is_stable).probabilities(models, X, np.arange(len(X)) % len(models))
    return MEASURES["f1"].value(Predictions(labels, (p > 0.5).astype(int), None, CLASSES, 1))


def split_rows(case: Case, random: np.random.Generator) -> tuple[Dataset, Resampled]:
    n_train = case.n_rows if case.splitting == ONE_SPLIT else None
    n_rows = case.n_rows + (n_train or 0)
    labels = np.zeros(n_rows)
    while min(labels.sum(), n_rows - labels.sum()) < 2:
        labels = draw_labels(n_rows, case.share, case.grouped, random)
    groups = np.arange(n_rows) // GROUP_SIZE if case.grouped else None
    y = pd.Series(pd.Categorical.from_codes(labels, CLASSES))
    times = np.arange(n_rows) // GROUP_SIZE if case.splitting == BY_TIME else None
    dataset = Dataset("d", pd.DataFrame(), y, n_train, groups=groups, times=times)
    # Stratifying groups would take longer than all the rest of a trial.
    changes = {"seed": int(random.integers(2**31)), "stratify": not case.grouped}
    splitting = SPLITTINGS[case.splitting].model_copy(update=changes)
    return dataset, resample(splitting, dataset, Path())


@cache
def _study() -> Study:
    experiments = {"e": {"datasets": ["d"], "models": ["a"]}}
    return checked(Study, {"name": "s", "experiments": experiments})


def results_of(fits: dict[str, Fits], resampled: Resampled) -> Results:
    stored: dict[str, Fit] = {}
    series = []
    for model, runs in fits.items():
        keys = [[f"{model}{r} {f}" for f in range(len(run))] for r, run in enumerate(runs)]
        for names, run in zip(keys, runs, strict=True):
            stored.update(zip(names, run, strict=True))
        designs = {"d": resampled.design}
        series.append(
            Series(
                experiment="e",
                label=model,
                spec=model,
                base=model,
                keys={"d": keys},
                designs=designs,
            )
        )
    facts = DataFacts(rows=0, n_train=None, attributes=[], classes=CLASSES, digest="")
    plan = Plan(study=_study(), datasets={"d": facts}, groups={}, series=series)
    results = Results(plan, stored.__getitem__)
    results.usual_measures = {metric: MEASURES[metric] for metric in METRICS}
    return results


def _covers(interval: Interval | None, truth: float) -> float:
    return np.nan if interval is None else interval[0] <= truth <= interval[1]


def trial(case: Case, number: int) -> Iterator[Outcome]:
    """For each of `METRICS`. One split is asked about fitted models, the rest about learners."""
    random = np.random.default_rng([number, case.n_rows, case.grouped, case.is_stable])
    dataset, resampled = split_rows(case, random)
    fits, models, is_fixed = {}, {}, case.splitting == ONE_SPLIT
    gaps = {"a": WEAK, "b": WEAK} | ({} if number % _POWER_EVERY else {"c": STRONG})
    for model, gap in gaps.items():
        X = draw_columns(dataset.labels, gap, case.grouped, random)
        trained = _fitted_model(case, gap, number % _FITTED_MODELS)[0] if is_fixed else None
        fits[model], models[model] = fitted(case, dataset, resampled, X, trained)
    if is_fixed:
        truths = _fitted_model(case, WEAK, number % _FITTED_MODELS)[1]
    else:
        sizes = [_n_train(split) for split in resampled.runs[0]]
        if case.splitting != BY_TIME:
            sizes = [round(np.mean(sizes))]
        in_groups = [GROUP_SIZE * round(size / GROUP_SIZE) for size in sizes]
        truths = np.mean([_expected_figures(case, size) for size in in_groups], axis=0)
    results = results_of(fits, resampled)
    for metric, truth in zip(METRICS, truths, strict=True):
        equal, power = tests_on(results, ["e/a", "e/b"], "d", metric), np.nan
        if "c" in gaps:
            unequal = tests_on(results, ["e/c", "e/a"], "d", metric)
            power = any(test.decision.finding is Finding.BETTER for test in unequal)
        interval = score_interval(results, "e/a", "d", metric)
        as_fitted = np.nan
        if metric == "f1" and interval:
            as_fitted = _covers(interval, truth if is_fixed else _f1_as_fitted(case, models["a"]))
        by_bayes = [replace(test.decision, chances=test.chances) for test in equal]
        yield Outcome(
            false_alarm=any(test.decision.finding.differs for test in equal),
            power=power,
            covers_score=_covers(interval, truth),
            covers_difference=_covers(equal[0].interval if equal else None, 0),
            covers_as_fitted=as_fitted,
            bayesian_false_alarm=any(decision.finding.differs for decision in by_bayes),
        )
