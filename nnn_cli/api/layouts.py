"""What the reports of `compare`, `train` and `sweep` show.

Each function takes a study of one experiment, `OURS`, that may have published figures, and
returns it with its title, claims, tables and plots.
"""

from dataclasses import dataclass

from nnn_cli.experiment.study import PUBLISHED, Study

OURS = "ours"
_MOST_SETS_IN_DETAIL = 12
_EVERYTHING = {
    "kind": "measures",
    "title": "All measures",
    "metrics": ["accuracy", "rmse", "log_loss", "bias", "variance", "seconds", "iterations"],
    "detail": True,
}


@dataclass(frozen=True)
class Judgement:
    """How the user asked for models to be measured and judged."""

    metric: str = "accuracy"

    def applied_to(self, study: Study) -> Study:
        """The study with what the user asked for in place of its own choices."""
        return study


def judgement(metric: str | None = None) -> Judgement:
    """From a command's options or a Python caller's arguments. None means not given."""
    return Judgement(metric or "accuracy")


def _published_models(study: Study) -> list[str]:
    rows = study.published.get("accuracy", {}).values()
    labels = study.experiments[OURS].models
    return [f"{PUBLISHED}/{label}" for label in labels if any(label in row for row in rows)]


def compare_layout(study: Study, asked: Judgement, n_sets: int) -> Study:
    metric, on = asked.metric, {"metric": asked.metric}
    if metric != "accuracy":
        study = study.model_copy(update={"published": {}, "source": ""})
    tables = [
        {"kind": "scores", "name": metric, "columns": [OURS, *_published_models(study)], **on},
        {"kind": "pairs", "name": "win-draw-loss", "detail": n_sets < 2, **on},
        {"kind": "ranks", "name": "ranks", **on},
        {"kind": "tests", "name": "tests"},
        _EVERYTHING,
    ]
    plots = [{"kind": "critical_difference", "name": "critical-difference", **on}]
    if n_sets <= _MOST_SETS_IN_DETAIL:
        tables += [{"kind": "attributes", "detail": True}, {"kind": "confusion"}]
        plots += [
            {"kind": "scores", "name": metric, **on},
            {"kind": "convergence"},
            {"kind": "attributes"},
        ]
    claims = [{"kind": "differences", **on}]
    parts = {"title": "Comparison", "claims": claims, "tables": tables, "plots": plots}
    return asked.applied_to(study).model_copy(update=parts)


def train_layout(study: Study, asked: Judgement, explain: bool) -> Study:
    """The experiment's first model is the one that is trained."""
    label, spec = next(iter(study.experiments[OURS].models.items()))
    notes = [] if spec == label else [f"Our {label} is {spec}."]
    own, shown = {"of": f"{OURS}/{label}"}, [OURS, *_published_models(study)]
    tables = [
        {"kind": "measures", "name": "accuracy", "of": shown, "notes": notes},
        {"kind": "attributes", "detail": not explain, **own},
        _EVERYTHING,
        {"kind": "tests", "name": "tests", "detail": True},
        {"kind": "confusion"},
    ]
    plots = [{"kind": "attributes", **own}, {"kind": "convergence"}]
    parts = {"title": spec, "claims": [{"kind": "differences"}], "tables": tables, "plots": plots}
    return asked.applied_to(study).model_copy(update=parts)


def sweep_layout(study: Study, asked: Judgement) -> Study:
    note = "Choosing a setting by its test accuracy makes that accuracy optimistic."
    tables = [{"kind": "measures", "name": "sweep", "notes": note}]
    parts = {"title": "Sweep", "tables": tables, "plots": [{"kind": "grid", "name": "sweep"}]}
    return asked.applied_to(study).model_copy(update=parts)
