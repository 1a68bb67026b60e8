"""Making a final fit into the model that the user takes away. Runs in a worker."""

from dataclasses import replace
from typing import Any

from sklearn.pipeline import Pipeline

from nnn_cli.data.classes import positive_class
from nnn_cli.data.dataset import Dataset
from nnn_cli.data.new_rows import RowReader
from nnn_cli.learners.estimators.fitting import choices_of
from nnn_cli.learners.fitted import FittedModel
from nnn_cli.learners.inputs.forms import fills_numbers
from nnn_cli.learners.inputs.rows import Rows
from nnn_cli.learners.tuning.tuned import chosen_model
from nnn_cli.learners.validation import Validation
from nnn_cli.saving.contents import contents
from nnn_cli.saving.disclosure import disclosure_of


def _remove_samplers(estimator: Any) -> None:
    """A sampler keeps training rows, and prediction never uses it."""
    for part in contents(estimator):
        if isinstance(part, Pipeline) and type(part).__module__.startswith("imblearn."):
            part.steps = [step for step in part.steps if not hasattr(step[1], "fit_resample")]
            part.__class__ = Pipeline


def finished(
    fitted: FittedModel,
    train: Rows,
    dataset: Dataset,
    validation: Validation,
    threshold: float | None,
    positive: str | None,
) -> FittedModel:
    """With the settings that tuning chose, and without the search for them."""
    model = chosen_model(fitted)
    _remove_samplers(model.estimator_)
    takes_hers = model.traits.input == "table" and dataset.as_given is not None
    as_given = train.as_given if takes_hers else None
    place = positive_class(model.classes, positive)
    return replace(
        model,
        threshold=threshold,
        positive=None if place is None else model.classes[place],
        reader=RowReader.of(dataset, train.raw, as_given, fills_numbers(model.steps)),
        validation=validation.model_copy(update={"settings": choices_of(fitted.estimator_)}),
        disclosure=disclosure_of(model, train, dataset),
    )
