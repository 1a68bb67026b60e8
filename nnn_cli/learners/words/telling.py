"""A built estimator in words: its steps, its settings, what it tunes and whom to cite."""

import inspect
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Any

from sklearn.compose import ColumnTransformer
from sklearn.pipeline import Pipeline

from nnn_cli.learners.account import Account
from nnn_cli.learners.contract import Learner, Traits
from nnn_cli.learners.estimators.adapters import library_of
from nnn_cli.learners.estimators.nesting import (
    SEARCH,
    is_from_known_library,
    package_of,
    parameters,
)
from nnn_cli.learners.estimators.traits import declared_traits
from nnn_cli.learners.tuning.space import Space
from nnn_cli.learners.tuning.tuned import Tuned
from nnn_cli.learners.words.vocabulary import LIBRARIES, TERMS, Term

_OF_RUNNING = {"random_state", "random_seed", "n_jobs", "verbose", "verbosity", "memory"}
_MOST_ITEMS, _LONGEST_VALUE = 12, 120
_ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+")  # it would differ in every report


def _defaults(part: object) -> dict[str, object]:
    found: dict[str, object] = {}
    for kind in reversed(type(part).__mro__):
        if inspect.isfunction(constructor := vars(kind).get("__init__")):
            found |= {n: p.default for n, p in inspect.signature(constructor).parameters.items()}
    return found


def _inside(step: str, searched: Collection[str]) -> set[str]:
    """The searched settings of a step, which scikit-learn names as `step__setting`."""
    return {name.removeprefix(f"{step}__") for name in searched if name.startswith(f"{step}__")}


def _splits_of(search: Any) -> str:
    folds = 5 if search.cv is None else search.cv
    if isinstance(folds, int):
        return f"an inner {folds}-fold cross-validation"
    return f"inner splits by {folds}" if hasattr(folds, "split") else "given inner splits"


@dataclass
class _Teller:
    """What it meets on the way is kept for the whole account."""

    tuning: list[str] = field(default_factory=list)
    references: list[str] = field(default_factory=list)
    has_users_code: bool = False

    def value(self, value: object, searched: Collection[str] = ()) -> str:
        if hasattr(value, "fit") and not isinstance(value, type):
            return self.phrase(value, searched)
        if isinstance(value, Learner):
            return value.name
        if isinstance(value, list | tuple):
            items = [self.value(item) for item in value[:_MOST_ITEMS]]
            more = ", …" if len(value) > _MOST_ITEMS else ""
            return f"[{', '.join(items)}{more}]"
        text = str(getattr(value, "__name__", "")) or " ".join(repr(value).split())
        text = _ADDRESS.sub("", text)
        return text if len(text) <= _LONGEST_VALUE else f"{text[:_LONGEST_VALUE]}…"

    def settings(self, part: object, searched: Collection[str]) -> str:
        given = parameters(part)
        if package_of(part) == "nnn_cli" and "library" in given:  # a booster's are its library's
            part = given["model"]
            given = parameters(part)
        defaults = _defaults(part)
        return ", ".join(
            f"{name}={self.value(value, _inside(name, searched))}"
            for name, value in given.items()
            if name not in {*_OF_RUNNING, *searched}
            and repr(value) not in (repr(defaults.get(name)), "nan")
        )

    def _search(self, search: Any, searched: Collection[str]) -> tuple[str, str]:
        grids = getattr(search, "param_grid", None) or search.param_distributions
        grids = [grids] if isinstance(grids, Mapping) else grids
        choices = ", or ".join(Space(grid, None).choices(self.value) for grid in grids if grid)
        if draws := getattr(search, "n_iter", None):
            choices += f", trying up to {draws} settings drawn at random,"
        scoring = search.refit if isinstance(search.refit, str) else search.scoring or "accuracy"
        measure = scoring if isinstance(scoring, str) else self.value(scoring)
        self.tuning.append(f"{choices} by the {measure} of {_splits_of(search)}")
        return self.told(search.estimator, {*searched, *(name for grid in grids for name in grid)})

    def _step(self, name: str, step: object, searched: Collection[str]) -> str:
        if name in searched:
            return f"the step {name}"
        return self.phrase(step, _inside(name, searched)) if hasattr(step, "fit") else ""

    def _pipeline(self, pipeline: Any, searched: Collection[str]) -> str:
        *first, last = filter(None, (self._step(n, step, searched) for n, step in pipeline.steps))
        return f"a pipeline of {', then '.join(first)}, and then {last}" if first else last

    def _by_column(self, transformer: Any, searched: Collection[str]) -> str:
        shares = [
            (name, step, self.value(columns) if isinstance(columns, list | str) else f'"{name}"')
            for name, step, columns in transformer.transformers
        ]
        parts = [
            f"{self._step(name, step, searched) or ('removal' if step == 'drop' else 'no change')} "
            f"for {columns}"
            for name, step, columns in [*shares, ("remainder", transformer.remainder, "any others")]
        ]
        return f"preparation by column ({'; '.join(parts)})"

    def _name(self, part: object, searched: Collection[str]) -> str:
        package, kind, library = package_of(part), type(part).__name__, library_of(part)
        is_known = package == "nnn_cli" or is_from_known_library(part)
        self.has_users_code |= not (is_known or (library and kind == library.classifier))
        term = TERMS.get(kind, Term("")) if is_known else Term("")
        self.references += [term.reference, *(library.references(part) if library else ())]
        self.tuning += filter(None, [getattr(part, "nnn_tuning", term.tunes)])
        if declared := declared_traits(part).get("description"):
            return str(declared)
        settings = {name: v for name, v in parameters(part).items() if name not in searched}
        words = term.words if isinstance(term.words, str) else term.words(settings)
        source = LIBRARIES.get(package, library.title if library else package)
        origin = kind if package.startswith("_") else f"{source}'s {kind}"
        return f"{words} ({origin})" if words else origin

    def told(self, part: object, searched: Collection[str] = ()) -> tuple[str, str]:
        """What it is, and its settings."""
        if isinstance(part, Tuned):
            self.tuning.append(f"{part.choices} by the score of {part.inner_splits}")
            return self.told(part.first_model[0], part.grid)
        if isinstance(part, SEARCH):
            return self._search(part, searched)
        if isinstance(part, Pipeline):
            return self._pipeline(part, searched), ""
        if isinstance(part, ColumnTransformer):
            return self._by_column(part, searched), ""
        return self._name(part, searched), self.settings(part, searched)

    def phrase(self, part: object, searched: Collection[str] = ()) -> str:
        name, settings = self.told(part, searched)
        return f"{name} with {settings}" if settings else name


def _cuts_by_mdl(estimator: object, traits: Traits) -> bool:
    if traits.bins_itself:
        return parameters(estimator).get("bins") == "mdl"
    return traits.input in ("cut", "bins")


def account_of(estimator: Any, traits: Traits) -> Account:
    """Of a `tune`, without its own search, since the study chooses the measure and the rows."""
    teller, searched = _Teller(), list[str]()
    while isinstance(estimator, Tuned):
        if searched:
            teller.tuning.append(f"{estimator.choices} by the score of {estimator.inner_splits}")
        searched += estimator.grid
        estimator, traits = estimator.first_model
    name, settings = teller.told(estimator, searched)
    references = [*teller.references, "fayyad1993" if _cuts_by_mdl(estimator, traits) else ""]
    return Account(
        model=traits.description or name,
        settings=settings,
        tuning=teller.tuning,
        has_users_code=teller.has_users_code,
        references=list(dict.fromkeys(filter(None, references))),
    )
