"""`MDLDiscretizer.fit` against scikit-bayes's `MDLPDiscretizer.fit`, on the same array."""

import warnings
from functools import partial

from benchmarks.measure import Section, medians, target
from nnn_cli import MDLDiscretizer, load_dataset


def run() -> Section:
    from skbn import MDLPDiscretizer

    rows, ratios = [], []
    for name in ("letter", "shuttle"):
        data = load_dataset(name)
        given = data.X.to_numpy(), data.labels
        ours = MDLDiscretizer().fit(*given)
        with warnings.catch_warnings(action="ignore"):
            both = (partial(model.fit, *given) for model in (MDLPDiscretizer(), ours))
            slow, fast = medians(*both, repeats=3)
        ratios.append(slow / fast)
        rows.append([name, f"{slow:.3f}", f"{fast:.4f}", f"{slow / fast:.0f}"])
    notes = [target(f"Least {min(ratios):.0f}; target 10", min(ratios) >= 10)]
    return ["Data set", "scikit-bayes, s", "nnn, s", "Times faster"], rows, notes
