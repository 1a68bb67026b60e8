"""Evidence that rows depend on each other, so that shuffling them would leak.

Each sign is a reason to stop and ask. docs/benchmarks.md has how often the stop errs.
"""

from nnn_cli.data.dataset import Dataset
from nnn_cli.data.dependence.copied_rows import signs_of_copies
from nnn_cli.data.dependence.excerpt import Excerpt
from nnn_cli.data.dependence.in_time import signs_of_time
from nnn_cli.data.dependence.units import measured_units, named_units


def sign_of_dependence(dataset: Dataset) -> str | None:
    """The evidence and its cure, as sentences."""
    excerpt = Excerpt.of(dataset)
    looks = (signs_of_copies, signs_of_time, measured_units, named_units)
    return next((sign for look in looks for sign in look(excerpt)), None)
