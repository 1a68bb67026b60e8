"""What nnn knows of another library's classifier: its arguments, its threads and its input."""

from collections.abc import Iterable, Mapping, Sequence
from importlib import import_module
from pathlib import Path
from typing import Any, ClassVar

from nnn_cli.errors import InputError
from nnn_cli.learners.contract import Scorer
from nnn_cli.learners.estimators.nesting import parameters


class Library:
    """An adapter. It serves a model however that was given: by short name, path or instance."""

    module_name: ClassVar[str]
    title: ClassVar[str]
    classifier: ClassVar[str]
    extra: ClassVar[str] = ""  # of nnn, which installs `requirement`
    requirement: ClassVar[str] = ""
    defaults: ClassVar[Mapping[str, object]] = {}  # under its short name
    quiet: ClassVar[Mapping[str, object]] = {}  # unless the user says otherwise
    is_savable: ClassVar[bool] = True
    threads: ClassVar[str | None] = "n_jobs"

    @property
    def package(self) -> str:
        return self.module_name.partition(".")[0]

    def defines(self, kind: type) -> bool:
        return kind.__module__.partition(".")[0] == self.package

    def module(self) -> Any:
        try:
            return import_module(self.module_name)
        except ModuleNotFoundError:
            raise InputError(
                f"{self.title} needs the `{self.extra}` extra: "
                f"pip install {self.requirement or self.package}"
            ) from None

    def build(self, arguments: Mapping[str, object]) -> Any:
        return getattr(self.module(), self.classifier)(**{**self.defaults, **arguments})

    def aliases(self) -> Iterable[Sequence[str]]:
        """The names of each setting that has several."""
        return []

    def names_of(self, setting: str) -> set[str]:
        return {setting}.union(*(names for names in self.aliases() if setting in names))

    def is_set(self, model: Any, setting: str) -> bool:
        given = parameters(model)
        return any(given.get(name) is not None for name in self.names_of(setting))

    def change(self, model: Any, setting: str, value: object) -> None:
        """Under each name by which it was given, since an alias would win over the usual one."""
        given = self.names_of(setting) & parameters(model).keys()
        model.set_params(**dict.fromkeys(given or [setting], value))

    def confine(self, model: Any) -> None:
        """To one core, with no log and no file."""
        for setting, value in self.quiet.items():
            if not self.is_set(model, setting):
                model.set_params(**{setting: value})
        if self.threads:
            self.change(model, self.threads, 1)

    def suit_to(self, model: Any, scorer: Scorer) -> None:
        """Before a fit, make the settings that the library advises for this measure."""

    def references(self, model: Any) -> list[str]:
        """Keys of the report's bibliography, where they depend on the model's settings."""
        return []

    def weights(self, model: Any) -> list[Path]:
        """The files that it would load, on which its results therefore depend."""
        return []

    def check(self, model: Any) -> None:
        """Raise InputError for whatever would make every fit fail."""

    def traits(self, model: Any) -> dict[str, object]:
        """Those that it would declare, if it knew of nnn."""
        return {}
