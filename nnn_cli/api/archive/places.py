"""The files that a study names, and the same study with none outside one folder."""

import json
from pathlib import PureWindowsPath
from typing import NamedTuple

from nnn_cli.analysis.measures.own import names_a_file
from nnn_cli.data.catalogue import Catalogue
from nnn_cli.data.remote.openml import is_openml
from nnn_cli.experiment.plan import Plan
from nnn_cli.files import leads_outside
from nnn_cli.learners.spec import PREDICTIONS, SAVED
from nnn_cli.report.layout import contents_of
from nnn_cli.study.moved import code_files
from nnn_cli.study.study import copy_name


class Named(NamedTuple):
    code: list[str]
    data: list[str]  # or whatever else may hold attributes of rows
    other: list[str]

    @property
    def all(self) -> list[str]:
        return [*self.code, *self.data, *self.other]


def named_files(plan: Plan, catalogue: Catalogue) -> Named:
    study = plan.study
    measures = [*study.metric, study.tuned_on, *contents_of(study).measures()]
    code = [name.rpartition(":")[0] for name in measures if names_a_file(name)]
    sources = (study.names.get(name, name) for name in plan.datasets if name not in plan.held)
    data = [name for name in sources if name not in catalogue and not is_openml(name)]
    other = list(study.catalogue)
    for experiment in study.experiments.values():
        specs, splits = experiment.models.values(), experiment.splits or ""
        code += code_files(experiment)
        data += [
            s.removeprefix(PREDICTIONS)
            for s in specs
            if s.startswith(PREDICTIONS) or s.endswith(SAVED)
        ]
        data += filter(None, [experiment.test])
        if names_a_file(splits):
            code.append(splits.rpartition(":")[0])
        elif splits and not splits.startswith("<"):
            other.append(splits)
    return Named(*(list(dict.fromkeys(names)) for names in (code, data, other)))


def new_names(files: list[str]) -> dict[str, str]:
    """For those that lie outside. Neighbours stay neighbours, in a folder that tells nothing."""
    paths = {file: PureWindowsPath(file) for file in files if leads_outside(file)}
    folders = list(dict.fromkeys(path.parent for path in paths.values()))
    return {file: f"folder{folders.index(p.parent) + 1}/{p.name}" for file, p in paths.items()}


def replaced(text: str, names: dict[str, str]) -> str:
    """In JSON."""
    for old in sorted(names, key=len, reverse=True):
        text = text.replace(json.dumps(old)[1:-1], json.dumps(names[old])[1:-1])
    return text


def moved_code(code: dict[str, str], names: dict[str, str]) -> dict[str, str]:
    folders = {
        copy_name(old).rpartition("/")[0]: new.partition("/")[0] for old, new in names.items()
    }
    moved = {}
    for name, text in code.items():
        around = max((one for one in folders if name.startswith(f"{one}/")), key=len, default=None)
        moved[folders[around] + name.removeprefix(around) if around else name] = text
    return moved
