from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from helpers import fitted, patients
from sklearn.calibration import CalibratedClassifierCV
from sklearn.metrics import log_loss
from sklearn.model_selection import GridSearchCV, StratifiedKFold
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC

import nnn_cli
from nnn_cli import InputError
from nnn_cli.experiment.store import Store
from nnn_cli.experiment.workers.inspection import describe
from nnn_cli.learners.builtin.svm import GaussianSVM
from nnn_cli.learners.inputs.rows import Rows
from nnn_cli.learners.registry import as_learner
from nnn_cli.learners.tuning.tuned import tune

KNN = "sklearn.neighbors.KNeighborsClassifier"


def rings(n=200):
    X = np.random.default_rng(0).normal(size=(n, 2))
    return X, np.hypot(*X.T) > 1.2


def test_it_chooses_what_scikit_learns_search_does():
    grid = {"C": [1e-3, 10], "gamma": [1e-4, 0.5, 1e3]}
    theirs = GridSearchCV(SVC(), grid, cv=StratifiedKFold(3)).fit(*rings())
    for model in ("sklearn.svm.SVC", SVC()):
        ours = tune(model, **grid).fit(*rings())
        assert ours.best_params_ == theirs.best_params_ == {"C": 10, "gamma": 0.5}
    assert not hasattr(ours, "predict_proba")


def test_inner_folds_respect_groups():
    """Labels depend on the patient alone, so one neighbour wins only by recognizing her."""
    random = np.random.default_rng(0)
    groups = np.repeat(np.arange(80), 4)
    X = random.normal(size=(80, 3))[groups] + random.normal(0, 0.01, (320, 3))
    y = (random.random(80) < 0.25)[groups]
    search = tune(KNN, n_neighbors=[1, 101]).set_params(random_state=0)
    assert search.fit(X, y).best_params_ == {"n_neighbors": 1}
    assert search.fit(X, y, groups).best_params_ == {"n_neighbors": 101}


def test_draws_are_distinct_and_follow_the_seed():
    search = tune(KNN, draws=4, n_neighbors=range(1, 50), p=[1, 2])
    first, again, other = (search.space.settings(np.random.default_rng(s)) for s in (0, 0, 1))
    assert first == again != other
    assert len({str(setting) for setting in first}) == 4


def test_a_setting_that_fails_is_passed_over_unless_all_do():
    with pytest.warns(UserWarning, match="passed over"):
        assert tune(KNN, n_neighbors=[999, 3]).fit(*rings()).best_params_ == {"n_neighbors": 3}
    with pytest.raises(InputError, match="no valid score"):
        tune(KNN, n_neighbors=[999]).fit(*rings())


@pytest.mark.parametrize(
    ("search", "message"),
    [
        (tune("nb"), "list of values"),
        (tune("nb", bins=[5, 0]), "bins must be"),
        (tune("nb", bnis=[5]), "Did you mean 'bins'"),
        ("logistic(CC=1)", "Did you mean 'C'"),
        ("tune('nope.X', C=[1])", "No module named 'nope'"),
        (tune("nb", bins=[5], draws=0), "draws must be"),
        (tune("nnn", m=range(1, 200), max_iter=range(1, 200)), "Pass draws"),
    ],
)
def test_mistakes_are_found_before_fitting(search, message):
    with pytest.raises(InputError, match=message):
        describe(as_learner(search))


@pytest.mark.filterwarnings("ignore:Tuning passed over")
@pytest.mark.parametrize("name", ["logistic", "svm", "knn", "boosting(max_iter=20)"])
def test_a_baseline_takes_a_raw_table_with_a_class_of_one_row(name):
    X = patients(300)
    y = X.pop("diagnosis")
    y[0] = "unique"
    model = fitted(name, X[:200], y[:200])
    assert np.mean(np.array(model.classes)[model.labels(Rows(X[200:]))] == y[200:]) > 0.55
    np.testing.assert_allclose(model.probabilities(Rows(X)).sum(axis=1), 1)


def test_the_svm_is_scikit_learns_with_calibrated_probabilities():
    X, y = rings(1200)
    y = (y ^ (np.random.default_rng(1).random(1200) < 0.1)).astype(int)
    ours = GaussianSVM(C=2).fit(X[:600], y[:600])
    theirs = SVC(C=2, gamma=1 / X[:600].var(axis=0).sum()).fit(X[:600], y[:600])
    assert (ours.predict(X[600:]) == theirs.predict(X[600:])).all()
    platt = CalibratedClassifierCV(theirs, ensemble=False).fit(X[:600], y[:600])
    found, expected = (log_loss(y[600:], model.predict_proba(X[600:])) for model in (ours, platt))
    assert found == pytest.approx(expected, abs=0.01)


def test_changing_test_rows_changes_no_choice_and_the_measure_does(nnn):
    X, y = rings(300)
    table = (
        pd.DataFrame(X)
        .add_prefix("x")
        .assign(y=np.where(y ^ (np.arange(300) % 9 == 0), "out", "in"))
    )
    table[:200].to_csv("train.csv", index=False)
    table[200:].to_csv("test.csv", index=False)
    table[200:].assign(x0=9.0, y=table.y[:100].to_numpy()).to_csv("other.csv", index=False)
    model = nnn_cli.tune(KNeighborsClassifier(), n_neighbors=[1, 3, 5, 9, 15, 25])

    def choices(test, metric):
        nnn_cli.compare("train.csv", model, test=test, runs=4, metric=metric, jobs=1)
        with Store(Path("results")) as store:
            return [store.read(key).choices for key in store.plan(None).all_keys()]

    first = choices("test.csv", "accuracy")
    assert len(first) == 4
    assert first == choices("other.csv", "accuracy") != choices("test.csv", "log_loss")
