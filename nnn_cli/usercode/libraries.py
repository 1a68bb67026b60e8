"""Telling installed libraries from the user's own files."""

import os
import site
import sys
import sysconfig
from functools import cache
from pathlib import Path

from nnn_cli.usercode.imports import installed_in


def import_path() -> tuple[Path, ...]:
    return tuple(Path(entry).resolve() for entry in sys.path)


_PATH_AT_START = import_path()  # before any model can change it


@cache
def _library_folders() -> tuple[str, ...]:
    folders = [
        sysconfig.get_path("stdlib"),
        *site.getsitepackages(),
        site.getusersitepackages(),
        str(Path(__file__).parents[1]),
    ]
    return tuple(os.path.realpath(folder) + os.sep for folder in folders)


def is_library(file: str) -> bool:
    """Whether a file belongs to Python, to nnn, or to a package that an installer put in place."""
    path = Path(os.path.realpath(file))
    if str(path).startswith(_library_folders()):
        return True
    for root in _PATH_AT_START:
        if root in path.parents:
            package = path.relative_to(root).parts[0].partition(".")[0]
            if package in installed_in(root):
                return True
    return False
