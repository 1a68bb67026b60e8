"""`model.json`, in each format. Every field is checked.

Format 1 is one of our classifiers alone. Formats 2 and 3 are a `FittedModel`, whose steps of
preparation and any estimator that is not ours are held by skops.
"""

import hashlib
import json
from typing import Annotated, Any, Final, Literal, Self

from pydantic import Field, StrictBool, StrictFloat, StrictInt, StrictStr, model_validator

from nnn_cli.data.callers_types import CallersType
from nnn_cli.data.new_rows import RowReader
from nnn_cli.data.privacy import HOLDS_ROWS
from nnn_cli.data.remembered import Column
from nnn_cli.errors import InputError
from nnn_cli.learners.contract import Traits
from nnn_cli.learners.validation import Validation
from nnn_cli.models import Attribute
from nnn_cli.schema import JsonObject, Record, checked

FORMAT: Final = 3
_Threshold = Annotated[float, Field(gt=0, lt=1)]


def _require_distinct(things: list[Any], what: str) -> None:
    if not things or len(set(things)) < len(things):
        raise ValueError(f"it needs {what}, each listed once")


class _Origin(Record):
    """What formats 1 and 2 kept of the training file."""

    missing_marks: list[str] = []
    target: str = ""
    ranges: dict[str, tuple[float, float]] = {}

    def reader(self, names: list[str], attributes: list[Attribute], **more: Any) -> RowReader:
        if len(names) != len(attributes):
            raise InputError("its columns and their attributes differ in number.")
        columns = [
            Column(name=name, values=attribute.values, range=self.ranges.get(name), **more)
            for name, attribute in zip(names, attributes, strict=True)
        ]
        return RowReader(columns=columns, target=self.target, missing_marks=self.missing_marks)


class OwnFields(_Origin):
    """One of our classifiers, besides its arrays."""

    kind: str
    parameters: dict[str, Any]
    classes: list[StrictStr] | list[StrictBool] | list[StrictInt] | list[StrictFloat]
    columns: list[str] | None
    attributes: list[Attribute]

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        _require_distinct(self.classes, "classes")
        self.own_reader()
        return self

    def own_reader(self) -> RowReader:
        numbered = [f"column{place + 1}" for place in range(len(self.attributes))]
        return self.reader(numbered if self.columns is None else self.columns, self.attributes)


class _Outputs(Record):
    classes: list[str]
    trained: list[int]  # the places of those that training saw
    positive: str | None  # the class that the threshold is of
    positive_in_training: str | None
    threshold: _Threshold | None
    traits: Traits
    takes_texts: bool

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        _require_distinct(self.classes, "classes")
        _require_distinct(self.trained, "trained classes")
        if not set(self.trained) <= set(range(len(self.classes))):
            raise ValueError("a trained class is none of its classes")
        if self.threshold and len(self.classes) != 2:
            raise ValueError("a threshold needs two classes")
        if self.positive not in (None, *self.classes):
            raise ValueError("the positive class is none of its classes")
        return self


class Facts(_Outputs):
    """All that a fitted model is, besides its estimator and the steps that prepare its input."""

    reader: RowReader
    validation: Validation | None
    disclosure: str


class _FactsOfFormat2(_Outputs):
    columns: list[str]
    attributes: list[Attribute]
    origin: _Origin
    takes_callers_table: bool
    holds_rows: bool
    validation: Validation

    def migrated(self) -> Facts:
        callers = CallersType() if self.takes_callers_table else None  # it did not keep her types
        return Facts(
            **{name: getattr(self, name) for name in _Outputs.model_fields},
            reader=self.origin.reader(self.columns, self.attributes, callers=callers),
            validation=self.validation,
            disclosure=HOLDS_ROWS if self.holds_rows else "",
        )


def checksum(header: JsonObject) -> str:
    """It tells a header that was edited by hand. A forger could mend it, so it is no safeguard."""
    fields = {key: value for key, value in header.items() if key != "checksum"}
    return hashlib.sha256(json.dumps(fields, sort_keys=True).encode()).hexdigest()[:16]


class Header(Record):
    format: Literal[1, 2, 3]
    written_by: str
    facts: Facts | None = None
    own: OwnFields | None = None
    checksum: str = ""

    @model_validator(mode="after")
    def _has_a_model(self) -> Self:
        if not (self.facts or self.own):
            raise ValueError("it describes no model")
        return self


def header_of(keys: JsonObject) -> Header:
    """Formats 1 and 2 had the fields of our own classifier at the top."""
    if keys["format"] == FORMAT:
        header = checked(Header, keys)
        if header.checksum != checksum(keys):
            raise InputError("its checksum is wrong.")
        return header
    top: JsonObject = {key: keys[key] for key in ("format", "written_by") if key in keys}
    if keys["format"] == 2:
        top["facts"] = checked(_FactsOfFormat2, keys["facts"]).migrated()
    own = {key: value for key, value in keys.items() if key not in top}
    return checked(Header, top | {"own": own or None})
