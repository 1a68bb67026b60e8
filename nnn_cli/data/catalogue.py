"""The catalogue of named data sets: `datasets.yaml`, `catalogues/`, and users' files."""

import re
from collections.abc import Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import Annotated, Literal, Self
from urllib.parse import unquote

from pydantic import Field, model_validator

from nnn_cli.errors import InputError, unknown
from nnn_cli.options import Reading
from nnn_cli.schema import Names, Record, checked, matching, read_yaml

_FILE_KEYS = ("file", "test", "splits", "tuning_splits")
_AT_A_COMMIT = re.compile(r"https://raw\.githubusercontent\.com/([^/]+/[^/]+)/([0-9a-f]{40}/.+)")


class File(Record):
    """A local `path`, or URLs in order of preference; `archive.zip#member` names a member."""

    url: Names = []
    """Its address, or several in order of preference. Write `archive.zip#name` for a file inside a
    zip, if the checksum is that of the inner file.
    """
    sha256: Annotated[str, matching("[0-9a-f]{64}", "give 64 lower-case hex digits")] | None = None
    """Its checksum, which a `url` needs."""
    path: Path | None = None
    """A local file, in place of a `url`."""
    member: str = ""
    """The file to read inside a zip, if the checksum is that of the zip."""
    folder: str = ""
    """The subfolder in which a mirror holds it."""

    @model_validator(mode="after")
    def _has_one_origin(self) -> Self:
        if bool(self.url) == bool(self.path) or (self.url and not self.sha256):
            raise ValueError("give either `path`, or `url` with `sha256`")
        return self

    @property
    def name(self) -> str:
        """The upstream name, under which a mirror holds it."""
        if self.path:
            return self.path.name
        name = Path(unquote(self.url[0].rpartition("#")[2].partition("?")[0])).name
        return name if name.strip(".") else "data"


class Entry(Record):
    file: File
    """The data."""
    test: File | None = None
    """The test rows, if they are in a file of their own."""
    split: bool = True
    """`false` joins the test file to the rest."""
    splits: File | None = None
    """A file that lists the data set's own folds."""
    tuning_splits: File | None = None
    """Another such file, of the rows on which a paper chose its settings."""
    folds: int | None = Field(default=None, ge=2)
    """The number of folds of its published cross-validation."""
    read: Reading = Reading()
    """How the files are read, with the same keys as in a study file."""
    shape: tuple[int, int, int] | None = None
    """Its rows, attributes and classes, which are checked."""
    suites: Names = []
    """The suites that it belongs to."""
    known_as: Names = []
    """The names that papers give it. Letter case, spaces and punctuation do not matter."""
    altered: bool = False
    """Whether it is recoded or subsampled, so that a paper's name is not enough to match it."""
    credit: str = ""
    """Who made the data."""
    reference: Literal["", "uci", "fernandez2014"] = ""
    """The collection that a methods section cites for it: `uci` or `fernandez2014`."""
    licence: str = ""
    """Its licence."""
    note: str = ""
    """Text that `nnn datasets` shows."""
    caveat: str = ""
    """Text that every report on the data set repeats."""

    @property
    def files(self) -> list[File]:
        return [file for key in _FILE_KEYS if (file := getattr(self, key))]


class _CatalogueFile(Record):
    format: Literal[1] = 1
    locations: dict[str, str] = {}  # "{name}" in a URL stands for these
    datasets: dict[str, Entry]


def _with_second_sources(urls: list[str]) -> list[str]:
    """GitHub limits anonymous downloads, so a file at a commit there is also sought on a CDN."""
    copies = [
        f"https://cdn.jsdelivr.net/gh/{found[1]}@{found[2]}"
        for url in urls
        if (found := _AT_A_COMMIT.fullmatch(url))
    ]
    return list(dict.fromkeys([*urls, *copies]))


def _read(path: Path) -> dict[str, Entry]:
    content = checked(_CatalogueFile, read_yaml(path), path)

    def located(file: File | None) -> File | None:
        if file is None:
            return None
        if file.path:
            return file.model_copy(update={"path": path.parent / file.path})
        urls = file.url
        for short, long in content.locations.items():
            urls = [url.replace(f"{{{short}}}", long) for url in urls]
        return file.model_copy(update={"url": _with_second_sources(urls)})

    entries = {}
    for name, entry in content.datasets.items():
        files = {key: located(getattr(entry, key)) for key in _FILE_KEYS}
        entries[name] = entry.model_copy(update=files)
    return entries


@cache
def built_in() -> dict[str, Entry]:
    here = Path(__file__)
    installed = here.with_name("datasets.yaml")
    entries = _read(installed if installed.exists() else here.parents[2] / "datasets.yaml")
    for path in sorted(here.parent.glob("catalogues/*.yaml")):
        entries |= _read(path)
    return entries


class Catalogue:
    """The built-in entries, with those of the given files on top. Letter case is ignored."""

    def __init__(self, paths: Sequence[Path] = ()) -> None:
        self._users = {name: entry for path in paths for name, entry in _read(path).items()}

    @cached_property
    def entries(self) -> dict[str, Entry]:
        return built_in() | self._users

    def _among(self, name: str) -> dict[str, Entry]:
        """No built-in name has a full stop, so a user's file need not wait for them to be read."""
        return self._users if "." in name else self.entries

    def get(self, name: str) -> Entry | None:
        return self._among(name).get(name)

    def __contains__(self, name: str) -> bool:
        return name.casefold() in map(str.casefold, self._among(name))

    def is_built_in(self, name: str) -> bool:
        return name in self._among(name) and name not in self._users

    def name(self, given: str) -> str:
        if given not in self:
            error = unknown("data set", given, self.entries)
            raise InputError(f"{error} It is no file either. `nnn datasets` lists the names.")
        return {name.casefold(): name for name in self._among(given)}[given.casefold()]

    def known_as(self, printed: str) -> list[str]:
        """The entries that a paper may mean by this name."""

        def plain(name: str) -> str:
            return re.sub(r"[\W_]+", "", name).casefold()

        return [
            name
            for name, entry in self.entries.items()
            if plain(printed) in map(plain, [name, *entry.known_as])
        ]

    def suite(self, name: str) -> list[str]:
        members = [
            member
            for member, entry in self.entries.items()
            if name.casefold() in map(str.casefold, entry.suites)
        ]
        if not members:
            raise unknown("suite", name, (s for e in self.entries.values() for s in e.suites))
        return members
