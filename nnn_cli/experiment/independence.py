"""Remembering in the store which tables showed no sign of dependence between their rows."""

import pandas as pd

from nnn_cli.data.dataset import Dataset
from nnn_cli.data.dependence import sign_of_dependence
from nnn_cli.data.dependence.excerpt import Excerpt
from nnn_cli.experiment.key import digest, installation
from nnn_cli.experiment.store import Store
from nnn_cli.schema import Record


class _Passed(Record):
    pass


class IndependenceChecks:
    def __init__(self, store: Store) -> None:
        self._store = store
        self.to_keep: dict[str, Record] = {}

    def __call__(self, dataset: Dataset) -> str | None:
        set_aside = [
            (name, pd.util.hash_pandas_object(column).sum())
            for name, column in Excerpt.of(dataset).set_aside.items()
        ]
        key = digest(
            "independent", dataset.digest, sorted(dataset.dated), set_aside, installation()
        )
        if key in self.to_keep or self._store.note(_Passed, key) is not None:
            return None
        if not (sign := sign_of_dependence(dataset)):
            self.to_keep[key] = _Passed()
        return sign
