"""XGBoost's model, which is in Universal Binary JSON."""

import io
from typing import Any

import numpy as np

from nnn_cli.saving.bounds.indices import require, require_a_tree, require_below

_NUMBERS = {b"i": "i1", b"U": "u1", b"I": "i2", b"l": "i4", b"L": "i8", b"d": "f4", b"D": "f8"}
_NUMBERS |= {b"u": "u2", b"m": "u4", b"M": "u8"}
_CONSTANTS = {b"Z": None, b"T": True, b"F": False}
_OF_A_NODE = ("parents", "left_children", "right_children", "split_indices", "split_type")
_MOST_CATEGORIES = 2**24


class _Reader(io.BytesIO):
    """Of the part of that format which XGBoost writes."""

    def _numbers(self, marker: bytes, n: int) -> Any:
        kind = np.dtype(f">{_NUMBERS[marker]}")
        return np.frombuffer(self.read(n * kind.itemsize), kind).reshape(n)

    def _length(self, marker: bytes) -> int:
        require(marker == b"L" and (length := int(self._numbers(marker, 1)[0])) >= 0)
        return length

    def _array(self) -> Any:
        kind = self.read(1) if (marker := self.read(1)) == b"$" else None
        require((self.read(1) if kind else marker) == b"#")
        n = self._length(self.read(1))
        return self._numbers(kind, n) if kind else [self.value() for _ in range(n)]

    def _object(self) -> dict[str, Any]:
        found: dict[str, Any] = {}
        while (marker := self.read(1)) != b"}":
            require((key := self.read(self._length(marker)).decode()) not in found)
            found[key] = self.value()
        return found

    def value(self) -> Any:
        match marker := self.read(1):
            case b"{":
                return self._object()
            case b"[":
                return self._array()
            case b"S":
                return self.read(self._length(self.read(1))).decode()
        return _CONSTANTS[marker] if marker in _CONSTANTS else self._numbers(marker, 1)[0]


def _check_tree(tree: dict[str, Any], n_features: int) -> None:
    n_nodes = int(tree["tree_param"]["num_nodes"])
    require(int(tree["tree_param"]["size_leaf_vector"]) <= 1)
    require(all(len(tree[key]) == n_nodes for key in _OF_A_NODE))
    inner = tree["left_children"] != -1
    left, right = tree["left_children"][inner], tree["right_children"][inner]
    require_a_tree([left, right], n_nodes)
    require((right == left + 1).all() and (tree["right_children"][~inner] == -1).all())
    require(len(left) * 2 + 1 + int(tree["tree_param"]["num_deleted"]) == n_nodes)
    require_below(tree["parents"][1:], n_nodes)
    require_below(tree["split_indices"][inner], n_features)
    starts, sizes = tree["categories_segments"], tree["categories_sizes"]
    require(np.array_equal(tree["categories_nodes"], np.flatnonzero(tree["split_type"])))
    require(len(starts) == len(sizes) == len(tree["categories_nodes"]))
    require_below(starts, len(tree["categories"]))
    require_below(sizes, len(tree["categories"]) + 1, start=1)
    require_below(starts + sizes, len(tree["categories"]) + 1)
    require_below(tree["categories"], _MOST_CATEGORIES)


def _check_categories(known: dict[str, Any], n_features: int) -> None:
    """Those of training, to which it recodes the categories of new rows."""
    if not known["enc"]:
        return
    sizes = []
    for column in known["enc"]:
        offsets = column.get("offsets", ())
        require_below(offsets, len(column["values"]) + 1)
        require((np.diff(offsets) >= 0).all())
        sizes.append(max(len(offsets) - 1, 0) if "offsets" in column else len(column["values"]))
    starts = np.cumsum([0, *sizes])
    require(len(sizes) == n_features and np.array_equal(known["feature_segments"], starts))
    require(len(known["sorted_idx"]) == starts[-1])
    for start, size in zip(starts, sizes, strict=False):
        require_below(known["sorted_idx"][start : start + size], size)


def check(model: bytes) -> None:
    learner = _Reader(model).value()["Model"]["learner"]
    sizes, booster = learner["learner_model_param"], learner["gradient_booster"]
    n_outputs, n_features = max(1, int(sizes["num_class"])), int(sizes["num_feature"])
    require(booster["name"] == "gbtree" and int(sizes["num_target"]) == 1)
    forest = booster["model"]
    trees, rounds = forest["trees"], np.array(forest["iteration_indptr"])
    require(int(forest["gbtree_model_param"]["num_trees"]) == len(trees))
    require([tree["id"] for tree in trees] == list(range(len(forest["tree_info"]))))
    require_below(forest["tree_info"], n_outputs)
    require(rounds[0] == 0 and rounds[-1] == len(trees) and (np.diff(rounds) >= 0).all())
    for tree in trees:
        _check_tree(tree, n_features)
    if "cats" in forest:
        _check_categories(forest["cats"], n_features)
