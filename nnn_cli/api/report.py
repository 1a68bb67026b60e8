"""What a study gives back."""

import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import pandas as pd

from nnn_cli import files
from nnn_cli.analysis.results import Results
from nnn_cli.api.archive.opening import is_an_archive, opened
from nnn_cli.api.judging import as_keys, with_judging
from nnn_cli.api.validation import validation_of
from nnn_cli.errors import InputError, some, unknown
from nnn_cli.experiment.final import FinalFit, FinalFits
from nnn_cli.experiment.plan import Plan
from nnn_cli.experiment.store import Store
from nnn_cli.experiment.workers.pool import Pool
from nnn_cli.options import Judging, Running
from nnn_cli.report import canvas, frames
from nnn_cli.report.build import build
from nnn_cli.report.document import Document
from nnn_cli.report.formats import html, latex, terminal, text
from nnn_cli.report.formats.folder import write_report
from nnn_cli.report.predictions import PredictionTable
from nnn_cli.report.validate import validate_report
from nnn_cli.report.whole_record import as_record
from nnn_cli.schema import JsonObject
from nnn_cli.study.study import Study

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from nnn_cli.learners.fitted import FittedModel

T = TypeVar("T")
_WIDTH = 80


@dataclass(frozen=True)
class Report:
    """A study's results, as `compare`, `reproduce` and `stats` return them.

    `print` shows the first screen, and so does a notebook. In its DataFrames, rates are fractions.
    `folds` and `predictions` read the store at each use, and raise InputError if fits are gone.

    Attributes
    ----------
    fitted : int
        How many fits were made.
    reused : int
        How many were found in the store.
    warnings : tuple of str
        Concerns about the data, and each kind of warning that fits gave.
    """

    _document: Document = field(repr=False)
    _record: JsonObject = field(repr=False)
    _plan: Plan = field(repr=False)
    _store_folder: Path = field(repr=False)
    _n_stored: int = field(repr=False)
    fitted: int = 0
    reused: int = 0
    warnings: tuple[str, ...] = ()
    _indexes: Mapping[str, pd.Index] = field(default_factory=dict, repr=False)  # by data set
    _finals: FinalFits = field(default_factory=dict, repr=False)
    _running: Running = field(default_factory=Running, repr=False)

    @property
    def name(self) -> str:
        """The study's name. The commands write the report to a folder of this name."""
        return self._document.name

    @property
    def summary(self) -> str:
        """The answer, as a paragraph."""
        return self._document.summary

    @property
    def methods(self) -> str:
        """A methods section for a paper. `write` also gives it as LaTeX, with a `.bib` file."""
        return self._document.methods_text

    @property
    def results(self) -> pd.DataFrame:
        """A row per `dataset` and `model`, with a column for each measure's mean over the runs.
        `failure` says why a model has no figures.
        """
        return frames.frame_of(self._record["results"])

    @property
    def pairs(self) -> pd.DataFrame:
        """The tests across data sets.

        A row per `metric` and pair of models, `a` and `b`, with the `wins`, `draws` and
        `losses` of `a`, the sign test's `p`, `wilcoxon_p`, and the deciding test's `finding`.
        It is empty unless the study has a `pairs` table, as a comparison does.
        """
        return frames.frame_of(self._record["pairs"])

    @property
    def tests(self) -> pd.DataFrame:
        """The tests on each data set.

        A row per `dataset`, `metric` and pair of models, with the `difference` (`a` minus
        `b`), its 95% interval from `low` to `high`, `test`, `p`, `p_holm` and `finding`.
        It is empty unless the study has a `tests` table, as a comparison does.
        """
        return frames.frame_of(self._record["tests"])

    @property
    def verdicts(self) -> pd.DataFrame:
        """A row per `claim`, with its `evidence` and its `outcome`: "holds", "does not hold",
        "inconclusive" or "not tested". A claim with several readings has a row for each `basis`.
        """
        return frames.frame_of(self._record["verdicts"])

    @property
    def failures(self) -> list[str]:
        """A sentence for each way in which a model failed, other than by a study's time limit."""
        return list(self._document.failures)

    @contextmanager
    def _reopened(self) -> Iterator[Results]:
        with Store(self._store_folder, create=False) as store:
            keys = set(self._plan.all_keys())
            if len(keys - store.lacking(keys)) < self._n_stored:
                raise InputError(f"Fits have been removed from {store.path}. Run the study again.")
            yield results_in(store, self._plan)

    @property
    def predictions(self) -> pd.DataFrame:
        """Every test prediction, as `nnn predictions` writes them.

        A row per test row of each fit, with `dataset`, `model`, `run`, `fold`, `row`,
        `truth`, `prediction` and a `p_CLASS` for each class. Runs, folds and rows count
        from 1. For data given as a DataFrame, `index` has each row's label in its index.
        """
        with self._reopened() as results:
            return frames.with_index(PredictionTable(results).frame(), self._indexes)

    @cached_property
    def tables(self) -> dict[str, pd.DataFrame]:
        """Each table as in CSV, by its name. A table's files have that name too."""
        return {table.name: frames.table_frame(table) for table in self._document.printed_tables}

    @cached_property
    def figures(self) -> dict[str, "Figure"]:
        """Each plot as a matplotlib figure, by its file's name without the suffix.

        They are drawn at first use, with any `rcParams` that you have changed by then.
        """
        return {picture.name: canvas.figure_of(picture) for picture in self._document.pictures}

    @property
    def folds(self) -> pd.DataFrame:
        """The figures of each single fit.

        A row per `dataset`, `model`, `run` and `fold`, with `train_rows`, `test_rows`, the
        measures, and the settings that tuning chose as `choices`.
        """
        with self._reopened() as results:
            return frames.fold_frame(results)

    def fit(self, label: str, dataset: str | None = None) -> "FittedModel":
        """Fit a model of this study once more, on all training rows, under the study's `timeout`.

        Parameters
        ----------
        label : str
            The model, as the tables name it.
        dataset : str, optional
            The data set, if the study has several.

        Returns
        -------
        estimator
            A fitted scikit-learn classifier of raw tables, with the study's threshold. It is what
            `nnn train --save` saves, and `save_model` takes it.

        Raises
        ------
        InputError
            If no model or several match, or the fit fails.
        """
        ref, final = self._final_fit(label, dataset)
        if code := final.job.learner.code:
            code.load()  # her classes come back from the worker by their names
        return self._fit_for(lambda model: model, ref, final)

    def _final_fit(self, label: str, dataset: str | None) -> tuple[str, FinalFit]:
        if not self._finals:
            raise InputError(
                "This study has no model to fit again: each is saved, or has a learning curve."
            )
        labels = {series.name: series.label for series in self._plan.series}
        named = [pair for pair in self._finals if label in (pair[0], labels.get(pair[0]))]
        if not named:
            raise unknown("model to fit", label, [labels.get(ref, ref) for ref, _ in self._finals])
        if len(found := [pair for pair in named if dataset in (None, pair[1])]) != 1:
            choices = some([f"{ref} on {name}" for ref, name in named])
            raise InputError(f"Name one model and one data set: {choices}.")
        return found[0][0], self._finals[found[0]]

    def _fit_for(self, use: Callable[["FittedModel"], T], ref: str, final: FinalFit) -> T:
        """What the worker makes of the final model."""
        from nnn_cli.saving.finishing import finished

        with self._reopened() as results:
            validation = validation_of(results, ref, final.dataset.name, len(final.job.split.train))
            threshold, positive = results.threshold_of(ref), results.study.positive
        finish = partial(finished, validation=validation, threshold=threshold, positive=positive)
        with Pool(self._running.jobs, self._running.timeout) as pool:
            return final.run(pool, lambda *fit: use(finish(*fit)))

    def to_dict(self) -> dict[str, Any]:
        """The report as plain data.

        Returns
        -------
        dict
            What `--format json` prints.
        """
        return self._record | {"fitted": self.fitted, "reused": self.reused}

    def to_markdown(self) -> str:
        """The report as Markdown.

        Returns
        -------
        str
            The text of `report.md`. The plots that it links to are made by `write`.
        """
        return text.markdown(self._document)

    def to_latex(self) -> str:
        """The tables as LaTeX, without the confusion matrices.

        Returns
        -------
        str
            Floats that need the packages `booktabs` and `graphicx`.
        """
        return "\n".join(map(latex.latex_table, self._document.printed_tables))

    def write(self, folder: str | os.PathLike[str]) -> None:
        """Write Markdown, CSV, JSON, LaTeX, plots, the HTML page and the study file.

        Parameters
        ----------
        folder : path
            It is made if need be. Files of the same names are replaced, except a `study.yaml`
            that someone has edited. An earlier report's other files are removed.

        Raises
        ------
        InputError
            If the folder cannot be written to, or a file to be replaced is one that the study's
            published figures were read from.
        """
        write_report(self._document, self._record, self._plan, Path(folder))

    def __str__(self) -> str:
        return "\n".join(map(str, terminal.first_screen(self._document, _WIDTH)))

    def _repr_html_(self) -> str:
        return html.notebook(self._document)


def document_of(report: Report) -> Document:
    """For the command line, which shows a report in ways of its own."""
    return report._document


def save_final_model(report: Report, label: str, path: Path, *, with_rows: bool) -> int:
    """The file is made in the worker, so the model's code never runs here. Returns its rows."""
    from nnn_cli.saving.writing import as_file

    def file_or_refusal(model: "FittedModel") -> bytes | InputError:
        try:
            return as_file(model, with_rows=with_rows)
        except InputError as refusal:  # which is no failure of the fit
            return refusal

    ref, final = report._final_fit(label, None)
    if isinstance(found := report._fit_for(file_or_refusal, ref, final), InputError):
        raise found
    files.write(path, found)
    return len(final.job.split.train)


def results_in(store: Store, plan: Plan) -> Results:
    return Results(plan, store.read, lacking=store.lacking(plan.all_keys()))


def render(plan: Plan, store: Store, fitted: int = 0, reused: int | None = None) -> Report:
    results = Results(plan, store.read)
    document = build(results)
    keys = set(plan.all_keys())
    n_stored = len(keys - store.lacking(keys))
    return Report(
        _document=document,
        _record=as_record(results, document),
        _plan=plan,
        _store_folder=store.path.parent.resolve(),
        _n_stored=n_stored,
        fitted=fitted,
        reused=n_stored if reused is None else reused,
        warnings=tuple(document.warnings),
    )


def _without_stale_importance(study: Study, as_run: Study) -> Study:
    if not study.explain or (study.threshold, study.positive) == (
        as_run.threshold,
        as_run.positive,
    ):
        return study
    note = "Importance is left out: run the study again for this threshold and positive class."
    return study.model_copy(update={"explain": False, "caveats": [*study.caveats, note]})


@contextmanager
def stored_study(name: str | None, folder: Path) -> Iterator[tuple[Plan, Store]]:
    """From the store in this folder, or from an archive."""
    if is_an_archive(name):
        with opened(files.expanded(str(name))) as archive:
            study = archive.plan.study.model_copy(update={"name": archive.name})
            yield archive.plan.model_copy(update={"study": study}), archive.store
    else:
        with Store(folder, create=False) as store:
            yield store.plan(name), store


def stored_report(name: str | None, folder: Path, asked: Judging | None = None) -> Report:
    """The latest study of that name, or the latest of all. Needs neither data nor models."""
    with stored_study(name, folder) as (plan, store):
        if asked and asked.explain and not plan.study.explain:
            raise InputError("--explain needs the models. Run the study again with it.")
        if asked and asked.given:
            study = _without_stale_importance(with_judging(plan.study, asked), plan.study)
            if study.tuning_metric != plan.study.tuning_metric:
                study = study.model_copy(update={"tuned_on": plan.study.tuning_metric})
            study = study if study.command else study.as_changed(as_keys(asked))
            plan = plan.model_copy(update={"study": study})
            validate_report(plan)
        report = render(plan, store)
    if is_an_archive(name):  # its study file must not point into a folder that is now gone
        study = plan.study.model_copy(update={"folder": str(Path.cwd())})
        report = replace(report, _plan=plan.model_copy(update={"study": study}))
    return report


@contextmanager
def stored_results(name: str | None, folder: Path) -> Iterator[Results]:
    with stored_study(name, folder) as (plan, store):
        if not plan.series:
            raise InputError(f"The study {plan.study.name} has only published figures.")
        yield results_in(store, plan)
