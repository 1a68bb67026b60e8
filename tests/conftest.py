import json
import os
import sys
import threading
import warnings
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import forked_workers
import pytest
from helpers import patients
from hypothesis import HealthCheck, settings
from threadpoolctl import threadpool_limits

from nnn_cli.cli import main
from nnn_cli.data.remote import download
from nnn_cli.report import canvas

settings.register_profile(
    "quick",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=int(os.environ.get("NNN_EXAMPLES", 60)),
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("quick")
MIRROR = Path(os.environ["NNN_MIRROR"]).resolve() if os.environ.get("NNN_MIRROR") else None


def pytest_configure(config):
    if getattr(config.option, "numprocesses", None):  # before the tests' own workers start
        import warm_kernels

        warm_kernels.compile_all()


@pytest.fixture(autouse=True, scope="session")
def one_thread_for_libraries():
    """The tests already fill the cores, and OpenMP's waiting threads would spin on them."""
    with threadpool_limits(1):
        yield


@pytest.fixture(autouse=True)
def isolated(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("NNN_DATA", str(tmp_path / "cache"))
    monkeypatch.setenv("NNN_OFFLINE", "1")
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.delenv("NNN_MIRROR", raising=False)


@pytest.fixture(autouse=True)
def quick_workers(request, monkeypatch):
    if sys.platform == "linux" and not request.node.get_closest_marker("real_workers"):
        monkeypatch.setattr("loky.backend.get_context", lambda _: forked_workers.Context())


@pytest.fixture(autouse=True)
def quick_plots(request, monkeypatch):
    """Every plot is still drawn. Only tests marked `real_plots` lay it out and encode it."""

    def render(picture):
        with warnings.catch_warnings(action="ignore"):
            canvas._drawn(picture)
        return dict.fromkeys(
            ("png", "pdf"), " ".join([picture.title, *map(str, picture.warnings)]).encode()
        )

    if not request.node.get_closest_marker("real_plots"):
        monkeypatch.setattr(canvas, "render", render)


@pytest.fixture
def suite(isolated, monkeypatch):
    if not (MIRROR and MIRROR.is_dir()):
        pytest.skip("needs the UCI suite: set NNN_MIRROR to a folder that holds it")
    monkeypatch.setenv("NNN_MIRROR", str(MIRROR))


@dataclass
class Outcome:
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def nnn(monkeypatch, capsys):
    """The real command line, in this process. Asserts the exit status."""

    def run(*arguments, code=0):
        monkeypatch.setattr(sys, "argv", ["nnn", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            main()
        outcome = Outcome(stop.value.code or 0, *capsys.readouterr())
        assert outcome.code == code, outcome.err
        return outcome

    return run


@pytest.fixture
def csv(isolated):
    patients().to_csv("patients.csv", index=False)
    return "patients.csv"


class Server(ThreadingHTTPServer):
    """`routes` maps a path to replies, used in turn: bytes, or a function of the handler."""

    daemon_threads = True

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.routes, self.asked = {}, []
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.closing = threading.Event()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        replies = self.server.routes.get(self.path, [lambda h: h.answer(b"", 404)])
        reply = replies.pop(0) if len(replies) > 1 else replies[0]
        reply(self) if callable(reply) else self.answer(reply)

    def answer(self, body, status=200, **headers):
        self.send_response(status)
        for name, value in ({"Content_Length": len(body)} | headers).items():
            self.send_header(name.replace("_", "-"), str(value))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def server(isolated, monkeypatch):
    monkeypatch.delenv("NNN_OFFLINE")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(download, "TIMEOUTS", (2, 1))
    monkeypatch.setattr(download, "PAUSES", (0, 0))
    with Server() as running:
        threading.Thread(target=running.serve_forever, args=[0.01], daemon=True).start()
        yield running
        running.closing.set()
        running.shutdown()
