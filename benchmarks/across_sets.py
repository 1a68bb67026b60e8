"""Three models have figures on each set that differ by noise, whose size varies tenfold between
sets. A false alarm is a finding in any pair. For power, one model leads by the noise's usual size.
"""

from itertools import product

import numpy as np

from benchmarks.measure import Section
from benchmarks.rates import Rate, on_all_cores
from nnn_cli.analysis.inference.across import PairTest, tests_across
from nnn_cli.analysis.inference.decision import Finding
from nnn_cli.analysis.results import Results
from nnn_cli.arrays import Array
from nnn_cli.experiment.fit import Failure
from nnn_cli.experiment.plan import Plan
from nnn_cli.schema import checked
from nnn_cli.study.study import Study

N_TRIALS = 400
SIZES = (5, 10, 30)
TESTS = ("wilcoxon", "sign", "nemenyi", "bayes")
_NOISE = 0.02


def _tests(scores: Array, test: str) -> list[PairTest]:
    figures = {f"set{n}": dict(zip("abc", row, strict=True)) for n, row in enumerate(scores)}
    study = checked(Study, {"name": "s", "published": {"accuracy": figures}, "significance": test})
    results = Results(Plan(study=study, datasets={}, groups={}, series=[]), Failure)
    return tests_across(results, results.expand([]), "accuracy")


def _cells(case: tuple[str, int]) -> list[Rate]:
    (test, n_sets), random, outcomes = case, np.random.default_rng(case[1]), []
    for _ in range(N_TRIALS):
        sizes = _NOISE * 10 ** random.uniform(-0.5, 0.5, (n_sets, 1))
        scores = random.uniform(0.5, 0.7, (n_sets, 1)) + sizes * random.normal(size=(n_sets, 3))
        equal, unequal = _tests(scores, test), _tests(scores + np.array([_NOISE, 0, 0]), test)
        low, high = equal[0].contrast.interval or (0, 0)
        is_alarm = any(pair.decision.finding.differs for pair in equal)
        outcomes.append([is_alarm, unequal[0].decision.finding is Finding.BETTER, low <= 0 <= high])
    return [Rate.of(column) for column in np.transpose(outcomes)]


def run() -> Section:
    cases = list(product(TESTS, SIZES))
    found = dict(zip(cases, on_all_cores(_cells, cases), strict=True))
    headings = ["Test", *(f"{what}, {n} sets" for what in ("False alarms", "Power") for n in SIZES)]
    rows = [
        [test, *(str(found[test, n][what]) for what in (0, 1) for n in SIZES)] for test in TESTS
    ]
    covered = ", ".join(str(found[TESTS[0], n][2]) for n in SIZES)
    return headings, rows, [f"{N_TRIALS} trials. The mean difference's interval covers {covered}."]
