"""What a report's figures were made from, and with what."""

import hashlib

from nnn_cli.analysis.measures.own import OwnFormula
from nnn_cli.analysis.results import Results
from nnn_cli.experiment.key import digest
from nnn_cli.report.layout import contents_in
from nnn_cli.schema import JsonObject

_JUDGING = ("positive", "threshold", "baseline", "margin", "deciding_test", "rope_width")


def _own_measures(results: Results) -> dict[str, OwnFormula]:
    names = dict.fromkeys([*results.study.metric, *contents_in(results).measures()])
    formulas = {name: results.measure(name).formula for name in names}
    return {name: one for name, one in formulas.items() if isinstance(one, OwnFormula)}


def _digest(measure: OwnFormula) -> str:
    """Unlike the one in a fit's key, it does not depend on where the file lies."""
    return digest(sorted(measure.code.copies("").values())) if measure.code else measure.digest


def users_files(results: Results) -> dict[str, str]:
    """The texts of her models and measures, by the names of their copies."""
    files = dict(results.plan.code)
    for one in _own_measures(results).values():
        files |= one.code.copies(one.name.rpartition(":")[0]) if one.code else {}
    return files


def inputs_of(results: Results) -> JsonObject:
    """What is known before any fit."""
    plan, study = results.plan, results.study
    splits: dict[str, set[str]] = {}
    for series in plan.series:
        for name, design in series.designs.items():
            splits.setdefault(name, set()).update(design.rows_digests)
    return {
        "command": study.command,
        "metric": study.main_metric,
        "data": {name: facts.digest for name, facts in plan.datasets.items()},
        "splits": {name: digest(sorted(digests))[:16] for name, digests in splits.items()},
        "files": {
            name: hashlib.sha256(text.replace("\r", "").encode()).hexdigest()[:16]
            for name, text in sorted(users_files(results).items())
        },
        "models": {series.label: str(series.account) for series in plan.series},
        "options": {key: getattr(study, key) for key in _JUDGING},
    }


def provenance_of(results: Results) -> JsonObject:
    """Once every fit has been read."""
    ledger = results.ledger
    code = {name: sorted(digests) for name, digests in sorted(ledger.code.items())}
    return inputs_of(results) | {
        "software": ledger.software,
        "packages": {name: sorted(versions) for name, versions in sorted(ledger.packages.items())},
        "code": code | {name: [_digest(one)] for name, one in _own_measures(results).items()},
        "processors": sorted(ledger.processors),
        "instructions": sorted(ledger.instructions),
        "dates": sorted(ledger.dates),
    }
