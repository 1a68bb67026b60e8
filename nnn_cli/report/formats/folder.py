"""Writing a report in every format."""

import hashlib
import json
import os
from contextlib import suppress
from pathlib import Path

import yaml

from nnn_cli import files
from nnn_cli.errors import InputError
from nnn_cli.report import canvas
from nnn_cli.report.document import Document, encodable
from nnn_cli.report.formats import html, latex, text
from nnn_cli.report.records import JsonObject
from nnn_cli.study.study import Study

_STUDY_HEADER = """\
# The study behind this report; `nnn reproduce` runs it{flag}.
# Whatever was given as a Python object must first be replaced by a file.
"""


class _Dumper(yaml.SafeDumper):
    """YAML text cannot hold a file name that is not UTF-8, so that is written as its bytes."""

    def represent_str(self, data: str) -> yaml.ScalarNode:
        if encodable(data) != data:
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
    with suppress(ValueError):  # on another drive
        return os.path.relpath(target.resolve(), folder.resolve())
    return str(target.resolve())


def _study_file(study: Study, quick: bool, folder: Path) -> bytes:
    keys = {"format": study.format, **study.model_dump(exclude_defaults=True)}
    if study.experiments or study.folder:
        keys["folder"] = _seen_from(folder, Path(study.folder))
    for experiment in keys.get("experiments", {}).values():
        if "model_folder" in experiment:
            experiment["model_folder"] = _seen_from(folder, Path(experiment["model_folder"]))
    body = yaml.dump(keys, Dumper=_Dumper, sort_keys=False, allow_unicode=True)
    return _stamped((_STUDY_HEADER.format(flag=" with --quick" if quick else "") + body).encode())


def _free_study_path(folder: Path) -> Path:
    """A study file that someone wrote or edited is an input, and is never replaced."""
    path, number = folder / "study.yaml", 1
    while not _is_ours(path):
        number += 1
        path = folder / f"study-{number}.yaml"
    return path


def _written_before(folder: Path) -> set[str]:
    with suppress(OSError, ValueError, LookupError, TypeError):
        return set(json.loads((folder / "report.json").read_bytes())["files"])
    return set()


def write_report(
    document: Document, record: JsonObject, study: Study, quick: bool, folder: Path
) -> None:
    """Of what the folder held, only files that an earlier report wrote are removed."""
    images = {picture.name: canvas.render(picture) for picture in document.pictures}
    content: dict[str, str | bytes] = {
        "report.md": text.markdown(document),
        "report.tex": latex.latex(document),
        "report.html": html.page(document, {name: both["png"] for name, both in images.items()}),
        "results.csv": text.csv_records(record["results"]),
        "provenance.json": json.dumps(record["provenance"], indent=1) + "\n",
    }
    for table in document.filed_tables:
        content[f"{table.name}.csv"] = text.csv_table(table)
        content[f"{table.name}.tex"] = latex.latex_table(table)
    for name, formats in images.items():
        for suffix, image in formats.items():
            content[f"{name}.{suffix}"] = image
    stale = _written_before(folder) - content.keys()
    inputs = {Path(study.folder, file).resolve() for file in study.published_from.values()}
    for name in [*content, *stale]:
        if (folder / name).resolve() in inputs:
            raise InputError(f"{folder / name} is an input and would be overwritten. Move it.")
    study_path = _free_study_path(folder)
    listing = {"study_file": study_path.name, "files": sorted(content)}
    content["report.json"] = json.dumps(record | listing, indent=1) + "\n"
    for name, data in content.items():
        files.write(folder / name, data)
    files.write(study_path, _study_file(study, quick, folder))
    for path in folder.iterdir():
        if path.name in stale:
            path.unlink()
