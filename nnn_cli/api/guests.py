"""A user's models as guests in someone else's study: `nnn reproduce STUDY --model SPEC`."""

import re
from collections.abc import Mapping
from pathlib import Path

from nnn_cli.errors import InputError
from nnn_cli.experiment.key import digest
from nnn_cli.experiment.plan import Plan
from nnn_cli.experiment.work import Work
from nnn_cli.study.study import GUESTS, LONGEST_NAME, Study

_LONGEST_LABELS = 40  # in the name of the report's folder


def _report_name(study: Study, labels: list[str]) -> str:
    """Other labels give another folder, even where they differ only in what a name cannot hold."""
    readable = re.sub(r"[^a-z0-9]+", "-", " ".join(labels).lower())[:_LONGEST_LABELS].strip("-")
    if [readable] != labels:
        readable = f"{readable}-{digest(labels)[:6]}".lstrip("-")
    suffix = f"-with-{readable}"
    return study.name[: LONGEST_NAME - len(suffix)] + suffix


def with_guests(study: Study, models: Mapping[str, str]) -> Study:
    """The study that `guests` describes: these models, and those of the experiment they join."""
    guests = study.guests
    if guests is None:
        raise InputError(
            f"The study {study.name} has no `guests` key, so it takes no --model. Use "
            "`nnn compare --model`, or add the model to a copy of the study file."
        )
    host = study.experiments[guests.join]
    theirs = {"models": dict(models), "grid": {}, "model_folder": str(Path.cwd())}
    experiments = {GUESTS: host.model_copy(update=theirs)}
    if others := {label: spec for label, spec in host.models.items() if label not in models}:
        experiments[guests.join] = host.model_copy(update={"models": others})
    changes = {
        "name": _report_name(study, list(models)),
        "experiments": experiments,
        "guests": None,
        "baseline": None,
        "claims": guests.claims,
        "tables": guests.tables,
        "plots": guests.plots,
    }
    return study.model_copy(update=changes)


def fitting_only_guests(plan: Plan, work: Work, stored: Mapping[str, str]) -> Plan:
    """Take the study's own models out of `work`. Those whose fits are all `stored` stay shown."""
    guests = [series for series in plan.series if series.experiment == GUESTS]
    hosts = [series for series in plan.series if series.experiment != GUESTS]
    at_hand = stored.keys() | work.imported.keys()
    unfitted = dict.fromkeys(s.base for s in hosts if not at_hand >= set(s.all_keys()))
    needed = {key for series in guests for key in series.all_keys()}
    work.jobs = {key: job for key, job in work.jobs.items() if key in needed}

    experiments, notes = {}, list(plan.study.notes)
    for name, experiment in plan.study.experiments.items():
        if models := {k: spec for k, spec in experiment.models.items() if k not in unfitted}:
            experiments[name] = experiment.model_copy(update={"models": models})
    if unfitted:
        notes.append(
            f"Not shown, since this store lacks their fits: {', '.join(unfitted)}. Run the study "
            "without --model to add them; they would not change your model's standing."
        )
    study = plan.study.model_copy(update={"experiments": experiments, "notes": notes})
    shown = [series.with_keys(stored) for series in hosts if series.base not in unfitted]
    return plan.model_copy(update={"study": study, "series": guests + shown})
