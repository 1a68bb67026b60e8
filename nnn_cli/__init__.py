"""Replicate classifier benchmarks. Only the names exported here are public."""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING

from nnn_cli.version import __version__ as __version__

if TYPE_CHECKING:
    from nnn_cli.analysis.inference.significance import sign_test as sign_test
    from nnn_cli.api.archive.writing import pack as pack
    from nnn_cli.api.compare import compare as compare
    from nnn_cli.api.diff import diff as diff
    from nnn_cli.api.stats import stats as stats
    from nnn_cli.api.studies import reproduce as reproduce
    from nnn_cli.api.verify import verify as verify
    from nnn_cli.data.load import load_dataset as load_dataset
    from nnn_cli.errors import InputError as InputError
    from nnn_cli.learners.stack import NNNStackClassifier as NNNStackClassifier
    from nnn_cli.learners.tuning.tuned import tune as tune
    from nnn_cli.models import MDLDiscretizer as MDLDiscretizer
    from nnn_cli.models import NaiveBayesClassifier as NaiveBayesClassifier
    from nnn_cli.models import NNNCClassifier as NNNCClassifier
    from nnn_cli.models import NNNClassifier as NNNClassifier
    from nnn_cli.models import WanbiaCClassifier as WanbiaCClassifier
    from nnn_cli.saving.opening import load_model as load_model
    from nnn_cli.saving.writing import save_model as save_model

# Imported on first use, so that `nnn --help` does not wait for numba or pandas.
_MODULES = {
    "InputError": "errors",
    "MDLDiscretizer": "models",
    "NNNCClassifier": "models",
    "NNNClassifier": "models",
    "NNNStackClassifier": "learners.stack",
    "NaiveBayesClassifier": "models",
    "WanbiaCClassifier": "models",
    "compare": "api.compare",
    "diff": "api.diff",
    "load_dataset": "data.load",
    "load_model": "saving.opening",
    "pack": "api.archive.writing",
    "reproduce": "api.studies",
    "save_model": "saving.writing",
    "sign_test": "analysis.inference.significance",
    "stats": "api.stats",
    "tune": "learners.tuning.tuned",
    "verify": "api.verify",
}
__all__ = list(_MODULES)


def __getattr__(name: str) -> object:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(_import_module(f"{__name__}.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
