"""A user's own measure: a function in a file, or a Python callable."""

import hashlib
import inspect
import re
import sys
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from types import ModuleType

import numpy as np

from nnn_cli.analysis.measures.contract import Measure, Predictions
from nnn_cli.errors import InputError, unknown
from nnn_cli.options import UserMeasure

# As in scikit-learn, where lower is better for a function whose name ends like this.
_LOSS_NAME = re.compile(r"(^|_)(loss|error|cost)$")


def names_a_file(name: str) -> bool:
    return name.rpartition(":")[0].endswith(".py")


@cache
def _run(source: bytes, file: str) -> ModuleType:
    module = ModuleType(f"nnn_measure_{hashlib.sha256(source).hexdigest()[:12]}")
    module.__file__ = file
    sys.modules[module.__name__] = module  # dataclasses look their module up
    try:
        exec(compile(source, file, "exec"), vars(module))
    except (Exception, SystemExit) as error:
        raise InputError(f"Cannot load {file}: {type(error).__name__}: {error}") from None
    return module


@dataclass(frozen=True)
class OwnFormula:
    """It holds the file's text, so that a worker can run it without the file."""

    name: str
    source: bytes = b""
    given: UserMeasure | None = None

    @classmethod
    def from_file(cls, name: str, path: Path) -> "OwnFormula":
        file = name.rpartition(":")[0]
        try:
            return cls(name, path.read_bytes())
        except OSError as error:
            raise InputError(f"Cannot read the measure's file {file}: {error.strerror}.") from None

    @property
    def function(self) -> UserMeasure:
        if self.given is not None:
            return self.given
        file, _, wanted = self.name.rpartition(":")
        functions: dict[str, UserMeasure] = {
            name: item for name, item in vars(_run(self.source, file)).items() if callable(item)
        }
        if wanted not in functions:
            raise unknown(f"function in {file}", wanted, functions)
        return functions[wanted]

    @property
    def digest(self) -> str:
        if self.given is None:
            return hashlib.sha256(self.source).hexdigest()
        import cloudpickle

        # A function that can be imported is pickled by its name, so its file counts as well.
        digest = hashlib.sha256(cloudpickle.dumps(self.given))
        with suppress(OSError, TypeError):
            digest.update(Path(inspect.getfile(inspect.unwrap(self.given))).read_bytes())
        return digest.hexdigest()

    @property
    def direction_is_in_doubt(self) -> bool:
        speaks_of_loss = re.search("loss|err|cost", self.name.rpartition(":")[2], re.IGNORECASE)
        return bool(speaks_of_loss) and not hasattr(self.function, "higher_is_better")

    def _probabilities_parameter(self) -> inspect.Parameter | None:
        """The one named `probabilities`, or else a third one that must be given."""
        parameters = inspect.signature(self.function).parameters
        if "probabilities" in parameters:
            return parameters["probabilities"]
        for third in list(parameters.values())[2:3]:
            if third.default is third.empty and third.kind == third.POSITIONAL_OR_KEYWORD:
                return third
        return None

    def __call__(self, rows: Predictions) -> float:
        import pandas as pd

        labels = np.array(rows.classes, dtype=object)
        more: dict[str, pd.DataFrame | None] = {}
        if parameter := self._probabilities_parameter():
            more[parameter.name] = None
            if rows.probabilities is not None:
                more[parameter.name] = pd.DataFrame(rows.probabilities, columns=labels, copy=True)
        try:
            value = float(self.function(labels[rows.truth], labels[rows.predicted], **more))
        except ZeroDivisionError:  # as a rate does on a fold without the class
            return np.nan
        except Exception as error:
            raise InputError(
                f"The measure {self.name} failed: {type(error).__name__}: {error}. It gets the "
                "true and the predicted labels as text, and must return one number."
            ) from None
        return value if np.isfinite(value) else np.nan

    def measure(self) -> Measure:
        parameter, title = self._probabilities_parameter(), self.name.rpartition(":")[2]
        is_loss = _LOSS_NAME.search(title) is not None
        return Measure(
            title,
            self,
            higher_is_better=bool(getattr(self.function, "higher_is_better", not is_loss)),
            may_read_probabilities=parameter is not None,
            needs_probabilities=parameter is not None and parameter.default is parameter.empty,
        )
