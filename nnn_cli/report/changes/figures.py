"""Every figure and finding in a report's JSON, under a name that another report's would share."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from nnn_cli.analysis.measures.training import TIMES
from nnn_cli.schema import JsonObject

Value = float | str | None
_NAMING = ("a", "b", "model", "class", "column", "term", "level", "name", "claim", "basis")
_WORDS = ("finding", "outcome", "evidence", "no_worse", "inside", "failure")
_REVERSED = {"better": "worse", "worse": "better"}


class Place(NamedTuple):
    section: str  # the list in the JSON
    experiment: str  # empty unless it is needed to tell two records apart
    subject: tuple[str, ...]  # such as a model, a pair or a claim
    dataset: str
    metric: str
    figure: str
    repeat: int  # of all the above


class Found(NamedTuple):
    value: Value
    record: JsonObject


def _records(report: JsonObject) -> Iterator[tuple[str, JsonObject]]:
    for section, records in report.items():
        for record in records if isinstance(records, list) else ():
            if isinstance(record, dict) and record.get("metric") not in TIMES:
                yield section, record


def _about(record: JsonObject) -> tuple[tuple[str, ...], str, str]:
    subject = tuple(record[key] for key in _NAMING if isinstance(record.get(key), str))
    return subject, record.get("dataset") or "", record.get("metric") or ""


def _values(record: JsonObject) -> Iterator[tuple[str, Value]]:
    for key, value in record.items():
        if key in ("rows", "footer") and isinstance(value, list):
            for row in value:
                yield from ((f"{row[0]}, column {n}", text) for n, text in enumerate(row[1:], 2))
        elif key == "ranks":
            yield from value.items()
        elif key in _WORDS and value is not None:
            yield key, "failed" if key == "failure" else str(value)
        elif isinstance(value, int | float) and not isinstance(value, bool) and key not in TIMES:
            yield key, float(value)


def figures_of(reports: Sequence[JsonObject]) -> list[dict[Place, Found]]:
    """Times are left out, since they differ in every run."""
    needs_experiment = set()
    for report in reports:
        experiments: dict[object, object] = {}
        for section, record in _records(report):
            key, experiment = (section, _about(record)), record.get("experiment")
            if experiments.setdefault(key, experiment) != experiment:
                needs_experiment.add(key)
    found: list[dict[Place, Found]] = []
    for report in reports:
        seen = Counter[tuple[object, ...]]()
        found.append({})
        for section, record in _records(report):
            subject, dataset, metric = about = _about(record)
            experiment = (
                record.get("experiment", "") if (section, about) in needs_experiment else ""
            )
            for figure, value in _values(record):
                if figure == "finding" and subject[0] > subject[-1]:  # a pair may come either way
                    names, value = subject[::-1], _REVERSED.get(str(value), value)
                else:
                    names = subject
                seen[place := (section, experiment, names, dataset, metric, figure)] += 1
                found[-1][Place(*place, seen[place])] = Found(value, record)
    return found
