"""A study: experiments, published figures, and what its report is to hold."""

from collections.abc import Mapping
from pathlib import Path, PurePath
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from nnn_cli.files import expanded, is_file
from nnn_cli.options import Judging, UserMeasure
from nnn_cli.schema import JsonObject, Names, Record, matching
from nnn_cli.study.experiment import Experiment, Selection
from nnn_cli.study.published import PUBLISHED, Figures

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


class Quick(Record):
    """What `--quick` keeps."""

    datasets: Names = []
    """The data sets that are kept."""
    runs: int = Field(default=2, ge=1)
    """The most runs that are made."""


class Parts(Record):
    """What a report holds, as a study file has it. The code that reports knows their kinds."""

    claims: list[JsonObject] = []
    """The statements to be judged."""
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
    format: Literal[2] = 2
    """Write 2. A file without it is of format 1, in which cross-validation has ten folds by
    default.
    """
    name: _StudyName
    """The name of the report's folder. If it is left out, the file's own name is used."""
    title: str = ""
    """The report's title."""
    source: str = ""
    """Where the published figures come from."""
    notes: Names = []
    """Paragraphs for the top of the report."""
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

    metric: str = "accuracy"
    """The main measure. Models are tuned on it, and claims, tables and plots use it unless they
    name another.
    """
    family: Literal["experiment", "pair"] = "experiment"
    """The pairs of models that share a correction for multiple tests: all those of an `experiment`,
    or each claimed `pair` alone.
    """
    # Measures that a Python caller gave as callables, by name. They are never stored.
    functions: dict[str, UserMeasure] = Field(default_factory=dict, exclude=True)

    layout: Literal["compare", "train", "sweep", "stats"] | None = None
    """Set by nnn: the command that chose the claims, tables and plots."""
    quick: Quick = Quick()
    """What `--quick` keeps."""
    guests: Guests | None = None
    """What `--model` does with a reader's own model."""

    @model_validator(mode="before")
    @classmethod
    def _from_format_1(cls, keys: object) -> object:
        """There, cross-validation had ten folds unless an experiment said otherwise."""
        if not (isinstance(keys, dict) and keys.get("format") == 1):
            return keys
        experiments = keys.get("experiments", {})
        if isinstance(experiments, dict):
            experiments = {
                name: {"default_folds": 10} | one if isinstance(one, dict) else one
                for name, one in experiments.items()
            }
        return keys | {"format": 2, "experiments": experiments}

    @model_validator(mode="after")
    def _has_figures(self) -> Self:
        if PUBLISHED in self.experiments:
            raise ValueError(f"experiments.{PUBLISHED}: this name is reserved; choose another")
        if not (self.experiments or self.published):
            raise ValueError("give `experiments`, or `published` figures, or both")
        if self.guests and self.guests.join not in self.experiments.keys() - {GUESTS}:
            raise ValueError(f"guests.join: name one of the experiments, but not {GUESTS!r}")
        return self

    def with_measure_pinned(self, *, only_worded: bool = False) -> "Study":
        """Its parts, or those with a `text` or a `title`, keep its measure if that changes."""

        def pinned(part: JsonObject) -> JsonObject:
            is_free = only_worded and not part.keys() & {"text", "title"}
            return part if is_free else {**part, "metric": part.get("metric", self.metric)}

        parts = {key: getattr(self, key) for key in PARTS}
        parts["tables"] = self.tables or [{"kind": "scores"}]
        return self.model_copy(update={key: list(map(pinned, one)) for key, one in parts.items()})

    def code_path(self, folder: Path, file: str) -> Path:
        """Where a file of the user's is or, if it is gone, the copy that a report keeps."""
        path = folder / expanded(file)
        return Path(self.copies, copy_name(file)) if self.copies and not is_file(path) else path

    def as_changed(self, overridden: Mapping[str, object]) -> "Study":
        """With a note of what was overridden, and a name that spares the study's own report."""
        suffix = "-changed"
        name = self.name.removesuffix(suffix)[: LONGEST_NAME - len(suffix)] + suffix
        note = ", ".join(f"{key} = {value}" for key, value in overridden.items())
        notes = [*self.notes, f"Changed from the study file: {note}."]
        return self.model_copy(update={"name": name, "notes": notes})
