"""Reading YAML into checked records, with errors that name the key."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, TypeVar

import yaml
from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    TypeAdapter,
    ValidationError,
    model_validator,
)
from pydantic_core import ErrorDetails

from nnn_cli.decoding import encoding_of
from nnn_cli.errors import InputError, listing

MOST_BYTES = 4 * 2**20
MOST_DEPTH = 32
MOST_NODES = 500_000  # with aliases expanded
MOST_MISTAKES = 50  # that are listed

T = TypeVar("T")
JsonObject = dict[str, Any]
Names = Annotated[list[str], BeforeValidator(lambda v: [v] if isinstance(v, str | int) else v)]
_SafeYaml: Any = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


@dataclass(frozen=True)
class _Misspelt:
    """Stands in for an unknown key's value, and so reaches pydantic's error about that key."""

    meant: str


class Record(BaseModel):
    model_config = ConfigDict(
        extra="forbid",
        frozen=True,
        coerce_numbers_to_str=True,
        allow_inf_nan=False,
        defer_build=True,
    )

    @model_validator(mode="before")
    @classmethod
    def _mark_misspelt_keys(cls, given: object) -> object:
        if isinstance(given, dict):
            for key in given.keys() - cls.model_fields.keys():
                for meant in get_close_matches(str(key), cls.model_fields, n=1):
                    given = given | {key: _Misspelt(meant)}
        return given


def listed(given: object) -> list[object]:
    return list(given) if isinstance(given, list | tuple) else [given]


def _check_size(text: str, path: Path) -> None:
    """Walk the parser's events, so that nothing deep or exponential is ever built."""
    nodes, sizes = 0, dict[str, int]()
    opened: list[tuple[str | None, int]] = []
    for event in yaml.parse(text, _SafeYaml):
        if isinstance(event, yaml.CollectionStartEvent):
            opened.append((event.anchor, nodes))
            sizes[event.anchor or ""] = MOST_NODES  # an alias inside itself never ends
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, before = opened.pop()
            sizes[anchor or ""] = nodes - before
        nodes += sizes.get(event.anchor or "", 1) if isinstance(event, yaml.AliasEvent) else 1
        if len(opened) > MOST_DEPTH:
            raise InputError(f"{path} nests deeper than {MOST_DEPTH} levels. Flatten it.")
        if nodes > MOST_NODES:
            raise InputError(f"{path} expands to over {MOST_NODES:,} values. Use fewer aliases.")


class _UniqueKeys(_SafeYaml):  # type: ignore[misc]
    def construct_mapping(self, node: Any, deep: bool = False) -> Any:
        seen = set()
        for key, _ in node.value:
            if isinstance(key.value, str) and key.value in seen:
                problem = f"the key {key.value!r} is given twice"
                raise yaml.MarkedYAMLError(problem=problem, problem_mark=key.start_mark)
            seen.add(str(key.value))
        return super().construct_mapping(node, deep)


# YAML 1.1 would take 1e-3 for text.
_UniqueKeys.add_implicit_resolver(
    "tag:yaml.org,2002:float", re.compile(r"^[-+]?\d+\.?\d*[eE][-+]?\d{1,3}$"), list("-+0123456789")
)


def read_yaml(path: Path) -> dict[str, Any]:
    try:
        if path.stat().st_size > MOST_BYTES:
            raise InputError(f"{path} is over {MOST_BYTES // 2**20} MiB, the limit for YAML.")
        raw = path.read_bytes()
        text = raw.decode(encoding_of(raw))
        _check_size(text, path)
        content = yaml.load(text, _UniqueKeys)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the path.") from None
    except yaml.MarkedYAMLError as error:
        line = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise InputError(f"{path}{line}: {error.problem}. Mend the YAML there.") from None
    except InputError:
        raise
    except (yaml.YAMLError, ValueError) as error:
        raise InputError(f"{path} is not YAML: {str(error).splitlines()[0]}.") from None
    if not isinstance(content, dict):
        raise InputError(f"{path} must hold a YAML mapping of keys to values.")
    return content


def matching(pattern: str, cure: str) -> AfterValidator:
    """Like pydantic's `pattern`, but its error gives the cure instead of the expression."""

    def check(text: str) -> str:
        if not re.fullmatch(pattern, text):
            raise ValueError(f"{text[:40]!r} will not do; {cure}")
        return text

    return AfterValidator(check)


def _written_key(content: Any, error: ErrorDetails) -> str:
    """As the file spells it, without pydantic's names for a union's members."""
    key, location = "", error["loc"]
    for place, step in enumerate(location, 1):
        if isinstance(content, list) and isinstance(step, int) and step < len(content):
            key, content = f"{key}[{step}]", content[step]
        elif isinstance(content, Mapping) and step in content:
            key, content = f"{key}.{step}", content[step]
        elif place == len(location) and error["type"] == "missing":
            key = f"{key}.{step}"
    return key


def _problem(error: ErrorDetails) -> str:
    message, given = error["msg"].removeprefix("Value error, "), error["input"]
    match error["type"]:
        case "extra_forbidden" if isinstance(given, _Misspelt):
            return f"unknown key. Did you mean {given.meant!r}?"
        case "extra_forbidden":
            return "unknown key; remove it."
        case "missing":
            return "this key is required."
        case "value_error":
            return message if message.endswith((".", "?")) else f"{message}."
    return f"{message.removeprefix('Input ').rstrip('.')}, not {repr(given)[:60]}."


def _mistakes(content: Any, errors: list[ErrorDetails]) -> list[str]:
    """One for each key. A union fails once for each member, and the deepest failure is meant."""
    problems: dict[str, str] = {}
    for error in errors:
        is_misspelt = error["type"] == "missing" and isinstance(error["input"], dict)
        if not (is_misspelt and _Misspelt(str(error["loc"][-1])) in error["input"].values()):
            problems.setdefault(_written_key(content, error), _problem(error))
    outer_keys = {key[: step.start()] for key in problems for step in re.finditer(r"[.[]", key)}
    return [
        f"{key.removeprefix('.')}: {problem}" if key else problem
        for key, problem in problems.items()
        if key not in outer_keys
    ]


def checked(kind: type[T], content: Any, source: object = None) -> T:
    """`content` as a `kind`, or an error that names every key at fault."""
    try:
        return TypeAdapter(kind).validate_python(content)
    except ValidationError as failure:
        mistakes = _mistakes(content, failure.errors())
    if len(mistakes) > MOST_MISTAKES:
        mistakes[MOST_MISTAKES:] = [f"There are {len(mistakes) - MOST_MISTAKES:,} more mistakes."]
    raise listing(mistakes, source)
