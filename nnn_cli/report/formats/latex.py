"""LaTeX tables, which need the packages booktabs and graphicx."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import replace

from nnn_cli.analysis.inference.decision import Verdict
from nnn_cli.report.document import Cell, Document, Hint, Mark, Picture, Table, printable
from nnn_cli.report.verdicts import by_claim, heading_of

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
    "±": r"$\pm$",
    "×": r"$\times$",
    "≤": r"$\le$",
    "≥": r"$\ge$",
    "−": "$-$",
    "–": "--",
    "—": "---",
    "’": "'",
    "‘": "`",
    "“": "``",
    "”": "''",
    "…": r"\dots{}",
    "ł": r"\l{}",
    "Ł": r"\L{}",
    "ß": r"\ss{}",
    "ø": r"\o{}",
    "Ø": r"\O{}",
    "æ": r"\ae{}",
    "µ": r"$\mu$",
    "λ": r"$\lambda$",
    "°": r"$^\circ$",
    "œ": r"\oe{}",
    "Œ": r"\OE{}",
    "Æ": r"\AE{}",
    "ı": r"\i{}",
    "£": r"\pounds{}",
    "¥": r"\textyen{}",
    "¢": r"\textcent{}",
    "§": r"\S{}",
    "¶": r"\P{}",
    "©": r"\textcopyright{}",
    "®": r"\textregistered{}",
    "™": r"\texttrademark{}",
    "‰": r"\textperthousand{}",
    "•": r"\textbullet{}",
    "¡": r"\textexclamdown{}",
    "¿": r"\textquestiondown{}",
    "«": r"$\ll$",
    "»": r"$\gg$",
    "·": r"$\cdot$",
    "÷": r"$\div$",
    "⁄": "/",
    "≈": r"$\approx$",
    "≠": r"$\ne$",
    "∞": r"$\infty$",
    "√": r"$\surd$",
    "→": r"$\rightarrow$",
    "←": r"$\leftarrow$",
    "↑": r"$\uparrow$",
    "↓": r"$\downarrow$",
    "′": "$'$",
    "ς": r"$\varsigma$",
    **dict(zip("ΑΒΕΖΗΙΚΜΝΟΡΤΧο", "ABEZHIKMNOPTXo", strict=True)),  # LaTeX uses the Latin ones
    "€": r"\texteuro{}",
    Mark.UNCALIBRATED: r"\dag{}",
    Mark.OUTLIERS: r"\ddag{}",
    Mark.BETTER: r"$\scriptstyle\bigtriangleup$",
    Mark.WORSE: r"\raisebox{.3ex}{$\scriptstyle\bigtriangledown$}",
}
_ACCENTS = {
    "\N{COMBINING GRAVE ACCENT}": "`",
    "\N{COMBINING ACUTE ACCENT}": "'",
    "\N{COMBINING CIRCUMFLEX ACCENT}": "^",
    "\N{COMBINING TILDE}": "~",
    "\N{COMBINING MACRON}": "=",
    "\N{COMBINING BREVE}": "u",
    "\N{COMBINING DOT ABOVE}": ".",
    "\N{COMBINING DIAERESIS}": '"',
    "\N{COMBINING RING ABOVE}": "r",
    "\N{COMBINING DOUBLE ACUTE ACCENT}": "H",
    "\N{COMBINING CARON}": "v",
    "\N{COMBINING CEDILLA}": "c",
    "\N{COMBINING OGONEK}": "c",  # the default font encoding has no ogonek
}
_MOST_ROWS, _MOST_COLUMNS = 45, 16  # of one float
_FLOATS_AT_ONCE = 10  # LaTeX holds only so many
_PREAMBLE = r"""\documentclass{article}
\usepackage[margin=2cm]{geometry}
\usepackage{booktabs,graphicx}
\setlength{\parindent}{0pt}
\setlength{\parskip}{\medskipamount}
\sloppy % or a list of long names runs off the page
\begin{document}"""


def _character(character: str) -> str:
    """What pdfLaTeX has no glyph for is spelt by its code point."""
    if character in _SPECIAL or character.isascii():
        return _SPECIAL.get(character, character)
    base, *marks = list(unicodedata.normalize("NFD", character))
    if base.isascii() and base.isalpha() and len(marks) == 1 and marks[0] in _ACCENTS:
        return f"\\{_ACCENTS[marks[0]]}{{{base}}}"
    if character in "αβγδεζηθικμνξπρστυφχψω":
        return f"$\\{unicodedata.name(character).split()[-1].lower()}$"
    if character in "ΓΔΘΛΞΠΣΥΦΨΩ":
        return f"$\\{unicodedata.name(character).split()[-1].title().replace('Lamda', 'Lambda')}$"
    if (plain := unicodedata.normalize("NFKC", character)) != character:
        form, spelt = unicodedata.decomposition(character).split()[0], escaped(plain)
        command = {"<super>": r"\textsuperscript", "<sub>": r"\textsubscript"}.get(form, "")
        return f"{command}{{{spelt}}}"
    return f"{{[U+{ord(character):04X}]}}"


def escaped(text: str) -> str:
    pieces = re.split(r"(?<=-)(?=-)", printable(text))  # two hyphens would become a dash
    return "{}".join("".join(map(_character, piece)) for piece in pieces)


def _cell(cell: Cell, n_marks: int) -> str:
    """Marks hang in a box of their column's width, so that the digits line up."""
    text = escaped(cell.text)
    if cell.number:
        text = re.sub(r"(?<!\S)-(?=\d)", "$-$", text)
    if cell.best:
        text = rf"\textbf{{{text}}}"
    if n_marks:
        text += rf"\makebox[{0.8 * n_marks:.1f}em][l]{{{escaped(''.join(cell.marks))}}}"
    return text


def _head(table: Table) -> list[str]:
    lines = [r"\toprule"]
    if any(table.spanners):
        cells, rules = [], []
        for text, columns in table.spans():
            cells.append(rf"\multicolumn{{{len(columns)}}}{{c}}{{{escaped(text)}}}")
            if text:
                rules.append(rf"\cmidrule(lr){{{columns.start + 1}-{columns.stop}}}")
        lines += [" & ".join(cells) + r" \\", "".join(rules)]
    return [*lines, " & ".join(map(escaped, table.headings)) + r" \\", r"\midrule"]


def _tabular(table: Table) -> list[str]:
    columns = range(len(table.headings))
    alignment = "".join("r" if table.is_numeric(column) else "l" for column in columns)
    lines = [rf"\begin{{tabular}}{{{alignment}}}", *_head(table)]
    for place, row in enumerate(table.all_rows):
        if place == len(table.rows):
            lines.append(r"\midrule")
        lines.append(" & ".join(map(_cell, row, table.n_marks)) + r" \\")
    return [*lines, r"\bottomrule", r"\end{tabular}"]


def _pages(table: Table) -> Iterator[Table]:
    """Parts that each fit on a page. The footer ends the last part of its columns."""
    keys, rest = list(range(table.n_keys)), list(range(table.n_keys, len(table.headings)))
    for first_column in range(0, len(rest) or 1, _MOST_COLUMNS):
        part = table.with_columns(keys + rest[first_column : first_column + _MOST_COLUMNS])
        for first in range(0, len(part.rows), _MOST_ROWS):
            is_last = first + _MOST_ROWS >= len(part.rows)
            rows = part.rows[first : first + _MOST_ROWS]
            yield replace(part, rows=rows, footer=part.footer if is_last else [])


def _for_print(item: Table | Picture) -> list[str]:
    return [escaped(note) for note in item.all_notes if not isinstance(note, Hint)]


def _caption(item: Table | Picture, kind: str, notes: list[str]) -> str:
    # LaTeX gives the number, so "Table 1: test accuracy" would be numbered twice.
    title = re.sub(r"^(?:Table|Figure) \d+: (.)", lambda found: found[1].upper(), item.title)
    caption = rf"\caption{{{' '.join([f'{escaped(title)}.', *notes])}}}"
    return caption + rf"\label{{{kind}:{item.name}}}" if item.name else caption


def _table_floats(table: Table) -> list[str]:
    """The first note joins the caption, and the others stand below the table."""
    floats, notes, parts = [], _for_print(table), list(_pages(table))
    for part in parts:
        continued = rf"\caption{{{escaped(table.title)}, continued.}}"
        lines = [
            r"\begin{table}[htbp]",
            r"\centering\small",
            _caption(table, "tab", notes[:1]) if part is parts[0] else continued,
            r"\smallskip",
            r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%",
            "\n".join(_tabular(part)) + "}",
        ]
        if notes[1:] and part is parts[-1]:
            lines.append(
                rf"\par\smallskip\parbox{{\linewidth}}{{\footnotesize {' '.join(notes[1:])}}}"
            )
        floats.append("\n".join([*lines, r"\end{table}"]))
    return floats


def warning_comments(warnings: Iterable[object]) -> str:
    return "".join(f"% Warning: {escaped(str(warning))}\n" for warning in warnings)


def latex_table(table: Table) -> str:
    """A float that shrinks to the line's width; several if it would overflow a page."""
    return warning_comments(table.warnings) + "\n".join(_table_floats(table)) + "\n"


def latex_figure(picture: Picture) -> str:
    size = r"width=.65\linewidth,height=.8\textheight,keepaspectratio"
    lines = [
        r"\begin{figure}[htbp]",
        r"\centering",
        rf"\includegraphics[{size}]{{{picture.name}.pdf}}",
        _caption(picture, "fig", _for_print(picture)),
        r"\end{figure}",
    ]
    return "\n".join(lines)


def _paragraphs(title: str, texts: list[str]) -> list[str]:
    if not texts:
        return []
    return [rf"\subsection*{{{title}}}", *(rf"\smallskip\noindent {text}" for text in texts)]


def prose(text: str) -> str:
    """With the quotation marks of print."""
    return escaped(re.sub(r'"([^"]*)"', r"“\1”", text))


def methods(document: Document) -> str:
    """It cites the keys of `bibliography`."""

    def cite(keys: list[str]) -> str:
        return rf"~\cite{{{','.join(keys)}}}"

    paragraphs = [
        rf"\paragraph{{{one.heading}.}} {one.rendered(prose, cite)}" for one in document.methods
    ]
    return "\n\n".join(paragraphs) + "\n"


def bibliography(document: Document) -> str:
    """For BibTeX, which takes an accented letter as one only inside braces."""
    entries = []
    for key, work in document.cited.items():
        venue = {
            "article": "journal",
            "inproceedings": "booktitle",
            "book": "publisher",
            "misc": "howpublished",
        }[work.kind]
        authors = "".join(c if c.isascii() else f"{{{_character(c)}}}" for c in work.authors)
        fields = {
            "author": authors,
            "title": f"{{{escaped(work.title)}}}",
            venue: escaped(work.venue),
            "volume": work.volume,
            "number": work.number,
            "pages": work.pages,
            "doi": work.doi,
            "year": work.year,
        }
        lines = "".join(f"  {name} = {{{value}}},\n" for name, value in fields.items() if value)
        entries.append(f"@{work.kind}{{{key},\n{lines}}}\n")
    return "\n".join(entries)


def _references(document: Document) -> list[str]:
    """In the file itself, so that it needs no run of BibTeX."""
    items = [rf"\bibitem{{{key}}} {escaped(work.full)}" for key, work in document.cited.items()]
    return [r"\begin{thebibliography}{99}", *items, r"\end{thebibliography}"] if items else []


def _claim(verdicts: list[Verdict]) -> str:
    claim, parts = escaped(verdicts[0].claim), []
    for one in verdicts:
        basis = rf"\\ \emph{{{escaped(heading_of(one.basis))}}}" if one.basis else ""
        parts.append(rf"{basis}: \textbf{{{one.outcome}}}. {escaped(one.evidence)}")
    return claim + "".join(parts)


def latex(document: Document) -> str:
    """The whole report as a file that compiles beside its PDF plots."""
    parts = [
        _PREAMBLE,
        rf"\section*{{{escaped(document.title)}}}",
        *map(prose, document.first_words + document.caveats + document.notes + document.failures),
        *_paragraphs("Warnings", list(map(escaped, document.warnings + document.cautions))),
        *_paragraphs("Verdicts", list(map(_claim, by_claim(document.verdicts)))),
        r"\subsection*{Methods}",
        methods(document),
        *_references(document),
        r"\clearpage",
    ]
    floats = [part for table in document.printed_tables for part in _table_floats(table)]
    floats += map(latex_figure, document.pictures)
    for number, item in enumerate(floats, 1):
        parts.append(item)
        if number % _FLOATS_AT_ONCE == 0:
            parts.append(r"\clearpage")
    return "\n\n".join([*parts, r"\end{document}"]) + "\n"
