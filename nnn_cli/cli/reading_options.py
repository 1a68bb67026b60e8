"""The options that say how a file is read."""

from dataclasses import dataclass
from typing import Annotated, Any

from nnn_cli.cli.option import option


def _reading(*given: Any) -> Any:
    return option(*given, panel="Reading files")


Catalogues = Annotated[
    list[str] | None, _reading("Your own file in the form of datasets.yaml.", "FILE", "--catalogue")
]


@dataclass
class Parsing:
    missing: Annotated[list[str] | None, _reading("Text that means missing.", "TEXT")] = None
    decimal: Annotated[str | None, _reading("The decimal mark: . or ,", "MARK")] = None
    separator: Annotated[str | None, _reading("What separates cells.", "CHAR")] = None
    header: Annotated[bool | None, _reading("Whether the first row names the columns.")] = None

    def parsing(self) -> dict[str, Any]:
        tab = self.separator in ("tab", r"\t")
        given = {"missing": self.missing or [], "decimal": self.decimal, "header": self.header}
        return given | {"separator": "\t" if tab else self.separator}


@dataclass
class Files(Parsing):
    target: Annotated[list[str] | None, _reading("The class column (else the last).", "COL")] = None
    group: Annotated[
        list[str] | None, _reading("Keep rows with one value of this in one fold.", "COL")
    ] = None
    drop: Annotated[list[str] | None, _reading("A column to leave out.", "COL")] = None
    nominal: Annotated[list[str] | None, _reading("A column of codes, or all.", "COL")] = None
    test: Annotated[str | None, _reading("Test rows, for a fixed split.", "FILE")] = None
    merge_labels: Annotated[
        bool, _reading("Merge labels that differ by case or a full stop.", None, "--merge-labels")
    ] = False
    catalogue: Catalogues = None

    def reading(self) -> dict[str, Any]:
        roles = ("target", "group", "drop", "nominal")
        columns = {name: getattr(self, name) or [] for name in roles}
        return self.parsing() | columns | {"merge_labels": self.merge_labels}
