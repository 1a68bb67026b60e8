"""Reading the fits and plans that a store of format 1 holds."""

import io
import json
import tokenize
import zipfile
import zlib
from contextlib import suppress

import numpy as np

from nnn_cli.experiment.fit import Fit, Provenance
from nnn_cli.experiment.packing import ROW_ARRAYS, PackedFit
from nnn_cli.experiment.plan import Plan, Series
from nnn_cli.resampling.contract import Design
from nnn_cli.study.study import OURS

# That format has no checksums, so damage shows only as whatever error it happens to cause.
_DAMAGE = (ValueError, LookupError, TypeError, OSError, EOFError, RuntimeError, SyntaxError)
_DAMAGED_ZIP = (zipfile.BadZipFile, zlib.error, tokenize.TokenError)


def read_fit(packed: PackedFit) -> Fit | None:
    """None if it is damaged."""
    with suppress(*_DAMAGE, *_DAMAGED_ZIP):
        return _read_fit(packed)
    return None


def read_plan(text: str) -> Plan | None:
    """None if it is damaged."""
    with suppress(*_DAMAGE):
        return _read_plan(text)
    return None


def _read_fit(packed: PackedFit) -> Fit:
    """Its arrays are a zip of .npy files."""
    facts = json.loads(packed.facts)
    with np.load(io.BytesIO(packed.arrays), allow_pickle=False) as archive:
        arrays = dict(archive)
    facts["provenance"] = Provenance(
        facts.pop("software"), facts.pop("time"), processor="", instructions=""
    )
    facts |= {name: arrays.pop(name) for name in ROW_ARRAYS if name in arrays}
    return Fit(**facts, diagnostics=arrays)


def _read_plan(text: str) -> Plan:
    plan = Plan.model_validate_json(text)
    series = [
        one.model_copy(update={"designs": {name: _design(plan, one, name) for name in one.keys}})
        for one in plan.series
    ]
    study = plan.study
    if study.name == "compare" and list(study.experiments) == [OURS]:  # no command was recorded
        study = study.model_copy(update={"command": "compare"})
    return plan.model_copy(update={"series": series, "study": study})


def _design(plan: Plan, series: Series, dataset: str) -> Design:
    """Format 1 had two schemes, and only the fixed split had one fit in a run."""
    experiment, runs = plan.study.experiments[series.experiment], series.keys[dataset]
    n_folds = len(runs[0])
    if n_folds == 1:
        return Design(
            description="on the fixed split",
            same_rows=True,
            rows_digests=["fixed"] * len(runs),
        )
    kind = "stratified" if experiment.stratify else "unstratified"
    return Design(
        description=f"of {kind} {n_folds}-fold cross-validation",
        rows_digests=[f"{kind} {n_folds} {experiment.seed} {run}" for run in range(len(runs))],
    )
