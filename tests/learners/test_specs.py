from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nnn_cli import InputError
from nnn_cli.learners.labels import parse_labels
from nnn_cli.learners.spec import Spec, parse_grid


@pytest.mark.parametrize(
    "text", ["nnn(3)", "nnn(m=open('x','w'))", "nnn(m=1", "nnn(m=1,m=2)", "nnn(**{})", "nnn()()"]
)
def test_arguments_are_only_literals(text):
    with pytest.raises(InputError, match="name=literal"):
        Spec.parse(text)


@given(st.dictionaries(st.sampled_from(["m", "C"]), st.integers() | st.text() | st.none()))
def test_specs_round_trip(arguments):
    for name in ("nnn", "a.b.C", "my (old) files/m.py:M"):
        assert Spec.parse(str(Spec(name, arguments))) == Spec(name, arguments)


@given(st.text("nm=(),'1.[]{}: *\\\n\0"))
def test_any_text_parses_or_is_explained(text):
    with suppress(InputError):
        assert Spec.parse(text).name in text
    with suppress(InputError):
        assert all(parse_grid([text]).values())


def test_grids():
    found = parse_grid(["m=1,2.5", "smoothing=floor,add-one", "sizes=(1,2),(3,)"])
    assert found == {"m": [1, 2.5], "smoothing": ["floor", "add-one"], "sizes": [(1, 2), (3,)]}


def test_a_label_is_told_from_an_argument_and_from_a_folder():
    Path("lr=0.1").mkdir()
    Path("lr=0.1/m.py").touch()
    found = parse_labels(["1-NN=knn(n=1)", "nnn(m=5)", "lr=0.1/m.py:M", "nnn(m=5)"])
    assert found == {"1-NN": "knn(n=1)", "nnn(m=5)": "nnn(m=5)", "lr=0.1/m.py:M": "lr=0.1/m.py:M"}
    with pytest.raises(InputError, match="Two models"):
        parse_labels(["a=nb", "a=lr"])


def test_a_wrapped_model_may_name_a_file():
    found = Spec.parse("""tune("my.py:Model(a=1)", C=[1, 10])""")
    assert found == Spec("tune", {"model": "my.py:Model(a=1)", "C": [1, 10]})
    assert Spec.parse("old (2)/m.py:M(a=1)") == Spec("old (2)/m.py:M", {"a": 1})
