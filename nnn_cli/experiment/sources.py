"""The data sets of a study, loaded once each."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from nnn_cli.data.dataset import Dataset, Reading
from nnn_cli.data.in_memory import with_roles
from nnn_cli.data.load import Loader, check_columns
from nnn_cli.errors import InputError
from nnn_cli.files import expanded
from nnn_cli.study.experiment import Selection, Setup


@dataclass
class DataSources:
    loader: Loader
    in_memory: Mapping[str, Dataset] = field(default_factory=dict)  # a Python caller's, by name
    only: list[str] = field(default_factory=list)  # what `--quick` keeps
    loaded: dict[str, Dataset] = field(default_factory=dict, init=False)
    _read_by: dict[str, tuple[Reading, str | None]] = field(default_factory=dict, init=False)

    def names(self, selection: Selection) -> list[str]:
        loader = self.loader
        names = [n if n in self.in_memory else loader.canonical(n) for n in selection.datasets]
        for suite in selection.suite:
            names += loader.suite(suite)
        left_out = {n if n in self.in_memory else loader.canonical(n) for n in selection.without}
        names = [name for name in names if name not in left_out]
        if self.only:
            kept = {loader.canonical(name) for name in self.only}
            names = [name for name in names if name in kept]
        return list(dict.fromkeys(names))

    def load(self, source: Setup) -> list[Dataset]:
        names = self.names(source)
        files = [n for n in names if n not in self.loader.catalogue and n not in self.in_memory]
        if source.test and (len(names) != 1 or not files):
            raise InputError("--test needs a single data set, given as a file.")
        for name in names:
            self._load(name, source)
        # Of the reading options, only the group applies to a catalogue's sets.
        own = [self.loaded[name] for name in names if name in files or name in self.in_memory]
        check_columns(source.read.model_copy(update={"group": []}), own)
        check_columns(Reading(group=source.read.group), [self.loaded[name] for name in names])
        return [self.loaded[name] for name in self._small_enough(names, source)]

    def members(self, group: Selection) -> list[str]:
        """Of the loaded data sets. A group that names none stands for all."""
        if not (group.datasets or group.suite):
            group = group.model_copy(update={"datasets": list(self.loaded)})
        names = self.names(group)
        return self._small_enough(names, group)

    def _load(self, name: str, source: Setup) -> None:
        in_catalogue = name in self.loader.catalogue and name not in self.in_memory
        reading = Reading(group=source.read.group) if in_catalogue else source.read
        if name in self.loaded:
            if (reading, source.test) not in (self._read_by[name], (Reading(), None)):
                raise InputError(f"{name} is read in two ways. Give each a name in a catalogue.")
            return
        if name in self.in_memory:
            dataset = with_roles(self.in_memory[name], reading)
        else:
            test = self.loader.folder / expanded(source.test) if source.test else None
            dataset = self.loader.load(name, reading, test)
        self.loaded[name], self._read_by[name] = dataset, (reading, source.test)

    def _small_enough(self, names: list[str], selection: Selection) -> list[str]:
        limit = selection.max_rows
        loaded = [name for name in names if name in self.loaded]
        return [name for name in loaded if not limit or len(self.loaded[name].y) <= limit]
