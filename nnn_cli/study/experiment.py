"""One experiment of a study: its data sets, its models, and how they are split."""

from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from nnn_cli.data.dataset import Reading
from nnn_cli.resampling.resample import Protocol
from nnn_cli.schema import Names, Record


def _labelled(models: object) -> object:
    """A model without a label is labelled by its spec."""
    listed = [models] if isinstance(models, str) else models
    return {str(spec): spec for spec in listed} if isinstance(listed, list) else listed


class Selection(Record):
    """Data sets by name and by suite."""

    datasets: Names = Field(default_factory=list)
    suite: Names = Field(default_factory=list)
    without: Names = Field(default_factory=list)  # data sets to leave out
    max_rows: int | None = Field(default=None, ge=1)


class Setup(Selection, Protocol):
    """An experiment without its models."""

    read: Reading = Reading()
    test: str | None = None

    @model_validator(mode="after")
    def _has_data(self) -> Self:
        if not (self.datasets or self.suite):
            raise ValueError("give `datasets` or `suite`")
        return self


class Experiment(Setup):
    models: Annotated[dict[str, str], BeforeValidator(_labelled), Field(min_length=1)]
    grid: dict[str, Annotated[list[object], Field(min_length=1)]] = Field(default_factory=dict)
    diagnostics: list[Literal["condition"]] = Field(default_factory=list)
    time_limit: float | None = Field(default=None, gt=0)  # seconds for a fit
    tuning: Literal["fold", "once"] = "fold"  # "once" searches on all rows, which leaks
    model_folder: str = ""  # where its models' paths start, if not in the study's `folder`
