"""A study: experiments, published figures, and what its report is to hold."""

from collections.abc import Mapping
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from nnn_cli.options import Judging, UserMeasure
from nnn_cli.schema import Names, Record, matching
from nnn_cli.study.experiment import Experiment, Selection
from nnn_cli.study.parts import Contents
from nnn_cli.study.published import PUBLISHED, Figures

GUESTS = "yours"  # the experiment of the models that `--model` adds to a study
LONGEST_NAME = 100
_StudyName = Annotated[
    str,
    Field(max_length=LONGEST_NAME),
    matching(r"\w[\w.-]*", "set `name`, the report's folder, to letters, digits, _ . and -"),
]
_ExperimentName = Annotated[str, matching(r"[^/]+", "give it a name without a slash")]


class Quick(Record):
    """What `--quick` keeps."""

    datasets: Names = []
    runs: int = Field(default=2, ge=1)


class Guests(Contents):
    """What `--model` does: the experiment whose splits a user's model gets, and her report."""

    join: str


class Study(Contents, Judging):
    format: Literal[1] = 1
    name: _StudyName
    title: str = ""
    source: str = ""  # of the published figures
    notes: Names = []
    folder: str = ""  # where its paths start: in a file, seen from that file; once read, absolute
    catalogue: Names = []
    experiments: dict[_ExperimentName, Experiment] = {}
    groups: dict[str, Selection] = {}
    published: dict[str, Figures] = {}  # by measure
    published_from: dict[str, str] = {}  # the file, if one was read

    metric: str = "accuracy"  # of claims, tables and plots that name none, and of tuning
    # Which pairs are corrected together with the one that a claim tests.
    family: Literal["experiment", "pair"] = "experiment"
    # Measures that a Python caller gave as callables, by name. They are never stored.
    functions: dict[str, UserMeasure] = Field(default_factory=dict, exclude=True)

    # The command that chose the claims, tables and plots, if the user did not.
    layout: Literal["compare", "train", "sweep", "stats"] | None = None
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

    def as_changed(self, overridden: Mapping[str, object]) -> "Study":
        """With a note of what was overridden, and a name that spares the study's own report."""
        suffix = "-changed"
        name = self.name.removesuffix(suffix)[: LONGEST_NAME - len(suffix)] + suffix
        note = ", ".join(f"{key} = {value}" for key, value in overridden.items())
        notes = [*self.notes, f"Changed from the study file: {note}."]
        return self.model_copy(update={"name": name, "notes": notes})
