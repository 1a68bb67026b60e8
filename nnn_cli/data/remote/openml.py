"""Data sets and suites from OpenML, cached for use offline."""

import hashlib
import io
import json
import os
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from nnn_cli import files
from nnn_cli.data.remote.download import Downloader, Unavailable
from nnn_cli.data.remote.fetch import cache_folder
from nnn_cli.errors import InputError

PREFIX = "openml:"
_SERVER = "https://www.openml.org/api/v1/json"
_DATABASE_FAULT = "107"  # the one API error that passes
T = TypeVar("T")


@dataclass(frozen=True)
class Described:
    title: str
    url: str
    md5: str
    targets: list[str]
    ignored: list[str]
    warnings: list[str]


def is_openml(name: str) -> bool:
    return name.casefold().startswith(PREFIX)


def _identifier(name: str, pattern: str) -> str:
    if not re.fullmatch(pattern, identifier := name[len(PREFIX) :]):
        raise InputError(f"{name!r} needs an OpenML id, as in openml:61.")
    return identifier


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value] if value else []


def _api_error(body: bytes) -> tuple[str, str]:
    """Code and message, from the present server or from its announced successor."""
    try:
        answer = json.loads(body)
        error = answer.get("error", answer)
        return str(error.get("code")), str(error.get("message") or error.get("detail") or "")
    except (ValueError, AttributeError):
        return "", ""


def _ask(downloader: Downloader, name: str, question: str, read: Callable[[Any], T]) -> T:
    """`read` of the server's answer, which is cached only once it has proved readable."""
    cached = cache_folder() / "openml" / f"{question.replace('/', '-')}.json"
    unreadable = (ValueError, LookupError, TypeError, AttributeError, RecursionError)
    try:
        return read(json.loads(cached.read_bytes()))
    except (OSError, *unreadable):
        server = os.environ.get("NNN_OPENML_URL", _SERVER).rstrip("/")
    body = io.BytesIO()
    try:
        downloader.get(f"{server}/{question}", body, lambda b: _api_error(b)[0] == _DATABASE_FAULT)
        answer = read(json.loads(body.getvalue()))
    except Unavailable as failure:
        if message := _api_error(failure.body)[1]:
            raise InputError(f"OpenML answers {message!r} for {name}. Check the id.") from None
        raise InputError(
            f"{name} is not cached, and OpenML failed ({failure}). Try later."
        ) from None
    except unreadable:
        raise InputError(f"OpenML's answer about {name} is unreadable. Try later.") from None
    files.write(cached, body.getvalue())
    return answer


def _description(answer: Any) -> Described:
    facts = answer["data_set_description"]
    warnings = [f"OpenML says: {facts[key]}" for key in ("error", "warning") if facts.get(key)]
    if facts.get("status", "active") != "active":
        warnings.append(f"OpenML marks it as {facts['status']}.")

    def names(*keys: str) -> list[str]:
        texts = (text for key in keys for text in _listed(facts.get(key)))
        return [name.strip("\"' ") for text in texts for name in text.split(",")]

    return Described(
        f"{facts['name']}, version {facts.get('version')}, from OpenML",
        str(facts["url"]),
        str(facts["md5_checksum"]),
        names("default_target_attribute"),
        names("row_id_attribute", "ignore_attribute"),
        warnings,
    )


def _flagged(answer: Any) -> list[str]:
    return [
        feature["name"]
        for feature in _listed(answer["data_features"]["feature"])
        if any(
            str(feature.get(key)).lower() == "true" for key in ("is_ignore", "is_row_identifier")
        )
    ]


def _md5(file: Any) -> str:
    return hashlib.file_digest(file, lambda: hashlib.md5(usedforsecurity=False)).hexdigest()


def fetch(name: str, downloader: Downloader) -> tuple[Path, Described]:
    number = _identifier(name, "[0-9]{1,12}")
    described = _ask(downloader, name, f"data/{number}", _description)
    described.ignored.extend(_ask(downloader, name, f"data/features/{number}", _flagged))
    path = cache_folder() / "openml" / f"{number}.arff"
    if path.is_file():
        with path.open("rb") as cached:
            if _md5(cached) == described.md5:
                return path, described
    try:
        with files.replacing(path) as file:
            downloader.get(described.url, file)
            if (found := _md5(file)) != described.md5:
                raise Unavailable(f"MD5 {found} where {described.md5} is expected")
    except Unavailable as failure:
        raise InputError(f"Cannot download {name} ({failure}). Try later.") from None
    return path, described


def suite(name: str, downloader: Downloader) -> list[str]:
    def members(answer: Any) -> list[str]:
        ids = answer["study"]["data"]["data_id"] if "study" in answer else answer["data_ids"]
        return [f"{PREFIX}{int(number)}" for number in _listed(ids)]

    return _ask(downloader, name, f"study/{_identifier(name, '[A-Za-z0-9_-]{1,80}')}", members)
