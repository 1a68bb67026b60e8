"""The key under which a fit is stored: everything that can change its result, and nothing else.

A job's key covers the data, the rows, the seed, the model's arguments, its code and ours, and the
libraries that every fit uses. What a user's model loads is known only once it has run, so its fits
are stored under the job's key plus the digest of its `Dependencies`, and are reused only while
those are unchanged.
"""

import ast
import hashlib
from collections.abc import Iterable
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd

from nnn_cli.data.dataset import Dataset
from nnn_cli.experiment.fit import LIBRARIES, software
from nnn_cli.experiment.job import Job
from nnn_cli.learners.contract import Learner, Scorer
from nnn_cli.models import DEFINED_IN
from nnn_cli.usercode.imports import gather

_PACKAGE = Path(__file__).parents[1]
_DEPENDENCIES_MARK = "+"


def digest(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:32]


def job_key(job: Job) -> str:
    return digest(
        job.data,
        job.description.fingerprint,
        job.split.digest,
        job.seed,
        job.leak,
        job.search_once and job.search_once.identity,
        job.condition,
        job.positive,
        _scorer_identity(job.scorer) if job.scorer else None,
        _scorer_identity(job.explained_by) if job.explained_by else None,
        _library_versions(),
    )


def fit_key(job_key: str, dependencies: str) -> str:
    return f"{job_key}{_DEPENDENCIES_MARK}{dependencies}" if dependencies else job_key


def parts_of(fit_key: str) -> tuple[str, str]:
    """The job's key, and the digest of the fit's dependencies."""
    job, _, dependencies = fit_key.partition(_DEPENDENCIES_MARK)
    return job, dependencies


def model_seed(seed: int, run: int, fold: int) -> int:
    """It does not depend on the model, on the number of workers or on the order of the fits."""
    return int(np.random.SeedSequence([seed, run, fold, 1]).generate_state(1)[0])


def data_key(dataset: Dataset) -> str:
    if dataset.groups is None and dataset.times is None:
        return dataset.digest
    roles = (dataset.groups, dataset.times)
    return digest(
        dataset.digest, *(a is not None and hashlib.sha256(a.tobytes()).hexdigest() for a in roles)
    )


def given_table_key(dataset: Dataset) -> str:
    """For a model that sees the types, names and index of a Python caller's own table."""
    if dataset.as_given is None:
        return data_key(dataset)
    table = pd.DataFrame(dataset.as_given)
    cells = hashlib.sha256(pd.util.hash_pandas_object(table).to_numpy()).hexdigest()
    return digest(data_key(dataset), type(dataset.as_given), list(table.dtypes.items()), cells)


def description_key(learner: Learner) -> str:
    """A description is cheap to make again, so any change at all to nnn retires it."""
    return digest(learner, installation())


@cache
def installation() -> str:
    """Equal on two machines if they have the same nnn and the same libraries."""
    paths = sorted(_PACKAGE.rglob("*.py"), key=Path.as_posix)
    texts = hashlib.sha256(b"".join(path.read_bytes().replace(b"\r", b"") for path in paths))
    return digest(texts.hexdigest(), _library_versions())


def _scorer_identity(scorer: Scorer) -> tuple[str, str]:
    return scorer.identity, own_code_digest([type(scorer).__module__])


@cache
def _library_versions() -> list[str]:
    return [software()[name] for name in LIBRARIES]


def own_code_digest(modules: Iterable[str]) -> str:
    """Of some of our modules, and of all of ours that they import, without their docstrings."""
    return _digest_of_modules(frozenset(modules))


@cache
def _digest_of_modules(modules: frozenset[str]) -> str:
    return digest(sorted(map(_code_digest, own_code(modules).values())))


def own_code(modules: Iterable[str]) -> dict[Path, str]:
    texts: dict[Path, str] = {}

    def not_yet_read(module: str) -> Path | None:
        return None if (path := _own_file(module)) in texts else path

    for module in modules:
        if path := not_yet_read(module):
            found = gather(module, path, not_yet_read)
            texts.update({Path(source.path): source.text for source in found.values()})
    return texts


@cache
def _code_digest(text: str) -> str:
    """By lines, since the form of a syntax tree differs between versions of Python."""
    lines, waiting = text.splitlines(), list[ast.stmt](ast.parse(text).body)
    while waiting:
        match node := waiting.pop():
            case ast.Expr(ast.Constant(str())):
                for place in range(node.lineno - 1, node.end_lineno or 0):
                    lines[place] = ""
            case ast.ClassDef() | ast.FunctionDef():
                waiting += node.body
    return digest([line for line in lines if line])


def own_modules(*packages: str) -> list[str]:
    paths = [path for package in packages for path in (_PACKAGE / package).rglob("*.py")]
    names = (".".join(path.relative_to(_PACKAGE.parent).with_suffix("").parts) for path in paths)
    return [name.removesuffix(".__init__") for name in names]


@cache
def _own_file(module: str) -> Path | None:
    """A package's __init__ only leads to its modules, which count if they are really imported."""
    module = DEFINED_IN.get(module, module)
    path = _PACKAGE.parent.joinpath(*module.split(".")).with_suffix(".py")
    return path if module.startswith("nnn_cli.") and path.is_file() else None
