"""The options that say how models are measured and judged."""

from dataclasses import dataclass
from typing import Annotated

from nnn_cli.cli.option import option


@dataclass
class Judging:
    """Each field is the argument of the same name of `api.layouts.judgement`."""

    metric: Annotated[
        str | None, option("accuracy, error, rmse, log_loss, bias, variance, seconds, ...", "NAME")
    ] = None
