"""Other libraries' estimators, through skops, which holds a booster in the booster's own format."""

import importlib
import sys
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import Any

import numpy as np

from nnn_cli.api.kept.held_rows import contents
from nnn_cli.errors import InputError, describe_error
from nnn_cli.usercode.code import MODEL_MODULE, UserCode

# What skops does not trust by itself. Our names here are part of the format of saved models.
_TRUSTED = {
    "nnn_cli.learners.inputs.forms.Codes",
    "nnn_cli.learners.inputs.forms.Cut",
    "nnn_cli.learners.inputs.forms.Filled",
    "nnn_cli.learners.inputs.forms.Numbers",
    "nnn_cli.learners.inputs.forms.SinglePrecision",
    "nnn_cli.learners.builtin.peers.Booster",
    "nnn_cli.learners.builtin.stopping.StoppingBooster",
    "nnn_cli.learners.builtin.svm.GaussianSVM",
    "collections.OrderedDict",
    "numpy.dtype",
    "catboost.core.CatBoostClassifier",
    "lightgbm.basic.Booster",
    "lightgbm.sklearn.LGBMClassifier",
    "xgboost.core.Booster",
    "xgboost.sklearn.XGBClassifier",
    "sklearn.tree._tree.Tree",
    "sklearn.ensemble._hist_gradient_boosting.predictor.TreePredictor",
}
# What these modules of scikit-learn define only computes, on what it is given.
_TRUSTED_MODULES = {
    "sklearn.calibration",
    "sklearn.compose._column_transformer",
    "sklearn.feature_selection._mutual_info",
    "sklearn.feature_selection._univariate_selection",
    "sklearn.metrics._classification",
    "sklearn.metrics._dist_metrics",
    "sklearn.metrics._ranking",
    "sklearn.metrics._scorer",
    "sklearn.model_selection._split",
    "sklearn.neighbors._ball_tree",
    "sklearn.neighbors._kd_tree",
    "sklearn.neural_network._stochastic_optimizers",
    "sklearn.utils._metadata_requests",
}


def _is_trusted(name: str) -> bool:
    module, _, attribute = name.rpartition(".")
    if module not in _TRUSTED_MODULES:
        return name in _TRUSTED
    found = getattr(importlib.import_module(module), attribute, None)
    return getattr(found, "__module__", None) == module  # and not something that it imports


def _check_trees(loaded: object) -> None:
    """scikit-learn follows a tree's nodes without checking their bounds."""
    for owner in contents(loaded):
        if (tree := getattr(owner, "__dict__", {}).get("tree_")) is not None:
            inner = np.flatnonzero(tree.children_left != -1)
            children = np.stack([tree.children_left[inner], tree.children_right[inner]])
            features = tree.feature[inner]
            is_sound = ((inner < children) & (children < tree.node_count)).all()
            if not (is_sound and ((features >= 0) & (features < owner.n_features_in_)).all()):
                raise ValueError("A tree points outside itself.")


def check_importable(types: Iterable[str]) -> None:
    """A saved type is found again by its module's name, which `my.py:Model` does not give."""
    for module, _, name in (one.rpartition(".") for one in types):
        if module == MODEL_MODULE:
            raise InputError(
                f"{name} can be saved only under its module's name. For a model in my.py, write "
                "--model my.Model in place of my.py:Model."
            )


def dumped(thing: object) -> bytes:
    """It is read back at once, so that no file is written that cannot be opened."""
    from skops import io

    try:
        data = bytes(io.dumps(thing))
        io.loads(data, trusted=(types := io.get_untrusted_types(data=data)))
    except Exception as error:
        raise InputError(
            f"This model cannot be saved without pickle: {describe_error(error).rstrip('.')}. "
            "Build it of classes and named functions that a module defines."
        ) from None
    check_importable(types)
    return data


def loaded(data: bytes, trust: Collection[str]) -> Any:
    from skops import io

    types = io.get_untrusted_types(data=data)
    if refused := [name for name in types if name not in trust and not _is_trusted(name)]:
        raise InputError(
            f"The model holds types that are not trusted: {', '.join(refused)}. Opening it would "
            f"import them. If you trust the file, pass {' '.join(f'--trust {n}' for n in refused)}"
        )
    try:
        for module in {name.rpartition(".")[0] for name in trust if name in types}:
            if module not in sys.modules and (code := UserCode.named(module, Path())):
                code.load()
        found = io.loads(data, trusted=types)
    except ImportError as error:
        raise InputError(
            f"The model needs the module {error.name}. Install it, or put its file in this folder."
        ) from None
    _check_trees(found)
    return found
