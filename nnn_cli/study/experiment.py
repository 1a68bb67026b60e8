"""One experiment of a study: its data sets, its models, and how they are split."""

from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from nnn_cli.options import Reading, Splitting
from nnn_cli.schema import Names, Record


def _labelled(models: object) -> object:
    """A model without a label is labelled by its spec."""
    listed = [models] if isinstance(models, str) else models
    return {str(spec): spec for spec in listed} if isinstance(listed, list) else listed


class Selection(Record):
    """Data sets by name and by suite."""

    datasets: Names = []
    """Files, or names from a catalogue."""
    suite: Names = []
    """Suites, each of which stands for its data sets."""
    without: Names = []
    """Data sets to leave out."""
    max_rows: int | None = Field(default=None, ge=1)
    """Leave out the data sets that have more rows than this."""


class Setup(Selection, Splitting):
    """An experiment without its models."""

    read: Reading = Reading()
    """How its files are read. `time` may also stand directly in the experiment."""

    @model_validator(mode="before")
    @classmethod
    def _with_time_read(cls, keys: object) -> object:
        """`time` is a way to split as much as a role of a column, so it may stand at both."""
        if not (isinstance(keys, dict) and "time" in keys):
            return keys
        read = dict(keys.get("read") or {}) | {"time": keys["time"]}
        return {key: value for key, value in keys.items() if key != "time"} | {"read": read}

    @model_validator(mode="after")
    def _has_data(self) -> Self:
        if not (self.datasets or self.suite):
            raise ValueError("give `datasets` or `suite`")
        return self


class Experiment(Setup):
    models: Annotated[dict[str, str], BeforeValidator(_labelled), Field(min_length=1)]
    """A list of models as `--model` takes them, or a mapping from labels to models."""
    grid: dict[str, Annotated[list[object], Field(min_length=1)]] = {}
    """Lists of values for arguments of the models. Every combination is tested."""
    diagnostics: list[Literal["condition"]] = []
    """`[condition]` also measures the condition number of each linear model."""
    time_limit: float | None = Field(default=None, gt=0)
    """Seconds for one fit. The report names the data sets on which a model ran out of time, which
    is no error. A rerun tries them again.
    """
    tuning: Literal["fold", "once"] = "fold"
    """`once` chooses settings on all rows, as some papers did. That leaks test labels."""
    model_folder: str = ""
    """Where its models' paths start, seen from the study file, if not in the study's `folder`."""
