"""The messages with which nnn stops or warns, as the source has them."""

import ast
import re
from collections.abc import Iterator
from pathlib import Path

import nnn_cli

_PACKAGE = Path(nnn_cli.__file__).parent
_FEWEST_WORDS = 4
# Under the first heading whose paths have its file.
_TOPICS = {
    "Rows that depend on each other": (["data/dependence"], "../guide/stopped.md"),
    "Tables of scores": (
        ["data/scores", "api/printed", "api/stats"],
        "statistics.md#a-table-of-scores",
    ),
    "Downloads and catalogues": (["data/remote", "data/catalogue"], "catalogue.md"),
    "Saved models": (["saving", "data/privacy", "data/new_", "api/predict"], "../guide/saving.md"),
    "Splits": (["resampling", "data/splits"], "../guide/splits.md"),
    "Data files": (["data", "decoding", "files"], "data-files.md"),
    "Tuning": (["learners/tuning"], "../guide/tuning.md"),
    "Models": (["learners", "models", "usercode"], "../guide/classifier.md"),
    "Measures": (["analysis/measures"], "measures.md"),
    "Studies and claims": (["study", "analysis", "report", "schema"], "study-files.md"),
    "Archives and checks": (["api/archive", "api/verify", "api/diff"], "../guide/paper.md"),
    "The store and the workers": (["experiment"], "../guide/store.md"),
    "Commands": ([""], "commands.md"),
}


def _texts(node: ast.AST, is_raised: bool = False) -> Iterator[tuple[str, bool]]:
    """Each with whether it is part of an error. An ellipsis stands for what is filled in."""
    match node:
        case ast.Expr(ast.Constant()):  # a docstring
            pass
        case ast.Constant(str(text)):
            yield text, is_raised
        case ast.JoinedStr(parts):
            pieces = (str(one.value) if isinstance(one, ast.Constant) else "…" for one in parts)
            yield "".join(pieces), is_raised
        case _:
            is_raised |= isinstance(node, ast.Raise)
            is_raised |= isinstance(node, ast.Call) and ast.unparse(node.func).endswith("Error")
            for child in ast.iter_child_nodes(node):
                yield from _texts(child, is_raised)


def _messages_in(file: str) -> Iterator[str]:
    for text, is_raised in _texts(ast.parse((_PACKAGE / file).read_text(encoding="utf-8"))):
        # The readers' warnings and signs of leaks are raised elsewhere, or not at all.
        is_message = is_raised or (file.startswith("data/") and text.endswith("."))
        if is_message and len(re.findall(r"(?<!\S)[a-z]{2,}\b", text)) >= _FEWEST_WORDS:
            yield re.sub(r"…(?: ?…)+", "…", " ".join(text.split()))


def listing() -> str:
    by_topic = {heading: set[str]() for heading in _TOPICS}
    for path in _PACKAGE.rglob("*.py"):
        file = path.relative_to(_PACKAGE).as_posix()
        heading = next(one for one, (paths, _) in _TOPICS.items() if file.startswith(tuple(paths)))
        by_topic[heading].update(_messages_in(file))
    sections = []
    for heading, (_, page) in _TOPICS.items():
        escaped = (re.sub(r"[\\*_\[\]]", r"\\\g<0>", one) for one in sorted(by_topic[heading]))
        lines = "\n".join(f"- {one.replace('<', '&lt;')}" for one in escaped)
        sections += [f"## {heading}", f"[The manual explains these]({page}).", lines]
    return "\n\n".join(sections)
