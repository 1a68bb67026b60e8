"""What a model really loaded while it ran: the user's files, and installed packages."""

import hashlib
import os
import re
import sys
from importlib import metadata
from pathlib import Path

from nnn_cli.experiment.key import digest
from nnn_cli.files import portable
from nnn_cli.learners.contract import Learner
from nnn_cli.schema import Record
from nnn_cli.usercode.imports import installed_in
from nnn_cli.usercode.libraries import import_path, is_library

_CHANGED = "changed"  # no file has this digest, so such a fit is never reused
_UNWATCHED = ("nnn_cli", "__main__")


class Package(Record):
    version: str
    files: str  # a digest, since reinstalling one's own package need not change its version


class Dependencies(Record):
    files: dict[str, str] = {}  # digests, by their paths from where the command runs
    packages: dict[str, Package] = {}  # by the name that is imported
    place: str = ""  # elsewhere, the same import could find other files

    @property
    def digest(self) -> str:
        return digest(self.model_dump())[:16]

    def is_still_true(self, learner: Learner) -> bool:
        if self.files and self.place != place_of(learner, import_path()):
            return False
        path = import_path()
        same_files = all(file_digest(file) == then for file, then in self.files.items())
        return same_files and all(installed(n, path) == then for n, then in self.packages.items())


def place_of(learner: Learner, path: tuple[Path, ...]) -> str:
    return digest(learner.process_key, [portable(str(folder)) for folder in path])


def file_digest(path: str) -> str:
    try:
        return hashlib.sha256(Path(path).read_bytes()).hexdigest()[:16]
    except OSError:
        return ""


def installed(module: str, path: tuple[Path, ...]) -> Package | None:
    """The distributions that provide a top-level module."""
    for root in path:
        if folders := installed_in(root).get(module):
            return _package(folders)
    return None


def _package(folders: list[Path]) -> Package:
    versions, sources = [], []
    for folder in sorted(folders):
        distribution = metadata.PathDistribution(folder)
        found = re.search(r"^Version: (.*)", distribution.read_text("METADATA") or "", re.M)
        versions.append(found[1].strip() if found else "")
        sources += re.findall(r"^\w.*\.py,.*", distribution.read_text("RECORD") or "", re.M)
    return Package(version=" ".join(versions), files=digest(sorted(sources))[:16])


class DependencyRecorder:
    """Records what this process loads from now on. It cannot be stopped."""

    def __init__(self) -> None:
        self._path = import_path()
        self._modules_at_start = _top_level_modules()
        self._files: dict[str, str] = {}
        self._packages: dict[str, Package | None] = {}
        self._digesting = False
        sys.dont_write_bytecode = True
        sys.addaudithook(self._audit)

    def dependencies(self, learner: Learner) -> Dependencies:
        for module in _top_level_modules() - self._packages.keys():
            self._packages[module] = installed(module, self._path)
            if self._packages[module] is None and module not in self._modules_at_start:
                self._note_unlisted(module)
        sent = {source.path for source in learner.sources()}  # their text is in the job's key
        files = {
            portable(path): found for path, found in sorted(self._files.items()) if path not in sent
        }
        packages = {name: found for name, found in sorted(self._packages.items()) if found}
        place = place_of(learner, self._path) if files else ""
        return Dependencies(files=files, packages=packages, place=place)

    def versions(self, loaded: Dependencies) -> dict[str, str]:
        """Of the packages that the model brought in, for the provenance."""
        brought = loaded.packages.keys() - self._modules_at_start
        return {name: loaded.packages[name].version for name in sorted(brought)}

    def _audit(self, event: str, arguments: tuple[object, ...]) -> None:
        """However a file of code is loaded, by `import`, `importlib` or `exec`, it is opened."""
        if event == "import" and isinstance(extension := arguments[1], str):
            self._note(extension)
        if event != "open" or not isinstance(arguments[0], str | os.PathLike):
            return
        path = os.fsdecode(arguments[0])
        is_zip = path in sys.path and Path(path).is_file()  # Python lists one that seldom exists
        if (path.endswith(".py") or is_zip) and "r" in str(arguments[1]):
            self._note(path)
        elif path.endswith(".pyc") and "__pycache__" in path and not is_library(path):
            # Python trusts cached bytecode if the source has the same size and the same second.
            raise FileNotFoundError(path)  # so it reads the source

    def _note(self, file: str) -> None:
        path = os.path.realpath(file)
        if self._digesting or is_library(path):
            return
        self._digesting = True  # taking the digest opens the file once more
        try:
            found = file_digest(path)
        finally:
            self._digesting = False
        self._files[path] = found if self._files.get(path, found) == found else _CHANGED

    def _note_unlisted(self, package: str) -> None:
        """A library that no installer recorded has no version, so its files must do."""
        for name, module in list(sys.modules.items()):
            if name.partition(".")[0] == package:
                file = getattr(module, "__dict__", {}).get("__file__")
                if isinstance(file, str) and is_library(file) and not self._is_listed(Path(file)):
                    self._files.setdefault(file, file_digest(file))

    def _is_listed(self, file: Path) -> bool:
        """Whether it is part of an installed package, under whatever name it was imported."""
        roots = [root for root in self._path if root in file.parents]
        return any(file.relative_to(root).parts[0] in installed_in(root) for root in roots)


def _top_level_modules() -> set[str]:
    names = {name for name in list(sys.modules) if "." not in name}
    return names - sys.stdlib_module_names - set(_UNWATCHED)
