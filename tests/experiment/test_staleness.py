"""A stored fit is reused only while everything that it depended on is the same."""

import shutil
from pathlib import Path

import numpy as np
import pytest
from helpers import patients

import nnn_cli
from nnn_cli.experiment import fit, key
from nnn_cli.experiment.job import Description, Job
from nnn_cli.learners.contract import Learner
from nnn_cli.learners.named import NAMED
from nnn_cli.resampling.contract import Split
from nnn_cli.usercode.code import UserCode

ONE_CORE = ("--folds", 2, "--runs", 1, "--jobs", 1)
SAYS = """
import importlib, importlib.util, sys
from pathlib import Path
HERE = Path(__file__).parent
{at_import}
class Says:
    def fit(self, X, y):
        {in_fit}
    def predict(self, X):
        return [self.label] * len(X)
"""


def share(label):
    return pytest.approx((patients().diagnosis == label).mean())


def outcome(found):
    return [row["accuracy"] for row in found["results"]], found["fitted"]


def install(version, label):
    for old in Path("site").glob("*.dist-info"):
        shutil.rmtree(old)
    Path(info := f"site/oracle-{version}.dist-info").mkdir(parents=True)
    Path(info, "METADATA").write_text(f"Name: oracle\nVersion: {version}\n")
    Path(info, "RECORD").write_text("oracle.py,,\n")
    Path("site/oracle.py").write_text(f"LABEL = {label!r}")


@pytest.mark.real_workers
def test_upgrading_a_library_that_fit_imports_refits(compare, write, monkeypatch):
    write(m=SAYS.format(at_import="", in_fit="import oracle; self.label = oracle.LABEL"))
    install("1.0", "mild")
    monkeypatch.syspath_prepend("site")
    assert outcome(compare("m.py:Says", more=ONE_CORE)) == ([share("mild")], 2)
    install("2.0", "healthy")
    assert outcome(compare("m.py:Says", more=ONE_CORE)) == ([share("healthy")], 2)
    assert outcome(compare("m.py:Says", more=ONE_CORE)) == ([share("healthy")], 0)


def test_editing_a_helper_that_importlib_loads_refits(compare, write, nnn):
    loading = (
        "spec = importlib.util.spec_from_file_location('h', HERE / 'far' / 'helper.py'); "
        "helper = importlib.util.module_from_spec(spec); spec.loader.exec_module(helper); "
        "self.label = helper.LABEL"
    )
    write(m=SAYS.format(at_import="", in_fit=loading), far__helper="LABEL = 'severe' ")
    assert outcome(compare("m.py:Says", more=ONE_CORE)) == ([share("severe")], 2)
    write(far__helper="LABEL = 'healthy'")
    assert outcome(compare("m.py:Says", more=ONE_CORE)) == ([share("healthy")], 2)
    assert outcome(nnn("report", 1, "--format", "json").json) == ([share("severe")], 0)
    write(far__helper="LABEL = 'severe' ")
    assert outcome(compare("m.py:Says", more=ONE_CORE)) == ([share("severe")], 0)


def test_two_checkouts_each_run_their_own_helper(compare, write):
    text = SAYS.format(
        at_import="sys.path.insert(0, str(HERE / 'lib'))\nimport util",
        in_fit="self.label = util.LABEL",
    )
    write(a__m=text, a__lib__util="LABEL = 'mild'", b__m=text, b__lib__util="LABEL = 'severe'")
    found = compare("a/m.py:Says", "b/m.py:Says", more=ONE_CORE)
    assert outcome(found) == ([share("mild"), share("severe")], 4)


def test_verify_notices_and_refit_mends_what_no_key_can_see(compare, write, nnn):
    write(m=SAYS.format(at_import="", in_fit="self.label = Path('settings.txt').read_text()"))
    Path("settings.txt").write_text("mild")
    compare("m.py:Says", "majority", more=ONE_CORE)
    agreed = nnn("verify", "--sample", 1, "--jobs", 1, "--format", "json").json
    assert (agreed["fitted"], agreed["cells_checked"], agreed["differences"]) == (2, 1, [])
    Path("settings.txt").write_text("severe")
    found = nnn("verify", "--format", "json", code=1).json
    (accuracy,) = (one for one in found["differences"] if one["figure"] == "accuracy")
    assert (accuracy["reported"], accuracy["refitted"]) == (share("mild"), share("severe"))
    assert (accuracy["model"], found["fitted"]) == ("m.py:Says", 4)
    assert outcome(compare("m.py:Says", more=(*ONE_CORE, "--refit"))) == ([share("severe")], 2)


@pytest.fixture
def digest_after(tmp_path, monkeypatch):
    shutil.copytree(Path(nnn_cli.__file__).parent / "models", "nnn_cli/models")
    monkeypatch.setattr(key, "_PACKAGE", tmp_path / "nnn_cli")
    for remembered in ("_own_file", "_digest_of_modules"):
        monkeypatch.setattr(key, remembered, getattr(key, remembered).__wrapped__)

    def after_adding(file, added):
        path = Path("nnn_cli/models", file)
        original = path.read_text()
        path.write_text(original + added)
        found = key.own_code_digest(["nnn_cli.models.linear.wanbia"])
        path.write_text(original)
        return found

    return after_adding


def test_our_codes_digest_follows_imports(digest_after):
    first = digest_after("linear/wanbia.py", "")
    assert digest_after("networks/nnn.py", "x = 1\n") == first
    assert digest_after("kernels/simd.py", "x = 1\n") != first
    names = [
        digest_after("kernels/simd.py", f"x = {text!r}\n") for text in ("nb lr svm", "rf knn nnn")
    ]
    assert names[0] != names[1]


def test_no_help_text_is_in_a_fits_key(digest_after):
    first, path = digest_after("linear/wanbia.py", ""), Path("nnn_cli/models/base.py")
    path.write_text(path.read_text().replace("Predict the most probable", "Name the\nlikeliest"))
    assert "likeliest" in path.read_text() and digest_after("linear/wanbia.py", "") == first


def test_a_key_covers_what_a_fit_runs_and_no_options_or_readers():
    named = [one.path.rpartition(".")[0] for one in NAMED.values()]
    roots = ["nnn_cli.experiment.workers.fitting", "nnn_cli.analysis.measures.registry"]
    covered = {"/".join(path.parts[-2:]) for path in key.own_code([*roots, *named])}
    assert {
        "kernels/mdl.py",
        "inputs/forms.py",
        "tuning/tuned.py",
        "measures/formulas.py",
    } <= covered
    assert not covered & {"nnn_cli/options.py", "learners/about.py", "readers/delimited.py"}


def test_the_key_covers_the_libraries_versions(monkeypatch):
    job = Job("data", Learner("nb"), Description(fingerprint="f"), Split(2, np.arange(1)), seed=0)

    def job_key():
        key._library_versions.cache_clear()
        return key.job_key(job)

    before = job_key()
    for library in fit.LIBRARIES:
        with monkeypatch.context() as patch:
            patch.setitem(fit.software(), library, "0.0")
            assert job_key() != before
    assert job_key() == before


def test_a_users_code_follows_her_modules_but_not_libraries(write):
    Path("big-1.0.dist-info").mkdir()
    Path("big-1.0.dist-info/RECORD").write_text("big.py,,\n")

    def identity(**texts):
        write(m="import big, mine", **texts)
        return UserCode.read(Path("m.py")).identity

    assert identity(big="x = 1", mine="x = 1") == identity(big="x = 2") != identity(mine="x = 2")


@pytest.mark.real_workers
def test_a_librarys_model_is_reused_from_another_folder(csv, tmp_path, monkeypatch):
    def fitted():
        models = ["svm(C=1, gamma=1)", "catboost(iterations=3)"]
        data, store = tmp_path / csv, tmp_path / "results"
        return nnn_cli.compare(data, models, holdout=0.5, runs=1, results=store).fitted

    monkeypatch.syspath_prepend(tmp_path)
    assert fitted() == 2
    (tmp_path / "elsewhere").mkdir()
    monkeypatch.chdir("elsewhere")
    assert fitted() == 0
