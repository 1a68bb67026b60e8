"""Putting the measures and tests that a command or a call asks for into a study."""

from pathlib import Path

from nnn_cli.analysis.measures.registry import CALLABLE, known_measure
from nnn_cli.errors import InputError
from nnn_cli.options import Judgement, UserMeasure
from nnn_cli.study.study import Study


def named_measures(asked: Judgement) -> dict[str, str | UserMeasure]:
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


def _study_keys(asked: Judgement) -> dict[str, object]:
    keys = {name: value for name, value in asked.given.items() if name != "metric"}
    return {"metric": next(iter(named_measures(asked))), **keys} if asked.metric else keys


def with_judgement(study: Study, asked: Judgement) -> Study:
    if asked.with_rows and not (asked.explain or study.explain):
        raise InputError("--with-rows is about --save and --explain. Add one, or leave it out.")
    functions = {name: item for name, item in named_measures(asked).items() if callable(item)}
    kept = {"functions": study.functions | functions, "folder": study.folder or str(Path.cwd())}
    return study.model_copy(update=_study_keys(asked) | kept)


def overruled(study: Study, asked: Judgement) -> Study:
    """A study file with what the user asked for in place of its own choices.

    A claim or a title that was worded for the study's own measure keeps that measure.
    """
    if not (keys := _study_keys(asked)):
        return study

    study = study.with_measure_pinned(only_worded=True)
    if metrics := list(named_measures(asked)):
        table = {"kind": "measures", "name": "asked-for", "metrics": metrics}
        study = study.model_copy(update={"tables": [*study.tables, table]})
    return with_judgement(study, asked).as_changed(keys)
