"""How kernels are compiled, and how their work is spread over threads."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from functools import cache
from typing import Any, TypeVar, cast

import joblib
import numba
from filelock import FileLock
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import CPUDispatcher

from nnn_cli.models.kernels.cache import cache_folder

Function = TypeVar("Function", bound=Callable[..., Any])
Item = TypeVar("Item")
Result = TypeVar("Result")

# With no fastmath, sums keep their order and only `fused` fuses, so every processor gives the same.
_OPTIONS = {"nopython": True, "nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}


class _Kernel(CPUDispatcher):  # type: ignore[misc]
    """numba's dispatcher, made to compile each function once."""

    def get_call_template(self, args: Any, kws: Any) -> Any:
        """numba would compile it anew for each constant that another kernel passes."""
        return super().get_call_template(tuple(map(numba.types.unliteral, args)), kws)

    def compile(self, sig: Any) -> Any:
        """A process that needs a kernel which another is compiling waits, and then loads it.

        A kernel's lock is taken before those of its callees, so there is no deadlock.
        """
        name = f"{self.py_func.__module__}.{self.py_func.__name__}.lock"
        with global_compiler_lock, ExitStack() as held:
            with suppress(OSError, NotImplementedError):  # the folder takes no locks
                held.enter_context(FileLock(cache_folder() / name))
            return super().compile(sig)


def _compiled(function: Function, **options: bool) -> Function:
    found = _Kernel(function, targetoptions=_OPTIONS | options)
    # numba reads its setting here, once a function; other users of numba must not see ours.
    usual_folder = numba.config.CACHE_DIR
    numba.config.CACHE_DIR = str(cache_folder())
    with suppress(OSError, RuntimeError):  # the folder is not writable
        cache_folder().mkdir(parents=True, exist_ok=True)
        found.enable_caching()
    numba.config.CACHE_DIR = usual_folder
    return cast(Function, found)


def kernel(function: Function) -> Function:
    """Compile on first use and keep the machine code on disk. Kernels belong in this folder."""
    return _compiled(function)


def inner_kernel(function: Function) -> Function:
    """A kernel that only other kernels may call. It is quicker to compile."""
    return _compiled(function, no_cpython_wrapper=True)


@cache
def _cores() -> int:
    limit = os.environ.get("OMP_NUM_THREADS", "")
    cores: int = joblib.cpu_count()
    return min(cores, int(limit)) if limit.isdigit() and int(limit) > 0 else cores


@cache
def _pool(process: int) -> ThreadPoolExecutor:
    """One pool per process id, because threads do not survive a fork."""
    return ThreadPoolExecutor(64, thread_name_prefix="nnn-kernel")


def run_shards(work: Callable[[int, int], object], n_shards: int, n_jobs: int | None) -> None:
    """Call ``work(first, last)`` on ranges that together cover the shards.

    Each shard must write only its own output: the thread count then cannot change a bit.
    Python threads are used because numba's are unsafe under other threads or after a fork.
    """
    wanted = _cores() if n_jobs is None or n_jobs < 1 else n_jobs
    threads = min(n_shards, wanted)
    if threads == 1:
        work(0, n_shards)
        return
    edges = [n_shards * thread // threads for thread in range(threads + 1)]
    pool = _pool(os.getpid())
    others = [pool.submit(work, edges[t], edges[t + 1]) for t in range(1, threads)]
    work(0, edges[1])
    for other in others:
        other.result()


def map_threads(
    function: Callable[[Item], Result], items: Sequence[Item], n_jobs: int | None
) -> list[Result]:
    """The function's result for each item, in order. No call may write what another one reads."""
    results: dict[int, Result] = {}

    def work(first: int, last: int) -> None:
        for place in range(first, last):
            results[place] = function(items[place])

    run_shards(work, len(items), n_jobs)
    return [results[place] for place in range(len(items))]
