"""Requests, with one layer of retries."""

from collections.abc import Callable
from typing import IO

import requests
from urllib3 import BaseHTTPResponse
from urllib3.exceptions import (
    HTTPError,
    InvalidHeader,
    MaxRetryError,
    ProtocolError,
    ReadTimeoutError,
)
from urllib3.util import Retry

from nnn_cli.data import limits
from nnn_cli.data.remote import download
from nnn_cli.data.remote.download import Host, Unavailable
from nnn_cli.observer import Observer
from nnn_cli.version import __version__

_TOO_MANY_REQUESTS = 429
_NO_CONNECTION = "no connection"
_BUSY = (_TOO_MANY_REQUESTS, 500, 502, 503, 504)


def retrying(attempt: Callable[[], None], host: Host, observer: Observer) -> None:
    """The faults that pass include some of the body, which an adapter's retries would not see."""
    retry = Retry(len(download.PAUSES), backoff_factor=max(download.PAUSES) / 2)
    while True:
        try:
            return attempt()
        except Unavailable as failure:
            if not failure.passing:
                raise
            try:
                retry = retry.increment()
            except MaxRetryError:
                if failure.response and failure.response.status == _TOO_MANY_REQUESTS:
                    host.given_up = "HTTP 429, too many requests"
                if failure.reason == _NO_CONNECTION:
                    host.given_up = _NO_CONNECTION
                raise Unavailable(host.given_up or str(failure), body=failure.body) from None
            _wait(retry, failure.response, host, observer)


def _wait(retry: Retry, response: BaseHTTPResponse | None, host: Host, observer: Observer) -> None:
    try:
        seconds = response and retry.get_retry_after(response)
    except InvalidHeader:
        seconds = None
    if not (response and seconds):
        return retry.sleep()
    host.waited += seconds
    if host.waited > download.LONGEST_WAIT:
        host.given_up = f"HTTP {response.status}, asking for a wait of {seconds:,.0f} s"
        raise Unavailable(host.given_up)
    observer.note(f"{host.name} asks for a pause; waiting {seconds:.0f} s.")
    retry.sleep(response)


def _failure(error: Exception, host: Host) -> Unavailable:
    """For a request that got no answer."""
    if isinstance(error, requests.exceptions.SSLError):
        return Unavailable("its certificate was not accepted")
    if isinstance(error, requests.ReadTimeout | ReadTimeoutError):
        return Unavailable("no answer in time", passing=True)
    if not isinstance(error, requests.ConnectionError):
        return Unavailable(type(error).__name__)
    if isinstance(error, requests.ConnectTimeout):
        return Unavailable(_NO_CONNECTION, passing=True)
    if isinstance(error.args[0], ProtocolError):
        return Unavailable("the connection was dropped", passing=True)
    host.given_up = _NO_CONNECTION
    return Unavailable(host.given_up)


def transfer(url: str, file: IO[bytes], host: Host, observer: Observer, *, packed: bool) -> None:
    """Fill `file` and rewind it."""
    file.seek(0)
    file.truncate()
    # Some servers call a .gz file's own packing its Content-Encoding, so that is left as it is.
    encoding = "identity" if packed else "gzip"
    headers = {"User-Agent": f"nnn/{__version__}", "Accept-Encoding": encoding}
    with requests.Session() as session:
        try:
            response = session.get(url, stream=True, timeout=download.TIMEOUTS, headers=headers)
        except (requests.RequestException, HTTPError, ValueError) as error:
            raise _failure(error, host) from None
        try:
            if (status := response.status_code) != 200:
                body = response.raw.read(2**14, decode_content=True)
                raise Unavailable(f"HTTP {status}", status in _BUSY, body, response.raw)
            length = response.headers.get("Content-Length", "")
            size = int(length) if length.isdecimal() else None
            for piece in response.raw.stream(2**16, decode_content=not packed):
                file.write(piece)
                if file.tell() > limits.FILE_BYTES:
                    raise Unavailable("larger than the limit on a file's size")
                observer.transferred(url.rpartition("/")[2], response.raw.tell(), size)
        except HTTPError:
            raise Unavailable("the transfer broke off", passing=True) from None
        finally:
            response.close()
    file.seek(0)
