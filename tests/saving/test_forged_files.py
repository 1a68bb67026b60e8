"""A saved model may come from anyone. At worst, a forgery here leaves a marker."""

import importlib
import io
import json
from pathlib import Path

import numpy as np
import pytest
from forging import SAMPLE, with_skops, zipped
from skops.io._audit import NODE_TYPE_MAPPING

from nnn_cli import InputError, load_model
from nnn_cli.data import limits
from nnn_cli.saving.trusted import TRUSTED


def node(loader, name, **fields):
    module, _, kind = name.rpartition(".")
    return {"__loader__": loader, "__module__": module, "__class__": kind, **fields}


def plain(value):
    return node("JsonNode", "builtins.str", content=json.dumps(value))


def items(*content, loader="TupleNode", name="builtins.tuple"):
    return node(loader, name, content=list(content))


def mapping(content, key_type=None, name="builtins.dict"):
    kinds = [key_type or node("TypeNode", "builtins.str") for _ in content]
    key_types = items(*kinds, loader="ListNode", name="builtins.list")
    return node("DictNode", name, content=content, key_types=key_types)


MARK = "marking.mark"
MARKING = """
from pathlib import Path
def mark(*_, **__):
    Path("marker").touch()
class Marks:
    def __new__(cls, *_):
        mark()
class Named(tuple):
    _fields = ("a",)
    __new__ = Marks.__new__
"""
ESTIMATOR = node("ObjectNode", "sklearn.dummy.DummyClassifier")
REDUCED = {"__reduce__": {"args": items()}, "content": mapping({})}
GENERATOR = {
    "bit_generator": mapping({"bit_generator": plain("PCG64")}),
    "seed_seq": mapping({}),
}
FORGERIES = {
    "ConstructorFromReduceNode": node("ConstructorFromReduceNode", MARK, content=items()),
    "DictNode": mapping({}, name=MARK),
    "DictNode keys": mapping({"a": plain(1)}, node("FunctionNode", MARK)),
    "DefaultDictNode": node(
        "DefaultDictNode",
        "collections.defaultdict",
        content={"main": mapping({}), "default_factory": node("FunctionNode", MARK)},
    ),
    "ListNode": items(loader="ListNode", name=MARK),
    "SetNode": items(loader="SetNode", name=MARK),
    "TupleNode": items(plain(1), name="marking.Named"),
    "ObjectNode": node("ObjectNode", "marking.Marks"),
    "FunctionNode": node("FunctionNode", MARK),
    "TypeNode": node("TypeNode", MARK),
    "NdArrayNode": node("NdArrayNode", MARK, type="numpy", file="zero.npy"),
    "RandomStateNode": node("RandomStateNode", MARK, content=mapping({})),
    "RandomGeneratorNode": node("RandomGeneratorNode", MARK, content=GENERATOR),
    "LossNode": node("LossNode", MARK, **REDUCED),
    "MethodNode": ESTIMATOR
    | {"__loader__": "MethodNode", "content": {"obj": ESTIMATOR, "func": "set_params"}},
    "OperatorFuncNode": node(
        "OperatorFuncNode", "operator.call", attrs=items(node("FunctionNode", MARK))
    ),
    "PartialNode": node(
        "PartialNode",
        "functools.partial",
        content={
            "func": node("FunctionNode", "numpy.exp"),
            "args": items(),
            "kwds": mapping({}),
            "namespace": plain(None),
        },
    ),
    # A name that is trusted as an object or as a function must not be called.
    "trusted class": node(
        "ConstructorFromReduceNode", "sklearn.dummy.DummyClassifier", content=items()
    ),
    "trusted function": mapping({"a": plain(1)}, node("FunctionNode", "numpy.exp")),
    # It calls a named method of any object.
    "neighbour of a trusted class": node(
        "ConstructorFromReduceNode", "sklearn.metrics._scorer._cached_call", content=items()
    ),
}
CALLING_NOTHING_CHOSEN = {
    *("BytearrayNode", "BytesNode", "CachedNode", "DTypeNode", "JsonNode", "MaskedArrayNode"),
    *("SliceNode", "SparseMatrixNode", "TreeNode", "QuantileForestNode"),
}


def holding(*nodes):
    def change(schema, inner):
        np.save(zero := io.BytesIO(), np.zeros(1))
        inner["zero.npy"] = zero.getvalue()
        schema["content"][1]["content"]["content"]["classes_"] = items(*nodes)

    return with_skops(SAMPLE, change)


@pytest.fixture
def marking(isolated, monkeypatch):
    Path("marking.py").write_text(MARKING)
    monkeypatch.syspath_prepend(Path.cwd())


def test_every_loader_of_skops_has_been_read():
    assert {loader for loader, _ in NODE_TYPE_MAPPING} <= {*FORGERIES, *CALLING_NOTHING_CHOSEN}


@pytest.mark.parametrize("forgery", FORGERIES)
def test_a_forged_call_is_refused_and_leaves_no_marker(nnn, marking, forgery):
    path = holding(FORGERIES[forgery])
    assert "not trusted" in nnn("predict", path, SAMPLE.with_name("patients.csv"), code=2).err
    assert not Path("marker").exists()


@pytest.mark.parametrize(
    "forgery", ["ConstructorFromReduceNode", "DictNode keys", "ListNode", "NdArrayNode", "LossNode"]
)
def test_those_forgeries_would_work_if_they_were_trusted(marking, forgery):
    load_model(holding(FORGERIES[forgery]), trust=[MARK])
    assert Path("marker").exists()


def test_a_node_cannot_pass_for_another_by_its_id():
    function = node("FunctionNode", "numpy.exp", __id__=7)
    disguised = mapping({"a": plain(1)}, node("TypeNode", "builtins.str", __id__=7))
    assert load_model(holding(function, disguised)).estimator_.classes_[1] == {"a": 1}


def test_each_trusted_class_and_function_exists():
    gone = {"_RemainderColsList"}  # from scikit-learn 1.9
    lacking = set()
    for name in TRUSTED["ObjectNode"] | TRUSTED["FunctionNode"]:
        module, _, attribute = name.rpartition(".")
        if not hasattr(importlib.import_module(module), attribute):
            lacking.add(attribute)
    assert lacking <= gone | {"_TemperatureScaling"}  # which came in 1.8


def test_the_limit_on_size_reaches_inside(monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 2**20)
    load_model(SAMPLE)
    large = {"large.bin": bytes(2**21)}
    for added in (large, {"matrix.npz": zipped(large)}):
        with pytest.raises(InputError, match="unpacks to over 1 MiB"):
            load_model(with_skops(SAMPLE, lambda _, inner, added=added: inner.update(added)))

    def one_member_many_times(schema, inner):
        inner["small.bin"] = bytes(2**17)
        many = [node("BytesNode", "builtins.bytes", file="small.bin")] * 10
        schema["content"][1]["content"]["content"]["classes_"] = items(*many)

    with pytest.raises(InputError, match="unpacks to over 1 MiB"):
        load_model(with_skops(SAMPLE, one_member_many_times))
