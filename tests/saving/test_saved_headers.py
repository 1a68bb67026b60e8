"""What a saved model says of itself: its facts, and the versions that fitted it."""

import copy
import json
from pathlib import Path

import pytest
from forging import SAMPLE, members, zipped
from helpers import cohort
from sklearn.linear_model import LogisticRegression

import nnn_cli
from nnn_cli import InputError, load_model, save_model


def with_header(path, change):
    content = members(Path(path).read_bytes())
    change(header := json.loads(content["model.json"]))
    Path("edited.nnn").write_bytes(zipped(content | {"model.json": json.dumps(header)}))
    return "edited.nnn"


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda facts: facts.update(threshold=7), "threshold"),
        (lambda facts: facts["columns"].pop(), "differ in number"),
        (lambda facts: (facts["columns"].pop(0), facts["attributes"].pop(0)), "model failed"),
        (lambda facts: facts.update(trained=[0, 9]), "trained class"),
        (lambda facts: facts.update(classes=["a", "a"]), "listed once"),
        (lambda facts: facts.update(positive="nobody"), "positive class"),
        (lambda facts: facts.pop("traits"), "traits"),
    ],
)
def test_an_edited_header_is_named(nnn, change, message):
    path = with_header(SAMPLE, lambda header: change(header["facts"]))
    assert message in nnn("predict", path, SAMPLE.with_name("patients.csv"), code=2).err


def test_no_field_of_a_header_can_change_unseen():
    save_model(nnn_cli.compare(cohort(60), "nb", runs=1, folds=2, jobs=1).fit("nb"), "m.nnn")
    header = json.loads(members(Path("m.nnn").read_bytes())["model.json"])

    def places(value, path=()):
        yield path
        if isinstance(value, dict | list):
            for key in value if isinstance(value, dict) else range(len(value))[:1]:
                yield from places(value[key], (*path, key))

    for *parents, last in list(places(header))[1:]:
        for value in (-7, "seven", [[]]):
            edited = within = copy.deepcopy(header)
            for key in parents:
                within = within[key]
            within[last] = value
            with pytest.raises(InputError):
                load_model(with_header("m.nnn", lambda old, new=edited: old.update(new)))


def test_another_version_of_any_library_in_the_file_is_named(csv, monkeypatch):
    report = nnn_cli.compare(csv, {"m": "lightgbm(n_estimators=1)"}, runs=1, folds=2, jobs=1)
    save_model(report.fit("m"), "m.nnn")
    monkeypatch.setattr("lightgbm.__version__", "99")
    with pytest.warns(match=r"fitted with lightgbm .*, and this is 99"):
        load_model("m.nnn")


def test_a_model_that_another_version_cannot_restore_is_not_called_damaged(monkeypatch):
    def refuse(*_):
        raise ValueError("node array from the pickle has an incompatible dtype")

    monkeypatch.setattr(LogisticRegression, "__setstate__", refuse)
    monkeypatch.setattr("sklearn.__version__", "99")
    with pytest.raises(InputError, match=r"cannot be restored\..* scikit-learn .*, and this is 99"):
        load_model(SAMPLE)


@pytest.mark.filterwarnings("ignore:The model was fitted with")
def test_a_model_that_fails_on_new_rows_is_not_called_damaged(monkeypatch):
    model = load_model(SAMPLE)
    monkeypatch.setattr(LogisticRegression, "decision_function", lambda *_: {}["multi_class"])
    with pytest.raises(InputError, match=r"multi_class.*install the versions that fitted it"):
        model.predict(SAMPLE.with_name("patients.csv"))
