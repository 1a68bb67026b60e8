"""Telling markdown-exec to run a page's examples, so that the page can stay plain Markdown.

Every `sh` and `python` block runs, in order, in a folder of the page's own. A block with a `title`
is saved there under that name instead. A `console` or `py` block is only shown. The comment
`<!-- plot FILE: description -->` shows a picture that an example has written.
"""

import base64
import html
import os
import re
import shutil
import tempfile
from pathlib import Path

_EXAMPLES = Path(__file__).parents[2] / "examples"
_FOLDERS = tempfile.TemporaryDirectory(prefix="nnn-manual-")
_BLOCK = re.compile(r"^```(\w+)([^\n]*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
_PLOT = re.compile(r"<!-- plot (\S+): (.*?) -->")

# The first makes a block fail if any of its commands does.
os.environ.update(SHELLOPTS="errexit:pipefail", NNN_OFFLINE="1", COLUMNS="80", MPLBACKEND="agg")


def picture(file: str, description: str) -> str:
    content = base64.b64encode(Path(file).read_bytes()).decode()
    alt = html.escape(description)
    return f'<p><img class="plot" alt="{alt}" src="data:image/png;base64,{content}"></p>'


def made_to_run(markdown: str, in_empty_folder: bool) -> str:
    folder = Path(tempfile.mkdtemp(dir=_FOLDERS.name))
    if not in_empty_folder:
        shutil.copytree(_EXAMPLES, folder, dirs_exist_ok=True)
    running = f'exec="on" workdir="{folder}" session="{folder.name}"'

    def block(found: re.Match[str]) -> str:
        language, options, code = found.groups()
        if title := re.search(r'title="(.*?)"', options):
            (folder / title[1]).write_text(code, encoding="utf-8")
        elif language in ("sh", "python"):
            language = "bash" if language == "sh" else language
            return f'```{language} {running} source="above" result="text"{options}\n{code}```'
        return found[0]

    def plot(found: re.Match[str]) -> str:
        code = f"import {__name__}\nprint({__name__}.picture({found[1]!r}, {found[2]!r}))"
        return f'```python {running} html="on"\n{code}\n```'

    return _PLOT.sub(plot, _BLOCK.sub(block, markdown))
