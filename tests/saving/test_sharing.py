"""What a saved model or an explanation gives away, and the fit that makes it."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from helpers import cohort
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.preprocessing import StandardScaler

import nnn_cli
from nnn_cli import InputError, NaiveBayesClassifier, load_model, save_model
from nnn_cli.data.in_memory import from_table
from nnn_cli.data.privacy import identifying_columns

QUICK = ("--runs", 1, "--folds", 2, "--jobs", 1)
RANDOM = np.random.default_rng(0)
EMAILS = [f"p{n}@example.org" if n < 76 else None for n in RANDOM.permutation(200)]
PHONES = RANDOM.integers(6 * 10**8, 7 * 10**8, 200)


def with_column(values):
    return cohort(200).assign(contact=values)[["contact", *cohort(1)]]


@pytest.mark.parametrize("values", [EMAILS, PHONES], ids=["emails", "phones"])
def test_identifiers_are_neither_saved_nor_explained_without_consent(nnn, values):
    with_column(values).to_csv("t.csv", index=False)
    train = ("train", "t.csv", "--model", "logistic(C=1)", *QUICK)
    for command in (
        (*train, "--save", "m.nnn"),
        (*train, "--explain"),
        ("compare", "t.csv", "--explain"),
        ("train", "t.csv", "--stream", "--save", "m.nnn"),
    ):
        refusal = nnn(*command, code=2).err
        assert "--drop contact" in refusal and "--with-rows" in refusal
    assert [path.name for path in Path().iterdir()] == ["t.csv"]
    nnn(*train, "--save", "m.nnn", "--explain", "--drop", "contact")
    assert "contact" not in load_model("m.nnn").feature_names_in_
    nnn(*train, "--save", "m.nnn", "--explain", "--with-rows")
    assert "--with-rows is about" in nnn(*train, "--with-rows", code=2).err


@pytest.mark.parametrize("values", [EMAILS, PHONES], ids=["emails", "phones"])
def test_nor_from_python(values):
    table = with_column(values)
    with pytest.raises(InputError, match="'contact' seems to identify"):
        nnn_cli.compare(table, "nb", explain=True)
    validated = nnn_cli.compare(table, "nb", runs=1, folds=2, jobs=1).fit("nb")
    for model in (validated, NaiveBayesClassifier().fit(table.iloc[:, :-1], table.outcome)):
        with pytest.raises(InputError, match="'contact' seems to identify"):
            save_model(model, "m.nnn")
        save_model(model, "m.nnn", with_rows=True)


@pytest.mark.parametrize(
    ("values", "identifies"),
    [
        ([f"name {n}" if n < 6 else None for n in range(200)], True),
        ([email or "none" for email in EMAILS], True),
        (np.where(np.arange(200) < 60, PHONES, np.nan), True),
        (np.where(np.arange(200) < 60, PHONES, 0), True),
        ([f"patient {n // 2}" for n in range(200)], True),
        ([f"ward {n % 25}" for n in range(200)], False),
        (PHONES // 10**6 * 500, False),  # prices
        (PHONES / 7, False),
        (RANDOM.permutation(200), False),
        (pd.to_datetime(PHONES, unit="s"), False),
    ],
)
def test_a_column_is_judged_by_its_filled_cells(values, identifies):
    table = with_column(values)
    found = identifying_columns(from_table("t", table.iloc[:, :-1], table.outcome))
    assert found == (["contact"] if identifies else [])


@pytest.mark.parametrize("is_searched", [False, True])
def test_a_sampler_is_left_out(is_searched):
    from imblearn.over_sampling import SMOTE
    from imblearn.pipeline import make_pipeline

    table = cohort(gaps=False)
    X, y = table[["age", "marker"]], table.outcome
    model = make_pipeline(StandardScaler(), SMOTE(random_state=0), LogisticRegression())
    if is_searched:
        model = GridSearchCV(model, {"logisticregression__C": [0.1, 1]}, cv=2)
    save_model(nnn_cli.compare((X, y), {"m": model}, runs=1, folds=2, jobs=1).fit("m"), "m.nnn")
    opened = load_model("m.nnn")
    assert "smote" not in repr(opened.estimator_).lower()
    np.testing.assert_allclose(opened.predict_proba(X), model.fit(X, y).predict_proba(X))


MISBEHAVES = """
import os, time
from sklearn.linear_model import LogisticRegression
print("on import")
class OnAllRows(LogisticRegression):
    def fit(self, X, y):
        if len(X) == 60:
            {act}
        return super().fit(X, y)
"""


def misbehaving(act):
    cohort(60).to_csv("t.csv", index=False)
    Path("mine.py").write_text(MISBEHAVES.format(act=act))
    return ("train", "t.csv", "--model", "mine.OnAllRows", *QUICK)


@pytest.mark.parametrize(
    ("act", "message"),
    [
        ("time.sleep(60)", "Timed out after 2 s"),
        ("os.kill(os.getpid(), 9)", "crashed twice (signal SIGKILL)"),
        ("raise SystemExit(0)", "SystemExit"),
    ],
)
def test_a_final_fit_that_fails_is_reported_and_spares_the_earlier_file(nnn, act, message):
    Path("m.nnn").write_text("earlier")
    outcome = nnn(*misbehaving(act), "--save", "m.nnn", "--timeout", 2, code=2)
    assert "The fit on all training rows failed" in outcome.err and message in outcome.err
    assert "mine.OnAllRows" in outcome.out and Path("m.nnn").read_text() == "earlier"


def test_what_a_final_fit_prints_stays_out_of_the_results(nnn):
    command = misbehaving("print('hello')")
    assert nnn(*command, "--save", "m.nnn", "--format", "json").json["results"]


def test_the_fit_behind_an_equation_may_crash(nnn):
    cohort(60).to_csv("t.csv", index=False)
    Path("mine.py").write_text(
        "import os\nfrom sklearn.linear_model import LogisticRegression\n"
        "from sklearn.pipeline import make_pipeline\n"
        "from sklearn.preprocessing import FunctionTransformer\n"
        "def step(X):\n    return os._exit(3) if len(X) == 60 else X\n"
        "def model():\n"
        "    found = make_pipeline(FunctionTransformer(step), LogisticRegression())\n"
        "    found.nnn_input = 'numbers'\n    return found\n"
    )
    nnn("train", "t.csv", "--model", "mine.py:model", "--explain", *QUICK)
    assert "crashed twice (exit status 3)" in Path("results/train/report.md").read_text()


def test_the_model_is_saved_though_nobody_reads_the_report():
    cohort(60).to_csv("t.csv", index=False)
    words = ["train", "t.csv", "--model", "majority", "--save", "m.nnn", *map(str, QUICK)]
    with subprocess.Popen([sys.executable, "-m", "nnn_cli", *words], stdout=subprocess.PIPE) as run:
        run.stdout.close()
    assert load_model("m.nnn").validation.n_rows == 60
