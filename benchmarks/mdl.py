"""`MDLDiscretizer.fit` against scikit-bayes's `MDLPDiscretizer.fit`, on the same array."""

import warnings
from functools import partial

from benchmarks.measure import Section, medians
from nnn_cli import MDLDiscretizer, load_dataset


def run() -> Section:
    from skbn import MDLPDiscretizer

    rows = []
    for name in ("letter", "shuttle"):
        data = load_dataset(name)
        given = data.X.to_numpy(), data.labels
        ours = MDLDiscretizer().fit(*given)
        with warnings.catch_warnings(action="ignore"):
            both = (partial(model.fit, *given) for model in (MDLPDiscretizer(), ours))
            slow, fast = medians(*both, repeats=3)
        rows.append([name, f"{slow:.3f}", f"{fast:.4f}", f"{slow / fast:.0f}"])
    return ["Data set", "scikit-bayes, s", "nnn, s", "Times faster"], rows, []
