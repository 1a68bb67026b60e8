"""Rewriting the inside of a saved model."""

import io
import json
import zipfile
from pathlib import Path

from helpers import TESTS

SAMPLE = TESTS / "formats" / "v4" / "logistic.nnn"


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
