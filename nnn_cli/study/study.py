"""The study file. Its claims, tables and plots are checked by the kinds that render them."""

from collections.abc import Callable
from typing import Annotated, Literal, Self, SupportsFloat

from pydantic import Field, JsonValue, model_validator

from nnn_cli.schema import Names, Record, matching
from nnn_cli.study.experiment import Experiment, Selection

PUBLISHED = "published"
GUESTS = "yours"  # the experiment of the models that `--model` adds to a study
LONGEST_NAME = 100
Significance = Literal["wilcoxon", "sign", "nemenyi", "bayes"]
EmptyCells = Literal["drop", "worst", "mean"]
Figures = dict[str, dict[str, float | None]]  # by data set, then model
PartKeys = dict[str, JsonValue]  # of a claim, a table or a plot
_StudyName = Annotated[
    str,
    Field(max_length=LONGEST_NAME),
    matching(r"\w[\w.-]*", "set `name`, the report's folder, to letters, digits, _ . and -"),
]
_ExperimentName = Annotated[str, matching(r"[^/]+", "give it a name without a slash")]


class Quick(Record):
    """What `--quick` keeps."""

    datasets: Names = Field(default_factory=list)
    runs: int = Field(default=2, ge=1)


class Guests(Record):
    """What `--model` does: the experiment whose splits a user's model gets, and her report."""

    join: str
    claims: list[PartKeys] = Field(default_factory=list)
    tables: list[PartKeys] = Field(default_factory=list)
    plots: list[PartKeys] = Field(default_factory=list)


class Study(Record):
    format: Literal[1] = 1
    name: _StudyName
    title: str = ""
    source: str = ""  # of the published figures
    notes: Names = Field(default_factory=list)
    folder: str = ""  # where its paths start: in a file, seen from that file; once read, absolute
    catalogue: Names = Field(default_factory=list)
    experiments: dict[_ExperimentName, Experiment] = Field(default_factory=dict)
    groups: dict[str, Selection] = Field(default_factory=dict)
    published: dict[str, Figures] = Field(default_factory=dict)  # by measure
    published_from: dict[str, str] = Field(default_factory=dict)  # the file, if one was read

    metric: str = "accuracy"  # of claims, tables and plots that name none, and of tuning
    positive: str | None = None
    significance: Significance = "wilcoxon"
    rope: float = Field(default=0.01, ge=0)
    baseline: str | None = None
    empty: EmptyCells = "drop"  # what ranks make of a missing figure
    # Measures that a Python caller gave as callables, by name. They are never stored.
    functions: dict[str, Callable[..., SupportsFloat]] = Field(default_factory=dict, exclude=True)

    # The command that chose the claims, tables and plots, if the user did not.
    layout: Literal["compare", "train", "sweep", "stats"] | None = None
    claims: list[PartKeys] = Field(default_factory=list)
    tables: list[PartKeys] = Field(default_factory=list)
    plots: list[PartKeys] = Field(default_factory=list)
    quick: Quick = Quick()
    guests: Guests | None = None

    @model_validator(mode="after")
    def _has_figures(self) -> Self:
        if PUBLISHED in self.experiments:
            raise ValueError(f"experiments.{PUBLISHED}: this name is reserved; choose another")
        if not (self.experiments or self.published):
            raise ValueError("give `experiments`, or `published` figures, or both")
        if self.guests and self.guests.join not in self.experiments.keys() - {GUESTS}:
            raise ValueError(f"guests.join: name one of the experiments, but not {GUESTS!r}")
        return self

    def changed(self, note: str) -> "Study":
        """With a note of what was overridden, and a name that spares the study's own report."""
        suffix = "-changed"
        name = self.name.removesuffix(suffix)[: LONGEST_NAME - len(suffix)] + suffix
        notes = [*self.notes, f"Changed from the study file: {note}."]
        return self.model_copy(update={"name": name, "notes": notes})
