"""Finding the table in a grid of cells: titles above it, its header, and its width."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice

from nnn_cli.data import limits
from nnn_cli.data.dataset import Reading
from nnn_cli.data.numbers import is_missing, looks_numeric
from nnn_cli.data.sheet import Layout, Row, find, heading
from nnn_cli.errors import InputError, count

TextRow = tuple[int, list[str]]
_HEAD_ROWS = 1000


def _filled(cells: list[str]) -> int:
    return sum(bool(cell.strip()) for cell in cells)


def _reach(cells: list[str]) -> int:
    """The width without trailing blanks."""
    return max(place for place, cell in enumerate(cells, 1) if cell.strip())


def _has_header(first: list[str], body: list[list[str]], expected: list[str]) -> bool:
    """Whether the first row is unlike the rows below it."""
    body = [row for row in body if row != first] or body  # joined files repeat their header
    first = [cell.strip() for cell in first]
    if any(find(name, first) is not None and not looks_numeric(name) for name in expected):
        return True
    unlike = alike = recurring = unique = 0
    for place, cell in enumerate(first[:200]):
        below = [row[place].strip() for row in body if place < len(row)]
        known = [text for text in below if not is_missing(text)]
        if is_missing(cell) or not known:
            continue
        if sum(map(looks_numeric, known[:50])) > 0.8 * len(known[:50]) and cell not in known:
            alike += looks_numeric(cell)
            unlike += not looks_numeric(cell)
        elif cell in known:
            recurring += 1
        elif len(set(known)) <= len(known) / 2:
            unique += 1
    named = [cell for cell in first if cell]
    if all(cell.isdigit() for cell in named[:-1]) and len(named) > 3:
        # Numbered columns, as pandas writes them, or years.
        numbers = [int(cell[:9]) for cell in named[:-1]]
        if numbers == list(range(numbers[0], numbers[0] + len(numbers))) and named[-1] not in {
            row[-1].strip() for row in body
        }:
            return True
    if unlike:
        return unlike + unique >= min(alike + recurring, 2) or len(named) == 1
    return unique >= alike + recurring and len(set(named)) == len(named)


def _names(cells: list[str], layout: Layout) -> list[str]:
    names: dict[str, None] = {}
    for place, cell in enumerate(cells, 1):
        name = given = " ".join(cell.split()) or f"column{place}"
        while name in names:
            name = f"{name}_{place}"
        if name != given:
            layout.warnings.append(f"Two columns are named {given!r}; the later is now {name!r}.")
        names[name] = None
    return list(names)


def find_table(
    layout: Layout, rows: Iterator[TextRow], reading: Reading, expected: list[str]
) -> Iterator[Row]:
    """Fill in the layout's columns, and return the rows of data.

    `expected` are column names that would prove the first row to be a header.
    """
    rows = (row for row in rows if row[1] and (row[1][0].strip() or _filled(row[1])))
    head = list(islice(rows, 20))
    if not head:
        raise InputError(f"{layout.source} is empty. Check that it is the right file.")
    limits.check_shape(layout.source, 0, max(_reach(cells) for _, cells in head))
    head += islice(rows, min(_HEAD_ROWS, 200_000 // len(head[-1][1])))
    usual = Counter(len(cells) for _, cells in reversed(head)).most_common(1)[0][0]
    width = max(_reach(cells) for _, cells in head if len(cells) == usual)

    def is_title(cells: list[str]) -> bool:
        if len(cells) < width - 1 or (_filled(cells) == 1 and width > 2):
            return True
        below = _filled(head[1][1]) == width and not any(map(looks_numeric, head[1][1]))
        body = [row for _, row in head[2:]]
        return _filled(cells) < width and below and _has_header(head[1][1], body, expected)

    while len(head) > 2 and is_title(head[0][1]):
        line, cells = head.pop(0)
        text = " ".join(" ".join(cells).split())
        layout.assumptions.append(f"skipped line {line} as a title ({text[:40]!r})")
    first, body = head[0][1], [cells for _, cells in head[1:]]
    row_names = len(first) == usual - 1 == width - 1  # as R's write.table leaves them
    if row_names:
        first = ["", *first]
    header = reading.header
    if header is None:
        header = _has_header(first, body, [] if reading.columns else expected)
        if not header:
            layout.assumptions.append("no header (else pass --header), so columns are numbered")
            lasts = [cells[width - 1].strip() for cells in body if len(cells) >= width]
            last, like_classes = first[:width][-1].strip(), len(set(lasts)) < len(lasts) / 5
            if like_classes and last not in lasts:
                layout.warnings.append(
                    f"Line {head[0][0]} is read as data, though its last cell {last!r} does not "
                    "recur. If it names the columns, pass --header."
                )
    if header:
        if row_names:
            names = {
                cells[0] for cells in body if cells[0].isdigit() or not looks_numeric(cells[0])
            }
            if len(names) < len(body):
                raise _ragged(layout, head[0][0], usual - 1, usual)
            layout.warnings.append(
                "The header is one name short, so the first column is taken as R's row names. "
                "If another column lacks its name, add it."
            )
        width = max(width, _reach(first))
        head.pop(0)
    layout.headed = header or bool(reading.columns)
    if reading.columns and len(reading.columns) != width:
        raise InputError(
            f"{layout.source} has {width} columns, but `columns` names {len(reading.columns)}."
        )
    given = reading.columns or [*(first if header else []), *[""] * width][:width]
    layout.columns = [heading(name) for name in _names(given, layout)]
    return _even_rows(layout, chain(head, rows), width, first if header else None)


def _ragged(layout: Layout, line: int, found: int, width: int) -> InputError:
    return InputError(
        f"{layout.source}, line {line}, column {min(found, width) + 1}: {count(found, 'field')} "
        f"where the table has {width}. Mend or delete the line; quote any cell that holds "
        "the separator."
    )


def _even_rows(
    layout: Layout, rows: Iterator[TextRow], width: int, header: list[str] | None
) -> Iterator[Row]:
    for row in rows:
        line, cells = row
        if cells == header or (len(cells) != width and cells[0].split()[:1] == ["#"]):
            note = f"skipped line {line}, {'the header again' if cells == header else 'a comment'}"
            layout.assumptions += [note] if len(layout.assumptions) < 20 else []
        elif len(cells) == width:
            yield row
        elif len(cells) > width >= _reach(cells):
            yield line, cells[:width]
        else:
            raise _ragged(layout, line, len(cells), width)
