"""A user's file and the modules beside it that it imports, as text.

Workers import this text rather than the files, so they need no shared disk, and an edit during a
run cannot reach results that are stored under the old digest.
"""

import hashlib
import importlib
import importlib.abc
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import ModuleType
from typing import Any

from nnn_cli.errors import InputError, describe_error, unknown
from nnn_cli.files import relative
from nnn_cli.usercode.imports import SourceFile, gather, installed_in, module_file
from nnn_cli.usercode.libraries import is_library

MODEL_MODULE, _HELPER = "_users_model", "_users_helper"


@dataclass(frozen=True)
class UserCode:
    main: str
    modules: dict[str, SourceFile] = field(hash=False)
    root: str  # the folder that imports start from
    place: str  # that folder, seen from where the command runs

    @classmethod
    def read(cls, path: Path, root: Path | None = None, name: str = MODEL_MODULE) -> "UserCode":
        folder = (root or path.parent).resolve()
        modules = gather(name, path.resolve(), lambda other: _own_file(other, folder))
        return cls(name, modules, str(folder), relative(folder))

    @classmethod
    def of_file(cls, path: Path) -> "UserCode":
        """For a measure or a resampling, whose module must not be taken for a model's."""
        try:
            return cls.read(path, name=_HELPER)
        except (OSError, SyntaxError, ValueError) as error:
            raise InputError(f"Cannot load {relative(path)}: {describe_error(error)}") from None

    @classmethod
    def named(cls, module: str, root: Path) -> "UserCode | None":
        path = _own_file(module, root)
        return cls.read(path, root, module) if path else None

    @cached_property
    def identity(self) -> str:
        """Equal files in two folders are two models, since each may load what lies beside it."""
        texts = sorted((name, source.text) for name, source in self.modules.items())
        return hashlib.sha256(repr([self.place, texts]).encode()).hexdigest()

    def load(self) -> ModuleType:
        if not any(isinstance(f, _Importer) and f.code == self for f in sys.meta_path):
            unload()
            _Importer(self).install()
        return importlib.import_module(self.main)

    def find(self, name: str) -> Callable[..., Any]:
        """A function or class of the file. Unlike `load`, this leaves no module imported, so it
        is safe in the user's own process and beside a model."""
        file = relative(self.modules[self.main].path)
        if self.identity not in _already_run:
            hidden = {one: sys.modules.pop(one) for one in self.modules if one in sys.modules}
            importer = _Importer(self)
            try:
                importer.install()
                _already_run[self.identity] = sys.modules[self.main]
            except (Exception, SystemExit) as error:
                raise InputError(f"Cannot load {file}: {describe_error(error)}") from None
            finally:
                importer.uninstall()
                sys.modules.update(hidden)
        offered: dict[str, Callable[..., Any]] = {
            key: item for key, item in vars(_already_run[self.identity]).items() if callable(item)
        }
        if name not in offered:
            raise unknown(f"function in {file}", name, offered)
        return offered[name]

    def copies(self, named: str) -> dict[str, str]:
        """The texts, by their paths beside the file as the user `named` it."""
        return {
            str(Path(named).parent / relative(source.path, self.root)): source.text
            for source in self.modules.values()
        }


_already_run: dict[str, ModuleType] = {}


def unload() -> None:
    """Forget the user's code that was loaded last, with what it added to the import path."""
    for finder in list(sys.meta_path):
        if isinstance(finder, _Importer):
            finder.uninstall()


def _own_file(name: str, root: Path) -> Path | None:
    """Libraries are left out: following their imports would take minutes."""
    package = name.partition(".")[0]
    if package == "nnn_cli" or package in installed_in(root):
        return None
    return module_file(name, root)


class _Importer(importlib.abc.MetaPathFinder, importlib.abc.Loader):
    def __init__(self, code: UserCode) -> None:
        self.code = code
        self._added_paths: list[str] = []
        self._added_modules = set(code.modules)

    def install(self) -> None:
        paths, modules = list(sys.path), set(sys.modules)
        sys.meta_path.insert(0, self)
        sys.path.append(self.code.root)  # for what it imports by a computed name
        try:
            importlib.import_module(self.code.main)
        finally:
            self._added_paths = [path for path in sys.path if path not in paths]
            for name in sys.modules.keys() - modules:
                file = vars(sys.modules[name]).get("__file__")
                if file and not is_library(file):
                    self._added_modules.add(name)

    def uninstall(self) -> None:
        sys.meta_path.remove(self)
        sys.path[:] = [path for path in sys.path if path not in self._added_paths]
        for name in self._added_modules:
            sys.modules.pop(name, None)

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        source = self.code.modules.get(name)
        holds_others = any(other.startswith(f"{name}.") for other in self.code.modules)
        if source is None and not holds_others:
            return None
        if source is None:  # a folder without __init__.py
            spec = ModuleSpec(name, None, is_package=True)
        else:
            is_package = source.path.endswith("__init__.py")
            spec = ModuleSpec(name, self, origin=source.path, is_package=is_package)
            spec.has_location = True
        if spec.submodule_search_locations is not None:
            spec.submodule_search_locations.append(str(Path(self.code.root, *name.split("."))))
        return spec

    def exec_module(self, module: ModuleType) -> None:
        source = self.code.modules[module.__name__]
        exec(compile(source.text, source.path, "exec"), vars(module))
