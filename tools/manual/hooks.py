"""MkDocs's hooks. The site mirrors the repository, so that a link works in both."""

from pathlib import Path
from typing import Any

from mkdocs.structure.files import File, Files

ROOT = Path(__file__).parents[2]
_STUDIES = [path.stem for path in (ROOT / "nnn_cli" / "studies").glob("*.yaml")]
_BESIDE_THE_DOCS = [
    "README.md",
    "CHANGELOG.md",
    "LICENSE",
    "datasets.yaml",
    "examples/*.*",
    "nnn_cli/data/bundled/CREDITS.md",
    "nnn_cli/studies/*.yaml",
    *(f"results/{study}/{name}" for study in _STUDIES for name in ("report.md", "*.png")),
]


def on_files(files: Files, config: Any) -> Files:
    of_theme = [file for file in files if file.src_dir != config.docs_dir]
    paths = [path for pattern in ["docs/**/*.*", *_BESIDE_THE_DOCS] for path in ROOT.glob(pattern)]
    ours = [
        File(
            path.relative_to(ROOT).as_posix(), str(ROOT), config.site_dir, use_directory_urls=False
        )
        for path in sorted(paths)
    ]
    return Files([*of_theme, *ours])


def on_page_markdown(markdown: str, page: Any, **_: object) -> str:
    if not page.file.src_uri.startswith("docs/"):
        page.meta["search"] = {"boost": 0.3}  # a report should not outrank the manual
    return markdown
