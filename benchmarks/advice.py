"""A first study of two equally good models advises a size for a lead of `--margin`. A second study
of that size then has a model that truly leads by the margin, and *power* is how often it is found
better. There the other model loses by just the margin, so to find it no worse is a *false finding*.
On one data set the models take the nearest class mean. Across data sets the differences are normal.
All are in percent, ± one standard error.
"""

import numpy as np
from scipy.special import ndtr, ndtri

from benchmarks.measure import Section
from benchmarks.rates import Rate, on_all_cores
from benchmarks.simulated import INDEPENDENT, N_COLUMNS, draw_columns
from benchmarks.trials import DEFAULT, LATEST, ONE_SPLIT, WEAK, Case, fitted, results_of, split_rows
from nnn_cli.analysis.inference.across import tests_across
from nnn_cli.analysis.inference.decision import Finding
from nnn_cli.analysis.inference.families import Test
from nnn_cli.analysis.inference.within import tests_on
from nnn_cli.analysis.results import Results
from nnn_cli.experiment.fit import Failure
from nnn_cli.experiment.plan import Plan
from nnn_cli.schema import checked
from nnn_cli.study.study import Study

N_TRIALS = 200
_MARGIN, _FIRST_ROWS, _FIRST_SETS, _DEVIATION = 0.05, 300, 10, 0.1
_SCALES = {"accuracy": N_COLUMNS**0.5 / 2, "auc": (N_COLUMNS / 2) ** 0.5}  # figure = Φ(scale × gap)
_CASES = [
    *((design, metric) for design in (DEFAULT, ONE_SPLIT, LATEST) for metric in _SCALES),
    ("wilcoxon", "accuracy"),
    ("sign", "accuracy"),
]


def _on_one_set(design: str, metric: str, n: int, lead: float, random: np.random.Generator) -> Test:
    case, scale = Case(design, n, 0.5, INDEPENDENT, is_stable=True), _SCALES[metric]
    dataset, resampled = split_rows(case, random)
    fits = {}
    for model, gap in {"a": ndtri(ndtr(scale * WEAK) + lead) / scale, "b": WEAK}.items():
        X = draw_columns(dataset.labels, gap, INDEPENDENT, random)
        fits[model] = fitted(case, dataset, resampled, X, None)
    results = results_of(fits, resampled, margin=_MARGIN)
    results.usual_measures = {metric: results.measure(metric)}
    return tests_on(results, ["e/a", "e/b"], "d", metric)[0]


def _across(test: str, metric: str, n: int, lead: float, random: np.random.Generator) -> Test:
    differences = random.normal(lead, _DEVIATION, n)
    figures = {f"set{i}": {"a": 0.5 + d / 2, "b": 0.5 - d / 2} for i, d in enumerate(differences)}
    keys = {"name": "s", "published": {metric: figures}, "significance": test, "margin": _MARGIN}
    results = Results(Plan(study=checked(Study, keys), datasets={}, groups={}, series=[]), Failure)
    return tests_across(results, results.expand([]), metric)[0]


def _row(case: tuple[str, str]) -> list[str]:
    random, outcomes = np.random.default_rng(_CASES.index(case)), []
    study, n_first = (
        (_across, _FIRST_SETS) if case[0] in ("wilcoxon", "sign") else (_on_one_set, _FIRST_ROWS)
    )
    for _ in range(N_TRIALS):
        if (reach := study(*case, n_first, 0, random).reach) and reach.n_needed:
            decision = study(*case, reach.n_needed, _MARGIN, random).decision
            is_better = decision.finding is Finding.BETTER
            outcomes.append([reach.n_needed, is_better, bool(decision.reversed().no_worse)])
    sizes, power, false = np.transpose(outcomes)
    return [*case, f"{np.median(sizes):,.0f}", str(Rate.of(power)), str(Rate.of(false))]


def run() -> Section:
    headings = ["Splits or test", "Measure", "Advised size, median", "Power", "False findings"]
    note = (
        f"{N_TRIALS} trials with a margin of {_MARGIN}. The first study has {_FIRST_ROWS} rows or "
        f"{_FIRST_SETS} data sets."
    )
    return headings, on_all_cores(_row, _CASES), [note]
