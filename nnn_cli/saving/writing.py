"""Writing a model: a zip with one JSON file, and no pickle."""

import io
import json
import os
import zipfile
from pathlib import Path
from typing import Any

from nnn_cli import files
from nnn_cli.data.privacy import refusal
from nnn_cli.errors import InputError
from nnn_cli.learners.fitted import FittedModel
from nnn_cli.saving import foreign, own
from nnn_cli.saving.disclosure import disclosure_of_own
from nnn_cli.saving.header import FORMAT, Facts, Header, checksum
from nnn_cli.version import __version__

HEADER, FOREIGN = "model.json", "foreign.skops"


def _facts(model: FittedModel) -> Facts:
    assert model.reader is not None
    return Facts(
        classes=model.classes,
        trained=sorted(model.labelling.trained.tolist()),
        positive=model.positive,
        positive_in_training=model.labelling.positive,
        threshold=model.threshold,
        traits=model.traits,
        takes_texts=model.takes_texts,
        reader=model.reader,
        validation=model.validation,
        disclosure=model.disclosure,
    )


def as_file(model: Any, *, with_rows: bool) -> bytes:
    if isinstance(model, FittedModel):
        estimator, steps, facts = model.estimator_, list(model.steps), _facts(model)
    elif own.is_own(model):
        estimator, steps, facts = model, [], None
    else:
        raise InputError(
            f"{type(model).__name__} is not one of nnn's own models. Give it to `compare`, and "
            "save what the report's `fit` returns."
        )
    foreign.check_savable(estimator)
    fields, members = own.parts_of(estimator) if own.is_own(estimator) else (None, {})
    if not with_rows and (cause := facts.disclosure if facts else disclosure_of_own(model)):
        raise refusal(cause)
    if steps or not fields:
        members[FOREIGN] = foreign.dumped([steps, None if fields else estimator])
    header = Header(format=FORMAT, written_by=__version__, facts=facts, own=fields).model_dump()
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(HEADER, json.dumps(header | {"checksum": checksum(header)}))
        for name, member in members.items():
            archive.writestr(name, member)
    return content.getvalue()


def save_model(model: Any, path: str | os.PathLike[str], *, with_rows: bool = False) -> None:
    """Save a fitted model, for `load_model` or `nnn predict`. The file holds no pickle.

    Parameters
    ----------
    model : estimator
        What `Report.fit` returned, or one of nnn's own classifiers, fitted. A `random_state`
        that is a RandomState is saved as None.
    path : path
        The file to write. One that exists is replaced once the new one is complete.
    with_rows : bool
        Allow a model that gives training rows away. Nearest neighbours and kernel machines do, and
        so does any model of a table with a column that identifies rows.

    Raises
    ------
    InputError
        If the model is of another kind, is not fitted, gives rows away without `with_rows`, or has
        a part that only pickle could save; or if the file cannot be written.
    """
    files.write(Path(path), as_file(model, with_rows=with_rows))
