"""NNN training against the same network in JAX, on one core.

JAX gets ready float32 inputs, the same starting weights and the same 2,000 batches, under `jit`
and `scan` with compiling excluded. Ours starts from the integer codes. Both must have the same
weights after ten steps; over many more, float32 rounding parts any two runs.
"""

import json
from statistics import geometric_mean
from typing import Any

import numpy as np

from benchmarks.measure import Section, in_new_process, medians, target
from nnn_cli import NNNClassifier, load_dataset
from nnn_cli.data.catalogue import Catalogue
from nnn_cli.models.networks.nnn import batches


def time_both(name: str) -> list[float]:
    import jax

    data, model = load_dataset(name), NNNClassifier(random_state=0)
    X, y = data.X[: data.n_train], data.y[: data.n_train]
    codes, labels, _ = model.fit(X, y)._encode_and_count(X, y)
    random = np.random.default_rng(0)
    start = random.uniform(0, 0.2, (len(codes), model.m)), np.full(model.m, 1 / model.m)
    order = np.concatenate(list(batches(len(labels), 16, model.max_iter, random)))
    inputs = model._inputs[codes.T + model._encoder.offsets[:-1]].transpose(0, 2, 1)
    targets = jax.nn.softmax(model.alpha * np.eye(len(model.classes_)))[labels]
    given = jax.device_put((start, inputs, targets, order))

    def error(weights: Any, x: Any, d: Any) -> Any:
        hidden = jax.nn.softmax(model.alpha * (x @ weights[0]), axis=1)
        return ((jax.nn.softmax(model.alpha * (hidden @ weights[1])) - d) ** 2).sum() / 2 / len(x)

    def descend(weights: Any, x: Any, d: Any, rows: Any) -> Any:
        def step(weights: Any, batch: Any) -> Any:
            slopes = jax.grad(error)(weights, x[batch], d[batch])
            return (weights[0] - slopes[0], weights[1] - slopes[1]), None

        return jax.lax.scan(step, weights, rows)[0]

    def ours(steps: int | None = None) -> None:
        model.hidden_weights_, model.output_weights_ = start
        model._descend(codes, labels, iter([order[:steps]]))

    theirs = jax.jit(descend)
    ours(10)
    np.testing.assert_allclose(theirs(*given[:3], order[:10])[0], model.hidden_weights_, atol=1e-5)
    theirs(*given)  # compiles for the full number of steps, outside the timing
    return medians(lambda: jax.block_until_ready(theirs(*given)), ours, repeats=9)


def run() -> Section:
    times = in_new_process(__name__, one_core=True)
    rows = [
        [n, f"{slow:.4f}", f"{fast:.4f}", f"{slow / fast:.1f}"] for n, (slow, fast) in times.items()
    ]
    mean = geometric_mean(slow / fast for slow, fast in times.values())
    notes = [target(f"Geometric mean {mean:.1f}; target 3", mean >= 3)]
    return ["Data set", "JAX, s", "nnn, s", "Times faster"], rows, notes


if __name__ == "__main__":
    print(json.dumps({name: time_both(name) for name in Catalogue().suite("table1")}))
