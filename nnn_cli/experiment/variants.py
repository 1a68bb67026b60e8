"""An experiment's models, one for each point of its grid."""

import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from itertools import product
from pathlib import Path

from nnn_cli.experiment.plan import Series
from nnn_cli.experiment.saved import SavedModel
from nnn_cli.files import expanded
from nnn_cli.learners.account import Account
from nnn_cli.learners.contract import Learner
from nnn_cli.learners.outside import PredictionFile
from nnn_cli.learners.registry import from_instance, from_spec, with_arguments
from nnn_cli.learners.source import source_of
from nnn_cli.learners.spec import PREDICTIONS, SAVED, Spec
from nnn_cli.study.experiment import Experiment
from nnn_cli.study.moved import code_files
from nnn_cli.study.study import copy_name


@dataclass(frozen=True)
class Variant:
    series: Series  # as yet without its fits
    model: Learner | PredictionFile | SavedModel


def count_variants(experiment: Experiment) -> int:
    return len(experiment.models) * math.prod(map(len, experiment.grid.values()))


def variants_of(
    name: str,
    label: str,
    experiment: Experiment,
    folder: Path,
    in_memory: Mapping[str, object],
    trust: Collection[str],
) -> list[Variant]:
    """Of the model `label` in the experiment `name`."""
    text = experiment.models[label]
    series = Series(
        experiment=name, label=label, spec=text, base=label, account=Account(model=text)
    )
    if text in in_memory:
        series = series.model_copy(update={"source": source_of(in_memory[text])})
        return [Variant(series, from_instance(in_memory[text], label))]
    if text.startswith(PREDICTIONS):
        return [Variant(series, PredictionFile(folder / expanded(text.removeprefix(PREDICTIONS))))]
    if text.endswith(SAVED):
        return [Variant(series, SavedModel(folder / expanded(text), trust))]
    spec = Spec.parse(text)
    learner, variants = from_spec(spec, folder), []
    for values in product(*experiment.grid.values()):
        point = dict(zip(experiment.grid, values, strict=True))
        at_point, shown = spec.with_arguments(point), label
        if point:
            shown = str(at_point if label == text else Spec(label, point))
        changes = {"label": shown, "spec": str(at_point), "point": point}
        model = with_arguments(learner, point, folder)
        variants.append(Variant(series.model_copy(update=changes), model))
    return variants


def copies_of(learner: Learner, experiment: Experiment, folder: Path) -> dict[str, str]:
    """The texts of its files, by the names of their copies. Neighbours stay neighbours."""
    folders = {folder.resolve(): Path()}
    folders |= {
        (folder / expanded(f)).resolve().parent: Path(f).parent for f in code_files(experiment)
    }
    copies = {}
    for source in learner.sources():
        for real, named in folders.items():
            if Path(source.path).is_relative_to(real):
                copies[copy_name(str(named / Path(source.path).relative_to(real)))] = source.text
    return copies
