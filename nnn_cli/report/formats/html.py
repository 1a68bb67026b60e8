"""The report's HTML page, and its tables for a notebook."""

import base64
import re
from collections.abc import Mapping
from pathlib import Path

from markupsafe import Markup

from nnn_cli.report.document import Document, Table, encodable, inert_text
from nnn_cli.report.formats import latex, text, widths
from nnn_cli.report.seams import INNER_SEAMS, SEAMS
from nnn_cli.report.verdicts import by_claim, heading_of, side_by_side

_PAPER_WIDTH = 88  # characters of a table that fit across A4
_KEYS_SHARE = 50  # percent of the window, for the columns that name a row
_WIDEST_KEY = "20rem"
_CHARACTER = 0.65  # in em, which unlike ch is the same in a bold heading
_PADDING = "1.2rem"  # of a cell, in page.css
# A browser breaks after a space or a hyphen by itself.
_BREAKS = re.compile(f"(?<![ -])(?:{SEAMS}|{INNER_SEAMS})")
_Downloads = dict[str, tuple[str, str]]  # by their labels: a file's name and its address


def _breakable(name: str) -> Markup:
    """A browser would break a long import path only in the middle of a word."""
    return Markup("<wbr>").join(_BREAKS.split(name))


def _key_style(table: Table, column: int) -> str:
    """The keys stay in view side by side, so each but the last needs a width that is known."""
    most = f"min({_WIDEST_KEY}, {_KEYS_SHARE // table.n_keys}cqw - {_PADDING})"
    known = []
    for key in range(min(column + 1, table.n_keys - 1)):
        longest = max(map(len, [table.headings[key], *(row[key].text for row in table.all_rows)]))
        known.append(f"min({_CHARACTER * (longest + 1):.1f}em, {most})")
    left = " + ".join(["0px", *(f"{width} + {_PADDING}" for width in known[:column])])
    width = f"; --width: {known[column]}" if column < len(known) else ""
    return f"--left: calc({left}); --most: {most}{width}"


def _folded(table: Table) -> list[Table]:
    """Parts that each fit on paper."""
    parts = widths.parts(table, widths.column_widths(table, _PAPER_WIDTH), _PAPER_WIDTH)
    return list(map(table.with_columns, parts))


def _render(template: str, **values: object) -> str:
    import jinja2

    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"breakable": _breakable, "heading": heading_of}
    environment.globals |= {"key_style": _key_style, "folded": _folded}
    return inert_text(environment.get_template(template).render(values)).lstrip()


def _link(content: str | bytes, kind: str) -> str:
    """An address that holds the file itself, so that the page needs no other."""
    data = encodable(content).encode() if isinstance(content, str) else content
    return f"data:{kind};base64,{base64.b64encode(data).decode()}"


def _downloads(
    document: Document, images: Mapping[str, Mapping[str, bytes]]
) -> dict[str, _Downloads]:
    """The name of a table or a plot has no dot, so a second one keeps the others' files apart."""
    files = {
        f"table-{table.name}": {
            "LaTeX": (f"{table.name}.tex", _link(latex.latex_table(table), "text/x-tex")),
            "CSV": (f"{table.name}.csv", _link(text.csv_table(table), "text/csv")),
        }
        for table in document.printed_tables
    }
    for picture in document.pictures:
        name = picture.name
        files[f"plot-{name}"] = {
            "PDF": (f"{name}.pdf", _link(images[name]["pdf"], "application/pdf")),
            "LaTeX": (f"{name}.figure.tex", _link(latex.latex_figure(picture), "text/x-tex")),
        }
    files["methods"] = {
        "LaTeX": ("methods.section.tex", _link(latex.methods(document), "text/x-tex")),
        "BibTeX": ("references.bib", _link(latex.bibliography(document), "text/x-bibtex")),
    }
    return files


def page(document: Document, images: Mapping[str, Mapping[str, bytes]]) -> str:
    """The answer, the main table, the claims, more tables and plots, the methods and the detail."""
    others = [table for table in document.brief_tables[1:] if not table.is_long]
    in_view = document.leading_tables + others
    return _render(
        "page.html.j2",
        document=document,
        claims=by_claim(document.verdicts),
        other_tables=others,
        further_tables=[table for table in document.printed_tables if table not in in_view],
        matrices=[table for table in document.tables if table.page_only],
        images={name: _link(both["png"], "image/png") for name, both in images.items()},
        files=_downloads(document, images),
    )


def notebook(document: Document) -> str:
    """The first screen."""
    outcomes = side_by_side(document.verdicts)
    return _render("notebook.html.j2", document=document, outcomes=outcomes)
