"""NNN-C's `fit` against `rf100`'s, in CPU seconds on one core.

NNN-C's cost grows with the classes, so these are sets of the `uci` suite that have many. Each model
is fitted once, on a random half of the rows.
"""

import json
from time import process_time

import numpy as np

from benchmarks.measure import Section, in_new_process, medians
from nnn_cli import NNNCClassifier, load_dataset
from nnn_cli.learners.building import build
from nnn_cli.learners.context import Context
from nnn_cli.learners.fitted import fit_model
from nnn_cli.learners.inputs.rows import Rows
from nnn_cli.learners.registry import as_learner

_SETS = ("pioneer", "letter", "optdigits", "thyroid", "nettalk_phoneme", "audiology")


def time_both(name: str) -> list[float]:
    data = load_dataset(name)
    half = np.random.default_rng(0).permutation(len(data.y))[::2]
    X, y = data.X.iloc[half], data.y.iloc[half]
    network, (_, context) = (
        NNNCClassifier(n_jobs=1, random_state=0),
        Context.of_arguments(y, None, None),
    )

    def forest() -> None:
        fit_model(*build(as_learner("rf100")), Rows(X), context)

    network.nnn_warm_up()
    build(as_learner("rf100"))  # imports what it needs
    seconds = medians(forest, lambda: network.fit(X, y), repeats=1, clock=process_time)
    return [len(data.classes), *seconds]


def run() -> Section:
    rows = [
        [name, str(n_classes), f"{forest:.2f}", f"{network:.2f}", f"{network / forest:.1f}"]
        for name, (n_classes, forest, network) in in_new_process(__name__, one_core=True).items()
    ]
    return ["Data set", "Classes", "Forest, s", "NNN-C, s", "Times slower"], rows, []


if __name__ == "__main__":
    print(json.dumps({name: time_both(name) for name in _SETS}))
