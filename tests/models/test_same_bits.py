"""Every machine that runs these tests checks that it gives the bits of every other.

After a change that is meant to alter results: python tests/same_bits.py > tests/same_bits.json
"""

import json
import os
import platform
import subprocess
import sys

import numpy as np
import pytest
import same_bits
from helpers import TESTS
from scipy import optimize, special, stats

from nnn_cli.models import portable
from nnn_cli.models.stack import combiner

DIGESTS = json.loads((TESTS / "same_bits.json").read_text())
OLD_PROCESSOR = {
    "NUMBA_CPU_NAME": "x86-64-v2",
    "NUMBA_CPU_FEATURES": "+sse4.2",
    "OPENBLAS_CORETYPE": "Nehalem",
    "NPY_DISABLE_CPU_FEATURES": "X86_V3 X86_V4 AVX512_ICL AVX512_SPR AVX2 FMA3 AVX512F",
    "GLIBC_TUNABLES": "glibc.cpu.hwcaps=-AVX2,-FMA",
}


@pytest.mark.parametrize("name", same_bits.MODELS)
def test_its_predictions_have_the_pinned_digest(name):
    assert same_bits.digest(name) == DIGESTS[name]


@pytest.mark.skipif(platform.machine() != "x86_64", reason="it compiles for an older x86-64")
def test_code_for_a_processor_without_avx_gives_the_same():
    """Between them, these use every instruction of ours. The others would take long to compile."""
    names = ["nb", "wanbia-c-mse", "wanbia-c-cll", "nnn"]
    command = [sys.executable, same_bits.__file__, *names]
    found = subprocess.check_output(command, env=os.environ | OLD_PROCESSOR)
    assert json.loads(found) == {name: DIGESTS[name] for name in names}


def test_our_logarithm_and_exponential_are_numpys_but_for_the_last_place():
    random = np.random.default_rng(0)
    x = np.concatenate([random.uniform(-745, 709, 10**5), random.normal(0, 0.01, 10**5)])
    np.testing.assert_array_max_ulp(portable.exp(x), np.exp(x), maxulp=2)
    np.testing.assert_array_max_ulp(portable.log(np.exp(x)), np.log(np.exp(x)), maxulp=2)
    edges = np.array([0, 1, -1, np.inf, -np.inf, np.nan, 5e-324, 800, -800])
    with np.errstate(all="ignore"):
        np.testing.assert_allclose(portable.exp(edges), np.exp(edges), rtol=1e-15)
        np.testing.assert_allclose(portable.log(edges), np.log(edges), rtol=1e-15)


def test_our_normal_numbers_are_normal():
    assert stats.kstest(portable.normals(np.random.default_rng(0), (50_000,)), "norm").pvalue > 0.01


def test_the_log_pool_finds_scipys_bounded_optimum():
    random = np.random.default_rng(0)
    labels = random.integers(0, 3, 400)
    scores = random.normal(size=(400, 3, 3)) + np.eye(3)[labels][:, :, None] * [2, 1, -1]
    pool = combiner.PoolCombiner.fitted(probabilities := special.softmax(scores, axis=1), labels)
    inputs = combiner._inputs(probabilities, pool.prior).astype(float)

    def loss(weights):
        logs = special.log_softmax(inputs @ weights, axis=1)[np.arange(400), labels]
        return 5 * ((weights - [1 / 3, 1 / 3, 1 / 3, 0]) ** 2).sum() - logs.sum()

    expected = optimize.minimize(loss, np.ones(4) / 3, bounds=[(0, None)] * 3 + [(None, None)]).x
    assert expected[2] == 0
    np.testing.assert_allclose(pool.weights, expected, atol=1e-3)
