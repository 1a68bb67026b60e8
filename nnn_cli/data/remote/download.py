"""Downloads, and what they remember about each host."""

import os
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import IO, TYPE_CHECKING
from urllib.parse import urlsplit

from nnn_cli.observer import Observer

if TYPE_CHECKING:
    from urllib3 import BaseHTTPResponse

TIMEOUTS = (10.0, 20.0)  # seconds to connect, and between bytes
PAUSES = (0.0, 1.0)  # before each retry
LONGEST_WAIT = 120.0  # seconds in all, for a host that asks us to wait
_OVERLOADED = "the server is overloaded"


@dataclass
class Unavailable(Exception):
    """This source did not deliver."""

    reason: str
    passing: bool = False  # it is worth asking again
    body: bytes = b""  # what the server said
    response: "BaseHTTPResponse | None" = None

    def __str__(self) -> str:
        return self.reason


@dataclass
class Host:
    name: str
    waited: float = 0.0  # seconds
    given_up: str = ""  # why it is not asked again


@dataclass
class Downloader:
    """Remembers the hosts that failed, so that a dead network or a rate limit is met once."""

    observer: Observer
    _hosts: dict[str, Host] = field(default_factory=dict)

    def get(
        self,
        url: str,
        file: IO[bytes],
        *,
        packed: bool = False,
        is_complaint: Callable[[bytes], bool] = lambda start: False,
        is_overload: Callable[[bytes], bool] = lambda body: False,
    ) -> None:
        """Fill `file`.

        A `packed` file is gzip and must stay so. A server under load may send a complaint in
        place of the file, or an error whose body says so; the two functions tell these.
        """
        if os.environ.get("NNN_OFFLINE", "") not in ("", "0"):
            raise Unavailable("NNN_OFFLINE is set")
        from nnn_cli.data.remote.transfer import retrying, transfer  # requests is slow to import

        try:
            name = urlsplit(url).netloc
        except ValueError:
            raise Unavailable("not a URL") from None
        host = self._hosts.setdefault(name, Host(name))
        if host.given_up:
            raise Unavailable(host.given_up)

        def attempt() -> None:
            try:
                transfer(url, file, host, self.observer, packed=packed)
            except Unavailable as failure:
                if is_overload(failure.body):
                    raise Unavailable(_OVERLOADED, passing=True) from None
                raise
            if is_complaint(file.read(2**12)):
                raise Unavailable(_OVERLOADED, passing=True)
            file.seek(0)

        retrying(attempt, host, self.observer)
