"""What our estimators tell the engine, and the kernels' cache."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from helpers import ROOT, nominal_table

from nnn_cli import NaiveBayesClassifier, NNNCClassifier, NNNClassifier, WanbiaCClassifier


@pytest.mark.parametrize(
    ("model", "traits"),
    [
        (NaiveBayesClassifier(), ("cut", False, True, "")),
        (NaiveBayesClassifier(bins=10), ("raw", False, True, "")),
        (NNNClassifier(), ("cut", True, False, "")),
        (NNNClassifier(targets="one-hot", random_state=0), ("cut", False, True, "")),
        (NNNCClassifier(l2=1), ("raw", True, True, "")),
        (NNNCClassifier(numeric="bins"), ("cut", True, True, "")),
        (WanbiaCClassifier(loss="hinge"), ("cut", False, False, "hinge")),
        (WanbiaCClassifier(l2=2), ("cut", False, True, "cll with l2 = 2 toward naive Bayes")),
        (WanbiaCClassifier(solver="sgd"), ("cut", True, True, "")),
    ],
    ids=repr,
)
def test_traits_follow_the_arguments(model, traits):
    assert (model.nnn_input, model.nnn_random, model.nnn_calibrated, model.nnn_objective) == traits
    model.nnn_warm_up()
    assert not hasattr(model, "classes_")


def test_a_trait_can_be_assigned():
    model = NaiveBayesClassifier()
    model.nnn_input = "raw"
    assert (model.nnn_input, NaiveBayesClassifier().nnn_input) == ("raw", "cut")


def test_descriptions():
    plain = WanbiaCClassifier(precondition=False)
    assert plain.nnn_description == "logistic regression without a penalty, on MDL bins"
    plain.set_params(l2=0.5, bins=10, binning="width")
    assert plain.nnn_description.endswith("l2 = 0.5, on 10 bins of equal width")


def test_diagnostics():
    model = WanbiaCClassifier(random_state=0).fit(*nominal_table(60, [2, 3], 3))
    found = model.nnn_diagnostics()
    assert len(found["loss_curve"]) == len(found["curve_seconds"]) == model.n_iter_
    np.testing.assert_array_equal(found["importances"], model.feature_importances_)
    model.set_params(solver="sgd").fit(*nominal_table(60, [2, 3], 3))
    assert model.nnn_diagnostics().keys() == {"loss_curve", "importances"}


def test_every_kernel_is_in_the_folder_that_keys_the_cache():
    package = ROOT / "nnn_cli"
    folders = {p.parent for p in package.rglob("*.py") if "\n@kernel" in p.read_text("utf-8")}
    assert folders == {package / "models" / "kernels"}


def test_editing_a_callee_recompiles_its_caller(tmp_path):
    kernels = tmp_path / "nnn_cli" / "models" / "kernels"
    kernels.mkdir(parents=True)
    (tmp_path / "nnn_cli" / "__init__.py").touch()
    for name in ("cache.py", "jit.py"):
        shutil.copy(ROOT / "nnn_cli" / "models" / "kernels" / name, kernels)
    head = "from nnn_cli.models.kernels.jit import kernel\n"
    (kernels / "caller.py").write_text(
        f"{head}from .callee import inner\n@kernel\ndef outer():\n    return inner()\n"
    )
    script = (
        "import sys; from nnn_cli.models.kernels.cache import is_compiled, mark_compiled;"
        "print(not is_compiled('a'), 'numpy' in sys.modules); mark_compiled('a');"
        "from nnn_cli.models.kernels.caller import outer; print(outer(), not is_compiled('a'));"
        "print(not is_compiled('b'))"
    )

    def run_with(answer):
        Path(kernels, "callee.py").write_text(f"{head}@kernel\ndef inner():\n    return {answer}\n")
        environment = os.environ | {"PYTHONPATH": str(tmp_path), "NUMBA_CACHE_DIR": ""}
        command = [sys.executable, "-c", script]
        return subprocess.check_output(command, cwd=tmp_path, env=environment, text=True).split()

    assert run_with(1) == ["True", "False", "1", "False", "True"]
    assert run_with(22) == ["True", "False", "22", "False", "True"]


def test_a_subclass_whose_fit_takes_no_groups_is_handed_none():
    class Mine(NNNCClassifier):
        def fit(self, X, y):
            return super().fit(X, y)

    assert (NNNCClassifier().nnn_groups, Mine().nnn_groups) == (True, False)
