"""Data for tests, and plain numpy versions of what the kernels compute."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.special import expit, log_softmax, softmax

from nnn_cli.learners.building import build
from nnn_cli.learners.context import Context
from nnn_cli.learners.fitted import fit_model
from nnn_cli.learners.inputs.rows import Rows
from nnn_cli.learners.registry import as_learner

TESTS = Path(__file__).parent
ROOT = TESTS.parent


def oracle(name):
    return json.loads((TESTS / "oracles" / f"{name}.json").read_text())


def patients(n=120, seed=0):
    random = np.random.default_rng(seed)
    sick = random.integers(0, 3, n)
    table = pd.DataFrame(
        {
            "age": np.round(40 + 9 * sick + random.normal(0, 8, n)),
            "marker": np.round(sick + random.normal(0, 0.8, n), 2),
            "smoker": np.where(random.random(n) < 0.2 + 0.25 * sick, "yes", "no"),
            "region": random.choice(["north", "south", "Zürich"], n),
            "diagnosis": np.array(["healthy", "mild", "severe"])[sick],
        }
    )
    table.loc[random.random(n) < 0.05, "marker"] = np.nan
    return table


def nominal_table(n_rows, sizes, k, seed=0):
    """Categorical columns that depend on the class, and labels that include every class."""
    random = np.random.default_rng(seed)
    y = random.permutation(np.arange(n_rows) % k)
    columns = {
        f"a{i}": pd.Categorical(
            np.where(random.random(n_rows) < 0.3, (y + i) % size, random.integers(0, size, n_rows))
        )
        for i, size in enumerate(sizes)
    }
    return pd.DataFrame(columns), y


def finite_differences(function, x, step=1e-6):
    moves = step * np.eye(x.size).reshape(-1, *x.shape)
    slopes = [(function(x + move) - function(x - move)) / (2 * step) for move in moves]
    return np.reshape(slopes, x.shape)


def plain_loss(loss, scores, labels):
    """The summed loss and its derivative by the scores."""
    truth, p = np.eye(scores.shape[1])[labels], softmax(scores, axis=1)
    if loss == "cll":
        return -(truth * log_softmax(scores, axis=1)).sum(), p - truth
    if loss == "mse":
        return ((p - truth) ** 2).sum() / 2, through_softmax(p, p - truth)
    short = np.maximum(1 + scores - (scores * truth).sum(1, keepdims=True), 0) * (1 - truth)
    return (short**2).sum(), 2 * (short - truth * short.sum(1, keepdims=True))


def through_softmax(p, slope):
    return p * (slope - (slope * p).sum(axis=-1, keepdims=True))


def one_hot(encoder, codes):
    return np.eye(encoder.offsets[-1])[codes.T + encoder.offsets[:-1]].sum(axis=1)


def encoded(model, X, y):
    """The codes, labels and counts from which `model` would learn."""
    rows = model._read(X, y)
    codes, counts = model._encode_and_count(rows)
    return codes, rows.labels, counts


def fitted(model, X, y, context=None):
    """As the engine fits it. Its classes are the sorted labels."""
    _, context = Context.of_arguments(y, None, context)
    return fit_model(*build(as_learner(model), seed=0), Rows(X), context)


def cohort(n=300, seed=0, gaps=True):
    random = np.random.default_rng(seed)
    table = pd.DataFrame(
        {
            "age": random.normal(60, 10, n),
            "marker": random.lognormal(size=n),
            "ward": random.choice(["east", "north", "west"], n),
        }
    )
    odds = 0.08 * (table.age - 65) + 0.3 * table.marker - (table.ward == "west")
    table.loc[::13, "marker"] *= np.nan if gaps else 1
    return table.assign(outcome=np.where(random.random(n) < expit(odds), "ill", "healthy"))
