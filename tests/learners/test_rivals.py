"""The rivals by their short names, against direct runs of their own libraries.

`make test-rivals` installs those that need torch. The pretrained ones get small checkpoints of
random weights here, which show that the table and the labels reach them, and nothing more.
"""

import sys
from dataclasses import asdict
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from helpers import fitted, patients
from sklearn.compose import make_column_transformer
from sklearn.ensemble import RandomForestClassifier
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

import nnn_cli
from nnn_cli import InputError, compare
from nnn_cli.learners.building import build
from nnn_cli.learners.inputs.rows import Rows
from nnn_cli.learners.registry import as_learner

TABLE = patients(120).astype({"smoker": "category", "region": "category"})
X, y = TABLE.drop(columns="diagnosis"), TABLE.diagnosis
TRAIN, TEST = np.arange(80), np.arange(80, 120)
SPLIT = [(TRAIN, TEST)]


def library(name):
    return pytest.importorskip(name, reason="`make test-rivals` installs it")


def run(*specs):
    report = compare((X, y), {f"m{i}": spec for i, spec in enumerate(specs)}, splits=SPLIT, runs=1)
    assert not report.failures
    return report


def assert_each_gives(report, direct, table=X, atol=1e-6):
    wanted = direct.fit(table.iloc[TRAIN], y[TRAIN]).predict_proba(table.iloc[TEST])
    for _, rows in report.predictions.groupby("model"):
        np.testing.assert_allclose(rows.filter(like="p_"), wanted, atol=atol)


def behind_the_usual_preparation(model):
    numbers = make_pipeline(SimpleImputer(strategy="median"), StandardScaler())
    nominal = OneHotEncoder(drop="if_binary", sparse_output=False)
    parts = (numbers, ["age", "marker"]), (nominal, ["smoker", "region"])
    return make_pipeline(make_column_transformer(*parts), model)


def test_the_lasso_is_scikit_learns_at_the_chosen_penalty():
    report = run("lasso(random_state=0)")
    arguments = {"solver": "saga", "l1_ratio": 1, "max_iter": 1000, "random_state": 0}
    if getattr(LogisticRegression(), "penalty", "") == "l2":
        arguments["penalty"] = "elasticnet"
    direct = LogisticRegression(C=float(report.folds.choices[0]["C"]), **arguments)
    # saga stops a little short of the best intercept, which nnn fits afterwards.
    assert_each_gives(report, behind_the_usual_preparation(direct), atol=1e-4)
    assert (direct.coef_ == 0).any()


def test_the_tuned_forest_is_scikit_learns_at_the_chosen_settings():
    report = run("rf-tuned(random_state=0, n_estimators=10)")
    chosen = report.folds.choices[0]
    share = chosen["max_features"]
    direct = RandomForestClassifier(
        10,
        max_features=share if share == "sqrt" else float(share),
        min_samples_leaf=int(chosen["min_samples_leaf"]),
        random_state=0,
    )
    assert_each_gives(report, behind_the_usual_preparation(direct))


def test_ebm_gets_categories_and_missing_cells():
    glassbox = library("interpret.glassbox")
    arguments = "(outer_bags=2, max_rounds=30, random_state=0)"
    report = run(f"ebm{arguments}", f"interpret.glassbox.ExplainableBoostingClassifier{arguments}")
    direct = glassbox.ExplainableBoostingClassifier(
        outer_bags=2, max_rounds=30, random_state=0, n_jobs=1
    )
    assert_each_gives(report, direct)
    assert direct.feature_types_in_ == ["continuous", "continuous", "nominal", "nominal"]


def test_realmlp_gets_categories_and_no_missing_number():
    pytabkit = library("pytabkit")
    arguments = "(n_epochs=8, random_state=0, device='cpu')"
    report = run(f"realmlp{arguments}", f"pytabkit.RealMLP_TD_Classifier{arguments}")
    direct = pytabkit.RealMLP_TD_Classifier(n_epochs=8, random_state=0, n_threads=1, device="cpu")
    assert_each_gives(report, direct, X.fillna({"marker": X.marker[TRAIN].median()}), atol=1e-5)


def scrambled(network):
    """Layers that start at zero would make every table give the same answer."""
    torch = library("torch")
    torch.manual_seed(0)
    for weights in network.parameters():
        torch.nn.init.normal_(weights, std=0.3)
    return network.state_dict()


def tabicl_checkpoint():
    config = {"embed_dim": 16, "col_num_blocks": 1, "row_num_blocks": 1, "icl_num_blocks": 1}
    config |= {"col_nhead": 2, "row_nhead": 2, "icl_nhead": 2, "col_num_inds": 8}
    state = scrambled(library("tabicl._model.tabicl").TabICL(**config))
    library("torch").save(
        {"config": config, "state_dict": state}, path := Path("icl.ckpt").resolve()
    )
    return str(path)


def tabpfn_checkpoint():
    v2 = library("tabpfn.architectures.tabpfn_v2")
    config = v2.TabPFNV2Config(emsize=32, nlayers=1, nhead=2, max_num_classes=10, num_buckets=10)
    content = {"config": asdict(config), "state_dict": scrambled(v2.get_architecture(config))}
    library("torch").save(content, path := Path("pfn.ckpt").resolve())
    return str(path)


@pytest.mark.parametrize(
    ("name", "classifier", "checkpoint"),
    [
        ("tabicl", "TabICLClassifier", tabicl_checkpoint),
        ("tabpfn", "TabPFNClassifier", tabpfn_checkpoint),
    ],
)
def test_a_pretrained_model_gets_the_raw_table(name, classifier, checkpoint):
    kind, path = getattr(library(name), classifier), checkpoint()
    arguments = f"(model_path={path!r}, n_estimators=2, random_state=0)"
    report = run(name + arguments, f"{name}.{classifier}{arguments}")
    assert_each_gives(report, kind(model_path=path, n_estimators=2, random_state=0), atol=1e-5)
    assert report.predictions.p_mild.std() > 1e-4


@pytest.mark.parametrize("name", ["tabicl", "tabpfn"])
def test_missing_weights_say_where_they_are_looked_for(name, monkeypatch):
    library(name)
    for variable in ("HF_HUB_CACHE", "TABPFN_MODEL_CACHE_DIR"):
        monkeypatch.setenv(variable, str(Path("empty-cache").resolve()))
    for spec, place in ((name, "empty-cache"), (f"{name}(model_path='a/b.ckpt')", "b.ckpt")):
        with pytest.raises(InputError, match=f"weights were not found at .*{place}.*model_path"):
            run(spec)


def test_tabpfns_limits_are_those_of_its_checkpoint():
    library("tabpfn")
    spec = f"tabpfn(model_path={tabpfn_checkpoint()!r}, device='cpu')"
    random = np.random.default_rng(0)
    with pytest.raises(InputError, match="at most 10 classes, not 12"):
        compare((random.normal(size=(120, 2)), np.arange(120) % 12), [spec])
    with pytest.raises(InputError, match=r"at most 1,000 training rows, not 1,200.*ignore_pre"):
        compare((random.normal(size=(1500, 2)), np.arange(1500) % 2), [spec])


def test_skorch_gets_single_precision():
    torch, skorch = library("torch"), library("skorch")
    layer, loss = torch.nn.Linear(6, 3), torch.nn.CrossEntropyLoss
    network = skorch.NeuralNetClassifier(layer, criterion=loss, lr=0.5, train_split=None, verbose=0)
    assert run(network).results.accuracy[0] > 0.5


@pytest.mark.parametrize(
    ("spec", "package", "setting"),
    [
        ("ebm", "interpret", "n_jobs"),
        ("pytabkit.RealMLP_TD_Classifier", "pytabkit", "n_threads"),
        ("tabicl(n_jobs=8)", "tabicl", "n_jobs"),
    ],
)
def test_each_keeps_to_one_thread_and_is_seeded(spec, package, setting):
    library(package)
    settings = build(as_learner(spec), seed=7)[0].get_params()
    assert (settings[setting], settings["random_state"]) == (1, 7)


@pytest.mark.parametrize(
    ("name", "module", "requirement"),
    [
        ("ebm", "interpret.glassbox", "interpret-core"),
        ("realmlp", "pytabkit", "pytabkit"),
        ("tabicl", "tabicl", "tabicl"),
        ("tabpfn", "tabpfn", "tabpfn"),
    ],
)
def test_a_missing_extra_names_the_command(name, module, requirement, monkeypatch):
    monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(InputError, match=f"`{name}` extra: pip install {requirement}$"):
        as_learner(name).build()


def test_a_table_beyond_a_models_limit_is_refused_before_any_fit():
    with pytest.raises(InputError, match=r"m1 cannot run on .* at most 3 attributes, not 4"):
        run("nb", "sklearn.naive_bayes.GaussianNB(nnn_most_attributes=3)")
    assert (
        run("sklearn.naive_bayes.GaussianNB(nnn_most_rows=80, nnn_most_classes=3)").failures == []
    )


def test_the_processor_time_includes_prediction():
    Path("lazy.py").write_text(
        "import time\n"
        "class Lazy:\n"
        "    def fit(self, X, y): self.label = y[0]\n"
        "    def predict(self, X):\n"
        "        began = time.process_time()\n"
        "        while time.process_time() < began + 0.05: pass\n"
        "        return [self.label] * len(X)\n"
    )
    assert run("lazy.py:Lazy").results.cpu_seconds[0] >= 0.05


def chosen_booster(spec):
    tuned = fitted(spec, X, y).estimator_
    return tuned, tuned.best_.estimator_


@pytest.mark.parametrize(
    ("spec", "n_trees"),
    [
        ("lightgbm-tuned(num_iterations=500, eta=0.3", lambda m: m.booster_.current_iteration()),
        ("xgboost-tuned(n_estimators=500, eta=0.3", lambda m: m.get_booster().num_boosted_rounds()),
        ("catboost-tuned(iterations=60, eta=0.3, max_depth=2", lambda m: m.tree_count_),
    ],
)
def test_a_boosters_aliases_replace_our_settings(spec, n_trees):
    tuned, booster = chosen_booster(f"{spec}, draws=1, inner_folds=2)")
    assert not {"learning_rate", "depth"} & tuned.grid.keys()
    assert n_trees(booster.model) == booster.n_iter_ < 60
    settings = booster.model.get_params()
    assert settings.get("eta", settings.get("learning_rate")) == 0.3


@pytest.mark.parametrize(
    "name",
    [
        "xgboost(",
        "lightgbm(",
        "catboost(",
        "xgboost-tuned(draws=1, ",
        "lightgbm-tuned(draws=1, ",
        "catboost-tuned(draws=1, grow_policy='SymmetricTree', ",
    ],
)
def test_monotone_constraints_go_by_the_users_names(name):
    spec = f"{name}n_estimators=20, monotone_constraints={{'age': -1}})"
    model = fitted(spec, X[["region", "marker", "age"]], y != "healthy")
    ages = pd.DataFrame({"region": X.region[[0] * 40].array, "marker": 1.0, "age": range(25, 65)})
    assert (
        np.diff(model.probabilities(Rows(ages))[:, 1]).max() <= 0
    )  # though the illness rises with age


@pytest.mark.parametrize(
    ("measure", "expected"), [("accuracy", (None, None)), ("auc", ("cross_entropy", False))]
)
def test_realmlp_takes_the_settings_that_its_authors_advise_for_the_measure(csv, measure, expected):
    library("pytabkit")
    report = nnn_cli.compare(csv, {"m": "realmlp(n_epochs=1)"}, metric=measure, runs=1, folds=2)
    settings = report.fit("m").estimator_.get_params()
    assert (settings["val_metric_name"], settings["use_ls"]) == expected
