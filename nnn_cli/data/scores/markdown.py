"""A table in Markdown, with pipes."""

import re

from markdown_it import MarkdownIt
from markdown_it.token import Token

from nnn_cli.data.scores.grid import Grid, Row, grid_of, two_tables, unclear

RULE = re.compile(r"^(?=.*\|)(?=.*-)[-|: ]+$", re.MULTILINE)  # under the headings
_PIPE = re.compile(r"(?<!\\)\|")
_KEPT_OF_HTML = {"<sup>": "^", "<br>": " ", "<br/>": " "}


def _text(token: Token) -> str:
    parts = [
        _KEPT_OF_HTML.get(child.content, "") if child.type == "html_inline" else child.content
        for child in token.children or ()
    ]
    return " ".join("".join(parts).replace("$", "").split())


def read(text: str) -> Grid:
    rows, prose, lines, n_tables = list[Row](), list[str](), text.split("\n"), 0
    tokens = MarkdownIt().enable("table").parse(text)
    for before, token in zip([None, *tokens], tokens, strict=False):
        line = token.map[0] + 1 if token.map else 0
        if token.type == "table_open" and (n_tables := n_tables + 1) > 1:
            raise two_tables(line)
        if token.type == "tr_open":
            rows.append(Row(line, []))
        elif token.type == "inline":
            is_cell = before and before.type in ("th_open", "td_open")
            (rows[-1].cells if is_cell else prose).append(_text(token))
    for row in rows:  # Markdown itself would pad or cut such a row without a word
        written = lines[row.line - 1].strip()
        n_cells = len(_PIPE.findall(written.removeprefix("|").removesuffix("|"))) + 1
        if n_cells != len(row.cells) and any(row.cells[1:]):
            raise unclear(
                row.line, written, f"it has {n_cells} cells under {len(row.cells)} headings."
            )
    in_table = {row.line for row in rows}
    for number, written in enumerate(lines, 1):
        if (
            written.lstrip().startswith("|")
            and not RULE.fullmatch(written)
            and number not in in_table
        ):
            raise unclear(number, written, "it is cut off from the table. Join it, or delete it.")
    return grid_of(rows, " ".join(prose))
