"""Calling the optional libraries that read binary formats."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from nnn_cli.errors import InputError


@contextmanager
def explained(path: Path, extra: str) -> Iterator[None]:
    """Turn a library's absence, or its failure on a damaged file, into a short message."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except ImportError as error:
        raise InputError(
            f"Reading {path} needs the `{extra}` extra: pip install {error.name}"
        ) from None
    except InputError:
        raise
    except Exception as error:  # these libraries raise many kinds for a damaged file
        reason = str(error).partition("\n")[0][:120]
        raise InputError(f"Cannot read {path} ({reason}). Save it again, or as CSV.") from None
