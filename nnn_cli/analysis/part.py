"""What claims, tables and plots of a study file have in common."""

from pydantic import Field

from nnn_cli.analysis.measures.registry import MeasureName
from nnn_cli.schema import Names, Record


class Part(Record):
    metric: MeasureName = "accuracy"  # a study that leads with another fills that in
    sets: Names = Field(default_factory=list)

    def measures(self) -> list[str]:
        return [self.metric]


class OfSeveralMeasures(Part):
    metrics: list[MeasureName] = Field(default_factory=list)

    def measures(self) -> list[str]:
        return self.metrics or [self.metric]
