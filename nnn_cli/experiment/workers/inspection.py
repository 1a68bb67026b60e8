"""Building a model once, so that a mistake stops the command before any fit. Runs in a worker."""

import hashlib
import inspect
from contextlib import suppress

from nnn_cli.errors import InputError, describe_error
from nnn_cli.experiment import key
from nnn_cli.experiment.dependencies import file_digest
from nnn_cli.experiment.job import Description, Tuning
from nnn_cli.experiment.workers import fitting
from nnn_cli.files import relative
from nnn_cli.learners.built import Built
from nnn_cli.learners.contract import SHARED_PROCESS, Learner
from nnn_cli.learners.estimators.adapters import adapted_parts
from nnn_cli.learners.estimators.nesting import all_parts, parameters
from nnn_cli.learners.tuning.tuned import Tuned

_PLAIN = (str, int, float, type(None))
_WORDING = {"description", "input_description"}


def describe(learner: Learner) -> Description:
    """A constructor that raises is not a mistake in the command: that model fails alone."""
    try:
        model = Built(learner, seed=None)
        model.check_arguments()
    except InputError as error:
        raise InputError(f"{learner.name}: {error}") from None
    except (Exception, SystemExit) as error:
        return Description(fingerprint=key.digest(learner), failure=describe_error(error))
    own_code = key.own_code_digest([fitting.__name__, *_our_modules(model, learner)])
    sent = {
        relative(source.path): hashlib.sha256(source.text.encode()).hexdigest()[:16]
        for source in learner.sources()
    }
    results_depend_on = model.traits.model_dump(exclude=_WORDING)
    return Description(
        fingerprint=key.digest(
            _recipe(model, learner), results_depend_on, own_code, _defining_files(model, learner)
        ),
        traits=model.traits,
        tuning=_tuning(model.estimator),
        kernels=model.kernels,
        code={"nnn_cli": own_code[:16], **sent},
    )


def _tuning(estimator: object) -> Tuning | None:
    if not isinstance(estimator, Tuned):
        return None
    return Tuning(
        measure=estimator.measure,
        space=estimator.space.in_words(),
        on_all_rows=estimator.description_on_all_rows,
    )


def _is_known_by_arguments(model: Built) -> bool:
    is_plain = all(isinstance(value, _PLAIN) for value in parameters(model.estimator).values())
    return is_plain and "arguments" in model.traits.shortcuts


def _recipe(model: Built, learner: Learner) -> object:
    """Spellings of one model, such as nnn and nnn(alpha=2), share their fits."""
    if not (_is_known_by_arguments(model) and learner.process_key == SHARED_PROCESS):
        return repr(learner)
    arguments = {
        name: float(value) if type(value) is int else value
        for name, value in sorted(parameters(model.estimator).items())
        if name != "n_jobs"
    }
    return type(model.estimator).__name__, arguments


def _our_modules(model: Built, learner: Learner) -> list[str]:
    """Those that the fit may use. A model that holds others, or is the user's, may use any."""
    if learner.process_key != SHARED_PROCESS:
        return key.own_modules("models", "learners")
    if _is_known_by_arguments(model):
        return [type(model.estimator).__module__]
    ours = key.own_modules("models", "learners")
    is_foreign = all(type(part).__module__ not in ours for part in all_parts(model.estimator))
    return [learner.module] if is_foreign else ours


def _defining_files(model: Built, learner: Learner) -> list[str]:
    """Digests of the files that define its classes, which may be edited even once installed,
    and of its pretrained weights."""
    if learner.process_key == SHARED_PROCESS:
        return []
    sent, digests = {source.path for source in learner.sources()}, set()
    for part in all_parts(model.estimator):
        for kind in [part] if inspect.isfunction(part) else type(part).__mro__:
            with suppress(TypeError, OSError):  # it is built in, or was defined in a notebook
                path = inspect.getfile(kind)
                if path not in sent and not kind.__module__.startswith(("nnn_cli.", "__main__")):
                    digests.add(file_digest(path))
    for library, part in adapted_parts(model.estimator):
        digests.update(file_digest(str(path)) for path in library.weights(part))
    return sorted(digests)
