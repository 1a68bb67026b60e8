"""The built-in components, and which of them each effort uses."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from nnn_cli.models.kernels.boosting import Growth
from nnn_cli.models.stack.averaged import Averaged
from nnn_cli.models.stack.boosting import Boosting, BoostingRecipe, usual_growth
from nnn_cli.models.stack.component import OwnComponent
from nnn_cli.models.stack.feature_boosting import FeatureBoosting
from nnn_cli.models.stack.forest import Forest
from nnn_cli.models.stack.kernel_ridge import KernelRidge
from nnn_cli.models.stack.network import Networks
from nnn_cli.models.stack.perceptron import Perceptrons
from nnn_cli.models.stack.perceptron_network import Recipe

_NORMAL: dict[str, Callable[[], OwnComponent]] = {
    "nnn-c": Networks,
    "extra-trees": Forest,
    "boosted-trees": partial(Boosting, BoostingRecipe()),
    "gauss-kernel": partial(KernelRidge, gaussian=True),
    "laplace-kernel": partial(KernelRidge, gaussian=False),
}


def _slow_growth(n_rows: int, n_attributes: int, n_classes: int) -> Growth:
    usual = usual_growth(n_rows, n_attributes, n_classes)
    return usual._replace(rate=0.4 * usual.rate)


def _shallow_growth(n_rows: int, n_attributes: int, n_classes: int) -> Growth:
    """Nearly additive, and smooth."""
    usual = usual_growth(n_rows, n_attributes, n_classes)
    drawn = min(max(2, usual.n_attributes // 2), n_attributes)
    return usual._replace(n_leaves=4, n_thresholds=4, n_attributes=drawn, l2=5.0)


def _feature_growth(n_rows: int, n_attributes: int, n_classes: int) -> Growth:
    """Built columns repeat each other, so a tree sees few."""
    usual = usual_growth(n_rows, n_attributes, n_classes)
    drawn = int(min(0.2 * n_attributes + 3, 2.5 * n_attributes**0.5, n_attributes))
    return usual._replace(rate=0.5 * usual.rate, n_attributes=drawn, l2=4.0)


def _perceptrons() -> OwnComponent:
    """One that is smooth in its numbers, and one that soon learns their finer shapes."""
    finer = Recipe(width=96, batch=64, rate=0.05, wave_rate=0.4, dropout=0.25)
    return Averaged(Perceptrons(Recipe()), Perceptrons(finer))


_HIGH: dict[str, Callable[[], OwnComponent]] = {
    "slow-trees": partial(Boosting, BoostingRecipe(_slow_growth, 8, most_stages=100, patience=4)),
    "shallow-trees": partial(
        Boosting, BoostingRecipe(_shallow_growth, 8, most_stages=80, patience=4)
    ),
    "feature-trees": partial(
        FeatureBoosting, BoostingRecipe(_feature_growth, 8, most_stages=100, patience=3)
    ),
    "perceptrons": _perceptrons,
}
BUILT_IN = _NORMAL | _HIGH


class Effort(NamedTuple):
    components: list[str]
    combiner: str


EFFORTS = {
    "normal": Effort(list(_NORMAL), "nnn"),
    "high": Effort(["extra-trees", "gauss-kernel", "laplace-kernel", *_HIGH], "nnn+pool"),
}
