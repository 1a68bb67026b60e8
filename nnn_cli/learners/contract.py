"""What the engine knows of a model: how to build it, and the traits that it declares."""

import hashlib
import importlib
import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import reduce
from typing import Any, Literal, Protocol

import cloudpickle

from nnn_cli.arrays import Array
from nnn_cli.errors import InputError, describe_error, unknown
from nnn_cli.learners.spec import WRAPPED
from nnn_cli.schema import Record
from nnn_cli.usercode.code import UserCode
from nnn_cli.usercode.imports import SourceFile

# `inputs.forms.DESCRIPTIONS` says what each is.
Input = Literal["numbers", "float32", "bins", "raw", "filled", "codes", "cut", "table"]
# "typed" is text, unless the labels are whole numbers or truth values.
Labels = Literal["text", "codes", "categorical", "typed"]
# What a model lets the engine skip. docs/reference/models.md says what each promises.
Shortcut = Literal["arguments", "bins", "input", "predict", "threads"]
DECLARED = "nnn_"  # starts the name of every trait, as an attribute or as a spec's argument
SHARED_PROCESS = ""


class Estimator(Protocol):
    """All that a model must have. `X` and `y` take the forms that its traits name."""

    def fit(self, X: Any, y: Any) -> object: ...

    def predict(self, X: Any) -> Any: ...


class Scorer(Protocol):
    """The measure that a model tunes itself on. Labels are places in `classes`."""

    @property
    def name(self) -> str: ...

    @property
    def noun(self) -> str:
        """Its name inside a sentence."""

    @property
    def identity(self) -> str:
        """Changes whenever a score could."""

    @property
    def is_users(self) -> bool:
        """Whether it runs code of the user's."""

    @property
    def needs_probabilities(self) -> bool: ...

    @property
    def reads_only_labels(self) -> bool: ...

    @property
    def only_ranks(self) -> bool:
        """Whether any scores that rank the rows may stand for probabilities."""

    def at(self, threshold: float | None, positive: str | None) -> "Scorer":
        """The same, of rows that are called positive from that probability up."""

    def __call__(
        self, truth: Array, predicted: Array, probabilities: Array | None, classes: list[str]
    ) -> float:
        """Higher is better."""


class Traits(Record):
    """A model declares the trait `input` by an attribute `nnn_input`, and so on."""

    input: Input = "numbers"
    labels: Labels = "text"
    uses_positive: bool = False  # of two codes, 1 is the positive class
    uses_measure: bool = False  # it suits its settings to the study's main measure
    sparse: bool = False  # it accepts one-hot columns as a sparse matrix
    random: bool = False  # its result depends on the seed
    random_above_rows: int = 0  # but only with more training rows than this
    groups: bool = False  # its `fit` takes `groups`
    calibrated: bool = True  # its probabilities may be compared by log loss
    objective: str = ""  # models with the same one have comparable loss curves
    description: str = ""
    input_description: str = ""
    shortcuts: list[Shortcut] = []
    # A table beyond these is refused before any fit, with `beyond_limits` as the cure.
    most_rows: int | None = None  # to train on
    most_attributes: int | None = None
    most_classes: int | None = None
    beyond_limits: str = ""

    @property
    def bins_itself(self) -> bool:
        return self.input == "cut" and "bins" in self.shortcuts

    def check_size(self, n_rows: int, n_attributes: int, n_classes: int) -> None:
        for what, size, most in (
            ("training rows", n_rows, self.most_rows),
            ("attributes", n_attributes, self.most_attributes),
            ("classes", n_classes, self.most_classes),
        ):
            if most is not None and size > most:
                raise InputError(
                    f"It takes at most {most:,} {what}, not {size:,}. "
                    f"Leave out the model or the data set. {self.beyond_limits}".rstrip()
                )


@dataclass(frozen=True, repr=False)
class Learner:
    """How to build a model, in a form that can be sent to any worker.

    Either `attribute` of `module` is called with `arguments`, or `instance` is unpickled.
    """

    name: str  # for messages
    module: str = ""
    attribute: str = ""
    arguments: Mapping[str, object] = field(default_factory=dict)
    code: UserCode | None = None  # the module's text, if it is a file of the user's
    instance: bytes = b""
    # Models share a process only with others of the same key. What a model loads is recorded
    # unless it is in the shared process, where only nnn and its own libraries run.
    process_key: str = SHARED_PROCESS

    def with_arguments(self, changes: Mapping[str, object]) -> "Learner":
        return replace(self, arguments={**self.arguments, **changes})

    @property
    def declared(self) -> dict[str, object]:
        """The traits given as arguments, which override the model's own."""
        return {
            name.removeprefix(DECLARED): value
            for name, value in self.arguments.items()
            if name.startswith(DECLARED)
        }

    def sources(self) -> list[SourceFile]:
        """The user's files that travel with it, or with the models that it holds."""
        found = list(self.code.modules.values()) if self.code else []
        waiting = list(self.arguments.values())
        while waiting:
            value = waiting.pop()
            if isinstance(value, list):
                waiting += value
            elif isinstance(value, Learner):
                found += value.sources()
        return found

    def factory(self) -> Callable[..., Estimator]:
        """Imports the model, but does not run its constructor."""
        if self.instance:
            cloudpickle.loads(self.instance)
            return lambda: cloudpickle.loads(self.instance)
        module = self.code.load() if self.code else importlib.import_module(self.module)
        try:
            found: Any = reduce(getattr, self.attribute.split("."), module)
        except AttributeError:
            public = (n for n, value in vars(module).items() if callable(value) and n[0] != "_")
            raise unknown(f"class in {self.module}:", self.attribute, public) from None
        factory: Callable[..., Estimator] = found
        return factory

    def build(self) -> Estimator:
        """A fresh, unseeded estimator."""
        for_constructor, for_set_params = self._split_arguments()
        estimator: Any = self.factory()(**for_constructor)
        if for_set_params:
            estimator.set_params(**for_set_params)
        built: Estimator = estimator
        return built

    def check(self) -> None:
        """That it can be imported, and takes arguments of these names."""
        try:
            self._check_argument_names()
        except InputError:
            raise
        except (Exception, SystemExit) as error:
            raise InputError(
                f"Cannot load the model {self.name}: {describe_error(error)}"
            ) from None

    def _check_argument_names(self) -> None:
        factory, (arguments, _) = self.factory(), self._split_arguments()
        try:
            signature = inspect.signature(factory)
        except ValueError:  # it is built in C
            return
        parameters = signature.parameters
        if not any(parameter.kind == parameter.VAR_KEYWORD for parameter in parameters.values()):
            strangers = sorted(arguments.keys() - parameters.keys())
            if strangers:
                raise InputError(f"{self.name}: {unknown('argument', strangers[0], parameters)}")
        signature.bind(**arguments)

    def _split_arguments(self) -> tuple[dict[str, object], dict[str, object]]:
        for_constructor: dict[str, object] = {}
        for_set_params: dict[str, object] = {}
        for name, value in self.arguments.items():
            if name.startswith(DECLARED):
                continue
            # As in scikit-learn, `step__C` reaches into a part. A wrapper passes such names on.
            reaches_in = "__" in name and WRAPPED not in self.arguments
            (for_set_params if self.instance or reaches_in else for_constructor)[name] = value
        return for_constructor, for_set_params

    def __repr__(self) -> str:
        """All that says which model this is, short of what it imports from elsewhere."""
        arguments = sorted(self.arguments.items())
        code = self.code.identity if self.code else ""
        instance = hashlib.sha256(self.instance).hexdigest() if self.instance else ""
        return f"Learner({self.module}:{self.attribute}, {arguments}, {code}{instance})"
