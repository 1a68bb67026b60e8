"""The built-in components, and which of them each effort uses."""

import math
from collections.abc import Callable
from functools import partial

from nnn_cli.models.kernels.boosting import Growth
from nnn_cli.models.stack.additive import Additive
from nnn_cli.models.stack.averaged import Averaged
from nnn_cli.models.stack.boosting import Boosting, BoostingRecipe, usual_growth
from nnn_cli.models.stack.component import OwnComponent
from nnn_cli.models.stack.feature_boosting import FeatureBoosting
from nnn_cli.models.stack.forest import Forest
from nnn_cli.models.stack.kernel_ridge import KernelRidge
from nnn_cli.models.stack.network import Networks
from nnn_cli.models.stack.perceptron import Perceptrons
from nnn_cli.models.stack.perceptron_network import Recipe
from nnn_cli.models.stack.thrift import thrift
from nnn_cli.models.stack.wide_features import WideFeatures


def _slow_growth(n_rows: int, n_attributes: int, n_classes: int) -> Growth:
    usual = usual_growth(n_rows, n_attributes, n_classes)
    return usual._replace(rate=0.4 * thrift(n_rows) * usual.rate)


def _shallow_growth(n_rows: int, n_attributes: int, n_classes: int) -> Growth:
    """Nearly additive, and smooth."""
    usual = usual_growth(n_rows, n_attributes, n_classes)
    drawn = min(max(2, usual.n_attributes // 2), n_attributes)
    return usual._replace(n_leaves=4, n_thresholds=4, n_attributes=drawn, l2=5.0)


def _feature_growth(n_rows: int, n_attributes: int, n_classes: int) -> Growth:
    """Built columns repeat each other, so a tree sees few."""
    usual = usual_growth(n_rows, n_attributes, n_classes)
    drawn = int(min(0.2 * n_attributes + 3, 2.5 * math.sqrt(n_attributes), n_attributes))
    return usual._replace(n_attributes=drawn, l2=4.0)


def _slow_feature_growth(n_rows: int, n_attributes: int, n_classes: int) -> Growth:
    growth = _feature_growth(n_rows, n_attributes, n_classes)
    return growth._replace(rate=0.5 * thrift(n_rows) * growth.rate)


def _perceptrons() -> OwnComponent:
    """One that is smooth in its numbers, and one that soon learns their finer shapes."""
    finer = Recipe(width=96, batch=64, rate=0.05, wave_rate=0.4, dropout=0.25)
    return Averaged(Perceptrons(Recipe()), Perceptrons(finer))


_QUICK_FEATURES = BoostingRecipe(_feature_growth, 5, most_stages=100, patience=2, rows_a_bin=64)
_WIDE_FEATURES = BoostingRecipe(_slow_feature_growth, 8, most_stages=100, patience=2, rows_a_bin=64)
_SMALL = Recipe(width=64, batch=64, rate=0.05, wave_rate=0.4, dropout=0.2, epochs=24, folds=5)

# A saved stack names its components, so a name must keep the shapes of its arrays.
BUILT_IN: dict[str, Callable[[], OwnComponent]] = {
    "nnn-c": Networks,
    "additive": Additive,
    "extra-trees": Forest,
    "boosted-trees": partial(Boosting, BoostingRecipe()),
    "slow-trees": partial(Boosting, BoostingRecipe(_slow_growth, 8, most_stages=100, patience=4)),
    "shallow-trees": partial(
        Boosting, BoostingRecipe(_shallow_growth, 8, most_stages=80, patience=4)
    ),
    "quick-feature-trees": partial(FeatureBoosting, _QUICK_FEATURES),
    "feature-trees": partial(
        FeatureBoosting, BoostingRecipe(_slow_feature_growth, 8, most_stages=100, patience=3)
    ),
    "wide-feature-trees": partial(FeatureBoosting, _WIDE_FEATURES, WideFeatures),
    "small-perceptrons": partial(Perceptrons, _SMALL),
    "perceptrons": _perceptrons,
    "gauss-kernel": partial(KernelRidge, gaussian=True),
    "laplace-kernel": partial(KernelRidge, gaussian=False),
}
# For each component, the quickest one that has the same kernels. The slowest to compile are first.
KERNELS = {
    **dict.fromkeys(["small-perceptrons", "perceptrons"], "small-perceptrons"),
    **{name: "boosted-trees" for name in BUILT_IN if name.endswith("trees")},
    **{name: name for name in ("nnn-c", "extra-trees", "additive")},
    **dict.fromkeys(["gauss-kernel", "laplace-kernel"], "gauss-kernel"),
}
HOLDING_ROWS = {"gauss-kernel", "laplace-kernel"}

EFFORTS = {
    "normal": ["nnn-c", "extra-trees", "boosted-trees", "quick-feature-trees", "small-perceptrons"],
    "high": [
        "additive",
        "extra-trees",
        "slow-trees",
        "shallow-trees",
        "feature-trees",
        "wide-feature-trees",
        "perceptrons",
        "gauss-kernel",
        "laplace-kernel",
    ],
}
