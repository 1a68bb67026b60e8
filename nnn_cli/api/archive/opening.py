"""Opening someone else's archive. Only `project` puts its code where it could run."""

import json
import re
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from nnn_cli import files
from nnn_cli.api.archive import contents
from nnn_cli.api.archive.consent import code_run_by
from nnn_cli.api.archive.contents import PROJECT, REPORT, Manifest, StoredFit
from nnn_cli.api.archive.places import named_files
from nnn_cli.data import limits
from nnn_cli.data.catalogue import Catalogue
from nnn_cli.errors import InputError, some
from nnn_cli.experiment.plan import Plan
from nnn_cli.experiment.store import Store
from nnn_cli.study.study import LONGEST_NAME, Study

Consent = Callable[[list[str]], bool]  # to run this code
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    ValueError,
    LookupError,
    TypeError,
    RuntimeError,
)
_MOST_MEMBERS = 20_000


def is_an_archive(name: str | None) -> bool:
    return bool(name) and str(name).casefold().endswith(contents.SUFFIX)


@dataclass(frozen=True)
class Archive:
    path: Path
    manifest: Manifest
    plan: Plan  # its paths start from an empty folder
    store: Store
    report: Path  # the folder of the report that was packed
    _project: dict[str, bytes]

    @property
    def name(self) -> str:
        """For what is made from it, so that a study of one's own with the same name is spared."""
        stem = re.sub(r"[^\w.-]+", "-", self.path.stem).strip(".-")[: LONGEST_NAME - 20]
        return f"{stem}-unpacked".lstrip("-")

    def _found(self, file: str) -> bytes:
        places = [f / name for f in (self.path.parent, Path()) for name in (file, Path(file).name)]
        if not (path := next(filter(files.is_file, places), None)):
            raise InputError(
                f"{self.path} does not hold the data file {file}. Ask its author for "
                f"{some(self.manifest.withheld)}, and put that beside the archive."
            )
        return path.read_bytes()

    def project(self, folder: Path, consent: Consent) -> Study:
        """Its study, ready to run from this folder."""
        study = self.plan.study
        withheld = {file: self._found(file) for file in self.manifest.withheld}
        if (code := code_run_by(study, list(self._project))) and not consent(code):
            raise InputError(
                f"To fit {self.path} again runs its author's code: {', '.join(code)}. Read that in "
                f"the archive's folder {PROJECT}/ and, if you trust it, pass --run-code."
            )
        for file, content in (self._project | withheld).items():
            files.write(folder / file, content)
        return study.model_copy(update={"folder": str(folder.resolve())})


def _members(path: Path) -> dict[str, bytes]:
    with zipfile.ZipFile(path) as archive:
        listed = [one for one in archive.infolist() if not one.is_dir()]
        if (
            sum(one.file_size for one in listed) > limits.UNPACKED_BYTES
            or len(listed) > _MOST_MEMBERS
        ):
            raise InputError(
                f"{path} unpacks to over {limits.UNPACKED_BYTES // 2**20:,} MiB or "
                f"{_MOST_MEMBERS:,} "
                "files, the limit. Ask for an archive without the data."
            )
        _check_inside(path, [one.filename for one in listed])
        if contents.MANIFEST not in archive.namelist():
            raise InputError(f"{path} is not a study's archive. `nnn pack` writes those.")
        if json.loads(archive.read(contents.MANIFEST))["format"] > contents.FORMAT:
            raise InputError(f"{path} was packed by a later nnn. Upgrade to open it.")
        return {one.filename: archive.read(one) for one in listed}


def _check_inside(path: Path, names: list[str]) -> None:
    if outside := next(filter(files.leads_outside, names), None):
        raise InputError(f"{path} names {outside!r}, which lies outside it. Ask for a new archive.")


def _under(folder: str, members: dict[str, bytes]) -> dict[str, bytes]:
    inside = {name: content for name, content in members.items() if name.startswith(f"{folder}/")}
    return {name.removeprefix(f"{folder}/").lstrip("/"): one for name, one in inside.items()}


def _fill(store: Store, members: dict[str, bytes]) -> None:
    outcomes, start = {}, 0
    for line in members[contents.FITS].splitlines():
        stored = StoredFit.model_validate_json(line)
        outcomes[stored.key] = stored.outcome(
            members[contents.ARRAYS][start : start + stored.n_bytes]
        )
        start += stored.n_bytes
    store.put(outcomes)


def _unpacked(path: Path, root: Path, store: Store) -> Archive:
    members = _members(path)
    manifest = Manifest.model_validate_json(members[contents.MANIFEST])
    plan = Plan.model_validate(json.loads(members[contents.PLAN]))
    project, report = _under(PROJECT, members), _under(REPORT, members)
    folders = [plan.study.copies, *(one.model_folder for one in plan.study.experiments.values())]
    named = [*named_files(plan, Catalogue()).all, *manifest.withheld, *plan.code, *folders]
    _check_inside(path, [*named, *project, *report])
    if any(folders) or any(name.endswith(".py") for name in manifest.withheld):
        raise ValueError
    _fill(store, members)
    for name, content in report.items():
        files.write(root / REPORT / name, content)
    study = plan.study.model_copy(update={"folder": str(root / "empty")})
    return Archive(
        path, manifest, plan.model_copy(update={"study": study}), store, root / REPORT, project
    )


@contextmanager
def opened(path: Path) -> Iterator[Archive]:
    if not files.is_file(path):
        raise InputError(f"There is no file {path}. Check the path.")
    with tempfile.TemporaryDirectory() as folder, Store(Path(folder), durable=False) as store:
        try:
            archive = _unpacked(path, Path(folder), store)
        except InputError:
            raise
        except (*_DAMAGE, OSError):
            raise InputError(
                f"{path} is damaged or cut short. Copy or download it again."
            ) from None
        yield archive
