"""Stopping before a saved model or an explanation gives training rows away."""

import shlex

import pandas as pd

from nnn_cli.data.dataset import Dataset, cells_of, is_nominal
from nnn_cli.errors import InputError, in_prose
from nnn_cli.identifying import codes_identify, numbers_identify

HOLDS_ROWS = (
    "This model holds training rows, so its file would give them away. Choose another model."
)


def identifying_columns(dataset: Dataset) -> list[str]:
    """Among the training rows. A public data set has nothing to give away."""

    def identifies(column: pd.Series) -> bool:
        if is_nominal(column):
            return codes_identify(cells_of(column), len(column.cat.categories))
        return numbers_identify(cells_of(column))

    columns = () if dataset.is_public else dataset.X[: dataset.n_train].items()
    return [name for name, column in columns if name not in dataset.dated and identifies(column)]


def identified_by(names: list[str]) -> str:
    subject = "column {} seems" if len(names) == 1 else "columns {} seem"
    return (
        f"The {subject.format(in_prose([*map(repr, names)]))} to identify rows, and a saved model "
        "or an explanation would give such values away, each with a hint of its class. Pass "
        f"{' '.join(f'--drop {shlex.quote(name)}' for name in names[:6])}."
    )


def refusal(disclosure: str) -> InputError:
    return InputError(
        f"{disclosure} If all who get the result may see the data, pass --with-rows (in Python, "
        "with_rows=True)."
    )


def check_identifies_no_rows(dataset: Dataset) -> None:
    if names := identifying_columns(dataset):
        raise refusal(f"{dataset.name}: {identified_by(names)}")
