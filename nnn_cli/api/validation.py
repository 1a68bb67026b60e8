"""A study's account of one model, which is saved with that model."""

from nnn_cli.analysis.inference.intervals import score_interval
from nnn_cli.analysis.results import Results
from nnn_cli.errors import count
from nnn_cli.experiment.fit import software
from nnn_cli.learners.validation import Figure, Validation
from nnn_cli.report.layout import contents_in
from nnn_cli.report.records import finite


def _figure(results: Results, ref: str, dataset: str, metric: str) -> Figure | None:
    measure = results.measure(metric)
    if (value := finite(results.value(ref, dataset, metric))) is None:
        return None
    unit = "%" if measure.percent else ""
    text = f"{measure.noun} {measure.show(value)}{unit}"
    if (interval := score_interval(results, ref, dataset, metric)) is None:
        return Figure(value=value, text=text)
    low, high = map(finite, interval)
    text += f" (95% CI {measure.show_interval(interval)})"
    return Figure(value=value, low=low, high=high, text=text)


def validation_of(results: Results, ref: str, dataset: str, n_rows: int) -> Validation:
    series, tables = results.series(ref), contents_in(results).tables
    shown = [name for table in tables if not table.detail for name in table.measures()]
    metrics = [m for m in (results.study.main_metric, *shown) if results.measure(m).formula]
    figures = {metric: _figure(results, ref, dataset, metric) for metric in metrics}
    packages = {name: ", ".join(sorted(used)) for name, used in results.ledger.packages.items()}
    return Validation(
        dataset=dataset,
        model=series.label,
        design=f"{count(len(series.keys[dataset]), 'run')} {series.designs[dataset].description}",
        figures={metric: figure for metric, figure in figures.items() if figure},
        versions=software() | packages,
        n_rows=n_rows,
    )
