"""The stack: components, and a combiner that learns from their out-of-fold probabilities."""

import logging
import warnings
from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial
from typing import Any, ClassVar, Self

import numpy as np

from nnn_cli.arrays import Array
from nnn_cli.copies import Copies, copies_in, row_hashes
from nnn_cli.errors import InputError, describe_error, some
from nnn_cli.models import rules
from nnn_cli.models.base import TableClassifier
from nnn_cli.models.docstrings import documented
from nnn_cli.models.encoding.columns import Column, Nominal, n_rows
from nnn_cli.models.encoding.encode import Attribute, Encoder, learn_values
from nnn_cli.models.folds import inner_groups, read_groups
from nnn_cli.models.importances import as_shares
from nnn_cli.models.kernels.cache import COMPILING, is_compiled, mark_compiled
from nnn_cli.models.portable import log
from nnn_cli.models.stack.combiner import (
    Combiner,
    MeanCombiner,
    fitted_combiner,
    points_the_wrong_way,
    restored_combiner,
)
from nnn_cli.models.stack.component import Component, OwnComponent, Training, taken_from, within
from nnn_cli.models.stack.joined_groups import with_equal_rows_joined
from nnn_cli.models.stack.known_rows import KnownRows
from nnn_cli.models.stack.outside import Fitter, Outside
from nnn_cli.models.stack.recipes import BUILT_IN, EFFORTS, HOLDING_ROWS, KERNELS
from nnn_cli.models.state import checked_array
from nnn_cli.models.traits import trait
from nnn_cli.models.weights import ClassWeight, class_weights

_COMBINERS = {
    "nnn": "a Normalizing Neural Network and a logarithmic pool",
    "pool": "a logarithmic pool",
    "mean": "their mean",
    "best": "taking the best",
}


@cache
def _say_that_it_compiles() -> None:
    logging.getLogger("nnn_cli").warning(COMPILING)


def _is_built_in(component: object) -> bool:
    return isinstance(component, str) and component in BUILT_IN


def _stem(name: str) -> str:
    """Without the number that tells a repeated component from the first."""
    return name.partition(" ")[0]


def _uncut(column: Column) -> Attribute:
    if isinstance(column, Nominal):
        return learn_values(column, "value")
    return Attribute(cuts=[], missing_is_value=bool(np.isnan(column).any()))


def uncut_encoder(columns: list[Column]) -> Encoder:
    return Encoder([_uncut(column) for column in columns])


@dataclass(eq=False, repr=False, kw_only=True)
class Stack(TableClassifier):
    """A stack of built-in components and of estimators that take raw tables.

    `NNNStackClassifier` adds every other model, and documents the arguments.
    """

    components: Sequence[object] | None = None
    combiner: str = "nnn"
    effort: str = "normal"
    class_weight: ClassWeight = None
    n_jobs: int | None = None
    random_state: Any = None

    nnn_input = "raw"
    _rules: ClassVar[dict[str, rules.Rule]] = {
        "components": rules.SOME_ITEMS | rules.one_of(None),
        "combiner": rules.one_of(*_COMBINERS),
        "effort": rules.one_of(*EFFORTS),
        "class_weight": rules.CLASS_WEIGHT,
        "n_jobs": rules.JOBS,
        "random_state": rules.SEED,
    }

    @trait
    def nnn_description(self) -> str:
        return (
            f"nnn's own stack of the components {', '.join(self._named())}, combined by "
            f"{_COMBINERS[self.combiner]}"
        )

    def warm_ups(self) -> dict[str, Callable[[], None]]:
        """Components that share their kernels need only one toy."""
        given = {KERNELS[str(one)] for one in self._named().values() if _is_built_in(one)}
        toys = {
            f"stack {name}": partial(self._fit_a_toy, components=[name], combiner="mean")
            for name in dict.fromkeys(KERNELS.values())
            if name in given
        }
        combiner = partial(self._fit_a_toy, components=["additive"])
        return toys | {f"stack {self.combiner} combiner": combiner}

    def nnn_check(self) -> None:
        super().nnn_check()
        for component in self._named().values():
            if not _is_built_in(component):
                self._fitter_of(component)

    @property
    def holds_rows(self) -> bool:
        """Whether a saved copy would give training rows away. Before `fit`, as far as is known."""
        names = getattr(self, "component_names_", None) or self._named()
        has_kernel = any(_stem(name) in HOLDING_ROWS for name in names)
        return has_kernel or getattr(self, "_known_rows", None) is not None

    def check_savable(self) -> None:
        others = [name for name, given in self._named().items() if not _is_built_in(given)]
        if others:
            raise InputError(
                f"This stack cannot be saved, because {some(others)} would need pickle. "
                f"Only the built-in components are plain arrays: {', '.join(BUILT_IN)}."
            )

    def nnn_diagnostics(self) -> dict[str, Array]:
        diagnostics = {
            "component_names": np.array(self.component_names_, dtype=str),
            "component_scores": self.component_scores_,
            "component_log_losses": self.component_log_losses_,
            "component_shares": self.component_shares_,
        }
        if self.feature_importances_.any():
            diagnostics["importances"] = self.feature_importances_
        return diagnostics

    @abstractmethod
    def _fitter_of(self, component: object) -> Fitter:
        """For a component that is not built in."""

    def _name_of(self, component: object) -> str:
        return component if isinstance(component, str) else type(component).__name__

    def _named(self) -> dict[str, object]:
        """The components as given, under names that differ."""
        named: dict[str, object] = {}
        for component in self.components or EFFORTS[self.effort]:
            name = stem = self._name_of(component)
            repeats = 1
            while name in named:
                repeats += 1
                name = f"{stem} {repeats}"
            named[name] = component
        return named

    def _build(self, component: object) -> Component:
        if isinstance(component, str) and component in BUILT_IN:
            return BUILT_IN[component]()
        numbered = [f"column{place + 1}" for place in range(self.n_features_in_)]
        names = list(getattr(self, "feature_names_in_", numbered))
        return Outside(self._fitter_of(component), self.classes_, names)

    @documented()
    def fit(self, X: Any, y: Any, groups: Any = None, nnn_context: Any = None) -> Self:
        """Fit the components, and then the combiner on their out-of-fold probabilities.

        It refuses rows that are all in one group, and fails if every component does.
        """
        rows = self._read(X, y)
        columns, labels = rows.columns, rows.labels
        self._encoder = uncut_encoder(columns)
        given_groups = read_groups(inner_groups(groups, nnn_context), len(labels))
        if not all(map(is_compiled, self.warm_ups())):
            _say_that_it_compiles()
        cells = [one.codes if isinstance(one, Nominal) else one for one in columns]
        hashes = row_hashes(cells)
        copies = copies_in(hashes, cells, labels)
        inner = (
            given_groups if copies is Copies.NONE else with_equal_rows_joined(given_groups, hashes)
        )
        training = Training(
            encoder=self._encoder,
            columns=columns,
            labels=labels,
            n_classes=len(self.classes_),
            groups=inner,
            n_jobs=self.n_jobs,
            context=nnn_context,
        )
        weights = class_weights(self.class_weight, self.classes_, np.bincount(labels))
        self._log_class_weights = log(weights)
        self._components: dict[str, Component] = {}
        self._combiner: Combiner = MeanCombiner(np.empty(0))
        self._known_rows: KnownRows | None = None
        out_of_fold = np.empty((len(labels), 1, 0))
        if training.n_classes > 1:  # else there is nothing to learn
            random = self._generator()
            out_of_fold = self._fit_components(training, random)
            # Leaving out a group of one class tilts the rest against that class. Where that
            # outweighs what the components learn, a combiner would learn to contradict them.
            is_grouped = given_groups.max() + 1 < len(labels)
            is_misled = is_grouped and points_the_wrong_way(out_of_fold, labels)
            name = "mean" if is_misled else self.combiner
            self._combiner = fitted_combiner(name, out_of_fold, labels, random)
            if copies is Copies.THROUGHOUT:
                scores = self._combiner.scores(out_of_fold)
                self._known_rows = KnownRows.learned(training, given_groups, scores)
            for kernels in self.warm_ups():
                mark_compiled(kernels)
        self._describe_fit(out_of_fold, labels)
        return self

    def _fit_components(self, training: Training, random: np.random.Generator) -> Array:
        """Keep those that do not fail. Returns their probabilities, (row, class, component)."""
        if training.n_groups < 2:
            raise InputError("All training rows are in one group. The stack needs two or more.")
        named, out_of_fold, failures = self._named(), [], []
        for (name, given), own_random in zip(named.items(), random.spawn(len(named)), strict=True):
            component = self._build(given)
            try:
                probabilities = component.fit(training, own_random)
                if not (np.isfinite(probabilities).all() and probabilities.min() >= 0):
                    raise InputError("Its probabilities are negative or not numbers.")
            except Exception as error:
                failures.append(f"{name} failed: {describe_error(error)}")
            else:
                self._components[name] = component
                out_of_fold.append(probabilities)
        if not out_of_fold:
            raise InputError(f"Every component of the stack failed. {failures[0]}")
        for failure in failures:
            warnings.warn(f"The stack goes on without a component. {failure}", stacklevel=3)
        return np.stack(out_of_fold, axis=2)

    def _describe_fit(self, out_of_fold: Array, labels: Array) -> None:
        right = out_of_fold[np.arange(len(labels)), labels]
        self.component_names_ = list(self._components)
        self.component_scores_ = (out_of_fold.argmax(axis=1) == labels[:, None]).mean(axis=0)
        self.component_log_losses_ = -log(np.maximum(right, 1e-15)).mean(axis=0)
        self.component_shares_ = self._combiner.shares
        importances = np.zeros(self.n_features_in_)
        for component, share in zip(self._components.values(), self._combiner.shares, strict=True):
            if component.importances is not None:
                importances += share * component.importances
        self.feature_importances_ = as_shares(importances)

    def _scores(self, columns: list[Column]) -> Array:
        if not self._components:
            return np.zeros((n_rows(columns), len(self.classes_)))
        predicted = [component.predict(columns) for component in self._components.values()]
        scores = self._combiner.scores(np.stack(predicted, axis=2))
        if self._known_rows:
            scores = self._known_rows.corrected(scores, columns)
        return np.asarray(scores + self._log_class_weights)

    def _saved_arrays(self) -> dict[str, Array]:
        arrays = {
            "component_names": np.array(self.component_names_, dtype=str),
            "component_scores": self.component_scores_,
            "component_log_losses": self.component_log_losses_,
            "log_class_weights": self._log_class_weights,
        }
        for name, component in self._components.items():
            if not isinstance(component, OwnComponent):
                raise InputError(f"The stack was fitted with {name}, which cannot be saved.")
            arrays |= within(name, component.arrays())
        if self._known_rows:
            arrays |= within("known_rows", self._known_rows.arrays())
        return arrays | within("combiner", self._combiner.arrays())

    def _restore_arrays(self, arrays: Mapping[str, Array]) -> None:
        k = len(self.classes_)
        self.component_names_ = arrays["component_names"].tolist()
        self._components = {
            name: BUILT_IN[_stem(name)]().restore(taken_from(name, arrays), self._encoder, k)
            for name in self.component_names_
        }
        n = len(self._components)
        self._combiner = restored_combiner(taken_from("combiner", arrays), k, n)
        known = taken_from("known_rows", arrays)
        self._known_rows = KnownRows.restored(known, self._encoder, k) if known else None
        self.component_scores_ = checked_array(arrays, "component_scores", (n,))
        self.component_log_losses_ = checked_array(arrays, "component_log_losses", (n,))
        self.component_shares_ = self._combiner.shares
        self._log_class_weights = checked_array(arrays, "log_class_weights", (k,))
