"""A user's own measure: a function in a file, or a Python callable."""

import hashlib
import inspect
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from nnn_cli.analysis.measures.contract import Measure, Predictions
from nnn_cli.errors import InputError
from nnn_cli.usercode.code import UserCode

if TYPE_CHECKING:
    from nnn_cli.options import UserMeasure


def names_a_file(name: str) -> bool:
    return name.rpartition(":")[0].endswith(".py")


@dataclass(frozen=True)
class OwnFormula:
    """It holds the file's text, so that a worker can run it without the file."""

    name: str
    code: UserCode | None = None
    given: "UserMeasure | None" = None

    @property
    def function(self) -> "UserMeasure":
        if self.code:
            return self.code.find(self.name.rpartition(":")[2])
        assert self.given is not None
        return self.given

    @property
    def digest(self) -> str:
        if self.code:
            return self.code.identity
        import cloudpickle

        # A function that can be imported is pickled by its name, so its file counts as well.
        digest = hashlib.sha256(cloudpickle.dumps(self.given))
        with suppress(OSError, TypeError):
            digest.update(Path(inspect.getfile(inspect.unwrap(self.function))).read_bytes())
        return digest.hexdigest()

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

    def _higher_is_better(self, class_lists: Sequence[Sequence[str]]) -> bool:
        """What the function declares; or else the way in which right answers beat wrong ones."""
        if hasattr(self.function, "higher_is_better"):
            return bool(self.function.higher_is_better)
        gains = [self._gain_of_being_right(classes) for classes in class_lists]
        signs = {gain > 0 for gain in gains if gain and not np.isnan(gain)}
        if len(signs) != 1:
            raise InputError(
                f"Cannot tell whether more of {self.name} is better. Say so after the function, as "
                f"in: {self.name.rpartition(':')[2]}.higher_is_better = False"
            )
        return signs.pop()

    def _gain_of_being_right(self, classes: Sequence[str]) -> float:
        """From a model that is right on half of the rows, to one that is right on nine in ten."""
        n_classes = len(classes)
        truth, turn = np.divmod(np.arange(10 * n_classes), 10)
        values = []
        for n_right in (5, 9):
            predicted = np.where(turn < n_right, truth, (truth + 1) % n_classes)
            probabilities = 0.8 * np.eye(n_classes)[predicted] + 0.2 / n_classes
            values.append(self(Predictions(truth, predicted, probabilities, classes)))
        return values[1] - values[0]

    def measure(self, class_lists: Sequence[Sequence[str]]) -> Measure:
        """`class_lists` has the classes of each data set."""
        parameter = self._probabilities_parameter()
        return Measure(
            self.name.rpartition(":")[2],
            self,
            higher_is_better=self._higher_is_better(class_lists or [["no", "yes"]]),
            trades_classes=parameter is None,
            may_read_probabilities=parameter is not None,
            needs_probabilities=parameter is not None and parameter.default is parameter.empty,
        )
