"""What comes back for a job."""

from dataclasses import dataclass

from nnn_cli.experiment.loaded import Loaded
from nnn_cli.experiment.packing import Packed
from nnn_cli.experiment.record import Failure


@dataclass(frozen=True)
class Finished:
    fit: Packed
    loaded: Loaded | None = None  # None for a model that uses only nnn and its libraries


Outcome = Finished | Failure
