"""Reading a model's traits: those it declares, those of what it wraps, and the defaults."""

from collections.abc import Mapping
from typing import Any, get_args

from sklearn.base import is_regressor
from sklearn.compose import ColumnTransformer
from sklearn.pipeline import Pipeline
from sklearn.utils import get_tags

from nnn_cli.errors import InputError, unknown
from nnn_cli.learners.contract import DECLARED, Input, Labels, Traits
from nnn_cli.learners.estimators.boosters import booster_rules
from nnn_cli.learners.estimators.nesting import SEARCH, all_parts, chain
from nnn_cli.learners.estimators.seeds import unset_seeds
from nnn_cli.learners.inputs.forms import DESCRIPTIONS
from nnn_cli.schema import checked

_CHOICES = {"input": get_args(Input), "labels": get_args(Labels)}
_SPARSE_LIBRARIES = ("sklearn", "xgboost", "lightgbm")


def check_is_classifier(estimator: Any) -> None:
    if not (hasattr(estimator, "fit") and hasattr(estimator, "predict")):
        raise InputError("It needs the methods fit(X, y) and predict(X).")
    if _tags(estimator) and is_regressor(estimator):
        raise InputError("It is a regressor. Use a classifier.")


def traits_of(estimator: Any, overrides: Mapping[str, object]) -> Traits:
    """Of an estimator that has not been seeded yet."""
    traits = _defaults(estimator) | _inherited(estimator) | _declared(estimator)
    for name, value in overrides.items():
        if name not in Traits.model_fields:
            raise unknown("trait", DECLARED + name, (DECLARED + n for n in Traits.model_fields))
        traits[name] = value
    for name, choices in _CHOICES.items():
        if traits[name] not in choices:
            raise unknown(DECLARED + name, str(traits[name]), choices)
    traits.setdefault("input_description", DESCRIPTIONS[str(traits["input"])])
    return checked(Traits, traits)


def _declared(part: object) -> dict[str, object]:
    found = {name: getattr(part, DECLARED + name, None) for name in Traits.model_fields}
    found["shortcuts"] = vars(type(part)).get("nnn_shortcuts")  # a subclass may break them
    return {name: value for name, value in found.items() if value is not None}


def _defaults(estimator: Any) -> dict[str, object]:
    parts = all_parts(estimator)
    wants_codes = any((rules := booster_rules(part)) and rules.labels == "codes" for part in parts)
    package = type(estimator).__module__.partition(".")[0]
    origin = "" if package.startswith("_") else f" from {package}"
    names = " around ".join(type(link).__name__ for link in chain(estimator))
    return {
        "input": "numbers",
        "labels": "codes" if wants_codes else "text",
        "random": any(_is_random(part) for part in parts),
        "sparse": all(_accepts_sparse(part) for part in parts),
        "description": names + origin,
    }


def _inherited(estimator: Any) -> dict[str, object]:
    """What the model at the end of pipelines and searches declares."""
    *wrappers, innermost = chain(estimator)
    if not wrappers:
        return {}
    declared = _declared(innermost)
    traits = {name: value for name, value in declared.items() if name in ("input", "calibrated")}
    if any(_declared(link).get("labels") == "codes" for link in chain(estimator)):
        traits["labels"] = "codes"
    if "objective" in declared and not any(isinstance(link, SEARCH) for link in wrappers):
        traits["objective"] = declared["objective"]
    if traits.get("input") == "cut":  # it cuts the numbers itself, inside a search's own folds
        traits["input"] = "raw"
    if any(isinstance(link, Pipeline) and _needs_numbers(link.steps[0][1]) for link in wrappers):
        traits.pop("input", None)
    return traits


def _tags(part: object) -> Any:
    try:
        return get_tags(part) if hasattr(part, "__sklearn_tags__") else None
    except (AttributeError, TypeError):  # a mixin without its base class, or a class
        return None


def _needs_numbers(step: object) -> bool:
    """Whether a pipeline's first step is one of scikit-learn's that cannot take a raw table."""
    if not type(step).__module__.startswith("sklearn.") or not (tags := _tags(step)):
        return False
    if isinstance(step, ColumnTransformer | Pipeline | SEARCH):
        return False
    return not (tags.no_validation or tags.input_tags.string or tags.input_tags.categorical)


def _is_random(part: object) -> bool:
    declared = getattr(part, DECLARED + "random", None)
    return bool(unset_seeds(part) if declared is None else declared)


def _accepts_sparse(part: object) -> bool:
    """A tag that a user's class merely inherits says nothing of her own code."""
    if hasattr(part, "get_n_splits"):
        return True
    from_library = type(part).__module__.partition(".")[0] in _SPARSE_LIBRARIES
    if not (from_library or "__sklearn_tags__" in vars(type(part))):
        return False
    return bool((tags := _tags(part)) and tags.input_tags.sparse)
