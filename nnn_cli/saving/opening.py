"""Opening a saved model, which may come from anyone."""

import json
import os
import sys
import warnings
import zipfile
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

import numpy as np

from nnn_cli.data import limits
from nnn_cli.errors import InputError
from nnn_cli.learners.contract import Traits
from nnn_cli.learners.fitted import FittedModel
from nnn_cli.learners.inputs.forms import Transformer, fills_numbers
from nnn_cli.learners.inputs.labels import Labelling
from nnn_cli.saving import foreign, own
from nnn_cli.saving.archives import TooLarge, unpacked_size
from nnn_cli.saving.header import FORMAT, Facts, Header, OwnFields, header_of
from nnn_cli.saving.writing import FOREIGN, HEADER

_CURE = "Get a fresh copy, or make one with `nnn train --save`."
_DISTRIBUTIONS = {"sklearn": "scikit-learn"}
_STABLE = {"builtins", "collections", "nnn_cli", "numpy", "scipy"}  # in what a model holds of them


class Opened(NamedTuple):
    model: FittedModel
    warnings: list[str]
    is_bare: bool = False  # it was saved as one of our classifiers alone


def _header(archive: zipfile.ZipFile, path: object) -> Header:
    keys = json.loads(archive.read(HEADER))
    if keys["format"] > FORMAT:
        raise InputError(f"{path} was saved by a later nnn. Upgrade to open it.")
    try:
        return header_of(keys)
    except InputError as error:
        problem = str(error).splitlines()[0]
        raise InputError(f"{path} is damaged or was edited: {problem} {_CURE}") from None


def _bare(fields: OwnFields, estimator: Any) -> FittedModel:
    classes = [str(label) for label in estimator.classes_]
    traits = Traits(input="raw", shortcuts=["input"])
    labelling = Labelling(classes, np.arange(len(classes)), None, traits)
    return FittedModel(estimator, traits, labelling, reader=fields.own_reader())


def _validated(facts: Facts, steps: list[Transformer], estimator: Any) -> FittedModel:
    if not (all(isinstance(step, Transformer) for step in steps) and hasattr(estimator, "predict")):
        raise ValueError("It is no model.")
    trained = np.array(facts.trained)
    return FittedModel(
        estimator,
        facts.traits,
        Labelling(facts.classes, trained, facts.positive_in_training, facts.traits),
        steps=tuple(steps),
        takes_texts=facts.takes_texts,
        threshold=facts.threshold,
        positive=facts.positive,
        reader=facts.reader.model_copy(update={"fills_numbers": fills_numbers(steps)}),
        validation=facts.validation,
        disclosure=facts.disclosure,
    )


def _other_versions(facts: Facts, packages: Collection[str]) -> list[str]:
    found, versions = [], facts.validation.versions if facts.validation else {}
    for package in sorted(set(packages) - _STABLE):
        name = _DISTRIBUTIONS.get(package, package)
        then, now = versions.get(name), getattr(sys.modules.get(package), "__version__", None)
        if then and now and then != now:
            found.append(
                f"The model was fitted with {name} {then}, and this is {now}. Install that "
                "version, or train it again."
            )
    return found


def _foreign(data: bytes, facts: Facts, trust: Collection[str]) -> tuple[Any, set[str]]:
    """As `foreign.loaded`, but a failure names another version of a library, if there is one."""
    try:
        return foreign.loaded(data, trust)
    except (InputError, TooLarge):
        raise
    except Exception:
        if other_versions := _other_versions(facts, foreign.packages_in(data)):
            raise InputError(f"The model cannot be restored. {other_versions[0]}") from None
        raise


def _opened(archive: zipfile.ZipFile, header: Header, trust: Collection[str]) -> Opened:
    steps, estimator, packages = list[Transformer](), None, set[str]()
    if header.facts and FOREIGN in archive.namelist():
        (steps, estimator), packages = _foreign(archive.read(FOREIGN), header.facts, trust)
    if header.own:
        estimator = own.restored(header.own, archive)
        if not header.facts:
            return Opened(_bare(header.own, estimator), [], is_bare=True)
    assert header.facts is not None
    model = _validated(header.facts, steps, estimator)
    return Opened(model, _other_versions(header.facts, packages))


def open_model(path: str | os.PathLike[str], trust: Collection[str] = ()) -> Opened:
    try:
        with zipfile.ZipFile(path) as archive:
            unpacked_size(archive)
            return _opened(archive, _header(archive, path), trust)
    except InputError:
        raise
    except TooLarge:
        limit = f"{limits.UNPACKED_BYTES >> 20:,} MiB"
        raise InputError(f"{path} unpacks to over {limit}. Save a smaller one.") from None
    except (FileNotFoundError, IsADirectoryError, PermissionError) as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the path.") from None
    except Exception:  # each library has its own errors for what it cannot restore
        raise InputError(f"{path} is not a model saved by nnn, or is damaged. {_CURE}") from None


def load_model(path: str | os.PathLike[str], *, trust: Sequence[str] = ()) -> Any:
    """Read a model that `save_model` or `nnn train --save` wrote.

    Without `trust`, loading calls no function or method that the file chooses.

    Parameters
    ----------
    path : path
        The saved model.
    trust : list of str
        The full names of further types that the file may hold, such as a class of your own. Give
        any only for a file that you would run as a program.

    Returns
    -------
    estimator
        A classifier of raw tables, ready to predict. If it was validated, as by `nnn train`, it
        is a `FittedModel`. One of nnn's own estimators lacks the record of its training, such as
        `n_iter_`.

    Raises
    ------
    InputError
        If the file cannot be read, is no saved model, is damaged, unpacks to over 1 GiB, has the
        format of a later version of nnn, or needs a type that is not trusted or not installed.
    """
    opened = open_model(path, trust)
    for warning in opened.warnings:
        warnings.warn(warning, stacklevel=2)
    return opened.model.estimator_ if opened.is_bare else opened.model
