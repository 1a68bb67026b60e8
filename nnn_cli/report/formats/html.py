"""The report's HTML page, and its tables for a notebook."""

import base64
from collections.abc import Mapping
from pathlib import Path

from nnn_cli.report.document import Document, encodable, inert_text
from nnn_cli.report.formats import latex, text


def _render(template: str, **values: object) -> str:
    import jinja2

    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return inert_text(environment.get_template(template).render(values)).lstrip()


def _link(content: str | bytes, kind: str) -> str:
    """An address that holds the file itself, so that the page needs no other."""
    data = encodable(content).encode() if isinstance(content, str) else content
    return f"data:{kind};base64,{base64.b64encode(data).decode()}"


def page(document: Document, images: Mapping[str, Mapping[str, bytes]]) -> str:
    """The answer, the claims, the main tables and plots, the methods, and then the detail."""
    main = [table for table in document.brief_tables if not table.is_long]
    main = list(document.first_tables[:1]) + [t for t in main if t not in document.first_tables[:1]]
    files = {
        f"table-{table.name}": {
            "LaTeX": (f"{table.name}.tex", _link(latex.latex_table(table), "text/x-tex")),
            "CSV": (f"{table.name}.csv", _link(text.csv_table(table), "text/csv")),
        }
        for table in document.printed_tables
    }
    for picture in document.pictures:
        files[f"plot-{picture.name}"] = {
            "PDF": (f"{picture.name}.pdf", _link(images[picture.name]["pdf"], "application/pdf")),
            "LaTeX": (f"{picture.name}.tex", _link(latex.latex_figure(picture), "text/x-tex")),
        }
    files["methods"] = {
        "LaTeX": ("methods.tex", _link(latex.methods(document), "text/x-tex")),
        "BibTeX": ("references.bib", _link(latex.bibliography(document), "text/x-bibtex")),
    }
    return _render(
        "page.html.j2",
        document=document,
        main_tables=main,
        further_tables=[table for table in document.printed_tables if table not in main],
        matrices=[table for table in document.tables if table.page_only],
        images={name: _link(both["png"], "image/png") for name, both in images.items()},
        files=files,
    )


def notebook(document: Document) -> str:
    """The first screen."""
    return _render("notebook.html.j2", document=document)
