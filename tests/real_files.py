"""Loading the small made-up files in `data/inputs/`, or one that a test writes."""

from pathlib import Path

from helpers import patients

from nnn_cli import load_dataset
from nnn_cli.data.checks import concerns

INPUTS = Path(__file__).parent / "data" / "inputs"
TABLE = patients(60)[["age", "marker", "region", "diagnosis"]]


def given(name, test=None, **options):
    return load_dataset(INPUTS / name, test=INPUTS / test if test else None, **options)


def load(content, name="t.csv", test=None, **options):
    Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
    if test:
        Path("test.csv").write_text(test)
    return load_dataset(name, test="test.csv" if test else None, **options)


def warnings_of(data):
    return " ".join(concerns(data, None))


def values(column):
    return column.cat.categories.tolist()
