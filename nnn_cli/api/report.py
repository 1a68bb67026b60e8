"""What a study gives back."""

import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pandas as pd

from nnn_cli.analysis.results import Results
from nnn_cli.errors import InputError, unknown
from nnn_cli.experiment.plan import Plan
from nnn_cli.experiment.store import Store
from nnn_cli.report import latex, terminal, text
from nnn_cli.report.build import build
from nnn_cli.report.document import Document
from nnn_cli.report.folder import write_report
from nnn_cli.report.records import as_record


@dataclass(frozen=True)
class Report:
    """A study's results. `print` shows its tables."""

    _document: Document = field(repr=False)
    _record: dict[str, Any] = field(repr=False)
    fitted: int = 0
    reused: int = 0
    warnings: tuple[str, ...] = ()

    @property
    def results(self) -> pd.DataFrame:
        """A row per data set and model."""
        return pd.DataFrame(self._record["results"])

    @property
    def pairs(self) -> pd.DataFrame:
        """Wins, draws, losses and p-values, a row per pair of models."""
        return pd.DataFrame(self._record["pairs"])

    @property
    def verdicts(self) -> pd.DataFrame:
        return pd.DataFrame(self._record["verdicts"])

    @property
    def failures(self) -> list[str]:
        return list(self._document.failures)

    def to_dict(self) -> dict[str, Any]:
        """What `--format json` prints."""
        return self._record | {"fitted": self.fitted, "reused": self.reused}

    def to_markdown(self) -> str:
        return text.markdown(self._document)

    def to_latex(self) -> str:
        """The tables, as booktabs floats."""
        return "\n".join(latex.latex_table(t) for t in self._document.tables if not t.page_only)

    def write(self, folder: str | os.PathLike[str]) -> None:
        """Write Markdown, CSV, JSON, LaTeX, plots and the HTML page."""
        write_report(self._document, self._record, Path(folder))

    def __str__(self) -> str:
        tables = (t for t in self._document.tables if not (t.detail or t.page_only))
        return "\n\n".join("\n".join(map(str, terminal.table_lines(t, 80))) for t in tables)


def render(plan: Plan, store: Store, fitted: int, reused: int, warnings: list[str]) -> Report:
    results = Results(plan, store.get)
    document = build(results)
    return Report(document, as_record(results, document), fitted, reused, tuple(warnings))


def stored_report(name: str | None, folder: Path) -> Report:
    """The latest study of that name, or the latest of all. Needs neither data nor models."""
    with Store(folder, create=False) as store:
        if not (names := store.names()):
            raise InputError(f"{folder} holds no study yet. Run `nnn compare` first.")
        if name is not None and name not in names:
            raise unknown("stored study", name, names)
        plan = Plan.model_validate_json(store.latest_plan(name or names[0]))
        keys = {key for s in plan.series for runs in s.keys.values() for run in runs for key in run}
        return render(plan, store, 0, len(keys - store.lacking(keys)), [])
