"""The `nnn` command: parse, call, render. Heavy packages are imported inside the commands."""

import os
import signal
import sys
from typing import Annotated

import typer

from nnn_cli import __version__
from nnn_cli.cli import analysis, data, experiments
from nnn_cli.cli.console import say
from nnn_cli.errors import InputError

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)
for _command in (
    experiments.reproduce,
    experiments.compare,
    experiments.train,
    experiments.sweep,
    experiments.report,
    *analysis.COMMANDS,
    data.predict,
    data.datasets,
    data.fetch,
    data.folds,
):
    app.command()(_command)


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
    raise KeyboardInterrupt


def main() -> None:
    signal.signal(signal.SIGTERM, _interrupt)  # a batch system's time limit
    for stream in (sys.stdout, sys.stderr):
        getattr(stream, "reconfigure", dict)(errors="replace")
    try:
        app(prog_name="nnn")
    except InputError as error:
        say(f"Error: {error}", "red")
        sys.exit(2)
    except MemoryError:
        say("Error: Out of memory. Use fewer rows or columns, or `nnn train --stream`.", "red")
        sys.exit(2)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        sys.exit(1)
    except SystemExit as stop:
        if stop.code == 130:
            say("Stopped. Finished fits are stored; run the same command again to resume.")
        raise
