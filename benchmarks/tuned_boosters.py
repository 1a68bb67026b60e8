"""Log loss of each boosting library at its defaults and tuned, on one hold-out of 30% of ten small
data sets, and the processor time that it took. It needs the data sets, or `NNN_MIRROR`.
"""

import tempfile

import numpy as np

import nnn_cli
from benchmarks.measure import Section

_SETS = (
    "blood_transfusion bupa cleveland cmc credit_approval haberman mammographic_mass "
    "pima_diabetes titanic wholesale_channel"
)
_LIBRARIES = ("xgboost", "lightgbm", "catboost")


def run() -> Section:
    models = [name for library in _LIBRARIES for name in (library, f"{library}-tuned")]
    with tempfile.TemporaryDirectory() as folder:
        report = nnn_cli.compare(
            _SETS.split(), models, holdout=0.3, runs=1, metric="log_loss", results=folder, jobs=1
        )
    found = report.results.pivot(index="dataset", columns="model")
    losses, seconds = found["log_loss"][models], found["cpu_seconds"][models]
    rows = [[name, *(f"{loss:.3f}" for loss in row)] for name, row in losses.iterrows()]
    rows.append(["Mean", *(f"{loss:.3f}" for loss in losses.mean())])
    rows.append(["Seconds, geometric mean", *(f"{s:.2f}" for s in np.exp(np.log(seconds).mean()))])
    return ["Data set", *models], rows, []
