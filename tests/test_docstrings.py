"""Each public function, class and method documents its parameters, its result and its errors."""

import inspect
import re

import pytest

import nnn_cli
from nnn_cli.api.report import Report
from nnn_cli.data.dataset import Dataset
from nnn_cli.learners.tuning.tuned import Tuned

EXPORTED = {name: getattr(nnn_cli, name) for name in nnn_cli.__all__}
RETURNED = [Report, Tuned]  # users get these from functions, and never build them
ESTIMATORS = {name: thing for name, thing in EXPORTED.items() if hasattr(thing, "fit")}
# For saving and for --stream.
INTERNAL = {
    "check_savable",
    "fitted_attributes",
    "fitted_state",
    "warm_ups",
    "identifying_columns",
    "restore",
    "begin_stream",
    "fit_stream",
}
NEVER_RAISE = {"Report.to_dict", "Report.to_markdown", "Report.to_latex"}


def own_methods(kind):
    """Without scikit-learn's, and without the `nnn_` hooks, which only the engine calls."""
    methods = {}
    for name, method in inspect.getmembers(kind, inspect.isfunction):
        if (
            name not in INTERNAL
            and not name.startswith(("_", "nnn_"))
            and method.__module__.startswith("nnn_cli.")
        ):
            methods[f"{kind.__name__}.{name}"] = method
    return methods


FUNCTIONS = {name: thing for name, thing in EXPORTED.items() if inspect.isfunction(thing)}
for kind in [*ESTIMATORS.values(), *RETURNED]:
    FUNCTIONS |= own_methods(kind)
CALLABLES = FUNCTIONS | ESTIMATORS


def sections(thing):
    """The text under each numpydoc heading."""
    _, *parts = re.split(r"^(\w+)\n-{3,}\n", inspect.cleandoc(thing.__doc__ or ""), flags=re.M)
    return dict(zip(parts[::2], parts[1::2], strict=True))


def entries(section):
    """The names on its unindented lines, such as `a, b : int` or `**options`."""
    names = set()
    for line in re.findall(r"^\S[^:\n]*", section, flags=re.M):
        names.update(re.findall(r"\w+", line))
    return names


@pytest.mark.parametrize("name", CALLABLES)
def test_the_parameters_are_those_of_the_signature(name):
    thing = CALLABLES[name]
    parameters = set(inspect.signature(thing).parameters) - {"self"}
    assert entries(sections(thing).get("Parameters", "")) == parameters


@pytest.mark.parametrize("name", FUNCTIONS)
def test_the_result_and_the_errors_are_given(name):
    function = FUNCTIONS[name]
    returns_something = inspect.signature(function).return_annotation is not None
    assert ("Returns" in sections(function)) == returns_something
    assert "Raises" in sections(function) or name in NEVER_RAISE


@pytest.mark.parametrize("kind", [Report, Dataset])
def test_each_property_is_described(kind):
    described = entries(sections(kind).get("Attributes", ""))
    for name, member in inspect.getmembers(kind, inspect.isdatadescriptor):
        if not name.startswith("_"):
            assert member.__doc__ or name in described, name
