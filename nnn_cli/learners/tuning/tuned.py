"""`tune`: choosing a model's settings by cross-validation inside the training rows."""

import math
import warnings
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import check_random_state
from sklearn.utils.metaestimators import available_if

from nnn_cli.arrays import Array
from nnn_cli.errors import InputError, describe_error, some
from nnn_cli.learners.building import build, check_arguments, warm_ups
from nnn_cli.learners.context import AllRows, Context
from nnn_cli.learners.contract import Learner, Scorer, Traits
from nnn_cli.learners.estimators.fitting import diagnostics_of
from nnn_cli.learners.fitted import FittedModel, fit_model, shares_of
from nnn_cli.learners.inputs.rows import Rows
from nnn_cli.learners.registry import as_learner
from nnn_cli.learners.tuning.search import InnerFold, inner_folds
from nnn_cli.learners.tuning.space import Setting, Space, searched
from nnn_cli.models import documented

_LOG_LOSS = "log_loss"
_LEAST_PROBABILITY = 1e-15


def tune(
    model: object,
    *,
    draws: int | None = None,
    inner_folds: int = 3,
    search_rows: int | None = None,
    measure: str = "",
    **grid: object,
) -> "Tuned":
    """Wrap a model so that it searches a grid of settings inside each training fold.

    Parameters
    ----------
    model : str or estimator
        A name, such as ``"sklearn.svm.SVC"``, or an unfitted estimator.
    draws : int, optional
        Try this many settings, drawn at random. By default, all of a grid, or 20 from ranges.
    inner_folds : int
        Folds of the cross-validation that scores a setting. They respect groups and time.
    search_rows : int, optional
        Search on a sample of about this many training rows. The final fit uses all.
    measure : str, optional
        What to score by, if not the study's main measure.
    **grid
        A list gives the values to try for that argument, and one of scipy's distributions a range
        to draw them from. Any other value is passed as it is.

    Returns
    -------
    An estimator for `compare`. Fitted alone, it scores by accuracy.

    Raises
    ------
    InputError
        If the model cannot be found.
    """
    lists = searched(grid)
    fixed = {name: value for name, value in grid.items() if name not in lists}
    learner = as_learner(model).with_arguments(fixed)
    return Tuned(learner, lists, draws, inner_folds, search_rows, measure)


@dataclass(eq=False, repr=False)
class Tuned(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """See `tune`. `in_search` are arguments that spare the search some work, and `quick` those
    that spare it making probabilities."""

    learner: Learner
    grid: Mapping[str, Any]
    draws: int | None = None
    inner_folds: int = 3
    search_rows: int | None = None
    measure: str = ""
    quick: Mapping[str, object] | None = None
    random_state: Any = None
    in_search: Mapping[str, object] | None = None

    nnn_groups = True
    nnn_shortcuts = ("input",)

    @property
    def nnn_input(self) -> str:
        return "table" if self._traits().input == "table" else "raw"

    @property
    def nnn_uses_positive(self) -> bool:
        return self._traits().uses_positive

    @property
    def nnn_calibrated(self) -> bool:
        return self._traits().calibrated

    @property
    def nnn_input_description(self) -> str:
        return self._traits().input_description

    @property
    def choices(self) -> str:
        """Completes "We chose ..."."""
        sampled = f", trying {self.space.n_tried} settings drawn at random,"
        return self.space.choices() + sampled * self.space.is_sampled

    @property
    def inner_splits(self) -> str:
        sample = f" of up to {self.search_rows:,} rows" if self.search_rows else ""
        return f"an inner {self.inner_folds}-fold cross-validation{sample}"

    def nnn_check(self) -> None:
        for name, lowest in (("draws", 1), ("inner_folds", 2), ("search_rows", 10)):
            value = getattr(self, name)
            if value is not None and not (isinstance(value, int) and value >= lowest):
                raise InputError(f"{name} must be a whole number from {lowest} up, not {value!r}.")
        self.space.check()
        self._traits()  # which checks the model
        for setting in self.space.examples():
            learner = self.learner.with_arguments(setting)
            check_arguments(learner, build(learner, seed=0)[0])

    def nnn_warm_up(self) -> None:
        for warm_up in self.warm_ups().values():
            warm_up()

    def warm_ups(self) -> dict[str, Callable[[], None]]:
        return warm_ups(*self.first_model)

    @documented()
    def fit(self, X: Any, y: Any, groups: Any = None, nnn_context: Context | None = None) -> Self:
        """Search the grid, and fit the best setting on all these rows. `best_params_` holds it.

        It fails if no setting gets a score, or if `measure` is set outside `compare` or a study.
        """
        self.classes_, context = Context.of_arguments(y, groups, nnn_context)
        if self.measure not in ("", _LOG_LOSS) and not context.scorer:
            raise InputError("`measure` works only for a model that `compare` or a study runs.")
        seed = int(check_random_state(self.random_state).randint(2**31))
        rows, own = Rows(X), replace(context, search_on=None)
        self._columns = list(X.columns) if isinstance(X, pd.DataFrame) else None
        self.best_params_ = self._best(
            context.search_on or AllRows(rows, own, seed), context.scorer
        )
        best = self.learner.with_arguments(self.best_params_)
        self.best_ = fit_model(*build(best, seed), rows, own)
        return self

    @documented(returns="ndarray of shape (n_samples,)")
    def predict(self, X: Any) -> Array:
        """Predict each row's class with the best setting."""
        return np.asarray(self.classes_[self.best_.labels(self._rows(X))])

    def _rows(self, X: Any) -> Rows:
        if self._columns is None:
            return Rows(X)
        if not isinstance(X, pd.DataFrame):
            return Rows(pd.DataFrame(X, columns=self._columns))
        if lacking := [name for name in self._columns if name not in X]:
            raise InputError(f"The table lacks the columns {some(lacking)}, which fit had.")
        return Rows(X[self._columns])

    def _offers(self, method: str) -> bool:
        estimator = self.best_.estimator_ if hasattr(self, "best_") else self.first_model[0]
        return hasattr(estimator, method)

    @available_if(lambda self: self._offers("decision_function"))  # type: ignore[untyped-decorator]
    @documented(returns="ndarray of shape (n_samples,) or (n_samples, n_classes)")
    def decision_function(self, X: Any) -> Array:
        """Score each row with the best setting, if the model gives scores."""
        rows = self._rows(X)
        if (values := self.best_.decision_values(rows)) is None:
            values = shares_of(self.best_, rows)
        return values[:, 1] if len(self.classes_) == 2 else values

    @available_if(lambda self: self._offers("predict_proba"))  # type: ignore[untyped-decorator]
    @documented(returns="ndarray of shape (n_samples, n_classes)")
    def predict_proba(self, X: Any) -> Array:
        """Predict class probabilities with the best setting, if the model gives them."""
        return shares_of(self.best_, self._rows(X))

    def nnn_diagnostics(self) -> dict[str, Array]:
        found = diagnostics_of(self.best_.estimator_, self.best_.traits, [])
        return {name: array for name, array in found.items() if name == "importances"}

    @property
    def space(self) -> Space:
        return Space(self.grid, self.draws)

    def _traits(self) -> Traits:
        return self.first_model[1]

    @property
    def first_model(self) -> tuple[Any, Traits]:
        """Built with the first setting of the search."""
        first = self.learner.with_arguments(self.space.first)
        first.check()
        return build(first)

    def _best(self, search: AllRows, scorer: Scorer | None) -> Setting:
        """Log loss breaks a tie, and then the order. A setting that fails is passed over."""
        random = np.random.default_rng(search.seed)
        settings = self.space.settings(random)
        folds = inner_folds(search, self.inner_folds, self.search_rows, random)
        # A fold with one class to learn says nothing of a setting, and many models refuse it.
        folds = [fold for fold in folds if np.ptp(fold.context.labels)] or folds
        scores, problems = np.full((len(settings), 2), np.nan), []
        for place, setting in enumerate(settings):
            try:
                with warnings.catch_warnings(action="ignore"):  # those of the final fit are kept
                    scores[place] = self._score(setting, folds, search.seed, scorer)
            except Exception as error:
                problems.append(describe_error(error))
        if np.isnan(scores[:, 0]).all():
            cause = problems[0] if problems else "The measure is undefined on the inner folds."
            raise InputError(f"Tuning got no valid score for any setting. {cause}")
        if problems:
            warnings.warn(f"Tuning passed over a setting that failed: {problems[0]}", stacklevel=2)
        return settings[int(np.lexsort(-scores.round(12).T[::-1])[0])]

    def _score(
        self, setting: Setting, folds: list[InnerFold], seed: int, scorer: Scorer | None
    ) -> tuple[float, float]:
        """The measure and the mean log likelihood, or NaN for that if it gives no probabilities.

        Both are pooled over the inner folds, so that a rare class counts even if one fold lacks it.
        """
        scorer = None if self.measure == _LOG_LOSS else scorer
        needs_probabilities = bool(scorer and scorer.needs_probabilities)
        only_ranks = bool(scorer and scorer.only_ranks)
        learner = self.learner.with_arguments({**setting, **(self.in_search or {})})
        if is_quick := self.quick and not (needs_probabilities or self.measure == _LOG_LOSS):
            learner = learner.with_arguments(self.quick or {})
        predicted, scored, of_truth = [], [], []
        for fold in folds:
            model = fit_model(*build(learner, seed), fold.train, fold.context)
            predicted.append(model.labels(fold.test))
            found = None if is_quick else model.probabilities(fold.test)
            if found is not None:
                of_truth.append(found[np.arange(len(found)), fold.truth])
            if only_ranks and (values := model.decision_values(fold.test)) is not None:
                found = values
            if found is not None:
                scored.append(found)
            elif needs_probabilities or self.measure == _LOG_LOSS:
                raise InputError("Its measure needs predict_proba; pass measure='accuracy'.")
        likelihood = math.nan
        if of_truth:
            likelihood = float(np.log(np.concatenate(of_truth).clip(_LEAST_PROBABILITY)).mean())
        truth, labels = np.concatenate([fold.truth for fold in folds]), np.concatenate(predicted)
        if scorer is None:
            accuracy = float(np.mean(truth == labels))
            return likelihood if self.measure == _LOG_LOSS else accuracy, likelihood
        shares = np.concatenate(scored) if needs_probabilities else None
        return scorer(truth, labels, shares, folds[0].context.classes), likelihood


def chosen_model(model: FittedModel) -> FittedModel:
    """A fitted model without the search that found its settings."""
    estimator = model.estimator_
    return chosen_model(estimator.best_) if isinstance(estimator, Tuned) else model
