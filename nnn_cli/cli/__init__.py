"""The `nnn` command: parse, call, render. Heavy packages are imported inside the commands."""

import atexit
import errno
import gc
import io
import os
import signal
import sys
from contextlib import suppress
from typing import Annotated, NoReturn

import typer

from nnn_cli.cli import analysis, data, experiments, handing_over, models, store
from nnn_cli.cli.console import say
from nnn_cli.cli.help import Command, CommandGroup
from nnn_cli.errors import InputError
from nnn_cli.version import __version__

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO)

app = typer.Typer(
    cls=CommandGroup, add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False
)
for _command in (
    experiments.reproduce,
    experiments.compare,
    experiments.train,
    experiments.sweep,
    store.report,
    handing_over.pack,
    handing_over.verify,
    handing_over.diff,
    analysis.stats,
    analysis.predictions,
    data.predict,
    models.models,
    data.datasets,
    data.fetch,
    data.folds,
):
    app.command(cls=Command)(_command)
app.add_typer(store.app, name="store")


def _show_version(asked: bool) -> None:
    if asked:
        print(f"nnn {__version__}")
        raise typer.Exit


@app.callback()
def _about(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """Replicate classifier benchmarks, and put your own model and data in the same table."""


def _interrupt(*_: object) -> None:
    """Only once. `timeout` signals twice, which could leave a worker running and waited for."""
    signal.signal(signal.SIGTERM, lambda *_: None)
    raise KeyboardInterrupt


def _fail(message: str) -> NoReturn:
    for line in message.splitlines():  # a study's mistakes come one to a line
        say(f"Error: {line}", "red")
    sys.exit(2)


def _discard_output() -> None:
    """Or Python would try to flush it once more on its way out."""
    with suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _run() -> None:
    try:
        app(prog_name="nnn")
    finally:
        sys.stdout.flush()  # a full disk shows only now


def main() -> None:
    signal.signal(signal.SIGTERM, _interrupt)  # a batch system's time limit
    atexit.register(gc.freeze)  # or Python searches all its libraries for garbage on its way out
    gc.set_threshold(10_000)  # Python's default searches the loaded fits for garbage too often
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            to_file = stream is sys.stdout and not stream.isatty()
            stream.reconfigure(encoding="utf-8" if to_file else None, errors="replace")
    try:
        _run()
    except InputError as error:
        _fail(str(error))
    except MemoryError:
        _fail("Out of memory. Use fewer rows or columns, or `nnn train --stream`.")
    except BrokenPipeError:
        _discard_output()
        sys.exit(1)
    except OSError as error:
        if error.errno not in _NO_ROOM:
            raise
        _discard_output()
        _fail(f"Cannot write the output: {error.strerror}. Make room; finished fits are stored.")
    except SystemExit as stop:
        if stop.code == 130:
            say("Stopped. Finished fits are stored; run the same command again to resume.")
        raise
