"""Writing a report in every format."""

import hashlib
import json
from contextlib import suppress
from pathlib import Path

from nnn_cli import files
from nnn_cli.errors import InputError
from nnn_cli.experiment.plan import Plan
from nnn_cli.report import canvas
from nnn_cli.report.document import Document, inert_text
from nnn_cli.report.formats import html, latex, text
from nnn_cli.schema import JsonObject
from nnn_cli.study.file import free_study_path, study_yaml
from nnn_cli.study.study import COPIES, copy_name


def _written_before(folder: Path) -> set[str]:
    with suppress(OSError, ValueError, LookupError, TypeError):
        return set(json.loads((folder / "report.json").read_bytes())["files"])
    return set()


def checksum(name: str, content: str | bytes) -> str:
    """Of text without its line ends, which version control may change."""
    content = content.encode() if isinstance(content, str) else content
    if not name.endswith((".png", ".pdf")):
        content = content.replace(b"\r", b"")
    return hashlib.sha256(content).hexdigest()[:16]


def file_names(document: Document) -> list[str]:
    """Of its tables and plots."""
    tables = [
        f"{table.name}.{end}" for table in document.tables_with_files for end in ("csv", "tex")
    ]
    return tables + [f"{one.name}.{end}" for one in document.pictures for end in ("png", "pdf")]


def write_report(document: Document, record: JsonObject, plan: Plan, folder: Path) -> None:
    """Of what the folder held, only files that an earlier report wrote are removed."""
    images = {picture.name: canvas.render(picture) for picture in document.pictures}
    content: dict[str, str | bytes] = {
        "report.md": text.markdown(document),
        "report.tex": latex.latex(document),
        "report.html": html.page(document, images),
        "results.csv": text.csv_records(record["results"]),
        "provenance.json": json.dumps(record["provenance"], indent=1) + "\n",
    }
    for table in document.tables_with_files:
        content[f"{table.name}.csv"] = text.csv_table(table)
        content[f"{table.name}.tex"] = latex.latex_table(table)
    for name, formats in images.items():
        for suffix, image in formats.items():
            content[f"{name}.{suffix}"] = image
    warned = latex.warning_comments(document.warnings)
    references = "".join(f"\n\n{work.full}" for work in document.cited.values())
    for stem, words, typeset in (
        ("summary", document.summary, warned + latex.prose(document.summary) + "\n"),
        ("methods", document.methods_text + references, warned + latex.methods(document)),
    ):
        name = f"{stem}-text" if f"{stem}.tex" in content else stem  # a table may have that name
        content |= {f"{name}.txt": inert_text(words) + "\n", f"{name}.tex": typeset}
    content["references.bib"] = latex.bibliography(document)
    checksums = {name: checksum(name, data) for name, data in content.items()}
    content |= {f"{COPIES}/{copy_name(name)}": code for name, code in document.code.items()}
    study = plan.study
    stale = _written_before(folder) - content.keys()
    inputs = {Path(study.folder, file).resolve() for file in study.published_from.values()}
    for name in [*content, *stale]:
        if (folder / name).resolve() in inputs:
            raise InputError(f"{folder / name} is an input and would be overwritten. Move it.")
    study_path = free_study_path(folder)
    listing = {"study_file": study_path.name, "files": sorted(content), "fits": plan.digest}
    content["report.json"] = (
        json.dumps(record | listing | {"checksums": checksums}, indent=1) + "\n"
    )
    for name, data in content.items():
        files.write(folder / name, data)
    files.write(study_path, study_yaml(study, plan.quick, folder))
    for path in [*folder.iterdir(), *(folder / COPIES).rglob("*.py")]:
        if path.relative_to(folder).as_posix() in stale:
            path.unlink()
