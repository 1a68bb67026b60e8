"""Fits and results whose answers are known, made without fitting anything."""

import numpy as np

from nnn_cli.analysis.results import Results
from nnn_cli.experiment.fit import Failure, Fit
from nnn_cli.experiment.plan import DataFacts, Plan, Series
from nnn_cli.resampling.contract import Design, digest_of_rows
from nnn_cli.study.study import Study

ROWS = 100


def fit(predicted, truth, test=None, *, classes="abc", n_train=ROWS, **more):
    truth = np.array(truth, int)
    return Fit(
        classes=list(classes),
        train=np.arange(n_train),
        test=np.arange(len(truth)) if test is None else np.array(test),
        truth=truth,
        predicted=np.array(predicted, int),
        **{"train_accuracy": 1.0} | more,
    )


def folds_of(predicted, truth, tests, probabilities=None, groups=None, **more):
    """One run: a fit for each list of test rows, trained on all the others."""
    return [
        fit(
            predicted[rows],
            truth[rows],
            rows,
            n_train=len(truth) - len(rows),
            probabilities=None if probabilities is None else probabilities[rows],
            groups=None if groups is None else groups[rows],
            **more,
        )
        for rows in tests
    ]


def results_of(runs, test="corrected t", series=None, **study):
    """`runs[model][set]` lists each run's fits or failures. `series[model]` adds fields."""
    stored, planned, facts = {}, [], {}
    for model, by_set in runs.items():
        keys, designs = {}, {}
        for name, fits in by_set.items():
            keys[name] = [
                [f"{model}/{name}/{run}/{fold}" for fold in range(len(folds))]
                for run, folds in enumerate(fits)
            ]
            for run_keys, folds in zip(keys[name], fits, strict=True):
                stored.update(zip(run_keys, folds, strict=True))
            sound = [folds for folds in fits if not isinstance(folds[0], Failure)]
            digests = [digest_of_rows([one.test for one in folds]) for folds in sound]
            designs[name] = Design(
                description="of made-up splits",
                leaves_one_out=test == "mcnemar",
                same_rows=len(set(digests)) == 1 and test == "mcnemar",
                grouped=bool(sound) and sound[0][0].groups is not None,
                rows_digests=digests,
            )
            if sound:
                rows = 1 + max(one.test.max() for folds in sound for one in folds)
                classes = sound[0][0].classes
                facts[name] = DataFacts(
                    rows=rows,
                    n_train=None,
                    attributes=[],
                    classes=classes,
                    digest="",
                    unlabelled=[],
                )
        fields = dict.fromkeys(("label", "spec", "base"), model) | (series or {}).get(model, {})
        planned.append(Series(experiment="e", keys=keys, designs=designs, **fields))
    experiments = {"e": {"datasets": list(facts), "models": list(runs)}}
    study = Study(name="s", experiments=experiments, **study)
    return Results(Plan(study=study, datasets=facts, groups={}, series=planned), stored.__getitem__)


def results(right, points=None, **study):
    """On fixed splits. `right[model][set]` lists each run's correct rows out of 100, or None."""

    def run(n_right):
        if n_right is None:
            return [Failure("broke")]
        return [fit(np.arange(ROWS) >= n_right, np.zeros(ROWS))]

    runs = {
        model: {name: [run(n) for n in counts] for name, counts in by_set.items()}
        for model, by_set in right.items()
    }
    series = {model: {"point": {"x": x}} for model, x in (points or {}).items()}
    return results_of(runs, "mcnemar", series, **study)
