"""Messages and progress, on stderr."""

import re
import sys
import textwrap
from collections.abc import Callable, Sequence
from datetime import timedelta
from time import monotonic

from rich.console import Console
from rich.progress import BarColumn, DownloadColumn, Progress, TextColumn
from rich.prompt import Confirm

from nnn_cli.errors import count
from nnn_cli.observer import Observer

_LOG_EVERY = 10.0  # seconds, when there is no terminal
_WORTH_TELLING = 2.0  # seconds left
errors = Console(stderr=True, markup=False, highlight=False, emoji=False)


def say(text: str, style: str = "") -> None:
    """Wrapped for a terminal; one line for a log."""
    text = re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text)
    if errors.is_terminal:
        text = textwrap.fill(text, errors.width, break_long_words=False, break_on_hyphens=False)
    errors.print(text, style=style, soft_wrap=True)


def _clock(seconds: float) -> str:
    return str(timedelta(seconds=round(seconds))).removeprefix("0:")


class Display(Observer):
    """A study's observer: a bar on a terminal, plain lines anywhere else."""

    def __init__(self) -> None:
        self._bar: Progress | None = None
        self._file = ""
        self._warned: set[str] = set()

    def note(self, text: str) -> None:
        say(text, "dim")

    def warn(self, text: str) -> None:
        if text not in self._warned:
            self._warned.add(text)
            say(f"Warning: {text}", "yellow")

    def _show_bar(self, total: float | None, *more: DownloadColumn) -> None:
        self.ended()
        if errors.is_terminal:
            label = TextColumn("{task.description}", markup=False)
            self._bar = Progress(BarColumn(20), label, *more, console=errors, transient=True)
            self._bar.add_task("", total=total)
            self._bar.start()

    def _move_bar(self, done: float, text: str) -> None:
        if self._bar:
            self._bar.update(self._bar.task_ids[0], completed=done, description=text)

    def transferred(self, name: str, done: int, total: int | None) -> None:
        if name != self._file:
            self._file = name
            self._show_bar(total, DownloadColumn())
            if not self._bar:
                self.note(f"Downloading {name}.")
        self._move_bar(done, name[:30])

    def started(self, n_fits: int, n_reused: int) -> None:
        self._n_fits, self._n_done = n_fits, 0
        self._began = self._logged = monotonic()
        self.note(f"{count(n_fits, 'fit')} to run, {n_reused:,} in the store.")
        self._show_bar(n_fits)
        self._move_bar(0, "starting")

    def fitted(
        self, model: str, dataset: str, failure: str | None, seconds_left: float | None
    ) -> None:
        now = monotonic()
        self._n_done += 1
        if failure:
            self.warn(f"A fit of {model} on {dataset} failed; the others go on.")
        text = f"{self._n_done:,}/{self._n_fits:,} fits, {_clock(now - self._began)} so far"
        if seconds_left and seconds_left >= _WORTH_TELLING:
            text += f", about {_clock(seconds_left)} left"
        self._move_bar(self._n_done, text)
        if not self._bar and now - self._logged >= _LOG_EVERY:
            self._logged = now
            self.note(f"{text}; at {dataset}.")

    def ended(self) -> None:
        if self._bar:
            self._bar.stop()
            self._bar = None


def exit_on(failures: Sequence[str]) -> None:
    for failure in failures:
        say(f"Error: {failure}", "red")
    if failures:
        sys.exit(1)


def consent(is_given: bool) -> Callable[[list[str]], bool]:
    """To run someone else's code. Only a terminal is asked."""

    def ask(code: list[str]) -> bool:
        if is_given or not (sys.stdin and sys.stdin.isatty()):
            if is_given:
                say(f"Running the archive's code: {', '.join(code)}.", "dim")
            return is_given
        say(f"This runs the archive's code, which could do anything: {', '.join(code)}.", "yellow")
        return Confirm.ask("Run it?", default=False, console=errors)

    return ask
