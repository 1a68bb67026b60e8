"""The NNN's whole `fit` against training the same network in JAX, in CPU seconds on one core.

Ours starts from the raw table. JAX gets ready float32 inputs, the same starting weights and the
same 2,000 batches, under `jit` and `scan` with compiling excluded. Both must have the same weights
after ten steps; over many more, float32 rounding parts any two runs.
"""

import json
from statistics import geometric_mean
from time import process_time
from typing import Any

import numpy as np
from sklearn.utils import check_random_state

from benchmarks.measure import Section, in_new_process, medians
from nnn_cli import NNNClassifier, load_dataset
from nnn_cli.data.catalogue import Catalogue
from nnn_cli.models.encoding.columns import read_columns
from nnn_cli.models.encoding.encode import Encoder
from nnn_cli.models.networks.nnn import batches


def time_both(name: str) -> list[float]:
    import jax

    data = load_dataset(name)
    X, y = data.X[: data.n_train], data.y[: data.n_train]
    model = NNNClassifier(random_state=0).fit(X, y)
    state = model.fitted_state()
    encoder = Encoder(state.attributes)
    slots = encoder.encode(read_columns(model, X, reset=False)).T + encoder.offsets[:-1]
    inputs = state.arrays["inputs"][slots].transpose(0, 2, 1)
    labels = np.searchsorted(model.classes_, np.asarray(y))
    targets = jax.nn.softmax(model.alpha * np.eye(len(model.classes_)))[labels]

    def arguments(steps: int) -> Any:
        """With the draws that `fit` makes."""
        random = np.random.default_rng(check_random_state(0).randint(2**31))
        start = random.uniform(0, 0.2, (slots.shape[1], model.m)), np.full(model.m, 1 / model.m)
        order = np.concatenate(list(batches(len(labels), 16, steps, random)))
        return jax.device_put((start, inputs, targets, order))

    def error(weights: Any, x: Any, d: Any) -> Any:
        hidden = jax.nn.softmax(model.alpha * (x @ weights[0]), axis=1)
        return ((jax.nn.softmax(model.alpha * (hidden @ weights[1])) - d) ** 2).sum() / 2 / len(x)

    def descend(weights: Any, x: Any, d: Any, rows: Any) -> Any:
        def step(weights: Any, batch: Any) -> Any:
            slopes = jax.grad(error)(weights, x[batch], d[batch])
            return (weights[0] - slopes[0], weights[1] - slopes[1]), None

        return jax.lax.scan(step, weights, rows)[0]

    theirs, given = jax.jit(descend), arguments(model.max_iter)
    after_ten = NNNClassifier(max_iter=10, random_state=0).fit(X, y).hidden_weights_
    np.testing.assert_allclose(theirs(*arguments(10))[0], after_ten, atol=1e-5)
    jax.block_until_ready(theirs(*given))  # compiles for the full number of steps
    return medians(
        lambda: jax.block_until_ready(theirs(*given)),
        lambda: model.fit(X, y),
        repeats=9,
        clock=process_time,
    )


def run() -> Section:
    times = in_new_process(__name__, one_core=True)
    rows = [
        [name, f"{slow:.4f}", f"{fast:.4f}", f"{slow / fast:.1f}"]
        for name, (slow, fast) in times.items()
    ]
    mean = geometric_mean(slow / fast for slow, fast in times.values())
    notes = [f"The geometric mean is {mean:.1f} times."]
    return ["Data set", "JAX, s", "nnn, s", "Times faster"], rows, notes


if __name__ == "__main__":
    print(json.dumps({name: time_both(name) for name in Catalogue().suite("table1")}))
