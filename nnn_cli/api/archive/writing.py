"""Packing a stored study."""

import json
import os
import sys
import tempfile
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from nnn_cli import files
from nnn_cli.analysis.results import Results
from nnn_cli.api.archive import contents
from nnn_cli.api.archive.consent import code_run_by
from nnn_cli.api.archive.contents import PROJECT, REPORT, Address, Manifest, StoredFit
from nnn_cli.api.archive.places import moved_code, named_files, new_names, replaced
from nnn_cli.api.archive.readme import readme, requirements
from nnn_cli.api.report import document_of, render
from nnn_cli.data.catalogue import Catalogue
from nnn_cli.data.remote.openml import is_openml
from nnn_cli.errors import InputError
from nnn_cli.experiment.fit import Failure, Fit
from nnn_cli.experiment.packing import pack as packed
from nnn_cli.experiment.plan import Plan
from nnn_cli.experiment.store import Store
from nnn_cli.report.provenance import users_files
from nnn_cli.study.study import copy_name
from nnn_cli.usercode.code import UserCode
from nnn_cli.version import __version__

_NO_DATE = (1980, 1, 1, 0, 0, 0)


@dataclass(frozen=True)
class Packed:
    """What `pack` wrote.

    Attributes
    ----------
    path : Path
        The archive.
    study : str
        The study's name.
    withheld : list of str
        The files of your data that it does not hold.
    """

    path: Path
    study: str
    withheld: list[str]


def _with_objects_as_files(plan: Plan) -> Plan:
    """What a Python caller held is then named as a file."""
    for experiment in plan.study.experiments.values():
        if (experiment.splits or "").startswith("<"):
            raise InputError(
                "Its splits were held in memory. Give them as a file, or as my.py:name."
            )
    if held := [name for name in plan.study.metric if name.startswith("python:")]:
        raise InputError(
            f"The measure {held[0]} was a function in memory. Give it as my.py:function."
        )
    specs, code = dict[str, str](), dict(plan.code)
    for series in (one for one in plan.series if one.spec.startswith("<")):
        if not series.source:
            raise InputError(
                f"The model {series.label} was an object that only pickle could save. Put a "
                "function "
                "that makes it in a file, and give the model as my.py:function."
            )
        file = specs.setdefault(series.spec, f"held_model_{len(specs) + 1}.py:make").partition(":")[
            0
        ]
        code[file] = series.source
    experiments = {
        name: one.model_copy(update={"models": {k: specs.get(v, v) for k, v in one.models.items()}})
        for name, one in plan.study.experiments.items()
    }
    names = plan.study.names | {name: f"{Path(name).name}.csv" for name in plan.held}
    study = plan.study.model_copy(update={"experiments": experiments, "names": names})
    series_now = [
        one.model_copy(update={"spec": specs.get(one.spec, one.spec)}) for one in plan.series
    ]
    return plan.model_copy(update={"study": study, "series": series_now, "code": code, "held": []})


def _read(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"Cannot pack {path}: {error.strerror}. Put the file back.") from None


def _local_entries(plan: Plan, catalogue: Catalogue, folder: Path) -> list[str]:
    """The files on this machine that the user's catalogues name."""
    entries = filter(None, (catalogue.get(plan.study.names.get(n, n)) for n in plan.datasets))
    paths = [file.path for one in entries for file in one.files if file.path and not file.sha256]
    found = [Path(files.relative(path, folder)).as_posix() for path in paths]
    if outside := list(filter(files.leads_outside, found)):
        raise InputError(f"A catalogue names {outside[0]}. Move that into the study's folder.")
    return found


def _public_data(plan: Plan, catalogue: Catalogue) -> dict[str, list[Address]]:
    found = {}
    for name in plan.datasets:
        source = plan.study.names.get(name, name)
        if entry := catalogue.get(source):
            found[name] = [Address(urls=f.url, sha256=f.sha256 or "") for f in entry.files if f.url]
        elif is_openml(source):
            found[name] = [Address(urls=[source])]
    return {name: addresses for name, addresses in found.items() if addresses}


def _stored(
    store: Store, keys: list[str], private: dict[str, str]
) -> Iterator[tuple[StoredFit, bytes]]:
    """Without the folders of this machine, which a warning or a failure may quote."""
    for key in keys:
        fit: Fit | Failure = store.read(key)
        if isinstance(fit, Failure):
            message = json.loads(replaced(json.dumps(fit.message), private))
            yield StoredFit(key=key, failure=message, timed_out=fit.timed_out), b""
            continue
        code = {files.without_folders_of_machine(n): d for n, d in fit.provenance.code.items()}
        facts, arrays = packed(replace(fit, provenance=replace(fit.provenance, code=code)))
        content = zlib.decompress(arrays)
        yield StoredFit(key=key, facts=replaced(facts, private), n_bytes=len(content)), content


def _private_folders(plan: Plan) -> dict[str, str]:
    folders = [plan.study.folder, *(one.model_folder for one in plan.study.experiments.values())]
    folders += [sys.prefix, sys.base_prefix, str(Path.cwd()), str(Path.home())]
    return {f"{one}{os.sep}": "" for one in folders if len(Path(one).parts) > 1}


def _relocated(plan: Plan, names: dict[str, str], code: dict[str, str]) -> Plan:
    study = plan.study
    experiments = {
        n: e.model_copy(update={"model_folder": ""}) for n, e in study.experiments.items()
    }
    read_from = {key: Path(file).name for key, file in study.published_from.items()}
    bare = {"folder": "", "copies": "", "experiments": experiments, "published_from": read_from}
    keys = plan.model_copy(update={"study": study.model_copy(update=bare), "code": {}}).model_dump()
    text = replaced(replaced(json.dumps(keys, default=str), names), _private_folders(plan))
    return Plan.model_validate(json.loads(text) | {"code": code})


def _report_files(
    plan: Plan, fits: list[tuple[StoredFit, bytes]], project: Mapping[str, bytes]
) -> tuple[dict[str, bytes], dict[str, object], str]:
    """Rendered anew from what the archive holds, with its provenance and its title."""
    with tempfile.TemporaryDirectory() as name, Store(Path(name), durable=False) as store:
        root = Path(name).resolve()
        store.put({one.key: one.outcome(arrays) for one, arrays in fits})
        for file, content in project.items():
            files.write(root / PROJECT / file, content)
        study = plan.study.model_copy(update={"folder": str(root / PROJECT)})
        report = render(plan.model_copy(update={"study": study}), store)
        report.write(root / REPORT)
        paths = sorted(path for path in (root / REPORT).rglob("*") if path.is_file())
        written = {path.relative_to(root).as_posix(): path.read_bytes() for path in paths}
    return written, report.to_dict()["provenance"], document_of(report).title


def _write_zip(path: Path, members: Mapping[str, bytes | str]) -> None:
    """With no dates or owners, so that the same study gives the same bytes."""
    with files.replacing(path) as file, zipfile.ZipFile(file, "w") as archive:
        for name in sorted(members):
            member = zipfile.ZipInfo(name, _NO_DATE)
            member.create_system, member.external_attr = 3, 0o100644 << 16
            archive.writestr(member, members[name], zipfile.ZIP_DEFLATED)


def pack(
    study: str | None = None,
    *,
    output: str | os.PathLike[str],
    with_data: bool = False,
    results: str | os.PathLike[str] = "results",
) -> Packed:
    """Write a stored study as one zip file, which a reader can check with `verify`.

    It holds the report, the study file, your files of Python, the stored fits, the versions of the
    packages and a README. The fits hold each row's class. Nothing is fitted.

    Parameters
    ----------
    study : str, optional
        A stored study's name or number (as text). By default, the latest.
    output : path
        The file to write. Its name must end in `.zip`.
    with_data : bool
        Whether to include your data files, predictions files and saved models.
    results : path
        The folder of the store.

    Returns
    -------
    Packed
        Its `withheld` lists the files that a reader must get from you.

    Raises
    ------
    InputError
        If the study is not found, a file of it is gone, or a model of it needs pickle.
    """
    if Path(output).suffix.casefold() != contents.SUFFIX:
        raise InputError(f"The name of an archive must end in .zip, and {output} does not.")
    with Store(Path(results), create=False) as store:
        plan = store.plan(study)
        if with_data and plan.held:
            raise InputError(
                f"The data {plan.held[0]} was held in memory, so the store lacks it. Save it as a "
                "file and compare that, or pack the study without its data."
            )
        files.check_output(Path(output), plan.input_paths())
        plan, folder = _with_objects_as_files(plan), Path(plan.study.folder)
        catalogue = Catalogue([folder / files.expanded(one) for one in plan.study.catalogue])
        named, code = (
            named_files(plan, catalogue),
            users_files(Results(plan, store.read, strict=True)),
        )
        for file in (
            one for one in named.code if not any(c.endswith(Path(one).name) for c in code)
        ):
            code |= UserCode.of_file(folder / files.expanded(file)).copies(file)
        names, data = new_names(named.all), [*named.data, *_local_entries(plan, catalogue, folder)]
        code = moved_code({copy_name(name): text for name, text in code.items()}, names)
        project = {name: text.encode() for name, text in code.items()}
        for file in [*named.other, *(data if with_data else ())]:
            project[names.get(file, file)] = _read(folder / files.expanded(file))
        private = names | _private_folders(plan)
        fits = list(_stored(store, list(dict.fromkeys(plan.all_keys())), private))
    plan = _relocated(plan, names, code)
    members, provenance, title = _report_files(plan, fits, project)
    withheld = [] if with_data else [names.get(file, file) for file in data]
    manifest = Manifest(
        nnn=__version__, public_data=_public_data(plan, catalogue), withheld=withheld
    )
    if not with_data:  # a subgroup is an attribute of each row
        facts = {n: one.model_copy(update={"subgroups": {}}) for n, one in plan.datasets.items()}
        plan = plan.model_copy(update={"datasets": facts})
    texts: dict[str, bytes | str] = {
        contents.MANIFEST: manifest.model_dump_json(indent=1),
        contents.PLAN: json.dumps(plan.model_dump(), default=str),
        contents.FITS: "".join(f"{one.model_dump_json()}\n" for one, _ in fits),
        contents.ARRAYS: b"".join(arrays for _, arrays in fits),
        "requirements.txt": requirements(provenance),
        "README.md": readme(title, manifest, provenance, code_run_by(plan.study, list(code))),
    }
    _write_zip(
        Path(output), {**members, **texts, **{f"{PROJECT}/{n}": c for n, c in project.items()}}
    )
    return Packed(Path(output), plan.name, withheld)
