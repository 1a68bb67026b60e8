"""The studies that `compare`, `train` and `sweep` build."""

from collections.abc import Mapping

from nnn_cli.api.judging import with_judging
from nnn_cli.api.report import Report
from nnn_cli.api.request import Request
from nnn_cli.api.studies import BUILT_IN, Environment, run_study
from nnn_cli.data import privacy
from nnn_cli.errors import InputError
from nnn_cli.experiment.final import FinalFit, FinalFits
from nnn_cli.experiment.sources import DataSources
from nnn_cli.learners.about import ABOUT
from nnn_cli.learners.spec import SAVED, Spec
from nnn_cli.options import Judging
from nnn_cli.schema import read_yaml
from nnn_cli.study.study import OURS, Study

DEFAULT_MODELS = ("nb", "nnn", "wanbia-c-cll", "wanbia-c-mse")
FOR_OWN_DATA = ("majority", "logistic", "rf100", "nnn", "nnn-stack")


def run_compare(
    request: Request, models: object, environment: Environment, asked: Judging
) -> Report:
    sources = request.data_sources(environment.observer)
    is_own = any(map(sources.is_users, sources.names(request.setup)))
    models = models or list(FOR_OWN_DATA if is_own else DEFAULT_MODELS)
    study = with_judging(request.study("compare", models), asked)
    return run_study(_with_published(study, sources), environment, request.in_memory)


def run_train(
    request: Request,
    label: str,
    spec: Spec,
    environment: Environment,
    asked: Judging,
    *,
    to_save: bool = False,
) -> Report:
    """What would stop the model being saved is found before any fit."""
    with_rows = asked.with_rows
    if to_save and not asked.explain:  # the consent is then for the file alone
        asked = Judging.among(asked.given | {"with_rows": None})

    def check(finals: FinalFits) -> None:
        for (ref, _), final in finals.items():
            if to_save and ref == f"{OURS}/{label}":
                _check_savable(final, with_rows)

    if spec.name.endswith(SAVED):
        raise InputError(f"{spec.name} is fitted already. Validate it with `nnn compare`.")
    models = {label: str(spec)}
    about = ABOUT.get(spec.name.casefold())
    if (about and about.extends_naive_bayes) or asked.baseline == "nb":
        models.setdefault("nb", "nb")
    sources = request.data_sources(environment.observer)
    study = _with_published(with_judging(request.study("train", models), asked), sources)
    return run_study(study, environment, request.in_memory, check=check)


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
    asked: Judging,
) -> Report:
    study = with_judging(request.study("sweep", model, grid), asked)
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
        or study.main_metric != "accuracy"
        or experiment.train_sizes
        or experiment.read.group
        or experiment.read.time
        or not names
    ):
        return study
    # A model with other settings keeps the paper's figure only if it also keeps the paper's name.
    papers_names = {
        label: label if spec.partition("(")[0] == label else spec
        for label, spec in experiment.models.items()
    }
    most = 0
    for path in BUILT_IN.values():
        content = read_yaml(path)  # only a look, so it is not checked as a study
        accuracies = content.get("published", {}).get("accuracy")
        if not isinstance(accuracies, dict):
            continue
        figures = {
            name: {label: row[model] for label, model in papers_names.items() if model in row}
            for name, row in accuracies.items()
            if name in names
        }
        n_models = len({label for row in figures.values() for label in row})
        if n_models > most:
            found = {"published": {"accuracy": figures}, "source": content["source"]}
            found["references"] = content["references"]
            study, most = study.model_copy(update=found), n_models
    return study
