"""A saved model may come from anyone. At worst, a forgery here leaves a marker."""

import copy
import importlib
import io
import json
import struct
import zipfile
from pathlib import Path

import numpy as np
import pytest
from helpers import TESTS, cohort, fitted
from sklearn.calibration import CalibratedClassifierCV
from sklearn.ensemble import GradientBoostingClassifier, StackingClassifier
from sklearn.feature_selection import SelectKBest
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, StratifiedKFold, TunedThresholdClassifierCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer
from sklearn.svm import SVC
from skops.io._audit import NODE_TYPE_MAPPING

import nnn_cli
from nnn_cli import InputError, load_model, save_model
from nnn_cli.data import limits
from nnn_cli.data.in_memory import from_table
from nnn_cli.data.new_rows import RowReader
from nnn_cli.learners.inputs.rows import Rows
from nnn_cli.learners.named import NAMED
from nnn_cli.learners.tuning.tuned import chosen_model
from nnn_cli.saving.bounds import catboost
from nnn_cli.saving.trusted import TRUSTED

SAMPLE = TESTS / "formats" / "v4" / "logistic.nnn"
X = cohort(200).assign(ward=lambda t: t.ward + (t.index % 3).astype(str))
y = X.pop("outcome")


def members(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(content):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, member in content.items():
            archive.writestr(name, member)
    return data.getvalue()


def with_skops(path, change):
    """`change` gets the schema and the other members."""
    outer = members(Path(path).read_bytes())
    inner = members(outer["foreign.skops"])
    change(schema := json.loads(inner["schema.json"]), inner)
    outer["foreign.skops"] = zipped(inner | {"schema.json": json.dumps(schema)})
    Path("forged.nnn").write_bytes(zipped(outer))
    return "forged.nnn"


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


def saved(spec, change=lambda estimator: None):
    model = chosen_model(fitted(spec, X, y))
    model.reader = RowReader.of(data := from_table("t", X, y), data.X)
    expected = model.probabilities(Rows(X))
    change(model.estimator_)
    save_model(model, "m.nnn", with_rows=True)
    return expected


QUICKLY = {
    "nnn-stack": "(components=['extra-trees', 'additive'])",
    "nnn-stack-high": "(components=['gauss-kernel'])",
    "rf100": "(n_estimators=2)",
    "rf-tuned": "(n_estimators=2, max_features='sqrt')",
    "svm": "(C=1)",
    "boosting": "(max_iter=3, learning_rate=0.1)",
    "xgboost": "(n_estimators=5)",
    "catboost": "(iterations=20)",
    "xgboost-tuned": "(draws=1, n_estimators=5)",
    "lightgbm-tuned": "(draws=1, n_estimators=5)",
    "catboost-tuned": "(draws=1, iterations=20, grow_policy='Depthwise', one_hot_max_size=10)",
    "ebm": "(outer_bags=1, max_rounds=5)",
    "tune": "('nb', bins=[2, 3])",
}
USUAL = [
    GridSearchCV(
        make_pipeline(SelectKBest(k=2), FunctionTransformer(np.tanh), LogisticRegression()),
        {"logisticregression__C": [1, 2]},
        cv=StratifiedKFold(2),
        scoring="roc_auc",
    ),
    CalibratedClassifierCV(SVC(), method="isotonic", cv=2),
    TunedThresholdClassifierCV(LogisticRegression(), cv=2),
    GradientBoostingClassifier(n_estimators=2),
    StackingClassifier([("a", LogisticRegression())], LogisticRegression(), cv=2),
]
USUAL[0].nnn_input = "numbers"
SAVABLE = [
    name + QUICKLY.get(name, "") for name in NAMED if name not in ("realmlp", "tabicl", "tabpfn")
]


@pytest.mark.parametrize("spec", [*SAVABLE, *USUAL], ids=lambda spec: str(spec).partition("(")[0])
def test_it_opens_without_trust(spec):
    expected = saved(spec)
    np.testing.assert_array_equal(load_model("m.nnn").predict_proba(X), expected)


def setting(name, value):
    return lambda estimator: setattr(estimator, name, value)


def first_node(field, value):
    return lambda forest: getattr(forest.estimators_[0].tree_, field).put(0, value)


def histogram_node(field, value):
    return lambda model: model._predictors[0][0].nodes[field].put(0, value)


FOREST, BOOSTING = (
    "rf100(n_estimators=1)",
    "boosting(max_iter=1, learning_rate=1, max_leaf_nodes=4)",
)
NEIGHBOURS = "knn(n_neighbors=3, weights='uniform', algorithm='kd_tree')"


@pytest.mark.parametrize(
    ("spec", "change"),
    [
        (FOREST, first_node("children_left", 10**6)),
        (FOREST, first_node("children_right", 0)),
        (FOREST, first_node("feature", 10**6)),
        (FOREST, setting("n_features_in_", 1)),
        (FOREST, setting("_validate_X_predict", np.absolute)),
        (FOREST, lambda forest: setattr(forest, "other", forest.estimators_[0].tree_)),
        (BOOSTING, histogram_node("left", 10**6)),
        (BOOSTING, histogram_node("feature_idx", 10**6)),
        (BOOSTING, histogram_node("is_categorical", 1)),
        (USUAL[3], lambda model: setattr(model, "estimators_", model.estimators_.reshape(1, 2))),
        ("svm(C=1, gamma=1)", lambda model: model._machine._n_support.put(0, 10**6)),
        ("svm(C=1, gamma=1)", lambda model: setattr(model._machine, "_intercept_", np.empty(0))),
        (NEIGHBOURS, lambda model: model._y.put(0, 10**6)),
        (USUAL[2], setting("response_method", "save_model")),
        (USUAL[4], setting("stack_method_", ["save_model"])),
    ],
)
def test_what_scikit_learn_would_follow_is_checked(spec, change):
    saved(spec, change)
    with pytest.raises(InputError, match="damaged"):
        load_model("m.nnn")


def test_a_search_tree_is_not_taken_from_the_file():
    expected = saved(NEIGHBOURS, lambda model: model._tree.get_arrays()[1].fill(10**9))
    with pytest.warns(match="empty cells"):
        np.testing.assert_array_equal(load_model("m.nnn").predict_proba(X), expected)


def first_after(marker, form, value, skip=0):
    def change(data):
        place = data.index(marker) + len(marker) + skip
        return data[:place] + struct.pack(form, value) + data[place + struct.calcsize(form) :]

    return change


def catboost_split(data):
    splits = catboost._sized(data, 4)[0].table(1).array(catboost.Trees.SPLITS).tobytes()
    return data.replace(splits, struct.pack("<i", 10**6) + splits[4:])


@pytest.mark.parametrize(
    ("spec", "change"),
    [
        ("xgboost(n_estimators=2)", first_after(b"left_children[$l#L", ">i", 10**6, skip=8)),
        ("xgboost(n_estimators=2)", first_after(b"split_indices[$l#L", ">i", 10**6, skip=8)),
        ("lightgbm(n_estimators=2)", first_after(b"left_child=", "c", b"0")),
        ("lightgbm(n_estimators=2)", first_after(b"split_feature=", "c", b"9")),
        ("catboost(iterations=5)", catboost_split),
    ],
)
def test_what_a_boosting_library_would_follow_is_checked(spec, change):
    def forge(schema, inner):
        state = schema["content"][1]["content"]["content"]["model"]["content"]["content"]
        if "_Booster" in state:
            state = state["_Booster"]["content"]["content"]
        held = next(state[key] for key in ("__model", "handle", "_handle") if key in state)
        if "file" in held:
            inner[held["file"]] = change(inner[held["file"]])
        else:
            held["content"] = json.dumps(change(json.loads(held["content"]).encode()).decode())

    saved(spec)
    with pytest.raises(InputError, match="damaged, or nnn cannot check"):
        load_model(with_skops("m.nnn", forge))


def with_header(path, change):
    content = members(Path(path).read_bytes())
    change(header := json.loads(content["model.json"]))
    Path("edited.nnn").write_bytes(zipped(content | {"model.json": json.dumps(header)}))
    return "edited.nnn"


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda facts: facts.update(threshold=7), "threshold"),
        (lambda facts: facts["columns"].pop(), "differ in number"),
        (lambda facts: (facts["columns"].pop(0), facts["attributes"].pop(0)), "damaged"),
        (lambda facts: facts.update(trained=[0, 9]), "trained class"),
        (lambda facts: facts.update(classes=["a", "a"]), "listed once"),
        (lambda facts: facts.update(positive="nobody"), "positive class"),
        (lambda facts: facts.pop("traits"), "traits"),
    ],
)
def test_an_edited_header_is_named(nnn, change, message):
    path = with_header(SAMPLE, lambda header: change(header["facts"]))
    assert message in nnn("predict", path, SAMPLE.with_name("patients.csv"), code=2).err


def test_no_field_of_a_header_can_change_unseen():
    save_model(nnn_cli.compare(cohort(60), "nb", runs=1, folds=2, jobs=1).fit("nb"), "m.nnn")
    header = json.loads(members(Path("m.nnn").read_bytes())["model.json"])

    def places(value, path=()):
        yield path
        if isinstance(value, dict | list):
            for key in value if isinstance(value, dict) else range(len(value))[:1]:
                yield from places(value[key], (*path, key))

    for *parents, last in list(places(header))[1:]:
        for value in (-7, "seven", [[]]):
            edited = within = copy.deepcopy(header)
            for key in parents:
                within = within[key]
            within[last] = value
            with pytest.raises(InputError):
                load_model(with_header("m.nnn", lambda old, new=edited: old.update(new)))


def test_another_version_of_any_library_in_the_file_is_named(csv, monkeypatch):
    report = nnn_cli.compare(csv, {"m": "lightgbm(n_estimators=1)"}, runs=1, folds=2, jobs=1)
    save_model(report.fit("m"), "m.nnn")
    monkeypatch.setattr("lightgbm.__version__", "99")
    with pytest.warns(match=r"fitted with lightgbm .*, and this is 99"):
        load_model("m.nnn")
