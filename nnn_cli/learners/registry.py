"""From a spec or an estimator to a `Learner`: short names, entry points, import paths and files."""

import io
import os
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from importlib import metadata
from pathlib import Path
from types import FunctionType

import cloudpickle

from nnn_cli.errors import InputError, UnknownName, describe_error, unknown
from nnn_cli.files import expanded, is_file
from nnn_cli.learners.contract import SHARED_HOME, Learner
from nnn_cli.learners.spec import WRAPPED, Spec
from nnn_cli.learners.user_code import UserCode

ENTRY_POINTS = "nnn_cli.learners"
# Every fit's key covers these packages, and they leave each other's state alone.
_SHARED_PACKAGES = {"nnn_cli", "sklearn", "numpy", "scipy", "pandas", "builtins", "copyreg"}
_BETWEEN_HOMES = "\n"
_NAMING_MODELS = (WRAPPED, "components")  # the arguments by which our models hold others


@dataclass(frozen=True)
class Entry:
    path: str  # of a class, or of a function that returns an estimator
    arguments: Mapping[str, object] = field(default_factory=dict)
    library: str = SHARED_HOME  # an optional one that it needs


_LINEAR = "nnn_cli.WanbiaCClassifier"
_BASELINES = "nnn_cli.learners.baselines"
_PEERS = "nnn_cli.learners.peers"
NAMED = {
    "nnn-stack": Entry("nnn_cli.learners.stack.NNNStackClassifier"),
    "nb": Entry("nnn_cli.NaiveBayesClassifier"),
    "nnn": Entry("nnn_cli.NNNClassifier"),
    "nnn-c": Entry("nnn_cli.NNNCClassifier"),
    "wanbia-c-cll": Entry(_LINEAR, {"loss": "cll"}),
    "wanbia-c-mse": Entry(_LINEAR, {"loss": "mse"}),
    "lr": Entry(_LINEAR, {"loss": "cll", "precondition": False}),
    "ann": Entry(_LINEAR, {"loss": "mse", "precondition": False}),
    "wanbia-cll": Entry(_LINEAR, {"loss": "cll", "weights": "attribute"}),
    "wanbia-mse": Entry(_LINEAR, {"loss": "mse", "weights": "attribute"}),
    "rf100": Entry(f"{_BASELINES}.forest"),
    "majority": Entry(f"{_BASELINES}.majority"),
    "logistic": Entry(f"{_BASELINES}.logistic"),
    "svm": Entry(f"{_BASELINES}.svm"),
    "knn": Entry(f"{_BASELINES}.knn"),
    "boosting": Entry(f"{_BASELINES}.boosting"),
    "xgboost": Entry(f"{_PEERS}.xgboost", library="xgboost"),
    "lightgbm": Entry(f"{_PEERS}.lightgbm", library="lightgbm"),
    "catboost": Entry(f"{_PEERS}.catboost", library="catboost"),
    "tune": Entry("nnn_cli.learners.tuning.tune"),
}


def as_learner(model: object, name: str = "") -> Learner:
    if isinstance(model, Learner):
        return model
    if isinstance(model, str):
        return from_spec(Spec.parse(model), Path())
    return from_instance(model, name or type(model).__name__)


def from_spec(spec: Spec, folder: Path) -> Learner:
    """`folder` is where the paths of files start."""
    try:
        learner = _locate(spec.name, folder)
    except InputError:
        raise
    except (OSError, SyntaxError, ValueError, ImportError) as error:
        raise InputError(f"Cannot load the model {spec.name}: {describe_error(error)}") from None
    return with_arguments(learner, spec.arguments, folder)


def with_arguments(learner: Learner, arguments: Mapping[str, object], folder: Path) -> Learner:
    """Other people's models that one of ours holds travel with it, and move it to their home."""
    homes = learner.home.split(_BETWEEN_HOMES)

    def located(part: object) -> object:
        if isinstance(part, list | tuple):
            return [located(item) for item in part]
        if isinstance(part, str):
            with suppress(UnknownName):  # the holder may know the name itself
                found = from_spec(Spec.parse(part), folder)
                if found.home != SHARED_HOME:
                    homes.append(found.home)
                    return found
        return part

    changes = dict(arguments)
    if learner.module.partition(".")[0] == "nnn_cli":
        changes |= {name: located(changes[name]) for name in _NAMING_MODELS if name in changes}
    home = _BETWEEN_HOMES.join(dict.fromkeys(filter(None, homes)))
    return replace(learner.with_arguments(changes), home=home)


def _locate(name: str, folder: Path) -> Learner:
    if entry := NAMED.get(name.casefold()):
        module, _, attribute = entry.path.rpartition(".")
        return Learner(name, module, attribute, entry.arguments, home=entry.library)
    file, _, attribute = name.rpartition(":")
    if file.endswith(".py"):
        path = folder / expanded(file)
        if not is_file(path):
            raise InputError(f"There is no file {path}. Check the path in the model {name!r}.")
        home = f"{os.path.realpath(path)}:{attribute}"
        return Learner(name, file, attribute, code=UserCode.read(path), home=home)
    if name.endswith(".py"):
        raise InputError(f"Name the class in {name} too, as in {name}:MyModel.")
    module, _, attribute = name.replace(":", ".").rpartition(".")
    if not module:
        return _from_entry_point(name)
    if module.partition(".")[0] in _SHARED_PACKAGES:
        return Learner(name, module, attribute)
    return Learner(name, module, attribute, code=UserCode.named(module, folder), home=name)


def _from_entry_point(name: str) -> Learner:
    offered = {point.name.casefold(): point for point in metadata.entry_points(group=ENTRY_POINTS)}
    if not (point := offered.get(name.casefold())):
        raise unknown("model", name, [*NAMED, *offered])
    return Learner(name, point.module, point.attr or "", home=point.value)


class _PackageRecorder(cloudpickle.Pickler):  # type: ignore[misc]
    """Notes the packages whose classes and functions an estimator is made of."""

    def __init__(self, file: io.BytesIO) -> None:
        super().__init__(file)
        self.packages: set[str] = set()
        self.holds_models = False  # by their specs, which may name any code

    def reducer_override(self, thing: object) -> object:
        if isinstance(thing, type | FunctionType):
            self.packages.add(str(thing.__module__).partition(".")[0])
            self.holds_models |= str(thing.__module__).startswith(__package__)
        return super().reducer_override(thing)


def from_instance(estimator: object, name: str) -> Learner:
    if isinstance(estimator, type):
        raise InputError(f"The model {name} is a class. Pass an instance: {estimator.__name__}().")
    recorder = _PackageRecorder(pickled := io.BytesIO())
    try:
        recorder.dump(estimator)
    except Exception as error:
        raise InputError(f"Cannot load the model {name}: {describe_error(error)}") from None
    shared = recorder.packages <= _SHARED_PACKAGES and not recorder.holds_models
    home = SHARED_HOME if shared else f"<{name}>"
    return Learner(name, instance=pickled.getvalue(), home=home)
