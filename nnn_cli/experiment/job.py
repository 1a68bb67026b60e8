"""One unit of work, and the key under which its result is stored."""

import hashlib
import warnings
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from nnn_cli.experiment.fit import Settings, fit
from nnn_cli.experiment.model import Model
from nnn_cli.experiment.prepare import Prepared
from nnn_cli.experiment.record import Fit, software
from nnn_cli.experiment.source import own_digest
from nnn_cli.experiment.splits import Split
from nnn_cli.models.linear.conditioning import condition_number
from nnn_cli.models.linear.wanbia import WanbiaCClassifier

Outcome = tuple[str, bytes] | str  # a packed fit, or why there is none


@dataclass(frozen=True)
class Job:
    data: str  # the data set's digest
    model: Model
    split: Split
    once: bool
    seed: int
    condition: bool  # also compute the Hessian's condition number

    @cached_property
    def key(self) -> str:
        modules = [
            "experiment.fit",
            "experiment.splits",
            *["models.linear.conditioning"] * self.condition,
        ]
        code = [own_digest(f"nnn_cli.{module}") for module in modules]
        libraries = [software()[name] for name in ("numpy", "numba", "scikit-learn")]
        parts = [self.data, self.model.fingerprint, self.split, self.once, self.seed]
        return hashlib.sha256(repr([*parts, code, libraries]).encode()).hexdigest()[:32]

    def run(self, prepared: Prepared, threads: int) -> Fit:
        model, estimator = self.model, self.model.build(self.seed)
        if model.own and hasattr(estimator, "n_jobs"):
            estimator.n_jobs = threads
        result = fit(estimator, prepared, Settings(model.input, self.once, self.seed, model.own))
        if self.condition and isinstance(estimator, WanbiaCClassifier):
            X, y = prepared.form(model.input, self.once)[0], prepared.dataset.labels[prepared.train]
            condition = {"condition": np.array([condition_number(estimator, X, y)])}
            return replace(result, diagnostics={**result.diagnostics, **condition})
        return result


_warmed: set[str] = set()


def warm_up(model: Model) -> None:
    """Compile or load the model's kernels on a toy table, so that no timed fit includes that."""
    if not model.own or model.fingerprint in _warmed:
        return
    _warmed.add(model.fingerprint)
    X = np.random.default_rng(0).normal(size=(90, 2))
    estimator = model.build(0)
    small = {"max_iter": 2, "passes": 1, "m": 2}
    estimator.set_params(**{name: size for name, size in small.items() if hasattr(estimator, name)})
    with suppress(Exception), warnings.catch_warnings(action="ignore"):  # a real fit reports it
        estimator.fit(X, X[:, 0] > 0).predict(X)
