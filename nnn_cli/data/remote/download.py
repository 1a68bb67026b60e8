"""Moving bytes from a URL, with timeouts and bounded retries."""

import os
import time
from collections.abc import Callable
from typing import IO
from urllib.parse import urlsplit

import requests

from nnn_cli import __version__
from nnn_cli.data import limits

TIMEOUTS = (3.0, 20.0)  # seconds to connect, and between bytes
PAUSES = (0.3, 1.0)  # before each retry
_PASSING = {429, 500, 502, 503, 504}

Progress = Callable[[str, int, int | None], None]  # name, bytes so far, bytes in all


class Unavailable(Exception):
    """This source did not deliver. `body` is what the server said."""

    def __init__(self, reason: str, *, passing: bool = False, body: bytes = b"") -> None:
        super().__init__(reason)
        self.passing, self.body = passing, body


def offline() -> bool:
    return os.environ.get("NNN_OFFLINE", "") not in ("", "0")


class Downloader:
    """Remembers the hosts that it could not reach, so that a dead network is waited for once."""

    def __init__(self, progress: Progress | None = None) -> None:
        self._progress = progress
        self._unreachable: set[str] = set()

    def get(
        self, url: str, file: IO[bytes], retry_if: Callable[[bytes], bool] = lambda body: False
    ) -> None:
        """Fill `file`. The retries cover a body that breaks off, which urllib3's do not."""
        if offline():
            raise Unavailable("NNN_OFFLINE is set")
        for pause in (*PAUSES, None):
            try:
                return self._try(url, file)
            except Unavailable as failure:
                if pause is None or not (failure.passing or retry_if(failure.body)):
                    raise
                time.sleep(pause)

    def _try(self, url: str, file: IO[bytes]) -> None:
        file.seek(0)
        file.truncate()
        headers, answered, host = {"User-Agent": f"nnn/{__version__}"}, False, url
        try:
            if (host := urlsplit(url).netloc) in self._unreachable:
                raise Unavailable("no connection")
            with requests.get(url, stream=True, timeout=TIMEOUTS, headers=headers) as response:
                answered = True
                if (status := response.status_code) != 200:
                    body = next(response.iter_content(2**14), b"")
                    raise Unavailable(f"HTTP {status}", passing=status in _PASSING, body=body)
                length = response.headers.get("Content-Length", "")
                for piece in response.iter_content(2**16):
                    file.write(piece)
                    if file.tell() > limits.FILE_BYTES:
                        raise Unavailable("larger than the limit on a file's size")
                    if self._progress:
                        size = int(length) if length.isdigit() else None
                        self._progress(url.rpartition("/")[2], response.raw.tell(), size)
        except (requests.RequestException, ValueError) as error:
            if answered:
                raise Unavailable("the transfer broke off", passing=True) from None
            if isinstance(error, requests.exceptions.SSLError):
                raise Unavailable("its certificate was not accepted") from None
            if isinstance(error, requests.ReadTimeout):
                raise Unavailable("no answer in time") from None
            if not isinstance(error, requests.ConnectionError):
                raise Unavailable(type(error).__name__) from None
            if "aborted" in str(error):
                raise Unavailable("the connection was dropped", passing=True) from None
            self._unreachable.add(host)
            raise Unavailable("no connection") from None
        file.seek(0)
