"""Our own classifiers in a zip: JSON fields and .npy arrays."""

import io
import zipfile
from collections.abc import Mapping
from dataclasses import asdict, fields
from typing import Any

import numpy as np
from sklearn.exceptions import NotFittedError
from sklearn.utils.validation import check_is_fitted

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


def is_own(model: object) -> bool:
    return type(model) in _KINDS.values()


def plain(argument: object) -> object:
    """An estimator's argument as JSON can hold it. A RandomState is dropped."""
    if isinstance(argument, np.random.RandomState):
        return None
    if isinstance(argument, Mapping):
        return {value_name(label): plain(weight) for label, weight in argument.items()}
    return argument.item() if isinstance(argument, np.generic) else argument


def parts_of(model: TableClassifier) -> tuple[dict[str, Any], dict[str, bytes]]:
    """Its fields of the header, and its members of the zip."""
    model.check_savable()
    try:
        check_is_fitted(model)
    except NotFittedError:
        raise InputError("The model is not fitted. Call fit before saving it.") from None
    state, members = model.fitted_state(), {}
    for name, array in state.arrays.items():
        np.save(content := io.BytesIO(), array, allow_pickle=False)
        members[f"{name}.npy"] = content.getvalue()
    header = {
        "kind": type(model).__name__,
        "parameters": {name: plain(value) for name, value in model.get_params().items()},
        "classes": state.classes.tolist(),
        "columns": state.column_names,
        **asdict(model.origin),
        "attributes": [asdict(attribute) for attribute in state.attributes],
    }
    return header, members


def restored(header: dict[str, Any], archive: zipfile.ZipFile) -> TableClassifier:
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
