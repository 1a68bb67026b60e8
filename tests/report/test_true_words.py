"""Each number and comparison in a summary, against scikit-learn on the exported predictions."""

import re

import numpy as np
import pandas as pd
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from scipy import stats
from sklearn import metrics

import nnn_cli

MODELS = {
    "base": "majority",
    "Gauss": "sklearn.naive_bayes.GaussianNB",
    "linear": "logistic(C=1)",
    "stump": "sklearn.tree.DecisionTreeClassifier(max_depth=1)",
    "failing": "sklearn.naive_bayes.MultinomialNB",  # on negative numbers
}
SCORERS = {
    "accuracy": lambda rows: metrics.accuracy_score(rows.truth, rows.prediction),
    "balanced_accuracy": lambda rows: metrics.balanced_accuracy_score(rows.truth, rows.prediction),
    "f1": lambda rows: metrics.f1_score(rows.truth, rows.prediction, pos_label="yes"),
    "auc": lambda rows: metrics.roc_auc_score(rows.truth == "yes", rows.p_yes),
}
DESIGNS = {
    "folds": {"folds": 3, "runs": 2},
    "test file": {"test": "val.csv", "runs": 1},
    "groups": {"group": "site", "folds": 3, "runs": 1},
    "time": {"time": "day", "holdout": 0.5},
}
NAMES = "|".join(MODELS)
LIST = rf"(?:{NAMES})(?:(?:, | and | or )(?:{NAMES}))*"


def table(n_rows, share, signal, seed):
    random = np.random.default_rng(seed)
    is_positive = random.permutation(n_rows) < share * n_rows
    X = random.normal(size=(n_rows, 2)) + signal * is_positive[:, None]
    return pd.DataFrame(X, columns=["a", "b"]).assign(y=np.where(is_positive, "yes", "no"))


def figure(rows, metric):
    unit = ["run", "fold"] if metric == "auc" else ["run"]
    return np.mean([SCORERS[metric](part) for _, part in rows.groupby(unit)])


def is_shown(text, value):
    return abs(float(text) - value) <= 0.5001 * 10 ** -len(text.partition(".")[2])


class Reader:
    """Each method checks one kind of sentence, which its docstring matches."""

    def __init__(self, report, metric, asked):
        self.rows = dict(list(report.predictions.groupby("model")))
        self.figures = {name: figure(rows, metric) for name, rows in self.rows.items()}
        self.unit = 1 if metric in ("auc", "f1") else 100
        self.tests, self.asked, self.it = report.tests, asked, None

    def between(self, a, b):
        a, tests = self.it if a in ("It", "it") else a, self.tests
        (test,) = tests[tests.a.isin([a, b]) & tests.b.isin([a, b])].itertuples()
        return self.figures[a] - self.figures[b], test

    def beats(self, a, b):
        lead, test = self.between(a, b)
        return lead > 0 and test.p_holm <= 0.05

    def best(self, names, value):
        r"""(LIST) (?:is the most accurate|has the best|share the best)[^(]* \(([\d.]+)%?\)"""
        top = max(self.figures.values())
        assert {*names} == {name for name, one in self.figures.items() if one > top - 1e-12}
        assert is_shown(value, self.unit * top)
        self.it = names[0] if len(names) == 1 else None

    def alone(self, names, value):
        r"""(LIST) reaches ([\d.]+)%? in .*"""
        assert list(self.figures) == names and is_shown(value, self.unit * self.figures[names[0]])

    def check_answer(self, answer):
        for _, fit in self.rows["base"].groupby(["run", "fold"]):
            assert fit.prediction.nunique() == 1
            assert fit[f"p_{fit.prediction.iloc[0]}"].iloc[0] >= 0.5  # its share of training rows
        for label in re.findall(r'"(\w+)"', answer):
            assert set(self.rows["base"].prediction) == {label}
            shares = self.rows["base"].truth.value_counts()
            assert "training rows" in answer or shares[label] == shares.max()

    def beats_majority(self, names, answer, p):
        r"""(It|LIST) beats (.*commonest answer.*) \(p ([<=] [\d.]+)\)"""
        self.check_answer(answer)
        assert self.beats(names[0], "base")
        found = self.between(names[0], "base")[1].p_holm
        assert found < 0.001 if p[0] == "<" else is_shown(p[2:], found)

    def others_beat_majority(self, only, names, answer):
        r"""(Only )?(LIST) (?:is|are) shown to beat (.*)"""
        self.check_answer(answer)
        assert all(self.beats(name, "base") for name in names)
        others = self.figures.keys() - {"base", *names} if only else ()
        assert not any(self.beats(name, "base") for name in others)

    def none_beats_majority(self, answer):
        r"""No model is shown to beat (.*)"""
        self.check_answer(answer)
        assert not any(self.beats(name, "base") for name in self.figures.keys() - {"base"})

    def commonest(self, label, share):
        r"""In the test rows "(\w+)" is the commonest, with ([\d.]+)%"""
        shares = self.rows["base"].truth.value_counts(normalize=True)
        assert shares.idxmax() == label and is_shown(share, 100 * shares.max())

    def wins(self, subject, names):
        r"""(It|LIST) beats (LIST)"""
        assert all(self.beats(subject[0], name) for name in names)

    def loses(self, subject, names):
        r"""(It|LIST) is beaten by (LIST)"""
        subject = self.it if subject == ["It"] else subject[0]
        assert all(self.beats(name, subject) for name in names)

    def undecided(self, subject, names):
        r"""These rows cannot tell (it|LIST) from (LIST)"""
        for lead, test in (self.between(subject[0], name) for name in names):
            assert test.p_holm > 0.05 or abs(lead) < 1e-12

    def untested(self, names):
        r"""There is no test against (LIST), since .*"""
        assert set(names) <= {*self.tests[self.tests.doubt != ""][["a", "b"]].to_numpy().flat}

    def lead(self, names, size, low, high, widened):
        r"""Its lead over (LIST) is ([\d.]+)(?: points)? \(95% CI (\S+) to ([^,]+)(, wide.*)?\)"""
        lead, test = self.between("It", names[0])
        ends = sorted(
            self.unit * end * (1 if test.a == self.it else -1) for end in (test.low, test.high)
        )
        assert is_shown(size, self.unit * lead) and all(map(is_shown, (low, high), ends))
        assert bool(widened) == (test.p_holm > test.p) or test.p_holm == 1 or not test.p

    def could_show(self, names, size):
        r"""Against (LIST), these (?:test )?rows could have shown a lead of ([\d.]+).*80% power"""
        tests = self.tests[(self.tests.a == names[0]) | (self.tests.b == names[0])]
        assert float(size) in [float(f"{self.unit * one:.2g}") for one in tests.detectable]

    def failed(self, names):
        r"""(LIST) failed"""
        assert set(names) == set(self.asked) - set(self.rows)

    def check(self, sentence):
        for kind in vars(Reader).values():
            pattern = (kind.__doc__ or "") if callable(kind) else ""
            if pattern and (found := re.fullmatch(pattern.replace("LIST", LIST), sentence)):
                parts = (
                    re.split(", | and | or ", part)
                    if re.fullmatch(f"[Ii]t|{LIST}", part or "")
                    else part
                    for part in found.groups()
                )
                return kind(self, *parts)
        pytest.fail(f"Nothing checks the sentence {sentence!r}.")


@settings(max_examples=25, phases=[Phase.generate])  # to shrink a study would take minutes
@given(st.data())
def test_a_summary_says_what_scikit_learn_finds(data):
    def pick(*choices):
        return data.draw(st.sampled_from(choices))

    design, metric, signal = pick(*DESIGNS), pick(*SCORERS), pick(0, 0.6, 2)
    rows = table(240, pick(0.15, 0.4, 0.7), signal, seed=pick(*range(9)))
    roles = {"groups": {"site": np.arange(240) // 6}, "time": {"day": np.arange(240)}}
    rows.assign(**roles.get(design, {})).to_csv("dev.csv", index=False)
    table(150, pick(0.3, 0.75), signal, seed=9).to_csv("val.csv", index=False)
    names = data.draw(st.lists(st.sampled_from(list(MODELS)), min_size=2, unique=True))
    report = nnn_cli.compare(
        "dev.csv",
        {name: MODELS[name] for name in names},
        target="y",
        positive="yes",
        metric=metric,
        threshold=pick(None, 0.1, 0.6),
        baseline=pick(None, *names),
        jobs=1,
        **DESIGNS[design],
    )
    reader = Reader(report, metric, names)
    for sentence in re.split(r"\.(?: |$)", report.summary)[:-1]:
        reader.check(sentence)
    assert ("on val.csv" in report.summary) == (design == "test file")
    assert 'class "yes"' in report.summary or metric != "f1"


def influences(rows, metric):
    """Of each row on its run's figure, as the methods section defines them."""
    if metric != "auc":
        kinds = rows.groupby(["truth", "prediction"]).ngroup()
        firsts = kinds.drop_duplicates()
        without = kinds.map({k: SCORERS[metric](rows.drop(place)) for place, k in firsts.items()})
        return (without.mean() - without) * (1 - 1 / len(rows))
    found = pd.Series(0.0, rows.index)
    for _, fold in rows.groupby("fold"):
        positive, negative = (fold.p_yes[fold.truth == label] for label in ("yes", "no"))
        right = (1 + np.sign(np.subtract.outer(positive.to_numpy(), negative.to_numpy()))) / 2
        for side, placements in ((positive, right.mean(axis=1)), (negative, right.mean(axis=0))):
            scale = np.sqrt((1 - 1 / len(fold)) / (len(side) * (len(side) - 1)))
            found[side.index] = (placements - right.mean()) * scale / rows.fold.nunique()
    return found


@pytest.mark.parametrize("metric", ["accuracy", "f1", "auc"])
@pytest.mark.parametrize(("folds", "runs"), [(5, 3), (10, 2), (2, 1)])
def test_p_follows_from_what_the_methods_state(metric, folds, runs):
    table(200, 0.35, 0.8, seed=1).to_csv("t.csv", index=False)
    models = {name: MODELS[name] for name in ("linear", "stump")}
    report = nnn_cli.compare("t.csv", models, metric=metric, folds=folds, runs=runs, jobs=1)
    words = report.methods
    assert "The standard error is √(c (1/J + r) s²)" in words and "√(n/(n − 1) Σe²)" in words
    J, r, c = (float(re.search(rf"\b{name} = ([\d.]*\d)", words)[1]) for name in "Jrc")
    dof = int(re.search(r"t with (\d+) degree", words)[1])

    by_split, by_row, overall = [], [], []
    for name in models:
        rows = report.predictions.query(f"model == {name!r}")
        figures = report.folds.query(f"model == {name!r}").set_index(["run", "fold"])[metric]
        if "were first shifted" in words:
            whole = pd.Series({run: figure(part, metric) for run, part in rows.groupby("run")})
            figures = figures.add(whole - figures.groupby("run").mean(), level="run")
        each = pd.concat(influences(part, metric) for _, part in rows.groupby("run"))
        by_split.append(figures)
        by_row.append(each.groupby(rows.row).mean())
        overall.append(figure(rows, metric))
    e, differences = by_row[0] - by_row[1], by_split[0] - by_split[1]
    floor = np.sqrt(len(e) / (len(e) - 1) * (e**2).sum())
    error = max(np.sqrt(c * (1 / J + r) * differences.var()), floor)
    assert len(differences) == J
    p = 2 * stats.t.sf(abs(overall[0] - overall[1]) / error, dof)
    assert report.tests.p[0] == pytest.approx(p, rel=2e-3)
