"""The header of Orange's .tab files: rows of names, types and roles, or one row of all three."""

import re
from itertools import zip_longest

from nnn_cli.data.table import TableFile
from nnn_cli.options import Reading

_MISSING = ["~", ".", "nan", "NA"]
_STRING = {"s", "string", "text"}
_NOMINAL = _STRING | {"d", "discrete"}
_TYPES = _NOMINAL | {"c", "continuous", "t", "time"}
_TARGET = {"class", "c"}
_UNUSED = {"meta", "m", "ignore", "i", "weight", "w"}
_PREFIXED = re.compile(r"(?:([cmi]?)([CDST]?)#)?(.*)", re.DOTALL)  # role, type and name


def _are_roles(cells: list[str]) -> bool:
    words = " ".join(cells).split()
    return all(word in _TARGET | _UNUSED or "=" in word for word in words)


def without_declarations(
    file: TableFile, head: list[tuple[int, list[str]]]
) -> list[tuple[int, list[str]]]:
    """The first rows without Orange's types and roles, which become the file's rules."""
    line, cells = head[0]
    parts = [found.groups("") for cell in cells if (found := _PREFIXED.fullmatch(cell))]
    if ".tab" in file.path.suffixes and any(role or kind for role, kind, _ in parts):
        roles, types, names = map(list, zip(*parts, strict=True))
        _declare(file, names, [kind.lower() for kind in types], roles)
        return [(line, names), *head[1:]]
    if len(head) < 3:
        return head
    (line, names), (_, types), (third_line, roles) = head[:3]
    body = head[3:]
    if third_line > line + 2:  # the row of roles is blank
        roles, body = [], head[2:]
    types = [cell.strip() for cell in types]
    # A type may be left blank, or be a list of the values.
    are_types = all(cell in _TYPES or not cell or " " in cell for cell in types)
    is_marked = ".tab" in file.path.suffixes or "class" in roles
    if not (is_marked and are_types and _are_roles(roles)):
        return head
    _declare(file, names, types, roles)
    return [head[0], *body]


def _declare(file: TableFile, names: list[str], types: list[str], roles: list[str]) -> None:
    target, drop, nominal, numeric = [], [], [], []
    for name, kind, role in zip_longest(names, types, roles, fillvalue=""):
        if _TARGET.intersection(role.split()):
            target.append(name)
        if _UNUSED.intersection(role.split()) or (kind in _STRING and name not in target):
            drop.append(name)
        if kind in _NOMINAL or " " in kind:
            nominal.append(name)
        elif kind in ("c", "continuous"):
            numeric.append(name)
    file.rules = Reading(
        header=True, target=target, drop=drop, nominal=nominal, numeric=numeric, missing=_MISSING
    )
    file.assumptions.append("types and roles from Orange's header")
