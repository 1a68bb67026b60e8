"""A methods section that can be pasted into a paper. It joins what each part says of itself."""

from collections.abc import Iterator

from nnn_cli.analysis.results import Results
from nnn_cli.report.document import Citation, Paragraph, Piece
from nnn_cli.report.methods import data, evaluation, models, statistics


def _software(results: Results) -> Iterator[Piece]:
    for software in results.ledger.software:
        versions = {name: v for name, v in software.items() if name not in ("on", "scikit-learn")}
        versions |= {
            name: "/".join(sorted(v))
            for name, v in sorted(results.ledger.packages.items())
            if not name.startswith("_")  # a private part of another library
        }
        yield f"We used {', '.join(f'{name} {version}' for name, version in versions.items())}"
        yield f"and scikit-learn {software.get('scikit-learn', '')}".strip()
        yield Citation("pedregosa2011", ".")


def methods(
    results: Results, *, on_each_set: bool, across_sets: bool, has_intervals: bool
) -> list[Paragraph]:
    """The flags say which kinds of test the report has, and whether its figures have intervals."""
    paragraphs = {
        "Data": [*data.data_sets(results), *data.published(results)],
        "Models": list(models.models(results)),
        "Preparation": list(models.preparation(results)),
        "Evaluation": [*evaluation.resampling(results), *evaluation.measures(results)],
        "Statistics": [
            *statistics.tests(results, on_each_set, across_sets),
            *(statistics.intervals(results) if has_intervals else ()),
        ],
        "Software": list(_software(results)),
    }
    return [Paragraph(heading, pieces) for heading, pieces in paragraphs.items() if pieces]
