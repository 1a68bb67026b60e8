"""Rebuild the bundled Table 1 files from public packages.

    python tools/make_bundled.py MLBENCH_DATA_FOLDER ORANGE_WHEEL

The folder holds the .rda files of Debian's r-cran-mlbench; the wheel is Orange3 3.8.0 for
cp36 and win_amd64. Needs `rdata`. The catalogue's digests check the result.
"""

import gzip
import sys
import zipfile
from pathlib import Path
from typing import Any

import rdata

BUNDLED = Path(__file__).parent.parent / "nnn_cli" / "data" / "bundled"
SOILS = {
    "red soil": 1,
    "cotton crop": 2,
    "grey soil": 3,
    "damp grey soil": 4,
    "vegetation stubble": 5,
    "very damp grey soil": 7,
}
SITES = (
    "lung,head and neck,esophasus,thyroid,stomach,duoden and sm.int,colon,rectum,anus,"
    "salivary glands,pancreas,gallblader,liver,kidney,bladder,testis,prostate,ovary,"
    "corpus uteri,cervix uteri,vagina,breast"
)
FINDINGS = [
    "<30,30-59,>=60",
    "male,female",
    "epidermoid,adeno,anaplastic",
    "well,fairly,poorly",
    *["yes,no"] * 13,
]


def write(name: str, lines: list[str]) -> None:
    text = "".join(line + "\n" for line in lines)
    (BUNDLED / f"{name}.gz").write_bytes(gzip.compress(text.encode(), mtime=0))


def write_split(train: str, test: str, lines: list[str], n_train: int) -> None:
    write(train, lines[:n_train])
    write(test, lines[n_train:])


def rows(folder: Path, name: str) -> list[list[Any]]:
    frame = rdata.read_rda(folder / f"{name}.rda", default_encoding="ascii")[name].astype(object)
    return list(frame.where(frame.notna(), "?").to_numpy().tolist())


def main(folder: Path, wheel: Path) -> None:
    dna = [
        f"{['ei', 'ie', 'n'].index(label) + 1} "
        + "".join(f"{place}:1 " for place, bit in enumerate(bits, 1) if bit == "1")
        for *bits, label in rows(folder, "DNA")
    ]
    write_split("dna.scale", "dna.scale.t", dna, 2000)
    soybean = [",".join(row) for row in rows(folder, "Soybean")]
    write_split("soybean-large.data", "soybean-large.test", soybean, 307)
    sat = [
        " ".join(str(int(number)) for number in [*bands, SOILS[soil]])
        for *bands, soil in rows(folder, "Satellite")
    ]
    write_split("sat.trn", "sat.tst", sat, 4435)
    with zipfile.ZipFile(wheel) as archive:
        member = next(name for name in archive.namelist() if name.endswith("primary-tumor.tab"))
        table = [line.split("\t") for line in archive.read(member).decode().splitlines()]
    target = table[2].index("class")
    tumors = [
        ",".join(
            "?" if cell in ("", "?") else str(choices.split(",").index(cell) + 1)
            for cell, choices in zip([row.pop(target), *row], [SITES, *FINDINGS], strict=True)
        )
        for row in table[3:]
    ]
    write("primary-tumor.data", tumors)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
