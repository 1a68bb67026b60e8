"""Our models against those of version 0.2.0, which fixed no order of sums, in CPU seconds.

Each model is fitted on the training rows of Table 1's five sets, on one core. The two versions take
turns, three times each, and each fit counts with its least time. L-BFGS is held to 100 iterations,
since the last bits decide when it would stop.
"""

import json
import warnings
from statistics import geometric_mean
from time import process_time

import numpy as np

from benchmarks.measure import ROOT, Section, in_new_process, source_at
from nnn_cli import NNNCClassifier, NNNClassifier, WanbiaCClassifier, load_dataset

RELEASE = "af6b55c"
_SETS = ("dna_small", "dna_large", "soybean", "sat", "primary_tumor")
_REPEATS = {"lr": 15, "wanbia-c-mse": 15, "nnn": 15, "nnn-c": 1}


def _least_times() -> dict[str, list[float]]:
    models = {
        "lr": WanbiaCClassifier(loss="cll", precondition=False, max_iter=100, tol=0, n_jobs=1),
        "wanbia-c-mse": WanbiaCClassifier(loss="mse", max_iter=100, tol=0, n_jobs=1),
        "nnn": NNNClassifier(random_state=0),
        "nnn-c": NNNCClassifier(l2=1, random_state=0, n_jobs=1),
    }
    found: dict[str, list[float]] = {name: [] for name in models}
    for data in map(load_dataset, _SETS):
        X, y = data.X[: data.n_train], data.y[: data.n_train]
        for name, model in models.items():
            model.nnn_warm_up()
            times = []
            for _ in range(_REPEATS[name]):
                began = process_time()
                model.fit(X, y)
                times.append(process_time() - began)
            found[name].append(min(times))
    return found


def run() -> Section:
    with source_at(RELEASE) as release:
        turns = [
            [in_new_process(__name__, one_core=True, folder=folder) for folder in (release, ROOT)]
            for _ in range(3)
        ]
    rows = []
    for name in _REPEATS:
        then, now = np.min([[times[name] for times in turn] for turn in turns], axis=0)
        rows.append(
            [name, f"{then.sum():.3f}", f"{now.sum():.3f}", f"{geometric_mean(now / then):.2f}"]
        )
    note = "The seconds are summed over the sets, and the ratio is the geometric mean of theirs."
    return ["Model", "0.2.0, s", "Now, s", "Ratio"], rows, [note]


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    print(json.dumps(_least_times()))
