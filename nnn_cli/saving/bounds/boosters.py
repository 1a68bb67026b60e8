"""A boosting library keeps its trees in a format of its own, and follows them as it loads."""

import json
import zipfile
from collections.abc import Callable

from nnn_cli.saving.bounds import catboost, lightgbm, xgboost
from nnn_cli.saving.bounds.indices import MALFORMED, require
from nnn_cli.schema import JsonObject

# By class: the keys of its state under which it takes a model, and the check of that.
_CHECKS: dict[str, tuple[set[str], Callable[[bytes], None]]] = {
    "xgboost.core.Booster": ({"handle"}, xgboost.check),
    "lightgbm.basic.Booster": ({"handle", "_handle"}, lightgbm.check),
    "catboost.core.CatBoostClassifier": ({"__model"}, catboost.check),
}


def _content(node: JsonObject, archive: zipfile.ZipFile) -> bytes:
    if node["__loader__"] == "JsonNode":
        return bytes(json.loads(node["content"]).encode())
    require(node["__loader__"] in ("BytesNode", "BytearrayNode"))
    return archive.read(node["file"])


def is_sound(name: str, node: JsonObject, archive: zipfile.ZipFile) -> bool:
    """Of a node of skops's schema, before the library sees it."""
    if name not in _CHECKS:
        return True
    keys, check = _CHECKS[name]
    try:
        state = node["content"]
        require(state["__loader__"] == "DictNode")
        require(all(kind["__class__"] == "str" for kind in state["key_types"]["content"]))
        for key in keys & state["content"].keys():
            check(_content(state["content"][key], archive))
    except (*MALFORMED, RecursionError):
        return False
    return True
