"""R quotes all text, and so its bare NA is missing even among words."""

import re

from nnn_cli.data.numbers import is_missing, looks_numeric

_QUOTED = re.compile(r'"(?:[^"]|"")*+"')
_LEFT_BARE = re.compile(r"TRUE|FALSE|\d{4}-\d\d-\d\d.*|\d\d:\d\d.*")  # besides numbers


def quotes_all_text(lines: list[str], separator: str) -> bool:
    """A spreadsheet, by contrast, quotes only what holds a separator, a quote or a line's end."""
    text = "".join(lines)
    insides = (cell[1:-1] for cell in _QUOTED.findall(text))
    if not any(inside and not {separator, '"', "\n"} & set(inside) for inside in insides):
        return False
    cells = {
        cell.strip() for cell in _QUOTED.sub("", text).replace("\n", separator).split(separator)
    }
    return all(is_missing(c) or looks_numeric(c) or _LEFT_BARE.fullmatch(c) for c in cells)


def without_bare_na(text: str, separator: str) -> str:
    if "NA" not in text:
        return text
    parts, other = text.split('"'), f"[^{re.escape(separator)}\n ]"
    outside = re.sub(f"(?<!{other})NA(?!{other})", "?", '"'.join(parts[::2]))
    parts[::2] = outside.split('"')
    return '"'.join(parts)
