"""Print the oldest version of every requirement that names one, as constraints for pip."""

import tomllib
from pathlib import Path

project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text())["project"]
for group in (project["dependencies"], *project["optional-dependencies"].values()):
    for requirement in group:
        name, is_bounded, rest = requirement.partition(">=")
        if is_bounded:
            print(f"{name.partition('[')[0]}=={rest}")
