"""The stop before a study, on tables whose truth is known. *Ordinary* tables are the catalogue's
suites `uci` and `modern`, but for the few with known units, and made-up tables with columns of
codes that have real effects. *Over-sampled* ones are the same with the rarest class copied up to
the size of the commonest, where it had under half of that. Tables *with units* are made up,
with a neutral name for the column, and count if shuffling raises a large forest's AUC by 0.1. It
needs the data sets, or `NNN_MIRROR`.
"""

import time
from dataclasses import replace

import numpy as np
import pandas as pd
from sklearn.ensemble import ExtraTreesClassifier
from sklearn.model_selection import GroupKFold, KFold, cross_val_score

from benchmarks.measure import Section
from benchmarks.rates import on_all_cores
from nnn_cli import load_dataset
from nnn_cli.data.catalogue import Catalogue
from nnn_cli.data.dataset import Dataset
from nnn_cli.data.dependence import sign_of_dependence
from nnn_cli.data.in_memory import from_table

FIRST_SEED, N_MADE_UP = 1000, 60  # the limits were chosen on earlier seeds and on the catalogue
# Several rows come from one molecule, speaker, person or job, or follow each other in time.
_DEPENDENT = {"musk1", "musk2", "vowel", "parkinsons", "electricity", "cylinder_bands"}
_LARGE = ((2_000_000, 20), (3000, 10_000))

Look = tuple[str, str, bool, float]  # the kind of table, its name, whether it stops, CPU seconds


def _look(kind: str, dataset: Dataset) -> Look:
    start = time.process_time()
    sign = sign_of_dependence(dataset)
    return kind, dataset.name, sign is not None, time.process_time() - start


def _with_oversampled(kind: str, dataset: Dataset) -> list[Look]:
    sizes, looks = np.bincount(dataset.labels), [_look(kind, dataset)]
    rarest = int(np.where(sizes > 0, sizes, sizes.max()).argmin())
    if sizes[rarest] < sizes.max() / 2:
        random = np.random.default_rng(0)
        copies = random.choice(
            np.flatnonzero(dataset.labels == rarest), sizes.max() - sizes[rarest]
        )
        rows = np.r_[np.arange(len(dataset.y)), copies]
        X, y = (one.iloc[rows].reset_index(drop=True) for one in (dataset.X, dataset.y))
        looks.append(_look("Over-sampled", replace(dataset, X=X, y=y, set_aside={})))
    return looks


def _of_catalogue(name: str) -> list[Look]:
    return _with_oversampled("Ordinary, from the catalogue", load_dataset(name))


def _ordinary(seed: int) -> list[Look]:
    random = np.random.default_rng(seed)
    n_rows = random.choice([100, 200, 600, 2000])
    X = pd.DataFrame(random.normal(size=(n_rows, 4)).round(2), columns=list("abcd"))
    X["age"], X["code"] = random.integers(20, 80, n_rows), random.integers(0, 15, n_rows)
    score = X.a + (X.age - 50) / 20 + random.normal(0, 0.4, 15)[X.code] + random.normal(size=n_rows)
    y = score > np.quantile(score, random.choice([0.5, 0.85]))
    return _with_oversampled("Ordinary, made up", from_table(f"seed {seed}", X, y))


def _with_units(seed: int) -> list[Look]:
    random = np.random.default_rng(seed)
    size, n_rows = random.choice([2, 4, 10, 30]), random.choice([300, 600, 1200])
    units = random.permutation(n_rows // size).repeat(size)

    def noise(share: float, n_columns: int) -> np.ndarray:
        of_unit = random.normal(size=(n_rows // size, n_columns))[units]
        return np.asarray(
            share**0.5 * of_unit + (1 - share) ** 0.5 * random.normal(size=of_unit.shape)
        )

    X = pd.DataFrame(noise(random.choice([0.5, 0.8, 0.95]), 6), columns=list("abcdef")).assign(
        nr=units
    )
    score = random.choice([0, 0.7]) * X.a + noise(random.choice([0.5, 0.8, 1]), 1)[:, 0]
    y = score > np.quantile(score, random.choice([0.5, 0.7]))
    forest = ExtraTreesClassifier(50, random_state=0)
    shuffled = cross_val_score(
        forest, X, y, cv=KFold(5, shuffle=True, random_state=0), scoring="roc_auc"
    )
    grouped = cross_val_score(forest, X, y, groups=units, cv=GroupKFold(3), scoring="roc_auc")
    is_flattered = shuffled.mean() - np.nanmean(grouped) >= 0.1
    return [_look("With units", from_table(f"seed {seed}", X, y))] if is_flattered else []


def _large(shape: tuple[int, int]) -> list[Look]:
    random = np.random.default_rng(0)
    X = pd.DataFrame(random.integers(0, 50, shape).astype(float))
    return [_look("Large, made up", from_table(str(shape), X, X[0] + X[1] + X[2] > 75))]


def run() -> Section:
    catalogue, seeds = Catalogue(), range(FIRST_SEED, FIRST_SEED + N_MADE_UP)
    names = [
        n for suite in ("uci", "modern") for n in catalogue.suite(suite) if n not in _DEPENDENT
    ]
    batches = [
        *on_all_cores(_of_catalogue, names),
        *on_all_cores(_ordinary, seeds),
        *on_all_cores(_with_units, seeds),
        *map(_large, _LARGE),
    ]
    looks = pd.DataFrame(
        [one for batch in batches for one in batch], columns=["kind", "name", "stops", "seconds"]
    )
    rows = [
        [str(kind), str(len(some)), f"{100 * some.stops.mean():.1f}", f"{some.seconds.max():.2f}"]
        for kind, some in looks.groupby("kind")
    ]
    stopped = looks[looks.kind.str.endswith("catalogue") & looks.stops].name
    notes = [f"Of the catalogue, these would stop as a user's own file: {', '.join(stopped)}."]
    return ["Tables", "Number", "Stopped (%)", "Most CPU seconds"], rows, notes
