"""A learner, built and seeded. It speaks in class codes, and checks what comes back."""

import warnings
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from sklearn.pipeline import Pipeline

from nnn_cli.arrays import Array
from nnn_cli.errors import InputError, InputWasPrepared, describe_error
from nnn_cli.learners.contract import Learner, Scorer
from nnn_cli.learners.estimators.boosters import check_booster_arguments, keep_quiet_and_on_one_core
from nnn_cli.learners.estimators.nesting import SEARCH, all_parts, chain, fitted_searches
from nnn_cli.learners.estimators.seeds import set_seeds
from nnn_cli.learners.estimators.traits import check_is_classifier, traits_of
from nnn_cli.learners.estimators.weights import change_class_weights
from nnn_cli.learners.inputs.forms import (
    DESCRIPTIONS,
    Cut,
    InputTable,
    Transformer,
    fitted_steps,
    raw_table,
    transformed,
)
from nnn_cli.learners.inputs.labels import Labelling
from nnn_cli.learners.inputs.prepared import Prepared, Targets, TrainAndTest
from nnn_cli.learners.inputs.selection import warn_of_idle_selectors, with_texts
from nnn_cli.learners.tuning.ranges import Range
from nnn_cli.models.kernels.cache import is_first_use

Preparation = Callable[[InputTable], InputTable]


class Answers(NamedTuple):
    labels: Array
    probabilities: Array | None
    decision_values: Array | None


class Model:
    def __init__(
        self,
        learner: Learner,
        seed: int | None,
        threads: int | None = 1,
        scorer: Scorer | None = None,
    ) -> None:
        self._learner, self._seed, self._threads, self._scorer = learner, seed, threads, scorer
        self._preparation: list[Transformer] | None = None  # once it has failed on the user's table
        self._build()

    def _build(self) -> None:
        built: Any = self._learner.build()  # what else it offers is found by looking
        self.estimator = built
        check_is_classifier(self.estimator)
        self.traits = traits_of(self.estimator, self._learner.declared)
        self.bins_itself = self.traits.input == "cut" and "bins" in self.traits.shortcuts
        if self.bins_itself:
            self.traits = self.traits.model_copy(update={"input_description": DESCRIPTIONS["raw"]})
        keep_quiet_and_on_one_core(self.estimator)
        if self._seed is not None:
            set_seeds(self.estimator, self._seed)
        if "threads" in self.traits.shortcuts and hasattr(self.estimator, "n_jobs"):
            self.estimator.n_jobs = self._threads
        if self._scorer and self.traits.tunes_on is not None:
            self.estimator.nnn_scorer = self._scorer

    def check_arguments(self) -> None:
        for name, value in self._learner.arguments.items():
            if isinstance(value, Range) and self.traits.tunes_on is None:
                raise InputError(f'A range is for tuning. Write tune("MODEL", {name}={value}).')
        check_booster_arguments(self.estimator)
        if hasattr(self.estimator, "nnn_check"):
            self.estimator.nnn_check()

    @property
    def kernels(self) -> str:
        """A name for the compiled code that it needs; empty if it needs none."""
        names = ["cuts"] if self.traits.input in ("cut", "bins") and not self.bins_itself else []
        for part in all_parts(self.estimator):
            found = getattr(part, "nnn_has_kernels", hasattr(part, "nnn_warm_up"))
            names += [type(part).__name__ if found is True else found] if found else []
        return ", ".join(names)

    def warm_up(self) -> None:
        """Compile or load its kernels, so that no timed fit includes that."""
        if self.kernels:
            is_first_use(self.kernels)  # the command has said so already
        if self.traits.input in ("cut", "bins") and not self.bins_itself:
            toy = pd.DataFrame({"x": np.arange(9.0)})
            Cut().fit_transform(toy, np.arange(9, dtype=np.int32) // 5)
        for part in all_parts(self.estimator):
            if hasattr(part, "nnn_warm_up"):
                part.nnn_warm_up()

    def tables(self, prepared: Prepared, *, leak: bool = False) -> TrainAndTest:
        """The split in the form that it takes."""
        if self.traits.input == "table" and prepared.as_given:
            return prepared.as_given
        if self.traits.input == "table" and self.traits.texts:
            return TrainAndTest(*map(with_texts, prepared.raw))
        if self.bins_itself and not leak:
            return prepared.raw
        return prepared.form(self.traits.input, allow_sparse=self.traits.sparse, leak=leak)

    def test_table(self, prepared: Prepared, *, leak: bool) -> tuple[InputTable, Preparation]:
        """The test rows in their original columns, and the way from such rows to its form."""
        traits = self.traits
        if traits.input == "table" or (self.bins_itself and not leak):
            return self.tables(prepared).test, lambda X: X
        to_form = partial(
            prepared.in_form, form=traits.input, allow_sparse=traits.sparse, leak=leak
        )
        return prepared.raw.test, to_form

    def own_copy(self, X: InputTable) -> InputTable:
        """Tables are shared, and a model may change its input."""
        return X if "input" in self.traits.shortcuts else X.copy()

    def fit(self, X: InputTable, targets: Targets) -> None:
        self._targets, self._labelling = targets, Labelling(targets, self.traits)
        may_refit = self.traits.input == "table" and self.traits.otherwise
        self._training = X.copy() if may_refit else None
        try:
            self._fit(X)
        except Exception as error:
            self._fit_on_prepared_input(error)

    def _fit(self, X: InputTable) -> None:
        change_class_weights(self.estimator, self._labelling.weights)
        if hasattr(self.estimator, "nnn_positive"):
            self.estimator.nnn_positive = self._targets.positive
        for link in chain(self.estimator):
            if hasattr(link, "nnn_times"):
                link.nnn_times = self._targets.times
        self.estimator.fit(X, self._labelling.y, **self._group_arguments(self._targets.groups))
        for search in fitted_searches(self.estimator):
            _check_search(search)
        if self.traits.input == "table":
            warn_of_idle_selectors(self.estimator, X)

    def _fit_on_prepared_input(self, cause: Exception) -> None:
        """For a pipeline that cannot take the user's table. If this fails too, `cause` stands."""
        training, form, self._training = self._training, self.traits.otherwise, None
        if training is None or form is None:
            raise cause
        try:
            steps, X = fitted_steps(
                form, self.traits.sparse, raw_table(training), self._targets.labels
            )
            self._build()
            self._fit(X)
        except Exception:
            raise cause from None
        self._preparation = steps
        message = f"It got {DESCRIPTIONS[form]}, since it failed on the table as it is: "
        warnings.warn(InputWasPrepared(message + describe_error(cause)), stacklevel=2)

    def _ask(self, method: str, X: InputTable) -> Any:
        if self._preparation is None:
            try:
                return getattr(self.estimator, method)(X if self._training is None else X.copy())
            except Exception as error:  # only test rows may have a missing cell
                self._fit_on_prepared_input(error)
        return getattr(self.estimator, method)(transformed(raw_table(X), self._preparation or []))

    def predict(self, X: InputTable) -> Array:
        predicted = self._labelling.places(self._ask("predict", X), "What predict returned")
        if len(predicted) != X.shape[0]:
            raise InputError(f"predict returned {len(predicted)} labels for {X.shape[0]} rows.")
        return predicted

    def probabilities(self, X: InputTable) -> Array | None:
        """With a column for every class of the data set; one that training lacked gets 0."""
        if not hasattr(self.estimator, "predict_proba"):
            return None
        given = np.asarray(self._ask("predict_proba", X), dtype=float)
        shaped = given.shape == (X.shape[0], len(self._columns()))
        if not (shaped and (np.abs(given.sum(axis=1) - 1) <= 1e-3).all()):
            raise InputError(
                "predict_proba must give each row one probability a class, summing to 1."
            )
        if given.min() < -1e-9:  # less than that is rounding
            raise InputError(f"predict_proba gave a negative probability, {given.min():.3g}.")
        return self._for_every_class(np.maximum(given, 0))

    def decision_values(self, X: InputTable) -> Array | None:
        """Laid out as probabilities are, where scikit-learn's scorers would rank rows by them."""
        if not hasattr(self.estimator, "decision_function"):
            return None
        n_columns, last = len(self._columns()), chain(self.estimator)[-1]
        if hasattr(self.estimator, "predict_proba"):
            if n_columns > 2 or not hasattr(self.estimator, "classes_"):
                return None
        elif n_columns > 2 and getattr(last, "decision_function_shape", "") == "ovo":
            return None
        with suppress(Exception):  # a class need not mean by that name what scikit-learn does
            table = X if self._preparation is None else transformed(raw_table(X), self._preparation)
            given = np.asarray(self.estimator.decision_function(table), dtype=float)
            if given.ndim == 1:
                given = np.column_stack([-given, given])
            if given.shape == (X.shape[0], n_columns) and not np.isnan(given).any():
                return self._for_every_class(given)
        return None

    def answers(self, X: InputTable) -> Answers:
        """`X` is left as it is."""
        if "predict" in self.traits.shortcuts and (found := self.probabilities(X)) is not None:
            columns = self._columns()  # of tied classes, its own first
            return Answers(columns[found[:, columns].argmax(axis=1)], found, None)
        return Answers(
            self.predict(self.own_copy(X)),
            self.probabilities(self.own_copy(X)),
            self.decision_values(self.own_copy(X)),
        )

    def iterations(self) -> int | None:
        with suppress(AttributeError, TypeError, ValueError):
            return int(np.max(chain(self.estimator)[-1].n_iter_))
        return None

    def choices(self) -> dict[str, str]:
        """The settings that a search chose."""
        chosen: dict[str, object] = {}
        for link in chain(self.estimator):
            chosen |= getattr(link, "best_params_", {})
            if hasattr(link, "best_threshold_"):
                chosen["threshold"] = link.best_threshold_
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

    def _columns(self) -> Array:
        """The class of each column that it gives."""
        if hasattr(self.estimator, "classes_"):
            return self._labelling.places(self.estimator.classes_, "classes_")
        return self._labelling.trained

    def _for_every_class(self, given: Array) -> Array:
        widened = np.zeros((len(given), len(self._targets.classes)))
        widened[:, self._columns()] = given
        return widened


def _check_search(search: Any) -> None:
    """scikit-learn only warns when no setting has a score, and then takes the first."""
    means = {name: v for name, v in search.cv_results_.items() if name.startswith("mean_test_")}
    deciding = means.get(f"mean_test_{search.refit}", next(iter(means.values()), [0]))
    if np.isnan(np.asarray(deciding, float)).all():
        raise InputError(
            f"{type(search).__name__} got no valid score for any setting. If labels are text "
            "and its scoring needs 0 and 1, as f1 does, set nnn_labels = 'codes' on the model."
        )
