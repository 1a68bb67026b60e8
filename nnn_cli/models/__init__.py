"""Estimators and their kernels. Nothing here opens a file or prints.

The rest of the package may import only the names below.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from nnn_cli.models.base import TableClassifier as TableClassifier
    from nnn_cli.models.docstrings import documented as documented
    from nnn_cli.models.encoding.columns import value_name as value_name
    from nnn_cli.models.encoding.discretize import MDLDiscretizer as MDLDiscretizer
    from nnn_cli.models.encoding.discretize import bin_numbers as bin_numbers
    from nnn_cli.models.encoding.discretize import mdl_cuts as mdl_cuts
    from nnn_cli.models.encoding.encode import Attribute as Attribute
    from nnn_cli.models.folds import blocks_in_time as blocks_in_time
    from nnn_cli.models.folds import deal_folds as deal_folds
    from nnn_cli.models.folds import inner_groups as inner_groups
    from nnn_cli.models.folds import read_groups as read_groups
    from nnn_cli.models.kernels.cache import COMPILING as COMPILING
    from nnn_cli.models.kernels.cache import is_compiled as is_compiled
    from nnn_cli.models.kernels.cache import mark_compiled as mark_compiled
    from nnn_cli.models.linear.naive_bayes import NaiveBayesClassifier as NaiveBayesClassifier
    from nnn_cli.models.linear.wanbia import SAMPLE_ROWS as SAMPLE_ROWS
    from nnn_cli.models.linear.wanbia import WanbiaCClassifier as WanbiaCClassifier
    from nnn_cli.models.networks.nnn import NNNClassifier as NNNClassifier
    from nnn_cli.models.networks.nnnc import NNNCClassifier as NNNCClassifier
    from nnn_cli.models.rules import check_memory as check_memory
    from nnn_cli.models.stack.classifier import Stack as Stack
    from nnn_cli.models.stack.outside import Fitter as Fitter
    from nnn_cli.models.stack.recipes import BUILT_IN as BUILT_IN
    from nnn_cli.models.stack.recipes import EFFORTS as EFFORTS
    from nnn_cli.models.state import FittedState as FittedState
    from nnn_cli.models.traits import ALL_SHORTCUTS as ALL_SHORTCUTS

# Imported on first use, because numba is slow to import and most commands need none of it.
_EXPORTS = {
    "base": ["TableClassifier"],
    "docstrings": ["documented"],
    "encoding.columns": ["value_name"],
    "encoding.discretize": ["MDLDiscretizer", "bin_numbers", "mdl_cuts"],
    "encoding.encode": ["Attribute"],
    "folds": ["blocks_in_time", "deal_folds", "inner_groups", "read_groups"],
    "kernels.cache": ["COMPILING", "is_compiled", "mark_compiled"],
    "linear.naive_bayes": ["NaiveBayesClassifier"],
    "linear.wanbia": ["SAMPLE_ROWS", "WanbiaCClassifier"],
    "networks.nnn": ["NNNClassifier"],
    "networks.nnnc": ["NNNCClassifier"],
    "rules": ["check_memory"],
    "stack.classifier": ["Stack"],
    "stack.outside": ["Fitter"],
    "stack.recipes": ["BUILT_IN", "EFFORTS"],
    "state": ["FittedState"],
    "traits": ["ALL_SHORTCUTS"],
}
DEFINED_IN = {
    f"{__name__}.{name}": f"{__name__}.{module}"
    for module, names in _EXPORTS.items()
    for name in names
}


def __getattr__(name: str) -> object:
    if not (module := DEFINED_IN.get(f"{__name__}.{name}")):
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(module), name)
