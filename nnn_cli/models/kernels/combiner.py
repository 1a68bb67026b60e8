"""The NNN over components' outputs (equations 3 and 14), with one vector of hidden neurons.

`inputs` is (row, class, component) and `v` is (class, component, neuron), in float32.
"""

from nnn_cli.arrays import Array
from nnn_cli.models.kernels.jit import inner_kernel, kernel
from nnn_cli.models.kernels.losses import CLL
from nnn_cli.models.kernels.nnn import LANES
from nnn_cli.models.kernels.nnnc import output_loss, output_scores
from nnn_cli.models.kernels.simd import broadcast, fused, load, store, zeros


@inner_kernel
def _hidden_sums(inputs: Array, v: Array, hidden: Array) -> None:
    zero, (n_rows, k, n_components) = zeros(v, LANES), inputs.shape
    for row in range(n_rows):
        for label in range(k):
            line, summed = row * k + label, zero
            for component in range(n_components):
                x = broadcast(inputs, line * n_components + component, zero)
                summed += x * load(v, (label * n_components + component) * LANES, zero)
            store(hidden, line * LANES, summed)


@kernel
def predict(inputs: Array, v: Array, w: Array, alpha: float, hidden: Array, scores: Array) -> None:
    for first in range(0, len(inputs), len(hidden)):
        part = slice(first, first + len(hidden))
        _hidden_sums(inputs[part], v, hidden)
        output_scores(hidden, w, alpha, scores[part])


@kernel
def accumulate(
    inputs: Array,
    labels: Array,
    weights: Array,
    v: Array,
    w: Array,
    alpha: float,
    hidden: Array,
    v_gradient: Array,
    w_gradient: Array,
) -> float:
    """The summed log loss; its gradients are added to `v_gradient` and `w_gradient`."""
    zero, k, n_components = zeros(v, LANES), inputs.shape[1], inputs.shape[2]
    value = 0.0
    for first in range(0, len(inputs), len(hidden)):
        part = slice(first, first + len(hidden))
        block = inputs[part]
        _hidden_sums(block, v, hidden)
        value += output_loss(CLL, hidden, w, alpha, k, labels[part], weights[part], w_gradient)
        for label in range(k):
            for component in range(n_components):
                at = (label * n_components + component) * LANES
                summed = load(v_gradient, at, zero)
                for line in range(label, len(block) * k, k):
                    x = broadcast(block, line * n_components + component, zero)
                    summed = fused(x, load(hidden, line * LANES, zero), summed)
                store(v_gradient, at, summed)
    return value
