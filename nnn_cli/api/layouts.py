"""What the reports of `compare`, `train`, `sweep` and `stats` show.

Each layout takes a study of one experiment, `OURS`, or of published figures alone, and returns
it with its title, claims, tables and plots.
"""

import re
from collections.abc import Sequence
from pathlib import Path

from pydantic import Field, JsonValue

from nnn_cli.analysis.measures.own import UserMeasure
from nnn_cli.analysis.measures.registry import CALLABLE, MeasureName, known_measure
from nnn_cli.errors import InputError
from nnn_cli.experiment.plan import Plan
from nnn_cli.schema import Record, checked
from nnn_cli.study.study import PUBLISHED, PartKeys, Significance, Study

OURS = "ours"
Metrics = str | UserMeasure | Sequence[str | UserMeasure] | None
_MOST_SETS_IN_DETAIL = 12
_MOST_METHODS_IN_DETAIL = 12
_LEADERS = 20
_USUAL_MEASURES = ["accuracy", "balanced_accuracy", "f1_macro", "mcc", "auc", "rmse", "log_loss"]
_TRAINING_MEASURES = ["bias", "variance", "seconds", "iterations"]


class Judgement(Record):
    """How the user asked for models to be measured and judged. None means not given."""

    metrics: list[MeasureName] = Field(default_factory=list)  # the first leads
    functions: dict[str, UserMeasure] = Field(default_factory=dict)
    positive: str | None = None
    significance: Significance | None = None
    rope: float | None = Field(default=None, ge=0)
    baseline: str | None = None

    @property
    def choices(self) -> dict[str, object]:
        """The keys of a study that were given."""
        given = self.model_dump(exclude={"metrics", "functions"}, exclude_none=True)
        return {"metric": self.metrics[0], **given} if self.metrics else given

    @property
    def wants_bayes(self) -> bool:
        return self.significance == "bayes" or self.rope is not None

    def set_on(self, study: Study) -> Study:
        folder = study.folder or str(Path.cwd())
        functions = study.functions | self.functions
        return study.model_copy(update={**self.choices, "functions": functions, "folder": folder})

    def applied_to(self, study: Study) -> Study:
        """A study file with what the user asked for in place of its own choices.

        A claim or a title that was worded for the study's own measure keeps that measure.
        """
        if not self.choices:
            return study

        def pinned(parts: list[PartKeys]) -> list[PartKeys]:
            worded = ("text", "title")
            return [
                {"metric": study.metric, **part} if part.keys() & worded else part for part in parts
            ]

        tables = pinned(study.tables) or [{"kind": "scores"}]
        if self.metrics:
            tables.append(_part("measures", "asked-for", metrics=list(self.metrics)))
        parts = {"claims": pinned(study.claims), "tables": tables, "plots": pinned(study.plots)}
        note = ", ".join(f"{key} = {value}" for key, value in self.choices.items())
        return self.set_on(study.model_copy(update=parts)).changed(note)


def judgement(
    metric: Metrics = None,
    positive: object = None,
    significance: str | None = None,
    rope: float | None = None,
    baseline: str | None = None,
) -> Judgement:
    """From a command's options or a Python caller's arguments."""
    metrics = list(metric) if isinstance(metric, list | tuple) else [metric]
    names, functions = [], dict[str, UserMeasure]()
    for item in metrics:
        if callable(item):
            name = CALLABLE + getattr(item, "__name__", "measure").strip("<>")
            if functions.setdefault(name, item) is not item:
                name = f"{name}_{len(functions) + 1}"
                functions[name] = item
            names.append(name)
        elif isinstance(item, str):
            names.append(known_measure(item))
        elif item is not None:
            raise InputError(f"A measure is a name or a function, not {item!r}.")
    given = {
        "metrics": list(dict.fromkeys(names)),
        "functions": functions,
        "positive": None if positive is None else str(positive),
        "significance": significance,
        "rope": rope,
        "baseline": baseline,
    }
    return checked(Judgement, given)


def _part(kind: str, name: str = "", *, detail: bool = False, **keys: JsonValue) -> PartKeys:
    part: PartKeys = {"kind": kind, **keys}
    if name:
        part["name"] = re.sub(r"[^\w-]+", "-", name).strip("-")[:60]
    if detail:
        part["detail"] = True
    return part


def _short(metric: str) -> str:
    return metric.rpartition(":")[2]


def _published_models(study: Study) -> list[JsonValue]:
    rows = study.published.get("accuracy", {}).values()
    labels = study.experiments[OURS].models
    return [f"{PUBLISHED}/{label}" for label in labels if any(label in row for row in rows)]


def _beside_published(study: Study) -> PartKeys:
    """The layout of a paper's table, narrow enough for a terminal."""
    columns: list[JsonValue] = [{"of": OURS, "under": "Ours"}]
    for ref in map(str, _published_models(study)):
        columns.append({"of": ref, "under": "Published", "heading": ref.partition("/")[2]})
    return _part("scores", "accuracy", columns=columns, shape=True, sd=False)


def _all_measures(metrics: list[str]) -> PartKeys:
    chosen = dict.fromkeys([*metrics, *_USUAL_MEASURES, *_TRAINING_MEASURES])
    return _part(
        "measures", "all-measures", title="All measures", metrics=list(chosen), detail=True
    )


def _curves() -> list[PartKeys]:
    kinds = ("roc", "precision_recall", "calibration")
    return [_part(kind, kind.replace("_", "-")) for kind in kinds]


def _across_sets(asked: Judgement, metric: str, *, leads: bool) -> list[PartKeys]:
    """Of a measure that does not lead, only the report's files show the tests."""
    suffix = "" if leads else f"-{_short(metric)}"
    tables = [
        _part("pairs", f"win-draw-loss{suffix}", metric=metric, detail=not leads),
        _part("ranks", f"ranks{suffix}", metric=metric, detail=not leads),
    ]
    if asked.wants_bayes:
        tables.insert(1, _part("bayes", f"bayes{suffix}", metric=metric, detail=not leads))
    return tables


def _laid_out(study: Study, asked: Judgement, **keys: object) -> Study:
    return asked.set_on(study).model_copy(update=keys)


def compare_layout(study: Study, asked: Judgement, n_sets: int) -> Study:
    metrics = asked.metrics or [study.metric]
    lead, one_set, few_sets = metrics[0], n_sets == 1, n_sets <= _MOST_SETS_IN_DETAIL
    if lead != "accuracy":
        study = study.model_copy(update={"published": {}, "source": ""})
    shown: list[JsonValue] = [OURS, *_published_models(study)]

    tables = [_part("scores", _short(lead), columns=shown, detail=one_set)]
    if len(shown) > 1 and not one_set:
        tables = [_beside_published(study)]
    tables += [_part("scores", _short(m), metric=m, detail=one_set) for m in metrics[1:]]
    if few_sets:
        # On one data set this is the main table, since all measures fit beside each model.
        intervals = _part("measures", "intervals", metrics=list(metrics), intervals=True)
        intervals |= {"of": shown} if one_set else {"title": "Intervals", "detail": True}
        tables.append(intervals)
    for metric in metrics:
        tables += _across_sets(asked, metric, leads=metric == lead)
    tables.append(_part("tests", "tests", bayes=asked.wants_bayes, detail=n_sets > 4))
    if one_set:
        tables += [_part("tests", f"tests-{_short(m)}", metric=m, detail=True) for m in metrics[1:]]
    tables.append(_all_measures(metrics))

    plots = [_part("critical_difference", "critical-difference")]
    if asked.wants_bayes:
        plots.append(_part("simplex", "simplex"))
    if few_sets:
        tables += [_part("attributes", detail=True), _part("confusion")]
        plots += [_part("scores", _short(lead)), *_curves()]
        plots += [_part("convergence"), _part("attributes")]
    claims = [_part("differences")]
    return _laid_out(
        study,
        asked,
        layout="compare",
        title="Comparison",
        claims=claims,
        tables=tables,
        plots=plots,
    )


def train_layout(study: Study, asked: Judgement, explain: bool) -> Study:
    """The experiment's first model is the one that is trained."""
    label, spec = next(iter(study.experiments[OURS].models.items()))
    own, shown = f"{OURS}/{label}", [OURS, *_published_models(study)]
    if study.experiments[OURS].train_sizes:
        own = OURS
    notes: list[JsonValue] = [] if spec == label else [f"Our {label} is {spec}."]
    metrics = list(dict.fromkeys(["train_accuracy", "accuracy", *asked.metrics]))
    tables = [
        _part("measures", "accuracy", of=shown, metrics=list(metrics), notes=notes),
        _part("components", "components", of=own, detail=not explain),
        _part("attributes", of=own, detail=not explain),
        _all_measures(asked.metrics),
        _part("tests", "tests", detail=True),
        _part("confusion"),
    ]
    plots = [_part("attributes", of=own), _part("convergence"), *_curves()]
    claims = [_part("differences")]
    return _laid_out(
        study, asked, layout="train", title=spec, claims=claims, tables=tables, plots=plots
    )


def sweep_layout(study: Study, asked: Judgement) -> Study:
    note = "Choosing a setting by its test score makes that score optimistic."
    metrics = list(dict.fromkeys(["train_accuracy", *(asked.metrics or ["accuracy"])]))
    tables = [_part("measures", "sweep", metrics=list(metrics), notes=note)]
    plots = [_part("grid", "sweep")]
    return _laid_out(study, asked, layout="sweep", title="Sweep", tables=tables, plots=plots)


def stats_layout(study: Study, asked: Judgement) -> Study:
    """With many methods, the terminal shows only the leaders."""
    (figures,) = study.published.values()
    many = len(next(iter(figures.values()))) > _MOST_METHODS_IN_DETAIL
    tables = [
        _part("scores", "scores", detail=many or len(figures) > 2 * _MOST_SETS_IN_DETAIL),
        _part("pairs", "win-draw-loss"),
        _part("ranks", "ranks", detail=many),
    ]
    plots = [_part("critical_difference", "critical-difference")]
    if many:
        tables.insert(0, _part("ranks", "leaders", top=_LEADERS))
    if asked.wants_bayes or not many:
        tables.insert(-1, _part("bayes", "bayes", detail=not asked.wants_bayes))
        plots.append(_part("simplex", "simplex"))
    claims = [_part("differences")]
    return _laid_out(study, asked, layout="stats", claims=claims, tables=tables, plots=plots)


def _with_earlier_choices(asked: Judgement, study: Study) -> Judgement:
    """A command's layout also depends on options that were given when it first ran."""
    changes: dict[str, object] = {}
    if not asked.metrics:
        scores = [table for table in study.tables if table.get("kind") == "scores"]
        changes["metrics"] = [table.get("metric", study.metric) for table in scores]
    if asked.rope is None and any(table.get("kind") == "bayes" for table in study.tables):
        changes["rope"] = study.rope
    return asked.model_copy(update=changes)


def judged_again(plan: Plan, asked: Judgement) -> Study:
    """A stored study under other measures or tests. A comparison is laid out anew."""
    study = plan.study
    # Format 1 did not record the layout.
    if study.layout == "compare" or (study.name == "compare" and list(study.experiments) == [OURS]):
        again = compare_layout(study, _with_earlier_choices(asked, study), len(plan.datasets))
    elif study.layout == "stats" and not asked.metrics:
        again = stats_layout(study, asked)
    else:
        again = asked.applied_to(study)
    # Its models were tuned on the old measure, and its study file must go on saying so.
    parts = {
        key: [{"metric": again.metric, **part} for part in getattr(again, key)]
        for key in ("claims", "tables", "plots")
    }
    return again.model_copy(update={**parts, "metric": study.metric})
