"""From a sheet of text to a data set: the target, the types, and what was assumed."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import replace

import numpy as np
import pandas as pd

from nnn_cli.data import limits
from nnn_cli.data.dataset import Dataset, Indicators, Reading, is_nominal
from nnn_cli.data.sheet import Cells, Sheet, column_named, find
from nnn_cli.data.typed import Typer
from nnn_cli.errors import InputError, count, some, unknown


def label_core(label: str) -> str:
    """A label without what people vary by accident: case, a final full stop, a final .0."""
    return re.sub(r"(?<=\d)\.0+$|\.$", "", unicodedata.normalize("NFKC", label).casefold())


def lookalikes(labels: Iterable[str]) -> list[list[str]]:
    groups: dict[str, list[str]] = {}
    for label in labels:
        groups.setdefault(label_core(label), []).append(label)
    return [group for group in groups.values() if len(group) > 1]


def _merged(cells: Cells, reading: Reading, assumptions: list[str]) -> Cells:
    renamed = {old: new for new, olds in reading.merge_classes.items() for old in olds}
    for stranger in sorted(renamed.keys() - {*cells.values, *(cells.declared or ())}):
        raise InputError(f"merge_classes: {unknown('class', stranger, cells.values)}")
    if reading.merge_labels:
        rows = dict(zip(cells.values, cells.counts, strict=True))
        for group in lookalikes(sorted(cells.values)):
            kept = max(group, key=lambda label: rows[label])
            renamed |= dict.fromkeys(group, kept)
            assumptions.append(f"merged the labels {some(map(repr, group))} as {kept!r}")
    declared = cells.declared and list(dict.fromkeys(renamed.get(v, v) for v in cells.declared))
    return replace(cells.mapped([renamed.get(v, v) for v in cells.values]), declared=declared)


def _decoded(X: pd.DataFrame, rule: Indicators) -> pd.DataFrame:
    size = len(rule.values) - 1
    if not rule.first <= rule.last <= X.shape[1] // size or any(map(is_nominal, dict(X).values())):
        raise InputError(f"`indicators` needs {rule.last * size} numeric columns of 0 and 1.")
    columns = {}
    for position in range(rule.first, rule.last + 1):
        bits = X.iloc[:, (position - 1) * size : position * size].to_numpy() == 1
        codes = np.where(bits.any(axis=1), bits.argmax(axis=1), size)
        columns[f"position{position}"] = pd.Categorical.from_codes(codes, rule.values)
    return pd.DataFrame(columns)


def target_place(names: list[str], reading: Reading) -> int | None:
    return next((p for name in reading.target if (p := find(name, names)) is not None), None)


def interpret(name: str, sheet: Sheet, reading: Reading) -> Dataset:
    """Names in `reading` that the sheet lacks are passed over: they may be meant for another."""
    source, assumptions = sheet.layout.source, list(sheet.layout.assumptions)
    names = [cells.name for cells in sheet.columns]
    dropped = {place for given in reading.drop if (place := find(given, names)) is not None}
    nominal = {find(given, names) for given in reading.nominal}
    if reading.nominal == ["all"] and "all" not in names:
        nominal = set(range(len(names)))
    target = target_place(names, reading)
    group = next((p for given in reading.group if (p := find(given, names)) is not None), None)
    if group is not None and group == target:
        raise InputError(f"{source}: {names[group]!r} cannot be both the target and the group.")
    kept = [
        place
        for place, cells in enumerate(sheet.columns)
        if place not in dropped
        and place not in (target, group)
        and not (cells.name == f"column{place + 1}" and cells.values == [""])  # a margin
    ]
    if len(kept) < (2 if target is None else 1):
        raise InputError(
            f"{source} needs a target and at least one other column, but has only "
            f"{some(map(repr, names))}. Check its separator, and what is dropped."
        )
    if target is None:
        target = kept.pop()
        assumptions.insert(0, f"target {names[target]!r} (the last column; else pass --target)")
    else:
        assumptions.insert(0, f"target {names[target]!r}")
    if dropped - {target}:
        assumptions.append(f"dropped {some(repr(names[place]) for place in sorted(dropped))}")

    labelled = Typer(sheet, reading).without_missing(sheet.columns[target]).codes >= 0
    if not labelled.any():
        raise InputError(f"{source}: no row has a class in {names[target]!r}. Check --target.")
    if not labelled.all():
        lines = some(sheet.lines[~labelled], 4)
        assumptions.append(
            f"dropped {count((~labelled).sum(), 'row')} with no class (line {lines})"
        )
        sheet = sheet.select(np.flatnonzero(labelled))
    typer = Typer(sheet, reading)
    labels = _merged(sheet.columns[target], reading, assumptions)
    if len(labels.values) > limits.CLASSES:
        raise InputError(
            f"{source}: the target {names[target]!r} has {len(labels.values):,} distinct values; "
            f"the limit is {limits.CLASSES:,} classes. Name the class column with --target."
        )
    y = pd.Series(typer.nominal(labels).remove_unused_categories(), name=names[target])
    X = pd.DataFrame(
        {names[p]: typer.inferred(sheet.columns[p], nominal=p in nominal) for p in kept}
    )
    declared = frozenset(names[p] for p in kept if sheet.columns[p].declared is not None)
    if reading.indicators:
        X = _decoded(X, reading.indicators)
        declared = frozenset(X.columns)
    if "," in typer.marks:
        assumptions.append("decimal commas")
    if sheet.second and not 0 < sheet.second[0] < len(y):
        raise InputError(f"{source} and {sheet.second[1]} must each have rows with a class.")
    groups = None
    if group is not None:
        groups = np.asarray(typer.nominal(sheet.columns[group]).codes, np.int32)
        if (groups < 0).any():
            where = sheet.where(int(groups.argmin()), sheet.columns[group])
            raise InputError(f"{where}: the group is missing. Fill it in, or delete the row.")
        assumptions.append(f"{count(groups.max() + 1, 'group')} by {names[group]!r}")
    return Dataset(
        name,
        X,
        y,
        n_train=sheet.second[0] if sheet.second else None,
        row_numbers=np.flatnonzero(labelled) + 1,
        declared=declared,
        groups=groups,
        group_column="" if group is None else names[group],
        n_unlabelled=int((~labelled).sum()),
        assumptions=tuple(assumptions),
        warnings=(*sheet.layout.warnings, *typer.warnings),
        file_columns=tuple(names),
        decimal=reading.decimal or (min(typer.marks) if len(typer.marks) == 1 else None),
    )


def conformed(sheet: Sheet, numeric: Mapping[str, bool], reading: Reading) -> pd.DataFrame:
    """The named columns, with the types that a fitted model knows them by."""
    typer = Typer(sheet, reading)
    return pd.DataFrame(
        {
            name: (typer.numeric if is_numeric else typer.nominal)(column_named(sheet, name))
            for name, is_numeric in numeric.items()
        }
    )
