"""The study of a printed table: its figures, its claims, and the columns to rerun."""

import re
import shlex
from collections.abc import Mapping, Sequence
from pathlib import Path

from nnn_cli.analysis.measures.registry import built_in_measure, known_measure
from nnn_cli.api.judging import with_judging
from nnn_cli.api.score_file import read_scores
from nnn_cli.data.catalogue import Catalogue
from nnn_cli.data.readers.frame import Source
from nnn_cli.errors import InputError, in_prose, some, unknown
from nnn_cli.files import built_in_studies, is_file
from nnn_cli.options import Judging, Reading
from nnn_cli.report.document import printable
from nnn_cli.report.headline import named_or_counted
from nnn_cli.report.parts import check_parts
from nnn_cli.schema import checked
from nnn_cli.study.experiment import Experiment
from nnn_cli.study.study import LONGEST_NAME, Study

RERUN = "rerun"  # the experiment
_NARROWEST_WIDTH_IN_POINTS = 0.1
_KEY_OF_A_STUDY = re.compile(rb"""(?m)(^|[{,])\s*["']?(experiments|published)["']?\s*:""")


def is_a_table(path: Path) -> bool:
    """Rather than a study file."""
    if path.suffix.casefold() in (".yaml", ".yml") or not is_file(path):
        return False
    with path.open("rb") as file:
        return not _KEY_OF_A_STUDY.search(file.read(2**22))


def study_of_table(
    source: Source,
    asked: Judging,
    claims: Sequence[str],
    reading: Reading,
    long: Sequence[str] = (),
) -> Study:
    """The first measure that is `asked` says what its figures are."""
    metric = known_measure(str(asked.metric[0])) if asked.metric else None
    if metric and ((named := built_in_measure(metric)) is None or named.paired):
        raise InputError(f"A table of scores cannot hold {metric}. Use `score` or `loss`.")
    check_parts({"claims": list(claims)})
    read = read_scores(source, metric, reading, long)
    changes: dict[str, object] = {"metric": [read.metric, *asked.metric[1:]]}
    for key in ("rope", "margin") if read.in_percent else ():
        if (width := getattr(asked, key)) and width >= _NARROWEST_WIDTH_IN_POINTS:
            changes[key] = width / 100
    measure = built_in_measure(read.metric)
    direction = "higher" if measure and measure.higher_is_better else "lower"
    title = printable(source.name if isinstance(source, Path) else "The DataFrame")
    shape, *notes = map(printable, read.notes)
    keys = {
        "name": "stats",
        "command": "stats",
        "title": title,
        "source": f"the figures of {title}.",
        "caveats": list(map(printable, read.faults)),
        "notes": [shape, f"Read as {read.metric}, on which {direction} is better.", *notes],
        "published": {read.metric: read.figures},
        "published_from": {read.metric: str(source)} if isinstance(source, Path) else {},
        "claims": list(claims),
        "family": "pair" if claims else "experiment",  # a claim names its pair beforehand
    }
    return with_judging(checked(Study, keys), Judging.among(asked.given | changes))


def _respelt(given: Mapping[str, str], known: list[str], what: str) -> dict[str, str]:
    """With the table's own spelling of each key."""
    spellings = {name.casefold(): name for name in known} | {name: name for name in known}
    for name in given:
        if not (name in spellings or name.casefold() in spellings):
            raise unknown(what, name, known)
    return {spellings.get(key) or spellings[key.casefold()]: v for key, v in given.items()}


def _why_not_rerun(row: str, candidates: list[str], catalogue: Catalogue) -> str:
    def option(name: str) -> str:
        return f"--same {shlex.quote(f'{row}={name}')}"

    if not candidates:
        return f'Not rerun: "{row}" is not in the catalogue. Add it by {option("FILE")}.'
    entries = [catalogue.entries[name] for name in candidates]
    caveats = "".join(f" {entry.caveat}" for entry in entries if entry.altered)
    return (
        f'Not rerun: "{row}" could be {in_prose(candidates, "or")}.{caveats} Add it by '
        f"{in_prose(list(map(option, candidates)), 'or')}."
    )


def _matched(rows: list[str], same: Mapping[str, str]) -> tuple[dict[str, str], list[str]]:
    """The data set of each row that has one, and why each other has none."""
    catalogue, told = Catalogue(), _respelt(same, rows, "row of the table:")
    names, notes = {}, []
    for row in rows:
        candidates = catalogue.known_as(row)
        if row in told:
            names[row] = told[row]
        elif len(candidates) == 1 and not catalogue.entries[candidates[0]].altered:
            names[row] = candidates[0]
        else:
            notes.append(printable(_why_not_rerun(row, candidates, catalogue)))
    return names, notes


def with_rerun(
    study: Study,
    models: Mapping[str, str],
    same: Mapping[str, str],
    splitting: Mapping[str, object],
) -> Study:
    """`models` are by column, and `same` has the data sets of some rows."""
    figures, measure = study.published[study.main_metric], built_in_measure(study.main_metric)
    columns = list(next(iter(figures.values())))
    if not models:
        raise InputError(
            f"Say which model reruns a column, as in --model {shlex.quote(f'{columns[0]}=nb')}. "
            "The "
            f"columns are {some(columns, 30)}. To judge only the printed figures, use `nnn stats`."
        )
    if not (measure and (measure.formula or measure.of_fit or measure.of_runs)):
        raise InputError(f"nnn cannot compute {study.main_metric}. Name its measure with --metric.")
    names, not_rerun = _matched(list(figures), same)
    if not names:
        raise InputError(
            "\n".join([f"No row of {study.title} matches one data set.", *not_rerun[:8]])
        )
    keys = {"datasets": list(names), "models": _respelt(models, columns, "column"), **splitting}
    name = re.sub(r"[^\w.-]+", "-", Path(study.title).stem).strip(".-")[: LONGEST_NAME - 6]
    changes = {
        "name": f"{name}-rerun".lstrip("-") if name in ("", *built_in_studies()) else name,
        "command": "reproduce",
        "title": f"A rerun of {named_or_counted(list(models), 'method')} from {study.title}",
        "names": {row: dataset for row, dataset in names.items() if row != dataset},
        "experiments": {RERUN: checked(Experiment, keys)},
        "notes": [*study.notes, *not_rerun],
    }
    return study.model_copy(update=changes)
