"""Worker processes that start at once, as forks of a server that has done their imports.

A real worker spends seconds on importing scikit-learn and numba, and the tests start hundreds.
A fork is still a process of its own and runs the same code. Tests about how workers start, end
or share the terminal ask for real ones with `pytest.mark.real_workers`.
"""

import multiprocessing
import os
from multiprocessing import forkserver
from pathlib import Path
from unittest import mock

PRELOADED = [
    "nnn_cli.experiment.workers.session",
    "nnn_cli.experiment.workers.process",
    "nnn_cli.learners.stack",
    "nnn_cli.analysis.measures.registry",
    "sklearn.ensemble",
    "nnn_cli.saving.finishing",
    "nnn_cli.saving.writing",
    "skops.io",
    "fork_server",
]


def _serve_in(environment, serve, *arguments):
    os.environ.clear()
    os.environ.update(environment)
    serve(*arguments)


class Context:
    """Stands in for loky's."""

    def Process(self, target, args, env, daemon):
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload(PRELOADED)
        # Libraries read their thread limits on import, and the server finds modules by this path.
        paths = [str(Path(__file__).parent), *filter(None, [os.environ.get("PYTHONPATH")])]
        with mock.patch.dict(os.environ, env, PYTHONPATH=os.pathsep.join(paths)):
            forkserver.ensure_running()
        arguments = [dict(os.environ) | env, target, *args]
        return context.Process(target=_serve_in, args=arguments, daemon=daemon)
