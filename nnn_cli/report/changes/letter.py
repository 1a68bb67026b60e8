"""The changes in a few sentences, as for a letter to an editor."""

from nnn_cli.analysis.inference.significance import show_p
from nnn_cli.analysis.measures.registry import built_in_measure
from nnn_cli.errors import count, in_prose
from nnn_cli.report.changes.causes import in_words
from nnn_cli.report.changes.compare import Change
from nnn_cli.schema import JsonObject

_MOST_TOLD = 4  # changes of one kind
_INPUTS = ("data", "splits", "code", "setting", "version", "processor")
_DECIDING_P = {"wilcoxon": "wilcoxon_p_holm", "nemenyi": "nemenyi_p"}


def _since(change: Change) -> str:
    return f", since {change.cause}" if change.cause else ""


def _of_members(changes: list[Change]) -> list[str]:
    sentences = []
    for verb, came in (("added", True), ("removed", False)):
        groups = []
        for kind, noun in (("model", "model"), ("dataset", "data set")):
            if names := [c.subject for c in changes if c.kind == kind and (c.old is None) == came]:
                groups.append(f"the {noun}{'s' if len(names) > 1 else ''} {in_prose(names)}")
        sentences += [f"The revision {verb} {', and '.join(groups)}."] if groups else []
    return sentences


def _p_values(change: Change) -> str:
    found = [
        one.get(_DECIDING_P.get(one.get("significance", ""), "p_holm")) for one in change.records
    ]
    if None in found or any(one.get("significance") == "bayes" for one in change.records):
        return ""
    return f" (p was {show_p(found[0] or 0)}, and is {show_p(found[1] or 0)})"


def _of_mark(change: Change) -> str:
    a, b = change.names[0], change.names[-1]
    where = f"on {change.dataset}" if change.dataset else "across the data sets"
    if change.metric != "accuracy":
        where += f" in {change.metric}"
    if change.figure == "no_worse":
        now = "now" if change.new == "True" else "no longer"
        return f"{a} is {now} shown to be no worse than {b} {where}{_since(change)}."
    finding, now = (change.old, "no longer") if change.new == "undecided" else (change.new, "now")
    if finding == "worse":
        a, b = b, a
    what = "equivalent to" if finding == "equivalent" else "significantly better than"
    return f"{a} is {now} {what} {b} {where}{_p_values(change)}{_since(change)}."


def _of_verdict(change: Change) -> str:
    claim = " ".join(change.names)
    return f'The verdict on "{claim}" went from "{change.old}" to "{change.new}"{_since(change)}.'


def _some(sentences: list[str], noun: str) -> list[str]:
    rest = len(sentences) - _MOST_TOLD
    if rest <= 0:
        return sentences
    return [*sentences[:_MOST_TOLD], f"{count(rest, f'further {noun}')} changed."]


def _of_scores(changes: list[Change], metric: str) -> list[str]:
    moved = [one for one in changes if one.kind == "score"]
    if not moved:
        return ["No score that both studies have has moved."]
    cells = {(one.section, one.subject, one.dataset) for one in moved}
    sentences = [f"The figures of {count(len(cells), 'result')} moved."]
    sizes = {
        abs(one.new - one.old): (one, one.old, one.new)
        for one in moved
        if one.figure == metric and isinstance(one.old, float) and isinstance(one.new, float)
    }
    if sizes and (measure := built_in_measure(metric)):
        most, old, new = sizes[max(sizes)]
        sentences.append(
            f"The largest change in {measure.noun} is that of {most.subject} on {most.dataset}, "
            f"from {measure.show(old)} to {measure.show(new)}{_since(most)}."
        )
    return sentences


def letter(changes: list[Change], new: JsonObject) -> str:
    provenance = new.get("provenance", {})
    # The verdicts of a comparison only repeat its marks.
    has_claims = provenance.get("command") not in ("compare", "train")
    verdicts = [_of_verdict(one) for one in changes if one.kind == "verdict" and has_claims]
    lost_first = sorted(changes, key=lambda one: one.new != "undecided")
    marks = list(dict.fromkeys(_of_mark(one) for one in lost_first if one.kind == "mark"))
    findings = _some(verdicts, "verdict") + _some(marks, "mark")
    sentences = [
        *_of_members(changes),
        *(findings or ["No verdict or mark of significance that both studies have has changed."]),
        *_of_scores(changes, provenance.get("metric", "accuracy")),
    ]
    if inputs := [in_words(one) for one in changes if one.kind in _INPUTS]:
        sentences.append(f"Between the two, {in_prose(inputs, most=_MOST_TOLD)}.")
    return " ".join(sentences)
