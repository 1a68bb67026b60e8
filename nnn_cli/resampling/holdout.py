"""A share of the rows is tested, drawn anew in each run."""

from dataclasses import dataclass

import numpy as np

from nnn_cli.data.dataset import Dataset
from nnn_cli.errors import InputError
from nnn_cli.resampling.contract import Design, Runs, Split
from nnn_cli.resampling.sampling import draw_share

DEFAULT_RUNS = 10


@dataclass(frozen=True)
class Holdout:
    share: float
    stratify: bool

    def runs(self, dataset: Dataset, n_runs: int | None, seed: int) -> Runs:
        n_rows, runs = len(dataset.y), []
        for run in range(n_runs or DEFAULT_RUNS):
            random = np.random.default_rng([seed, run])
            test = draw_share(
                self.share, dataset.labels, dataset.groups, random, stratify=self.stratify
            )
            if len(test) == n_rows:
                raise InputError(
                    f"--holdout {self.share:g} leaves no rows of {dataset.name} to train on. "
                    "Give a smaller share."
                )
            runs.append([Split(n_rows, test)])
        return runs

    def design(self, dataset: Dataset, runs: Runs) -> Design:
        kind = "a stratified" if self.stratify else "an unstratified"
        return Design(
            description=f"of {kind} hold-out of {100 * self.share:g}%",
        )
