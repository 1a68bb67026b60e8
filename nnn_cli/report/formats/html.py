"""The report's HTML page, and its tables for a notebook."""

import base64
from collections.abc import Mapping
from pathlib import Path

from nnn_cli.report.document import Document, encodable


def _render(template: str, **values: object) -> str:
    import jinja2

    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return encodable(environment.get_template(template).render(values)).lstrip()


def page(document: Document, pngs: Mapping[str, bytes]) -> str:
    """Short tables come before the plots, and long or detailed ones after."""
    main, further = [], []
    for table in document.filed_tables:
        if table.is_long or table.detail:
            further.append(table)
        else:
            main.append(table)
    return _render(
        "page.html.j2",
        document=document,
        main_tables=main,
        further_tables=further,
        matrices=[table for table in document.tables if table.page_only],
        images={name: base64.b64encode(png).decode() for name, png in pngs.items()},
    )


def notebook(document: Document) -> str:
    return _render("notebook.html.j2", document=document)
