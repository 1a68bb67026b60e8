"""Python source that a model depends on: finding it, hashing it, and importing it elsewhere."""

import ast
import hashlib
import importlib
import importlib.abc
import importlib.util
import re
import site
import sys
import tokenize
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import ModuleType
from typing import Any

_PACKAGE_PARENT = Path(__file__).parents[2]


def _imported(tree: ast.AST, package: str) -> Iterator[str]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = importlib.util.resolve_name("." * node.level + (node.module or ""), package)
            yield from (base, *(f"{base}.{alias.name}" for alias in node.names))


def _package_of(name: str, path: Path) -> str:
    return name if path.name == "__init__.py" else name.rpartition(".")[0]


def _is_ours(name: str) -> bool:
    return name.partition(".")[0] == "nnn_cli"


@cache
def installed_in(root: Path) -> frozenset[str]:
    """The top-level modules that an installer put in a folder, whatever the folder's name."""
    records = b"\n".join(path.read_bytes() for path in root.glob("*.dist-info/RECORD"))
    return frozenset(re.findall(r"^\w+", records.decode(errors="replace"), re.MULTILINE))


def _find(name: str, root: Path) -> Path | None:
    """A module's file. Libraries are left out: following their imports would take minutes."""
    if not _is_ours(name) and name.partition(".")[0] in installed_in(root):
        return None
    stem = root.joinpath(*name.split("."))
    return next((p for p in (stem / "__init__.py", Path(f"{stem}.py")) if p.is_file()), None)


def _gather(name: str, path: Path, root: Path, *, ours: bool = False) -> dict[str, tuple[str, str]]:
    """The path and text of a module and of all under `root` that it imports, directly or not."""
    found: dict[str, tuple[str, str]] = {}
    waiting = [(name, path)]
    while waiting:
        name, path = waiting.pop()
        if name in found or name == "nnn_cli":  # our __init__ names the whole package
            continue
        with tokenize.open(path) as file:
            found[name] = (str(path), file.read())
        package = _package_of(name, path)
        imported = _imported(ast.parse(found[name][1], str(path)), package)
        names = filter(_is_ours, imported) if ours else [*imported, package]
        waiting += [(other, at) for other in names if other and (at := _find(other, root))]
    return found


@cache
def own_digest(module: str) -> str:
    """Of one of our modules and its imports. Comments, docstrings and layout do not count."""
    digest = hashlib.sha256()
    path = _find(module, _PACKAGE_PARENT)
    assert path
    for name, (_, text) in sorted(_gather(module, path, _PACKAGE_PARENT, ours=True).items()):
        tree = ast.parse(text)
        for node in ast.walk(tree):
            documented = isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef)
            if documented and ast.get_docstring(node):  # type: ignore[arg-type]
                del node.body[0]  # type: ignore[attr-defined]
        digest.update(f"{name}\n{ast.dump(tree)}".encode())
    return digest.hexdigest()


@dataclass(frozen=True, eq=False)
class UserCode(importlib.abc.MetaPathFinder, importlib.abc.Loader):
    """A user's file and the modules beside it that it imports, as text.

    Workers import this text rather than the files, so they need no shared disk, and an edit
    during a run cannot reach results that are stored under the old digest.
    """

    main: str
    modules: dict[str, tuple[str, str]]

    @classmethod
    def read(cls, path: Path, root: Path | None = None, name: str = "_nnn_model") -> "UserCode":
        modules = _gather(name, path.resolve(), (root or path.parent).resolve())
        return cls(name, {n: m for n, m in modules.items() if not _is_ours(n)})

    @classmethod
    def named(cls, module: str, root: Path) -> "UserCode | None":
        path = None if _is_ours(module) else _find(module, root)
        return cls.read(path, root, module) if path else None

    @property
    def digest(self) -> str:
        """It also covers what the code imports from uninstalled folders on `sys.path`."""
        installed = (sys.prefix, sys.base_prefix, site.getusersitepackages())
        roots = [Path(entry) for entry in sys.path if not entry.startswith(installed)]
        found = dict(self.modules)
        for name, (path, text) in self.modules.items():
            for other in _imported(ast.parse(text), _package_of(name, Path(path))):
                if other in found or _is_ours(other):
                    continue
                for root in roots:
                    if at := _find(other, root):
                        found = _gather(other, at, root) | found
        texts = sorted((name, text) for name, (_, text) in found.items())
        return hashlib.sha256(repr(texts).encode()).hexdigest()

    def load(self) -> ModuleType:
        active = next((f for f in sys.meta_path if isinstance(f, UserCode)), None)
        if active is None or (active.main, active.modules) != (self.main, self.modules):
            if active:
                sys.meta_path.remove(active)
                for name in active.modules:
                    sys.modules.pop(name, None)
            sys.meta_path.insert(0, self)
        return importlib.import_module(self.main)

    def find_spec(self, name: str, path: Any, target: Any = None) -> ModuleSpec | None:
        if name not in self.modules:
            folder = any(other.startswith(f"{name}.") for other in self.modules)
            return ModuleSpec(name, None, is_package=True) if folder else None
        file = self.modules[name][0]
        spec = ModuleSpec(name, self, origin=file, is_package=file.endswith("__init__.py"))
        spec.has_location = True
        return spec

    def exec_module(self, module: ModuleType) -> None:
        path, text = self.modules[module.__name__]
        exec(compile(text, path, "exec"), vars(module))
