"""The stack over any learners, and scikit-learn's way of stacking the same ones."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.ensemble import StackingClassifier
from sklearn.model_selection import PredefinedSplit

from nnn_cli.arrays import Array
from nnn_cli.errors import UnknownName, unknown
from nnn_cli.learners.building import build
from nnn_cli.learners.context import Context
from nnn_cli.learners.contract import Learner
from nnn_cli.learners.fitted import FittedModel, fit_model, shares_of
from nnn_cli.learners.inputs.rows import Rows
from nnn_cli.learners.named import NAMED
from nnn_cli.learners.registry import as_learner
from nnn_cli.models import (
    ALL_SHORTCUTS,
    BUILT_IN,
    EFFORTS,
    Fitter,
    Stack,
    deal_folds,
    inner_groups,
    read_groups,
)

_FOLDS = 5  # scikit-learn's default


def _fit_component(
    learner: Learner, X: pd.DataFrame, y: Array, seed: int, groups: Any, context: Context | None
) -> Callable[[pd.DataFrame], Array]:
    _, context = Context.of_arguments(y, groups, context)
    return partial(_probabilities, fit_model(*build(learner, seed), Rows(X), context))


def _probabilities(model: FittedModel, X: pd.DataFrame) -> Array:
    return shares_of(model, Rows(X))


class NNNStackClassifier(Stack):
    """A Normalizing Neural Network that combines classifiers. It needs no tuning.

    Each component gives class probabilities for training rows that it has not seen. Their
    logarithms are the vectors x of the NNN paper's equation 3, from which the network learns.
    A component that fails is left out with a warning.

    Parameters
    ----------
    components : list or None
        None stands for those of the `effort`. Built in are "nnn-c", "additive", "extra-trees",
        "boosted-trees", "slow-trees", "shallow-trees", "quick-feature-trees", "feature-trees",
        "wide-feature-trees", "small-perceptrons", "perceptrons", "gauss-kernel" and
        "laplace-kernel". Any other model may be listed too, by a name such as "rf100" or as an
        estimator. It is fitted six times, and the stack then cannot be saved.
    combiner : {"nnn", "pool", "mean", "best"}
        The network averaged with a log pool; the log pool alone; the mean of the probabilities;
        or the component with the lowest out-of-fold Brier score.
    effort : {"normal", "high"}
        "normal" has five quick components. "high" has nine, takes several times as long, and
        holds the training rows.
    class_weight : dict, "balanced" or None
        Multiplies each class's predicted probability, before they are scaled to sum to 1.
    n_jobs : int or None
        Threads; None for all cores. The result does not depend on it.
    random_state : int, RandomState or None
        Seeds the components, their inner folds and the combiner.

    Attributes
    ----------
    component_names_ : list of str
        The components that did not fail.
    component_scores_, component_log_losses_ : ndarray of shape (n_components,)
        Out-of-fold accuracy and log loss on the training rows.
    component_shares_ : ndarray of shape (n_components,)
        How far each component moves the result. They sum to 1.
    feature_importances_ : ndarray of shape (n_features,)
        The mean, by those shares, of the importances from NNN-C and the trees on plain columns.
    classes_ : ndarray of shape (n_classes,)
        The labels that training saw, sorted.
    """

    nnn_shortcuts = ALL_SHORTCUTS

    @property
    def nnn_uses_positive(self) -> bool:
        return self.components is not None

    def _fitter_of(self, component: object) -> Fitter:
        try:
            return partial(_fit_component, as_learner(component))
        except UnknownName:
            raise unknown("component", str(component), [*BUILT_IN, *NAMED]) from None

    def _name_of(self, component: object) -> str:
        return component.name if isinstance(component, Learner) else super()._name_of(component)


class ScikitLearnStack(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """The stack's peer: `StackingClassifier`, with its defaults, on the same components."""

    nnn_input = "raw"
    nnn_labels = "codes"
    nnn_groups = True
    nnn_description = "scikit-learn's StackingClassifier on the components of nnn-stack"

    def __init__(
        self, components: Sequence[object] | None = None, random_state: int | None = None
    ) -> None:
        self.components = components
        self.random_state = random_state

    def warm_ups(self) -> dict[str, Callable[[], None]]:
        return NNNStackClassifier(components=self.components, combiner="mean").warm_ups()

    def fit(self, X: Any, y: Array, groups: Any = None, nnn_context: Any = None) -> Self:
        groups = inner_groups(groups, nnn_context)
        estimators = [
            (f"component{place}", self._alone(component))
            for place, component in enumerate(self.components or EFFORTS["normal"])
        ]
        random = np.random.default_rng(self.random_state)
        folds = deal_folds(np.asarray(y), read_groups(groups, len(y)), _FOLDS, random)
        self._stacking = StackingClassifier(estimators, cv=PredefinedSplit(folds)).fit(X, y)
        self.classes_ = self._stacking.classes_
        return self

    def _alone(self, component: object) -> NNNStackClassifier:
        return NNNStackClassifier(
            components=[component], combiner="mean", n_jobs=1, random_state=self.random_state
        )

    def predict(self, X: Any) -> Array:
        return np.asarray(self._stacking.predict(X))

    def predict_proba(self, X: Any) -> Array:
        return np.asarray(self._stacking.predict_proba(X))
