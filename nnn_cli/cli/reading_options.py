"""The options that say how a file is read."""

from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Annotated, Any, cast

from nnn_cli.cli.option import option

if TYPE_CHECKING:
    from nnn_cli.data.dataset import Reading
    from nnn_cli.data.load import ReadingOptions


def _reading(*given: Any, **more: Any) -> Any:
    return option(*given, panel="Reading files", **more)


Catalogues = Annotated[
    list[str] | None, _reading("Your own file in the form of datasets.yaml.", "FILE", "--catalogue")
]


@dataclass
class Parsing:
    missing: Annotated[list[str] | None, _reading("Text that means missing.", "TEXT")] = None
    decimal: Annotated[str | None, _reading("The decimal mark: . or ,", "MARK")] = None
    separator: Annotated[
        str | None, _reading("What separates cells; also tab or whitespace.", "CHAR")
    ] = None
    header: Annotated[bool | None, _reading("Whether the first row names the columns.")] = None
    encoding: Annotated[str | None, _reading("The text's encoding, as cp1250.", "NAME")] = None
    skip: Annotated[int | None, _reading("Lines to pass over at the top.", "N", min=0)] = None
    comment: Annotated[str | None, _reading("Ignore a line from this on.", "CHAR")] = None

    def checked_reading(self) -> "Reading":
        from nnn_cli.data.load import reading_from

        options = asdict(self)
        for name in ("test", "catalogue"):  # these name files
            options.pop(name, None)
        return reading_from(cast("ReadingOptions", options))


@dataclass
class Files(Parsing):
    target: Annotated[list[str] | None, _reading("The class column (else the last).", "COL")] = None
    group: Annotated[
        list[str] | None, _reading("Keep rows with one value of this in one fold.", "COL")
    ] = None
    drop: Annotated[list[str] | None, _reading("A column to leave out.", "COL")] = None
    nominal: Annotated[list[str] | None, _reading("A column of codes, or all.", "COL")] = None
    numeric: Annotated[list[str] | None, _reading("A column of amounts.", "COL")] = None
    test: Annotated[str | None, _reading("Test rows, for a fixed split.", "FILE")] = None
    merge_labels: Annotated[
        bool, _reading("Merge labels that differ by case or a full stop.", None, "--merge-labels")
    ] = False
    catalogue: Catalogues = None
