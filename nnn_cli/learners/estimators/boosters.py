"""An adapter for each of XGBoost, LightGBM and CatBoost, which knows that library's arguments."""

import inspect
import os
import warnings
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, partialmethod
from typing import Any

import numpy as np
import pandas as pd

from nnn_cli.arrays import Array
from nnn_cli.errors import InputError, unknown
from nnn_cli.learners.estimators.library import Library

PATIENCE = 50  # rounds without a gain, before early stopping
Validation = tuple[pd.DataFrame, Array]


class BoostingLibrary(Library, ABC):
    extra = "peers"

    @abstractmethod
    def _unknown_arguments(self, booster: Any) -> list[str]:
        """Those that it would pass over."""

    @abstractmethod
    def fit_stopping_early(self, booster: Any, X: pd.DataFrame, y: Array, held: Validation) -> int:
        """Returns the best number of rounds."""

    def check(self, model: Any) -> None:
        for name in self._unknown_arguments(model):
            raise unknown("argument", name, _named_arguments(type(model)))

    def for_each_column(self, values: Iterable[object]) -> object:
        """In the form in which it takes such a setting."""
        return f"({','.join(map(str, values))})"

    def nominal_column(self, codes: Array, n_values: int) -> Any:
        known = np.where(codes < n_values, codes, -1).astype(int)
        return pd.Categorical.from_codes(known, range(max(n_values, 1)))

    def fit(self, booster: Any, X: pd.DataFrame, y: Array, **more: object) -> None:
        booster.fit(X, y, **more)


def _named_arguments(kind: type[Any]) -> list[str]:
    """Those that its constructors name, without the ones that `**kwargs` takes."""
    constructors = [vars(base)["__init__"] for base in kind.__mro__ if "__init__" in vars(base)]
    return [name for one in constructors for name in inspect.signature(one).parameters]


class XGBoost(BoostingLibrary):
    module_name, title, classifier = "xgboost", "XGBoost", "XGBClassifier"
    defaults = {"enable_categorical": True}

    def aliases(self) -> Iterable[Sequence[str]]:
        return [
            ("learning_rate", "eta"),
            ("random_state", "seed"),
            ("n_jobs", "nthread"),
            ("gamma", "min_split_loss"),
            ("reg_alpha", "alpha"),
            ("reg_lambda", "lambda"),
        ]

    def _unknown_arguments(self, booster: Any) -> list[str]:
        """It has no list of them, but names them in a warning when it is fitted."""
        if not (extra := getattr(booster, "kwargs", None)):
            return []
        toy = self.build({"n_estimators": 1, "n_jobs": 1, "booster": booster.booster, **extra})
        with warnings.catch_warnings(record=True, action="always") as caught:
            toy.fit([[0], [1]], [0, 1])
        said = " ".join(str(one.message) for one in caught if "are not used" in str(one.message))
        return [name for name in extra if f'"{name}"' in said]

    def fit_stopping_early(self, booster: Any, X: pd.DataFrame, y: Array, held: Validation) -> int:
        booster.set_params(early_stopping_rounds=PATIENCE)
        self.fit(booster, X, y, eval_set=[held], verbose=False)
        return int(booster.best_iteration) + 1


class LightGBM(BoostingLibrary):
    module_name, title, classifier = "lightgbm", "LightGBM", "LGBMClassifier"
    quiet = {"verbose": -1}

    def aliases(self) -> Iterable[Sequence[str]]:
        return _lightgbm_aliases()

    def build(self, arguments: Mapping[str, object]) -> Any:
        """Under the constructor's own names, whose defaults could win over an alias."""
        own, renamed = set(_named_arguments(self.module().LGBMClassifier)), dict[str, object]()
        for name, value in arguments.items():
            if (
                usual := name if name in own else min(self.names_of(name) & own, default=name)
            ) in renamed:
                raise InputError(f"{name} is another name for {usual}. Give only one of them.")
            renamed[usual] = value
        return super().build(renamed)

    def for_each_column(self, values: Iterable[object]) -> object:
        return list(values)

    def _unknown_arguments(self, booster: Any) -> list[str]:
        known = set(_named_arguments(type(booster))).union(*self.aliases())
        return [name for name in booster._other_params if name not in known]

    def fit_stopping_early(self, booster: Any, X: pd.DataFrame, y: Array, held: Validation) -> int:
        stop = self.module().early_stopping(PATIENCE, verbose=False)
        with warnings.catch_warnings(action="ignore"):  # newer ones rename `eval_set`
            self.fit(booster, X, y, eval_set=[held], callbacks=[stop])
        return max(1, int(booster.best_iteration_))


@cache
def _lightgbm_aliases() -> list[Sequence[str]]:
    return list(LightGBM().module().basic._ConfigAliases._get_all_param_aliases().values())


class CatBoost(BoostingLibrary):
    module_name, title, classifier = "catboost", "CatBoost", "CatBoostClassifier"
    quiet = {"logging_level": "Silent", "allow_writing_files": False}
    threads = "thread_count"

    def aliases(self) -> Iterable[Sequence[str]]:
        return [
            ("n_estimators", "iterations", "num_boost_round", "num_trees"),
            ("learning_rate", "eta"),
            ("depth", "max_depth"),
            ("l2_leaf_reg", "reg_lambda"),
            ("random_state", "random_seed"),
            ("logging_level", "verbose", "silent"),
        ]

    def build(self, arguments: Mapping[str, object]) -> Any:
        known = _named_arguments(self.module().CatBoostClassifier)
        for name in arguments.keys() - set(known):
            raise unknown("argument", name, known)
        return super().build(arguments)

    def _unknown_arguments(self, booster: Any) -> list[str]:
        return []  # its constructor refuses them

    def confine(self, model: Any) -> None:
        super().confine(model)
        if "NNN_WORKER" in os.environ:  # in the user's own process, the class stays as it is
            _confine_predictions(self.module().CatBoostClassifier)

    def nominal_column(self, codes: Array, n_values: int) -> Any:
        """It takes integers, with missing as one of them."""
        return np.nan_to_num(codes, nan=-1).astype(int)

    def fit(self, booster: Any, X: pd.DataFrame, y: Array, **more: object) -> None:
        nominal = [place for place, kind in enumerate(X.dtypes) if kind.kind == "i"]
        booster.fit(X, y, cat_features=nominal, **more)

    def fit_stopping_early(self, booster: Any, X: pd.DataFrame, y: Array, held: Validation) -> int:
        self.fit(booster, X, y, eval_set=held, early_stopping_rounds=PATIENCE)
        return int(booster.tree_count_)


@cache
def _confine_predictions(catboost: type) -> None:
    """They take every core, whatever its `thread_count`, unless each call says otherwise."""
    for method in ("predict", "predict_proba"):
        setattr(catboost, method, partialmethod(getattr(catboost, method), thread_count=1))


BOOSTERS: dict[str, BoostingLibrary] = {
    one.package: one for one in (XGBoost(), LightGBM(), CatBoost())
}
