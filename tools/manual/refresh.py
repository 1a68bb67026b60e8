"""cog replaces what stands between two markers with what the code in the first one shows."""

from pathlib import Path

from cogapp import Cog

_MARKERS = "--markers={{{cog }}} {{{end}}}"  # its own ]]] also ends some types
_PROLOGUE = """\
import cog
from tools.manual import examples, messages, python_reference, reference
example = examples.page_at(cog.inFile, {is_check}).up_to(cog.firstLineNum)
def show(text): cog.out(f"\\n{{text.strip()}}\\n\\n" if text else "")
"""


def refresh(page: Path, is_check: bool) -> bool:
    mode = ["--check", "--diff"] if is_check else ["-r"]
    prologue = _PROLOGUE.format(is_check=is_check)
    return not Cog().main(
        ["cog", *mode, "-U", _MARKERS, "--verbosity=1", "-p", prologue, str(page)]
    )
