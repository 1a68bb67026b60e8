"""Saved models: a zip of one JSON file and .npy arrays, with no pickle."""

import io
import json
import os
import zipfile
import zlib
from collections.abc import Mapping
from dataclasses import asdict, fields
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.exceptions import NotFittedError
from sklearn.utils.validation import check_is_fitted

from nnn_cli import files
from nnn_cli.data import limits
from nnn_cli.errors import InputError
from nnn_cli.learners.stack import NNNStackClassifier
from nnn_cli.models.base import TableClassifier
from nnn_cli.models.encoding.columns import value_name
from nnn_cli.models.encoding.encode import Attribute
from nnn_cli.models.linear.naive_bayes import NaiveBayesClassifier
from nnn_cli.models.linear.wanbia import WanbiaCClassifier
from nnn_cli.models.networks.nnn import NNNClassifier
from nnn_cli.models.networks.nnnc import NNNCClassifier
from nnn_cli.models.state import FittedState, Origin
from nnn_cli.schema import checked
from nnn_cli.version import __version__

FORMAT = 1
_KINDS: dict[str, type[TableClassifier]] = {
    kind.__name__: kind
    for kind in (
        NaiveBayesClassifier,
        NNNClassifier,
        NNNCClassifier,
        NNNStackClassifier,
        WanbiaCClassifier,
    )
}
_BAD_ARCHIVE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, MemoryError, OverflowError)
_BAD_CONTENT = (ValueError, LookupError, TypeError, AttributeError, SyntaxError)


def check_savable(model: Any) -> None:
    if type(model) not in _KINDS.values():
        raise InputError(
            f"Only nnn's own models can be saved, since others need pickle; "
            f"{type(model).__name__} is not one. Choose nnn-stack, say."
        )
    model.check_savable()


def _plain(argument: object) -> object:
    """An estimator's argument as JSON can hold it. A RandomState is dropped."""
    if isinstance(argument, np.random.RandomState):
        return None
    if isinstance(argument, Mapping):
        return {value_name(label): _plain(weight) for label, weight in argument.items()}
    return argument.item() if isinstance(argument, np.generic) else argument


def save_model(model: TableClassifier, path: str | os.PathLike[str]) -> None:
    """Save one of nnn's fitted classifiers, for `load_model` or `nnn predict`.

    The file is a zip of JSON and arrays, with no pickle. A stack's kernel machines keep their
    training rows, so share a saved stack only where you could share the data.

    Parameters
    ----------
    model : estimator
        A fitted `NaiveBayesClassifier`, `WanbiaCClassifier`, `NNNClassifier`, `NNNCClassifier`
        or `NNNStackClassifier`. A `random_state` that is a RandomState is saved as None.
    path : path
        The file to write. One that exists is replaced once the new one is complete.

    Raises
    ------
    InputError
        If the model is of any other class (a subclass too), is not fitted, or is a stack with a
        component that is not built in; or if the file cannot be written.
    """
    check_savable(model)
    try:
        check_is_fitted(model)
    except NotFittedError:
        raise InputError("The model is not fitted. Call fit before saving it.") from None
    state = model.fitted_state()
    header = {
        "format": FORMAT,
        "written_by": __version__,
        "kind": type(model).__name__,
        "parameters": {name: _plain(value) for name, value in model.get_params().items()},
        "classes": state.classes.tolist(),
        "columns": state.column_names,
        **asdict(model.origin),
        "attributes": [asdict(attribute) for attribute in state.attributes],
    }
    with (
        files.replacing(Path(path)) as file,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive,
    ):
        archive.writestr("model.json", json.dumps(header, default=_plain))
        for name, array in state.arrays.items():
            content = io.BytesIO()
            np.save(content, array, allow_pickle=False)
            archive.writestr(f"{name}.npy", content.getvalue())


def _restore(header: dict[str, Any], archive: zipfile.ZipFile) -> TableClassifier:
    arrays = {
        name.removesuffix(".npy"): np.load(io.BytesIO(archive.read(name)), allow_pickle=False)
        for name in archive.namelist()
        if name.endswith(".npy")
    }
    names = header["columns"]
    state = FittedState(
        classes=np.array(header["classes"]),
        column_names=None if names is None else checked(list[str], names),
        attributes=checked(list[Attribute], header["attributes"]),
        arrays=arrays,
    )
    model = _KINDS[header["kind"]](**header["parameters"])
    model.check_savable()  # before anything looks up a component, which could import code
    model.restore(state)
    origin = {field.name: header[field.name] for field in fields(Origin) if field.name in header}
    model.origin = checked(Origin, origin)
    return model


def load_model(path: str | os.PathLike[str]) -> TableClassifier:
    """Read a model that `save_model` or `nnn train --save` wrote. No code in the file is run.

    Parameters
    ----------
    path : path
        The saved model.

    Returns
    -------
    estimator
        A classifier of the class that was saved, ready to predict. It lacks the record of its
        training, such as `loss_curve_` and `n_iter_`.

    Raises
    ------
    InputError
        If the file cannot be read, is no saved model, is damaged, unpacks to over 1 GiB, or has
        the format of a later version of nnn.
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
                return _restore(header, archive)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the path.") from None
    except _BAD_ARCHIVE + _BAD_CONTENT:
        raise InputError(
            f"{path} is not a model saved by nnn, or is damaged. Make one with `nnn train --save`."
        ) from None
    raise InputError(f"{path} {refusal}")
