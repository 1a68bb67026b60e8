"""Atomic writes."""

import os
import secrets
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PureWindowsPath
from typing import BinaryIO

from nnn_cli.errors import InputError


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only if the block ends without an error."""
    target = Path(os.path.realpath(path))
    partial = target.parent / f".{target.name[:80]}.{secrets.token_hex(4)}.part"
    try:
        if path.exists() and not path.is_file():  # a pipe or a device is written to, not replaced
            with path.open("wb") as stream:
                yield stream
            return
        target.parent.mkdir(parents=True, exist_ok=True)
        with partial.open("w+b") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        partial.replace(target)
    except OSError as error:
        raise cannot_write(path, error) from None
    finally:
        with suppress(OSError):
            partial.unlink()


def check_output(path: Path, inputs: Iterable[Path | str | None]) -> None:
    """Refuse, before any work, a path that is an input or that cannot be written."""
    target = Path(os.path.realpath(path))
    if target in [Path(os.path.realpath(given)) for given in inputs if given]:
        raise InputError(f"{path} is an input and would be overwritten. Name a new file.")
    nearest = next(place for place in (path, *target.parents) if os.access(place, os.F_OK))
    right_kind = not path.is_dir() if nearest is path else nearest.is_dir()
    if not (right_kind and os.access(nearest, os.W_OK)):
        raise InputError(f"Cannot write {path}. Name a file in a folder that you can write to.")


def expanded(path: str) -> Path:
    """With ~ as the home folder. Unlike pathlib's, this leaves an unknown ~name alone."""
    return Path(os.path.expanduser(path))  # noqa: PTH111


def is_file(path: Path | str) -> bool:
    """Unlike pathlib's, this is false for a name that is too long."""
    return os.path.isfile(path)  # noqa: PTH113


def write(path: Path, content: str | bytes) -> None:
    with replacing(path) as file:
        file.write(content.encode() if isinstance(content, str) else content)


def cannot_write(path: Path, error: OSError) -> InputError:
    return InputError(
        f"Cannot write {path}: {error.strerror or error}. Choose a folder that you can write to "
        "and that has room."
    )


def built_in_studies() -> dict[str, Path]:
    return {path.stem: path for path in sorted(Path(__file__).parent.glob("studies/*.yaml"))}


def relative(path: Path | str, start: Path | str = ".") -> str:
    """`path` as seen from `start`, or whole if it lies on another drive."""
    try:
        return os.path.relpath(path, start)
    except ValueError:
        return str(Path(path).absolute())


def portable(path: str) -> str:
    """Relative if it lies under the working folder, so that a copy of that has it too."""
    real, here = Path(os.path.realpath(path)), Path.cwd().resolve()
    return real.relative_to(here).as_posix() if real.is_relative_to(here) else str(real)


def leads_outside(path: str) -> bool:
    """Whether it could name a file outside the folder that it starts from, on any system."""
    windows = PureWindowsPath(path)  # which takes both kinds of slash
    return bool(windows.anchor) or ".." in windows.parts or path.startswith("~")


def without_folders_of_machine(path: str) -> str:
    return PureWindowsPath(path).name if leads_outside(path) else path
