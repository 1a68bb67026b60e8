"""Run the benchmarks, or the named ones, and rewrite their sections of docs/benchmarks.md."""

import os
import platform
import sys
from importlib import import_module, metadata
from pathlib import Path

from nnn_cli import files
from nnn_cli.experiment.fit import processor

PAGE = Path(__file__).parent.parent / "docs" / "benchmarks.md"
PARTS = {
    "logistic": ("Logistic regression", "scikit-learn"),
    "network": ("NNN training", "jax"),
    "nnnc": ("NNN-C against the forest", "scikit-learn"),
    "mdl": ("MDL discretization", "scikit-bayes"),
    "growth": ("Growth", "numba"),
    "stack": ("Growth of the stack", "numba"),
    "perceptron": ("The stack's perceptron", "jax"),
    "stream": ("Out of core", "numba"),
    "waiting": ("Waiting", "scikit-learn"),
    "first_answer": ("The first answer", "numba"),
    "first_screen": ("The first screen", "scikit-learn"),
    "explain": ("Importance on a wide table", "scikit-learn"),
    "reading": ("Reading files", "pandas"),
    "tuned_boosters": ("Tuned boosters", "lightgbm"),
    "large_store": ("A large store", "pandas"),
    "one_set": ("Tests on one data set", "scipy"),
    "hard_cases": ("Rare classes and few groups", "scipy"),
    "across_sets": ("Tests across data sets", "scipy"),
    "advice": ("The advised size, and the margin", "scipy"),
    "leaks": ("The stop before a leak", "scikit-learn"),
}
INTRODUCTION = """# Benchmarks

This page has our measurements of speed, memory and the error rates of the statistical tests, each
with its method and its machine. `make bench` writes it, and `make bench PARTS="mdl growth"`
rewrites only those sections. A *peer* is another program that does the same job, and it is
measured in the same run. The Big sets are the suite `big` of
[the catalogue](reference/catalogue.md).
"""


def machine() -> str:
    return f"{os.cpu_count()} cores of {processor()}"


def section(part: str) -> str:
    module, (title, package) = import_module(f"benchmarks.{part}"), PARTS[part]
    headings, rows, notes = module.run()
    lines = [headings, [":--", *["--:"] * (len(headings) - 1)], *rows]
    table = "\n".join(f"| {' | '.join(cells)} |" for cells in lines)
    versions = f"Python {platform.python_version()}, {package} {metadata.version(package)}"
    setting = f"On {machine()}, {versions}."
    listed = "\n".join(f"- {note}" for note in [*notes, setting])
    return f"## {title}\n\n{str(module.__doc__).strip()}\n\n{table}\n\n{listed}\n"


def main(parts: list[str]) -> None:
    if unknown := set(parts) - PARTS.keys():
        sys.exit(f"Unknown benchmark {unknown.pop()!r}. Choose from {', '.join(PARTS)}.")
    for part in parts or PARTS:
        fresh = section(part)
        print(fresh, flush=True)
        old = PAGE.read_text(encoding="utf-8").split("\n## ")[1:] if PAGE.exists() else []
        kept = {text.partition("\n")[0]: f"## {text}" for text in old} | {PARTS[part][0]: fresh}
        ordered = [kept[title] for title, _ in PARTS.values() if title in kept]
        files.write(PAGE, "\n".join([INTRODUCTION, *ordered]))


if __name__ == "__main__":
    main(sys.argv[1:])
