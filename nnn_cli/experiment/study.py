"""The study file. Its claims, tables and plots are checked by the kinds that render them."""

from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from nnn_cli.data.dataset import Reading
from nnn_cli.experiment.splits import Protocol
from nnn_cli.schema import Names, Record, matching

PUBLISHED = "published"
LONGEST_NAME = 100
_StudyName = Annotated[
    str,
    Field(max_length=LONGEST_NAME),
    matching(r"\w[\w.-]*", "set `name`, the report's folder, to letters, digits, _ . and -"),
]
_ExperimentName = Annotated[str, matching(r"[^/]+", "give it a name without a slash")]


def _labelled(models: Any) -> Any:
    listed = [models] if isinstance(models, str) else models
    return {str(spec): spec for spec in listed} if isinstance(listed, list) else listed


class Selection(Record):
    """Data sets by name and by suite."""

    datasets: Names = Field(default_factory=list)
    suite: Names = Field(default_factory=list)
    max_rows: int | None = Field(default=None, ge=1)


class Experiment(Selection, Protocol):
    models: Annotated[dict[str, str], BeforeValidator(_labelled), Field(min_length=1)]
    grid: dict[str, Annotated[list[Any], Field(min_length=1)]] = Field(default_factory=dict)
    read: Reading = Reading()
    test: str | None = None
    diagnostics: list[Literal["condition"]] = Field(default_factory=list)

    @model_validator(mode="after")
    def _has_data(self) -> Self:
        if not (self.datasets or self.suite):
            raise ValueError("give `datasets` or `suite`")
        return self


class Quick(Record):
    """What `--quick` keeps."""

    datasets: Names = Field(default_factory=list)
    runs: int = Field(default=2, ge=1)


class Study(Record):
    format: Literal[1] = 1
    name: _StudyName
    title: str = ""
    source: str = ""  # of the published figures
    notes: Names = Field(default_factory=list)
    catalogue: Names = Field(default_factory=list)
    experiments: dict[_ExperimentName, Experiment] = Field(min_length=1)
    groups: dict[str, Selection] = Field(default_factory=dict)
    # Measure, then data set, then model.
    published: dict[str, dict[str, dict[str, float | None]]] = Field(default_factory=dict)
    claims: list[dict[str, Any]] = Field(default_factory=list)
    tables: list[dict[str, Any]] = Field(default_factory=list)
    plots: list[dict[str, Any]] = Field(default_factory=list)
    quick: Quick = Quick()

    @model_validator(mode="after")
    def _leaves_published_alone(self) -> Self:
        if PUBLISHED in self.experiments:
            raise ValueError(f"experiments.{PUBLISHED}: this name is reserved; choose another")
        return self
