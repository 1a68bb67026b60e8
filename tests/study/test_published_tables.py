"""Published figures by address, named tasks and their first splits, and the TabArena study."""

import hashlib
import json
from pathlib import Path

import pandas as pd
import pytest
import yaml
from helpers import patients

from nnn_cli.api.studies import BUILT_IN

JSON = ("--format", "json")


@pytest.fixture
def study(nnn, server):
    """The built-in study, on made-up sets and figures, with quick models."""
    keys = yaml.safe_load(BUILT_IN["tabarena"].read_text())
    names, catalogue = keys["quick"]["datasets"], {}
    for seed, name in enumerate(names):
        table = patients(90, seed)
        (table if seed % 2 else table.query("diagnosis != 'mild'")).to_csv(
            f"{seed}.csv", index=False
        )
        nnn(
            "folds",
            "--dataset",
            f"{seed}.csv",
            "--folds",
            3,
            "--runs",
            2,
            "-o",
            f"{seed}-folds.csv",
        )
        pd.read_csv(f"{seed}-folds.csv").drop(columns="dataset").to_csv(
            f"{seed}-folds.csv", index=False
        )
        catalogue[f"set{seed}"] = {
            "file": {"path": f"{seed}.csv"},
            "splits": {"path": f"{seed}-folds.csv"},
        }
        keys["names"][name] = f"set{seed}"
    Path("sets.yaml").write_text(json.dumps({"datasets": catalogue}))
    rivals = [ref.removeprefix("published/") for ref in keys["claims"][0]["among"]]
    leaders = ["TABICLV2 (default)", "TA-TABPFN-3 (default)", "AutoGluon 1.5 (extreme, 4h)"]
    errors = dict.fromkeys(rivals, 9.123456) | dict.fromkeys([*leaders, "RF [Rerun]"], 1e-6)
    rows = [(name, method, error, 5.0) for name in names for method, error in errors.items()]
    columns = ["dataset", "method", "metric_error", "time_train_s"]
    body = pd.DataFrame(rows, columns=columns).to_csv(index=False).encode()
    server.routes["/t.csv"] = [body]
    for file in keys["published"].values():
        file |= {"url": f"{server.url}/t.csv", "sha256": hashlib.sha256(body).hexdigest()}
    for experiment in keys["experiments"].values():
        experiment["models"] = dict.fromkeys(experiment["models"], "nb")
    Path("s.yaml").write_text(json.dumps(keys | {"catalogue": "sets.yaml"}))
    return keys


def test_a_league_from_a_long_table_on_the_first_split(nnn, study, server):
    found = nnn("reproduce", "s.yaml", "--quick", *JSON).json
    assert server.asked == ["/t.csv"]
    assert {(row["runs"], row["folds"]) for row in found["results"]} == {(1, 1)}
    assert {row["dataset"] for row in found["results"]} == set(study["quick"]["datasets"])
    ours = next(row for row in found["league"] if not row["published"])
    assert (ours["rank"], ours["rank_place"]) == (4, 4)
    assert "place 1 of 47" in found["verdicts"][0]["evidence"]
    assert "place 4 of 50" in found["verdicts"][2]["evidence"]
    assert Path("results/tabarena-quick/rank-against-time.png").exists()
    guest = nnn("reproduce", "s.yaml", "--quick", "--model", "majority", *JSON).json
    assert guest["fitted"] == 4
    assert "majority" in [row["model"] for row in guest["league"]]


@pytest.mark.parametrize("guest", [(), ("--model", "majority")])
def test_a_failed_download_leaves_our_own_figures(nnn, study, server, guest):
    server.routes.clear()
    found = nnn("reproduce", "s.yaml", "--quick", *guest, *JSON).json
    assert "for lack of the published" in " ".join(found["notes"])
    assert found["verdicts"] == []
    assert all(row[study["metric"]] >= 0 for row in found["results"])


def test_first_splits_needs_given_ones(nnn, csv):
    Path("s.yaml").write_text(
        "experiments: {e: {datasets: patients.csv, models: nb, first_splits: 1}}"
    )
    assert "needs given splits" in nnn("reproduce", "s.yaml", code=2).err
