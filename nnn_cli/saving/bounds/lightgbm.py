"""LightGBM's model, which is text: a header, and then trees of stated sizes."""

import re
from itertools import accumulate, pairwise

import numpy as np

from nnn_cli.saving.bounds.indices import require, require_a_tree, require_below

_OF_A_SPLIT = ("split_feature", "threshold", "decision_type", "left_child", "right_child")
_CATEGORICAL = 1  # a bit of a split's `decision_type`


def _fields(text: bytes) -> dict[str, list[str]]:
    pairs = [line.partition("=")[::2] for line in text.decode().split("\n") if line]
    require(len(dict(pairs)) == len(pairs) and not re.search(rb"[\r\0]|\n\n+[^\n]", text))
    return {key: value.split(" ") if value else [] for key, value in pairs}


def _number(fields: dict[str, list[str]], key: str) -> int:
    (text,) = fields[key]
    require(re.fullmatch("[0-9]{1,9}", text))
    return int(text)


def _check_tree(tree: dict[str, list[str]], n_features: int) -> None:
    n_leaves, n_sets = _number(tree, "num_leaves"), _number(tree, "num_cat")
    require(len(tree["leaf_value"]) == n_leaves > 0 and tree["is_linear"] == ["0"])
    if n_leaves == 1:
        return
    require(all(len(tree[key]) == n_leaves - 1 for key in _OF_A_SPLIT))
    require_below(np.array(tree["split_feature"], int), n_features)
    children = np.array(tree["left_child"] + tree["right_child"], int)
    require_a_tree(children[children >= 0], n_leaves - 1)
    require_below(~children[children < 0], n_leaves)
    is_categorical = np.array(tree["decision_type"], int) & _CATEGORICAL > 0
    require_below(np.array(tree["threshold"])[is_categorical].astype(int), n_sets)
    if n_sets:
        bounds = np.array(tree["cat_boundaries"], int)
        require(len(bounds) == n_sets + 1 and bounds[-1] == len(tree["cat_threshold"]))
        require_below(bounds, bounds[-1] + 1)


def check(model: bytes) -> None:
    start = model.index(b"\nTree=") + 1
    header = _fields(model[:start])
    n_outputs, n_features = _number(header, "num_class"), _number(header, "max_feature_idx") + 1
    require(_number(header, "num_tree_per_iteration") == n_outputs > 0)
    classes = [word for word in header["objective"] if "num_class" in word]
    require(classes == ([f"num_class:{n_outputs}"] if n_outputs > 1 else []))
    require(header["objective"][0].startswith("multiclass") == (n_outputs > 1))
    require(len(header["tree_sizes"]) % n_outputs == 0)
    for first, last in pairwise(accumulate(map(int, header["tree_sizes"]), initial=start)):
        require(model.startswith(b"Tree=", first) and model[first:last].endswith(b"\n\n"))
        _check_tree(_fields(model[first:last]), n_features)
    # LightGBM reads the settings that follow without looking whether each has a value.
    settings = model.partition(b"\nparameters:\n")[2].partition(b"\nend of parameters")[0]
    require(all(re.fullmatch(rb"\[\w+: .*\]", line) for line in settings.split(b"\n") if line))
