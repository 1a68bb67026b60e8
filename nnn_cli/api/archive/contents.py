"""What an archive holds, and under which names."""

import zlib
from typing import Literal

from nnn_cli.experiment.fit import Failure
from nnn_cli.experiment.packing import PackedFit, unpack
from nnn_cli.schema import Record

FORMAT = 1
SUFFIX = ".zip"
MANIFEST, PLAN = "archive.json", "store/plan.json"
FITS, ARRAYS = "store/fits.jsonl", "store/arrays.bin"  # a line and a stretch of bytes for each fit
REPORT, PROJECT = "report", "project"  # folders; the study's paths start from the second


class Address(Record):
    urls: list[str]
    sha256: str = ""


class Manifest(Record):
    format: Literal[1] = 1
    nnn: str  # the version that packed it
    public_data: dict[str, list[Address]] = {}
    withheld: list[str] = []  # the files of the study that are not in it


class StoredFit(Record):
    key: str
    facts: str = ""
    n_bytes: int = 0
    failure: str | None = None
    timed_out: bool = False

    def outcome(self, arrays: bytes) -> PackedFit | Failure:
        if self.failure is not None:
            return Failure(self.failure, self.timed_out)
        packed = PackedFit(self.facts, zlib.compress(arrays, level=1))
        unpack(packed)  # which raises if it is damaged
        return packed
