"""Finding the table among rows of cells: titles above it, its header, and its width."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from nnn_cli.data import limits
from nnn_cli.data.numbers import NOT_A_NUMBER, is_missing, looks_numeric
from nnn_cli.data.readers import orange
from nnn_cli.data.table import TableFile, find
from nnn_cli.errors import InputError, count
from nnn_cli.options import Reading

TextRow = tuple[int, list[str]]  # line number and cells
_HEAD_ROWS = 1000
_HEAD_CELLS = 200_000
_MOST_NOTES = 20


@dataclass(frozen=True)
class Start:
    """Where a table's data start."""

    header: list[str] | None
    rows: list[TextRow]  # the first rows of data


def _filled(cells: list[str]) -> int:
    return sum(bool(cell.strip()) for cell in cells)


def _reach(cells: list[str]) -> int:
    """The width without trailing blanks."""
    return next((width for width in range(len(cells), 0, -1) if cells[width - 1].strip()), 0)


def _numbers_its_columns(first: list[str], body: list[list[str]]) -> bool:
    """As pandas does, or as years do."""
    *leading, last = [cell for cell in first if cell]
    if len(leading) < 3 or not all(cell.isdecimal() for cell in leading):
        return False
    numbers = [int(cell[:9]) for cell in leading]
    counts_up = numbers == list(range(numbers[0], numbers[0] + len(numbers)))
    return counts_up and last not in {row[-1].strip() for row in body}


def _is_unnamed_frame(first: list[str], body: list[list[str]]) -> bool:
    """A blank over an index and then 0, 1, ..., as pandas writes a frame without names."""
    index = {row[0].strip() for row in body[:10]} - {""}
    if first[0] or len(first) < 3 or len(index) < len(body[:10]):
        return False
    *numbered, last = first[1:]
    counted = [str(place) for place in range(len(first) - 1)]
    is_last_named = last == counted[-1] or last not in {row[-1].strip() for row in body}
    return numbered == counted[:-1] and is_last_named


def _has_header(first: list[str], body: list[list[str]], expected: list[str]) -> bool:
    """Whether the first row is unlike the rows below it. Each column has a vote."""
    body = [row for row in body if row != first] or body  # joined files repeat their header
    first = [cell.strip() for cell in first]
    if any(find(name, first) and not looks_numeric(name) for name in expected):
        return True
    word_over_numbers = unique_word = like_data = 0
    for place, cell in enumerate(first[:200]):
        below = [row[place].strip() for row in body if place < len(row)]
        known = [text for text in below if text.casefold() not in NOT_A_NUMBER]
        if is_missing(cell) or not known:
            continue
        if cell in known:
            like_data += 1
        elif sum(map(looks_numeric, known[:50])) > 0.8 * len(known[:50]):
            if looks_numeric(cell):
                like_data += 1
            else:
                word_over_numbers += 1
        elif len(set(known)) <= len(known) / 2:
            unique_word += 1
        if word_over_numbers and word_over_numbers + unique_word >= 2:
            return True
    if _numbers_its_columns(first, body) or _is_unnamed_frame(first, body):
        return True
    named = [cell for cell in first if cell]
    if word_over_numbers:
        return word_over_numbers + unique_word >= like_data or len(named) == 1
    return unique_word >= like_data and len(set(named)) == len(named)


def _starts_with_title(head: list[TextRow], width: int, expected: list[str]) -> bool:
    first, second, *body = (cells for _, cells in head)
    if len(first) < width - 1 or (_filled(first) == 1 and width > 2):
        return True
    if _filled(first) >= width or _filled(second) != width or any(map(looks_numeric, second)):
        return False
    if _filled(first[1:]) == width - 1 and any(cell.strip()[:1].isdigit() for cell in second[1:]):
        return False  # only its corner is empty, above figures such as 95.3 ± 1.2
    return _has_header(second, body, expected)


def _without_hash(first: list[str], below: list[str], width: int) -> list[str]:
    """numpy writes its header as a comment."""
    if first[0] == "#" and _reach(first) == width + 1:
        return first[1:]
    words = first[0].split()
    if len(words) == 2 and words[0] == "#" and all(map(looks_numeric, below)):
        return [words[1], *first[1:]]
    return first


def _distinct_names(cells: list[str], file: TableFile) -> list[str]:
    names: dict[str, None] = {}
    for place, cell in enumerate(cells, 1):
        name = given = " ".join(cell.split()) or f"column{place}"
        while name in names:
            name = f"{name}_{place}"
        if name != given:
            file.warnings.append(f"Two columns are named {given!r}; the later is now {name!r}.")
        names[name] = None
    return list(names)


def _note_no_header(file: TableFile, head: list[TextRow], width: int) -> None:
    file.assumptions.append("no header (else pass --header), so columns are numbered")
    line, first = head[0]
    last = first[:width][-1].strip()
    lasts = [cells[width - 1].strip() for _, cells in head[1:] if len(cells) >= width]
    if len(set(lasts)) < len(lasts) / 5 and last not in lasts:
        file.warnings.append(
            f"Line {line} is read as data, though its last cell {last!r} does not recur. "
            "If it names the columns, pass --header."
        )


def _check_row_names(file: TableFile, line: int, body: list[list[str]]) -> None:
    """R's write.table gives the column of row names no cell in the header."""
    names = {cells[0] for cells in body if cells[0].isdigit() or not looks_numeric(cells[0])}
    if len(names) < len(body):
        raise InputError(
            f"{file.path}, line {line}: the header is one name short. Add it; or, if the first "
            "column is the class and has no name, pass --target column1."
        )
    file.warnings.append(
        "The header is one name short, so the first column is taken as R's row names. "
        "If another column lacks its name, add it."
    )


def _filled_rows(file: TableFile, rows: Iterable[TextRow]) -> Iterator[TextRow]:
    """A row of empty cells is noted. A blank line is no row at all."""
    for line, cells in rows:
        if _reach(cells):
            yield line, cells
        elif len(cells) > 1 or (cells and len(file.names) == 1):
            file.empty_lines.add(line)


def _without_survey_labels(file: TableFile, head: list[TextRow]) -> list[TextRow]:
    """Qualtrics writes the questions below the header, and then a row of its own ids."""
    for place, (_, cells) in enumerate(head[1:3], 1):
        if all(cell.strip().startswith('{"ImportId"') for cell in cells if cell.strip()):
            lines = " and ".join(str(line) for line, _ in head[1 : place + 1])
            file.assumptions.append(f"skipped Qualtrics's further headers (line {lines})")
            file.empty_lines -= set(range(head[place][0]))
            return [head[0], *head[place + 1 :]]
    return head


def find_start(
    file: TableFile, rows: Iterable[TextRow], reading: Reading, expected: list[str]
) -> Start:
    """Name the file's columns from its first rows.

    `expected` are column names that would prove the first row to be a header.
    """
    rows = _filled_rows(file, rows)
    head = list(islice(rows, 20))
    if not head:
        raise InputError(f"{file.path} is empty. Check that it is the right file.")
    limits.check_shape(file.path, 0, max(_reach(cells) for _, cells in head))
    head += islice(rows, min(_HEAD_ROWS, _HEAD_CELLS // len(head[-1][1])))
    if file.separator == "\t" and reading.header is not False:
        head = orange.without_declarations(file, head)
    usual = Counter(len(cells) for _, cells in reversed(head)).most_common(1)[0][0]
    width = max(_reach(cells) for _, cells in head if len(cells) == usual)
    while len(head) > 2 and _starts_with_title(head, width, expected):
        line, cells = head.pop(0)
        title = " ".join(" ".join(cells).split())
        file.assumptions.append(f"skipped line {line} as a title ({title[:40]!r})")

    head = _without_survey_labels(file, head)
    file.empty_lines -= set(range(head[0][0]))
    line, body = head[0][0], [cells for _, cells in head[1:]]
    first = _without_hash(head[0][1], head[-1][1], width)
    one_name_short = len(first) == usual - 1 == width - 1
    if one_name_short:
        first = ["", *first]
    headed = reading.header
    if headed is None:
        declared = file.rules != Reading()
        headed = declared or _has_header(first, body, [] if reading.columns else expected)
        if not headed:
            _note_no_header(file, head, width)
    names = [""] * width
    if headed:
        if one_name_short and "column1" not in expected:
            _check_row_names(file, line, body)
        width = max(width, _reach(first))
        names = [*first, *names][:width]
    if reading.columns and len(reading.columns) != width:
        raise InputError(
            f"{file.path} has {width} columns, but `columns` names {len(reading.columns)}."
        )
    file.headed = headed or bool(reading.columns)
    file.names = _distinct_names(reading.columns or names, file)
    if headed and not reading.columns:
        file.unnamed = {
            name for name, cell in zip(file.names, names, strict=True) if not cell.strip()
        }
    return Start(first, head[1:]) if headed else Start(None, head)


def data_rows(file: TableFile, rows: Iterable[TextRow], start: Start) -> Iterator[TextRow]:
    """The rows cut to the table's width, without blank rows, comments and repeated headers."""
    width = len(file.names)
    for line, cells in _filled_rows(file, rows):
        reach = _reach(cells)
        is_comment = len(cells) != width and cells[0].split()[:1] == ["#"]
        if is_comment or cells == start.header:
            note = f"skipped line {line}, {'a comment' if is_comment else 'the header again'}"
            if len(file.assumptions) < _MOST_NOTES and note not in file.assumptions:
                file.assumptions.append(note)
        elif reach <= width <= len(cells):
            yield line, cells[:width]
        else:
            cure = "Mend or delete the line; quote any cell that holds the separator."
            if file.separator == "\t" and _filled(cells) == width:
                cure = "If a run of tabs is one separator, pass --separator whitespace."
            raise InputError(
                f"{file.path}, line {line}, column {min(len(cells), width) + 1}: "
                f"{count(len(cells), 'field')} where the table has {width}. {cure}"
            )
