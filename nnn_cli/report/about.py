"""What a report says around its figures: its models, cautions, failures and provenance."""

from nnn_cli.analysis.results import Results
from nnn_cli.errors import count, some
from nnn_cli.experiment.fit import Failure
from nnn_cli.experiment.plan import Series
from nnn_cli.report.tables.classes import rare_classes

_DIGEST_SHOWN = 12
_LONGEST_WARNING = 300


def _sentence(text: str) -> str:
    return text if text.endswith((".", "?", "!")) else f"{text}."


def _described(series: Series) -> str:
    text, given = _sentence(series.description or series.spec), series.input
    return f"{text} It gets {_sentence(given)}" if given else text


def model_lines(results: Results) -> list[str]:
    """What each model is and what input it got. Models that are alike in both share a line."""
    firsts: dict[tuple[str, str, str], Series] = {}  # one point stands for its grid
    for series in results.plan.series:
        firsts.setdefault((series.experiment, series.base, series.input), series)
    variants: dict[str, set[str]] = {}
    for series in firsts.values():
        variants.setdefault(_described(series), set()).add(series.settings or series.spec)

    def told_apart(series: Series) -> str:
        text = _described(series)
        is_ambiguous = len(variants[text]) > 1
        return f"{text} Given as {series.settings or series.spec}." if is_ambiguous else text

    meanings: dict[str, set[str]] = {}
    for series in firsts.values():
        meanings.setdefault(series.base, set()).add(told_apart(series))
    names: dict[str, dict[str, None]] = {}
    for series in firsts.values():
        name = series.base
        if len(meanings[name]) > 1 and len(results.study.experiments) > 1:
            name = f"{series.experiment}/{name}"
        if series.point:
            name += f" (at {', '.join(f'{key} = {value}' for key, value in series.point.items())})"
        names.setdefault(told_apart(series), {})[name] = None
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
        what = f"the rare class {label!r} of {names[0]} ({share:.1%} of rows)"
    where = "The report gives" if recall_is_shown else "A `recall` table would give"
    return [f"Accuracy hides {what}. {where} each class's recall; balanced_accuracy is their mean."]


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


def data_warnings(results: Results, names: list[str]) -> list[str]:
    known = [facts for name, facts in results.plan.datasets.items() if name in names]
    return list(dict.fromkeys(warning for facts in known for warning in facts.warnings))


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
        lines.append(f"{name}: {shape}, content digest {digest}. {facts.credit}".strip())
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
