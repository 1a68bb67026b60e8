"""Running the examples of a page.

Every `sh` and `python` block runs, and is followed by a marker that shows its output. A block with
a `title` is saved under that name instead. A `console` or `py` block is only shown.

A tutorial runs in one empty folder. On any other page, each section starts in a new copy of
`examples/`, so that no example can rely on another section.
"""

import io
import os
import re
import shutil
import tempfile
from contextlib import redirect_stdout
from functools import cache
from pathlib import Path
from typing import Self

from matplotlib.image import imread

from tools.manual import terminal

ROOT = Path(__file__).parents[2]
MARKER = "<!-- {{{cog"
_PLOTS = ROOT / "docs" / "assets" / "plots"
_LEAST_CHANGE = 1e-4  # in a plot's mean brightness, beyond what another processor could cause
_STEP = re.compile(
    r'^```(?P<language>\w+)(?: title="(?P<title>.*?)")?\n(?P<code>.*?)^```\n|^## ',
    re.MULTILINE | re.DOTALL,
)


def _looks_the_same(first: Path, second: Path) -> bool:
    a, b = imread(first), imread(second)
    return a.shape == b.shape and abs(a - b).mean() < _LEAST_CHANGE


class Page:
    def __init__(self, path: Path, is_check: bool) -> None:
        self._path, self._is_check = path, is_check
        self._text = path.read_text(encoding="utf-8")
        self._is_tutorial = path.parent.name == "tutorials"
        self._steps = list(_STEP.finditer(self._text))
        for step in self._steps:
            if self._runs(step) and not self._text[step.end() :].lstrip().startswith(MARKER):
                raise ValueError(f"This example has no marker for its output:\n{step[0]}")
        self._scratch = tempfile.TemporaryDirectory(prefix="nnn-manual-")
        self._names: dict[str, object] = {"__name__": "__main__"}
        self._due: re.Match[str] | None = None
        os.environ.update(terminal.SETTINGS)
        self._start_afresh()

    @staticmethod
    def _runs(step: re.Match[str]) -> bool:
        return step["language"] in ("sh", "python") and not step["title"]

    def _start_afresh(self) -> None:
        os.chdir(tempfile.mkdtemp(dir=self._scratch.name))
        if not self._is_tutorial:
            place = "examples" if self._path.parent == ROOT else "."
            ignored = shutil.ignore_patterns("results")
            shutil.copytree(ROOT / "examples", place, ignore=ignored, dirs_exist_ok=True)

    def up_to(self, line: int) -> Self:
        """Follow the page down to the marker on this line."""
        while self._steps and self._text.count("\n", 0, self._steps[0].start()) < line:
            step = self._steps.pop(0)
            if step["title"]:
                Path(step["title"]).write_text(step["code"], encoding="utf-8")
            elif self._runs(step):
                self._due = step
            elif not step["language"] and not self._is_tutorial:
                self._start_afresh()
        return self

    def output(self, status: int = 0, *, progress: bool = False) -> str:
        """Of the block above, which must end with this exit status."""
        assert self._due, "There is no example above this marker."
        language, code = self._due["language"], self._due["code"]
        if language == "python":
            with redirect_stdout(io.StringIO()) as printed:
                exec(code, self._names)
            text = printed.getvalue()
        else:
            text, ended_with = terminal.shown_by(code)
            if ended_with != status:
                raise ValueError(f"{code}\n{text.rstrip()}\nIt ended with status {ended_with}.")
        lines = terminal.steady(text, progress=progress).strip("\n").splitlines()
        return "\n".join(["```text", *map(str.rstrip, lines), "```"]) if lines else ""

    def plot(self, file: str, description: str) -> str:
        """One that an example has written. A copy is kept with the manual."""
        made, kept = Path(file), _PLOTS / f"{self._path.stem}-{Path(file).name}"
        if not (kept.exists() and _looks_the_same(made, kept)):
            if self._is_check:
                raise ValueError(f"{kept.relative_to(ROOT)} is stale.")
            shutil.copyfile(made, kept)
        return f"![{description}]({Path(os.path.relpath(kept, self._path.parent)).as_posix()})"


@cache
def page_at(file: str, is_check: bool) -> Page:
    return Page(Path(file), is_check)
