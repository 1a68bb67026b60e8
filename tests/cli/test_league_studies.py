"""Studies with a paper's table: guests, tuning on all rows, and the built-in one."""

import json
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import yaml
from helpers import patients
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.dummy import DummyClassifier
from sklearn.neighbors import KNeighborsClassifier

import nnn_cli
from nnn_cli.api.studies import BUILT_IN, load_study
from nnn_cli.data.catalogue import Catalogue

JSON = ("--format", "json")
MINE = "from sklearn.tree import DecisionTreeClassifier as Tree\n\ndef make():\n    return Tree()\n"
NEIGHBOURS = [1, 3, 5, 9, 15, 21, 29]


@pytest.fixture
def paper(isolated):
    """A study in a folder of its own, whose league a guest can join."""
    Path("paper").mkdir()
    for seed, name in enumerate("ab"):
        patients(seed=seed).to_csv(f"paper/{name}.csv", index=False)
    Path("paper/scores.csv").write_text("set,good,poor\na.csv,99.9,5\nb.csv,99.8,\nc.csv,1,2\n")
    protocol = {"datasets": ["a.csv", "b.csv"], "folds": 2, "runs": 1}
    study = {
        "published": {"accuracy": "scores.csv"},
        "empty": "worst",
        "experiments": {
            "entries": {**protocol, "models": ["nb", "lr"]},
            "other": {**protocol, "models": "majority"},
        },
        "tables": [{"kind": "league", "of": "entries"}],
        "guests": {"join": "entries", "tables": [{"kind": "league"}]},
    }
    Path("paper/s.yaml").write_text(yaml.safe_dump(study))
    return "paper/s.yaml"


def entries(found):
    return {row["model"]: row["rank_place"] for row in found["league"] if not row["published"]}


def test_a_guest_alone_is_fitted_and_gets_her_own_report(nnn, paper):
    Path("mine.py").write_text(MINE)
    guest = ("reproduce", paper, "--model", "tree=mine.py:make", *JSON)
    first = nnn(*guest).json
    assert (first["fitted"], entries(first)) == (4, {"tree": 2})
    assert "lacks their fits: nb, lr" in first["notes"][-1]
    assert {path.name for path in Path("results").glob("s*/")} == {"s-with-tree"}

    own = nnn("reproduce", paper, *JSON).json
    page = Path("results/s/report.md").read_text()
    second = nnn(*guest, "--refit").json
    assert second["fitted"] == 4
    assert entries(second) == entries(own) | {"tree": 2}
    assert "lacks" not in " ".join(second["notes"])
    assert Path("results/s/report.md").read_text() == page
    assert nnn("reproduce", paper, *JSON).json["fitted"] == 0
    assert nnn("report", "s-with-tree", *JSON).json["league"] == second["league"]
    assert nnn("verify", "s-with-tree", *JSON).json["fitted"] == 12


def test_a_guests_report_is_verified_after_the_project_has_moved(nnn, paper, monkeypatch):
    Path("mine.py").write_text(MINE)
    found = nnn("reproduce", paper, "--model", "tree=mine.py:make", *JSON).json
    assert ["tree", "yours"] in [row[:2] for row in found["tables"][0]["rows"]]
    Path("moved").mkdir()
    for name in ("mine.py", "paper", "results"):
        Path(name).rename(Path("moved", name))
    monkeypatch.chdir("moved/results")
    assert nnn("verify", "./s-with-tree", *JSON).json["differences"] == []

    page = Path("s-with-tree/report.json")
    record = json.loads(page.read_text())
    next(row for row in record["league"] if row["model"] == "tree")["rank_place"] = 1
    page.write_text(json.dumps(record))
    (changed,) = nnn("verify", "./s-with-tree", *JSON, code=1).json["differences"]
    assert (changed["figure"], changed["refitted"]) == ("rank_place", 2)


def test_guests_from_python_never_share_a_folder(paper):
    held = nnn_cli.reproduce(paper, models={"My model": DummyClassifier()})
    assert entries(held.to_dict()) == {"My model": 2}
    names = {nnn_cli.reproduce(paper, models={label: "nb"}).name for label in ("my-model", "nb")}
    assert names == {"s-with-my-model", "s-with-nb"}
    assert held.name.startswith("s-with-my-model-")


@pytest.fixture
def noise(isolated):
    """Labels that are noise, with splits and tuning halves as a paper might give them."""
    random = np.random.default_rng(3)
    table = pd.DataFrame(random.normal(size=(80, 3)), columns=list("uvw"))
    table.assign(y=random.choice(["a", "b"], 80)).to_csv("noise.csv", index=False)
    for name, edges in {"splits": (60, 60, 60), "halves": (40,)}.items():
        sides = [side for edge in edges for side in np.split(random.permutation(80), [edge])]
        Path(name).write_text("\n".join(" ".join(map(str, side)) for side in sides))
    entry = {key: {"path": path} for key, path in (("file", "noise.csv"), ("splits", "splits"))}
    entries = {"halved": entry | {"tuning_splits": {"path": "halves"}}, "plain": entry}
    Path("sets.yaml").write_text(yaml.safe_dump({"datasets": entries}))

    def study(models=f"knn(n_neighbors={NEIGHBOURS}, weights='uniform')"):
        honest = {"datasets": ["halved", "plain"], "models": {"m": models}}
        experiments = {"honest": honest, "leaky": honest | {"tuning": "once"}}
        tables = [{"kind": "scores", "columns": [name]} for name in experiments]
        tables += [{"kind": "choices", "of": "leaky"}]
        keys = {"catalogue": "sets.yaml", "experiments": experiments, "tables": tables}
        Path("s.yaml").write_text(yaml.safe_dump(keys))
        return "s.yaml"

    return study


def accuracy_by_hand(k, lines):
    table = pd.read_csv("noise.csv")
    X, y, scores = table.drop(columns="y").to_numpy(), table["y"].to_numpy(), []
    rows = [np.array(line.split(), int) for line in Path(lines).read_text().splitlines()]
    for train, test in zip(rows[::2], rows[1::2], strict=True):
        scaled = (X - X[train].mean(axis=0)) / X[train].std(axis=0)
        model = KNeighborsClassifier(k).fit(scaled[train], y[train])
        scores.append(model.score(scaled[test], y[test]))
    return np.mean(scores)


def test_tuning_once_chooses_on_the_given_rows_and_is_marked(nnn, noise):
    found = nnn("reproduce", noise(), *JSON).json
    rows = {(row["experiment"], row["dataset"]): row for row in found["results"]}
    chosen = max(NEIGHBOURS, key=lambda k: accuracy_by_hand(k, "halves"))
    assert rows["leaky", "halved"]["accuracy"] == pytest.approx(accuracy_by_hand(chosen, "splits"))
    one_setting = [pytest.approx(accuracy_by_hand(k, "splits")) for k in NEIGHBOURS]
    assert rows["leaky", "plain"]["accuracy"] in one_setting
    assert found["fitted"] == 9  # the honest fits of the two entries are the same
    assert all(row["leaks_test_labels"] == (key[0] == "leaky") for key, row in rows.items())
    honest, leaky = (" ".join(table["notes"]) for table in found["tables"][:2])
    assert "Leaks" not in honest
    assert "Leaks test labels: tuned settings in the experiment 'leaky'" in leaky

    Path("halves").write_text("\n".join(reversed(Path("halves").read_text().splitlines())))
    assert nnn("reproduce", "s.yaml", *JSON).json["fitted"] == 3


def test_tuning_once_refuses_a_model_that_it_cannot_reach(nnn, noise):
    assert "needs models made by tune" in nnn("reproduce", noise("nb"), code=2).err


def test_the_built_in_study_names_exactly_the_sets_that_it_leaves_out():
    study, suite = load_study(BUILT_IN["hundreds"]), Catalogue().suite("hundreds")
    printed = set(study.published["accuracy"])
    (note,) = (note for note in study.notes if note.startswith("22 sets"))
    named = {f"hundreds/{word}" for word in re.findall(r"[\w-]+", note)} & printed
    assert (len(suite), len(named)) == (99, 22)
    assert named == printed - set(suite)
    assert set(study.groups["Twins"].datasets) < set(suite)


def test_a_slice_of_the_built_in_study_against_scikit_learn(nnn, suite):
    sets = ["hundreds/seeds", "hundreds/wine", "hundreds/haberman-survival"]
    study = yaml.safe_load(BUILT_IN["hundreds"].read_text())
    study |= {"folder": str(BUILT_IN["hundreds"].parent), "quick": {"datasets": sets}}
    study["experiments"]["entries"]["models"] = {"nb": "nb", "nnn-stack": "nb(bins=5)"}
    study["plots"] = study["plots"][-1:]
    Path("slice.yaml").write_text(yaml.safe_dump(study))
    found = nnn("reproduce", "slice.yaml", "--quick", *JSON).json
    assert "not tested" not in {verdict["outcome"] for verdict in found["verdicts"]}
    tables = {table["name"]: table for table in found["tables"]}
    assert {row[0]: row[1] for row in tables["entries-per-set"]["rows"]} == {
        name: "" if name == "hundreds/seeds" else "yes" for name in sets
    }
    assert "on 1 data set." in tables["league-without-twins"]["notes"][0]
    assert len(tables["published-league"]["rows"]) == 179
    for row in (row for row in found["results"] if row["model"] == "lda"):
        data = nnn_cli.load_dataset(row["dataset"])
        X, y, (folds,) = data.X.to_numpy(), data.labels, data.splits
        fitted = [(LinearDiscriminantAnalysis().fit(X[f.train], y[f.train]), f.test) for f in folds]
        assert len(fitted) == 4
        assert row["accuracy"] == pytest.approx(np.mean([m.score(X[t], y[t]) for m, t in fitted]))
