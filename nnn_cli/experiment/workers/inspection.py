"""Building a model once, so that a mistake stops the command before any fit. Runs in a worker."""

import hashlib
import inspect
from contextlib import suppress
from typing import Any

from nnn_cli.errors import InputError, describe_error
from nnn_cli.experiment import key
from nnn_cli.experiment.dependencies import file_digest
from nnn_cli.experiment.job import Description, Tuning
from nnn_cli.experiment.workers import fitting
from nnn_cli.files import relative
from nnn_cli.learners.building import build, check_arguments, warm_ups
from nnn_cli.learners.contract import SHARED_PROCESS, Learner, Traits
from nnn_cli.learners.estimators.adapters import adapted_parts
from nnn_cli.learners.estimators.nesting import all_parts, package_of, parameters
from nnn_cli.learners.named import NAMED
from nnn_cli.learners.tuning.tuned import Tuned
from nnn_cli.learners.words.telling import account_of
from nnn_cli.saving.disclosure import will_hold_rows
from nnn_cli.saving.foreign import check_savable

_PLAIN = (str, int, float, type(None))
_WORDING = {"description", "input_description"}


def describe(learner: Learner) -> Description:
    """A constructor that raises is not a mistake in the command: that model fails alone."""
    try:
        estimator, traits = build(learner)
        check_arguments(learner, estimator)
    except InputError as error:
        raise InputError(f"{learner.name}: {error}") from None
    except (Exception, SystemExit) as error:
        return Description(fingerprint=key.digest(learner), failure=describe_error(error))
    own_code = key.own_code_digest([fitting.__name__, *_our_modules(estimator, traits, learner)])
    sent = {
        relative(source.path): hashlib.sha256(source.text.encode()).hexdigest()[:16]
        for source in learner.sources()
    }
    results_depend_on = traits.model_dump(exclude=_WORDING)
    return Description(
        fingerprint=key.digest(
            _recipe(estimator, traits, learner),
            results_depend_on,
            own_code,
            _defining_files(estimator, learner),
        ),
        traits=traits,
        account=account_of(estimator, traits),
        tuning=_tuning(estimator),
        kernels=list(warm_ups(estimator, traits)),
        holds_rows=will_hold_rows(estimator),
        obstacle_to_saving=_obstacle_to_saving(estimator),
        code={"nnn_cli": own_code[:16], **sent},
    )


def _obstacle_to_saving(estimator: Any) -> str:
    try:
        check_savable(estimator)
    except InputError as error:
        return str(error)
    return ""


def _tuning(estimator: object) -> Tuning | None:
    if not isinstance(estimator, Tuned):
        return None
    return Tuning(
        measure=estimator.measure, choices=estimator.choices, splits=estimator.inner_splits
    )


def _is_known_by_arguments(estimator: object, traits: Traits) -> bool:
    is_plain = all(isinstance(value, _PLAIN) for value in parameters(estimator).values())
    return is_plain and "arguments" in traits.shortcuts


def _recipe(estimator: object, traits: Traits, learner: Learner) -> object:
    """Spellings of one model, such as nnn and nnn(alpha=2), share their fits."""
    if not (_is_known_by_arguments(estimator, traits) and learner.process_key == SHARED_PROCESS):
        return repr(learner)
    arguments = {
        name: float(value) if type(value) is int else value
        for name, value in sorted(parameters(estimator).items())
        if name != "n_jobs"
    }
    return type(estimator).__name__, arguments


def _our_modules(estimator: object, traits: Traits, learner: Learner) -> list[str]:
    """Those that the fit may use. A model that holds others, or is the user's, may use any."""
    if learner.process_key == SHARED_PROCESS:
        if _is_known_by_arguments(estimator, traits):
            return [type(estimator).__module__]
        if all(package_of(part) != "nnn_cli" for part in all_parts(estimator)):
            return [learner.module]
    return [*key.own_modules("models"), *(one.path.rpartition(".")[0] for one in NAMED.values())]


def _defining_files(estimator: object, learner: Learner) -> list[str]:
    """Digests of the files that define its classes, which may be edited even once installed,
    and of its pretrained weights."""
    if learner.process_key == SHARED_PROCESS:
        return []
    sent, digests = {source.path for source in learner.sources()}, set()
    for part in all_parts(estimator):
        for kind in [part] if inspect.isfunction(part) else type(part).__mro__:
            with suppress(TypeError, OSError):  # it is built in, or was defined in a notebook
                path = inspect.getfile(kind)
                if path not in sent and not kind.__module__.startswith(("nnn_cli.", "__main__")):
                    digests.add(file_digest(path))
    for library, part in adapted_parts(estimator):
        digests.update(file_digest(str(path)) for path in library.weights(part))
    return sorted(digests)
