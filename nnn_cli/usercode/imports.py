"""Following a module's import statements, without running them."""

import ast
import importlib.util
import re
import tokenize
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple


class SourceFile(NamedTuple):
    path: str
    text: str


def installed_in(root: Path) -> dict[str, list[Path]]:
    """The top-level modules that installers put in a folder, and the folders of their metadata."""
    try:
        return _installed_in(root, root.stat().st_mtime_ns)
    except OSError:
        return {}


@cache
def _installed_in(root: Path, changed: int) -> dict[str, list[Path]]:
    """`changed` renews the cache, since a notebook's process outlives an upgrade."""
    found: dict[str, list[Path]] = {}
    for record in root.glob("*.dist-info/RECORD"):
        listing = record.read_text(encoding="utf-8", errors="replace")
        for module in set(re.findall(r"^(\w+)(?:/|\.py,|\.[\w.-]*(?:so|pyd),)", listing, re.M)):
            found.setdefault(module, []).append(record.parent)
    found.pop("__pycache__", None)
    return found


def module_file(name: str, root: Path) -> Path | None:
    stem = root.joinpath(*name.split("."))
    for path in (stem / "__init__.py", Path(f"{stem}.py")):
        if path.is_file():
            return path
    return None


def gather(name: str, path: Path, find: Callable[[str], Path | None]) -> dict[str, SourceFile]:
    """A module, and all that it imports, directly or not, among those that `find` has."""
    found: dict[str, SourceFile] = {}
    waiting = [(name, path)]
    while waiting:
        name, path = waiting.pop()
        if name in found:
            continue
        with tokenize.open(path) as file:
            found[name] = SourceFile(str(path), file.read())
        package = name if path.name == "__init__.py" else name.rpartition(".")[0]
        for other in (package, *_imported(found[name], package)):
            if other and other not in found and (other_path := find(other)):
                waiting.append((other, other_path))
    return found


def imports_package(source: SourceFile, *packages: str) -> bool:
    """Anywhere in the file, even inside a function."""
    for node in ast.walk(ast.parse(source.text, source.path)):
        names = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
        if isinstance(node, ast.ImportFrom) and not node.level:
            names = [node.module or ""]
        if any(name.partition(".")[0] in packages for name in names):
            return True
    return False


@cache
def _imported(source: SourceFile, package: str) -> list[str]:
    return list(_names(ast.parse(source.text, source.path), package))


def _names(node: ast.AST, package: str) -> Iterator[str]:
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        base = importlib.util.resolve_name("." * node.level + (node.module or ""), package)
        yield base
        yield from (f"{base}.{alias.name}" for alias in node.names)
    is_never_run = isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"
    for child in getattr(node, "orelse", []) if is_never_run else ast.iter_child_nodes(node):
        if not isinstance(child, ast.expr):  # an expression holds no import statement
            yield from _names(child, package)
