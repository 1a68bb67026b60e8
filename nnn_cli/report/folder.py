"""Writing a report in every format."""

import base64
import json
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import jinja2

from nnn_cli import files
from nnn_cli.report import canvas, latex, text
from nnn_cli.report.document import Document


def page(document: Document, pngs: Mapping[str, bytes]) -> str:
    template = Path(__file__).with_name("page.html.j2").read_text(encoding="utf-8")
    environment = jinja2.Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True)
    images = {name: base64.b64encode(png).decode() for name, png in pngs.items()}
    return environment.from_string(template).render(document=document, images=images).lstrip()


def _written_before(folder: Path) -> set[str]:
    with suppress(OSError, ValueError, LookupError, TypeError):
        return set(json.loads((folder / "report.json").read_bytes())["files"])
    return set()


def write_report(document: Document, record: Mapping[str, Any], folder: Path) -> None:
    """Of what the folder held, only files that an earlier report wrote are removed."""
    images = {picture.name: canvas.render(picture) for picture in document.pictures}
    content: dict[str, str | bytes] = {
        "report.md": text.markdown(document),
        "report.tex": latex.latex(document),
        "report.html": page(document, {name: both["png"] for name, both in images.items()}),
        "results.csv": text.csv_records(record["results"]),
    }
    for table in (table for table in document.tables if not table.page_only):
        content[f"{table.name}.csv"] = text.csv_table(table)
        content[f"{table.name}.tex"] = latex.latex_table(table)
    content |= {
        f"{n}.{suffix}": data for n, both in images.items() for suffix, data in both.items()
    }
    stale = _written_before(folder) - content.keys()
    content["report.json"] = json.dumps({**record, "files": sorted(content)}, indent=1) + "\n"
    for name, data in content.items():
        files.write(folder / name, data)
    for path in folder.iterdir():
        if path.name in stale:
            path.unlink()
