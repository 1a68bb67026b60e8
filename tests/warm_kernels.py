"""Compiling the kernels once, on all cores, before any test needs one."""

from concurrent.futures import ProcessPoolExecutor

from nnn_cli.learners.building import build
from nnn_cli.learners.registry import as_learner
from nnn_cli.models import is_compiled, mark_compiled

WARM_UPS = {
    kernels: warm_up
    for name in ("nnn-stack", "nnn", "wanbia-c-cll", "nnn-c", "nb")
    for kernels, warm_up in build(as_learner(name), seed=0)[0].warm_ups().items()
}


def _compile(kernels):
    WARM_UPS[kernels]()
    mark_compiled(kernels)


def compile_all():
    if lacking := [kernels for kernels in WARM_UPS if not is_compiled(kernels)]:
        with ProcessPoolExecutor() as pool:
            list(pool.map(_compile, lacking))
