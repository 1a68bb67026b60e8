"""Describing a model, for `nnn models`."""

import inspect
from dataclasses import dataclass

from nnn_cli.learners.building import build
from nnn_cli.learners.estimators.nesting import parameters
from nnn_cli.learners.registry import as_learner
from nnn_cli.learners.tuning.tuned import Tuned, tune
from nnn_cli.learners.words.telling import account_of

_OF_THE_SEARCH = ("draws", "inner_folds", "search_rows", "measure")


@dataclass(frozen=True)
class ModelFacts:
    """Its fields are keys of the command's JSON."""

    name: str
    description: str
    input: str
    arguments: dict[str, str]  # with their values unless they are given
    search: dict[str, str]  # the values that it tries


def describe_model(name: str) -> ModelFacts:
    if name.casefold() == "tune":  # it is no model without one to wrap
        defaults = inspect.signature(tune).parameters
        arguments = {key: repr(defaults[key].default) for key in _OF_THE_SEARCH}
        summary = (inspect.getdoc(tune) or "").splitlines()[0].rstrip(".")
        return ModelFacts(name, summary, "what that model takes", arguments, {})
    learner = as_learner(name)
    learner.check()
    (estimator, traits), search, given = build(learner), {}, {}
    account = account_of(estimator, traits)
    if isinstance(estimator, Tuned):
        account = account.model_copy(
            update={"tuning": [f"its settings by {estimator.inner_splits}"]}
        )
        search, given = (
            estimator.space.in_words(),
            {k: getattr(estimator, k) for k in _OF_THE_SEARCH},
        )
        estimator = estimator.learner.build()
    own = parameters(estimator)
    if "library" in own:  # a booster's arguments are its library's
        own = parameters(own["model"])
    arguments = {key: repr(value) for key, value in (given | own).items() if key not in search}
    return ModelFacts(name, str(account), traits.input_description, arguments, search)
