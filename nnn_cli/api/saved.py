"""Saved models: a zip with one JSON file, and no pickle.

Format 1 is one of our classifiers alone. Format 2 is a `KeptModel`: the header has its `facts`,
and skops holds its steps of preparation and any estimator that is not ours.
"""

import json
import os
import zipfile
import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from nnn_cli import files
from nnn_cli.api.kept import foreign, own
from nnn_cli.api.kept.held_rows import will_hold_rows
from nnn_cli.api.kept.model import Facts, KeptModel
from nnn_cli.data import limits
from nnn_cli.errors import InputError
from nnn_cli.learners.built import Built
from nnn_cli.learners.context import Context
from nnn_cli.learners.model import Model
from nnn_cli.models.base import TableClassifier
from nnn_cli.version import __version__

FORMAT = 2
HOLDS_ROWS = (
    "This model holds training rows, or a column of them, so its file would give them away. "
    "Choose another model, or --drop a column that identifies rows. If all who get the file may "
    "see the data, pass --with-rows (in Python, with_rows=True)."
)
_FOREIGN = "foreign.skops"
_BAD_ARCHIVE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, MemoryError, OverflowError)
_BAD_CONTENT = (ValueError, LookupError, TypeError, AttributeError, SyntaxError)


def _parts_of_kept(kept: KeptModel) -> tuple[dict[str, Any], dict[str, bytes]]:
    estimator, steps = kept.estimator_, list(kept.model.steps_)
    header, members = dict[str, Any](), dict[str, bytes]()
    if own.is_own(estimator):
        header, members = own.parts_of(estimator)
    if steps or not header:
        members[_FOREIGN] = foreign.dumped([steps, None if header else estimator])
    return {"format": FORMAT, "facts": kept.facts.model_dump(mode="json"), **header}, members


def save_model(
    model: KeptModel | TableClassifier, path: str | os.PathLike[str], *, with_rows: bool = False
) -> None:
    """Save a fitted model, for `load_model` or `nnn predict`. The file holds no pickle.

    Parameters
    ----------
    model : estimator
        What `Report.fit` returned, or one of nnn's own classifiers, fitted. A `random_state`
        that is a RandomState is saved as None.
    path : path
        The file to write. One that exists is replaced once the new one is complete.
    with_rows : bool
        Allow a model that holds training rows, as nearest neighbours and kernel machines do.

    Raises
    ------
    InputError
        If the model is of another kind, is not fitted, holds rows without `with_rows`, or has a
        part that only pickle could save; or if the file cannot be written.
    """
    if isinstance(model, KeptModel):
        (header, members), holds_rows = _parts_of_kept(model), model.facts.holds_rows
    elif own.is_own(model):
        (header, members), holds_rows = own.parts_of(model), will_hold_rows(model)
    else:
        raise InputError(
            f"{type(model).__name__} is not one of nnn's own models. Give it to `compare`, and "
            "save what the report's `fit` returns."
        )
    if holds_rows and not with_rows:
        raise InputError(HOLDS_ROWS)
    header = {"format": 1, "written_by": __version__} | header
    with (
        files.replacing(Path(path)) as file,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive,
    ):
        archive.writestr("model.json", json.dumps(header, default=own.plain))
        for name, content in members.items():
            archive.writestr(name, content)


def _restored(
    header: dict[str, Any], archive: zipfile.ZipFile, trust: Sequence[str]
) -> KeptModel | TableClassifier:
    if header["format"] == 1:
        return own.restored(header, archive)
    facts, steps, estimator = Facts.model_validate_json(json.dumps(header["facts"])), [], None
    if _FOREIGN in archive.namelist():
        steps, estimator = foreign.loaded(archive.read(_FOREIGN), trust)
    if estimator is None:
        estimator = own.restored(header, archive)
    context = Context(np.array(facts.trained), facts.classes, positive=facts.positive_in_training)
    built = Built.of_fitted(estimator, facts.traits)
    kept = KeptModel(Model.of_fitted(built, tuple(steps), context, facts.takes_texts), facts)
    kept.decide_from(facts.threshold)
    return kept


def load_model(
    path: str | os.PathLike[str], *, trust: Sequence[str] = ()
) -> KeptModel | TableClassifier:
    """Read a model that `save_model` or `nnn train --save` wrote. No code in the file is run.

    Parameters
    ----------
    path : path
        The saved model.
    trust : list of str
        The full names of further types that the file may hold, such as a class of your own.

    Returns
    -------
    estimator
        A classifier of raw tables, ready to predict. If it was validated, as by `nnn train`, its
        `estimator_` is the fitted estimator itself. One of nnn's own estimators lacks the record
        of its training, such as `n_iter_`.

    Raises
    ------
    InputError
        If the file cannot be read, is no saved model, is damaged, unpacks to over 1 GiB, has the
        format of a later version of nnn, or needs a type that is not trusted or not installed.
    """
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > limits.UNPACKED_BYTES:
                refusal = (
                    f"unpacks to over {limits.UNPACKED_BYTES >> 20:,} MiB. Save a smaller one."
                )
            elif (header := json.loads(archive.read("model.json")))["format"] > FORMAT:
                refusal = "was saved by a later nnn. Upgrade to open it."
            else:
                return _restored(header, archive, trust)
    except InputError:
        raise
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the path.") from None
    except _BAD_ARCHIVE + _BAD_CONTENT:
        raise InputError(
            f"{path} is not a model saved by nnn, or is damaged. Make one with `nnn train --save`."
        ) from None
    raise InputError(f"{path} {refusal}")
