"""What lies below a file's first rows, where pandas parses a block at a time."""

from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from nnn_cli import InputError, load_dataset
from nnn_cli.data import limits
from nnn_cli.data.readers import delimited, header

TOP = "x,word,y\n" + "".join(f"{i},w{i % 3},c{i % 2}\n" for i in range(60))
BOTTOM = "5,w1,c1\n" * 20


@pytest.fixture(autouse=True)
def small_blocks(monkeypatch):
    monkeypatch.setattr(limits, "BATCH_CELLS", 20)
    monkeypatch.setattr(delimited, "_FEWEST_ROWS", 1)
    monkeypatch.setattr(delimited, "_SAMPLE_LINES", 10)
    monkeypatch.setattr(header, "_HEAD_ROWS", 0)


def load(content, **options):
    Path("t.csv").write_text(content)
    return load_dataset("t.csv", **options)


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("1,w1\n", "line 62, column 3: 2 fields"),
        ('1,"w,1"\n', "line 62, column 3: 2 fields"),
        ("1,w1,c1,more\n", "line 62, column 4: 4 fields"),
        ("1,w1\n1,w1,c1,more\n", "line 62, column 3"),
        ('\n\n1,"w\n1",c1\nlots,w1,c1\n', "line 66, column 'x': 'lots'"),
        ('1,"w1,c1\n', "line 62: a quoted cell is not closed"),
        ("True,w1,c1\n", "line 62, column 'x': 'True'"),
    ],
)
def test_a_fault_far_down_is_found(rows, message):
    with pytest.raises(InputError, match=message):
        load(TOP + rows + BOTTOM)


@pytest.mark.parametrize("cell", ["007", '"007"', " 007"])
def test_a_leading_zero_far_down_is_kept(cell):
    codes = load(f"{TOP}{cell},w1,c1\n{BOTTOM}").X.x
    assert (codes[7], codes[60]) == ("7", "007")


def test_a_column_that_turns_to_words_keeps_its_earlier_spellings():
    data = load("x,y\n" + "1.10,a\n1.1,b\nNA,a\n" * 30 + "many,b\n" * 200)
    assert data.X.x.cat.categories.tolist() == ["1.1", "1.10", "NA", "many"]


def test_words_that_turn_to_numbers_keep_their_spelling():
    assert load(TOP + "1,1.50,c1\n" * 90).X.word.iloc[-1] == "1.50"


ROWS = {
    "7,w1,c1\n": [(7, "w1")],
    "n/a,NA,c0\n": [(np.nan, "NA")],
    ' 8 , "a, b" , c1,,\n': [(8, "a, b")],
    '9,"two\n\nlines",c0\n': [(9, "two\n\nlines")],
    "\n": [],
    ",,\n": [],
    "x,word,y\n": [],
    "# a comment\n": [],
}


@given(st.lists(st.sampled_from([*ROWS, *["7,w1,c1\n"] * 20]), max_size=80))
def test_untidy_rows_anywhere_give_the_same_table_and_line_numbers(lines):
    content = TOP + "".join(lines)
    data = load(content + "1,w1,\n")
    expected = [row for line in lines for row in ROWS[line]]
    np.testing.assert_array_equal(data.X.x[60:], [x for x, _ in expected])
    assert data.X.word[60:].tolist() == [word for _, word in expected]
    assert f"dropped 1 row with no class (line {len(content.splitlines()) + 1})" in data.assumptions
