"""The error that bad input raises, and wording that its messages share."""

from collections.abc import Iterable
from difflib import get_close_matches


class InputError(ValueError):
    """Something the user can mend. The message names the cause and the cure."""


def unknown(kind: str, name: str, known: Iterable[str]) -> InputError:
    """The error for a misspelt name: suggests the nearest, or lists the choices."""
    by_folded = {choice.casefold(): choice for choice in known}
    nearest = get_close_matches(name.casefold(), by_folded, n=1)
    if nearest:
        return InputError(f"Unknown {kind} {name!r}. Did you mean {by_folded[nearest[0]]!r}?")
    return InputError(f"Unknown {kind} {name!r}. Choose from {some(by_folded.values(), 14)}.")


def some(names: Iterable[object], most: int = 6) -> str:
    """Names joined by commas, cut short after `most`."""
    listed = [str(name) for name in names]
    rest = f" and {len(listed) - most} more" if len(listed) > most else ""
    return ", ".join(listed[:most]) + rest


def count(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"
