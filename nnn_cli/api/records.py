"""Finding the JSON of a study's report: in a folder, in an archive or from the store."""

import json
from pathlib import Path

from nnn_cli.api.archive.opening import is_an_archive, opened
from nnn_cli.api.report import stored_report
from nnn_cli.errors import InputError
from nnn_cli.files import expanded, is_file
from nnn_cli.report.changes.figures import figures_of
from nnn_cli.schema import JsonObject

RECORD = "report.json"


def report_folder(name: str) -> Path | None:
    """If the name is that of a report's folder, or of a file in one."""
    path = expanded(name)
    folder = path.parent if is_file(path) else path
    return folder if is_file(folder / RECORD) else None


def record_in(folder: Path, shown_as: object = None) -> JsonObject:
    try:
        record: JsonObject = json.loads((folder / RECORD).read_bytes())
        record["study"], [(row["model"], row["dataset"]) for row in record["results"]]
        figures_of([record])
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        raise InputError(
            f"{shown_as or folder}/{RECORD} is damaged. Write the report again."
        ) from None
    return record


def record_of(name: str, results: Path) -> JsonObject:
    if is_an_archive(name):
        with opened(expanded(name)) as archive:
            return record_in(archive.report, name)
    if folder := report_folder(name):
        return record_in(folder)
    return stored_report(name, results).to_dict()
