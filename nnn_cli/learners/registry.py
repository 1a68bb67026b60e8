"""From a spec or an estimator to a `Learner`: short names, entry points, import paths and files."""

import io
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from importlib import metadata
from pathlib import Path
from types import FunctionType

import cloudpickle

from nnn_cli.errors import InputError, UnknownName, describe_error, unknown
from nnn_cli.files import expanded, is_file, portable
from nnn_cli.learners.contract import SHARED_PROCESS, Learner
from nnn_cli.learners.named import NAMED
from nnn_cli.learners.spec import SAVED, WRAPPED, Spec
from nnn_cli.usercode.code import UserCode

ENTRY_POINTS = "nnn_cli.learners"
# Every fit's key covers these packages, and they leave each other's state alone.
_SHARED_PACKAGES = {"nnn_cli", "sklearn", "numpy", "scipy", "pandas", "builtins", "copyreg"}
_BETWEEN_KEYS = "\n"
# The models that take others by their specs, and the arguments that name those.
_HOLDERS = {
    "nnn_cli.tune",
    "nnn_cli.learners.tuning.tuned.tune",
    "nnn_cli.NNNStackClassifier",
    "nnn_cli.learners.stack.NNNStackClassifier",
    "nnn_cli.learners.stack.ScikitLearnStack",
}
_HELD = {WRAPPED, "components"}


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
    """The models that it holds travel with it, and it runs in a process that suits them all."""
    process_keys = learner.process_key.split(_BETWEEN_KEYS)

    def located(part: object) -> object:
        if isinstance(part, list | tuple):
            return [located(item) for item in part]
        if isinstance(part, str):
            with suppress(UnknownName):  # the holder may know the name itself
                found = from_spec(Spec.parse(part), folder)
                if found.process_key != SHARED_PROCESS:
                    process_keys.append(found.process_key)
                    return found
        return part

    changes = dict(arguments)
    if f"{learner.module}.{learner.attribute}" in _HOLDERS:
        changes |= {name: located(changes[name]) for name in changes if name in _HELD}
    process_key = _BETWEEN_KEYS.join(dict.fromkeys(filter(None, process_keys)))
    return replace(learner.with_arguments(changes), process_key=process_key)


def _locate(name: str, folder: Path) -> Learner:
    if entry := NAMED.get(name.casefold()):
        module, _, attribute = entry.path.rpartition(".")
        return Learner(name, module, attribute, entry.arguments, process_key=entry.library)
    if name.endswith(SAVED):
        raise InputError(f"{name} is fitted already. Validate it with `nnn compare FILE --model`.")
    file, _, attribute = name.rpartition(":")
    if file.endswith(".py"):
        path = folder / expanded(file)
        if not is_file(path):
            raise InputError(f"There is no file {path}. Check the path in the model {name!r}.")
        process_key = f"{portable(str(path))}:{attribute}"
        return Learner(name, file, attribute, code=UserCode.read(path), process_key=process_key)
    if name.endswith(".py"):
        raise InputError(f"Name the class in {name} too, as in {name}:MyModel.")
    module, _, attribute = name.replace(":", ".").rpartition(".")
    if not module:
        return _from_entry_point(name)
    if module.partition(".")[0] in _SHARED_PACKAGES:
        return Learner(name, module, attribute)
    return Learner(name, module, attribute, code=UserCode.named(module, folder), process_key=name)


def _from_entry_point(name: str) -> Learner:
    offered = {point.name.casefold(): point for point in metadata.entry_points(group=ENTRY_POINTS)}
    if not (point := offered.get(name.casefold())):
        raise unknown("model", name, [*NAMED, *offered])
    return Learner(name, point.module, point.attr or "", process_key=point.value)


class _PackageRecorder(cloudpickle.Pickler):  # type: ignore[misc]
    """Notes the packages whose classes and functions an estimator is made of."""

    def __init__(self, file: io.BytesIO) -> None:
        super().__init__(file)
        self.packages: set[str] = set()
        self.holds_models = False  # by their specs, which may name any code

    def reducer_override(self, thing: object) -> object:
        if isinstance(thing, type | FunctionType):
            self.packages.add(str(thing.__module__).partition(".")[0])
            self.holds_models |= (
                thing is Learner or f"{thing.__module__}.{thing.__name__}" in _HOLDERS
            )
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
    process_key = SHARED_PROCESS if shared else f"<{name}>"
    return Learner(name, instance=pickled.getvalue(), process_key=process_key)
