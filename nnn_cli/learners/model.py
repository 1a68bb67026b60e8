"""A learner, built and seeded. It speaks in class codes, and checks what comes back."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import numpy as np
import pandas as pd
from sklearn.pipeline import Pipeline

from nnn_cli.arrays import Array
from nnn_cli.errors import InputError
from nnn_cli.learners.contract import Learner, Scorer
from nnn_cli.learners.estimators.boosters import keep_quiet_and_on_one_core
from nnn_cli.learners.estimators.nesting import SEARCH, all_parts, chain, fitted_searches
from nnn_cli.learners.estimators.seeds import set_seeds
from nnn_cli.learners.estimators.traits import check_is_classifier, traits_of
from nnn_cli.learners.inputs.forms import DESCRIPTIONS, Cut, InputTable
from nnn_cli.learners.inputs.prepared import Prepared, Targets, TrainAndTest


class Model:
    def __init__(
        self,
        learner: Learner,
        seed: int | None,
        threads: int | None = 1,
        scorer: Scorer | None = None,
    ) -> None:
        built: Any = learner.build()  # what else it offers is found by looking
        self.estimator = built
        check_is_classifier(self.estimator)
        self.traits = traits_of(self.estimator, learner.declared)
        self.bins_itself = self.traits.input == "cut" and "bins" in self.traits.shortcuts
        if self.bins_itself:
            self.traits = self.traits.model_copy(update={"input_description": DESCRIPTIONS["raw"]})
        keep_quiet_and_on_one_core(self.estimator)
        if seed is not None:
            set_seeds(self.estimator, seed)
        if "threads" in self.traits.shortcuts and hasattr(self.estimator, "n_jobs"):
            self.estimator.n_jobs = threads
        if scorer and self.traits.tunes_on is not None:
            self.estimator.nnn_scorer = scorer

    def check_arguments(self) -> None:
        if hasattr(self.estimator, "nnn_check"):
            self.estimator.nnn_check()

    @property
    def has_kernels(self) -> bool:
        return self.traits.input in ("cut", "bins") or any(
            getattr(part, "nnn_has_kernels", hasattr(part, "nnn_warm_up"))
            for part in all_parts(self.estimator)
        )

    def warm_up(self) -> None:
        """Compile or load its kernels, so that no timed fit includes that."""
        if self.traits.input in ("cut", "bins") and not self.bins_itself:
            toy = pd.DataFrame({"x": np.arange(9.0)})
            Cut().fit_transform(toy, np.arange(9, dtype=np.int32) // 5)
        for part in all_parts(self.estimator):
            if hasattr(part, "nnn_warm_up"):
                part.nnn_warm_up()

    def tables(self, prepared: Prepared, *, leak: bool = False) -> TrainAndTest:
        """The split in the form that it takes."""
        if self.bins_itself and not leak:
            return prepared.raw
        return prepared.form(self.traits.input, allow_sparse=self.traits.sparse, leak=leak)

    def own_copy(self, X: InputTable) -> InputTable:
        """Tables are shared, and a model may change its input."""
        return X if "input" in self.traits.shortcuts else X.copy()

    def fit(self, X: InputTable, targets: Targets) -> None:
        self._classes = targets.classes
        self._trained = np.unique(targets.labels)
        self.estimator.fit(X, self._given_labels(targets), **self._group_arguments(targets.groups))
        for search in fitted_searches(self.estimator):
            _check_search(search)

    def predict(self, X: InputTable) -> Array:
        predicted = self._places(self.estimator.predict(X), "What predict returned")
        if len(predicted) != X.shape[0]:
            raise InputError(f"predict returned {len(predicted)} labels for {X.shape[0]} rows.")
        return predicted

    def probabilities(self, X: InputTable) -> Array | None:
        """With a column for every class of the data set; one that training lacked gets 0."""
        if not hasattr(self.estimator, "predict_proba"):
            return None
        given = np.asarray(self.estimator.predict_proba(X), dtype=float)
        columns = self._probability_columns()
        shaped = given.shape == (X.shape[0], len(columns))
        if not (shaped and (np.abs(given.sum(axis=1) - 1) <= 1e-3).all()):
            raise InputError(
                "predict_proba must give each row one probability a class, summing to 1."
            )
        if given.min() < -1e-9:  # less than that is rounding
            raise InputError(f"predict_proba gave a negative probability, {given.min():.3g}.")
        probabilities = np.zeros((len(given), len(self._classes)))
        probabilities[:, columns] = np.maximum(given, 0)
        return probabilities

    def predict_both(self, X: InputTable) -> tuple[Array, Array | None]:
        """Labels and probabilities. `X` is left as it is."""
        if "predict" in self.traits.shortcuts and (found := self.probabilities(X)) is not None:
            columns = self._probability_columns()  # of tied classes, its own first
            return columns[found[:, columns].argmax(axis=1)], found
        return self.predict(self.own_copy(X)), self.probabilities(self.own_copy(X))

    def iterations(self) -> int | None:
        with suppress(AttributeError, TypeError, ValueError):
            return int(np.max(chain(self.estimator)[-1].n_iter_))
        return None

    def choices(self) -> dict[str, str]:
        """The settings that a search chose."""
        chosen: dict[str, object] = {}
        for link in chain(self.estimator):
            chosen |= getattr(link, "best_params_", {})
        return {name: " ".join(str(value).split()) for name, value in chosen.items()}

    def diagnostics(self, attributes: Sequence[str]) -> dict[str, Array]:
        *wrappers, innermost = chain(self.estimator)
        if not hasattr(innermost, "nnn_diagnostics"):
            return {}
        found = {name: np.asarray(array) for name, array in innermost.nnn_diagnostics().items()}
        if any(array.dtype.hasobject for array in found.values()):
            raise InputError("nnn_diagnostics must give arrays of numbers or of text.")
        columns_kept = self.traits.input not in ("numbers", "bins")
        if wrappers:  # a pipeline may have changed the columns
            columns_kept &= list(getattr(innermost, "feature_names_in_", ())) == list(attributes)
        if not columns_kept:
            found.pop("importances", None)
        return found

    def _group_arguments(self, groups: Array | None) -> dict[str, Array | None]:
        """For the model itself or, through any pipelines, for a search or the model at the end."""
        if self.traits.groups:
            return {"groups": groups}
        prefix = ""
        for link in chain(self.estimator) if groups is not None else ():
            if isinstance(link, Pipeline):
                prefix += f"{link.steps[-1][0]}__"
            elif isinstance(link, SEARCH) or getattr(link, "nnn_groups", False):
                return {f"{prefix}groups": groups}
        return {}

    def _given_labels(self, targets: Targets) -> Any:
        if self.traits.labels == "codes":
            return np.searchsorted(self._trained, targets.labels)
        if self.traits.labels == "categorical":
            return pd.Categorical.from_codes(targets.labels, targets.classes)
        return np.array(targets.classes)[targets.labels]

    def _probability_columns(self) -> Array:
        if hasattr(self.estimator, "classes_"):
            return self._places(self.estimator.classes_, "classes_")
        if self.traits.labels == "codes":
            return self._trained
        return self._trained[np.argsort(np.array(self._classes)[self._trained])]

    def _places(self, labels: Any, what: str) -> Array:
        """From the labels that the model was given back to places in the data set's classes."""
        given = np.ravel(labels)
        known: dict[object, int]
        if self.traits.labels == "codes":
            known = dict(enumerate(self._trained.tolist()))
        else:
            known = {label: place for place, label in enumerate(self._classes)}
            given = given.astype(str)
        distinct, places = np.unique(given, return_inverse=True)
        for label in distinct.tolist():
            if label not in known:
                raise InputError(f"{what} holds {label!r}, which is not a class of y.")
        return np.array([known[label] for label in distinct.tolist()], np.int16)[places]


def _check_search(search: Any) -> None:
    """scikit-learn only warns when no setting has a score, and then takes the first."""
    means = {name: v for name, v in search.cv_results_.items() if name.startswith("mean_test_")}
    deciding = means.get(f"mean_test_{search.refit}", next(iter(means.values()), [0]))
    if np.isnan(np.asarray(deciding, float)).all():
        raise InputError(
            f"{type(search).__name__} got no valid score for any setting. Labels arrive as text; "
            "if its scoring needs 0 and 1, as f1 does, set nnn_labels = 'codes' on the model."
        )
