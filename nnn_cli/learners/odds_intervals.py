"""Wald's intervals for an equation, where it is that of a plain logistic regression."""

import numpy as np
import pandas as pd
from scipy.special import ndtri
from sklearn.linear_model import LogisticRegression

from nnn_cli.arrays import Array
from nnn_cli.learners.estimators.nesting import chain, parameters
from nnn_cli.learners.fitted import FittedModel
from nnn_cli.learners.likelihood import maximize
from nnn_cli.learners.terms import MISSING, Equation, Term
from nnn_cli.learners.words.vocabulary import is_unpenalized
from nnn_cli.models import value_name

_MOST_COEFFICIENTS = 600
_SAME_FIT = 0.25  # in log likelihood, for a solver that stopped a little early
_Z = float(ndtri(0.975))


def _design_column(term: Term, raw: pd.DataFrame) -> Array:
    if term.column is None:
        return np.ones(len(raw))
    column = raw.iloc[:, list(map(str, raw.columns)).index(term.column)]
    if term.level is None:
        return np.asarray(column.fillna(term.if_missing or 0), float)
    names = np.array([*map(value_name, column.cat.categories), MISSING])
    return np.asarray(names[column.cat.codes] == term.level, float)


def _why_not(model: FittedModel, equation: Equation, n_columns: int) -> str:
    last = chain(model.estimator_)[-1]
    if type(last) is not LogisticRegression:
        return "the usual ones hold only for a plain logistic regression"
    if not is_unpenalized(parameters(last)):
        return "a penalty would make the usual ones false. logistic(penalty=None) has them"
    if len({term.column for term in equation.terms} - {None}) < n_columns:
        return "a selection of columns would make the usual ones false"
    if len(equation.terms) > _MOST_COEFFICIENTS:
        return f"it has over {_MOST_COEFFICIENTS} terms"
    return ""


def with_intervals(
    equation: Equation,
    model: FittedModel,
    raw: pd.DataFrame,
    labels: Array,
    *,
    is_independent: bool,
) -> Equation:
    """`raw` and `labels` are the rows on which the model was fitted."""
    if why := _why_not(model, equation, int((raw.nunique(dropna=False) > 1).sum())):
        return equation.model_copy(update={"why_no_intervals": why})
    free = [term for term in equation.terms if not term.is_reference]
    outcomes = list(dict.fromkeys(term.outcome for term in free))
    design = np.column_stack([_design_column(t, raw) for t in free if t.outcome == outcomes[0]])
    order = [model.classes.index(name) for name in (equation.against, *outcomes)]
    labels = np.argsort(order)[labels]
    maximum = maximize(design, labels, len(order))
    fitted = np.array([term.coefficient for term in free]).reshape(len(outcomes), -1)
    scores = np.column_stack([np.zeros(len(raw)), design @ fitted.T])
    reached = (scores[np.arange(len(raw)), labels] - np.logaddexp.reduce(scores, axis=1)).sum()
    if reached < maximum.log_likelihood - _SAME_FIT and not maximum.is_separating.any():
        why = "it does not maximize the likelihood of these rows, as after weighting or resampling"
    elif not is_independent:
        why = "the usual ones take the rows to be independent, and --group or --time says otherwise"
    found = {}
    for term, value, error, is_aliased, is_separating in zip(
        free, *(array.ravel() for array in maximum[1:]), strict=True
    ):
        if is_aliased or is_separating:
            found[term] = term.model_copy(
                update={"flaw": "aliased" if is_aliased else "separating"}
            )
        elif not why:
            found[term] = term.model_copy(
                update={"interval": (value - _Z * error, value + _Z * error)}
            )
    terms = [found.get(term, term) for term in equation.terms]
    return equation.model_copy(update={"terms": terms, "why_no_intervals": why})
