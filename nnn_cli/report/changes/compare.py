"""What changed from one study to another, and why."""

import math
from collections.abc import Container, Iterator
from dataclasses import dataclass
from typing import Literal

from nnn_cli.report.changes.figures import Found, Place, Value, figures_of
from nnn_cli.schema import JsonObject

Kind = Literal[
    "model",
    "dataset",
    "data",
    "splits",
    "code",
    "setting",
    "version",
    "processor",
    "score",
    "mark",
    "verdict",
    "figure",
    "file",
]
PRESENT = "present"
_TOLERANCE = 1e-6  # relative; below it lies only the rounding of probabilities in older stores


@dataclass(frozen=True)
class Change:
    """One thing that differs between two studies.

    Attributes
    ----------
    kind : str
        "model" or "dataset" for one that came or went; "data", "splits", "code", "setting",
        "version" or "processor" for what went into the study; and "score", "mark", "verdict",
        "figure" or "file" for what came out. A mark is a test's finding.
    subject : str
        The model, pair, claim, library or file.
    dataset, metric, figure : str
        Where it is, as far as these apply.
    old, new : float, str or None
        None means that there is none.
    cause : str
        Empty if it is not known.
    section : str
        The experiment of a score, or else the list in the report's JSON that holds it.
    """

    kind: Kind
    subject: str
    old: Value
    new: Value
    dataset: str = ""
    metric: str = ""
    figure: str = ""
    cause: str = ""
    section: str = ""
    names: tuple[str, ...] = ()  # of which `subject` is made
    records: tuple[JsonObject, ...] = ()  # that hold the old and the new value

    def as_record(self) -> JsonObject:
        return {key: value for key, value in vars(self).items() if key not in ("names", "records")}


def _members(report: JsonObject, key: str) -> dict[str, None]:
    return dict.fromkeys(row[key] for row in report["results"])


def came_or_went(old: JsonObject, new: JsonObject) -> Iterator[Change]:
    for kind in ("model", "dataset"):
        then, now = _members(old, kind), _members(new, kind)
        for name in (name for name in then | now if (name in then) != (name in now)):
            states = (PRESENT if name in names else None for names in (then, now))
            yield Change(kind, name, *states)  # type: ignore[arg-type]


def _in_both(then: JsonObject, now: JsonObject) -> Iterator[tuple[str, str, str]]:
    for name, value in then.items():
        if name in now and now[name] != value:
            yield name, str(value), str(now[name])


def in_inputs(then: JsonObject, now: JsonObject) -> list[Change]:
    """Of two studies' provenance. Other data gives other splits, which then go unsaid."""
    data = [Change("data", *one) for one in _in_both(then.get("data", {}), now.get("data", {}))]
    splits = _in_both(then.get("splits", {}), now.get("splits", {}))
    files = _in_both(then.get("files", {}), now.get("files", {}))
    return [
        *data,
        *(Change("splits", *one) for one in splits if all(one[0] != d.subject for d in data)),
        *(Change("code", *one) for one in files),
    ]


def _versions(provenance: JsonObject) -> dict[str, str]:
    found = {name: set(versions) for name, versions in provenance.get("packages", {}).items()}
    for software in provenance.get("software", []):
        for name, version in software.items():
            found.setdefault("the system" if name == "on" else name, set()).add(version)
    return {name: "/".join(sorted(versions)) for name, versions in found.items()}


def in_circumstances(then: JsonObject, now: JsonObject) -> list[Change]:
    versions = [Change("version", *one) for one in _in_both(_versions(then), _versions(now))]
    changes = [
        Change("setting", *one)
        for key in ("models", "options")
        for one in _in_both(then.get(key, {}), now.get(key, {}))
    ]
    machines = [
        " ".join([*one.get("processors", []), *one.get("instructions", [])]) for one in (then, now)
    ]
    if machines[0] != machines[1]:
        changes.append(Change("processor", "the processor", machines[0], machines[1]))
    return changes + versions


def _agree(old: Value, new: Value) -> bool:
    if isinstance(old, float) and isinstance(new, float):
        return math.isclose(old, new, rel_tol=_TOLERANCE, abs_tol=1e-7)
    return old == new


def _kind(place: Place) -> Kind:
    if place.section == "results":
        return "score"
    if place.figure in ("finding", "no_worse"):
        return "mark"
    return "verdict" if place.figure == "outcome" else "figure"


def in_figures(
    old: JsonObject, new: JsonObject, *, ignored: Container[Place] = (), is_strict: bool = False
) -> tuple[list[Change], int]:
    """With how many were compared. If it `is_strict`, one that only one of them has is a change."""
    then, now = figures_of([old, new])
    places = [p for p in then | now if p not in ignored and (is_strict or (p in then and p in now))]
    changes = []
    for place in places:
        first, second = (one.get(place, Found(None, {})) for one in (then, now))
        if not _agree(first.value, second.value):
            section = place.section
            if section == "results":
                section = (first.record or second.record).get("experiment", section)
            changes.append(
                Change(
                    _kind(place),
                    " against ".join(place.subject),
                    first.value,
                    second.value,
                    place.dataset,
                    place.metric,
                    place.figure,
                    section=section,
                    names=place.subject,
                    records=(first.record, second.record),
                )
            )
    return changes, len(places)
