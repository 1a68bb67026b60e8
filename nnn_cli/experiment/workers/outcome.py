"""What comes back for a job."""

from dataclasses import dataclass

from nnn_cli.experiment.dependencies import Dependencies
from nnn_cli.experiment.fit import Failure
from nnn_cli.experiment.packing import PackedFit


@dataclass(frozen=True)
class Finished:
    fit: PackedFit
    seconds: float  # of the whole job
    dependencies: Dependencies | None = None  # None in the shared process


JobResult = Finished | Failure
