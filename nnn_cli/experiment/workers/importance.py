"""How far a measure falls when one of the original columns is shuffled among the test rows."""

import math

import numpy as np

from nnn_cli.arrays import Array
from nnn_cli.data.dataset import Dataset
from nnn_cli.experiment.job import Job
from nnn_cli.learners.inputs.forms import InputTable
from nnn_cli.learners.inputs.rows import Rows
from nnn_cli.learners.model import Model

N_SHUFFLES = 5


def falls(job: Job, model: Model, test: Rows, dataset: Dataset) -> Array:
    """(column, shuffle). NaN where the measure does not apply to the model or to these rows."""
    from sklearn.inspection import permutation_importance  # slow to import

    scorer, truth = job.explained_by, dataset.labels[job.split.test]
    table = test.as_given if model.built_.traits.input == "table" else test.raw
    assert scorer is not None

    def score(_: object, X: InputTable, y: Array) -> float:
        labels, probabilities, decision_values, _ = model.answers(Rows(X))
        if scorer.only_ranks and decision_values is not None:
            probabilities = decision_values
        return scorer(y, labels, probabilities, dataset.classes)

    if len(truth) < 2 or math.isnan(score(model, table, truth)):
        return np.full((table.shape[1], N_SHUFFLES), np.nan)
    found = permutation_importance(
        model, table, truth, scoring=score, n_repeats=N_SHUFFLES, random_state=job.seed
    )
    return np.asarray(found.importances)
