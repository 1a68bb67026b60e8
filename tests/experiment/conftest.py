from pathlib import Path

import pytest

TWO_FITS = ("--folds", 2, "--runs", 1)


@pytest.fixture
def compare(nnn, csv):
    """Runs `nnn compare` on the patients, and returns its JSON."""

    def run(*models, more=TWO_FITS, code=0):
        chosen = [word for model in models for word in ("--model", model)]
        return nnn("compare", "--dataset", csv, *chosen, *more, "--format", "json", code=code).json

    return run


@pytest.fixture
def write():
    def files(**texts):
        """`lib__util="..."` writes lib/util.py."""
        for name, text in texts.items():
            path = Path(*name.split("__")).with_suffix(".py")
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text)

    return files
