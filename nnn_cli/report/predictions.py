"""Every stored test prediction of a study, read one fit at a time."""

import csv
import io
import json
from collections.abc import Iterable, Iterator
from itertools import repeat

import numpy as np
import pandas as pd

from nnn_cli.analysis.results import Results
from nnn_cli.arrays import Array
from nnn_cli.report.document import encodable
from nnn_cli.report.formats.text import csv_rows, inert
from nnn_cli.report.frames import Placed, all_fits

_KEYS = ["dataset", "model", "run", "fold"]


class PredictionTable:
    """Runs, folds and rows count from 1, and `row` is the row's number in its file."""

    def __init__(self, results: Results) -> None:
        self._results, facts = results, results.plan.datasets
        self._classes = list(
            dict.fromkeys(label for one in facts.values() for label in one.classes)
        )
        self._row_numbers = {name: one.row_numbers for name, one in facts.items()}
        self.columns = [*_KEYS, "row", "truth", "prediction", *(f"p_{c}" for c in self._classes)]

    def _arrays(self, placed: Placed, labels: Array) -> list[Array | None]:
        """The columns after the keys. None stands for a class that has no probability."""
        fit = placed.fit
        shares = (
            {}
            if fit.probabilities is None
            else dict(zip(fit.classes, fit.probabilities.T, strict=True))
        )
        rows = self._row_numbers[placed.dataset][fit.test]
        return [rows, labels[fit.truth], labels[fit.predicted], *map(shares.get, self._classes)]

    def _rows(
        self, placed: Placed, keys: Iterable[object], labels: list[str]
    ) -> Iterator[tuple[object, ...]]:
        arrays = self._arrays(placed, np.array(labels, dtype=object))
        cells = [repeat(None) if array is None else array.tolist() for array in arrays]
        return zip(*map(repeat, keys), *cells, strict=False)

    def csv_pieces(self) -> Iterator[str]:
        yield csv_rows([self.columns])
        for placed in all_fits(self._results):
            keys = [
                inert(encodable(placed.dataset)),
                inert(encodable(placed.model)),
                placed.run,
                placed.fold,
            ]
            rows = self._rows(placed, keys, [str(inert(label)) for label in placed.fit.classes])
            csv.writer(text := io.StringIO(), lineterminator="\n").writerows(rows)
            yield text.getvalue()

    def json_pieces(self) -> Iterator[str]:
        yield "["
        for place, placed in enumerate(all_fits(self._results)):
            rows = self._rows(placed, placed.keys.values(), placed.fit.classes)
            records = json.dumps([dict(zip(self.columns, row, strict=True)) for row in rows])
            yield (",\n" if place else "") + records[1:-1]
        yield "]\n"

    def frame(self) -> pd.DataFrame:
        parts: list[list[Array]] = []
        for placed in all_fits(self._results):
            n_rows, labels = len(placed.fit.test), np.array(placed.fit.classes, dtype=object)
            keys = [
                np.full(n_rows, key, object if isinstance(key, str) else int)
                for key in placed.keys.values()
            ]
            arrays = self._arrays(placed, labels)
            parts.append([*keys, *(np.full(n_rows, np.nan) if a is None else a for a in arrays)])
        columns = map(np.concatenate, zip(*parts, strict=True))
        return pd.DataFrame(dict(zip(self.columns, columns, strict=False)), columns=self.columns)
