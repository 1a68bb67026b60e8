"""Other libraries' estimators, through skops. What it is to load is audited first."""

import io
import json
import sys
import warnings
import zipfile
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path
from typing import Any

from nnn_cli.errors import InputError, describe_error
from nnn_cli.learners.estimators.adapters import adapted_parts
from nnn_cli.learners.estimators.nesting import package_of
from nnn_cli.saving.archives import unpacked_size
from nnn_cli.saving.bounds import boosters, scikit_learn
from nnn_cli.saving.trusted import SCALARS, TRUSTED
from nnn_cli.schema import JsonObject
from nnn_cli.usercode.code import MODEL_MODULE, UserCode

_SCHEMA = "schema.json"
_OLDEST_PROTOCOL = 2  # the loaders of earlier ones read other fields than those that are audited


def _check_importable(types: Iterable[str]) -> None:
    """A saved type is found again by its module's name, which `my.py:Model` does not give."""
    for module, _, name in (one.rpartition(".") for one in types):
        if module == MODEL_MODULE:
            raise InputError(
                f"{name} can be saved only under its module's name. For a model in my.py, write "
                "--model my.Model in place of my.py:Model."
            )


def check_savable(estimator: Any) -> None:
    """As far as can be told before it is fitted."""
    if package_of(estimator) == "nnn_cli" and hasattr(estimator, "check_savable"):
        estimator.check_savable()
    for library, _ in adapted_parts(estimator):
        if not library.is_savable:
            raise InputError(f"{library.title} cannot be saved without pickle. Save another model.")
    _check_importable([f"{type(estimator).__module__}.{type(estimator).__name__}"])


def dumped(thing: object) -> bytes:
    """It is read back at once, so that no file is written that cannot be opened."""
    from skops import io as skops

    try:
        data = bytes(skops.dumps(thing))
        skops.loads(data, trusted=(types := skops.get_untrusted_types(data=data)))
    except Exception as error:
        raise InputError(
            f"This model cannot be saved without pickle: {describe_error(error).rstrip('.')}. "
            "Build it of classes and named functions that a module defines."
        ) from None
    _check_importable(types)
    return data


def _nodes(schema: object) -> Iterator[JsonObject]:
    """Whatever skops could take for an object, wherever it stands."""
    waiting = [schema]
    while waiting:
        one = waiting.pop()
        if isinstance(one, dict):
            if isinstance(one.get("__loader__"), str):
                yield one
            waiting += one.values()
        elif isinstance(one, list):
            waiting += one


def _name(node: JsonObject) -> str:
    return f"{node['__module__']}.{node['__class__']}"


def _untrusted(node: JsonObject) -> Iterator[str]:
    loader = node["__loader__"]
    if loader == "MethodNode":
        yield f"{_name(node)}.{node['content']['func']}"
    elif _name(node) not in TRUSTED.get(loader, ()):
        yield _name(node)
    if loader == "DefaultDictNode":  # its factory is called for any key that is looked up
        factory = node["content"]["default_factory"]
        if factory["__loader__"] not in ("TypeNode", "JsonNode"):
            yield _name(factory)
    if loader == "DictNode":  # each of its types of keys is called on a text of the file's
        if node["key_types"]["__loader__"] != "ListNode":
            raise ValueError("The types of a dict's keys are no list.")
        for kind in node["key_types"]["content"]:
            if kind["__loader__"] != "TypeNode" or _name(kind) not in SCALARS:
                yield _name(kind)


def _as_a_tree(archive: zipfile.ZipFile, schema: JsonObject, nodes: list[JsonObject]) -> bytes:
    """skops takes a node for any earlier one that has its id, whatever the node itself says. With
    no ids, it builds exactly what was audited."""
    for node in nodes:
        node.pop("__id__", None)
    files = [node["file"] for node in nodes if "file" in node]
    unpacked_size(archive, files, depth=2)
    with zipfile.ZipFile(rewritten := io.BytesIO(), "w") as copy:
        copy.writestr(_SCHEMA, json.dumps(schema))
        for name in set(files) - {_SCHEMA}:
            copy.writestr(name, archive.read(name))
    return rewritten.getvalue()


def _refuse_unless_trusted(names: Iterable[str], trust: Collection[str], problem: str) -> None:
    if refused := sorted(set(names).difference(trust)):
        raise InputError(
            f"{problem}: {', '.join(refused)}. If you trust the file as you would a program, pass "
            + " ".join(f"--trust {name}" for name in refused)
        )


def _import_her_modules(names: Iterable[str]) -> None:
    for module in {name.rpartition(".")[0] for name in names} - sys.modules.keys():
        if code := UserCode.named(module, Path()):
            code.load()


def _packages(names: Iterable[str]) -> set[str]:
    return {name.partition(".")[0] for name in names}


def packages_in(data: bytes) -> set[str]:
    """For a model that cannot be loaded."""
    schema = json.loads(zipfile.ZipFile(io.BytesIO(data)).read(_SCHEMA))
    return _packages(map(_name, _nodes(schema)))


def loaded(data: bytes, trust: Collection[str]) -> tuple[Any, set[str]]:
    """With the packages that it is made of."""
    from skops import io as skops

    archive = zipfile.ZipFile(io.BytesIO(data))
    schema = json.loads(archive.read(_SCHEMA))
    if schema["protocol"] < _OLDEST_PROTOCOL:
        raise ValueError("No release of nnn wrote this protocol.")
    nodes = list(_nodes(schema))
    names, hers = set(map(_name, nodes)), {name for node in nodes for name in _untrusted(node)}
    _refuse_unless_trusted(hers, trust, "The model holds types that are not trusted")
    unsound = "The model is damaged, or nnn cannot check this use of"
    _refuse_unless_trusted(
        (_name(node) for node in nodes if not boosters.is_sound(_name(node), node, archive)),
        trust,
        unsound,
    )
    if not hers:  # a class of hers may rely on two attributes being one object
        data = _as_a_tree(archive, schema, nodes)
    try:
        _import_her_modules(hers)
        with warnings.catch_warnings(action="ignore"):  # of other versions, which we tell of
            found = skops.loads(data, trusted=[*names, *hers])
    except ImportError as error:
        raise InputError(
            f"The model needs the module {error.name}. Install it, or put its file in this folder."
        ) from None
    _refuse_unless_trusted(scikit_learn.unsound_types(found), trust, unsound)
    return found, _packages(names)
