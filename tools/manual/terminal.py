"""What a terminal shows of some commands, without what would differ on the next run."""

import os
import re

import pexpect
import pyte

_WIDTH, _HEIGHT = 80, 500
# The pages already fill the cores, so each command gets one.
SETTINGS = {"NNN_OFFLINE": "1", "MPLBACKEND": "agg", "LOKY_MAX_CPU_COUNT": "1"}
_TERMINAL = {"TERM": "xterm", "COLUMNS": str(_WIDTH), "PYTHONUTF8": "1"}
_COMPILING = re.compile(r"^Compiling the kernels.*?once\.\n", re.MULTILINE | re.DOTALL)
_PROGRESS = re.compile(r"^[\d,]+ fits? to run, [\d,]+ in the store\.\n", re.MULTILINE)
_DATE = re.compile(r"\d{4}-\d\d-\d\d \d\d:\d\d")
_PYTHON = re.compile(r"(?<=Python\s)3\.\d+\.\d+")


def _without_seconds(text: str) -> str:
    """An ellipsis takes the place of each time in a table's column of seconds."""
    lines, column = [], None
    for line in text.split("\n"):
        if heading := re.search(r"(?<=  )Seconds(?=  |$)", line):
            column = slice(*heading.span())
        elif not line:
            column = None
        elif column and re.fullmatch(r" *\d+\.\d+", line[column]):
            line = line[: column.start] + "…".rjust(len("Seconds")) + line[column.stop :]
        lines.append(line)
    return "\n".join(lines)


def steady(text: str, *, progress: bool = False) -> str:
    text = _COMPILING.sub("", text if progress else _PROGRESS.sub("", text))
    return _PYTHON.sub("…", _DATE.sub(lambda date: "…".ljust(len(date[0])), _without_seconds(text)))


def shown_by(commands: str) -> tuple[str, int]:
    """The screen once they have ended, and their exit status."""
    shell = pexpect.spawn(
        "bash",
        ["-e", "-o", "pipefail", "-c", commands],
        env=os.environ | _TERMINAL,
        dimensions=(_HEIGHT, _WIDTH),
        timeout=None,
    )
    screen = pyte.Screen(_WIDTH, _HEIGHT)
    pyte.ByteStream(screen).feed(shell.read())
    shell.close()
    return "\n".join(line.rstrip() for line in screen.display), shell.exitstatus
