"""Finding the adapter of another library's model."""

from collections.abc import Iterator
from typing import Any

from nnn_cli.learners.estimators.boosters import BOOSTERS
from nnn_cli.learners.estimators.library import Library
from nnn_cli.learners.estimators.nesting import all_parts
from nnn_cli.learners.estimators.rivals import RIVALS, Skorch

_LIBRARIES: list[Library] = [*BOOSTERS.values(), *RIVALS.values(), Skorch()]


def library_of(part: object) -> Library | None:
    if not hasattr(part, "fit"):
        return None
    kinds = type(part).__mro__
    return next((one for kind in kinds for one in _LIBRARIES if one.defines(kind)), None)


def adapted_parts(estimator: object) -> Iterator[tuple[Library, Any]]:
    for part in all_parts(estimator):
        if library := library_of(part):
            yield library, part
