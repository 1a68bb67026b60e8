"""Looking after the store."""

from dataclasses import dataclass
from pathlib import Path

from nnn_cli.errors import InputError, some
from nnn_cli.experiment.database import STORE_NAME
from nnn_cli.experiment.store import Store, StoredStudy
from nnn_cli.files import is_file


@dataclass(frozen=True)
class Listed:
    number: int
    name: str
    time: str
    datasets: list[str]
    models: list[str]
    fits: int

    @property
    def content(self) -> str:
        if not self.datasets:
            return ""
        return f"{some(self.models, 3)} on {some(self.datasets, 2)}"


def list_studies(folder: Path) -> list[Listed]:
    """The latest first."""
    with Store(folder, create=False) as store:
        stored = store.fit_keys()

        def listed(study: StoredStudy) -> Listed:
            try:
                plan = store.plan_of(study)
            except InputError:  # it must be listed, or it could not be removed
                return Listed(study.number, f"{study.name} (damaged)", study.time, [], [], 0)
            models = list(dict.fromkeys(series.base for series in plan.series))
            n_fits = len(stored.intersection(plan.all_keys()))
            return Listed(study.number, study.name, study.time, list(plan.datasets), models, n_fits)

        return [listed(study) for study in store.studies()]


def remove_studies(names: list[str], folder: Path) -> int:
    """A name stands for all studies that have it. Their fits stay until the store is pruned."""
    with Store(folder, create=False) as store:
        studies = {study for name in names for study in store.find(name)}
        store.remove(studies)
        return len(studies)


def prune(folder: Path) -> tuple[int, int]:
    """Delete the fits that no stored study uses. Returns how many, and the bytes freed."""
    with Store(folder, create=False) as store:
        size = store.path.stat().st_size
        return store.prune(), max(size - store.path.stat().st_size, 0)


def merge(other: Path, folder: Path) -> tuple[int, int]:
    """Returns how many fits and studies were added. The other store is only read."""
    other = other.parent if other.name == STORE_NAME else other
    if not is_file(other / STORE_NAME):
        raise InputError(f"{other} holds no {STORE_NAME}. Name another results folder.")
    if other.resolve() == folder.resolve():
        raise InputError(f"{other} is this store itself. Name another, or pass --results.")
    with Store(other, create=False) as theirs, Store(folder) as ours:
        return ours.merge(theirs)
