"""A worker process that answers one call at a time.

loky starts it, so scripts need no `__main__` guard, which pebble's processes would. loky's executor
is not used: it overlooks a crash while a child that the worker forked lives on, and it cannot time
out one task. This module imports nothing heavy, so that a command can start a worker first.
"""

import gc
import multiprocessing
import os
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from multiprocessing.connection import Connection
from time import monotonic

import cloudpickle

from nnn_cli.errors import InputError, describe_error
from nnn_cli.experiment.workers import reaper

# One thread each, so that `--jobs N` is N cores and no result depends on N.
_THREAD_LIMITS = (
    "OMP_NUM_THREADS",
    "OPENBLAS_NUM_THREADS",
    "MKL_NUM_THREADS",
    "VECLIB_MAXIMUM_THREADS",
    "NUMBA_NUM_THREADS",
    "LOKY_MAX_CPU_COUNT",
)
_LOOK_EVERY = 0.1  # seconds, at whether the worker still lives
_starting = threading.Lock()


class TimedOut(Exception):
    pass


class Crashed(Exception):
    """The argument says how, as in "signal SIGSEGV"."""


class Raised(Exception):
    """The call raised something other than an `InputError`. The argument describes it."""


class Process:
    def __init__(self) -> None:
        from loky.backend import get_context

        self._connection, theirs = multiprocessing.Pipe()
        # Without the safe path, a queue.py of the user's would hide Python's own.
        environment = dict.fromkeys(_THREAD_LIMITS, "1") | {
            "PYTHONSAFEPATH": "1",
            "NNN_WORKER": "1",
        }
        with _starting:
            self._process = get_context("loky").Process(
                target=_serve, args=[theirs], env=environment, daemon=False
            )
            self._process.start()
            theirs.close()
            self._reaper = subprocess.Popen(
                [sys.executable, "-P", reaper.__file__, str(self._process.pid)],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                start_new_session=True,
            )

    def call(self, method: str, *arguments: object, timeout: float | None = None) -> object:
        """Call a method of the worker's `Session`."""
        try:
            self._connection.send_bytes(cloudpickle.dumps((method, arguments)))
            deadline = None if timeout is None else monotonic() + timeout
            while not self._connection.poll(_LOOK_EVERY):
                if self._process.exitcode is not None:
                    raise EOFError
                if deadline and monotonic() > deadline:
                    raise TimedOut
            reply: object = self._connection.recv()
        except (EOFError, OSError):
            raise Crashed(self._how_it_ended()) from None
        if isinstance(reply, InputError | Raised):
            raise reply
        return reply

    def resident_bytes(self) -> int:
        import psutil

        with suppress(psutil.Error):
            return int(psutil.Process(self._process.pid).memory_info().rss)
        return 0

    def kill(self) -> None:
        """Safe from any thread: a call that is waiting then ends as a crash."""
        with _starting:
            if self._reaper.returncode is None:
                reaper.kill_tree(self._process.pid)
                self._reaper.kill()
                self._reaper.communicate()
                self._process.join(timeout=5)

    def _how_it_ended(self) -> str:
        self._process.join(timeout=1)
        code = self._process.exitcode
        with suppress(ValueError, TypeError):
            return f"signal {signal.Signals(-code).name}"
        return f"exit status {code}"


def _serve(connection: Connection) -> None:
    _stand_apart(connection)
    gc.disable()  # imports leave no garbage, and searching for it takes a fifth of their time
    from nnn_cli.experiment.workers.session import Session

    gc.freeze()
    gc.enable()
    session = Session()
    with suppress(EOFError, OSError):  # the command has gone
        while True:
            connection.send(_answer(session, connection.recv_bytes()))
    reaper.kill_tree(os.getpid())


def _answer(session: object, request: bytes) -> object:
    worker, status = os.getpid(), 0
    try:
        method, arguments = cloudpickle.loads(request)
        return getattr(session, method)(*arguments)
    except InputError as error:
        status = 1
        return InputError(str(error))
    except BaseException as error:
        code = (error.code or 0) if isinstance(error, SystemExit) else 1
        status = code if isinstance(code, int) else 1
        return Raised(describe_error(error))
    finally:
        if os.getpid() != worker:  # a child that the model forked must not answer too
            os._exit(status)


def _stand_apart(connection: Connection) -> None:
    """From the terminal's signals and streams, and from how the command starts processes."""
    if sys.platform != "win32":
        os.setsid()
        os.set_inheritable(connection.fileno(), False)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)  # what a model prints must not reach the command's results
    sys.stdout = sys.stderr
    del os.environ["PYTHONSAFEPATH"]
    multiprocessing.set_start_method(None, force=True)
