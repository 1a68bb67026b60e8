"""Why a figure or a finding changed, as far as the two reports tell."""

from dataclasses import replace

from nnn_cli.errors import count
from nnn_cli.report.changes.compare import Change
from nnn_cli.schema import JsonObject

_MOST_CAUSES = 3


def in_words(cause: Change) -> str:
    """Of a change in what went into the study. It completes "since ..."."""
    match cause.kind:
        case "data":
            return f"the data of {cause.subject} changed"
        case "splits":
            return f"the splits of {cause.subject} changed"
        case "code":
            return f"{cause.subject} was edited"
        case "setting":
            return f"the setting of {cause.subject} changed"
        case "version":
            return f"{cause.subject} went from {cause.old} to {cause.new}"
    return "it ran on another processor"


def _bears_on(cause: Change, change: Change, models: set[str]) -> bool:
    if cause.kind in ("data", "splits"):
        return change.dataset in ("", cause.subject)
    is_of_a_model = cause.kind == "setting" and cause.subject in models
    return not (is_of_a_model and change.kind != "verdict") or cause.subject in change.names


def _family_size(report: JsonObject, change: Change) -> int:
    return sum(
        (one.get("dataset") or "", one.get("metric")) == (change.dataset, change.metric)
        for one in report.get(change.section, [])
    )


def _of_the_test(change: Change, old: JsonObject, new: JsonObject) -> list[str]:
    then, now = change.records
    causes = []
    n_then, n_now = (
        sum(one.get(key, 0) for key in ("wins", "draws", "losses")) for one in (then, now)
    )
    if n_then != n_now:
        causes.append(f"it is now tested on {count(n_now, 'data set')}, not {n_then}")
    n_then, n_now = (_family_size(report, change) for report in (old, new))
    if n_then != n_now:
        causes.append(f"Holm's correction now counts {count(n_now, 'pair')}, not {n_then}")
    if old.get("tests_version") != new.get("tests_version"):
        causes.append("nnn's tests changed")
    return causes


def with_causes(
    changes: list[Change], known: list[Change], old: JsonObject, new: JsonObject
) -> list[Change]:
    """`known` are the changes in what went in. A version is blamed only if nothing else can be."""
    models, explained = {row["model"] for row in old["results"]}, []
    for change in changes:
        bearing = [one for one in known if _bears_on(one, change, models)]
        causes = [in_words(one) for one in bearing if one.kind not in ("version", "processor")]
        if change.kind == "mark":
            causes += _of_the_test(change, old, new)
        causes = causes or list(map(in_words, bearing))
        explained.append(replace(change, cause=", and ".join(causes[:_MOST_CAUSES])))
    return explained
