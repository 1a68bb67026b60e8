"""Putting the measures and tests that a command or a call asks for into a study."""

from pathlib import Path

from nnn_cli.analysis.measures.registry import CALLABLE, known_measure
from nnn_cli.errors import InputError
from nnn_cli.options import Judging, UserMeasure
from nnn_cli.study.study import Study


def named_measures(asked: Judging) -> dict[str, str | UserMeasure]:
    """By their names in a study. The first leads."""
    named: dict[str, str | UserMeasure] = {}
    for measure in asked.metric:
        if isinstance(measure, str):
            named[known_measure(measure)] = measure
            continue
        name = CALLABLE + getattr(measure, "__name__", "measure").strip("<>")
        if named.setdefault(name, measure) is not measure:
            named[f"{name}_{len(named) + 1}"] = measure
    return named


def as_keys(asked: Judging) -> dict[str, object]:
    """The options that were given, as a study has them."""
    return (
        asked.given | {"metric": list(named_measures(asked))}
        if asked.metric
        else {name: value for name, value in asked.given.items() if name != "metric"}
    )


def with_judging(study: Study, asked: Judging) -> Study:
    """The study with what the user asked for in place of its own choices."""
    if asked.with_rows and not (asked.explain or study.explain):
        raise InputError("--with-rows is about --save and --explain. Add one, or leave it out.")
    functions = {name: item for name, item in named_measures(asked).items() if callable(item)}
    keys = as_keys(asked)
    keys |= {"functions": study.functions | functions, "folder": study.folder or str(Path.cwd())}
    if asked.metric:
        keys["tuned_on"] = ""
        keys["worded_for"] = "" if study.command else study.worded_for or study.main_metric
    if study.command and (asked.metric or asked.significance or asked.rope is not None):
        # A study of format 2 lists what its command chose, for other measures and tests.
        claims = [claim for claim in study.claims if claim.get("kind") != "differences"]
        keys |= {"claims": claims, "tables": [], "plots": []}
    return study.model_copy(update=keys)
