"""Where compiled kernels are kept. This module imports neither numba nor numpy.

numba renews a function's machine code only when the function's own file changes, although that
code includes its callees from other files. So the folder is named after all kernel files.
"""

import hashlib
import os
import sys
from contextlib import suppress
from functools import cache
from importlib import metadata
from pathlib import Path

import platformdirs

COMPILING = "Compiling the kernels for this machine. That can take half a minute, but only once."
_KERNELS = Path(__file__).parent


def _digest() -> str:
    setting = [str(_KERNELS), sys.implementation.cache_tag, metadata.version("numba")]
    digest = hashlib.sha256(repr(setting).encode())
    for path in sorted(_KERNELS.glob("*.py")):
        digest.update(path.read_bytes())
    return digest.hexdigest()[:16]


@cache
def cache_folder() -> Path:
    """Under NUMBA_CACHE_DIR, else beside the kernels, else in the user's cache."""
    if chosen := os.environ.get("NUMBA_CACHE_DIR"):
        parent = Path(chosen)
    elif os.access(_KERNELS, os.W_OK):
        parent = _KERNELS / "__pycache__"
    else:
        parent = platformdirs.user_cache_path("nnn")
    return parent / f"kernels-{_digest()}"


def _mark(kernels: str) -> Path:
    return cache_folder() / f"{hashlib.sha256(kernels.encode()).hexdigest()[:16]}.used"


def is_compiled(kernels: str) -> bool:
    """Whether this version has compiled the named set of kernels on this machine."""
    return _mark(kernels).exists()


def mark_compiled(kernels: str) -> None:
    with suppress(OSError):
        cache_folder().mkdir(parents=True, exist_ok=True)
        _mark(kernels).touch()
