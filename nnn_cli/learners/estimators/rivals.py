"""Adapters for the explainable boosting machine, and for networks that train on tables.

Each gets the table as its own documentation asks, with categories as categories.
"""

import inspect
from collections.abc import Mapping
from importlib import import_module
from pathlib import Path
from typing import Any, ClassVar

from nnn_cli.errors import InputError, unknown
from nnn_cli.learners.contract import Scorer
from nnn_cli.learners.estimators.library import Library


class Rival(Library):
    description: ClassVar[str]
    input: ClassVar = "raw"
    defaults: ClassVar[Mapping[str, object]] = {"random_state": None}  # so that runs differ

    def defines(self, kind: type) -> bool:
        return super().defines(kind) and kind.__name__ == self.classifier

    def build(self, arguments: Mapping[str, object]) -> Any:
        known = inspect.signature(getattr(self.module(), self.classifier)).parameters
        for name in arguments.keys() - known.keys():
            raise unknown("argument", name, known)
        return super().build(arguments)

    def traits(self, model: Any) -> dict[str, object]:
        traits: dict[str, object] = {"input": self.input, "labels": "codes"}
        is_itself = type(model).__name__ == self.classifier
        return traits | {"description": self.description} if is_itself else traits


class ExplainableBoosting(Rival):
    module_name, classifier = "interpret.glassbox", "ExplainableBoostingClassifier"
    title, extra, requirement = "EBM", "ebm", "interpret-core"
    description = "an explainable boosting machine"


class RealMLP(Rival):
    module_name, classifier = "pytabkit", "RealMLP_TD_Classifier"
    title, extra = "RealMLP", "realmlp"
    description = "RealMLP, a multilayer perceptron with pre-tuned defaults"
    input = "filled"
    threads = "n_threads"
    is_savable = False  # torch's tensors need pickle

    def defines(self, kind: type) -> bool:
        """All of pytabkit's classifiers take the same input."""
        return Library.defines(self, kind) and kind.__name__ == "AlgInterfaceClassifier"

    def build(self, arguments: Mapping[str, object]) -> Any:
        model = super().build(arguments)
        model.nnn_uses_measure = True
        return model

    def suit_to(self, model: Any, scorer: Scorer) -> None:
        """Its defaults, which are for accuracy, smooth the labels and so distort probabilities."""
        if scorer.needs_probabilities:
            for setting, value in {"val_metric_name": "cross_entropy", "use_ls": False}.items():
                if not self.is_set(model, setting):
                    model.set_params(**{setting: value})


class Pretrained(Rival):
    """Its weights must be there already, or each worker would start a download in a timed fit."""

    is_savable = False  # opening one would load whatever checkpoint the file named

    def how_to_get(self, model: Any) -> str:
        raise NotImplementedError

    def traits(self, model: Any) -> dict[str, object]:
        """Its versions differ much, so its description names the checkpoint."""
        traits = super().traits(model)
        if "description" in traits and (names := [path.name for path in self.weights(model)]):
            traits["description"] = f"{self.description} (checkpoint {', '.join(names)})"
        return traits

    def check(self, model: Any) -> None:
        for path in self.weights(model):
            if not path.is_file():
                raise InputError(
                    f"{self.title}'s weights were not found at {path}. {self.how_to_get(model)} "
                    f"Or name a checkpoint, as in {self.extra}(model_path='FILE')."
                )


class TabICL(Pretrained):
    module_name, classifier = "tabicl", "TabICLClassifier"
    title, extra = "TabICL", "tabicl"
    description = "TabICL, a pretrained transformer"
    repository = "jingang/TabICL"

    def references(self, model: Any) -> list[str]:
        return ["qu2026" if "-v2" in path.name else "qu2025" for path in self.weights(model)]

    def weights(self, model: Any) -> list[Path]:
        if model.model_path is not None:
            return [Path(model.model_path)]
        hub, name = import_module("huggingface_hub"), model.checkpoint_version
        cached = hub.try_to_load_from_cache(self.repository, name)
        folder = Path(hub.constants.HF_HUB_CACHE, f"models--{self.repository.replace('/', '--')}")
        return [Path(cached) if isinstance(cached, str) else folder / name]

    def how_to_get(self, model: Any) -> str:
        return f"Fetch them with `hf download {self.repository} {model.checkpoint_version}`."


class TabPFN(Pretrained):
    module_name, classifier = "tabpfn", "TabPFNClassifier"
    title, extra = "TabPFN", "tabpfn"
    description = "TabPFN, a pretrained transformer"
    threads = "n_preprocessing_jobs"

    def references(self, model: Any) -> list[str]:
        return ["hollmann2025"]

    def weights(self, model: Any) -> list[Path]:
        given = None if model.model_path == "auto" else model.model_path
        listed = given if isinstance(given, list) else [given]
        if not all(isinstance(one, str | Path | None) for one in listed):
            return []  # they are in memory
        loading = import_module("tabpfn.model_loading")
        version = loading.resolve_model_version(given).value
        return list(loading.resolve_model_path(given, "classifier", version)[0])

    def how_to_get(self, model: Any) -> str:
        return "Fit a TabPFNClassifier once in Python, which shows their licence and fetches them."

    def traits(self, model: Any) -> dict[str, object]:
        self.check(model)
        traits = super().traits(model) | self._limits(model)
        if "description" in traits and any("3.5" in path.name for path in self.weights(model)):
            traits["description"] = f"{traits['description']} in version 3.5 (arXiv:2609.17895)"
        return traits

    def _limits(self, model: Any) -> dict[str, object]:
        """Its checkpoint states them. A copy reads it, so that the model stays unfitted."""
        config = type(model)(**model.get_params(deep=False)).get_inference_config()
        limits: dict[str, object] = {"most_classes": config.MAX_NUMBER_OF_CLASSES}
        if model.ignore_pretraining_limits:
            return limits
        most_rows = config.MAX_NUMBER_OF_SAMPLES
        devices = import_module("tabpfn.utils").infer_devices(model.device)
        is_allowed = import_module("tabpfn.settings").settings.tabpfn.allow_cpu_large_dataset
        if any(device.type == "cpu" for device in devices) and not is_allowed:
            most_rows = min(most_rows, config.MAX_CPU_SAMPLES)
        return limits | {
            "most_rows": most_rows,
            "most_attributes": config.MAX_NUMBER_OF_FEATURES,
            "beyond_limits": "ignore_pretraining_limits=True allows more rows and attributes.",
        }


class Skorch(Library):
    module_name, title, classifier = "skorch", "skorch", "NeuralNetClassifier"
    threads = None  # torch heeds the worker's limit

    def traits(self, model: Any) -> dict[str, object]:
        return {"input": "float32"}


RIVALS: dict[str, Rival] = {
    one.extra: one for one in (ExplainableBoosting(), RealMLP(), TabICL(), TabPFN())
}


def rival(library: str, **arguments: object) -> Any:
    """The model of a short name."""
    return RIVALS[library].build(arguments)
