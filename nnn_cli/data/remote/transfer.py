"""One request, with urllib3's retries for a busy server."""

from typing import IO

import requests
from requests.adapters import HTTPAdapter
from urllib3 import BaseHTTPResponse
from urllib3.exceptions import HTTPError, InvalidHeader, ProtocolError, ReadTimeoutError
from urllib3.util import Retry

from nnn_cli import __version__
from nnn_cli.data import limits
from nnn_cli.data.remote import download
from nnn_cli.data.remote.download import Host, Unavailable
from nnn_cli.observer import Observer

_TOO_MANY_REQUESTS = 429
_BUSY = (_TOO_MANY_REQUESTS, 500, 502, 503, 504)


def _retry(host: Host, observer: Observer) -> Retry:
    class ShownRetry(Retry):
        def sleep_for_retry(self, response: BaseHTTPResponse) -> bool:
            try:
                seconds = self.get_retry_after(response) or 0
            except InvalidHeader:
                return False
            if host.waited + seconds > download.LONGEST_WAIT:
                host.given_up = f"HTTP {response.status}, asking for a wait of {seconds:,.0f} s"
                raise Unavailable(host.given_up)
            if seconds:
                host.waited += seconds
                observer.note(f"{host.name} asks for a pause; waiting {seconds:.0f} s.")
            return super().sleep_for_retry(response)

    return ShownRetry(
        total=len(download.PAUSES),
        connect=0,
        read=False,
        other=0,
        status_forcelist=_BUSY,
        backoff_factor=max(download.PAUSES) / 2,
        raise_on_status=False,
    )


def _failure(error: Exception, host: Host) -> Unavailable:
    """For a request that got no answer."""
    if isinstance(error, requests.exceptions.SSLError):
        return Unavailable("its certificate was not accepted")
    if isinstance(error, requests.ReadTimeout | ReadTimeoutError):
        return Unavailable("no answer in time")
    if not isinstance(error, requests.ConnectionError):
        return Unavailable(type(error).__name__)
    if isinstance(error.args[0], ProtocolError):
        return Unavailable("the connection was dropped", passing=True)
    host.given_up = "no connection"
    return Unavailable(host.given_up)


def transfer(url: str, file: IO[bytes], host: Host, observer: Observer, *, packed: bool) -> None:
    """Fill `file` and rewind it."""
    file.seek(0)
    file.truncate()
    # Some servers call a .gz file's own packing its Content-Encoding, so that is left as it is.
    encoding = "identity" if packed else "gzip"
    headers = {"User-Agent": f"nnn/{__version__}", "Accept-Encoding": encoding}
    with requests.Session() as session:
        for scheme in ("http://", "https://"):
            session.mount(scheme, HTTPAdapter(max_retries=_retry(host, observer)))
        try:
            response = session.get(url, stream=True, timeout=download.TIMEOUTS, headers=headers)
        except (requests.RequestException, HTTPError, ValueError) as error:
            raise _failure(error, host) from None
        try:
            if response.status_code == _TOO_MANY_REQUESTS:
                host.given_up = "HTTP 429, too many requests"
                raise Unavailable(host.given_up)
            if response.status_code != 200:
                body = response.raw.read(2**14, decode_content=True)
                raise Unavailable(f"HTTP {response.status_code}", body=body)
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
