import csv as csv_module
import gzip
import io
import re
from contextlib import suppress
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from helpers import patients
from hypothesis import given
from hypothesis import strategies as st
from sklearn.datasets import dump_svmlight_file

from nnn_cli import InputError, load_dataset
from nnn_cli.data import limits, numbers
from nnn_cli.data.checks import concerns

TABLE = patients(40).assign(income=lambda t: t.age * 1000 + 0.5)
TABLE = TABLE[["age", "marker", "income", "smoker", "region", "diagnosis"]]
CLEAN = TABLE.to_csv(index=False)


def load(content, name="t.csv", **options):
    Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
    return load_dataset(name, **options)


def with_income(form, **options):
    return TABLE.assign(income=TABLE.income.map(form)).to_csv(index=False, **options)


def saved(write):
    write(out := io.BytesIO(), index=False)
    return out.getvalue()


SPELLINGS = {
    "semicolons": TABLE.to_csv(index=False, sep=";", decimal=","),
    "tabs": TABLE.to_csv(index=False, sep="\t"),
    "spaces": TABLE.to_csv(index=False, sep=" ", na_rep="?"),
    "bom": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "utf-16 without a mark": CLEAN.encode("utf-16-le"),
    "windows-1252": CLEAN.encode("cp1252"),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "title": "Ward 3, exported today\n\n" + CLEAN,
    "padded title": "Ward 3,,,,,\nExported,today,,,,\n,,,,,\n" + CLEAN,
    "excel's hint": "sep=,\n" + CLEAN,
    "blank rows": CLEAN.replace("\n", "\n\n,,,,,\n"),
    "trailing separators": CLEAN.replace("\n", ",,\n"),
    "trailing separators below the header": CLEAN.replace("\n", ",\n").replace(",\n", "\n", 1),
    "padded cells": CLEAN.replace(",", "  , "),
    "padded quotes": TABLE.to_csv(index=False, quoting=csv_module.QUOTE_ALL).replace(",", " , "),
    "a margin": "," + CLEAN.replace("\n", "\n,"),
    "NA": TABLE.to_csv(index=False, na_rep="NA"),
    "thousands": with_income("{:,}".format),
    "thousands with decimal commas": with_income(
        lambda x: f"{x:_}".replace(".", ",").replace("_", "."), sep=";", decimal=","
    ),
    "thousands by spaces": with_income(lambda x: f"{x:_}".replace("_", "\xa0")),
    "repeated header": CLEAN + CLEAN.splitlines()[0],
    "gzip": gzip.compress(CLEAN.encode(), mtime=0),
    "xlsx": saved(TABLE.to_excel),
    "parquet": saved(TABLE.to_parquet),
}


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_a_file_as_people_save_it_reads_like_a_clean_one(spelling):
    data = load(SPELLINGS[spelling], target="DIAGNOSIS")
    assert data.digest == load(CLEAN).digest == load(SPELLINGS[spelling]).digest
    np.testing.assert_array_equal(data.X[["marker", "income"]], TABLE[["marker", "income"]])
    assert data.X.region.tolist() == TABLE.region.tolist()


@pytest.mark.parametrize("columns", [list(TABLE), ["smoker", "region", "diagnosis"]])
@pytest.mark.parametrize("header", [True, False])
def test_a_header_is_told_from_data(columns, header):
    data = load(TABLE[columns].to_csv(index=False, header=header))
    assert data.y.tolist() == TABLE.diagnosis.tolist()
    assert any("no header" in line for line in data.assumptions) != header


def test_na_is_a_label_but_a_missing_number():
    data = load("x,c,y\n1,NA,NA\nNA,a,None\n3,a,NA\n4,a,\n")
    assert (data.y.tolist(), data.X.c.tolist()) == (["NA", "None", "NA"], ["NA", "a", "a"])
    np.testing.assert_array_equal(data.X.x, [1, np.nan, 3])
    assert "dropped 1 row with no class (line 5)" in data.assumptions


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (CLEAN + "old,1,1,no,north,mild\n", "line 42, column 'age': 'old' is no finite number"),
        (CLEAN + "inf,1,1,no,north,mild\n", "line 42, column 'age'"),
        (CLEAN + "1,1,1,no\n", "line 42, column 5: 4 fields where the table has 6"),
        (CLEAN + '1,1,1,"no,north,mild\n', "line 42: a quoted cell is not closed"),
        ("x;y\n1,234;a\n2,500;b\n", "line 2, column 'x': '1,234' can be read with"),
        ("x;y\n1.234;a\n2.500;b\n", "--decimal"),
        ("", "is empty"),
        ("a,y\n1,?\n2,\n", "no row has a class"),
        ("a,b\n", "no rows"),
        ("a\n1\n2\n", "at least one other column"),
        (bytes(range(256)) * 9, "is not text"),
        (SPELLINGS["gzip"][:-30], "damaged gzip"),
        (SPELLINGS["xlsx"][:900], "Cannot read"),
        ("1 1:2 999999999999:1\n", "the limit is 20,000"),
        ("x,y\n" + "".join(f"1,c{i}\n" for i in range(1001)), "the limit is 1,000 classes"),
    ],
    ids=range(15),
)
def test_a_fault_is_named(content, message):
    with pytest.raises(InputError, match=re.escape(message)):
        load(content)


@pytest.mark.parametrize(
    ("limit", "content"),
    [
        ("FILE_BYTES", CLEAN),
        ("UNPACKED_BYTES", SPELLINGS["gzip"]),
        ("UNPACKED_BYTES", SPELLINGS["xlsx"]),
        ("CELLS", SPELLINGS["parquet"]),
        ("COLUMNS", CLEAN),
        ("DISTINCT_VALUES", CLEAN),
    ],
    ids=range(6),
)
def test_limits(monkeypatch, limit, content):
    monkeypatch.setattr(limits, limit, 2)
    with pytest.raises(InputError, match="limit"):
        load(content)


ARFF = r"""% a comment
@RELATION 'a test'
@attribute 'blood group' { A , 'B, rare', "it\'s", never }  % trailing
@attribute	size	REAL [0, 9]
@attribute note string
@attribute seen date "yyyy-MM-dd HH:mm"
@attribute class{no,yes}
@data
'B, rare', 1.5, 'a % b', "1970-01-01 00:01", yes % trailing
% between
'it\'s',?,'?',?,no, {2}
{1 4, 4 yes}
{0 'B, rare'} {0.5}
"""


def test_arff():
    data = load(ARFF, "t.arff")
    assert data.X["blood group"].tolist() == ["B, rare", "it's", "A", "B, rare"]
    assert data.X["blood group"].cat.categories.tolist() == ["A", "B, rare", "it's", "never"]
    np.testing.assert_array_equal(data.X["size"], [1.5, np.nan, 4, 0])
    assert (data.X.note[0], data.X.seen[0]) == ("a % b", 60)
    assert data.y.tolist() == ["yes", "no", "yes", "no"]
    assert "weights are ignored" in data.warnings[0]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("C,1,a,?,no", "line 14, column 'blood group': 'C' is not among"),
        ("A,big,a,?,no", "line 14, column 'size'"),
        ("A,1,a,May,no", "line 14: column 'seen'"),
        ("A,1", "line 14: 2 values where 5"),
        ("{9 1}", "line 14: '9' should be an index"),
        ("'A,1,a,?,no", "line 14: a quote is not closed"),
    ],
)
def test_arff_faults(row, message):
    with pytest.raises(InputError, match=message):
        load(ARFF + row, "t.arff")


def test_libsvm_equals_scikit_learns_and_a_narrow_test_file_is_padded():
    X, y = np.array([[0, 1.5, 2], [3, 0, 0], [0, 0, 0]]), [1, -1, 1]
    dump_svmlight_file(X, y, "train.txt", zero_based=False)
    Path("test.txt").write_text("+1 1:7 # a comment\n")
    data = load_dataset("train.txt", test="test.txt")
    np.testing.assert_array_equal(data.X, [*X, [7, 0, 0]])
    assert (data.y.tolist(), data.n_train) == (["1", "-1", "1", "1"], 3)


def test_a_test_file_is_matched_by_column_name():
    TABLE[30:].iloc[:, ::-1].to_csv("test.csv", index=False, sep=";", decimal=",")
    data = load(TABLE[:30].to_csv(index=False), test="test.csv")
    assert (data.digest, data.n_train) == (load(CLEAN).digest, 30)


@pytest.mark.parametrize(
    ("change", "warning"),
    [
        ({"id": range(1000, 1120)}, "'id' looks like an identifier"),
        ({"id": [f"p{i}" for i in range(120)]}, "'id' looks like an identifier"),
        ({"ward": lambda t: t.diagnosis.str.upper()}, "'ward' gives the label away"),
        ({"cost": lambda t: t.diagnosis.rank() + t.index / 200}, "'cost' gives the label away"),
        ({"diagnosis": "mild"}, "'diagnosis' has only one class"),
        ({"diagnosis": ["yes", "Yes", "no", "no."] * 30}, "'no' and 'no.' differ only"),
        ({"diagnosis": ["rare"] + ["a"] * 119}, "Fewer rows than the 10 folds"),
        ({"doors": ["2", "3", "4", "5more"] * 30}, "mixes numbers with words"),
    ],
)
def test_warnings(change, warning):
    assert not concerns(load(patients().to_csv(index=False)), 10)
    data = load(patients().assign(**change).to_csv(index=False), target="diagnosis")
    assert warning in " ".join(concerns(data, 10))


@given(st.decimals(-(10**9), 10**9, places=2), st.sampled_from([".,", ",.", ", ", ".'"]))
def test_numbers_in_any_style(value, marks):
    text = f"{value:,}".translate(str.maketrans(".,", marks))
    assert numbers.number(text, marks[0]) == float(value)


words = st.text(
    st.characters(codec="utf-8", exclude_categories=["C", "Z", "M"])
    | st.sampled_from(" ,;'\"\\%{}")
)
rows = st.lists(st.tuples(st.floats(-1e9, 1e9), words.map("w{}w".format)), min_size=2, max_size=8)


@given(rows, st.sampled_from(",;\t"))
def test_delimited_round_trip(rows, separator):
    table = pd.DataFrame(rows, columns=["x", "y"]).assign(x=lambda t: t.x.map("{:.17e}".format))
    data = load(table.to_csv(index=False, sep=separator), target="y")
    assert data.X.x.tolist() == [x for x, _ in rows]
    assert data.y.tolist() == table.y.str.normalize("NFC").tolist()


@given(rows, st.booleans())
def test_arff_round_trip(rows, sparse):
    quoted = ["'" + re.sub(r"['\\]", r"\\\g<0>", word) + "'" for _, word in rows]
    form = "{{0 {!r}, 1 {}}}\n" if sparse else "{!r},{}\n"
    head = f"@relation r\n@attribute x real\n@attribute y {{{','.join(quoted)}}}\n@data\n"
    data = load(head + "".join(form.format(x, q) for (x, _), q in zip(rows, quoted, strict=True)))
    assert list(zip(data.X.x, data.y, strict=True)) == rows


@pytest.mark.parametrize(
    ("name", "sample"),
    [("t.csv", CLEAN[:200]), ("t.arff", ARFF), ("t.svm", "1 1:2 3:.5\n-1 2:1 # c\n")],
)
@given(
    st.lists(
        st.tuples(
            st.floats(0, 1),
            st.integers(0, 40),
            st.binary(max_size=4)
            | st.text(",;:'\"{}%@\\\n\r\t ?-.0e²", max_size=6).map(str.encode),
        ),
        max_size=5,
    )
)
def test_a_mangled_file_loads_or_is_explained(name, sample, edits):
    content = sample.encode()
    for share, cut, inserted in edits:
        at = int(share * len(content))
        content = content[:at] + inserted + content[at + cut :]
    with suppress(InputError):
        data = load(content, name)
        assert len(data.X) == len(data.y)
        concerns(data, 10)


@pytest.mark.parametrize("header", [True, False])
@pytest.mark.parametrize("cell", ['"b;d"', "0|1", '"2,1"'])
def test_other_separators_inside_cells_change_nothing(cell, header):
    data = load("ph,code,y\n" * header + "".join(f"7.{i}92,{cell},c{i % 2}\n" for i in range(30)))
    assert (data.X.iloc[1, 0], data.classes) == (7.192, ["c0", "c1"])


def test_a_short_header_or_a_ragged_row_is_never_passed_in_silence():
    with pytest.raises(InputError, match="line 1"):
        load("a,b,y\n" + "".join(f"{i}.5,1,yes,x\n" for i in range(9)))
    assert "row names" in load("a,y\n" + "".join(f"{i},1,x\n" for i in range(9))).warnings[0]
    with pytest.raises(InputError, match="line 11"):
        load("id,town,y\n" + "#1,Rome,a\n" * 9 + "#2,Paris, TX,b\n")
    assert "--header" in load("400,410,label\n" + "1.5,2,a\n3,4,b\n" * 9).warnings[0]


def test_a_sparse_file_does_not_stand_in_for_other_columns():
    Path("t.svm").write_text("1 1:2\n")
    with pytest.raises(InputError, match="Unknown column 'age'"):
        load(CLEAN, test="t.svm")
