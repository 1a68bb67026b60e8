"""Every option that the commands, study files and Python functions share, each declared once.

A field is a key of a study file and an argument in Python. With a `Flag` it is also an option of
each command that takes its class. This module imports nothing heavy, since `nnn --help` needs it.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, ClassVar, Literal, Self, SupportsFloat, TypedDict

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from nnn_cli.errors import unknown
from nnn_cli.schema import Names, Record, checked, listed

FileFormat = Literal["delimited", "arff", "libsvm", "xlsx", "parquet"]
Significance = Literal["wilcoxon", "sign", "nemenyi", "bayes"]
EmptyCells = Literal["drop", "worst", "mean"]
UserMeasure = Callable[..., SupportsFloat]
Metrics = str | UserMeasure | Sequence[str | UserMeasure] | None
_USUAL_ROPE = 0.01
_SEPARATORS_BY_NAME = {"tab": "\t", r"\t": "\t", "whitespace": " ", "space": " "}


@dataclass(frozen=True)
class Flag:
    help: str
    value: str | None = None  # what stands for its value in the help; a switch has none


class Options(Record):
    panel: ClassVar[str]  # the heading of their flags in the help

    @classmethod
    def among(cls, arguments: Mapping[str, object]) -> Self:
        """Its own options, out of a call's arguments. One that is None was not given."""
        names = [name for name in cls.model_fields if arguments.get(name) is not None]
        return checked(cls, {name: arguments[name] for name in names})

    @property
    def given(self) -> dict[str, object]:
        return {name: value for name, value in self if name in self.model_fields_set}

    @property
    def changed(self) -> list[str]:
        """The names of those that do not have their default."""
        return [name for name, value in self if value != type(self).model_fields[name].default]


def with_more(
    named: Mapping[str, object], more: Mapping[str, object], *kinds: type[Options]
) -> dict[str, object]:
    """A call's named arguments and its `**more`, each of which must be an option of `kinds`."""
    known = [name for kind in kinds for name in kind.model_fields]
    for name in more.keys() - set(known):
        raise unknown("option", name, known)
    return {**named, **more}


def _known_encoding(name: str) -> str:
    try:
        "a".encode(name)
    except LookupError:
        raise ValueError(f"{name!r} is no encoding. Give one such as utf-8 or cp1250") from None
    return name


def _fold_count(folds: object) -> object:
    if folds is None or str(folds).casefold() in ("loo", "leave-one-out"):
        return folds and "loo"
    if not (str(folds).removesuffix(".0").isdecimal() and float(str(folds)) >= 2):
        raise ValueError(f"give a number from 2 up, or loo for leave-one-out, not {folds!r}")
    return folds


def _positive_margin(margin: float | None) -> float | None:
    if margin is not None and margin <= 0:
        raise ValueError(f"give the size of the largest loss that would not matter, not {margin:g}")
    return margin


def _split_at_commas(given: object) -> object:
    is_text = isinstance(given, list) and given and isinstance(given[0], str)
    return ",".join(map(str, listed(given))).split(",") if is_text else given


_Character = Annotated[str, Field(min_length=1, max_length=1)]
_Separator = Annotated[_Character, BeforeValidator(lambda v: _SEPARATORS_BY_NAME.get(str(v), v))]
_Encoding = Annotated[str, AfterValidator(_known_encoding)]
_Folds = Annotated[int | Literal["loo"] | None, BeforeValidator(_fold_count)]
_Shares = Annotated[list[Annotated[float, Field(gt=0, le=1)]], BeforeValidator(_split_at_commas)]
_Count = Annotated[int, Field(ge=1)]
_Label = Annotated[str, BeforeValidator(str)]
Seed = Annotated[int, Field(ge=0), Flag("The seed of the splits and the models (0).", "N")]


class Indicators(Record):
    """Runs of 0/1 columns that each code one nominal value; all zeros is the last value."""

    values: list[str] = Field(min_length=2)
    first: _Count
    last: _Count


class Parsing(Options):
    """How a file's text becomes cells."""

    panel = "Reading files"

    format: FileFormat | None = None
    """`delimited`, `arff`, `libsvm`, `xlsx` or `parquet`. By default the content tells."""
    header: Annotated[bool | None, Flag("Whether the first row names the columns.")] = None
    separator: Annotated[
        _Separator | None, Flag("What separates cells: a character, tab or whitespace.", "CHAR")
    ] = None
    encoding: Annotated[_Encoding | None, Flag("The text's encoding, as cp1250.", "NAME")] = None
    skip: Annotated[int, Field(ge=0), Flag("Lines to pass over at the top.", "N")] = 0
    comment: Annotated[
        _Character | None, Flag("Ignore each line from this character on.", "CHAR")
    ] = None
    decimal: Annotated[Literal[".", ","] | None, Flag("The decimal mark: . or ,", "MARK")] = None
    columns: Names = []
    """The names of the columns, for a file that has no header."""


class Reading(Parsing):
    """What a catalogue entry or the user says about a file. The rest is inferred."""

    missing: Annotated[Names, Flag("Text that means missing.", "TEXT")] = []
    # Of several targets, groups or times, the first that a file has is meant.
    target: Annotated[Names, Flag("The class column. By default, the last.", "COL")] = []
    group: Annotated[Names, Flag("Keep rows with the same value here in one fold.", "COL")] = []
    time: Annotated[Names, Flag("Split by time: train on earlier rows, test on later.", "COL")] = []
    time_format: Annotated[
        str | None, Flag("The format of those dates, as for strptime.", "FORMAT")
    ] = None
    drop: Annotated[Names, Flag("A column to leave out.", "COL")] = []
    nominal: Annotated[
        Names, Flag("Treat its numbers as codes. all means every column.", "COL")
    ] = []
    numeric: Annotated[Names, Flag("Treat a column as amounts, not codes.", "COL")] = []
    merge_labels: Annotated[bool, Flag("Merge labels that differ by case or a full stop.")] = False
    merge_classes: dict[str, Names] = {}
    """New classes, each with the list of labels that it replaces."""
    indicators: Indicators | None = None
    """Runs of 0/1 columns, from `first` to `last`, that each code one of the nominal `values`."""

    def overridden(self, other: "Reading") -> "Reading":
        """These rules with the user's on top."""
        changes = {}
        for name in other.changed:
            value = getattr(other, name)
            changes[name] = value + getattr(self, name) if isinstance(value, list) else value
        return self.model_copy(update=changes)


class Splitting(Options):
    """Which rows train and which test."""

    panel = "Splitting the rows"

    folds: Annotated[
        _Folds,
        Flag(
            "Cross-validate with K folds, or leave one out. "
            "By default, a data set's own split is used, or 5 folds.",
            "K|loo",
        ),
    ] = None
    holdout: Annotated[
        float | None,
        Field(gt=0, lt=1),
        Flag("Test on this share of the rows, drawn anew in each run.", "SHARE"),
    ] = None
    splits: Annotated[str | None, Flag("Your own splits, as `nnn folds` writes them.", "FILE")] = (
        None
    )
    test: Annotated[str | None, Flag("Test on the rows of this file.", "FILE")] = None
    runs: Annotated[
        _Count | None,
        Field(le=10_000),
        Flag(
            "How often to repeat. By default 5 for cross-validation, "
            "10 for a hold-out and 20 for a fixed split.",
            "N",
        ),
    ] = None
    stratify: Annotated[bool, Flag("Keep class shares in the splits, or only shuffle.")] = True
    independent: Annotated[bool, Flag("The rows do not depend on each other, so shuffle them.")] = (
        False
    )
    train_sizes: Annotated[
        _Shares, Flag("Shares to train on, for a learning curve: 0.1,0.3,1.", "SHARES")
    ] = []
    discretize: Annotated[
        Literal["fold", "once"],
        Flag("once bins numbers on all rows, which leaks test labels.", "fold|once"),
    ] = "fold"
    seed: Seed = 0
    default_folds: Annotated[int, Field(ge=2)] | None = None
    """The number of folds for those data sets that have no split of their own."""
    first_splits: _Count | None = None
    """Keep only so many of the splits that come with a data set."""
    order: Literal["file", "class"] = "file"
    """`class` sorts the training rows by class, to see whether a model depends on their order."""

    @model_validator(mode="after")
    def _has_one_scheme(self) -> Self:
        chosen = [key for key in ("folds", "holdout", "splits") if getattr(self, key)]
        if len(chosen) > 1:
            raise ValueError(f"`{chosen[0]}` and `{chosen[1]}` are two ways to split; give one")
        return self


class Judging(Options):
    """How figures become verdicts."""

    panel = "Judging"

    metric: Annotated[
        list[str | UserMeasure],
        BeforeValidator(listed),
        Flag(
            "accuracy, auc, f1, log_loss, ... or my.py:function. The first is the main measure.",
            "NAME",
        ),
    ] = []
    positive: Annotated[_Label | None, Flag("The class that you are looking for.", "LABEL")] = None
    threshold: Annotated[
        float | None, Field(gt=0, lt=1), Flag("Call a row positive from this probability.", "P")
    ] = None
    explain: Annotated[bool, Flag("Show which columns the models rely on.")] = False
    with_rows: Annotated[
        bool, Flag("Save or explain a model even if that gives training rows away.")
    ] = False
    by: Annotated[Names, Flag("Also give the figures for each value of this column.", "COL")] = []
    significance: Annotated[
        Significance | None,
        Flag("The test across data sets: sign, nemenyi, bayes or, by default, wilcoxon.", "TEST"),
    ] = None
    rope: Annotated[
        float | None,
        Field(ge=0),
        Flag(
            "The largest difference that a Bayesian test takes as none (--margin, or 0.01).",
            "WIDTH",
        ),
    ] = None
    margin: Annotated[
        float | None,
        AfterValidator(_positive_margin),
        Flag("The largest loss that would not matter, as 0.02 for two points.", "M"),
    ] = None
    baseline: Annotated[str | None, Flag("Test every other model against this one.", "MODEL")] = (
        None
    )
    empty: Annotated[
        EmptyCells,
        Flag(
            "For a missing figure, ranks drop its data set, or take the worst or the mean.",
            "HOW",
        ),
    ] = "drop"

    @property
    def deciding_test(self) -> Significance:
        return self.significance or "wilcoxon"

    @property
    def rope_width(self) -> float:
        return (self.margin or _USUAL_ROPE) if self.rope is None else self.rope


class Storing(Options):
    panel = "Running"

    results: Annotated[Path, Flag("Folder of the store and reports.", "DIR")] = Path("results")
    jobs: Annotated[_Count | None, Flag("Cores to use in total (all).", "N")] = None


class Running(Storing):
    """Where and with what a study runs. None of it changes a result, or is kept in a study."""

    timeout: Annotated[
        float | None, Field(gt=0), Flag("Fail any fit that takes longer.", "SECONDS")
    ] = None
    scheduler: Annotated[str | None, Flag("Run on this Dask scheduler.", "ADDRESS")] = None
    refit: Annotated[bool, Flag("Fit again what is stored, as after editing settings.")] = False
    trust: Annotated[Names, Flag("Allow a saved model to hold this type.", "TYPE")] = []


class MoreReading(TypedDict, total=False):
    """For type checkers: the options of `load_dataset` that its signature does not spell out."""

    group: str | Sequence[str] | None
    time: str | Sequence[str] | None
    time_format: str | None
    numeric: str | Sequence[str] | None
    missing: str | Sequence[str] | None
    merge_labels: bool
    header: bool | None
    separator: str | None
    decimal: str | None
    encoding: str | None
    skip: int | None
    comment: str | None


class MoreOptions(MoreReading, total=False):
    """Likewise, those of `compare`."""

    by: str | Sequence[str] | None
    threshold: float | None
    explain: bool
    with_rows: bool
    trust: Sequence[str]
    independent: bool
    empty: str
