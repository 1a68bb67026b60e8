"""Files as people and their tools write them. Those in `inputs/` are small made-up cases."""

import numpy as np
import pandas as pd
import pytest
from real_files import TABLE, given, load, values, warnings_of

from nnn_cli import InputError, load_dataset


@pytest.mark.parametrize(
    ("name", "options", "rows", "numeric", "nominal", "classes"),
    [
        ("nanlabel.csv", {}, 30, ["w", "h"], [], ["0", "1"]),
        ("r_na_label.csv", {}, 30, ["len"], ["site"], ["a", "b"]),
        ("pandas_index.csv", {}, 60, ["x"], [], ["a", "b"]),
        ("pandas_index.csv", {"drop": "column1"}, 60, ["x"], [], ["a", "b"]),
        ("pandas_index.csv", {"numeric": "column1"}, 60, ["column1", "x"], [], ["a", "b"]),
        ("orange_nominal.tab", {}, 24, [], ["sky", "wind"], ["no", "yes"]),
        ("orange_numeric.tab", {}, 24, ["len", "wid"], [], ["no", "yes"]),
        ("icd.csv", {}, 20, ["age"], ["code"], ["a", "b"]),
        ("icd.csv", {"numeric": "code"}, 20, ["code", "age"], [], ["a", "b"]),
        ("single_quotes.csv", {}, 20, ["size"], ["place"], ["a", "b"]),
        ("single_quotes2.csv", {}, 20, ["leaf size"], ["place"], ["a", "b"]),
        ("ticket.csv", {}, 20, ["fare"], ["ticket"], ["0", "1"]),
        ("bmi.csv", {"missing": "unknown"}, 40, ["bmi", "x"], [], ["a", "b"]),
        ("keel.dat", {}, 12, ["width", "count"], [], ["pos", "neg"]),
        ("numpy.txt", {}, 20, ["width", "height"], [], ["0.000000e+00", "1.000000e+00"]),
        ("two_headers.csv", {"skip": 1}, 20, ["limit", "age"], [], ["0", "1"]),
        (
            "double_tabs.txt",
            {"separator": "whitespace"},
            20,
            ["column1", "column2", "column3"],
            [],
            ["1", "2"],
        ),
        (
            "class_first_short_header.data",
            {"target": "column1"},
            20,
            ["WIDTH", "HEIGHT", "HUE"],
            [],
            ["GRASS", "SKY"],
        ),
        (
            "c45_row_ids.data",
            {"comment": "|"},
            24,
            ["column1", "column3"],
            ["column2"],
            ["negative.", "sick."],
        ),
    ],
)
def test_the_table_that_a_file_holds(name, options, rows, numeric, nominal, classes):
    data = given(name, **options)
    assert (len(data.y), data.classes) == (rows, classes)
    assert list(data.X.select_dtypes("number")) == numeric
    assert list(data.X.select_dtypes("category")) == nominal


@pytest.mark.parametrize(
    ("name", "test", "message"),
    [
        ("bmi.csv", None, "line 2, column 'bmi': 'unknown' is no finite number"),
        ("double_tabs.txt", None, "--separator whitespace"),
        ("class_first_short_header.data", None, "--target column1"),
        ("c45_row_ids.data", None, r"--comment '\|'"),
        ("two_headers.csv", None, "--skip 1"),
        ("coded_train.csv", "coded_test.csv", "no test label occurs in training"),
        ("dot_train.csv", "dot_test.csv", "--merge-labels"),
    ],
)
def test_a_refusal_names_the_cure(name, test, message):
    with pytest.raises(InputError, match=message):
        given(name, test)


@pytest.mark.parametrize(
    ("name", "warning"),
    [
        ("r_na_label.csv", "Left out for having no class: 10 rows"),
        ("ticket.csv", "'ticket' mixes numbers with words"),
        ("icd.csv", "leading zeros"),
    ],
)
def test_warnings(name, warning):
    assert warning in warnings_of(given(name))


def test_values_that_are_one_and_values_that_are_two():
    assert values(given("flag_train.csv", "flag_test.csv").X.flag) == ["False", "True"]
    assert values(given("code_train.csv", "code_test.csv", nominal="ward").X.ward) == ["1", "2"]
    assert values(given("icd.csv").X.code) == ["389", "0389", "1882", "01882"]
    assert values(given("quoted_spaces.arff").X.k) == ["a", " a"]
    assert "Leeds, UK" in values(given("single_quotes.csv").X.place)
    assert given("declared_train.arff", "declared_test.arff").X.k.tolist() == list("ababc")
    assert given("dot_train.csv", "dot_test.csv", merge_labels=True).classes == ["high", "low"]
    assert load("x,y\n1,TRUE\n2,true\n3,False\n4,NaN\n").y.tolist() == ["TRUE", "TRUE", "False"]
    assert load("x,y\n1,1\n2,1.0\n3,0\n").y.tolist() == ["1", "1", "0"]
    codes = load("icd,y\n250,a\n250.0,b\n250.1,a\n", nominal="icd").X.icd
    assert values(codes) == ["250", "250.0", "250.1"]
    assert values(load("icd,y\n038.9,a\n38.9,b\n").X.icd) == ["038.9", "38.9"]


@pytest.mark.parametrize(
    "write",
    [
        lambda t: t.to_csv(),
        lambda t: pd.concat([t[:30], t[30:].reset_index(drop=True)]).to_csv(),
        lambda t: t.rename(index="row{}".format).to_csv(quoting=2),
        lambda t: t.rename(index=lambda i: i + 1).to_csv(sep=" ", index_label=False, na_rep="NA"),
        lambda t: t.reset_index(names="Unnamed: 0").to_csv(),
        lambda t: t.set_index(t.index % 5).to_csv(),
        lambda t: t.set_index([t.index // 30, t.index / 7]).to_csv(),
    ],
    ids=[
        "pandas",
        "joined",
        "write.csv",
        "write.table",
        "saved twice",
        "many joined",
        "two levels",
    ],
)
def test_an_index_is_left_out_and_that_is_said(write):
    data = load(write(TABLE))
    assert any("as an index" in line for line in data.assumptions)
    assert data.digest == load(TABLE.to_csv(index=False)).digest


def test_a_test_file_needs_no_index():
    data = load(TABLE[:40].to_csv(), test=TABLE[40:].to_csv(index=False))
    assert list(data.X) == ["age", "marker", "region"]


def test_roles_in_the_headers_of_orange_and_keel():
    orange = "kind\tnote\tcode\tx\nyes no\ts\td\tc\nclass\tmeta\t\t\nyes\tp\t1\t~\nno\tq\t2\t1.5\n"
    data = load(orange, "t.tab")
    assert (data.y.name, list(data.X), values(data.X.code)) == ("kind", ["code", "x"], ["1", "2"])
    data = load("cD#kind\tmS#note\tC#x\n1\tp\t1\n2\tq\t2\n", "t.tab")
    assert (data.y.name, list(data.X)) == ("kind", ["x"])
    keel = "@relation r\n@attribute k{p,q}\n@attribute a real[0,9]\n@attribute b integer\n"
    data = load(keel + "@inputs a\n@output k\n@data\np, <null>, 1\nq, 2, 2\n", "t.dat")
    assert (data.y.name, list(data.X), data.X.a.isna().sum()) == ("k", ["a"], 1)


def test_rarer_dialects():
    assert values(load("x,p,y\n" + "1,'it\\'s',a\n2,'Leeds, UK',b\n" * 5).X.p) == [
        "Leeds, UK",
        "it's",
    ]
    assert values(load("x,p,y\n" + "1,'tis,a\n2,O'Neil,b\n" * 5).X.p) == ["'tis", "O'Neil"]
    assert values(load('p§y\n"a§b"§c\nd§e\n', separator="§").X.p) == ["a§b", "d"]


def test_a_categorical_of_numbers_stays_nominal_in_parquet():
    frame = pd.DataFrame({"ward": pd.Categorical([7, 8]), "y": ["a", "b"]})
    assert values(load(frame.to_parquet()).X.ward) == ["7", "8"]


def test_arff_as_weka_reads_it():
    header = "@relation r\n@attribute k {x,'?'} {0.5}\n@attribute n numeric {2}\n"
    header += "@attribute s string\n@attribute c {p,q}\n@data\n"
    data = load(header + "x 1, '?' p\n'?',2 ?,q\n?,3,a,q\n", "t.arff")
    assert data.X.k.cat.codes.tolist() == [0, 1, -1]
    assert (data.X.s[0], data.X.s.isna().tolist()) == ("?", [False, True, False])
    assert (data.X.n.tolist(), data.y.tolist()) == ([1, 2, 3], ["p", "q", "q"])
    assert "attribute weights are ignored" in data.warnings[0]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("1,2 1:1 2:3\n3 1:2\n", "multi-label"),
        ("1 1:1\n2 1:2 1:3\n", "line 2: the index 1 is given twice"),
        ("1 1:1\n2 1:2 2:x\n", "line 2, column 3: '2:x'"),
        ("x,y\n1,a\n2," + "b" * 140_000 + "\n", "line 3: a cell has over 131,072 characters"),
    ],
    ids=range(4),
)
def test_faults(content, message):
    with pytest.raises(InputError, match=message):
        load(content, "t.txt")


TYPED = pd.DataFrame(
    {
        "code": ["01", "1", "01", "2"],
        "ward": ["7", "8", "7", "8"],
        "seen": pd.to_datetime(["1970-01-02", "1970-01-03", None, "1970-01-05"]),
        "x": [1.5, np.nan, 3, 4],
        "y": [0, 1, 0, np.nan],
    }
)


@pytest.mark.parametrize("form", ["xlsx", "parquet", "folder"])
def test_binary_formats_keep_their_types(form):
    path = f"t.{form}"
    if form == "xlsx":
        TYPED.to_excel(path)
    elif form == "parquet":
        TYPED.set_index(pd.Index([9, 4, 6, 5], name="case")).to_parquet(path)
    else:
        TYPED.assign(site=["a", "a", "b", "b"]).to_parquet(path, partition_cols=["site"])
    data = load_dataset(path, "y" if form == "folder" else None)
    assert (data.y.name, data.y.tolist()) == ("y", ["0", "1", "0"])
    assert (data.X.code.tolist(), data.X.ward.tolist()) == (["01", "1", "01"], ["7", "8", "7"])
    np.testing.assert_array_equal(
        data.X[["seen", "x"]], [[86400, 1.5], [172800, np.nan], [np.nan, 3]]
    )
    assert list(data.X)[4:] == (["site"] if form == "folder" else [])


def test_dates_are_numbers_or_are_flagged():
    days = pd.date_range("1970-01-01", periods=60)
    for form in ("%Y-%m-%d", "%Y-%m-%dT%H:%M:%SZ"):
        data = load(TABLE.assign(age=days.strftime(form)).to_csv(index=False))
        assert data.X.age.tolist() == [86400 * day for day in range(60)]
    for form in (
        "%d/%m/%Y",
        "%d.%m.%y",
        "%b %d, %Y",
        "%d-%b-%Y",
        "%d %B %Y",
        "%Y/%m/%d %H:%M",
        "%Y年%m月%d日",
    ):
        data = load(TABLE.assign(age=days.strftime(form)).to_csv(index=False))
        assert "'age' looks like dates" in warnings_of(data)
    weeks = "".join(f"week {i % 1500} of it,{i},c{i % 7}\n" for i in range(6000))
    assert "'when' is nominal with 1,500 values" in warnings_of(load("when,x,y\n" + weeks))


def test_how_test_rows_differ_from_training_is_counted():
    train = "town,kg,y\n" + "Rome,60,a\nOslo,90,b\n" * 5
    found = warnings_of(load(train, test="town,kg,y\nrome,6e4,a\nrome,9e4,c\nOslo,70,b\n"))
    assert (
        "'town': training never saw 'rome', in 2 of 3 rows. 'rome' looks like its 'Rome'" in found
    )
    assert "'y': training never saw 'c', in 1 of 3 rows" in found
    assert "'kg': 2 of 3 values lie far outside" in found
    assert "In column 'town', 'Rome' and 'rome' differ only by case" in found
    assert "far outside" not in warnings_of(load(train, test="town,kg,y\nRome,95,a\n"))


@pytest.mark.parametrize("names", [[0, 1, "label"], [0, 1, 2], [0, 1]])
def test_a_frame_without_names_has_a_header(names):
    frame = pd.DataFrame({name: np.arange(20) % 3 for name in names})
    data = load(frame.to_csv())
    assert (len(data.y), [*data.X, data.y.name]) == (20, [str(name) for name in names])


def test_text_in_folders_and_binary_formats_keeps_its_spelling():
    frame = pd.DataFrame({"v": ["1.1", "1.10"] * 2, "w": ["1", "1.0"] * 2, "y": ["01", "1"] * 2})
    frame.assign(site=["01", "1", "02", "1"]).to_parquet("p", partition_cols=["y", "site"])
    frame.to_excel("t.xlsx", index=False)
    for path in ("t.xlsx", "p"):
        data = load_dataset(path, "y")
        assert (values(data.X.v), values(data.X.w)) == (["1.1", "1.10"], ["1", "1.0"])
        assert data.classes == ["1", "01"]
    assert values(data.X.site) == ["1", "01", "02"]


@pytest.mark.parametrize(
    "cell",
    [
        lambda i: f"PC {8000 + i}" if i % 12 == 0 else 3000 + i,
        lambda i: f"49-{7000 + i}" if i % 3 == 0 else 3000 + i,
        lambda i: "V30" if i % 12 == 0 else ["0389", "4019"][i % 2],
    ],
)
def test_codes_of_which_many_are_numbers(cell):
    data = load("code,y\n" + "".join(f"{cell(i)},c{i % 2}\n" for i in range(120)))
    assert data.X.code.tolist() == [str(cell(i)) for i in range(120)]
    assert "nominal" in data.warnings[0]


def test_only_a_row_of_words_is_taken_for_a_second_header():
    with pytest.raises(InputError) as caught:
        given("bmi.csv")
    assert "--skip" not in str(caught.value)


@pytest.mark.parametrize(
    ("train", "test", "expected"),
    [
        (
            "@relation r\n@attribute k {True,False}\n@attribute y {a}\n@data\nTrue,a\n",
            "TRUE",
            "True",
        ),
        ("k,y\n" + "1,a\n2,a\nother,a\n" * 5, "1.0", "1"),
        ("k,y\n1,a\n2,a\n10,a\n", "01", 1),
    ],
)
def test_a_test_file_follows_the_spelling_of_training(train, test, expected):
    assert load(train, test=f"k,y\n{test},a\n").X.k.iloc[-1] == expected


@pytest.mark.parametrize("label", ["+1", "1.000000000000000000e+00"])
def test_spellings_of_a_numeric_label(label):
    assert load("x,y\n1,1\n2,0\n", test=f"x,y\n3,{label}\n").y.tolist() == ["1", "0", "1"]


def test_leading_zeros_among_numbers():
    assert "leading zero" in load("icd,y\n038.9,a\n008.45,b\n").warnings[0]
    orange = "hour\ty\nc\td\n\tclass\n00\ta\n11\tb\n"
    assert load(orange, "t.tab").X.hour.tolist() == [0, 11]
    assert values(load(orange, "t.tab", nominal="hour").X.hour) == ["00", "11"]
