"""Finding the files of a report's study once its folder has been copied elsewhere."""

import re
from pathlib import Path

from nnn_cli.files import expanded, is_file
from nnn_cli.study.experiment import Experiment
from nnn_cli.study.study import COPIES, Study, copy_name

# At the start of a spec, or of one that it quotes.
_CODE_FILE = re.compile(r"""(?:^|(?<=["']))[^"']+?\.py(?=:)""")


def code_files(experiment: Experiment) -> list[str]:
    return [file for spec in experiment.models.values() for file in _CODE_FILE.findall(spec)]


def _with_data_found(study: Study, report: Path) -> Study:
    """Data may lie where it did, in the report's folder, beside that, or where the command runs."""
    named = [*study.catalogue]
    for experiment in study.experiments.values():
        named += [*experiment.datasets, experiment.test or "", experiment.splits or ""]
    places = [Path(study.folder), report, report.parent, Path.cwd()]
    folder = max(places, key=lambda place: sum(is_file(place / expanded(n)) for n in named))
    names = dict(study.names)
    for name in (name for one in study.experiments.values() for name in one.datasets):
        if Path(name).suffix and not is_file(folder / expanded(name)):
            for found in filter(is_file, (place / Path(name).name for place in places)):
                names.setdefault(name, str(found))
    return study.model_copy(update={"folder": str(folder), "names": names})


def _with_models_found(experiment: Experiment, folder: Path, copies: Path) -> Experiment:
    """The originals come first, since they may load what lies beside them."""
    folder = folder / experiment.model_folder
    modules = [path.relative_to(copies) for path in copies.rglob("*.py")]
    packages = {re.split(r"[.:(]", spec)[0] for spec in experiment.models.values()}
    needed = [expanded(file) for file in code_files(experiment)]
    needed += [path for path in modules if path.parts[0].removesuffix(".py") in packages]
    if all(is_file(folder / path) for path in needed):
        return experiment
    models = {
        label: _CODE_FILE.sub(lambda found: copy_name(found[0]), spec)
        for label, spec in experiment.models.items()
    }
    return experiment.model_copy(update={"models": models, "model_folder": str(copies)})


def with_files_found(study: Study, report: Path) -> Study:
    study, copies = _with_data_found(study, report), report / COPIES
    if not copies.is_dir():
        return study
    experiments = {
        name: _with_models_found(experiment, Path(study.folder), copies)
        for name, experiment in study.experiments.items()
    }
    return study.model_copy(update={"experiments": experiments, "copies": str(copies)})


def in_this_copy(study: Study, store_folder: Path) -> Study:
    """A stored study whose project has been copied or moved to where the command runs."""
    here, store_folder = Path.cwd().resolve(), store_folder.resolve()
    if not study.command or store_folder.is_relative_to(study.folder or here):
        return study
    files = [
        name for one in study.experiments.values() for name in one.datasets if Path(name).suffix
    ]
    has_moved = store_folder.is_relative_to(here) and files and all(map(is_file, files))
    return study.model_copy(update={"folder": str(here)}) if has_moved else study
