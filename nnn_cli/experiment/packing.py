"""A fit as the store holds it: JSON for its facts, and its arrays' bytes, compressed."""

import json
import math
import zlib
from dataclasses import asdict, fields
from typing import NamedTuple

import numpy as np

from nnn_cli.arrays import Array
from nnn_cli.experiment.fit import OF_TEST_ROWS, Fit, FitWarning, Provenance

ROW_ARRAYS = ("train", *OF_TEST_ROWS)
_NOT_PLAIN = (*ROW_ARRAYS, "diagnostics", "warnings", "provenance")
_PLAIN = [field.name for field in fields(Fit) if field.name not in _NOT_PLAIN]


class PackedFit(NamedTuple):
    facts: str
    arrays: bytes


def pack(fit: Fit) -> PackedFit:
    named = dict(fit.diagnostics) | {name: getattr(fit, name) for name in ROW_ARRAYS}
    arrays = {name: array for name, array in named.items() if array is not None}
    facts = {name: getattr(fit, name) for name in _PLAIN}
    facts["warnings"] = [asdict(warning) for warning in fit.warnings]
    facts["provenance"] = vars(fit.provenance)
    facts["layout"] = {name: (array.dtype.str, array.shape) for name, array in arrays.items()}
    content = b"".join(array.tobytes() for array in arrays.values())
    return PackedFit(json.dumps(facts), zlib.compress(content, level=1))


def unpack(packed: PackedFit) -> Fit:
    facts, content = json.loads(packed.facts), zlib.decompress(packed.arrays)
    arrays: dict[str, Array] = {}
    offset = 0
    for name, (dtype, shape) in facts.pop("layout").items():
        flat = np.frombuffer(content, dtype, math.prod(shape), offset)
        arrays[name] = flat.reshape(shape).copy()
        offset += flat.nbytes
    facts["warnings"] = tuple(FitWarning(**warning) for warning in facts["warnings"])
    facts["provenance"] = Provenance(**{"processor": "", "instructions": ""} | facts["provenance"])
    facts |= {name: arrays.pop(name, None) for name in ROW_ARRAYS}
    return Fit(**facts, diagnostics=arrays)
