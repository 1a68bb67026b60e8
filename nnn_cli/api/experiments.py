"""The studies that `compare`, `train` and `sweep` build."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from nnn_cli.api.layouts import Judgement, compare_layout, judgement, sweep_layout, train_layout
from nnn_cli.api.report import Report
from nnn_cli.api.studies import BUILT_IN, Setting, carry_out, new_planner, read_study
from nnn_cli.data.catalogue import Catalogue, built_in
from nnn_cli.data.dataset import Dataset
from nnn_cli.data.load import from_table
from nnn_cli.errors import InputError
from nnn_cli.experiment.planner import Planner
from nnn_cli.experiment.runner import Resources
from nnn_cli.experiment.spec import Spec
from nnn_cli.experiment.study import PUBLISHED, Study
from nnn_cli.files import expanded
from nnn_cli.observer import Observer
from nnn_cli.report.build import contents
from nnn_cli.schema import checked

DEFAULT_MODELS = ("nb", "nnn", "wanbia-c-cll", "wanbia-c-mse")
DEFAULT_SUITE = "table1"
_MOST_SETS_IN_DETAIL = 12
_OURS = "ours"


@dataclass
class Request:
    """One experiment, with the keys that it would have in a study file."""

    experiment: dict[str, Any]
    catalogue: Sequence[str] = ()
    given_data: Mapping[str, Dataset] = field(default_factory=dict)
    given_models: Mapping[str, Any] = field(default_factory=dict)

    def input_paths(self) -> list[Path | str | None]:
        entries = Catalogue([expanded(path) for path in self.catalogue]).entries.values()
        listed = [file.path for entry in entries for file in entry.files]
        given = [*self.experiment.get("datasets", ()), self.experiment.get("test"), *self.catalogue]
        return [*listed, *(expanded(path) for path in given if path)]

    def planner(self, name: str, observer: Observer, **changes: Any) -> Planner:
        experiment = self.experiment | changes
        if not (experiment.get("datasets") or experiment.get("suite")):
            experiment["suite"] = DEFAULT_SUITE
        content = {"name": name, "catalogue": self.catalogue, "experiments": {_OURS: experiment}}
        try:
            study = checked(Study, content)
        except InputError as error:
            raise InputError(str(error).removeprefix(f"experiments.{_OURS}.")) from None
        return new_planner(
            study, observer, given_data=self.given_data, given_models=self.given_models
        )


def _published(planner: Planner, labels: Sequence[str]) -> tuple[list[str], dict[str, Any]]:
    """These models' accuracies in the built-in study with most, if the splits are the paper's."""
    how = planner.study.experiments[_OURS]
    entries = planner.loader.catalogue.entries
    names = [n for n in planner.names(how) if n in built_in() and entries[n] is built_in()[n]]
    if how.folds or not names:
        return [], {}
    best: tuple[list[str], dict[str, Any]] = ([], {})
    for path in BUILT_IN.values():
        study = read_study(path)
        figures = {
            name: {label: row[label] for label in labels if label in row}
            for name, row in study.published.get("accuracy", {}).items()
            if name in names and name not in planner.given_data
        }
        found = [label for label in labels if any(label in row for row in figures.values())]
        if len(found) > len(best[0]):
            facts = {"published": {"accuracy": figures}, "source": study.source}
            best = [f"{PUBLISHED}/{label}" for label in found], facts
    return best


def _finish(planner: Planner, setting: Setting, study: Study) -> Report:
    planner.study = study
    contents(planner.study)
    return carry_out(planner, setting)


def run_compare(request: Request, setting: Setting, asked: Judgement) -> Report:
    models = request.experiment.get("models") or list(DEFAULT_MODELS)
    planner = request.planner("compare", setting.observer, models=models)
    how = planner.study.experiments[_OURS]
    study = planner.study.model_copy(update=_published(planner, list(how.models))[1])
    return _finish(planner, setting, compare_layout(study, asked, len(planner.names(how))))


def run_train(request: Request, setting: Setting, label: str, spec: Spec, explain: bool) -> Report:
    """One model beside naive Bayes."""
    planner = request.planner(
        "train",
        setting.observer,
        models={label: str(spec), "nb": "nb"} if label != "nb" else {label: str(spec)},
    )
    labels = list(planner.study.experiments[_OURS].models)
    study = planner.study.model_copy(update=_published(planner, labels)[1])
    return _finish(planner, setting, train_layout(study, judgement(), explain))


def run_sweep(request: Request, setting: Setting) -> Report:
    planner = request.planner("sweep", setting.observer)
    return _finish(planner, setting, sweep_layout(planner.study, judgement()))


def _listed(given: Any) -> list[Any]:
    return list(given) if isinstance(given, list | tuple) else [given]


def _datasets(given: Any) -> tuple[list[str], dict[str, Dataset]]:
    wrong = InputError("Give data sets as names, paths, loaded sets, or as {name: (X, y)}.")
    if isinstance(given, Mapping):
        for item in given.values():
            if not (
                isinstance(item, Dataset) or (isinstance(item, tuple | list) and len(item) == 2)
            ):
                raise wrong
        held = {
            name: replace(item, name=name) if isinstance(item, Dataset) else from_table(name, *item)
            for name, item in given.items()
        }
        return list(held), held
    items = _listed(given)
    if not all(isinstance(item, Dataset | str | os.PathLike) for item in items):
        raise wrong
    held = {item.name: item for item in items if isinstance(item, Dataset)}
    if len(held) < sum(isinstance(item, Dataset) for item in items):
        raise InputError("Two data sets have one name. Give them as {name: data_set}.")
    return [item.name if isinstance(item, Dataset) else os.fspath(item) for item in items], held


def _models(given: Any) -> tuple[dict[str, str], dict[str, Any]]:
    labelled = dict(given) if isinstance(given, Mapping) else {}
    for item in () if labelled else _listed(given):
        label = item if isinstance(item, str) else type(item).__name__
        repeated = label in labelled and not isinstance(item, str)
        labelled[f"{label} {len(labelled) + 1}" if repeated else label] = item
    held = {f"<{label}>": item for label, item in labelled.items() if not isinstance(item, str)}
    specs = {label: i if isinstance(i, str) else f"<{label}>" for label, i in labelled.items()}
    return specs, held


def compare(
    datasets: Any = (),
    models: Any = DEFAULT_MODELS,
    *,
    suite: str | Sequence[str] = (),
    target: str | Sequence[str] = (),
    drop: Sequence[str] = (),
    nominal: Sequence[str] = (),
    folds: int | None = None,
    runs: int | None = None,
    stratify: bool = True,
    discretize: str = "fold",
    seed: int = 0,
    metric: str = "accuracy",
    results: str | os.PathLike[str] = "results",
    jobs: int | None = None,
    scheduler: str | None = None,
    timeout: float | None = None,
) -> Report:
    """Do what `nnn compare` does, without printing.

    `datasets` are names, paths or what `load_dataset` returned, or ``{name: (X, y)}``.
    `models` are specs or unfitted estimators, or a mapping from labels to either.
    The other arguments are the command's options.
    """
    (names, held_data), (specs, held_models) = _datasets(datasets), _models(models)
    experiment = {
        "datasets": names,
        "suite": suite,
        "models": specs,
        "read": {"target": target or (), "drop": drop, "nominal": nominal},
        "folds": folds,
        "runs": runs,
        "stratify": stratify,
        "discretize": discretize,
        "seed": seed,
    }
    resources = checked(Resources, {"jobs": jobs, "scheduler": scheduler, "timeout": timeout})
    request = Request(experiment, (), held_data, held_models)
    return run_compare(request, Setting(Path(results), resources), judgement(metric))
