"""Where a long name may break, in a terminal, a plot or a page."""

import re
from collections.abc import Iterator

from rich.cells import cell_len, chop_cells

from nnn_cli.report.document import printable

# A name also breaks before its arguments, and after a hyphen, a dot or the like. W-D-L does not.
SEAMS = r"(?<= )|(?<=\w)(?=\()|(?<=[-.,:/])(?<!\b[A-Z]-)(?=[^\W\d])"
# Between the words of snake_case or CamelCase, for a piece that is still too wide.
INNER_SEAMS = r"(?<=\w_)(?=[^\W_])|(?<=[a-z]{3})(?=[A-Z][a-z]{3})"


def _pieces(text: str, width: int) -> Iterator[str]:
    """None is wider than `width`, but for a space at its end."""
    for piece in re.split(SEAMS, text):
        if cell_len(piece.rstrip()) <= width:
            yield piece
            continue
        for word in re.split(INNER_SEAMS, piece):
            if cell_len(word.rstrip()) <= width:
                yield word
            else:
                yield from chop_cells(word, width)


def wrapped(text: str, width: int) -> str:
    lines = [""]
    for piece in _pieces(printable(text), width):
        if lines[-1] and cell_len(lines[-1] + piece.rstrip()) > width:
            lines.append("")
        lines[-1] += piece
    return "\n".join(line.rstrip() for line in lines)
