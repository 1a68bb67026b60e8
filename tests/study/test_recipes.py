"""The recipes of docs/contributing.md, followed in a copy of the package."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pandas as pd
from helpers import ROOT


def test_adding_a_measure_a_test_a_table_a_plot_a_claim_and_an_option():
    shutil.copytree(ROOT / "examples", ".", dirs_exist_ok=True)
    shutil.copytree(ROOT / "nnn_cli", "nnn_cli")
    shutil.copy(ROOT / "datasets.yaml", ".")
    page = (ROOT / "docs" / "contributing.md").read_text()
    recipes = page[page.index("## Adding a measure") : page.index("## Writing the manual")]
    printed = []
    for kind, block in re.findall(r"```(\w+)\n(.*?)```", recipes, re.DOTALL):
        if kind == "diff":
            for name, before, added in re.findall(r"--- (.*)\n (.*\n)((?:\+.*\n)+)", block):
                text, lines = Path(name).read_text(), re.sub(r"(?m)^\+", "", added)
                assert text.count(before) == 1
                Path(name).write_text(text.replace(before, before + lines))
        elif kind == "console":
            command = [sys.executable, "-m", "nnn_cli", *shlex.split(block)[1:], "--format", "json"]
            environment = os.environ | {"PYTHONPATH": str(Path.cwd())}
            done = subprocess.run(command, capture_output=True, text=True, env=environment)
            assert done.returncode == 0, done.stderr
            printed.append(json.loads(done.stdout))
        else:
            Path(block.split()[1]).write_text(block)

    with_parts, with_option = printed
    worst = pd.DataFrame(with_parts["results"]).groupby("model").accuracy.min()
    assert {row["model"]: row["value"] for row in with_parts["worst"]} == worst.to_dict()
    assert with_parts["tables"][0]["rows"][0] == ["majority", f"{100 * worst.majority:.2f}"]
    assert [verdict["outcome"] for verdict in with_parts["verdicts"]] == ["holds"]
    assert {test["test"] for test in with_parts["tests"]} == {"McNemar mid-p"}
    assert with_parts["tables"][1]["rows"][0][1] == "0.0000"  # the majority's worst recall
    assert Path("results/new-changed/spread.png").exists()
    assert with_option["results"][0]["runs"] == 1
    assert "hold-out of 50%" in " ".join(with_option["tables"][0]["notes"])
