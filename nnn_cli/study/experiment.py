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
    suite: Names = []
    without: Names = []  # data sets to leave out
    max_rows: int | None = Field(default=None, ge=1)


class Setup(Selection, Splitting):
    """An experiment without its models."""

    read: Reading = Reading()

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
    grid: dict[str, Annotated[list[object], Field(min_length=1)]] = {}
    diagnostics: list[Literal["condition"]] = []
    time_limit: float | None = Field(default=None, gt=0)  # seconds for a fit
    tuning: Literal["fold", "once"] = "fold"  # "once" searches on all rows, which leaks
    model_folder: str = ""  # where its models' paths start, if not in the study's `folder`
