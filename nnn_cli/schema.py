"""Reading YAML into checked records, with errors that name the key."""

import re
from collections.abc import Mapping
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
)

from nnn_cli.errors import InputError

MOST_BYTES = 4 * 2**20
MOST_DEPTH = 32
MOST_NODES = 500_000  # with aliases expanded

T = TypeVar("T")
Names = Annotated[list[str], BeforeValidator(lambda v: [v] if isinstance(v, str | int) else v)]
_Loader: Any = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


class Record(BaseModel):
    model_config = ConfigDict(
        extra="forbid", frozen=True, coerce_numbers_to_str=True, allow_inf_nan=False
    )


def _check_size(text: str, path: Path) -> None:
    """Walk the parser's events, so that nothing deep or exponential is ever built."""
    nodes, sizes = 0, dict[str, int]()
    opened: list[tuple[str | None, int]] = []
    for event in yaml.parse(text, _Loader):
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


class _UniqueKeys(_Loader):  # type: ignore[misc]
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
        try:
            text = raw.decode("utf-16" if raw[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
        except UnicodeDecodeError:
            text = raw.decode("cp1252", errors="replace")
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


def _key_path(content: Any, location: tuple[int | str, ...], missing: bool) -> str:
    """The keys as the file spells them, without pydantic's names for a union's members."""
    path = ""
    for place, step in enumerate(location):
        if isinstance(content, list) and isinstance(step, int) and step < len(content):
            path, content = f"{path}[{step}]", content[step]
        elif isinstance(content, Mapping) and step in content:
            path, content = f"{path}.{step}", content[step]
        elif missing and place == len(location) - 1:
            path = f"{path}.{step}"
    return path.lstrip(".")


def matching(pattern: str, cure: str) -> AfterValidator:
    """Like pydantic's `pattern`, but its error gives the cure instead of the expression."""

    def check(text: str) -> str:
        if not re.fullmatch(pattern, text):
            raise ValueError(f"{text[:40]!r} will not do; {cure}")
        return text

    return AfterValidator(check)


def _known_keys(record: type[BaseModel]) -> set[str]:
    keys = {field.alias or name for name, field in record.model_fields.items()}
    return keys.union(*map(_known_keys, record.__subclasses__()))


def checked(kind: type[T], content: Any, source: object = None) -> T:
    """`content` as a `kind`, or an error that names the first key at fault."""
    try:
        return TypeAdapter(kind).validate_python(content)
    except ValidationError as failure:
        error = max(failure.errors(), key=lambda e: (e["type"] == "extra_forbidden", len(e["loc"])))
    key = _key_path(content, error["loc"], error["type"] == "missing")
    problem = error["msg"].removeprefix("Value error, ").rstrip(".")
    if error["type"] == "extra_forbidden":
        typed = str(error["loc"][-1])
        near = get_close_matches(typed, _known_keys(Record) - {typed}, n=1)
        problem = f"unknown key. Did you mean {near[0]!r}?" if near else "unknown key; remove it"
    elif error["type"] == "missing":
        problem = "this key is required"
    elif error["type"] == "union_tag_not_found":
        problem = "the key 'kind' is required"
    elif error["type"] == "union_tag_invalid":
        problem = f"unknown kind {error['ctx']['tag']!r}; use {error['ctx']['expected_tags']}"
    elif error["type"] != "value_error":
        problem = f"{problem.removeprefix('Input ')}, not {repr(error['input'])[:60]}"
    where = "".join(f"{part}: " for part in (source, key) if part)
    raise InputError(f"{where}{problem}{'' if problem.endswith('?') else '.'}")
