"""Reading a model's traits: those it declares, those of what it wraps, and the defaults."""

import math
from collections.abc import Collection, Mapping
from typing import Any, get_args

from sklearn.base import is_regressor
from sklearn.compose import ColumnTransformer
from sklearn.model_selection import FixedThresholdClassifier, TunedThresholdClassifierCV
from sklearn.pipeline import Pipeline
from sklearn.utils import get_tags

from nnn_cli.data.classes import typed_labels
from nnn_cli.errors import InputError, unknown
from nnn_cli.learners.contract import DECLARED, Input, Labels, Traits
from nnn_cli.learners.estimators.adapters import library_of
from nnn_cli.learners.estimators.boosters import BoostingLibrary
from nnn_cli.learners.estimators.chance import rows_without_chance
from nnn_cli.learners.estimators.nesting import (
    SEARCH,
    all_parts,
    chain,
    is_from_known_library,
    package_of,
    parameters,
)
from nnn_cli.learners.estimators.seeds import has_own_generator, unset_seeds
from nnn_cli.learners.estimators.weights import has_class_weights, is_given
from nnn_cli.learners.inputs.forms import DESCRIPTIONS
from nnn_cli.schema import checked

_CHOICES = {"input": get_args(Input), "labels": get_args(Labels)}
_NAMING_A_LABEL = ("pos_label", "labels", "constant", "classes", "class_names", "sampling_strategy")
_THRESHOLDED = TunedThresholdClassifierCV | FixedThresholdClassifier  # for the class coded 1
_SPARSE_LIBRARIES = ("sklearn", "xgboost", "lightgbm")


def check_is_classifier(estimator: Any) -> None:
    if not (hasattr(estimator, "fit") and hasattr(estimator, "predict")):
        raise InputError("It needs the methods fit(X, y) and predict(X).")
    if _tags(estimator) and is_regressor(estimator):
        raise InputError("It is a regressor. Use a classifier.")


def traits_of(estimator: Any, overrides: Mapping[str, object]) -> Traits:
    """Of an estimator that has not been seeded yet."""
    traits = _defaults(estimator) | _inherited(estimator) | declared_traits(estimator)
    for name, value in overrides.items():
        if name not in Traits.model_fields:
            raise unknown("trait", DECLARED + name, (DECLARED + n for n in Traits.model_fields))
        traits[name] = value
        if name == "random":
            traits["random_above_rows"] = overrides.get("random_above_rows", 0)
    for name, choices in _CHOICES.items():
        if traits[name] not in choices:
            raise unknown(DECLARED + name, str(traits[name]), choices)
    traits.setdefault("input_description", DESCRIPTIONS[str(traits["input"])])
    return checked(Traits, traits)


def declared_traits(part: object) -> dict[str, object]:
    found = {name: getattr(part, DECLARED + name, None) for name in Traits.model_fields}
    found["shortcuts"] = vars(type(part)).get("nnn_shortcuts")  # a subclass may break them
    known = library.traits(part) if (library := library_of(part)) else {}
    return known | {name: value for name, value in found.items() if value is not None}


def _defaults(estimator: Any) -> dict[str, object]:
    parts = all_parts(estimator)
    settled = 0 if has_own_generator() else min(map(_rows_without_chance, parts))
    return {
        "input": "numbers",
        "labels": _labels(parts),
        "uses_positive": any(
            isinstance(library_of(part), BoostingLibrary) or isinstance(part, SEARCH | _THRESHOLDED)
            for part in parts
        ),
        "random": settled < math.inf,
        "random_above_rows": settled if settled < math.inf else 0,
        "sparse": all(_accepts_sparse(part) for part in parts),
    }


def _is_unset(value: object) -> bool:
    return value is None or (isinstance(value, str) and value == "auto")


def _spells_a_number(value: object) -> bool:
    """Whether it is, or holds, a label such as "1" or "True"."""
    if isinstance(value, str):
        return typed_labels([value]) != [value]
    return isinstance(value, Collection) and any(map(_spells_a_number, value))


def _favours_class_one(part: object) -> bool:
    return isinstance(part, _THRESHOLDED) or is_given(part, ("scale_pos_weight",))


def _labels(parts: list[Any]) -> Labels:
    """Libraries get labels as `cross_validate` would give them. A user's code gets text."""
    settings = [
        value
        for part in filter(is_from_known_library, parts)
        for name, value in (parameters(part) | getattr(part, "_kwargs", {})).items()
        if name in _NAMING_A_LABEL and not _is_unset(value)
    ]
    if any(package_of(part) in ("xgboost", "skorch") for part in parts):
        return "codes"
    if any(map(_spells_a_number, settings)):
        return "text"  # as it names them
    if not settings and any(map(_favours_class_one, parts)):
        return "codes"
    is_plain = all(map(is_from_known_library, parts)) or any(map(has_class_weights, parts))
    return "typed" if is_plain else "text"


def _inherited(estimator: Any) -> dict[str, object]:
    """What the model at the end of pipelines and searches declares."""
    *wrappers, innermost = chain(estimator)
    declared = declared_traits(innermost) if wrappers else {}
    traits = {name: value for name, value in declared.items() if name in ("input", "calibrated")}
    if any(declared_traits(link).get("labels") == "codes" for link in chain(estimator)):
        traits["labels"] = "codes"
    if "objective" in declared and not any(isinstance(link, SEARCH) for link in wrappers):
        traits["objective"] = declared["objective"]
    if traits.get("input") in ("cut", "table"):  # it cuts the numbers itself, in a search's folds
        traits["input"] = "raw"
    if any(isinstance(link, Pipeline) and _needs_numbers(link.steps[0][1]) for link in wrappers):
        traits.pop("input", None)
    is_generic = traits.get("input", "numbers") in ("numbers", "float32", "raw", "filled")
    if _is_pipeline(estimator) and is_generic:
        traits["input"] = "table"
    return traits


def _is_pipeline(estimator: Any) -> bool:
    """Or a library's search or ensemble around one."""
    parts = all_parts(estimator) if is_from_known_library(estimator) else [estimator]
    return any(isinstance(part, Pipeline) for part in parts)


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


def _rows_without_chance(part: object) -> float:
    if (declared := getattr(part, DECLARED + "random", None)) is not None:
        return 0 if declared else math.inf
    return rows_without_chance(part) if unset_seeds(part) else math.inf


def _accepts_sparse(part: object) -> bool:
    """A tag that a user's class merely inherits says nothing of her own code."""
    if hasattr(part, "get_n_splits"):
        return True
    from_library = type(part).__module__.partition(".")[0] in _SPARSE_LIBRARIES
    if not (from_library or "__sklearn_tags__" in vars(type(part))):
        return False
    return bool((tags := _tags(part)) and tags.input_tags.sparse)
