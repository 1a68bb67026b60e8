"""A learner's estimator, built and seeded but not yet fitted, with its traits."""

from typing import Any

import numpy as np
import pandas as pd

from nnn_cli.errors import InputError
from nnn_cli.learners.contract import Learner, Traits
from nnn_cli.learners.estimators.adapters import adapted_parts
from nnn_cli.learners.estimators.nesting import all_parts, package_of
from nnn_cli.learners.estimators.seeds import set_seeds
from nnn_cli.learners.estimators.traits import check_is_classifier, traits_of
from nnn_cli.learners.inputs.forms import DESCRIPTIONS, Cut
from nnn_cli.learners.tuning.ranges import Range
from nnn_cli.models.kernels.cache import is_first_use


class Built:
    def __init__(self, learner: Learner, seed: int | None, threads: int | None = 1) -> None:
        self.learner = learner
        self.estimator: Any = learner.build()  # what else it offers is found by looking
        check_is_classifier(self.estimator)
        self.traits = traits_of(self.estimator, learner.declared)
        self.bins_itself = self.traits.input == "cut" and "bins" in self.traits.shortcuts
        if self.bins_itself:
            self.traits = self.traits.model_copy(update={"input_description": DESCRIPTIONS["raw"]})
        for library, part in adapted_parts(self.estimator):
            library.confine(part)
        if seed is not None:
            set_seeds(self.estimator, seed)
        if "threads" in self.traits.shortcuts and hasattr(self.estimator, "n_jobs"):
            self.estimator.n_jobs = threads

    @classmethod
    def of_fitted(cls, estimator: Any, traits: Traits) -> "Built":
        """For a saved estimator, which is never built again."""
        built = cls.__new__(cls)
        built.estimator, built.traits = estimator, traits
        return built

    def check_arguments(self) -> None:
        for library, part in adapted_parts(self.estimator):
            library.check(part)
        if not hasattr(self.estimator, "grid"):
            for name, value in self.learner.arguments.items():
                if isinstance(value, Range):
                    raise InputError(f'A range is for tuning. Write tune("MODEL", {name}={value}).')
        if hasattr(self.estimator, "nnn_check"):
            self.estimator.nnn_check()

    @property
    def _gets_cuts(self) -> bool:
        return self.traits.input in ("cut", "bins") and not self.bins_itself

    @property
    def kernels(self) -> str:
        """A name for the compiled code of ours that it needs; empty if it needs none."""
        names = ["cuts"] if self._gets_cuts else []
        for part in all_parts(self.estimator):
            if hasattr(part, "nnn_warm_up"):
                is_named = package_of(part) == "nnn_cli" and hasattr(part, "kernels")
                names.append(part.kernels if is_named else type(part).__name__)
        return ", ".join(filter(None, names))

    def warm_up(self) -> None:
        """Compile or load its kernels, so that no timed fit includes that."""
        if self.kernels:
            is_first_use(self.kernels)  # the command has said so already
        if self._gets_cuts:
            toy = pd.DataFrame({"x": np.arange(9.0)})
            Cut().fit_transform(toy, np.arange(9, dtype=np.int32) // 5)
        for part in all_parts(self.estimator):
            if hasattr(part, "nnn_warm_up"):
                part.nnn_warm_up()
