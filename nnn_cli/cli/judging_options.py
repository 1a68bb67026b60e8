"""The options that say how models are measured and judged."""

from dataclasses import dataclass
from typing import Annotated

from nnn_cli.cli.option import option

PANEL = "Judging"
_METRIC = (
    "accuracy, balanced_accuracy, auc, f1, mcc, log_loss, sensitivity, ... or my.py:function. "
    "Repeat it for more; the first leads."
)
SignificanceOption = Annotated[
    str | None,
    option("The test across data sets: wilcoxon, sign, nemenyi or bayes.", "TEST", panel=PANEL),
]
RopeOption = Annotated[
    float | None,
    option("Bayesian tests take a gap this small as none (0.01).", "WIDTH", panel=PANEL, min=0),
]
BaselineOption = Annotated[
    str | None, option("Test every other model against this one.", "MODEL", panel=PANEL)
]


@dataclass
class Judging:
    """Each field is the argument of the same name of `api.layouts.judgement`."""

    metric: Annotated[list[str] | None, option(_METRIC, "NAME", panel=PANEL)] = None
    positive: Annotated[
        str | None, option("The class of sensitivity, F1 and the curves.", "LABEL", panel=PANEL)
    ] = None
    significance: SignificanceOption = None
    rope: RopeOption = None
    baseline: BaselineOption = None
