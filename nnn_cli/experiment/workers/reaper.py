"""Ends a worker, and all that it started, once the command has gone.

It runs as a small process of its own, because a worker that is busy in compiled code could not
notice, and a command that gets `kill -9` cannot act. Its input closes when the command ends.
"""

import os
import signal
import sys
from contextlib import suppress


def kill_tree(pid: int) -> None:
    """The worker leads a process group. Descendants that left the group are found by parentage."""
    import psutil

    descendants = []
    with suppress(psutil.Error):
        descendants = psutil.Process(pid).children(recursive=True)
    for process in descendants:
        with suppress(psutil.Error):
            process.kill()
    if sys.platform != "win32":
        with suppress(OSError):
            os.killpg(pid, signal.SIGKILL)
    with suppress(psutil.Error):  # it may not lead a group yet
        psutil.Process(pid).kill()


if __name__ == "__main__":
    sys.stdin.buffer.read()
    kill_tree(int(sys.argv[1]))
