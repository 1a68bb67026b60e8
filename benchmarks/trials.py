"""One trial of the statistics: made-up data, the product's splits, and the product's verdicts."""

import inspect
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from benchmarks.simulated import (
    GROUP_SIZE,
    INDEPENDENT,
    Dependence,
    Learner,
    draw_columns,
    draw_labels,
)
from nnn_cli.analysis.inference.decision import Finding
from nnn_cli.analysis.inference.intervals import score_interval
from nnn_cli.analysis.inference.within import SURE_ON_ONE_SET, SetTest, tests_on
from nnn_cli.analysis.measures.contract import Predictions
from nnn_cli.analysis.measures.on_request import ON_REQUEST
from nnn_cli.analysis.measures.registry import MEASURES
from nnn_cli.analysis.results import Results
from nnn_cli.arrays import Array
from nnn_cli.data.dataset import Dataset
from nnn_cli.experiment.fit import Fit, Provenance
from nnn_cli.experiment.plan import DataFacts, Plan, Series
from nnn_cli.learners.account import Account
from nnn_cli.learners.spec import Spec
from nnn_cli.options import Splitting
from nnn_cli.resampling.contract import Split
from nnn_cli.resampling.resample import Resampled, resample
from nnn_cli.schema import checked
from nnn_cli.study.study import Study

ONE_SPLIT, LATEST, FORWARD = "One split", "Hold-out in time", "10 folds forward in time"
DEFAULT, TEN_FOLDS = "5 × 5-fold CV (the default)", "5 × 10-fold CV"
SPLITTINGS = {
    DEFAULT: Splitting(),
    "5-fold CV": Splitting(runs=1),
    TEN_FOLDS: Splitting(folds=10),
    "10-fold CV": Splitting(folds=10, runs=1),
    "20-fold CV": Splitting(folds=20, runs=1),
    "5 × 2-fold CV": Splitting(folds=2),
    "10 hold-outs of 30%": Splitting(holdout=0.3),
    ONE_SPLIT: Splitting(runs=1),
    LATEST: Splitting(),
    FORWARD: Splitting(folds=10),
}
WEAK, STRONG = 0.5, 1.0  # gaps between the class means, in standard deviations
CLASSES = ["no", "yes"]
EQUALS = ("a", "b", "c", "d")
FOR_POWER = ("accuracy", "balanced_accuracy", "f1", "auc", "log_loss")  # and for coverage
_ARGUMENTS = {"sensitivity": 0.9, "specificity": 0.9, "two": "auc_error", "more": "log_loss"}
_FITTED_MODELS = 20  # that the trials of one split take turns with
_PROVENANCE = Provenance()

Fits = list[list[Fit]]


def _every_measure() -> list[str]:
    """So a new measure is covered by declaring it."""
    names = [name for name, measure in MEASURES.items() if measure.formula]
    for name, make in ON_REQUEST.items():
        arguments = {key: _ARGUMENTS[key] for key in inspect.signature(make).parameters}
        names.append(str(Spec(name, arguments)))
    return names


METRICS = _every_measure()


@dataclass(frozen=True)
class Case:
    splitting: str
    n_rows: int  # on one split, as many again train
    share: float  # of the positive class
    rows: Dependence
    is_stable: bool

    @property
    def is_one_split(self) -> bool:
        return self.splitting in (ONE_SPLIT, LATEST)


class Outcome(NamedTuple):
    """Each is a share of the trial's pairs, or NaN where it was not tried or has no interval."""

    false_alarm: float
    bayesian_false_alarm: float
    beats_majority: float  # a model that was fitted to noise
    power: float
    covers_score: float


def _figures(labels: Array, p: Array) -> Array:
    rows = Predictions(labels.astype(int), (p > 0.5).astype(int), np.c_[1 - p, p], CLASSES, 1)
    return np.array([MEASURES[metric].value(rows) for metric in FOR_POWER])


def _trained(case: Case, n_train: int, gap: float, n_new: int, seed: int) -> tuple[Array, Array]:
    """A fitted model's sums, and its figures on new rows."""
    random, learner = np.random.default_rng([seed, 1]), Learner(case.is_stable)
    labels = draw_labels(n_train, case.share, case.rows, random)
    X = draw_columns(labels, gap, case.rows, random)
    sums = learner.sums(X, labels, np.zeros(n_train, int))
    new = (np.arange(n_new) < case.share * n_new).astype(int)
    new_X = draw_columns(new, gap, INDEPENDENT, random)
    return sums, _figures(new, learner.probabilities(sums, new_X, np.zeros(n_new, int)))


@cache
def _fitted_model(case: Case, gap: float, number: int) -> tuple[Array, Array]:
    return _trained(case, case.n_rows, gap, 20_000, number)


@cache
def _expected_figures(case: Case, n_train: int) -> Array:
    """Of the weak learner on new rows, over many training sets."""
    figures = [_trained(case, n_train, WEAK, 1000, number)[1] for number in range(200)]
    return np.asarray(np.mean(figures, axis=0))


def _n_train(split: Split) -> int:
    chosen = split.chosen_train
    return split.n_rows - len(split.test) if chosen is None else len(chosen)


def fitted(
    case: Case, dataset: Dataset, resampled: Resampled, X: Array, trained: Array | None
) -> Fits:
    """`trained` stands in for the training rows."""
    learner, labels, runs = Learner(case.is_stable), dataset.labels, []
    for splits in resampled.runs:
        tests_all = sum(len(split.test) for split in splits) == len(labels)
        fold_of_row = np.full(len(labels), len(splits) - tests_all)
        for fold, split in enumerate(splits):
            fold_of_row[split.test] = fold
        sums = learner.sums(X, labels, fold_of_row)
        left = sums.sum(axis=0) - sums if trained is None else trained.repeat(len(sums), axis=0)
        if case.splitting == FORWARD:  # the last sums are those of the first block
            left = sums[-1] + sums.cumsum(axis=0) - sums
        p = learner.probabilities(left, X, fold_of_row)
        runs.append([_fit(dataset, split, p[split.test]) for split in splits])
    return runs


def _fit(dataset: Dataset, split: Split, p: Array) -> Fit:
    groups, times = (None if a is None else a[split.test] for a in (dataset.groups, dataset.times))
    return Fit(
        classes=CLASSES,
        train=np.arange(_n_train(split)),  # only their number is read
        test=split.test,
        truth=dataset.labels[split.test],
        predicted=(p > 0.5).astype(int),
        probabilities=np.column_stack([1 - p, p]),
        groups=groups,
        times=times,
        provenance=_PROVENANCE,
    )


def majority(dataset: Dataset, resampled: Resampled) -> Fits:
    return [
        [
            _fit(dataset, one, np.full(len(one.test), dataset.labels[one.train].mean()))
            for one in run
        ]
        for run in resampled.runs
    ]


def split_rows(case: Case, random: np.random.Generator) -> tuple[Dataset, Resampled]:
    n_rows = case.n_rows * (1 + case.is_one_split)
    labels = np.zeros(n_rows)
    while min(labels.sum(), n_rows - labels.sum()) < 2:
        labels = draw_labels(n_rows, case.share, case.rows, random)
    dataset = Dataset(
        "d",
        pd.DataFrame(),
        pd.Series(pd.Categorical.from_codes(labels, CLASSES)),
        n_train=case.n_rows if case.splitting == ONE_SPLIT else None,
        groups=np.arange(n_rows) // GROUP_SIZE if case.rows.grouped else None,
        times=np.arange(n_rows) if case.splitting in (LATEST, FORWARD) else None,
        is_listed=True,
    )
    # Stratifying groups would take longer than all the rest of a trial.
    changes = {"seed": int(random.integers(2**31)), "stratify": not case.rows.grouped}
    splitting = SPLITTINGS[case.splitting].model_copy(update=changes)
    return dataset, resample(splitting, dataset, Path())


@cache
def _study(margin: float | None) -> Study:
    experiments = {"e": {"datasets": ["d"], "models": ["a"]}}
    return checked(Study, {"name": "s", "experiments": experiments, "margin": margin})


def results_of(fits: dict[str, Fits], resampled: Resampled, margin: float | None = None) -> Results:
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
                account=Account(model=model),
                keys={"d": keys},
                designs=designs,
            )
        )
    facts = DataFacts(rows=0, n_train=None, attributes=[], classes=CLASSES, digest="")
    plan = Plan(study=_study(margin), datasets={"d": facts}, groups={}, series=series)
    results = Results(plan, stored.__getitem__)
    results.usual_measures = {metric: results.measure(metric) for metric in METRICS}
    return results


def _truths(case: Case, resampled: Resampled, number: int) -> Array:
    """One split is asked about the fitted model, and the other designs about the learner."""
    if case.is_one_split:
        return _fitted_model(case, WEAK, number % _FITTED_MODELS)[1]
    sizes = [_n_train(split) for split in resampled.runs[0]]
    if case.splitting != FORWARD:
        sizes = [round(np.mean(sizes))]
    in_groups = [GROUP_SIZE * round(size / GROUP_SIZE) for size in sizes]
    return np.asarray(np.mean([_expected_figures(case, size) for size in in_groups], axis=0))


def _outcome(case: Case, results: Results, metric: str, truth: float | None) -> Outcome:
    def tested(pairs: Iterable[tuple[str, str]]) -> list[SetTest | None]:
        each = (tests_on(results, [f"e/{a}", f"e/{b}"], "d", metric) for a, b in pairs)
        return [found[0] if found else None for found in each]

    def share(tests: list[SetTest | None], *findings: Finding) -> float:
        return float(
            np.mean([test is not None and test.decision.finding in findings for test in tests])
        )

    equal = tested(combinations(EQUALS, 2))
    surest = [max(t.chances.better, t.chances.worse) if t and t.chances else 0 for t in equal]
    power = covers = np.nan
    if truth is not None:
        unequal = [("strong", weak) for weak in EQUALS]
        power = share(tested(unequal), Finding.BETTER)
        intervals = filter(
            None, (score_interval(results, f"e/{one}", "d", metric) for one in EQUALS)
        )
        if held := [low <= truth <= high for low, high in intervals]:
            covers = float(np.mean(held))
    return Outcome(
        false_alarm=share(equal, Finding.BETTER, Finding.WORSE),
        bayesian_false_alarm=float(np.mean(np.array(surest) >= SURE_ON_ONE_SET)),
        beats_majority=share(tested([("noise", "majority")]), Finding.BETTER),
        power=power,
        covers_score=covers,
    )


def trial(case: Case, number: int) -> list[Outcome]:
    """For each of `METRICS`."""
    seed = [number, case.n_rows, case.rows.grouped, case.is_stable, round(100 * case.share)]
    random = np.random.default_rng(seed)
    dataset, resampled = split_rows(case, random)
    fits = {"majority": majority(dataset, resampled)}
    for model, gap in (dict.fromkeys(EQUALS, WEAK) | {"strong": STRONG, "noise": 0}).items():
        X = draw_columns(dataset.labels, gap, case.rows, random)
        is_given = case.is_one_split and gap
        trained = _fitted_model(case, gap, number % _FITTED_MODELS)[0] if is_given else None
        fits[model] = fitted(case, dataset, resampled, X, trained)
    results = results_of(fits, resampled)
    truths = dict(zip(FOR_POWER, _truths(case, resampled, number), strict=True))
    return [_outcome(case, results, metric, truths.get(metric)) for metric in METRICS]
