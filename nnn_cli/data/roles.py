"""From a table to a data set: which columns are the target, the group and the attributes."""

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd

from nnn_cli.arrays import Array
from nnn_cli.data import labels, limits
from nnn_cli.data.column_types import Converter
from nnn_cli.data.dataset import Dataset, is_nominal
from nnn_cli.data.table import Sheet, TableFile, Texts, as_texts, find_all
from nnn_cli.data.times import read_times
from nnn_cli.errors import InputError, count, some
from nnn_cli.options import Indicators, Reading

_NAMES_OF_ROW_NAMES = ("rownames", "rowname", "row.names", "Row.names", "...1")  # as R gives them
_TOTAL = re.compile(r"(grand |sub)?(totals?|sum|summe|gesamt|mean|average):?", re.IGNORECASE)
_SAVED_INDEX = re.compile(r"Unnamed: 0(\.\d+)*")  # pandas's name for an index that it read back


@dataclass(frozen=True)
class Roles:
    """A file's columns by what the reading says of them. A name that it lacks is passed over."""

    target: str | None
    group: str | None
    time: str | None
    dropped: list[str]
    nominal: set[str]
    numeric: set[str]
    last: str  # the last column that could be the target

    @staticmethod
    def of(file: TableFile, reading: Reading) -> "Roles":
        names = dict.fromkeys(file.names)
        asked_nominal = find_all(reading.nominal, names)
        reading = file.rules.overridden(reading)
        target = next(iter(find_all(reading.target, names)), None)
        group = next(iter(find_all(reading.group, names)), None)
        time = next(iter(find_all(reading.time, names)), None)
        if target and target in (group, time):
            role = "group" if target == group else "time"
            raise InputError(f"{file.path}: {target!r} cannot be both the target and the {role}.")
        dropped = set(find_all(reading.drop, names)) - {target}
        nominal = set(find_all(reading.nominal, names))
        if "all" in reading.nominal and "all" not in names:
            nominal = set(names)
        unused = {*dropped, group, time, *file.index}
        return Roles(
            target=target,
            group=group,
            time=time,
            dropped=[name for name in names if name in dropped],
            nominal=nominal,
            numeric=set(find_all(reading.numeric, names)) - {target, *asked_nominal},
            last=next((name for name in reversed(names) if name not in unused), file.names[0]),
        )

    @property
    def as_text(self) -> set[str]:
        """The columns whose spelling matters."""
        roles = {self.target or self.last, self.group, self.time, *self.nominal}
        return {name for name in roles if name} - self.numeric


def _is_margin(table: Sheet, name: str, place: int) -> bool:
    column = table.columns[name]
    return name == f"column{place + 1}" and isinstance(column, Texts) and not column.values


def index_columns(table: Sheet) -> list[str]:
    """Row names as pandas and R write them: at the left, with no name of their own."""
    found = list(table.file.index)
    leading = True
    for place, name in enumerate(table.columns):
        leading = leading and (name in table.file.unnamed or name in _NAMES_OF_ROW_NAMES)
        if (leading or _SAVED_INDEX.fullmatch(name)) and not _is_margin(table, name, place):
            found.append(name)
    return list(dict.fromkeys(found))


def _target_and_attributes(
    table: Sheet, roles: Roles, assumptions: list[str]
) -> tuple[str, list[str]]:
    wanted = {roles.target, roles.group, roles.time, *roles.dropped, *roles.numeric}
    if len(roles.nominal) < len(table.columns):
        wanted |= roles.nominal
    index = [name for name in index_columns(table) if name not in wanted]
    unused = {roles.target, roles.group, roles.time, *roles.dropped, *index}
    attributes = [
        name
        for place, name in enumerate(table.columns)
        if name not in unused and not _is_margin(table, name, place)
    ]
    if len(attributes) < (1 if roles.target else 2):
        raise InputError(
            f"{table.file.path} needs a target and at least one other column, but has only "
            f"{some(map(repr, table.columns))}. Check its separator, and what is dropped."
        )
    if target := roles.target:
        assumptions.insert(0, f"target {target!r}")
    else:
        target = attributes.pop()
        assumptions.insert(0, f"target {target!r} (the last column; else pass --target)")
        likelier = [name for name in attributes if name.lower() in ("class", "target", "label")]
        if likelier and target.lower() not in ("class", "target", "label"):
            raise InputError(
                f"{table.file.path}: the last column is {target!r}, but another is named "
                f"{likelier[0]!r}. Say which holds the class, as in --target {likelier[0]}"
            )
    if roles.dropped:
        assumptions.append(f"dropped {some(map(repr, roles.dropped))}")
    if index:
        assumptions.append(
            f"left out {some(map(repr, index))} as an index (else pass --numeric or --nominal)"
        )
    return target, attributes


def _check_for_totals(table: Sheet) -> None:
    """A spreadsheet's last row may sum up the others."""
    for last in {len(table.lines) - 1, (table.test_start or len(table.lines)) - 1}:
        for name, column in table.columns.items():
            if isinstance(column, Texts) and (code := column.codes[last]) >= 0:
                text = column.values[code]
                if _TOTAL.fullmatch(text) and column.counts[code] == 1 and not column.declared:
                    raise InputError(
                        f"{table.where(last, name)}: {text!r} seems to begin a row of totals. "
                        "Delete that row or, if it is data, move it up."
                    )


def _attribute(converter: Converter, name: str, roles: Roles) -> Array | pd.Categorical:
    if name in roles.numeric:
        return converter.numeric(name, limits=True)
    column = converter.nominal(name) if name in roles.nominal else converter.inferred(name)
    if isinstance(column, pd.Categorical) and len(column.categories) > limits.DISTINCT_VALUES:
        raise InputError(
            f"{converter.table.file.path}: column {name!r} has {len(column.categories):,} "
            f"distinct values; the limit is {limits.DISTINCT_VALUES:,}. Pass it to --drop."
        )
    return column


def group_values(converter: Converter, name: str) -> pd.Categorical:
    groups = converter.categorical(name, labels.without_missing(converter.texts(name), []))
    if (groups.codes < 0).any():
        where = converter.table.where(int(groups.codes.argmin()), name)
        raise InputError(f"{where}: the group is missing. Fill it in, or delete the row.")
    return groups.remove_unused_categories()


def _decoded(X: pd.DataFrame, rule: Indicators) -> pd.DataFrame:
    size = len(rule.values) - 1
    if not rule.first <= rule.last <= X.shape[1] // size or any(map(is_nominal, dict(X).values())):
        raise InputError(f"`indicators` needs {rule.last * size} numeric columns of 0 and 1.")
    ones, columns = X.to_numpy() == 1, {}
    for position in range(rule.first, rule.last + 1):
        bits = ones[:, (position - 1) * size : position * size]
        codes = np.where(bits.any(axis=1), bits.argmax(axis=1), size)
        columns[f"position{position}"] = pd.Categorical.from_codes(codes, rule.values)
    return pd.DataFrame(columns)


def to_dataset(name: str, table: Sheet, reading: Reading) -> Dataset:
    file, roles = table.file, Roles.of(table.file, reading)
    reading = file.rules.overridden(reading)
    assumptions, warnings = list(file.assumptions), list(file.warnings)
    target, attributes = _target_and_attributes(table, roles, assumptions)

    classes = labels.without_missing(Converter(table, reading).texts(target), warnings)
    labelled = np.flatnonzero(classes.codes >= 0)
    if not len(labelled):
        raise InputError(f"{file.path}: no row has a class in {target!r}. Check --target.")
    if n_unlabelled := len(table.lines) - len(labelled):
        lines = some(table.lines[classes.codes < 0], 4)
        assumptions.append(f"dropped {count(n_unlabelled, 'row')} with no class (line {lines})")
        table, classes = table.select(labelled), classes.select(labelled)
    _check_for_totals(table)
    if table.test_start in (0, len(labelled)):
        raise InputError(f"{file.path} and {table.test_path} must each have rows with a class.")
    classes = labels.merged(classes, reading, assumptions)
    if len(classes.values) > limits.CLASSES:
        raise InputError(
            f"{file.path}: the target {target!r} has {len(classes.values):,} distinct values; "
            f"the limit is {limits.CLASSES:,} classes. Name the class column with --target."
        )

    converter = Converter(table, reading)
    y = converter.categorical(target, classes)
    if classes.declared:
        y = y.remove_unused_categories()
    X = pd.DataFrame({a: _attribute(converter, a, roles) for a in attributes}, copy=False)
    columns = table.columns.items()
    declared = {a for a, column in columns if isinstance(column, Texts) and column.declared}
    if reading.indicators:
        X = _decoded(X, reading.indicators)
        declared = set(X.columns)
    groups, unseen = None, filter(None, [*roles.dropped, roles.time])
    dropped = {name: as_texts(table.columns[name]) for name in unseen}
    set_aside = {
        name: pd.Categorical.from_codes(cells.codes, cells.values)
        for name, cells in dropped.items()
    }
    if roles.group:
        set_aside[roles.group] = group_values(converter, roles.group)
        groups = np.asarray(set_aside[roles.group].codes, np.int32)
        assumptions.append(f"{count(groups.max() + 1, 'group')} by {roles.group!r}")
    times = None
    if roles.time:
        times = read_times(converter, roles.time, is_numeric=roles.time in roles.numeric)
        assumptions.append(f"time by {roles.time!r}")
    decimal = converter.decimal if file.separator else reading.decimal
    if decimal == ",":
        assumptions.append("decimal commas")
    return Dataset(
        name,
        X,
        pd.Series(y, name=target),
        n_train=table.test_start,
        row_numbers=labelled + 1,
        declared=frozenset(declared.intersection(X.columns)),
        assumptions=(*assumptions, *converter.assumptions),
        warnings=(*warnings, *converter.warnings),
        file_columns=tuple(table.columns),
        decimal="," if decimal == "," else "." if decimal else None,
        missing_marks=reading.missing,
        notations=converter.notations,
        orders=table.file.orders,
        groups=groups,
        group_column=roles.group or "",
        times=times,
        time_column=roles.time or "",
        n_unlabelled=n_unlabelled,
        set_aside=set_aside,
        dated=frozenset(converter.dated),
    )
