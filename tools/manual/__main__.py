"""Refresh the generated parts of the manual's pages in place, or check that they are fresh."""

import argparse
import os
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from tools.manual.examples import MARKER, ROOT
from tools.manual.refresh import refresh


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pages", nargs="*", type=Path, help="by default, all")
    parser.add_argument("--check", action="store_true", help="change nothing, and fail if stale")
    given = parser.parse_args()
    pages = [page.resolve() for page in given.pages] or [
        ROOT / "README.md",
        *ROOT.glob("docs/**/*.md"),
    ]
    pages.sort(key=lambda page: -page.read_text(encoding="utf-8").count(f"{MARKER} show(example"))
    # A page's examples change the folder and import modules, so each page gets a new process.
    with ProcessPoolExecutor(os.cpu_count(), max_tasks_per_child=1) as pool:
        are_fine = list(pool.map(refresh, pages, [given.check] * len(pages)))
    if failed := [
        str(page.relative_to(ROOT))
        for page, is_fine in zip(pages, are_fine, strict=True)
        if not is_fine
    ]:
        cure = " Run `make manual`." if given.check else ""
        sys.exit(f"Stale or broken: {', '.join(failed)}.{cure}")


if __name__ == "__main__":
    main()
