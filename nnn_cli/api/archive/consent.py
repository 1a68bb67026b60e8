"""The code that a refit of someone else's study would run."""

import re
from collections.abc import Iterator

from nnn_cli.errors import InputError
from nnn_cli.learners.spec import PREDICTIONS, SAVED, Spec
from nnn_cli.study.study import Study

_IMPORT_PATH = re.compile(r"[.:]\W*[^\W\d]")
# A public class of a library of models, whose constructor only keeps its arguments.
_PLAIN_CLASS = re.compile(
    r"(sklearn\.(?!utils|datasets|externals)[a-z]\w*|nnn_cli|xgboost|lightgbm|catboost)\.[A-Z]\w*"
)


def _import_paths(value: object) -> Iterator[str]:
    """An argument may name a further model."""
    if isinstance(value, list | tuple):
        for item in value:
            yield from _import_paths(item)
    elif isinstance(value, str) and not (value.startswith(PREDICTIONS) or value.endswith(SAVED)):
        try:
            spec = Spec.parse(value)
        except InputError:  # then it is no model
            return
        is_a_path = _IMPORT_PATH.search(spec.name)
        if is_a_path and not _PLAIN_CLASS.fullmatch(spec.name):
            yield spec.name.rpartition(":")[0] if ".py:" in spec.name else spec.name
        yield from _import_paths(list(spec.arguments.values()))


def code_run_by(study: Study, files: list[str]) -> list[str]:
    """Its files of Python, and the functions of installed packages that it names as models."""
    values = [[*one.models.values(), *one.grid.values()] for one in study.experiments.values()]
    return list(dict.fromkeys([*(f for f in files if f.endswith(".py")), *_import_paths(values)]))
