"""What a revision of a study changed."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from nnn_cli.api.records import record_of
from nnn_cli.errors import InputError
from nnn_cli.report.changes import compare
from nnn_cli.report.changes.causes import with_causes
from nnn_cli.report.changes.letter import letter


@dataclass(frozen=True)
class Diff:
    """What `diff` found.

    Attributes
    ----------
    summary : str
        The changes in a few sentences.
    changes : list of dict
        Each has its `kind`, its `subject`, the `dataset`, `metric` and `figure` where they apply,
        the `old` and the `new` value, and the `cause` if it is known.
    """

    summary: str
    changes: list[dict[str, Any]]


def diff(
    old: str | int | os.PathLike[str],
    new: str | int | os.PathLike[str],
    *,
    results: str | os.PathLike[str] = "results",
) -> Diff:
    """Say what changed from one study to another. Nothing is fitted, and times are left out.

    Parameters
    ----------
    old : int, str or path
        A stored study's number or name, a report's folder, or an archive.
    new : int, str or path
        The revised study, given in any of those ways.
    results : path
        The folder of the store.

    Returns
    -------
    Diff
        The answer in words, and every change.

    Raises
    ------
    InputError
        If a study is not found, or if the two have no model on a data set in common.
    """
    then, now = (record_of(str(name), Path(results)) for name in (old, new))
    cells = [{(row["model"], row["dataset"]) for row in one["results"]} for one in (then, now)]
    if cells[0].isdisjoint(cells[1]):
        raise InputError(
            f"{old} and {new} have no model on a data set in common, so there is nothing to set "
            "side by side. Give each model and data set the same label in both."
        )
    made_of = [one.get("provenance", {}) for one in (then, now)]
    known = [*compare.in_inputs(*made_of), *compare.in_circumstances(*made_of)]
    # Its tables only show the figures, and hold times.
    figures, _ = compare.in_figures(*(one | {"tables": []} for one in (then, now)))
    changes = [*compare.came_or_went(then, now), *known, *with_causes(figures, known, then, now)]
    return Diff(letter(changes, now), [change.as_record() for change in changes])
