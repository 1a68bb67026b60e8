"""How the bytes of a file become cells."""

import os
from pathlib import Path

import pandas as pd
import pytest
from real_files import TABLE, load, values

from nnn_cli import InputError, load_dataset


def test_encodings():
    table = "town,y\n" + "Łódź,a\nKraków,b\n" * 3
    assert values(load(table).X.town) == ["Kraków", "Łódź"]
    assert values(load(table.encode("cp1250"), encoding="cp1250").X.town) == ["Kraków", "Łódź"]
    late = "town,y\n" + "Rome,a\nOslo,b\n" * 30_000 + "Köln,a\n"
    assert "Köln" in values(load(late.encode("cp1252")).X.town)
    with pytest.raises(InputError, match="is not text in UTF-8"):
        load(late.encode("cp1252"), encoding="utf-8")
    for stray in ("\0", "\0a"):
        with pytest.raises(InputError, match="is not text"):
            load(f"town,y\nRome,a\nOslo{stray},b\n")
    with pytest.raises(InputError, match="is no encoding"):
        load(table, encoding="klingon")


@pytest.mark.parametrize("write", [pd.DataFrame.to_csv, pd.DataFrame.to_parquet])
def test_a_latin_1_file_name(write):
    name = os.fsdecode(b"caf\xe9.dat")
    write(TABLE, "plain", index=False)
    try:
        Path("plain").rename(name)
    except OSError:
        pytest.skip("this file system takes only UTF-8 names")
    assert len(load_dataset(name).y) == 60


@pytest.mark.parametrize(
    ("header", "row", "first"),
    [
        ("when,y\n", "{} Jan 2024 10:00,c{}", "1 Jan 2024 10:00"),
        ("", '"Smith, J" {} c{}', "Smith, J"),
        ("", "a\t{}\tok, fine{}", "a"),
    ],
)
def test_commas_and_spaces_in_cells_do_not_separate(header, row, first):
    data = load(header + "".join(row.format(i, i % 2) + "\n" for i in range(1, 30)))
    assert (data.X.iloc[0, 0], len(data.y), len(data.classes)) == (first, 29, 2)


@pytest.mark.parametrize(
    ("header", "row", "separator", "first"),
    [
        ("name, full\ty\n", "Smith{}, J\tc{}", "tab", "Smith1, J"),
        ("Name, Vorname;Klasse\n", "Meier{}, Jo;c{}", ";", "Meier1, Jo"),
        ("", "red,green,blue\t{}.2\tc{}", "tab", "red,green,blue"),
    ],
)
def test_two_separators_that_fit_equally_are_asked_about(header, row, separator, first):
    text = header + "".join(row.format(i, i % 2) + "\n" for i in range(1, 30))
    with pytest.raises(InputError, match=r"could be separated by commas or .* --separator"):
        load(text)
    assert load(text, separator=separator).X.iloc[0, 0] == first


def test_the_second_look_keeps_blanks_beside_quotes():
    rows = '1\the said "hi" to me\ta\n2\t"l1\nsay ""hi"" now"\tb\n'
    data = load("x\tnote\ty\n" + rows + "\n" + rows)
    assert values(data.X.note) == ['he said "hi" to me', 'l1\nsay "hi" now']


def test_an_open_single_quote_swallows_no_rows():
    rows = "1,'low',a\n2,'high',b\n" * 600
    with pytest.raises(InputError, match="line 1202: a cell opens with '"):
        load("x,p,y\n" + rows + "3,'Salem,a\n4,Rome,b\n5,'Salem,a\n" + rows)
