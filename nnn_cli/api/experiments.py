"""The studies that `compare`, `train` and `sweep` build."""

from collections.abc import Mapping

from nnn_cli.api.layouts import OURS, compare_layout, sweep_layout, train_layout
from nnn_cli.api.report import Report
from nnn_cli.api.request import Request
from nnn_cli.api.studies import BUILT_IN, Environment, run_study
from nnn_cli.data import privacy
from nnn_cli.errors import InputError
from nnn_cli.experiment.final import FinalFit, FinalFits
from nnn_cli.experiment.sources import DataSources
from nnn_cli.learners.spec import SAVED, Spec
from nnn_cli.options import Judgement
from nnn_cli.schema import read_yaml
from nnn_cli.study.study import Study

DEFAULT_MODELS = ("nb", "nnn", "wanbia-c-cll", "wanbia-c-mse")
FOR_OWN_DATA = ("majority", "logistic", "rf100", "nnn", "nnn-stack")


def run_compare(
    request: Request, models: object, environment: Environment, asked: Judgement
) -> Report:
    sources = request.data_sources(environment.observer)
    is_own = any(map(sources.is_users, sources.names(request.setup)))
    models = models or list(FOR_OWN_DATA if is_own else DEFAULT_MODELS)
    study = _with_published(request.study("compare", models), sources)
    study = compare_layout(study, asked, n_sets=len(sources.names(request.setup)))
    return run_study(study, environment, request.in_memory)


def run_train(
    request: Request,
    label: str,
    spec: Spec,
    environment: Environment,
    asked: Judgement,
    *,
    to_save: bool = False,
) -> Report:
    """One model beside naive Bayes. What would stop it being saved is found before any fit."""
    with_rows = asked.with_rows
    if to_save and not asked.explain:  # the consent is then for the file alone
        asked = Judgement.among(asked.given | {"with_rows": None})

    def check(finals: FinalFits) -> None:
        for (ref, _), final in finals.items():
            if to_save and ref == f"{OURS}/{label}":
                _check_savable(final, with_rows)

    if spec.name.endswith(SAVED):
        raise InputError(f"{spec.name} is fitted already. Validate it with `nnn compare`.")
    models = {label: str(spec)}
    models.setdefault("nb", "nb")
    sources = request.data_sources(environment.observer)
    study = _with_published(request.study("train", models), sources)
    return run_study(train_layout(study, asked), environment, request.in_memory, check=check)


def _check_savable(final: FinalFit, with_rows: bool) -> None:
    if obstacle := final.job.description.obstacle_to_saving:
        raise InputError(obstacle)
    if not with_rows:
        privacy.check_identifies_no_rows(final.dataset)
        if final.job.description.holds_rows:
            raise privacy.refusal(privacy.HOLDS_ROWS)


def run_sweep(
    request: Request,
    model: str,
    grid: Mapping[str, list[object]],
    environment: Environment,
    asked: Judgement,
) -> Report:
    study = sweep_layout(request.study("sweep", model, grid), asked)
    return run_study(study, environment, request.in_memory)


def _with_published(study: Study, sources: DataSources) -> Study:
    """With its models' accuracies from the built-in study that has most, if the splits are its."""
    experiment = study.experiments[OURS]
    names = [name for name in sources.names(experiment) if sources.is_built_in(name)]
    if experiment.read.changed:
        names = [one.name for one in sources.load(experiment) if one.curated and one.name in names]
    resplit = experiment.folds or experiment.holdout or experiment.splits
    if (
        resplit
        or experiment.train_sizes
        or experiment.read.group
        or experiment.read.time
        or not names
    ):
        return study
    most = 0
    for path in BUILT_IN.values():
        content = read_yaml(path)  # only a look, so it is not checked as a study
        accuracies = content.get("published", {}).get("accuracy")
        if not isinstance(accuracies, dict):
            continue
        figures = {
            name: {label: row[label] for label in experiment.models if label in row}
            for name, row in accuracies.items()
            if name in names
        }
        n_models = len({label for row in figures.values() for label in row})
        if n_models > most:
            found = {"published": {"accuracy": figures}, "source": content["source"]}
            study, most = study.model_copy(update=found), n_models
    return study
