"""The commands that analyse stored or given figures, and fit nothing."""

from collections.abc import Callable

COMMANDS: tuple[Callable[..., None], ...] = ()
