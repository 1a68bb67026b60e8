"""Finding a measure by its name."""

import inspect
from collections.abc import Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from nnn_cli.analysis.measures.contract import ALL_DECIMALS, MEASURES, Measure, Predictions
from nnn_cli.analysis.measures.on_request import ON_REQUEST
from nnn_cli.analysis.measures.own import OwnFormula, names_a_file
from nnn_cli.analysis.measures.training import TRAINING_MEASURES
from nnn_cli.arrays import Array
from nnn_cli.data.classes import positive_class
from nnn_cli.errors import InputError
from nnn_cli.learners.spec import Spec
from nnn_cli.usercode.code import UserCode

if TYPE_CHECKING:  # which keeps the options and their help out of the keys of tuned fits
    from nnn_cli.study.study import Study

__all__ = ["MEASURES"]  # with every built-in measure in it

CALLABLE = "python:"  # begins the name of a measure that was given as a callable
MEASURES.update(TRAINING_MEASURES)
# For published figures that are none of the above.
MEASURES["score"] = Measure(
    "Score",
    meaning="Any published figure of which more is better.",
    higher_is_better=True,
    style="#.5g",
    decimals=ALL_DECIMALS,
)
MEASURES["loss"] = Measure(
    "Loss",
    meaning="Any published figure of which less is better.",
    style="#.5g",
    decimals=ALL_DECIMALS,
)


# Their sign is not kept: tables show log loss, and know that less of it is better.
_SCORERS_OF_SCIKIT_LEARN = {
    "neg_log_loss": "log_loss",
    "neg_brier_score": "brier",
    "roc_auc": "auc",
    "roc_auc_ovr": "auc",
    "matthews_corrcoef": "mcc",
    "recall": "sensitivity",
    "precision": "ppv",
    "recall_macro": "balanced_accuracy",
    **dict.fromkeys(["f1_micro", "precision_micro", "recall_micro", "recall_weighted"], "accuracy"),
}


def built_in_measure(name: str) -> Measure | None:
    """Its name may have arguments, as a model's spec does."""
    name = _SCORERS_OF_SCIKIT_LEARN.get(name, name)
    if name in MEASURES or (make := ON_REQUEST.get(name.partition("(")[0].strip())) is None:
        return MEASURES.get(name)
    try:
        arguments = Spec.parse(name).arguments
        inspect.signature(make).bind(**arguments)
    except (InputError, TypeError):
        form = ", ".join(f"{key}=..." for key in inspect.signature(make).parameters)
        raise InputError(
            f"Cannot read the measure {name!r}. Write {make.__name__}({form})."
        ) from None
    return make(**arguments)


def known_measure(name: str) -> str:
    if names_a_file(name) or name.startswith(CALLABLE) or built_in_measure(name):
        return _SCORERS_OF_SCIKIT_LEARN.get(name, name)
    message, names = f"Unknown measure {name!r}.", [*MEASURES, *ON_REQUEST]
    if nearest := get_close_matches(name.casefold(), names, n=1):
        message += f" Did you mean {nearest[0]!r}?"
    raise InputError(f"{message} The measures are {', '.join(names)}, or FILE.py:FUNCTION.")


def find_measure(
    name: str, study: "Study", folder: Path, classes: Sequence[Sequence[str]]
) -> Measure:
    """A built-in measure or the user's own, whose file is looked for from `folder`.

    `classes` has those of each data set.
    """
    if found := built_in_measure(known_measure(name)):
        return found
    if names_a_file(name):
        code = UserCode.of_file(study.code_path(folder, name.rpartition(":")[0]))
        return OwnFormula(name, code).measure(classes)
    if name not in study.functions:
        raise InputError(f"The measure {name} was a function in a Python session. Give it again.")
    return OwnFormula(name, given=study.functions[name]).measure(classes)


@dataclass(frozen=True)
class MeasureScorer:
    """A measure to tune on. Higher is better, and NaN means that it does not apply."""

    name: str
    identity: str  # changes whenever the scores could
    measure: Measure
    positive: str | None
    threshold: float | None = None

    def at(self, threshold: float | None, positive: str | None) -> "MeasureScorer":
        if threshold is None:
            return self
        identity = f"{self.identity} at {threshold} of {positive!r}"
        return replace(self, identity=identity, threshold=threshold, positive=positive)

    @property
    def noun(self) -> str:
        return self.measure.noun

    @property
    def needs_probabilities(self) -> bool:
        return self.measure.needs_probabilities or self.measure.needs_calibration

    @property
    def reads_only_labels(self) -> bool:
        may_read = self.needs_probabilities or self.measure.may_read_probabilities
        return not may_read and self.threshold is None

    @property
    def only_ranks(self) -> bool:
        return self.measure.only_ranks

    @property
    def is_users(self) -> bool:
        return isinstance(self.measure.formula, OwnFormula)

    def __call__(
        self, truth: Array, predicted: Array, probabilities: Array | None, classes: Sequence[str]
    ) -> float:
        rows = Predictions(
            truth=np.asarray(truth, np.intp),
            predicted=np.asarray(predicted, np.intp),
            probabilities=None if probabilities is None else np.asarray(probabilities, float),
            classes=list(classes),
            positive=positive_class(list(classes), self.positive),
        )
        if self.threshold and probabilities is not None:
            rows = rows.at(self.threshold)
        return self.measure.sign * self.measure.compared(self.measure.value(rows))


def scorer(
    name: str, study: "Study", folder: Path, classes: Sequence[Sequence[str]]
) -> MeasureScorer:
    """Accuracy stands in for a measure that does not come from predictions."""
    measure = find_measure(name, study, folder, classes)
    if measure.formula is None or name == "error":
        name, measure = "accuracy", MEASURES["accuracy"]
    identity, positive = name, None
    if isinstance(measure.formula, OwnFormula):
        identity += f" {measure.formula.digest} {measure.sign}"
    if measure.needs_positive or measure.uses_positive:
        positive = study.positive
        identity += f" of {positive!r}"
    return MeasureScorer(name, identity, measure, positive)
