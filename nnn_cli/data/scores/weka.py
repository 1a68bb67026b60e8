"""A table of Weka's Experimenter, as plain text."""

import re

from nnn_cli.data.scores.grid import Grid, Row, two_tables, unclear
from nnn_cli.data.scores.pasted import split_row

HEADING = re.compile(r"^Dataset\s+\(\d+\)", re.MULTILINE)
_NUMBERED = re.compile(r"\((\d+)\)\s*(.*?)\s*\|?\s*(?=\(\d+\)|$)")
_KEY = re.compile(r"^\((\d+)\) (\S+)(?: '(.*)')?", re.MULTILINE)
_ROW = re.compile(r"(.*?)\s*\(\s*\d+\)\s(.*)")  # the name, the number of results, the figures
_MEASURES = {"Percent_correct": "accuracy (%)", "Percent_incorrect": "error (%)"}


def _methods(heading: str, text: str) -> list[str]:
    """The heading cuts names short, so they come from the key, with options where those differ."""
    key = {number: (scheme, options) for number, scheme, options in _KEY.findall(text)}
    found = [key.get(number, (cut or number, number)) for number, cut in _NUMBERED.findall(heading)]
    schemes = [scheme for scheme, _ in found]
    return [s if schemes.count(s) == 1 else f"{s} {options}".strip() for s, options in found]


def read(text: str) -> Grid:
    lines = text.split("\n")
    start, *others = (n for n, line in enumerate(lines) if HEADING.match(line))
    if others:
        raise two_tables(others[0] + 1)
    methods, rows = _methods(lines[start], text), list[Row]()
    for number, line in enumerate(lines[start + 1 :], start + 2):
        if not line.strip("- "):
            if rows:
                break
            continue
        found = _ROW.fullmatch(line)
        rest, figures = split_row(found[2].replace("|", " ")) if found else ("", [])
        if not found or rest or len(figures) != len(methods):
            raise unclear(
                number, line, f"it should have a figure for each of {len(methods)} schemes."
            )
        rows.append(Row(number, [found[1].strip("'"), *figures]))
    if not rows:
        raise unclear(start + 1, lines[start], "no figures follow.")
    analysed = re.search(r"^Analysing:\s*(\S+)", text, re.MULTILINE)
    caption = _MEASURES.get(analysed[1], f"score: {analysed[1]}") if analysed else ""
    return Grid(["Dataset", *methods], rows, caption)
