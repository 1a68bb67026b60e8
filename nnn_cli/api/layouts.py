"""What the reports of `compare`, `train`, `sweep` and `stats` show.

Each layout takes a study of one experiment, `OURS`, or of published figures alone, and returns
it with its title, claims, tables and plots.
"""

import re

from nnn_cli.api.judging import named_measures, overruled, with_judgement
from nnn_cli.experiment.plan import Plan
from nnn_cli.options import Judgement
from nnn_cli.report.parts import contents_of
from nnn_cli.schema import JsonObject
from nnn_cli.study.published import PUBLISHED
from nnn_cli.study.study import Study

OURS = "ours"
_MOST_SETS_IN_DETAIL = 12
_MOST_METHODS_IN_DETAIL = 12
_LEADERS = 20
_USUAL_MEASURES = ["accuracy", "balanced_accuracy", "f1_macro", "mcc", "auc", "rmse", "log_loss"]
_TRAINING_MEASURES = ["bias", "variance", "seconds", "predict_seconds", "iterations"]
_DIFFERENCES = [{"kind": "differences"}]


def _part(kind: str, name: str = "", *, detail: bool = False, **keys: object) -> JsonObject:
    """As a study file has it."""
    part: JsonObject = {"kind": kind, **keys}
    if name:
        part["name"] = re.sub(r"[^\w-]+", "-", name).strip("-")[:60]
    if detail:
        part["detail"] = True
    return part


def _wants_bayes(asked: Judgement) -> bool:
    return asked.significance == "bayes" or "rope" in asked.given


def _short(metric: str) -> str:
    return metric.rpartition(":")[2]


def _published_models(study: Study) -> list[str]:
    rows = study.published.get("accuracy", {}).values()
    labels = [label for experiment in study.experiments.values() for label in experiment.models]
    return [f"{PUBLISHED}/{label}" for label in labels if any(label in row for row in rows)]


def _beside_published(study: Study) -> JsonObject:
    """The layout of a paper's table, narrow enough for a terminal."""
    columns = [{"of": OURS, "under": "Ours"}]
    for ref in _published_models(study):
        columns.append({"of": ref, "under": "Published", "heading": ref.partition("/")[2]})
    return _part("scores", "accuracy", columns=columns, shape=True, sd=False)


def _all_measures(metrics: list[str]) -> JsonObject:
    chosen = dict.fromkeys([*metrics, *_USUAL_MEASURES, *_TRAINING_MEASURES])
    return _part(
        "measures", "all-measures", title="All measures", metrics=list(chosen), detail=True
    )


def _curves() -> list[JsonObject]:
    kinds = ("roc", "precision_recall", "calibration", "decision_curve")
    return [_part(kind, kind.replace("_", "-")) for kind in kinds]


def _across_sets(asked: Judgement, metric: str, *, leads: bool) -> list[JsonObject]:
    """Of a measure that does not lead, only the report's files show the tests."""
    suffix = "" if leads else f"-{_short(metric)}"
    tables = [
        _part("pairs", f"win-draw-loss{suffix}", metric=metric, detail=not leads),
        _part("ranks", f"ranks{suffix}", metric=metric, detail=True),
    ]
    if _wants_bayes(asked):
        tables.insert(1, _part("bayes", f"bayes{suffix}", metric=metric, detail=not leads))
    return tables


def _laid_out(study: Study, asked: Judgement, layout: str, title: str, **parts: object) -> Study:
    keys = {"layout": layout, "title": title, "claims": [], **parts}
    return with_judgement(study, asked).model_copy(update=keys)


def compare_layout(study: Study, asked: Judgement, n_sets: int) -> Study:
    metrics = list(named_measures(asked)) or [study.metric]
    lead, one_set, few_sets = metrics[0], n_sets == 1, n_sets <= _MOST_SETS_IN_DETAIL
    if lead != "accuracy":
        study = study.model_copy(update={"published": {}, "source": ""})
    shown = [*study.experiments, *_published_models(study)]

    tables = [_part("scores", _short(lead), columns=shown, detail=one_set)]
    if _published_models(study) and not one_set:
        tables = [_beside_published(study)]
    tables += [_part("scores", _short(m), metric=m, detail=one_set) for m in metrics[1:]]
    if few_sets:
        intervals = _part("measures", "intervals", metrics=metrics, intervals=True)
        intervals |= {"title": "Intervals", "detail": True} | ({"of": shown} if one_set else {})
        tables.append(intervals)
    for metric in metrics:
        tables += _across_sets(asked, metric, leads=metric == lead)
    tables.append(
        _part(
            "tests",
            "tests",
            bayes=_wants_bayes(asked),
            detail=not (one_set and _wants_bayes(asked)),
        )
    )
    if one_set:
        tables += [_part("tests", f"tests-{_short(m)}", metric=m, detail=True) for m in metrics[1:]]
    tables.append(_all_measures(metrics))
    if one_set:
        usual = ["auc", "log_loss"] if len(metrics) == 1 else []
        tables.append(_part("overview", "overview", of=shown, metrics=metrics[1:], usual=usual))
    plots = [_part("critical_difference", "critical-difference"), _part("trade_off", "trade-off")]
    if _wants_bayes(asked):
        plots.append(_part("simplex", "simplex"))
    if few_sets:
        tables += [_part("attributes", detail=True), _part("confusion")]
        plots += [_part("scores", _short(lead)), *_curves()]
        plots += [_part("convergence"), _part("attributes")]
    return _laid_out(
        study, asked, "compare", "Comparison", claims=_DIFFERENCES, tables=tables, plots=plots
    )


def train_layout(study: Study, asked: Judgement) -> Study:
    """The experiment's first model is the one that is trained."""
    label, spec = next(iter(study.experiments[OURS].models.items()))
    own, shown = f"{OURS}/{label}", [OURS, *_published_models(study)]
    if study.experiments[OURS].train_sizes:
        own = OURS
    notes = [] if spec == label else [f"Our {label} is {spec}."]
    of_training = [] if asked.threshold else ["train_accuracy"]  # it knows no threshold
    metrics = list(dict.fromkeys([*of_training, "accuracy", *named_measures(asked)]))
    tables = [
        _part("measures", "accuracy", of=shown, metrics=metrics, notes=notes),
        _part("components", "components", of=own, detail=not asked.explain),
        _part("attributes", of=own, detail=not asked.explain),
        _all_measures(list(named_measures(asked))),
        _part("tests", "tests", bayes=_wants_bayes(asked), detail=not _wants_bayes(asked)),
        _part("confusion"),
    ]
    plots = [_part("attributes", of=own), _part("convergence"), *_curves()]
    return _laid_out(study, asked, "train", spec, claims=_DIFFERENCES, tables=tables, plots=plots)


def sweep_layout(study: Study, asked: Judgement) -> Study:
    note = "Choosing a setting by its test score makes that score optimistic."
    metrics = list(dict.fromkeys(["train_accuracy", *(named_measures(asked) or ["accuracy"])]))
    tables = [_part("measures", "sweep", metrics=metrics, notes=note)]
    if asked.given.keys() & {"significance", "rope", "baseline", "empty"}:
        tables.append(_part("tests", "tests", bayes=_wants_bayes(asked)))
        tables += _across_sets(asked, [*named_measures(asked), "accuracy"][0], leads=True)
    return _laid_out(study, asked, "sweep", "Sweep", tables=tables, plots=[_part("grid", "sweep")])


def stats_layout(study: Study, asked: Judgement) -> Study:
    """With many methods, the terminal shows only the leaders."""
    (figures,) = study.published.values()
    many = len(next(iter(figures.values()))) > _MOST_METHODS_IN_DETAIL
    tables = [
        _part("scores", "scores", detail=many or len(figures) > 2 * _MOST_SETS_IN_DETAIL),
        _part("pairs", "win-draw-loss"),
        _part("ranks", "ranks", detail=True),
    ]
    plots = [_part("critical_difference", "critical-difference")]
    if many:
        tables.insert(0, _part("ranks", "leaders", top=_LEADERS))
    if _wants_bayes(asked) or not many:
        tables.insert(-1, _part("bayes", "bayes", detail=not _wants_bayes(asked)))
        plots.append(_part("simplex", "simplex"))
    return _laid_out(
        study, asked, "stats", study.title, claims=_DIFFERENCES, tables=tables, plots=plots
    )


def with_earlier_choices(asked: Judgement, study: Study) -> Judgement:
    """A command's layout also depends on options that were given when it first ran."""
    tables = contents_of(study).tables
    shown = [one.metric for one in tables if one.kind == "scores"]
    earlier: dict[str, object] = {
        "metric": shown if study.layout == "compare" else [study.metric, *shown]
    }
    if any(table.kind == "bayes" for table in tables):
        earlier["rope"] = study.rope
    return Judgement.among(earlier | asked.given)


def judged_again(plan: Plan, asked: Judgement) -> Study:
    """A stored study under other measures or tests. A comparison is laid out anew."""
    study = plan.study
    # Format 1 did not record the layout.
    if study.layout == "compare" or (study.name == "compare" and list(study.experiments) == [OURS]):
        again = compare_layout(study, with_earlier_choices(asked, study), len(plan.datasets))
    elif study.layout == "stats" and not asked.metric:
        again = stats_layout(study, asked)
    else:
        again = overruled(study, asked)
    # Its models were tuned on the old measure, and its study file must go on saying so.
    return again.with_measure_pinned().model_copy(update={"metric": study.metric})
