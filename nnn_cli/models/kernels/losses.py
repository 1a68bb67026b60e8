"""Losses over a block of class scores, laid out (class, row) so that lanes are rows."""

from nnn_cli.arrays import Array
from nnn_cli.models.kernels.elementary import log_of
from nnn_cli.models.kernels.jit import inner_kernel
from nnn_cli.models.kernels.simd import exp, fused, load, maximum, store, total, zeros

BLOCK = 64
CLL, MSE, HINGE, CURVATURE = range(4)
LOSSES = {"cll": CLL, "mse": MSE, "hinge": HINGE}


@inner_kernel
def block_loss(loss: int, scores: Array, truth: Array, weights: Array, spare: Array) -> float:
    """Sum the weighted loss, and overwrite `scores` with its derivative.

    `truth` is one-hot, and unused rows have weight 0. With p = softmax(scores):
    CLL is -log p[y]; MSE is ½ Σ (p[k] - truth[k])²; HINGE is Weston and Watkins's
    Σ max(0, 1 + s[k] - s[y])² over k ≠ y. CURVATURE writes p(1 - p), the diagonal of CLL's Hessian.
    """
    zero = zeros(scores, 8)
    end = scores.size
    value = zero
    for row in range(0, BLOCK, 8):
        weight = load(weights, row, zero)
        top, right = load(scores, row, zero), zero
        for at in range(row, end, BLOCK):
            top = maximum(top, load(scores, at, zero))
            right = fused(load(scores, at, zero), load(truth, at, zero), right)
        if loss == HINGE:
            pull = zero
            for at in range(row, end, BLOCK):
                short = maximum(1.0 + load(scores, at, zero) - right, zero)
                short *= 1.0 - load(truth, at, zero)
                value += weight * short * short
                pull += short
                store(scores, at, short)
            for at in range(row, end, BLOCK):
                slope = load(scores, at, zero) - pull * load(truth, at, zero)
                store(scores, at, 2.0 * weight * slope)
            continue
        mass = zero
        for at in range(row, end, BLOCK):
            power = exp(load(scores, at, zero) - top)
            store(scores, at, power)
            mass += power
        share = 1.0 / mass
        along = zero
        if loss == CLL:
            value += weight * (top - right)
            store(spare, row, mass)
        elif loss == MSE:
            for at in range(row, end, BLOCK):
                p = load(scores, at, zero) * share
                error = p - load(truth, at, zero)
                value += 0.5 * weight * error * error
                along = fused(error, p, along)
        for at in range(row, end, BLOCK):
            p = load(scores, at, zero) * share
            slope = p - load(truth, at, zero)
            if loss == MSE:
                slope = p * (slope - along)
            elif loss == CURVATURE:
                slope = p * (1.0 - p)
            store(scores, at, weight * slope)
    summed: float = total(value)
    if loss == CLL:
        # One logarithm serves all rows of weight 1: each mass is at most the class count.
        product = 1.0
        for row in range(BLOCK):
            if weights[row] == 1.0:
                product *= spare[row]
            elif weights[row] > 0.0:
                summed += weights[row] * log_of(spare[row])
        summed += log_of(product)
    return summed
