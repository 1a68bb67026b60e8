"""One unit of work, and what is known of a model before any work starts."""

from dataclasses import dataclass

from nnn_cli.learners.account import Account
from nnn_cli.learners.contract import Learner, Scorer, Traits
from nnn_cli.resampling.contract import Split
from nnn_cli.schema import Record


class Tuning(Record):
    measure: str  # "" for the study's
    choices: str  # the settings and their values, in words
    splits: str  # those that score a setting, in words

    def in_words(self, scorer: Scorer, *, on_all_rows: bool) -> str:
        """Completes "We chose ..."."""
        if on_all_rows:
            return (
                f"{self.choices} by {scorer.noun}, once for all splits and with test rows in view"
            )
        return f"{self.choices} by the {scorer.noun} of {self.splits}"


class Description(Record):
    """What a worker found on building a model once."""

    fingerprint: str  # equal for two learners only if they would give the same fits
    traits: Traits = Traits()
    account: Account | None = None
    tuning: Tuning | None = None  # if it searches its settings
    kernels: list[str] = []  # the sets of compiled code that it needs
    code: dict[str, str] = {}  # digests, for the provenance
    holds_rows: bool = False  # once it is fitted, as far as can be told
    obstacle_to_saving: str = ""
    failure: str | None = None  # of its constructor, and so of all its fits


@dataclass(frozen=True)
class SearchOnce:
    """Settings are chosen on all rows, and so alike for every fold of a run."""

    seed: int
    splits: tuple[Split, ...]  # none for cross-validation

    @property
    def identity(self) -> tuple[int, list[str]]:
        return self.seed, [split.digest for split in self.splits]


@dataclass(frozen=True)
class Job:
    data: str  # the digest of the data set and its groups
    learner: Learner
    description: Description
    split: Split
    seed: int
    leak: bool = False  # cut points are learned on all rows
    condition: bool = False  # the Hessian's condition number is wanted too
    scorer: Scorer | None = None
    time_limit: float | None = None
    search_once: SearchOnce | None = None
    positive: str | None = None  # if the model heeds it, and it is not the usual one
    explained_by: Scorer | None = None  # the measure of permutation importance
    # What follows is no part of its key.
    scores_training: bool = False  # the training rows are predicted too
    # The models of experiments that wait for it on this data set.
    cells: frozenset[str] = frozenset()
