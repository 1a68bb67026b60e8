"""The Python reference. Types and defaults come from signatures, and meanings from docstrings."""

import inspect
import re
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Any, NamedTuple, Unpack, get_args, get_origin, get_type_hints

from numpy.typing import ArrayLike

import nnn_cli
from nnn_cli.api.archive.writing import Packed
from nnn_cli.api.diff import Diff
from nnn_cli.api.report import Report
from nnn_cli.api.verify import Verification
from nnn_cli.data.dataset import Dataset
from nnn_cli.learners.fitted import FittedModel
from nnn_cli.options import Judging, Reading, Running, Splitting
from tools.manual.reference import meaning_of

_METHODS = ["fit", "partial_fit", "transform", "predict", "predict_proba", "predict_log_proba"]
_RETURNED: dict[type, list[str]] = {
    Report: ["fit", "write", "to_dict", "to_markdown", "to_latex"],
    FittedModel: ["predict", "predict_proba"],
    Verification: [],
    Diff: [],
    Packed: [],
    Dataset: [],
}


class _Entry(NamedTuple):
    kind: str  # its type in words
    meaning: str


def _sections(thing: object) -> tuple[str, dict[str, str]]:
    """The introduction, and the text under each numpydoc heading."""
    text = (inspect.getdoc(thing) or "").replace("``", "`")
    introduction, *parts = re.split(r"^(\w+)\n-{3,}\n", text, flags=re.MULTILINE)
    return introduction.strip(), dict(zip(parts[::2], parts[1::2], strict=True))


def _entries(section: str) -> Iterator[tuple[str, _Entry]]:
    for head, body in re.findall(r"^(\S.*)\n?((?: +.*\n?)*)", section, flags=re.MULTILINE):
        names, _, kind = head.partition(" : ")
        yield names, _Entry(kind.removesuffix(", optional"), " ".join(body.split()))


def _arguments(thing: object) -> dict[str, _Entry]:
    """Names may share an entry only to point at another docstring, where each has its own."""
    found = {}
    for names, entry in _entries(_sections(thing)[1].get("Parameters", "")):
        elsewhere = re.match(r"As in `(\w+)`\.", entry.meaning)
        if "," in names and not elsewhere:
            raise ValueError(f"Give each of {names} an entry of its own.")
        for name in names.lstrip("*").split(", "):
            found[name] = entry
            if elsewhere:
                kind, meaning = _arguments(getattr(nnn_cli, elsewhere[1]))[name]
                found[name] = _Entry(kind, meaning + entry.meaning[elsewhere.end() :])
    return found


def _type(annotation: object) -> str:
    text, array = (
        re.sub(r"\b(\w+\.)+(?=\w)", "", inspect.formatannotation(one))
        for one in (annotation, ArrayLike)
    )
    return text.replace(array, "ArrayLike")


def _item(name: str, facts: str, meaning: str) -> str:
    return f"- **`{name}`**{f' ({facts})' if facts else ''}{f': {meaning}' if meaning else ''}"


def _further_options(keys: type) -> Iterator[str]:
    """Those that a function takes by `**`, which are declared with the commands' options."""
    for name, annotation in get_type_hints(keys).items():
        kind = next(k for k in (Reading, Splitting, Judging, Running) if name in k.model_fields)
        default = kind.model_fields[name].default
        yield _item(name, f"`{_type(annotation)}`, default `{default!r}`", meaning_of(kind, name))


def _argument_items(thing: Callable[..., Any]) -> Iterator[str]:
    entries = _arguments(thing)
    for name, argument in inspect.signature(thing).parameters.items():
        if get_origin(argument.annotation) is Unpack:
            yield from _further_options(*get_args(argument.annotation))
        elif name in entries:
            (kind, meaning), typed = entries[name], _type(argument.annotation)
            facts = f"`{typed}`"
            if argument.default is not argument.empty:
                facts += f", default `{argument.default!r}`"
            if kind and (typed in ("object", "Any") or '"' in kind):  # words say more than the type
                meaning += f" It takes: {kind.strip('{}')}."
            stars = "**" if argument.kind is argument.VAR_KEYWORD else ""
            yield _item(stars + name, facts, meaning)


def _attribute_items(thing: object) -> Iterator[str]:
    for name, entry in _entries(_sections(thing)[1].get("Attributes", "")):
        yield _item(name, *entry)
    for name, member in vars(Report).items() if thing is Report else ():
        if isinstance(member, property | cached_property):
            yield _item(name, "", " ".join((member.__doc__ or "").split()))


def _described(heading: str, thing: Any, *, is_called: bool = True) -> list[str]:
    introduction, sections = _sections(thing)
    lists = {
        "Arguments": _argument_items(thing) if is_called and "Parameters" in sections else (),
        "Attributes": _attribute_items(thing),
    }
    parts = [heading, introduction]
    for title, items in lists.items():
        parts += [f"{title}:", listed] if (listed := "\n".join(items)) else []
    for title in ("Returns", "Raises"):
        for kind, entry in _entries(sections.get(title, "")):
            parts.append(f"{title}: {kind.rstrip('.')}. {entry.meaning}".strip())
    return parts


def exported() -> str:
    """Functions first. A method that several classes share is described under the first."""
    parts, described_as = list[str](), dict[object, str]()
    for name in sorted(nnn_cli.__all__, key=lambda name: (name[0].isupper(), name)):
        thing, shared = getattr(nnn_cli, name), []
        parts += _described(f"### {name}", thing)
        for method in (getattr(thing, one) for one in _METHODS if hasattr(thing, one)):
            if method in described_as:
                shared.append(
                    f"[`{method.__name__}`](#{described_as[method].replace('.', '').lower()})"
                )
            else:
                described_as[method] = f"{name}.{method.__name__}"
                parts += _described(f"#### {described_as[method]}", method)
        parts += [f"{name} also has {', '.join(shared)}."] if shared else []
    return "\n\n".join(parts)


def returned() -> str:
    parts = []
    for kind, methods in _RETURNED.items():
        parts += _described(f"### {kind.__name__}", kind, is_called=False)
        for method in methods:
            parts += _described(f"#### {kind.__name__}.{method}", getattr(kind, method))
    return "\n\n".join(parts)
