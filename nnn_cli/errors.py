"""The error that bad input raises, and wording that its messages share."""

import sys
import traceback
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from pathlib import Path


class InputError(ValueError):
    """A mistake that the user can mend, such as an unknown name or a file that cannot be read.

    Its message names the cause and the cure, with a line for each mistake if there are several.
    The command prints it and exits with status 2.
    """


class UnknownName(InputError):
    """A name that is none of the choices."""


def unknown(kind: str, name: str, known: Iterable[str]) -> InputError:
    """The error for a misspelt name: suggests the nearest, or lists the choices."""
    by_folded = {choice.casefold(): choice for choice in known}
    nearest = get_close_matches(name.casefold(), by_folded, n=1)
    if nearest:
        return UnknownName(f"Unknown {kind} {name!r}. Did you mean {by_folded[nearest[0]]!r}?")
    return UnknownName(f"Unknown {kind} {name!r}. Choose from {some(by_folded.values(), 14)}.")


def listing(mistakes: Iterable[object], source: object = None) -> InputError:
    """The error for several mistakes. Each line begins with where they are, if that is given."""
    lines = dict.fromkeys(line for mistake in mistakes for line in str(mistake).splitlines())
    return InputError("\n".join(f"{source}: {line}" if source else line for line in lines))


def describe_error(error: BaseException) -> str:
    """One line: the exception, and the last place that it passed in the user's own code."""
    text = " ".join(str(error).split())
    if isinstance(error, InputError):
        return text
    not_hers = (str(Path(__file__).parent), sys.prefix, sys.base_prefix, "<")
    frames = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if not frame.filename.startswith(not_hers) and frame.filename.endswith(".py")
    ]
    place = f" ({Path(frames[-1].filename).name}, line {frames[-1].lineno})" if frames else ""
    return f"{type(error).__name__}: {text[:400]}{place}"


def some(names: Iterable[object], most: int = 6) -> str:
    """Names joined by commas, cut short after `most`."""
    listed = [str(name) for name in names]
    rest = f" and {len(listed) - most} more" if len(listed) > most else ""
    return ", ".join(listed[:most]) + rest


def in_prose(names: Sequence[str], conjunction: str = "and", most: int = 6) -> str:
    """As in "a, b and c"."""
    *first, last = (
        [*names[:most], f"{len(names) - most} others"] if len(names) > most + 1 else names
    )
    return f"{', '.join(first)} {conjunction} {last}" if first else last


def count(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"
