"""LaTeX tables, which need the packages booktabs and graphicx."""

import unicodedata

from nnn_cli.report.document import Cell, Document, Table, printable

_SPECIAL = {
    **{character: "\\" + character for character in "&%$#_{}"},
    **{character: f"{{{character}}}" for character in "[]*"},  # \\ would take them as arguments
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    '"': r"\texttt{\char34}",
    "`": r"\textasciigrave{}",
    **{"±": r"$\pm$", "×": r"$\times$", "†": r"\dag{}", "≤": r"$\le$", "≥": r"$\ge$", "−": "$-$"},
    **{"–": "--", "—": "---", "’": "'", "‘": "`", "“": "``", "”": "''", "…": r"\dots{}"},
    **{"ł": r"\l{}", "Ł": r"\L{}", "ß": r"\ss{}", "ø": r"\o{}", "Ø": r"\O{}", "æ": r"\ae{}"},
    **{"µ": r"$\mu$", "λ": r"$\lambda$", "°": r"$^\circ$", "²": "$^2$", "€": r"\texteuro{}"},
}
_ACCENTS = dict(
    zip(
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328",
        "`'^~=u.\"rHvcc",
        strict=True,
    )
)
_LONGEST_FLOAT = 45  # rows


def _character(character: str) -> str:
    """What pdfLaTeX has no glyph for is spelt by its code point."""
    if character in _SPECIAL or character.isascii():
        return _SPECIAL.get(character, character)
    base, *marks = list(unicodedata.normalize("NFD", character))
    if base.isascii() and base.isalpha() and len(marks) == 1 and marks[0] in _ACCENTS:
        return f"\\{_ACCENTS[marks[0]]}{{{base}}}"
    if character in "αβγδεζηθικμνξπρστυφχψω":
        return f"$\\{unicodedata.name(character).split()[-1].lower()}$"
    return f"{{[U+{ord(character):04X}]}}"


def escaped(text: str) -> str:
    return "".join(map(_character, printable(text).replace("--", "-\0-"))).replace("\0", "{}")


def _cell(cell: Cell) -> str:
    text = escaped(cell.text)
    text = "$-$" + text[1:] if cell.number and text.startswith("-") else text
    return rf"\textbf{{{text}}}" if cell.best else text


def _head(table: Table) -> list[str]:
    lines = [r"\toprule"]
    if any(table.spanners):
        spans = table.spans()
        cells = (rf"\multicolumn{{{len(r)}}}{{c}}{{{escaped(text)}}}" for text, r in spans)
        lines.append(" & ".join(cells) + r" \\")
        lines.append("".join(rf"\cmidrule(lr){{{r[0] + 1}-{r[-1] + 1}}}" for t, r in spans if t))
    return [*lines, " & ".join(map(escaped, table.headings)) + r" \\", r"\midrule"]


def latex_table(table: Table) -> str:
    """A float that shrinks to the line's width; several if the rows would overflow a page."""
    alignment = "".join("r" if table.is_numeric(i) else "l" for i in range(len(table.headings)))
    lines = []
    for first in range(0, len(table.rows), _LONGEST_FLOAT):
        caption = (
            f"{table.title}, continued." if first else " ".join([f"{table.title}.", *table.notes])
        )
        lines += [
            r"\begin{table}[htbp]",
            r"\centering\small",
            rf"\caption{{{escaped(caption)}}}",
            r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%",
            rf"\begin{{tabular}}{{{alignment}}}",
            *_head(table),
            *(" & ".join(map(_cell, row)) + r" \\" for row in table.rows[first:][:_LONGEST_FLOAT]),
            r"\bottomrule",
            r"\end{tabular}}",
            r"\end{table}",
        ]
    return "\n".join(lines) + "\n"


def latex(document: Document) -> str:
    """The whole report as a file that compiles beside its PDF plots."""
    parts = [
        "\\documentclass{article}\n\\usepackage[margin=2cm]{geometry}",
        "\\usepackage{booktabs,graphicx}\n\\begin{document}",
        rf"\section*{{{escaped(document.title)}}}",
        *map(escaped, document.notes + document.failures),
        *(
            rf"\smallskip\noindent {escaped(v.claim)}: \textbf{{{v.outcome}}}. "
            + escaped(v.evidence)
            for v in document.verdicts
        ),
    ]
    floats = [latex_table(table) for table in document.tables if not table.page_only]
    floats += [
        "\\begin{figure}[htbp]\n\\centering\n"
        rf"\includegraphics[width=\linewidth,height=.7\textheight,keepaspectratio]{{{p.name}.pdf}}"
        f"\n\\caption{{{escaped(' '.join([p.title + '.', *p.notes]))}}}\n\\end{{figure}}"
        for p in document.pictures
    ]
    for place, item in enumerate(floats, 1):
        parts += [item, *[r"\clearpage"] * (place % 10 == 0)]  # LaTeX holds only so many floats
    return "\n\n".join([*parts, r"\end{document}"]) + "\n"
