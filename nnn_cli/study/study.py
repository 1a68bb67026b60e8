"""A study: experiments, published figures, and what its report is to hold."""

from collections.abc import Mapping
from pathlib import Path, PurePath
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from nnn_cli.files import expanded, is_file
from nnn_cli.options import Judging, UserMeasure
from nnn_cli.schema import JsonObject, Names, Record, listed, matching
from nnn_cli.study.experiment import Experiment, Selection
from nnn_cli.study.formats import upgraded
from nnn_cli.study.published import PUBLISHED, Figures

OURS = "ours"  # the one experiment of a study that a command makes
GUESTS = "yours"  # the experiment of the models that `--model` adds to a study
COPIES = "code"  # in a report's folder
LONGEST_NAME = 100
_StudyName = Annotated[
    str,
    Field(max_length=LONGEST_NAME),
    matching(r"\w[\w.-]*", "set `name`, the report's folder, to letters, digits, _ . and -"),
]
_ExperimentName = Annotated[str, matching(r"[^/]+", "give it a name without a slash")]


def copy_name(file: str) -> str:
    """Of a file's copy. One from outside the study's folder stays inside the copies'."""
    path = PurePath(file)
    parts = ["outside", *path.parts[1:]] if path.anchor else path.parts
    return "/".join("outside" if part == ".." else part for part in parts)


def claim_in_full(given: object) -> object:
    return {"kind": "in_words", "text": given} if isinstance(given, str) else given


class Quick(Record):
    """What `--quick` keeps."""

    datasets: Names = []
    """The data sets that are kept."""
    runs: int = Field(default=2, ge=1)
    """The most runs that are made."""


class Parts(Record):
    """What a report holds, as a study file has it. The code that reports knows their kinds."""

    claims: list[Annotated[JsonObject, BeforeValidator(claim_in_full)]] = []
    """The statements to be judged. One in a few words, such as `A > B`, needs no keys."""
    tables: list[JsonObject] = []
    """The tables of the report. Without any, it has a table of scores."""
    plots: list[JsonObject] = []
    """The plots of the report."""


PARTS = tuple(Parts.model_fields)


class Guests(Parts):
    """What `nnn reproduce STUDY --model MODEL` does with a reader's own model."""

    join: str
    """The experiment whose data sets and splits her model gets."""


class Study(Parts, Judging):
    format: Literal[3] = 3
    """Write 3. In a file without it, as in format 1, cross-validation has ten folds by
    default.
    """
    name: _StudyName
    """The name of the report's folder. If it is left out, the file's own name is used."""
    title: str = ""
    """The report's title. By default, that of a command says what was compared."""
    about: str = ""
    """A paragraph that opens the report, for a reader who does not know the paper."""
    source: str = ""
    """Where the published figures come from."""
    references: Names = []
    """Set by the built-in studies: the works that they replicate, for the methods section."""
    notes: Names = []
    """Paragraphs on how to read the study, which follow its main table."""
    caveats: Names = []
    """Set by nnn: how this run fell short of the study file. They stand beside the answer."""
    changes: Names = []
    """Set by nnn: the options that overrode the study file."""
    folder: str = ""
    """Where all paths start, seen from the study file. By default it is the file's own folder."""
    copies: str = ""
    """Set by nnn: the folder in which a report keeps copies of your code."""
    catalogue: Names = []
    """Your own catalogue files."""
    names: dict[str, str] = {}
    """Your names for files, catalogue entries or OpenML tasks."""
    experiments: dict[_ExperimentName, Experiment] = {}
    """The experiments, by name."""
    groups: dict[str, Selection] = {}
    """Named selections of data sets, which claims, tables and plots can give as `sets`."""
    published: dict[str, Figures] = {}
    """Published figures by measure, then data set, then model, with rates as fractions."""
    published_from: dict[str, str] = {}
    """Set by nnn: the files from which published figures were read."""

    metric: Annotated[Names, Field(min_length=1)] = ["accuracy"]  # type: ignore[assignment]
    """The measure, or a list of measures. The first is the main one: models are tuned on it, and
    claims, tables and plots use it unless they name another.
    """
    tuned_on: str = ""
    """Set by nnn: the measure that models were tuned on, if `nnn report` was given another."""
    worded_for: str = ""
    """Set by nnn: the measure of the parts that have a `text` or a `title`, if `--metric` replaced
    the study's own.
    """
    family: Literal["experiment", "pair"] = "experiment"
    """The pairs of models that share a correction for multiple tests: all those of an `experiment`,
    or each claimed `pair` alone.
    """
    # Measures that a Python caller gave as callables, by name. They are never stored.
    functions: dict[str, UserMeasure] = Field(default_factory=dict, exclude=True)

    command: Literal["compare", "train", "sweep", "stats", "reproduce"] | None = None
    """Set by nnn: the command that made the study. The report has that command's claims, tables
    and plots, unless the study lists its own.
    """
    quick: Quick = Quick()
    """What `--quick` keeps."""
    guests: Guests | None = None
    """What `--model` does with a reader's own model."""

    @model_validator(mode="before")
    @classmethod
    def _upgraded(cls, keys: object) -> object:
        return upgraded(keys) if isinstance(keys, dict) else keys

    @model_validator(mode="after")
    def _has_figures(self) -> Self:
        if PUBLISHED in self.experiments:
            raise ValueError(f"experiments.{PUBLISHED}: this name is reserved; choose another")
        if not (self.experiments or self.published):
            raise ValueError("give `experiments`, or `published` figures, or both")
        if self.guests and self.guests.join not in self.experiments.keys() - {GUESTS}:
            raise ValueError(f"guests.join: name one of the experiments, but not {GUESTS!r}")
        return self

    @property
    def main_metric(self) -> str:
        return self.metric[0]

    @property
    def tuning_metric(self) -> str:
        return self.tuned_on or self.main_metric

    def code_path(self, folder: Path, file: str) -> Path:
        """Where a file of the user's is or, if it is gone, the copy that a report keeps."""
        path = folder / expanded(file)
        return Path(self.copies, copy_name(file)) if self.copies and not is_file(path) else path

    def as_changed(self, overridden: Mapping[str, object]) -> "Study":
        """With a record of what was overridden, and a name that spares the study's own report."""
        if not overridden:
            return self
        suffix = "-changed"
        name = self.name.removesuffix(suffix)[: LONGEST_NAME - len(suffix)] + suffix
        shown = {key: ", ".join(map(str, listed(value))) for key, value in overridden.items()}
        changes = [*self.changes, *(f"{key} = {value}" for key, value in shown.items())]
        return self.model_copy(update={"name": name, "changes": changes})
