"""What a report says around its figures: its models, cautions, failures and provenance."""

from nnn_cli.analysis.results import Results
from nnn_cli.errors import count, some
from nnn_cli.experiment.fit import Failure
from nnn_cli.experiment.plan import Series
from nnn_cli.report.document import Note
from nnn_cli.report.tables.classes import rare_classes

_DIGEST_SHOWN = 12
_LONGEST_WARNING = 300


def _sentence(text: str) -> str:
    return text if text.endswith((".", "?", "!")) else f"{text}."


def named_series(results: Results) -> dict[str, Series]:
    """One for each model, by a name that tells it from the others. A grid has its first point."""
    firsts: dict[tuple[str, str], Series] = {}
    for series in results.plan.series:
        firsts.setdefault((series.experiment, series.base), series)
    named: dict[str, Series] = {}
    for series in firsts.values():
        meanings = {one.spec for one in firsts.values() if one.base == series.base}
        name = series.base if len(meanings) == 1 else f"{series.experiment}/{series.base}"
        named.setdefault(name, series)
    return named


def point_text(series: Series) -> str:
    return ", ".join(f"{key} = {value}" for key, value in series.point.items())


def model_lines(results: Results) -> list[str]:
    """What each model is and what input it got. Models that are alike in both share a line."""
    names: dict[str, list[str]] = {}
    for name, series in named_series(results).items():
        text = _sentence(str(series.account))
        if series.input:
            text += f" It gets {_sentence(series.input)}"
        names.setdefault(text, []).append(
            f"{name} (at {point_text(series)})" if series.point else name
        )
    return [f"{some(alike, 20)}: {text}" for text, alike in names.items()]


def rare_class_caution(results: Results, recall_is_shown: bool) -> list[str]:
    refs = [series.name for series in results.plan.series]
    rare = {name: rare_classes(results, refs, name) for name in results.plan.datasets}
    names = [name for name, shares in rare.items() if shares]
    if not names:
        return []
    what = f"the rare classes of {some(names)}"
    if len(names) == 1 and len(rare[names[0]]) == 1:
        ((label, share),) = rare[names[0]].items()
        what = f"the rare class {label!r} of {results.tested_on(names[0])} ({share:.1%} of rows)"
    cure = "The measure balanced_accuracy would count every class equally."
    if recall_is_shown:
        cure = "The report gives each class's recall; balanced_accuracy is their mean."
    return [f"Accuracy hides {what}. {cure}"]


def leave_one_out_caution(results: Results) -> list[str]:
    plan = results.plan
    names = [
        n for n in plan.datasets if any(results.leaves_one_out(s.name, n) for s in plan.series)
    ]
    if not names:
        return []
    return [
        f"Leave-one-out on {some(names)} tilts each fit against the class that it tests, so a weak "
        "model can score far below chance. A lead counts only if the leader beats guessing."
    ]


def rounding_caution(results: Results) -> list[str]:
    if not results.ledger.is_rounded:
        return []
    return [
        "An older nnn rounded these fits' probabilities to 32 bits, which can lower AUC and "
        "average precision. Run the study again to keep them whole."
    ]


def processor_caution(results: Results) -> list[str]:
    if len(processors := results.ledger.processors) < 2:
        return []
    return [
        f"The fits ran on different processors ({some(sorted(processors))}), so their times cannot "
        "be compared. Run the study with --refit on one machine."
    ]


def _time_limit(results: Results, series: Series, failure: Failure) -> float | None:
    """The study's own limit, if that is what ended the fit. It is then no error."""
    return results.study.experiments[series.experiment].time_limit if failure.timed_out else None


def time_limit_cautions(results: Results) -> list[str]:
    sets: dict[tuple[str, float], list[str]] = {}
    for series, dataset, failure in results.failures():
        if limit := _time_limit(results, series, failure):
            sets.setdefault((series.label, limit), []).append(dataset)
    return [
        f"{label} passed the limit of {limit:g} seconds for a fit on {', '.join(names)}. Its "
        f"comparisons leave out {'that data set' if len(names) == 1 else 'those data sets'}."
        for (label, limit), names in sets.items()
    ]


def failure_lines(results: Results) -> list[str]:
    sets: dict[tuple[str, str], list[str]] = {}
    for series, dataset, failure in results.failures():
        if not _time_limit(results, series, failure):
            sets.setdefault((series.label, failure.message), []).append(dataset)
    return [f"{label} failed on {some(names)}. {why}" for (label, why), names in sets.items()]


def data_warnings(results: Results, names: list[str]) -> list[Note]:
    known = {name: facts for name, facts in results.plan.datasets.items() if name in names}
    subjects = {text: name for name, facts in known.items() for text in facts.warnings}
    return [Note(text, dataset=name) for text, name in subjects.items()]


def data_caveats(results: Results, names: list[str]) -> list[Note]:
    known = results.plan.datasets.items()
    return [Note(f.caveat, dataset=name) for name, f in known if f.caveat and name in names]


def leak_note(results: Results, refs: list[str]) -> Note | None:
    if not (leaky := [series for series in results.ours(refs) if series.leaks]):
        return None
    experiments = {one.experiment: results.study.experiments[one.experiment] for one in leaky}
    learned, where = [], ""
    if any(one.discretize == "once" for one in experiments.values()):
        learned.append("cut points")
    if any(one.tuning == "once" for one in experiments.values()):
        learned.append("tuned settings")
    if len(results.study.experiments) > 1:
        where = f" in the experiment {some(map(repr, experiments))}"
    return Note(
        f"Leaks test labels: {' and '.join(learned)}{where} were learned on all rows, before "
        "splitting.",
        frozenset(series.name for series in leaky),
    )


def warning_lines(results: Results) -> list[str]:
    """Each kind of warning once, however many fits gave it."""
    lines = []
    for kind in results.ledger.warnings.values():
        message = " ".join(kind.example.message.split())
        if len(message) > _LONGEST_WARNING:
            message = f"{message[:_LONGEST_WARNING]}…"
        where = f"{count(len(kind.fits), 'fit')} of {some(sorted(kind.models))}"
        lines.append(f"{kind.example.category} in {where}: {message}")
    return lines


def provenance_lines(results: Results) -> list[str]:
    plan, ledger = results.plan, results.ledger
    lines = sorted(
        f"Fitted with {', '.join(f'{name} {version}' for name, version in software.items())}."
        for software in ledger.software
    )
    for name, experiment in plan.study.experiments.items():
        models = [
            spec if spec == label else f"{label} is {spec}"
            for label, spec in experiment.models.items()
        ]
        line = f"Experiment {name}, seed {experiment.seed}: {'; '.join(models)}."
        for key, values in experiment.grid.items():
            line += f" {key} over {some(values, 20)}."
        lines.append(line)
    for name, facts in plan.datasets.items():
        shape = f"{count(facts.rows, 'row')}, {count(len(facts.attributes), 'attribute')}"
        digest = facts.digest[:_DIGEST_SHOWN]
        files = " and ".join(results.files_of(name))
        lines.append(f"{files}: {shape}, content digest {digest}. {facts.credit}".strip())
    return lines


def audit_lines(results: Results) -> list[str]:
    ledger, lines = results.ledger, []
    if ledger.dates:
        lines.append(f"Fitted on {some(sorted(ledger.dates))}.")
    if ledger.packages:
        versions = [f"{name} {'/'.join(sorted(v))}" for name, v in sorted(ledger.packages.items())]
        lines.append(f"Other packages used: {', '.join(versions)}.")
    for name, digests in sorted(ledger.code.items()):
        shown = ", ".join(digest[:_DIGEST_SHOWN] for digest in sorted(digests))
        lines.append(f"Code digest of {name}: {shown}.")
    return lines
