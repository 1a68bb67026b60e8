"""Reading YAML into checked records, with errors that name the key."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from pathlib import Path
from types import UnionType
from typing import Annotated, Any, TypeVar, Union, get_args, get_origin

import yaml
from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    TypeAdapter,
    ValidationError,
)
from pydantic_core import ErrorDetails

from nnn_cli.decoding import encoding_of
from nnn_cli.errors import InputError

MOST_BYTES = 4 * 2**20
MOST_DEPTH = 32
MOST_NODES = 500_000  # with aliases expanded
MOST_MISTAKES = 50  # that are listed

T = TypeVar("T")
Key = tuple[int | str, ...]  # the way to a value, from the top of a file
Names = Annotated[list[str], BeforeValidator(lambda v: [v] if isinstance(v, str | int) else v)]
_SafeYaml: Any = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


class Record(BaseModel):
    model_config = ConfigDict(
        extra="forbid", frozen=True, coerce_numbers_to_str=True, allow_inf_nan=False
    )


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
        encoding = "ascii" if raw.isascii() and b"\0" not in raw else encoding_of(raw)
        if encoding is None:
            raise InputError(f"{path} is not YAML: it is not text. Save it as UTF-8.")
        text = raw.decode(encoding)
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


@dataclass(frozen=True)
class Mistake:
    key: Key  # as the user wrote it
    problem: str

    def line(self, source: object = None) -> str:
        steps = (f"[{step}]" if isinstance(step, int) else f".{step}" for step in self.key)
        parts = (source, "".join(steps).removeprefix("."), self.problem)
        return ": ".join(str(part) for part in parts if part)


class SchemaError(InputError):
    """Its message has a line for each of the `mistakes`."""

    mistakes: tuple[Mistake, ...] = ()


def _written_key(content: Any, error: ErrorDetails) -> Key:
    """The keys as the file spells them, without pydantic's names for a union's members."""
    key: list[int | str] = []
    location, is_past_tag = error["loc"], False
    for place, step in enumerate(location):
        is_last = place == len(location) - 1
        if isinstance(content, list) and isinstance(step, int) and step < len(content):
            key.append(step)
            content, is_past_tag = content[step], False
        elif isinstance(content, Mapping) and content.get("kind") == step and not is_past_tag:
            is_past_tag = True
        elif isinstance(content, Mapping) and step in content:
            key.append(str(step))
            content, is_past_tag = content[step], False
        elif is_last and error["type"] == "missing":
            key.append(step)
    return tuple(key)


def _members(annotation: Any) -> list[Any]:
    """The types that an annotation allows."""
    if get_origin(annotation) is Annotated:
        return _members(get_args(annotation)[0])
    if get_origin(annotation) in (Union, UnionType):
        return [member for option in get_args(annotation) for member in _members(option)]
    return [annotation]


def _fields(annotation: Any) -> dict[str, Any]:
    """A record's keys, with their types."""
    fields = getattr(annotation, "model_fields", {})
    return {field.alias or name: field.annotation for name, field in fields.items()}


def _valid_keys(annotation: Any, location: Key) -> set[str]:
    """The keys of the record that pydantic expected at `location`."""
    members = _members(annotation)
    if not location:
        return {key for member in members for key in _fields(member)}
    step, rest = location[0], location[1:]
    for member in members:
        names = (getattr(member, "__name__", ""), *get_args(_fields(member).get("kind")))
        if _fields(member) and step in names and len(members) > 1:
            return _valid_keys(member, rest)
    keys: set[str] = set()
    for member in members:
        if step in _fields(member):
            keys |= _valid_keys(_fields(member)[str(step)], rest)
        elif get_origin(member) in (list, dict, Sequence, Mapping):
            keys |= _valid_keys(get_args(member)[-1], rest)
    if not keys and len(members) > 1:  # the step is a name such as list[Claim]
        return _valid_keys(annotation, rest)
    return keys


def _problem(error: ErrorDetails) -> str:
    message = error["msg"].removeprefix("Value error, ")
    match error["type"]:
        case "extra_forbidden":
            return "unknown key; remove it."
        case "missing":
            return "this key is required."
        case "union_tag_not_found":
            return "the key 'kind' is required."
        case "union_tag_invalid":
            return f"unknown kind {error['ctx']['tag']!r}; use {error['ctx']['expected_tags']}."
        case "value_error":
            return message if message.endswith((".", "?")) else f"{message}."
    return f"{message.removeprefix('Input ').rstrip('.')}, not {repr(error['input'])[:60]}."


def _mistakes(kind: Any, content: Any, errors: list[ErrorDetails]) -> list[Mistake]:
    """One for each key. A union fails once for each member, and the deepest failure is meant."""
    problems: dict[Key, str] = {}
    misspelt = set()
    for error in errors:
        key, problem = _written_key(content, error), _problem(error)
        if error["type"] == "extra_forbidden":
            valid = _valid_keys(kind, error["loc"][:-1])
            if near := get_close_matches(str(error["loc"][-1]), valid, n=1):
                problem = f"unknown key. Did you mean {near[0]!r}?"
                misspelt.add((*key[:-1], near[0]))
        problems.setdefault(key, problem)
    explained = {key[:length] for key in problems for length in range(len(key))}
    for error in errors:
        if error["type"] == "missing" and (key := _written_key(content, error)) in misspelt:
            explained.add(key)
    return [Mistake(key, problem) for key, problem in problems.items() if key not in explained]


def checked(kind: type[T], content: Any, source: object = None, *, within: Key = ()) -> T:
    """`content` as a `kind`, or an error that names every key at fault.

    `within` is a start of the keys that the user did not write, and that is left out of them.
    """
    try:
        return TypeAdapter(kind).validate_python(content)
    except ValidationError as failure:
        mistakes = _mistakes(kind, content, failure.errors())
    for place, mistake in enumerate(mistakes):
        if mistake.key[: len(within)] == within:
            mistakes[place] = replace(mistake, key=mistake.key[len(within) :])
    lines = [mistake.line(source) for mistake in mistakes[:MOST_MISTAKES]]
    if len(mistakes) > MOST_MISTAKES:
        lines.append(f"There are {len(mistakes) - MOST_MISTAKES:,} more mistakes.")
    error = SchemaError("\n".join(lines))
    error.mistakes = tuple(mistakes)
    raise error
