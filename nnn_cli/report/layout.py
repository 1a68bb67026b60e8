"""From what a study asks to the claims, tables and plots of its report.

`contents_of` is the one road: every command and every study file takes it, when a report is
rendered. It depends on nothing but its arguments.
"""

import re
from typing import TypeVar

from nnn_cli.analysis.claims.differences import Differences
from nnn_cli.analysis.measures.registry import built_in_measure
from nnn_cli.analysis.parts import Part
from nnn_cli.analysis.results import Results
from nnn_cli.report.parts import Contents, PlotKind, TableKind
from nnn_cli.report.plots.diagnostics import AttributePlot, ConvergencePlot, ImportancePlot
from nnn_cli.report.plots.differences import DifferencePlot
from nnn_cli.report.plots.pairs import RankPlot, SimplexPlot
from nnn_cli.report.plots.probabilities import (
    CalibrationPlot,
    DecisionPlot,
    PrecisionRecallPlot,
    RocPlot,
)
from nnn_cli.report.plots.scores import GridPlot, LearningCurvePlot, ScorePlot
from nnn_cli.report.plots.trade_off import TradeOffPlot
from nnn_cli.report.tables.classes import ConfusionTable, RecallTable
from nnn_cli.report.tables.diagnostics import AttributeTable, ChoiceTable, ComponentTable
from nnn_cli.report.tables.equation import EquationTable, KeptTable
from nnn_cli.report.tables.importance import ImportanceTable
from nnn_cli.report.tables.measures import LearningCurveTable, MeasureTable
from nnn_cli.report.tables.overview import DataTable, OverviewTable
from nnn_cli.report.tables.replication import ClaimTable, RerunTable
from nnn_cli.report.tables.scores import ScoreColumn, ScoreTable
from nnn_cli.report.tables.subgroups import SubgroupTable
from nnn_cli.report.tables.tests import BayesTable, PairTable, RankTable, SetTestTable
from nnn_cli.schema import checked
from nnn_cli.study.published import PUBLISHED
from nnn_cli.study.study import OURS, PARTS, Study

P = TypeVar("P", bound=Part)
ASKED_FOR = "asked-for"  # the table of the measures that a study file has no tables for
_MOST_SETS_IN_DETAIL = 12
_MOST_METHODS_IN_DETAIL = 12
_LEADERS = 20
_USUAL_MEASURES = ["accuracy", "balanced_accuracy", "f1_macro", "mcc", "auc", "rmse", "log_loss"]
_TRAINING_MEASURES = ["bias", "variance", "seconds", "predict_seconds", "iterations"]


def _named(metric: str, prefix: str = "") -> str:
    """The name of a measure's table or plot."""
    return re.sub(r"[^\w-]+", "-", f"{prefix}-{metric.rpartition(':')[2]}").strip("-")[:60]


def _wants_bayes(study: Study) -> bool:
    return study.significance == "bayes" or study.rope is not None


def _published_models(study: Study) -> list[str]:
    rows = study.published.get(study.main_metric, {}).values()
    labels = [label for experiment in study.experiments.values() for label in experiment.models]
    return [f"{PUBLISHED}/{label}" for label in labels if any(label in row for row in rows)]


def _scores(study: Study) -> list[TableKind]:
    """With published figures, the first is set out as a paper's, narrow enough for a terminal."""
    main = ScoreTable(name=_named(study.main_metric))
    if published := _published_models(study):
        columns = [ScoreColumn(of=OURS, under="Ours")] + [
            ScoreColumn(of=ref, under="Published", heading=ref.partition("/")[2])
            for ref in published
        ]
        main = ScoreTable(name=main.name, columns=columns, shape=True, sd=False)
    return [main, *(ScoreTable(name=_named(one), metric=one) for one in study.metric[1:])]


def _intervals(study: Study) -> TableKind:
    return MeasureTable(
        name="intervals", title="Intervals", metrics=study.metric, intervals=True, detail=True
    )


def _all_measures(study: Study, *, files: bool) -> TableKind:
    metrics = list(dict.fromkeys([*study.metric, *_USUAL_MEASURES, *_TRAINING_MEASURES]))
    return MeasureTable(
        name="all-measures", title="All measures", metrics=metrics, detail=True, files=files
    )


def _tests_across_sets(study: Study, metric: str) -> list[TableKind]:
    """Of a further measure, only the report's files show them."""
    is_further = metric != study.main_metric

    def name(stem: str) -> str:
        return _named(metric, stem) if is_further else stem

    bayes = [BayesTable(name=name("bayes"), metric=metric, detail=is_further)]
    return [
        PairTable(name=name("win-draw-loss"), metric=metric, detail=is_further),
        *(bayes if _wants_bayes(study) else []),
        RankTable(name=name("ranks"), metric=metric, detail=True),
    ]


def _curves(study: Study) -> list[PlotKind]:
    plots: list[PlotKind] = [
        RocPlot(name="roc"),
        CalibrationPlot(name="calibration"),
        DecisionPlot(name="decision-curve"),
    ]
    if study.explain or "average_precision" in study.metric:
        plots.insert(1, PrecisionRecallPlot(name="precision-recall"))
    return plots


def _on_one_set(study: Study, overview: OverviewTable, explained: list[str]) -> Contents:
    """`explained` are the models whose insides `explain` shows."""
    bayes, further = _wants_bayes(study), study.metric[1:]
    tables: list[TableKind] = [
        overview,
        *([_intervals(study)] if further else []),
        SetTestTable(name="tests", bayes=bayes, detail=not bayes),
        *(SetTestTable(name=_named(one, "tests"), metric=one, detail=True) for one in further),
        *(PairTable(metric=one, detail=True) for one in study.metric),  # for their records
        _all_measures(study, files=study.explain),
        ConfusionTable(),
    ]
    plots = [DifferencePlot(name="differences"), *_curves(study)]
    if study.explain:
        tables.append(AttributeTable(of=explained, detail=study.command != "train"))
        plots += [AttributePlot(of=explained), ConvergencePlot()]
    return Contents(claims=[Differences()], tables=tables, plots=plots)


def _overview(study: Study, further: list[str], usual: list[str]) -> OverviewTable:
    models = [*study.experiments, *_published_models(study)]
    return OverviewTable(name="overview", of=models, metrics=further, usual=usual)


def _comparison(study: Study, n_sets: int) -> Contents:
    if n_sets == 1:
        usual = [] if study.metric[1:] else ["auc", "log_loss"]
        return _on_one_set(study, _overview(study, study.metric[1:], usual), [])
    are_few = n_sets <= _MOST_SETS_IN_DETAIL
    tables = [*_scores(study), *([_intervals(study)] if are_few else [])]
    for metric in study.metric:
        tables += _tests_across_sets(study, metric)
    tables.append(SetTestTable(name="tests", bayes=_wants_bayes(study), detail=True))
    tables.append(_all_measures(study, files=True))
    plots = [RankPlot(name="critical-difference"), TradeOffPlot(name="trade-off")]
    if _wants_bayes(study):
        plots.append(SimplexPlot(name="simplex"))
    if are_few:
        tables.append(ConfusionTable())
        plots += [ScorePlot(name=_named(study.main_metric)), *_curves(study)]
    if are_few and study.explain:
        tables.append(AttributeTable(detail=True))
        plots += [AttributePlot(), ConvergencePlot()]
    return Contents(claims=[Differences()], tables=tables, plots=plots)


def _training(study: Study) -> Contents:
    """The experiment's first model is the one that is trained."""
    experiment = study.experiments[OURS]
    label, spec = next(iter(experiment.models.items()))
    trained = [OURS if experiment.train_sizes else f"{OURS}/{label}"]
    of_training = [] if study.threshold else ["train_accuracy"]  # it knows no threshold
    usual = ["accuracy"] if study.metric[1:] else ["accuracy", "auc"]
    overview = _overview(study, [*study.metric[1:], *of_training], usual)
    if spec != label:
        overview = overview.model_copy(update={"notes": [f"Our {label} is {spec}."]})
    contents = _on_one_set(study, overview, trained)
    components = ComponentTable(
        name="components", of=trained, detail=not study.explain, files=study.explain, optional=True
    )
    return contents.model_copy(update={"tables": [*contents.tables, components]})


def _sweep(study: Study) -> Contents:
    note = "Choosing a setting by its test score makes that score optimistic."
    metrics = list(dict.fromkeys(["train_accuracy", *study.metric]))
    tables: list[TableKind] = [MeasureTable(name="sweep", metrics=metrics, notes=[note])]
    if (
        study.significance
        or study.baseline
        or study.margin
        or _wants_bayes(study)
        or study.empty != "drop"
    ):
        tables.append(SetTestTable(name="tests", bayes=_wants_bayes(study)))
        tables += _tests_across_sets(study, study.main_metric)
    return Contents(tables=tables, plots=[GridPlot(name="sweep")])


def _published_table(study: Study) -> Contents:
    """With many methods, the terminal shows only the leaders."""
    figures = next(iter(study.published.values()))
    are_many = len(next(iter(figures.values()))) > _MOST_METHODS_IN_DETAIL
    tables: list[TableKind] = [
        ClaimTable(name="claims", optional=True),
        *([RankTable(name="leaders", top=_LEADERS)] if are_many else []),
        ScoreTable(name="scores", detail=are_many or len(figures) > 2 * _MOST_SETS_IN_DETAIL),
        PairTable(name="win-draw-loss"),
    ]
    plots: list[PlotKind] = [RankPlot(name="critical-difference")]
    if _wants_bayes(study) or not are_many:
        tables.append(BayesTable(name="bayes", detail=not _wants_bayes(study)))
        plots.append(SimplexPlot(name="simplex"))
    tables.append(RankTable(name="ranks", detail=True))
    return Contents(claims=[Differences()], tables=tables, plots=plots)


def _usual(study: Study, n_sets: int) -> Contents:
    """What the report holds where the study lists nothing."""
    match study.command:
        case "compare":
            return _comparison(study, n_sets)
        case "train":
            return _training(study)
        case "sweep":
            return _sweep(study)
        case "reproduce":
            tables = [ClaimTable(name="claims", optional=True), RerunTable(name="rerun")]
            return Contents(tables=[*tables, _all_measures(study, files=True)])
        case "stats":
            return _published_table(study)
    return Contents(tables=[ScoreTable()])


def _is_of_predictions(metric: str) -> bool:
    measure = built_in_measure(metric)
    return measure is None or measure.formula is not None


def _supplements(study: Study, tables: list[TableKind], n_sets: int) -> Contents:
    """What a report has wherever its fits give something to show."""
    shown = [name for table in tables if not table.detail for name in table.measures()]
    metrics = list(filter(_is_of_predictions, dict.fromkeys([study.main_metric, *shown])))
    files = study.explain or n_sets > 1 or study.command is None
    return Contents(
        tables=[
            LearningCurveTable(name="learning-curve"),
            RecallTable(name="recall", rare=True, detail=True, files=files),
            ChoiceTable(name="tuning", detail=True, files=files),
            SubgroupTable(name="subgroups", metrics=metrics or ["accuracy"]),
            ImportanceTable(name="importance"),
            EquationTable(name="equation"),
            KeptTable(name="kept-columns"),
            DataTable(name="data-sets", files=files),
        ],
        plots=[LearningCurvePlot(name="learning-curve"), ImportancePlot(name="importance")],
    )


def _with_measures(study: Study, parts: list[P]) -> list[P]:
    """A claim or a title that was worded for the study's own measure keeps that measure."""
    own = study.worded_for or study.main_metric
    return [
        part.led_by(own if part.model_fields_set & {"text", "title"} else study.main_metric)
        for part in parts
    ]


def _supplemented(parts: list[P], supplements: list[P]) -> list[P]:
    kinds = {part.kind for part in parts}
    lacking = [part for part in supplements if part.kind not in kinds]
    return parts + [part.model_copy(update={"optional": True}) for part in lacking]


def contents_of(study: Study, n_sets: int = 1) -> Contents:
    listed = checked(Contents, {key: getattr(study, key) for key in PARTS})
    usual = _usual(study, n_sets)
    tables = _with_measures(study, listed.tables or usual.tables)
    if study.command is None and (study.worded_for or study.metric[1:]):
        tables.append(MeasureTable(name=ASKED_FOR, metrics=study.metric))
    supplements = _supplements(study, tables, n_sets)
    return Contents(
        claims=_with_measures(study, listed.claims or usual.claims),
        tables=_with_measures(study, _supplemented(tables, supplements.tables)),
        plots=_with_measures(study, _supplemented(listed.plots or usual.plots, supplements.plots)),
    )


def contents_in(results: Results) -> Contents:
    return results.remember("contents", lambda: contents_of(results.study, len(results.datasets)))
