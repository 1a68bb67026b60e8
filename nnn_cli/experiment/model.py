"""A model that a worker can build, with a fingerprint of its parameters and code."""

import hashlib
import importlib
import inspect
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from dataclasses import dataclass, field, replace
from functools import cache, reduce
from importlib import metadata
from pathlib import Path
from typing import Any

import cloudpickle
from sklearn.base import is_regressor

from nnn_cli.errors import InputError, unknown
from nnn_cli.experiment.source import UserCode, installed_in, own_digest
from nnn_cli.experiment.spec import NAMED, Spec
from nnn_cli.files import expanded, is_file
from nnn_cli.models.base import TableClassifier

INPUT = "nnn_input"  # the attribute or argument by which a user's model chooses its input
_INPUTS = ("numbers", "bins", "raw")


@dataclass(frozen=True)
class Model:
    module: str = ""
    attribute: str = ""
    arguments: dict[str, Any] = field(default_factory=dict)
    code: UserCode | None = None
    instance: bytes = b""  # an estimator handed to the Python API
    input: str = "numbers"  # or "bins", "raw", or "cut": the table with its numbers binned
    own: bool = False
    random: bool = False
    fingerprint: str = ""

    def factory(self) -> Any:
        module = self.code.load() if self.code else importlib.import_module(self.module)
        try:
            return reduce(getattr, self.attribute.split("."), module)
        except AttributeError:
            public = (n for n, value in vars(module).items() if callable(value) and n[0] != "_")
            raise unknown(f"class in {self.module}:", self.attribute, public) from None

    def build(self, seed: int | None = None) -> Any:
        made = (
            cloudpickle.loads(self.instance) if self.instance else self.factory()(**self.arguments)
        )
        for name in _unset_seeds(made) if seed is not None else ():
            if hasattr(made, "set_params"):
                made.set_params(**{name: seed})
            else:
                setattr(made, name, seed)
        return made


def _unset_seeds(estimator: Any) -> list[str]:
    if not hasattr(estimator, "set_params"):
        return ["random_state"] if getattr(estimator, "random_state", 0) is None else []
    parameters = estimator.get_params(deep=True).items()
    return [name for name, value in parameters if name.endswith("random_state") and value is None]


def describe_error(error: BaseException) -> str:
    """One line: the exception, and the last place that it passed in the user's own code."""
    text = " ".join(str(error).split())[:400]
    if isinstance(error, InputError):
        return text
    library = (str(Path(__file__).parents[1]), sys.prefix, sys.base_prefix, "<")
    frames = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if not frame.filename.startswith(library) and frame.filename.endswith(".py")
    ]
    place = f" ({Path(frames[-1].filename).name}, line {frames[-1].lineno})" if frames else ""
    return f"{type(error).__name__}: {text}{place}"


@contextmanager
def _users_code(name: str) -> Iterator[None]:
    try:
        with redirect_stdout(sys.stderr):
            yield
    except InputError:
        raise
    except (Exception, SystemExit) as error:
        raise InputError(f"Cannot load the model {name}: {describe_error(error)}") from None


@cache
def _versions() -> dict[str, str]:
    return {
        package: " ".join(metadata.version(name) for name in names)
        for package, names in metadata.packages_distributions().items()
    }


def _code_digest(thing: Any) -> str:
    """Of a class or function: the text of the module that defines it, and its package's version."""
    module = getattr(thing, "__module__", None) or ""
    package = module.partition(".")[0]
    if package == "nnn_cli":
        return own_digest(module)
    if package in ("sklearn", "builtins", "abc", "__main__"):
        return ""  # scikit-learn's version is in every key; a script's classes are pickled whole
    with suppress(OSError, TypeError, KeyError, SyntaxError, ImportError, ValueError):
        path = Path(inspect.getfile(sys.modules[module]))
        root = path.parents[module.count(".") + (path.name == "__init__.py")]
        if root.name in ("site-packages", "dist-packages") or package in installed_in(root):
            return _versions().get(package, "") + hashlib.sha256(path.read_bytes()).hexdigest()
        return UserCode.read(path, root, module).digest
    return _versions().get(package, "")


def _locate(spec: Spec, folder: Path) -> Model:
    name, arguments = spec.name, dict(spec.arguments)
    if name.casefold() in NAMED:
        if name.casefold() == "rf100" and arguments.pop("discretize", False):
            arguments[INPUT] = "bins"
        name, fixed = NAMED[name.casefold()]
        arguments = fixed | arguments
    file, _, attribute = name.rpartition(":")
    if file.endswith(".py"):
        path = folder / expanded(file)
        if not is_file(path):
            raise InputError(f"There is no file {path}. Check the path in the model {name!r}.")
        return Model(file, attribute, arguments, UserCode.read(path))
    if name.endswith(".py"):
        raise InputError(f"Name the class in {name} too, as in {name}:MyModel.")
    module, _, attribute = name.replace(":", ".").rpartition(".")
    if not module:
        raise unknown("model", name, NAMED)
    return Model(module, attribute, arguments, UserCode.named(module, folder))


def _check_names(factory: Any, arguments: dict[str, Any], name: str) -> None:
    try:
        signature = inspect.signature(factory)
    except ValueError:  # built in C
        return
    if all(parameter.kind != parameter.VAR_KEYWORD for parameter in signature.parameters.values()):
        for argument in sorted(arguments.keys() - signature.parameters.keys()):
            raise InputError(f"{name}: {unknown('argument', argument, signature.parameters)}")
    signature.bind(**arguments)


def _completed(model: Model, estimator: Any, name: str, chosen: str | None, *parts: Any) -> Model:
    if not (hasattr(estimator, "fit") and hasattr(estimator, "predict")):
        raise InputError(f"The model {name} needs the methods fit(X, y) and predict(X).")
    if hasattr(estimator, "__sklearn_tags__") and is_regressor(estimator):
        raise InputError(f"The model {name} is a regressor. Use a classifier.")
    parameters = estimator.get_params(deep=True) if hasattr(estimator, "get_params") else {}
    nested = [
        value if inspect.isfunction(value) or inspect.isclass(value) else type(value)
        for value in parameters.values()
        if hasattr(value, "fit") or callable(value)
    ]
    code = sorted({_code_digest(kind) for kind in (*type(estimator).__mro__, *nested)})
    kind, random = chosen or getattr(estimator, INPUT, None), bool(_unset_seeds(estimator))
    if kind not in (None, *_INPUTS):
        raise InputError(f"{name}: {unknown(INPUT, str(kind), _INPUTS)}")
    if own := isinstance(estimator, TableClassifier):
        try:
            estimator._check_arguments()
        except InputError as error:
            raise InputError(f"{name}: {error}") from None
        binned = estimator.bins == "mdl" and getattr(estimator, "numeric", "bins") == "bins"
        kind = kind or ("cut" if binned else "raw")
        random = random and getattr(estimator, "solver", None) != "lbfgs"
        if type(estimator).__module__.startswith("nnn_cli."):
            # Spellings of one model, such as nnn and nnn(alpha=2), share their fits.
            parts = tuple(
                (key, float(value) if type(value) is int else value)
                for key, value in sorted(parameters.items())
                if key != "n_jobs"
            )
    kind = kind or "numbers"
    fingerprint = hashlib.sha256(repr([type(estimator).__name__, code, kind, parts]).encode())
    return replace(model, input=kind, own=own, random=random, fingerprint=fingerprint.hexdigest())


def from_spec(spec: Spec, folder: Path) -> Model:
    """Import and build the model once, so that a mistake stops the command before any fit."""
    with _users_code(spec.name):
        model = _locate(spec, folder)
        chosen = model.arguments.pop(INPUT, None)
        factory = model.factory()
        _check_names(factory, model.arguments, spec.name)
        code = model.code.digest if model.code else _code_digest(factory)
        parts = (model.attribute, sorted(model.arguments.items()), code)
        try:
            estimator = model.build()
        except Exception:  # it fails alone, when its turn comes
            return replace(model, fingerprint=hashlib.sha256(repr(parts).encode()).hexdigest())
        return _completed(model, estimator, spec.name, chosen, *parts)


def from_instance(name: str, estimator: Any) -> Model:
    with _users_code(name):
        model = Model(instance=cloudpickle.dumps(estimator))
        return _completed(model, estimator, name, None, hashlib.sha256(model.instance).hexdigest())
