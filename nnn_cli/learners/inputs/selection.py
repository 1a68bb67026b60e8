"""The user's table before a pipeline that selects columns by their type."""

import warnings
from typing import Any

import pandas as pd
from sklearn.compose import ColumnTransformer, make_column_selector

from nnn_cli.learners.estimators.nesting import all_parts
from nnn_cli.learners.inputs.forms import nominal_places


def with_texts(raw: pd.DataFrame) -> pd.DataFrame:
    """A file does not say whether its text is categorical, so the pipeline's selectors do."""
    return raw.astype(dict.fromkeys(raw.columns[nominal_places(raw)], object)).infer_objects()


def warn_of_idle_selectors(estimator: Any, X: object) -> None:
    """One that asks for a type which no column has may leave columns out unseen."""
    for part in all_parts(estimator) if isinstance(X, pd.DataFrame) else ():
        if isinstance(part, ColumnTransformer) and hasattr(part, "transformers_"):
            *steps, (last, _, rest) = part.transformers_
            is_idle = any(
                isinstance(asked, make_column_selector) and not len(found)
                for (*_, asked), (*_, found) in zip(part.transformers, steps, strict=False)
            )
            if is_idle and last == "remainder" and len(rest):
                warnings.warn(
                    "A make_column_selector found no column, and some columns went to no step. A "
                    "file's numbers are floats: select them as 'number'.",
                    stacklevel=2,
                )
