"""Reading a study file, and writing the one that stands beside a report."""

import hashlib
import os
import re
from collections.abc import Callable
from pathlib import Path

import yaml

from nnn_cli.data.catalogue import File
from nnn_cli.errors import InputError, listing
from nnn_cli.files import expanded, is_file, relative
from nnn_cli.schema import Names, checked, listed, read_yaml
from nnn_cli.study.formats import from_no_format
from nnn_cli.study.moved import with_files_found
from nnn_cli.study.published import Figures
from nnn_cli.study.study import LONGEST_NAME, PARTS, Study, claim_in_full


class PublishedFile(File):
    """A table of scores: a path, or an address with its digest, and how to read it."""

    long: Names = []
    """The columns of data sets, methods and scores, if a row is one result."""
    without: Names = []
    """A method is left out if its name holds one of these texts."""


class Unfetched(InputError):
    """A published table could not be downloaded."""


# From a file of scores and their measure, to its figures and notes on how they were read.
ScoreReader = Callable[[PublishedFile, str], tuple[Figures, list[str]]]

_STUDY_HEADER = """\
# The study behind this report; `nnn reproduce` runs it{flag}.
# Whatever was given as a Python object must first be replaced by a file.
"""


def _with_published_files(
    keys: dict[str, object], folder: Path, read_scores: ScoreReader
) -> dict[str, object]:
    """A file's figures go into the study, so that its stored form needs no file."""
    published = keys.get("published")
    if not isinstance(published, dict):
        return keys
    figures, notes, read_from = dict(published), listed(keys.get("notes", [])), {}
    for metric, given in published.items():
        given = {"path": given} if isinstance(given, str) else given
        if isinstance(given, dict) and isinstance(given.get("path", given.get("sha256")), str):
            file = checked(PublishedFile, given)
            read_from[metric] = given.get("path") or file.url[0]
            file = file.model_copy(update={"path": file.path and folder / expanded(str(file.path))})
            try:
                figures[metric], more = read_scores(file, metric)
            except Unfetched as error:
                return _without_published(keys, error)
            notes += [note for note in more if note not in notes]
    read = {"published": figures, "published_from": read_from, "notes": notes}
    return keys | read if read_from else keys


def _without_published(keys: dict[str, object], error: Unfetched) -> dict[str, object]:
    """Our own figures can still be had, in the default table."""
    if not keys.get("experiments"):
        raise error
    note = f"Only our own figures are shown, with no verdicts, for lack of the published. {error}"
    kept = {key: v for key, v in keys.items() if key not in ("published", *PARTS)}
    if isinstance(guests := keys.get("guests"), dict):
        kept["guests"] = {"join": guests.get("join")}
    return kept | {"caveats": [note]}


def _with_names_decoded(value: object) -> object:
    """A report's study file holds a file name that is not UTF-8 as its bytes."""
    if isinstance(value, dict):
        return {_with_names_decoded(k): _with_names_decoded(v) for k, v in value.items()}
    if isinstance(value, list):
        return [_with_names_decoded(item) for item in value]
    return os.fsdecode(value) if isinstance(value, bytes) else value


def read_study(
    path: Path, read_scores: ScoreReader, check_parts: Callable[[dict[str, object]], None]
) -> Study:
    """With its folders absolute. The names in its parts are checked once it is planned."""
    stem = re.sub(r"[^\w.-]+", "-", path.stem).strip(".-")[:LONGEST_NAME]
    keys: dict[str, object] = {"name": stem}
    keys.update((key, _with_names_decoded(value)) for key, value in read_yaml(path).items())
    if "format" not in keys:
        keys = from_no_format(keys)
    folder = (path.parent / expanded(str(keys.get("folder", "")))).resolve()
    mistakes = []
    try:
        study = checked(Study, _with_published_files(keys, folder, read_scores))
    except InputError as error:
        mistakes.append(error)
    try:
        check_parts(keys)
    except InputError as error:
        mistakes.append(error)
    if mistakes:
        raise listing(mistakes, path)
    experiments = dict(study.experiments)
    for name, experiment in study.experiments.items():
        if experiment.model_folder:
            model_folder = str((path.parent / expanded(experiment.model_folder)).resolve())
            experiments[name] = experiment.model_copy(update={"model_folder": model_folder})
    study = study.model_copy(update={"folder": str(folder), "experiments": experiments})
    is_a_reports = is_file(path.with_name("report.json"))
    return with_files_found(study, path.parent.resolve()) if is_a_reports else study


class _Dumper(yaml.SafeDumper):
    """YAML text cannot hold a file name that is not UTF-8, so that is written as its bytes."""

    def represent_str(self, data: str) -> yaml.ScalarNode:
        if re.search(r"[\ud800-\udfff]", data):
            return self.represent_binary(os.fsencode(data))
        return super().represent_str(data)


_Dumper.add_representer(str, _Dumper.represent_str)


def _stamped(body: bytes) -> bytes:
    return f"# sha256 {hashlib.sha256(body).hexdigest()[:16]}\n".encode() + body


def _is_ours(path: Path) -> bool:
    """Whether the study file is absent, or still as a report wrote it."""
    try:
        content = path.read_bytes()
    except OSError:
        return not os.path.lexists(path)
    return content == _stamped(content.partition(b"\n")[2])


def _seen_from(folder: Path, target: Path) -> str:
    return relative(target.resolve(), folder.resolve())


def study_yaml(study: Study, quick: bool, folder: Path) -> bytes:
    keys = {"format": study.format, "name": study.name, **study.model_dump(exclude_defaults=True)}
    keys |= {key: keys.pop(key) for key in PARTS if key in keys}  # they go last
    keys.pop("copies", None)
    if claims := keys.get("claims"):
        keys["claims"] = [
            one["text"] if one == claim_in_full(one.get("text")) else one for one in claims
        ]
    if study.experiments or study.folder:
        keys["folder"] = _seen_from(folder, Path(study.folder))
    for experiment in keys.get("experiments", {}).values():
        if "model_folder" in experiment:
            experiment["model_folder"] = _seen_from(folder, Path(experiment["model_folder"]))
    body = yaml.dump(keys, Dumper=_Dumper, sort_keys=False, allow_unicode=True)
    return _stamped((_STUDY_HEADER.format(flag=" with --quick" if quick else "") + body).encode())


def free_study_path(folder: Path) -> Path:
    """A study file that someone wrote or edited is an input, and is never replaced."""
    path, number = folder / "study.yaml", 1
    while not _is_ours(path):
        number += 1
        path = folder / f"study-{number}.yaml"
    return path
