"""The data sets of a study, loaded once each."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from nnn_cli.data.checks import named_concerns
from nnn_cli.data.dataset import Dataset
from nnn_cli.data.in_memory import with_roles
from nnn_cli.data.load import Loader, check_options
from nnn_cli.data.new_rows import RowReader
from nnn_cli.data.remote.openml import is_openml
from nnn_cli.errors import InputError
from nnn_cli.files import expanded
from nnn_cli.resampling.resample import n_folds
from nnn_cli.study.experiment import Selection, Setup


@dataclass
class DataSources:
    loader: Loader
    in_memory: Mapping[str, Dataset] = field(default_factory=dict)  # a Python caller's, by name
    only: list[str] = field(default_factory=list)  # what `--quick` keeps
    loaded: dict[str, Dataset] = field(default_factory=dict, init=False)
    _setups: dict[str, list[Setup]] = field(default_factory=dict, init=False)  # that name each
    _cohorts: set[str] = field(default_factory=set, init=False)  # which are not split

    def is_built_in(self, name: str) -> bool:
        is_renamed = name in self.in_memory or name in self.loader.names
        return not is_renamed and self.loader.catalogue.is_built_in(name)

    def is_users(self, name: str) -> bool:
        if name in self.in_memory:
            return not self.in_memory[name].is_public
        source = self.loader.names.get(name, name)
        return not (self.loader.catalogue.is_built_in(source) or is_openml(source))

    def names(self, selection: Selection) -> list[str]:
        loader = self.loader
        names = [n if n in self.in_memory else loader.canonical(n) for n in selection.datasets]
        for suite in selection.suite:
            names += loader.suite(suite)
        left_out = {n if n in self.in_memory else loader.canonical(n) for n in selection.without}
        return [name for name in dict.fromkeys(names) if name not in left_out]

    def load(self, setup: Setup, readers: Sequence[RowReader] = ()) -> list[Dataset]:
        """`readers` are those of the saved models for which the data sets are new cohorts."""
        names, kept = self.names(setup), set(map(self.loader.canonical, self.only))
        if setup.test and (len(names) != 1 or names[0] in self.in_memory):
            raise InputError("--test needs a single data set, given as a file.")
        self._cohorts.update(names if readers else ())
        for name in names:
            self._setups.setdefault(name, []).append(setup)
            if name in kept or not kept:
                self._load(name, setup, readers)
        if self.loaded.keys() >= set(names):  # or an option may be meant for a skipped set
            is_parsed = any(not (self.is_built_in(n) or n in self.in_memory) for n in names)
            check_options(setup.read, [self.loaded[name] for name in names], is_parsed=is_parsed)
        members = [self.loaded[name] for name in self.members(setup) if name in self.loaded]
        for dataset in members:
            if setup.read.time and dataset.times is None:
                raise InputError(f"{dataset.name} has no column for --time. Run it apart.")
        return members

    def members(self, group: Selection) -> list[str]:
        """Of the study's data sets, loaded or skipped. A group that names none stands for all."""
        if not (group.datasets or group.suite):
            group = group.model_copy(update={"datasets": list(self._setups)})
        names = [name for name in self.names(group) if name in self._setups]
        return [name for name in names if not group.max_rows or self._rows(name) <= group.max_rows]

    def warnings(self, name: str) -> list[str]:
        dataset, setups = self.loaded[name], self._setups[name]
        most_folds = max(n_folds(setup, dataset) or 0 for setup in setups)
        found = named_concerns(dataset, None if name in self._cohorts else most_folds)
        if dataset.groups is None and any(setup.read.group for setup in setups):
            found.append(f"{name}: It has no column to group by, so rows are split singly.")
        if not dataset.curated and len({bool(s.read.changed or s.test) for s in setups}) > 1:
            found.append(f"{name}: Every experiment reads it as the first one does.")
        return found

    def _rows(self, name: str) -> int:
        if name in self.loaded:
            return len(self.loaded[name].y)
        entry = self.loader.catalogue.get(self.loader.names.get(name, name))
        return entry.shape[0] if entry and entry.shape else 0

    def _load(self, name: str, setup: Setup, readers: Sequence[RowReader]) -> None:
        first = self._setups[name][0]
        is_alike = (setup.read, setup.test) == (first.read, first.test)
        if name in self.loaded and (is_alike or not (setup.read.changed or setup.test)):
            return
        if name in self.in_memory:
            dataset = with_roles(self.in_memory[name], setup.read)
        else:
            test = self.loader.folder / expanded(setup.test) if setup.test else None
            dataset = self.loader.load(name, setup.read, test, readers)
            dataset = replace(dataset, test_file=setup.test or "")
        known = self.loaded.setdefault(name, dataset)
        if len({(one.digest, one.group_column, one.time_column) for one in (known, dataset)}) > 1:
            raise InputError(f"{name} is read in two ways. Give each a name in a catalogue.")
