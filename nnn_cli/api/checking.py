"""Setting a report beside its refit: its figures, times aside, and its files."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from nnn_cli.analysis.results import Reader, Results
from nnn_cli.api.reported import Reported
from nnn_cli.experiment.fit import Failure, Fit
from nnn_cli.experiment.plan import Plan
from nnn_cli.files import is_file, leads_outside
from nnn_cli.report.build import build
from nnn_cli.report.changes.compare import Change, in_figures
from nnn_cli.report.changes.figures import figures_of
from nnn_cli.report.formats.folder import checksum, file_names
from nnn_cli.report.whole_record import as_record
from nnn_cli.schema import JsonObject

_AS_WRITTEN = "as written"


def _untimed(fit: Fit | Failure) -> Fit | Failure:
    if isinstance(fit, Failure):
        return fit
    diagnostics = {name: v for name, v in fit.diagnostics.items() if name != "curve_seconds"}
    return replace(
        fit, seconds=None, cpu_seconds=None, predict_seconds=None, diagnostics=diagnostics
    )


def _in_files(record: JsonObject, folder: Path, expected: list[str]) -> Iterator[Change]:
    checksums = record.get("checksums", {})
    for name in dict.fromkeys([*expected, *checksums]):
        if leads_outside(name) or not is_file(folder / name):
            yield Change("file", "", "missing", _AS_WRITTEN, figure="file", section=name)
        elif checksums.get(name) != checksum(name, (folder / name).read_bytes()):
            yield Change("file", "", "changed", _AS_WRITTEN, figure="file", section=name)


def in_whole_report(report: Reported, plan: Plan, read: Reader) -> tuple[list[Change], int]:
    """With how many figures were compared."""
    plan = plan.model_copy(update={"study": report.study})
    timed, untimed = Results(plan, read), Results(plan, lambda key: _untimed(read(key)))
    document = build(timed)
    record, bare = as_record(timed, document), as_record(untimed, build(untimed))
    # Whatever is otherwise in the report of the same fits without their times depends on them.
    _, now, without = figures_of([report.record, record, bare])
    of_times = {p for p in now if p not in without or without[p].value != now[p].value}
    changes, n_compared = in_figures(report.record, record, ignored=of_times, is_strict=True)
    if report.folder:
        changes += _in_files(report.record, report.folder, file_names(document))
    return changes, n_compared
