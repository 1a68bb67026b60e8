"""The methods section on the data sets and the published figures."""

from collections.abc import Iterator

from nnn_cli.analysis.cohorts import cohorts_of
from nnn_cli.analysis.results import Results
from nnn_cli.errors import count, in_prose
from nnn_cli.experiment.plan import DataFacts
from nnn_cli.report.document import Citation, Piece
from nnn_cli.report.headline import class_shares_text

_MOST_SETS_DESCRIBED = 3
_MOST_SETS_CREDITED = 12  # in the text; the report's provenance credits all
_MOST_COLUMNS = 20


def _one_set(results: Results, name: str, facts: DataFacts) -> Iterator[str]:
    attributes = count(len(facts.attributes), "attribute")
    if facts.n_numeric is not None:
        n_nominal = len(facts.attributes) - facts.n_numeric
        attributes += f" ({facts.n_numeric:,} numeric, {n_nominal:,} nominal)"
    shares = class_shares_text(facts.classes, facts.class_rows)
    files = results.files_of(name)
    if cohorts := cohorts_of(results, name):
        training, test = cohorts
        others = "other row" if test.file == training.file else "row"
        yield (
            f"Models were trained on {count(training.n_rows, 'row')} of {training.file} and tested "
            f"on {count(test.n_rows, others)} of {test.file}, with {attributes}."
        )
        shares = "; ".join(
            f"{class_shares_text(facts.classes, cohort.class_rows)} in the {role} rows"
            for role, cohort in cohorts._asdict().items()
            if cohort.class_rows
        )
    elif len(files) > 1:
        yield f"Together, {in_prose(files)} have {count(facts.rows, 'row')} and {attributes}."
    else:
        yield f"The data set {name} has {count(facts.rows, 'row')} and {attributes}."
    shares = shares or count(len(facts.classes), "class", "classes")
    yield f"The outcome was {facts.target or 'the class'} ({shares})."
    if facts.n_missing:
        yield f"{count(facts.n_missing, 'value was', 'values were')} missing."


def _many_sets(sets: dict[str, DataFacts]) -> str:
    sizes = {
        "rows": [facts.rows for facts in sets.values()],
        "attributes": [len(facts.attributes) for facts in sets.values()],
        "classes": [len(facts.classes) for facts in sets.values()],
    }
    ranges = [
        f"{min(ns):,} {noun}" if min(ns) == max(ns) else f"{min(ns):,} to {max(ns):,} {noun}"
        for noun, ns in sizes.items()
    ]
    names = in_prose(list(sets), most=len(sets))
    return f"We used {len(sets)} data sets, with {in_prose(ranges)}: {names}."


def _sources(sets: dict[str, DataFacts]) -> Iterator[Piece]:
    for key in dict.fromkeys(facts.reference for facts in sets.values() if facts.reference):
        names = [name for name, facts in sets.items() if facts.reference == key]
        who = "All" if len(names) == len(sets) > 1 else in_prose(names, most=len(names))
        yield f"{who} {'is' if len(names) == 1 else 'are'} from a public collection"
        yield Citation(key, ".")
    credits: dict[str, list[str]] = {}
    for name, facts in sets.items():
        if facts.credit and (len(sets) <= _MOST_SETS_CREDITED or not facts.reference):
            credits.setdefault(facts.credit.rstrip("."), []).append(name)
    for credit, names in credits.items():
        yield f"Credit for {in_prose(names, most=len(names))}: {credit}."


def data_sets(results: Results) -> Iterator[Piece]:
    sets = results.plan.datasets
    if len(sets) > _MOST_SETS_DESCRIBED:
        yield _many_sets(sets)
    else:
        for name, facts in sets.items():
            yield from _one_set(results, name, facts)
    if n_unlabelled := sum(len(facts.unlabelled or ()) for facts in sets.values()):
        yield f"We left out {count(n_unlabelled, 'row')} with no outcome."
    if unused := [column for facts in sets.values() for column in facts.unused_columns]:
        yield (
            f"The models did not see {in_prose(list(dict.fromkeys(unused)), 'or', _MOST_COLUMNS)}."
        )
    yield from _sources(sets)
    yield from (facts.caveat for facts in sets.values() if facts.caveat)


def published(results: Results) -> Iterator[Piece]:
    study = results.study
    if study.source:
        yield f"Published figures are from this source: {study.source.rstrip('.')}"
        yield Citation(",".join(study.references), ".")
