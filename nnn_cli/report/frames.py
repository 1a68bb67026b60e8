"""A study's stored predictions as DataFrames. Runs, folds and rows count from 1."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from nnn_cli.analysis.measures.contract import Predictions
from nnn_cli.analysis.results import Results
from nnn_cli.experiment.fit import Fit
from nnn_cli.report.document import encodable
from nnn_cli.report.records import measure_keys
from nnn_cli.study.parts import JsonObject


@dataclass(frozen=True)
class _Placed:
    dataset: str
    model: str
    run: int
    fold: int
    fit: Fit

    @property
    def keys(self) -> dict[str, object]:
        names = {"dataset": encodable(self.dataset), "model": encodable(self.model)}
        return {**names, "run": self.run, "fold": self.fold}


def frame_of(rows: list[JsonObject]) -> pd.DataFrame:
    """pandas refuses text that UTF-8 cannot hold, as a file's name may be."""

    def held(value: object) -> object:
        return encodable(value) if isinstance(value, str) else value

    return pd.DataFrame([{key: held(value) for key, value in row.items()} for row in rows])


def _all_fits(results: Results) -> Iterator[_Placed]:
    labels = results.labels([series.name for series in results.plan.series])
    for dataset in results.plan.datasets:
        for ref, label in labels.items():
            for run, folds in enumerate(results.fits(ref, dataset), 1):
                for fold, fit in enumerate(folds, 1):
                    yield _Placed(dataset, label, run, fold, fit)


def prediction_columns(results: Results) -> list[str]:
    classes = [label for facts in results.plan.datasets.values() for label in facts.classes]
    probabilities = [f"p_{label}" for label in dict.fromkeys(classes)]
    return ["dataset", "model", "run", "fold", "row", "truth", "prediction", *probabilities]


def prediction_frames(results: Results) -> Iterator[pd.DataFrame]:
    """A frame for each fit, all with the same columns. `row` is the row's number in its file."""
    all_columns = prediction_columns(results)
    row_numbers = {name: facts.row_numbers for name, facts in results.plan.datasets.items()}
    for placed in _all_fits(results):
        fit = placed.fit
        labels = np.array(fit.classes, dtype=object)
        columns = placed.keys | {
            "row": row_numbers[placed.dataset][fit.test],
            "truth": labels[fit.truth],
            "prediction": labels[fit.predicted],
        }
        if fit.probabilities is not None:
            columns.update(zip("p_" + labels, fit.probabilities.T, strict=True))
        yield pd.DataFrame(columns).reindex(columns=all_columns)


def fold_frame(results: Results) -> pd.DataFrame:
    """A row for each fit, with every measure that one fit has."""
    rows, keys = [], measure_keys(results)
    for placed in _all_fits(results):
        fit = placed.fit
        predictions = Predictions.of([fit], results.positive(placed.dataset))
        row = placed.keys | {"train_rows": len(fit.train), "test_rows": len(fit.test)}
        for name, key in keys.items():
            measure = results.measure(name)
            if measure.formula:
                row[key] = measure.value(predictions)
            elif measure.of_fit:
                row[key] = measure.of_fit(fit)
        rows.append(row | {"hit_limit": fit.hit_limit, "choices": fit.choices})
    return pd.DataFrame(rows)
