"""Today's stack against that of version 0.1, which is taken from the repository's history.

The two versions run at the same time, each in a process of its own on one thread. The default is
trained on a random half of each of the 33 `modern` sets, and is tested on the other half. Its
recipe was chosen on other sets, though two of its components descend from ones that were developed
on some of these. Its error is TabArena's: 1 − AUC with two classes, and log
loss with more. Its time includes prediction, and both figures are geometric means. The high effort
is trained on 100,000 generated rows of 10 attributes and 7 classes, and tested on 20,000 more.
"""

import json
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from statistics import geometric_mean
from time import process_time
from typing import Any

import numpy as np
import yaml
from sklearn.metrics import log_loss, roc_auc_score
from sklearn.model_selection import train_test_split
from threadpoolctl import threadpool_limits

from benchmarks.growth import generated
from benchmarks.measure import ROOT, Section, in_new_process, peak_megabytes, source_at
from nnn_cli import NNNStackClassifier, load_dataset

_RELEASE = "90e7ff3"


def _default_on(name: str) -> tuple[float, float]:
    """The error, and the CPU seconds."""
    data = load_dataset(name)
    X, new_X, y, new_y = train_test_split(
        data.X, data.labels, test_size=0.5, stratify=data.labels, random_state=0
    )
    began = process_time()
    found = NNNStackClassifier(n_jobs=1, random_state=0).fit(X, y).predict_proba(new_X)
    seconds = process_time() - began
    is_binary = found.shape[1] == 2
    return 1 - roc_auc_score(new_y, found[:, 1]) if is_binary else log_loss(new_y, found), seconds


def _high_on_a_long_table() -> tuple[float, float, float]:
    """The CPU seconds and MB of training, and the log loss."""
    model = NNNStackClassifier(effort="high", n_jobs=1, random_state=0)
    (X, y), (new_X, new_y) = generated(100_000, 5, 5), generated(20_000, 5, 5, seed=1)
    with peak_megabytes() as megabytes:
        began = process_time()
        model.fit(X, y)
        seconds = process_time() - began
    return seconds, megabytes(), log_loss(new_y, model.predict_proba(new_X))


def measure(names: list[str]) -> dict[str, Any]:
    for effort in ("normal", "high"):
        NNNStackClassifier(effort=effort).nnn_warm_up()
    with threadpool_limits(1):
        return {"high": _high_on_a_long_table(), "default": list(map(_default_on, names))}


def run() -> Section:
    catalogue = yaml.safe_load((ROOT / "datasets.yaml").read_text(encoding="utf-8"))["datasets"]
    names = [name for name, entry in catalogue.items() if "modern" in entry.get("suites", "")]
    with source_at(_RELEASE) as release, ThreadPoolExecutor() as pool:
        measured = partial(in_new_process, __name__, *names)
        both = list(pool.map(lambda folder: measured(folder=folder), [release, ROOT]))
    old, new = ([*map(geometric_mean, np.transpose(one["default"])), *one["high"]] for one in both)
    titles = [
        "Default: error",
        "Default: CPU seconds",
        "High: CPU seconds",
        "High: MB",
        "High: log loss",
    ]
    rows = [
        [title, f"{before:.4g}", f"{now:.4g}", f"{now / before:.3f}"]
        for title, before, now in zip(titles, old, new, strict=True)
    ]
    before, now = (np.array(one["default"])[:, 0] for one in both)
    gains = np.log(now / before)
    note = (
        f"The default has less error on {(gains < 0).sum()} of {len(gains)} sets. The median ratio "
        f"is {np.exp(np.median(gains)):.3f}, and the geometric mean has a standard error of "
        f"{gains.std(ddof=1) / len(gains) ** 0.5:.3f}."
    )
    return ["What", "Version 0.1", "Now", "Ratio"], rows, [note]


if __name__ == "__main__":
    print(json.dumps(measure(sys.argv[1:])))
