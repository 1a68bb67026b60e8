"""Running a page's examples, and putting their output below them.

Every `sh` and `python` block runs, in order, in a folder of the page's own. A block with a `title`
is saved there under that name instead, and one with a `returncode` must end with that status. A
`console` or `py` block is only shown. The comment `<!-- plot FILE: description -->` shows a picture
that an example has written.

As a script, this prints the page that it is given, with the output. Each page has a process of its
own, so that pages can run side by side.
"""

import base64
import html
import io
import os
import re
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import redirect_stdout
from pathlib import Path

_ROOT = Path(__file__).parents[2]
_EXAMPLE = re.compile(
    r"^```(?P<language>\w+)(?P<options>[^\n]*)\n(?P<code>.*?)^```$"
    r"|<!-- plot (?P<plot>\S+): (?P<description>[^\n]*?) -->",
    re.MULTILINE | re.DOTALL,
)
_RUNS = re.compile(r"^```(sh|python)\b", re.MULTILINE)
# The pages already fill the cores, so each command gets one.
_SETTINGS = {"NNN_OFFLINE": "1", "COLUMNS": "80", "MPLBACKEND": "agg", "LOKY_MAX_CPU_COUNT": "1"}


def _picture(file: str, description: str) -> str:
    content = base64.b64encode(Path(file).read_bytes()).decode()
    alt = html.escape(description)
    return f'<p><img class="plot" alt="{alt}" src="data:image/png;base64,{content}"></p>'


def _in_a_shell(code: str, status: int) -> str:
    command = ["bash", "-e", "-o", "pipefail", "-c", code]
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    if done.returncode != status:
        sys.exit(f"{code}\n{done.stdout}\nIt ended with status {done.returncode}, not {status}.")
    return done.stdout


def _with_output(markdown: str) -> str:
    names: dict[str, object] = {"__name__": "__main__"}

    def run(found: re.Match[str]) -> str:
        if found["plot"]:
            return _picture(found["plot"], found["description"])
        language, code, output = found["language"], found["code"], ""
        options = dict(re.findall(r'(\w+)="(.*?)"', found["options"]))
        if "title" in options:
            Path(options["title"]).write_text(code, encoding="utf-8")
            return found[0]
        if language == "sh":
            output = _in_a_shell(code, int(options.get("returncode", 0)))
        elif language == "python":
            with redirect_stdout(io.StringIO()) as printed:
                exec(code, names)
            output = printed.getvalue()
        below = f"\n\n````text\n{output.rstrip()}\n````" if output.strip() else ""
        return f"```{language}\n{code}```{below}"

    return _EXAMPLE.sub(run, markdown)


def _run_page(page: Path) -> str:
    with tempfile.TemporaryDirectory(prefix="nnn-manual-") as folder:
        if page.parent.name != "tutorials":
            shutil.copytree(_ROOT / "examples", folder, dirs_exist_ok=True)
        command, environment = [sys.executable, "-P", __file__, str(page)], os.environ | _SETTINGS
        return subprocess.check_output(command, cwd=folder, env=environment, encoding="utf-8")


def with_output(pages: list[Path]) -> dict[Path, str]:
    """The text of those pages that have examples. Those with most start first."""
    texts = {page: page.read_text(encoding="utf-8") for page in pages}
    n_examples = {page: len(_RUNS.findall(text)) for page, text in texts.items()}
    running = sorted(filter(n_examples.get, pages), key=lambda page: -n_examples[page])
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return dict(zip(running, pool.map(_run_page, running), strict=True))


if __name__ == "__main__":
    sys.stdout.buffer.write(_with_output(Path(sys.argv[1]).read_text(encoding="utf-8")).encode())
