"""The built-in components, and which of them each effort uses."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from nnn_cli.models.stack.boosting import Boosting, BoostingRecipe
from nnn_cli.models.stack.component import OwnComponent
from nnn_cli.models.stack.forest import Forest
from nnn_cli.models.stack.kernel_ridge import KernelRidge
from nnn_cli.models.stack.network import Networks

_NORMAL: dict[str, Callable[[], OwnComponent]] = {
    "nnn-c": Networks,
    "extra-trees": Forest,
    "boosted-trees": partial(Boosting, BoostingRecipe()),
    "gauss-kernel": partial(KernelRidge, gaussian=True),
    "laplace-kernel": partial(KernelRidge, gaussian=False),
}
BUILT_IN = _NORMAL


class Effort(NamedTuple):
    components: list[str]
    combiner: str


EFFORTS = {"normal": Effort(list(_NORMAL), "nnn"), "high": Effort(list(BUILT_IN), "nnn+pool")}
