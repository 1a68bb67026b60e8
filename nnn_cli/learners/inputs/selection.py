"""A file's table before a pipeline that selects columns by their type."""

from typing import Any

import pandas as pd
from sklearn.compose import ColumnTransformer, make_column_selector

from nnn_cli.errors import InputError
from nnn_cli.learners.estimators.nesting import all_parts
from nnn_cli.learners.inputs.forms import nominal_places


def with_texts(raw: pd.DataFrame) -> pd.DataFrame:
    return raw.astype(dict.fromkeys(raw.columns[nominal_places(raw)], object)).infer_objects()


def selects_texts(estimator: Any) -> bool:
    """Whether its selectors ask for nominal columns as plain text, and none as categorical."""
    categorical = pd.DataFrame({"word": pd.Categorical(["a"])})
    selectors = [
        part
        for part in all_parts(estimator)
        if isinstance(part, make_column_selector) and part.dtype_include is not None
    ]

    def finds(table: pd.DataFrame) -> bool:
        return any(table.select_dtypes(one.dtype_include).size for one in selectors)

    return finds(with_texts(categorical)) and not finds(categorical)


def check_selectors_found_columns(estimator: Any) -> None:
    """One that asks for a type which no column has would leave columns out unseen."""
    for part in all_parts(estimator):
        if isinstance(part, ColumnTransformer) and hasattr(part, "transformers_"):
            *steps, (last, _, rest) = part.transformers_
            is_idle = any(
                isinstance(asked, make_column_selector) and not len(found)
                for (*_, asked), (*_, found) in zip(part.transformers, steps, strict=False)
            )
            if is_idle and last == "remainder" and len(rest):
                raise InputError(
                    "A make_column_selector found no column, and some columns went to no step. A "
                    "file's numbers are floats, so select them as 'number', or by name."
                )
