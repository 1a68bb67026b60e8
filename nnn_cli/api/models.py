"""The models that a Python caller names or holds."""

from collections.abc import Mapping

from nnn_cli.options import listed


def labelled_specs(given: object) -> tuple[dict[str, str], dict[str, object]]:
    """The specs by label, and the estimators that some specs stand for."""
    labelled = dict(given) if isinstance(given, Mapping) else _labelled(listed(given))
    specs, held = {}, {}
    for label, model in labelled.items():
        if isinstance(model, str):
            specs[label] = model
        else:
            specs[label] = f"<{label}>"
            held[specs[label]] = model
    return specs, held


def _labelled(models: list[object]) -> dict[str, object]:
    labelled: dict[str, object] = {}
    for model in models:
        label = model if isinstance(model, str) else type(model).__name__
        if label in labelled and not isinstance(model, str):
            label = f"{label} {len(labelled) + 1}"
        labelled[label] = model
    return labelled
