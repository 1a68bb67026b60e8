"""A table in LaTeX."""

import re
from collections.abc import Iterator
from typing import Any

from pylatexenc import latex2text, latexwalker, macrospec

from nnn_cli.data.scores.grid import Grid, Row, grid_of, two_tables
from nnn_cli.errors import InputError

_TABLES = {"tabular": "[{", "longtable": "[{", "tabular*": "{[{", "tabularx": "{[{"}
START = re.compile(r"^[^%\n]*\\begin\{(tabular[x*]?|longtable)\}", re.MULTILINE)
# With their arguments. Any other macro is passed over, and its arguments stay as text.
_SILENT = {
    **dict.fromkeys(["toprule", "midrule", "bottomrule", "addlinespace"], "["),
    **dict.fromkeys(["cellcolor", "rowcolor", "color", "cmidrule", "caption", "footnote"], "[{"),
    **dict.fromkeys(["cline", "hhline", "label", "phantom", "hphantom", "noalign", "tnote"], "{"),
    **dict.fromkeys(["hspace", "vspace"], "*{"),
    **dict.fromkeys(["cite", "citep", "citet"], "[[{"),
    **dict.fromkeys(["hline", "endhead", "endfirsthead", "endfoot", "endlastfoot"], ""),
    "specialrule": "{{{",
}
_AROUND_THE_LAST = {
    "multicolumn": "{{{",
    "multirow": "[{{{",
    "textcolor": "[{{",
    "colorbox": "[{{",
    "rotatebox": "[{{",
    **dict.fromkeys(["textbf", "mathbf", "texttt", "textsf", "mathit", "mathrm", "mbox"], "{"),
}
_TRIM = re.compile(r"(?<=\\cmidrule)\s*\([lr]*\)")  # an argument of a form of its own
_POWER_OF_TEN = re.compile(r"\s*[×·⋅]\s*10\^")


def _parsed(text: str) -> list[Any]:
    context = latexwalker.get_default_latex_context_db()
    context.add_context_category(
        "tables",
        [macrospec.MacroSpec(*one) for one in (_SILENT | _AROUND_THE_LAST).items()],
        [macrospec.EnvironmentSpec(*one) for one in _TABLES.items()],
        prepend=True,
    )
    return list(latexwalker.LatexWalker(text, context).get_latex_nodes()[0])


def _converter() -> Any:
    def last_argument(node: Any, l2tobj: Any) -> str:
        return str(l2tobj.nodelist_to_text(node.nodeargd.argnlist[-1:]))

    context = latex2text.get_default_latex_context_db()
    macros = [latex2text.MacroTextSpec(name, discard=True) for name in _SILENT]
    macros += [latex2text.MacroTextSpec(name, last_argument) for name in _AROUND_THE_LAST]
    macros.append(latex2text.MacroTextSpec("textsuperscript", "^%s"))
    context.add_context_category("tables", macros, prepend=True)
    return latex2text.LatexNodes2Text(context)


def _macro(node: Any) -> str:
    return str(getattr(node, "macroname", ""))


def _everything(nodes: list[Any]) -> Iterator[Any]:
    """But not what is inside a table, since a cell may hold a small one."""
    for node in filter(None, nodes):
        yield node
        if getattr(node, "environmentname", "") not in _TABLES:
            arguments = getattr(getattr(node, "nodeargd", None), "argnlist", None) or []
            yield from _everything([*getattr(node, "nodelist", []), *arguments])


def _cells(nodes: list[Any], converter: Any) -> list[str]:
    """One, or as many as it spans. A name that is only the author's own macro is that macro's."""
    text = _POWER_OF_TEN.sub("e", " ".join(converter.nodelist_to_text(nodes).split()))
    own = [name for name in map(_macro, _everything(nodes)) if name.isalpha()]
    own = [name for name in own if name not in _SILENT | _AROUND_THE_LAST]
    spans = [n.nodeargd.argnlist[0].latex_verbatim() for n in nodes if _macro(n) == "multicolumn"]
    n_further = int(spans[0].strip("{ }")) - 1 if spans else 0
    return [text or "".join(own[-1:]), *[""] * min(n_further, 1000)]


def _rows(table: Any, text: str, converter: Any) -> Iterator[Row]:
    cells, nodes = list[str](), list[Any]()
    for node in [*table.nodelist, None]:
        ends_row = node is None or _macro(node) in ("\\", "tabularnewline")
        if not ends_row and getattr(node, "specials_chars", "") != "&":
            nodes.append(node)
            continue
        cells, nodes = cells + _cells(nodes, converter), []
        if ends_row:
            yield Row(text.count("\n", 0, node.pos if node else table.pos + table.len) + 1, cells)
            cells = []


def read(text: str) -> Grid:
    text, converter = _TRIM.sub("", text), _converter()
    try:
        nodes = list(_everything(_parsed(text)))
        table, *others = (node for node in nodes if getattr(node, "environmentname", "") in _TABLES)
        if others:
            raise two_tables(text.count("\n", 0, others[0].pos) + 1)
        rows = list(_rows(table, text, converter))
        captions = [node for node in [*nodes, *table.nodelist] if _macro(node) == "caption"]
        caption = converter.nodelist_to_text([node.nodeargd.argnlist[-1] for node in captions])
    except InputError:
        raise
    except (ValueError, AttributeError, RecursionError, latexwalker.LatexWalkerError):
        raise InputError("its LaTeX cannot be read. Check that the table compiles.") from None
    return grid_of(rows, caption)
