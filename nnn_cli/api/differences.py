"""Setting what a report says beside what its refit says. Times are left out."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from nnn_cli.analysis.measures.training import TIMES
from nnn_cli.analysis.results import Reader, Results
from nnn_cli.experiment.fit import Failure, Fit
from nnn_cli.experiment.plan import Plan
from nnn_cli.files import is_file
from nnn_cli.report.build import build
from nnn_cli.report.formats.folder import checksum, file_names
from nnn_cli.report.whole_record import as_record
from nnn_cli.schema import JsonObject

TOLERANCE = 1e-6  # relative; below it lie only the rounding of probabilities in older stores
_SUBJECT = ("a", "b", "model", "column", "term", "name", "claim")  # the keys that name a record
_AS_WRITTEN = "as written"
_LISTS = ("tables", "verdicts")

_Place = tuple[str, str, str, str, int]  # as in `Difference`, and a count of those alike before it
_Values = dict[_Place, float | str | None]


@dataclass(frozen=True)
class Difference:
    """A figure that came out differently when it was fitted again.

    Attributes
    ----------
    experiment : str
        The experiment or else the key in the report's JSON, or the file, that holds it.
    model : str
        The model's label, or what else the figure is about.
    dataset : str
        The data set. It is empty for a test across data sets.
    figure : str
        The figure's name, such as "accuracy" or "p".
    reported, refitted : float, str or None
        Its old and its new value. None means that there is none.
    """

    experiment: str
    model: str
    dataset: str
    figure: str
    reported: float | str | None
    refitted: float | str | None

    def _agrees(self) -> bool:
        if isinstance(self.reported, float) and isinstance(self.refitted, float):
            return math.isclose(self.reported, self.refitted, rel_tol=TOLERANCE, abs_tol=1e-7)
        return self.reported == self.refitted


def _figures_of(record: JsonObject) -> Iterator[tuple[str, float | str | None]]:
    for key, value in record.items():
        if key in TIMES:
            continue
        if key in ("rows", "footer") and isinstance(value, list):
            for row in value:
                for column, text in enumerate(row[1:], 2):
                    yield f"{row[0]}, column {column}", text
        elif type(value) in (int, float):
            yield key, float(value)
        elif key in ("finding", "outcome", "evidence"):
            yield key, value
        elif key == "ranks":
            yield from value.items()


def _values(lists: Mapping[str, Sequence[JsonObject]]) -> _Values:
    """Every figure and verdict in some lists of a report's JSON."""
    found: _Values = {}
    seen = Counter[tuple[str, str, str, str]]()
    for key, records in lists.items():
        for record in records:
            if (metric := record.get("metric")) in TIMES:
                continue
            subject = " against ".join(record[name] for name in _SUBJECT if name in record)
            subject = f"{subject or 'all'} in {metric}" if metric else subject
            where = record.get("experiment", key) if key == "results" else key
            for figure, value in _figures_of(record):
                seen[place := (where, subject, record.get("dataset") or "", figure)] += 1
                found[*place, seen[place]] = value
    return found


def _compared(places: Iterable[_Place], then: _Values, now: _Values) -> list[Difference]:
    return [Difference(*place[:4], then.get(place), now.get(place)) for place in places]


def in_results(then: list[JsonObject], now: list[JsonObject]) -> list[Difference]:
    reported = _values({"results": then})
    return _compared(reported, reported, _values({"results": now}))


def _untimed(fit: Fit | Failure) -> Fit | Failure:
    if isinstance(fit, Failure):
        return fit
    diagnostics = {name: v for name, v in fit.diagnostics.items() if name != "curve_seconds"}
    return replace(
        fit, seconds=None, cpu_seconds=None, predict_seconds=None, diagnostics=diagnostics
    )


def _in_files(record: JsonObject, folder: Path, expected: list[str]) -> Iterator[Difference]:
    checksums = record.get("checksums", {})
    for name in dict.fromkeys([*expected, *checksums]):
        state = "missing"
        if is_file(folder / name):
            found = checksum(name, (folder / name).read_bytes())
            state = _AS_WRITTEN if checksums.get(name) == found else "changed"
        yield Difference(name, "", "", "file", state, _AS_WRITTEN)


def in_whole_report(
    record: JsonObject, folder: Path | None, plan: Plan, read: Reader
) -> Iterator[Difference]:
    """In the values that its parts yield, and in its files if it has a `folder`."""
    timed = Results(plan, read)
    untimed = Results(plan, lambda key: _untimed(read(key)))
    document, without_times = build(timed), build(untimed)
    then, now, bare = (
        _values({key: one.get(key, ()) for key in (*document.records, *_LISTS)})
        for one in (record, as_record(timed, document), as_record(untimed, without_times))
    )
    # Whatever is otherwise in the report of the same fits without their times depends on them.
    yield from _compared((place for place in now if now[place] == bare.get(place)), then, now)
    for key in document.records:
        counts = (float(len(records)) for records in (record.get(key, ()), document.records[key]))
        yield Difference(key, "", "", "records", *counts)
    if folder:
        yield from _in_files(record, folder, file_names(document))
