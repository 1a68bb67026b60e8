"""Data sets, tasks and suites from OpenML, cached for use offline."""

import hashlib
import io
import json
import os
import re
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from nnn_cli import files
from nnn_cli.data.remote.download import Downloader, Unavailable
from nnn_cli.data.remote.fetch import cache_folder
from nnn_cli.errors import InputError

_DATA, _TASK, _TASKS = "openml:", "openml-task:", "openml-tasks:"
_SERVER = "https://www.openml.org/api/v1/json"
_DATABASE_FAULT = "107"  # the one API error that passes
_CLASSIFICATION = "1"
_UNREADABLE = (ValueError, LookupError, TypeError, AttributeError, RecursionError)
T = TypeVar("T")


@dataclass(frozen=True)
class Described:
    """`targets` and `ignored` are as OpenML gives them; `column_names` tells what they name."""

    title: str
    path: Path  # in the cache
    url: str
    md5: str
    targets: list[str]
    ignored: list[str]
    warnings: list[str]
    splits: Path | None = None


@dataclass(frozen=True)
class _Task:
    is_classification: bool
    dataset: int = 0
    target: str = ""
    splits_url: str = ""


def is_openml(name: str) -> bool:
    return name.casefold().startswith((_DATA, _TASK, _TASKS))


def column_names(given: list[str], columns: Collection[str]) -> list[str]:
    """OpenML joins names with commas, but a name may hold a comma too."""
    names = []
    for text in given:
        pieces = text.split(",")
        while pieces:
            runs = [",".join(pieces[:n]).strip("\"' ") for n in range(1, len(pieces) + 1)]
            longest = max((n for n, run in enumerate(runs) if run in columns), default=0)
            names.append(runs[longest])
            pieces = pieces[longest + 1 :]
    return names


def _identifier(name: str, pattern: str) -> str:
    prefix, _, identifier = name.partition(":")
    if not re.fullmatch(pattern, identifier):
        raise InputError(f"{name!r} needs an OpenML id, as in {prefix}:61.")
    return identifier


def _listed(value: Any) -> list[Any]:
    """The server gives a list of one as its item."""
    if isinstance(value, list):
        return value
    return [value] if value else []


def _api_error(body: bytes) -> tuple[str, str]:
    """Code and message, from the present server or from its announced successor."""
    try:
        answer = json.loads(body)
        error = answer.get("error", answer)
        return str(error.get("code")), str(error.get("message") or error.get("detail") or "")
    except (ValueError, AttributeError):
        return "", ""


def _is_database_fault(body: bytes) -> bool:
    return _api_error(body)[0] == _DATABASE_FAULT


def _is_not_json(start: bytes) -> bool:
    return not start.lstrip().startswith(b"{") or _is_database_fault(start)


def _is_not_arff(start: bytes) -> bool:
    return not start.lstrip(b"\xef\xbb\xbf \t\r\n").startswith((b"%", b"@"))


def _ask(
    downloader: Downloader, name: str, question: str, read: Callable[[Any], T], fresh: bool = False
) -> T:
    """`read` of the server's answer, which is cached only once it has proved readable."""
    cached = cache_folder() / "openml" / f"{question.replace('/', '-')}.json"
    if not fresh:
        with suppress(OSError, *_UNREADABLE):
            return read(json.loads(cached.read_bytes()))
    url = f"{os.environ.get('NNN_OPENML_URL', _SERVER).rstrip('/')}/{question}"
    body = io.BytesIO()
    try:
        downloader.get(url, body, is_complaint=_is_not_json, is_overload=_is_database_fault)
        answer = read(json.loads(body.getvalue()))
    except Unavailable as failure:
        if message := _api_error(failure.body)[1]:
            raise InputError(f"OpenML answers {message!r} for {name}. Check the id.") from None
        raise InputError(
            f"{name} is not cached, and OpenML failed ({failure}). Try later."
        ) from None
    except _UNREADABLE:
        raise InputError(f"OpenML's answer about {name} is unreadable. Try later.") from None
    files.write(cached, body.getvalue())
    return answer


def _description(answer: Any, number: int) -> Described:
    facts = answer.get("data_set_description", answer)
    warnings = [f"OpenML says: {facts[key]}" for key in ("error", "warning") if facts.get(key)]
    if facts.get("status", "active") != "active":
        warnings.append(f"OpenML marks it as {facts['status']}.")
    ignored = _listed(facts.get("row_id_attribute")) + _listed(facts.get("ignore_attribute"))
    return Described(
        title=f"{facts['name']}, version {facts.get('version')}, from OpenML",
        path=cache_folder() / "openml" / f"{number}.arff",
        url=str(facts["url"]),
        md5=str(facts["md5_checksum"]),
        targets=[str(name) for name in _listed(facts.get("default_target_attribute"))],
        ignored=[str(name) for name in ignored],
        warnings=warnings,
    )


def _flagged(answer: Any) -> list[str]:
    flags = ("is_ignore", "is_row_identifier")
    return [
        feature["name"]
        for feature in _listed(answer["data_features"]["feature"])
        if any(str(feature.get(flag)).lower() == "true" for flag in flags)
    ]


def _task(answer: Any) -> _Task:
    task = answer.get("task", answer)
    if str(task["task_type_id"]) != _CLASSIFICATION:
        return _Task(is_classification=False)
    inputs = {given["name"]: given for given in _listed(task["input"])}
    data = inputs["source_data"]["data_set"]
    return _Task(
        is_classification=True,
        dataset=int(data["data_set_id"]),
        target=str(data["target_feature"]),
        splits_url=str(inputs["estimation_procedure"]["estimation_procedure"]["data_splits_url"]),
    )


def _md5(file: Any) -> str:
    return hashlib.file_digest(file, lambda: hashlib.md5(usedforsecurity=False)).hexdigest()


def _download(downloader: Downloader, url: str, path: Path, md5: str | None) -> None:
    """An ARFF file, unless it is cached. A task's splits have no checksum."""
    if path.is_file():
        with path.open("rb") as cached:
            if md5 in (None, _md5(cached)):
                return
    with files.replacing(path) as file:
        downloader.get(url, file, is_complaint=_is_not_arff, is_overload=_is_database_fault)
        if md5 not in (None, found := _md5(file)):
            raise Unavailable(f"MD5 {found} where {md5} is expected")


def _with_file(name: str, ask: Callable[[bool], T], download: Callable[[T], None]) -> T:
    """An answer, once the file that it names is cached. A cached answer's URL may have moved."""
    answer = ask(False)
    try:
        try:
            download(answer)
        except Unavailable:
            newer = answer
            with suppress(InputError):
                newer = ask(True)
            if newer == answer:
                raise
            download(newer)
            return newer
    except Unavailable as failure:
        raise InputError(f"Cannot download {name} ({failure}). Try later.") from None
    return answer


def _fetch_data(name: str, number: int, downloader: Downloader) -> Described:
    read = partial(_description, number=number)
    described = _with_file(
        name,
        ask=partial(_ask, downloader, name, f"data/{number}", read),
        download=lambda found: _download(downloader, found.url, found.path, found.md5),
    )
    try:
        flagged = _ask(downloader, name, f"data/features/{number}", _flagged)
    except InputError:
        warning = "OpenML did not list its features, so a column that it ignores may be in use."
        return replace(described, warnings=[*described.warnings, warning])
    return replace(described, ignored=[*described.ignored, *flagged])


def fetch(name: str, downloader: Downloader) -> Described:
    if name.casefold().startswith(_TASKS):
        raise InputError(f"{name} is a suite. Pass it to --suite, or name one task as {_TASK}ID.")
    number = int(_identifier(name, "[0-9]{1,12}"))
    if name.casefold().startswith(_DATA):
        return _fetch_data(name, number, downloader)
    splits = cache_folder() / "openml" / f"task-{number}-splits.arff"

    def download_splits(task: _Task) -> None:
        if not task.is_classification:
            raise InputError(f"{name} is not a classification task. Check the id.")
        _download(downloader, task.splits_url, splits, None)

    task = _with_file(
        name, partial(_ask, downloader, name, f"task/{number}", _task), download_splits
    )
    return replace(
        _fetch_data(name, task.dataset, downloader), targets=[task.target], splits=splits
    )


def suite(name: str, downloader: Downloader) -> list[str]:
    if name.casefold().startswith(_TASK):
        raise InputError(
            f"{name} is one task. Pass it to --dataset, or name a suite as {_TASKS}ID."
        )
    of_tasks = name.casefold().startswith(_TASKS)
    prefix, part, key = (_TASK, "tasks", "task_id") if of_tasks else (_DATA, "data", "data_id")

    def members(answer: Any) -> list[str]:
        ids = answer["study"][part][key] if "study" in answer else answer[f"{key}s"]
        return [f"{prefix}{int(number)}" for number in _listed(ids)]

    return _ask(downloader, name, f"study/{_identifier(name, '[A-Za-z0-9_-]{1,80}')}", members)
