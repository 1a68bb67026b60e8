"""How kernels are compiled, and how their work is spread over threads."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import Any, TypeVar, cast

import joblib
import numba

from nnn_cli.models.kernels.cache import cache_folder

Function = TypeVar("Function", bound=Callable[..., Any])
Item = TypeVar("Item")
Result = TypeVar("Result")

# Sums may be reordered to vectorize; NaN and infinity keep their meaning.
_OPTIONS = {"nogil": True, "error_model": "numpy", "fastmath": {"contract", "reassoc", "nsz"}}


def kernel(function: Function) -> Function:
    """Compile on first use and keep the machine code on disk. Kernels belong in this folder."""
    # numba reads its setting here, once a function; other users of numba must not see ours.
    usual_folder = numba.config.CACHE_DIR
    numba.config.CACHE_DIR = str(cache_folder())
    try:
        cache_folder().mkdir(parents=True, exist_ok=True)
        return cast(Function, numba.njit(cache=True, **_OPTIONS)(function))
    except (OSError, RuntimeError):  # the folder is not writable
        return cast(Function, numba.njit(**_OPTIONS)(function))
    finally:
        numba.config.CACHE_DIR = usual_folder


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
