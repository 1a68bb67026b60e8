"""A user's models as guests in someone else's study: `nnn reproduce STUDY --model SPEC`."""

import re
from collections.abc import Mapping
from pathlib import Path

from nnn_cli.errors import InputError, some
from nnn_cli.experiment.key import digest
from nnn_cli.experiment.plan import Plan
from nnn_cli.experiment.work import Work
from nnn_cli.study.experiment import Experiment, Setup
from nnn_cli.study.study import GUESTS, LONGEST_NAME, PARTS, Guests, Study

_LONGEST_LABELS = 40  # in the name of the report's folder


def _report_name(study: Study, labels: list[str]) -> str:
    """Other labels give another folder, even where they differ only in what a name cannot hold."""
    readable = re.sub(r"[^a-z0-9]+", "-", " ".join(labels).lower())[:_LONGEST_LABELS].strip("-")
    if [readable] != labels:
        readable = f"{readable}-{digest(labels)[:6]}".lstrip("-")
    suffix = f"-with-{readable}"
    return study.name[: LONGEST_NAME - len(suffix)] + suffix


def _joined(study: Study, hosts: list[str], models: Mapping[str, str]) -> dict[str, Experiment]:
    """A guest takes the place of a host's model that has its label."""
    theirs: dict[str, object] = {
        "models": dict(models),
        "model_folder": str(Path.cwd()),
        "grid": {},
    }
    if study.guests is None:  # how the study's own models were tuned or limited is not for a rival
        theirs |= {"tuning": "fold", "time_limit": None}
    experiments = {GUESTS: study.experiments[hosts[0]].model_copy(update=theirs)}
    for name in hosts:
        host = study.experiments[name]
        if others := {label: spec for label, spec in host.models.items() if label not in models}:
            while name in experiments:  # an earlier guest's
                name += "-before"
            experiments[name] = host.model_copy(update={"models": others})
    return experiments


def _setup(experiment: Experiment) -> object:
    return experiment.model_dump(include=set(Setup.model_fields))


def with_guests(study: Study, models: Mapping[str, str]) -> Study:
    """These models beside those that have the same data and splits as the experiment they join.

    Without the key `guests` they join the first experiment, and the report is a comparison.
    """
    if not study.experiments:
        raise InputError(f"The study {study.name} fits nothing, so it has no splits for --model.")
    guests = study.guests or Guests(join=next(iter(study.experiments)))
    hosts, caveats = [guests.join], list(study.caveats)
    keys: dict[str, object] = {key: getattr(guests, key) for key in PARTS}
    if study.guests is None:
        setup = _setup(study.experiments[guests.join])
        hosts = [name for name, one in study.experiments.items() if _setup(one) == setup]
        if others := some(name for name in study.experiments if name not in hosts):
            caveats.append(f"Left out, for having other data or splits: the experiment {others}.")
        keys |= {"command": "compare", "title": "", "about": "", "references": []}
        keys |= {"published": {}, "published_from": {}, "source": ""}
    experiments = _joined(study, hosts, models)
    labels = [label for one in experiments.values() for label in one.models]
    has_baseline = study.guests is None and (study.baseline or "").rpartition("/")[2] in labels
    keys |= {
        "name": _report_name(study, list(models)),
        "experiments": experiments,
        "caveats": caveats,
        "guests": None,
        "baseline": study.baseline if has_baseline else None,
    }
    return study.model_copy(update=keys)


def fitting_only_guests(plan: Plan, work: Work, stored: Mapping[str, str]) -> Plan:
    """Take the study's own models out of `work`. Those whose fits are all `stored` stay shown."""
    guests = [series for series in plan.series if series.experiment == GUESTS]
    hosts = [series for series in plan.series if series.experiment != GUESTS]
    at_hand = stored.keys() | work.imported.keys()
    unfitted = dict.fromkeys(s.base for s in hosts if not at_hand >= set(s.all_keys()))
    needed = {key for series in guests for key in series.all_keys()}
    work.jobs = {key: job for key, job in work.jobs.items() if key in needed}

    experiments, caveats = {}, list(plan.study.caveats)
    for name, experiment in plan.study.experiments.items():
        if models := {k: spec for k, spec in experiment.models.items() if k not in unfitted}:
            experiments[name] = experiment.model_copy(update={"models": models})
    if unfitted:
        caveats.append(
            f"Not shown, since this store lacks their fits: {', '.join(unfitted)}. Run the study "
            "without --model to add them; they would not change your model's standing."
        )
    study = plan.study.model_copy(update={"experiments": experiments, "caveats": caveats})
    shown = [series.with_keys(stored) for series in hosts if series.base not in unfitted]
    return plan.model_copy(update={"study": study, "series": guests + shown})
