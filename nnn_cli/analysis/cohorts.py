"""The training rows and the test rows of a data set that is split once."""

from typing import NamedTuple

from nnn_cli.analysis.inference.intervals import split_names
from nnn_cli.analysis.results import Results


class Cohort(NamedTuple):
    file: str
    n_rows: int
    class_rows: list[int]  # empty if they are not known


class Cohorts(NamedTuple):
    training: Cohort
    test: Cohort


def cohorts_of(results: Results, dataset: str) -> Cohorts | None:
    """None unless every model was fitted on one set of rows, and tested on one other."""
    ran = [series for series in results.ours(results.expand([])) if dataset in series.keys]
    if any(split_names(results, series.name, dataset) for series in ran):
        return None
    if len({tuple(series.designs[dataset].rows_digests[:1]) for series in ran}) != 1:
        return None
    fitted = (results.scores(series.name, dataset) for series in ran)
    if not (scores := next((one for one in fitted if one.n_fits and one.train_rows), None)):
        return None
    facts, tested = results.plan.datasets[dataset], [round(n) for n in scores.class_rows]
    n_train, trained = round(scores.train_rows), []
    if facts.class_rows and n_train + sum(tested) == facts.rows:
        trained = [n - n_tested for n, n_tested in zip(facts.class_rows, tested, strict=True)]
    test_file = results.tested_on(dataset)
    training_file = dataset if test_file in results.files_of(dataset) else test_file
    return Cohorts(Cohort(training_file, n_train, trained), Cohort(test_file, sum(tested), tested))
