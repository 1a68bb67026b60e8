"""Packing a study, checking it elsewhere, and setting two studies side by side."""

import io
import json
import shutil
import zipfile
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from helpers import TESTS, patients
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, StandardScaler

import nnn_cli
from nnn_cli import InputError

QUICK = {"folds": 2, "runs": 1, "jobs": 1}
MODEL = """
from pathlib import Path
from sklearn.naive_bayes import GaussianNB
def make():
    return GaussianNB()
"""
MEASURE = """
from pathlib import Path
Path("ran").touch()
def hits(truth, predicted): return (truth == predicted).mean()
"""


def members(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def rewritten(path, **changes):
    content = members(path) | changes
    with zipfile.ZipFile("changed.zip", "w") as archive:
        for name, data in content.items():
            archive.writestr(name, data)
    return "changed.zip"


def with_record(path, change):
    record = json.loads(members(path)["report/report.json"])
    change(record)
    return rewritten(path, **{"report/report.json": json.dumps(record)})


@pytest.fixture
def packed(csv):
    nnn_cli.compare(csv, ["nb", "majority"], **QUICK)
    return nnn_cli.pack(output="a.zip", with_data=True).path


def test_an_archive_tells_nothing_of_the_machine_and_is_checked_elsewhere(
    nnn, tmp_path, monkeypatch
):
    home = tmp_path / "ann-smith"
    home.mkdir()
    (tmp_path / "work").mkdir()
    monkeypatch.chdir("work")
    (home / "mine.py").write_text(MODEL)
    Path("hits.py").write_text(MEASURE)
    patients().assign(ward=["Ward-Q", "Ward-Z"] * 60).to_csv(home / "p.csv", index=False)
    models = [f"{home}/mine.py:make", "logistic(C=1)"]
    options = {"target": "diagnosis", "metric": ["accuracy", "hits.py:hits"], "by": "ward"}
    nnn_cli.compare(home / "p.csv", models, explain=True, **options, **QUICK)
    assert "each row's class" in nnn("pack", "--output", "a.zip").err
    nnn("pack", "--output", "b.zip")
    assert Path("a.zip").read_bytes() == Path("b.zip").read_bytes()
    content = members("a.zip")
    assert not [
        n for n, data in content.items() if b"ann-smith" in data or tmp_path.name.encode() in data
    ]
    assert "ann-smith" not in " ".join(content) and not [n for n in content if n.endswith("p.csv")]
    assert json.loads(content["store/plan.json"])["datasets"]["folder1/p.csv"]["subgroups"] == {}
    assert f"numpy=={np.__version__}" in content["requirements.txt"].decode()

    Path("referee").mkdir()
    monkeypatch.chdir("referee")
    shutil.move("../a.zip", "a.zip")
    assert "logistic" in nnn("report", "a.zip").out
    assert len(pd.read_csv(io.StringIO(nnn("predictions", "a.zip").out))) == 240
    assert nnn("diff", "a.zip", "../b.zip", "--format", "json").json["changes"] == []
    assert "Ask its author for folder1/p.csv" in nnn("verify", "a.zip", code=2).err
    shutil.move(home / "p.csv", "p.csv")
    shutil.rmtree(home)
    for command in ("verify", "reproduce"):
        refusal = nnn(command, "a.zip", code=2).err
        assert all(name in refusal for name in ("folder1/mine.py", "hits.py", "--run-code"))
    assert not Path("ran").exists()
    assert nnn("verify", "a.zip", "--run-code").out.startswith("Identical.")
    assert nnn("reproduce", "a.zip", "--run-code", "--format", "json").json["fitted"] == 4


def test_a_changed_cell_gives_one_sentence(nnn, packed):
    table = patients()
    table.loc[3, "age"] += 1
    said = nnn(
        "verify", rewritten(packed, **{"project/patients.csv": table.to_csv(index=False)}), code=1
    )
    assert " ".join(said.out.split()) == (
        "Differs: the data of patients.csv changed after the report was made, so nothing was "
        "fitted."
    )


@pytest.mark.parametrize(
    ("by", "processor", "answer"),
    [
        (0.001, None, "differs"),
        (0.001, "other", "agrees"),
        (0.3, "other", "differs"),
        (0, "other", "identical"),
    ],
)
def test_only_another_machine_excuses_a_small_difference(packed, by, processor, answer):
    def change(record):
        record["results"][0]["accuracy"] += by
        record["provenance"]["processors"] = (
            [processor] if processor else record["provenance"]["processors"]
        )

    assert nnn_cli.verify(with_record(packed, change), jobs=1).answer == answer


def test_a_changed_verdict_is_never_excused(packed):
    def change(record):
        record["tests"][0]["finding"], record["provenance"]["processors"] = "worse", ["other"]

    assert nnn_cli.verify(with_record(packed, change), jobs=1).answer == "differs"


def test_a_function_that_is_named_as_a_model_needs_consent(packed):
    plan = json.loads(members(packed)["store/plan.json"])
    plan["study"]["experiments"]["ours"]["models"]["nb"] = "tune('os.mkdir', path=['made'])"
    with pytest.raises(InputError, match=r"os\.mkdir.*--run-code"):
        nnn_cli.verify(rewritten(packed, **{"store/plan.json": json.dumps(plan)}))
    assert not Path("made").exists()


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"report/../../out.txt": "x"}, "lies outside"),
        ({"/tmp/out.txt": "x"}, "lies outside"),
        ({"archive.json": '{"format": 2}'}, "later nnn"),
        ({"store/arrays.bin": "x"}, "damaged"),
        ({"store/plan.json": "{}"}, "damaged"),
        ({"big": "x" * 2_000_001}, "the limit"),
        (None, "cut short"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_bad_archive_is_refused(nnn, monkeypatch, changes, cause):
    sample = TESTS / "formats" / "archive1" / "study.zip"
    monkeypatch.setattr("nnn_cli.data.limits.UNPACKED_BYTES", 2_000_000)
    if changes:
        rewritten(sample, **changes)
    else:
        Path("changed.zip").write_bytes(sample.read_bytes()[:-200])
    assert cause in nnn("report", "changed.zip", code=2).err
    assert [path.name for path in Path().iterdir()] == ["changed.zip"]


def test_the_sample_of_format_1_opens(nnn):
    sample = TESTS / "formats" / "archive1" / "study.zip"
    then = json.loads(members(sample)["report/report.json"])["results"]
    now = nnn("report", sample, "--format", "json").json["results"]
    assert [row["accuracy"] for row in now] == [row["accuracy"] for row in then]
    assert nnn_cli.verify(sample, jobs=1).answer != "differs"


def test_a_study_from_python_is_packed_unless_it_needs_pickle():
    patients().drop(columns="region").dropna().to_csv("p.csv", index=False)
    pipeline = make_pipeline(StandardScaler(), LogisticRegression(C=0.5))
    table = pd.read_csv("p.csv").select_dtypes("number").assign(y=pd.read_csv("p.csv").diagnosis)
    table.to_csv("p.csv", index=False)
    nnn_cli.compare("p.csv", {"mine": pipeline}, **QUICK)
    nnn_cli.pack(output="a.zip", with_data=True)
    assert nnn_cli.verify("a.zip", run_code=True, jobs=1).answer == "identical"
    pipeline.steps[0] = "f", FunctionTransformer(lambda X: X)
    nnn_cli.compare("p.csv", {"odd": pipeline}, **QUICK)
    with pytest.raises(InputError, match=r"The model odd .* my\.py:function"):
        nnn_cli.pack(output="b.zip")


def test_diff_names_the_mark_that_was_lost_and_why(nnn):
    def table(**columns):
        rows = pd.DataFrame(columns).rename(index=lambda n: f"set{n}")
        nnn_cli.stats(rows)

    a = np.linspace(0.7, 0.9, 7)
    b = a - np.arange(1, 8) / 100
    table(a=a[:6], b=b[:6])
    b[6] = a[6] + 0.005
    table(a=a, b=b, rival=a + np.resize([0.02, -0.09], 7))
    shown = nnn("diff", 1, 2).out
    assert len(shown.splitlines()) <= 20
    assert " ".join(shown.split()) == (
        "The revision added the model rival, and the data set set6. a is no longer significantly "
        "better than b across the data sets (p was 0.031, and is 0.094), since it is now tested on "
        "7 data sets, not 6, and Holm's correction now counts 3 pairs, not 1. No score that both "
        "studies have has moved."
    )


def test_diff_blames_the_data_or_the_setting(csv):
    nnn_cli.compare(csv, {"m": "nb", "base": "majority"}, **QUICK)
    nnn_cli.compare(csv, {"m": "nb(prior_weight=90)", "base": "majority"}, **QUICK)
    patients(seed=3).to_csv(csv, index=False)
    nnn_cli.compare(csv, {"m": "nb", "base": "majority"}, **QUICK)
    for new, cause in ((2, "the setting of m changed"), (3, "the data of patients.csv changed")):
        scores = [one for one in nnn_cli.diff(1, new).changes if one["kind"] == "score"]
        assert {one["cause"] for one in scores} == {cause}
    nnn_cli.compare(csv, "lr", **QUICK)
    with pytest.raises(InputError, match="in common"):
        nnn_cli.diff(1, 4)
