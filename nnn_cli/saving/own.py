"""Our own classifiers in a zip: JSON fields and .npy arrays."""

import io
import zipfile
from collections.abc import Mapping

import numpy as np
from sklearn.exceptions import NotFittedError
from sklearn.utils.validation import check_is_fitted

from nnn_cli.errors import InputError
from nnn_cli.learners.stack import NNNStackClassifier
from nnn_cli.models import (
    FittedState,
    NaiveBayesClassifier,
    NNNCClassifier,
    NNNClassifier,
    TableClassifier,
    WanbiaCClassifier,
    value_name,
)
from nnn_cli.saving.header import OwnFields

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


def _plain(argument: object) -> object:
    """An estimator's argument as JSON can hold it. A RandomState is dropped."""
    if isinstance(argument, np.random.RandomState):
        return None
    if isinstance(argument, Mapping):
        return {value_name(label): _plain(weight) for label, weight in argument.items()}
    if isinstance(argument, list | tuple):
        return [_plain(item) for item in argument]
    return argument.item() if isinstance(argument, np.generic) else argument


def parts_of(model: TableClassifier) -> tuple[OwnFields, dict[str, bytes]]:
    """Its fields of the header, and its members of the zip."""
    try:
        check_is_fitted(model)
    except NotFittedError:
        raise InputError("The model is not fitted. Call fit before saving it.") from None
    state, members = model.fitted_state(), {}
    for name, array in state.arrays.items():
        np.save(content := io.BytesIO(), array, allow_pickle=False)
        members[f"{name}.npy"] = content.getvalue()
    fields = OwnFields(
        kind=type(model).__name__,
        parameters={name: _plain(value) for name, value in model.get_params().items()},
        classes=state.classes.tolist(),
        columns=state.column_names,
        attributes=state.attributes,
    )
    return fields, members


def restored(fields: OwnFields, archive: zipfile.ZipFile) -> TableClassifier:
    arrays = {
        name.removesuffix(".npy"): np.load(io.BytesIO(archive.read(name)), allow_pickle=False)
        for name in archive.namelist()
        if name.endswith(".npy")
    }
    model = _KINDS[fields.kind](**fields.parameters)
    model.check_savable()  # before anything looks up a component, which could import code
    state = FittedState(np.array(fields.classes), fields.columns, fields.attributes, arrays)
    return model.restore(state)
