"""Tables as R, survey tools, laboratories and spreadsheets export them."""

from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow
import pyarrow.parquet
import pytest
from helpers import TESTS

from nnn_cli import InputError, load_dataset

INPUTS = TESTS / "inputs"


def loaded(text, **options):
    Path("t.csv").write_text(text)
    return load_dataset("t.csv", **options)


@pytest.mark.parametrize("separator", ",; \t")
def test_rs_bare_na_is_missing_in_the_target_too(separator):
    rows = ['"v","y"', 'NA,"a"', '"NA","b"', '"x,NA,z",NA', '"EU","a"', '"x,NA,z","b"']
    text = "\n".join(row.replace(",", separator) for row in rows)
    data = loaded(text, separator=separator)
    assert list(data.y) == list("abab") and data.n_unlabelled == 1
    assert data.X.v.isna()[0] and list(data.X.v[1:]) == [
        "NA",
        "EU",
        "x,NA,z".replace(",", separator),
    ]


def test_na_stays_a_value_where_text_is_not_always_quoted():
    data = loaded('v,w,y\nNA,"a, b",yes\nEU,c,no\nNA,c,yes\n')
    assert list(data.X.v) == ["NA", "EU", "NA"]


@pytest.mark.parametrize("skip", [0, 1])
def test_the_three_headers_of_qualtrics(skip):
    data = load_dataset(INPUTS / "qualtrics.csv", skip=skip)
    assert len(data.y) == 90 and data.y.name == ["Q3", "Would you come again?"][skip]


def test_the_cure_for_any_three_headers_works():
    text = "a,b,y\nage,mass,class\nyears,kg,word\n" + "".join(f"{n},{n}.5,x\n" for n in range(40))
    with pytest.raises(InputError, match="--skip 2"):
        loaded(text)
    assert len(loaded(text, skip=2).y) == 40


def test_ticked_boxes_are_not_taken_for_decimal_commas():
    with pytest.raises(InputError, match="--nominal Q5"):
        load_dataset(INPUTS / "ticked_boxes.csv")
    assert "1,3" in load_dataset(INPUTS / "ticked_boxes.csv", nominal="Q5").X.Q5.cat.categories
    assert 1.3 in set(load_dataset(INPUTS / "ticked_boxes.csv", numeric="Q5").X.Q5)
    assert list(loaded("v;y\n1,5;a\n2,5;b\n").X.v) == [1.5, 2.5]


def test_limits_among_measurements_stay_numeric_by_the_cure():
    with pytest.raises(InputError, match="--numeric crp"):
        load_dataset(INPUTS / "assay_limits.csv")
    expected = pd.read_csv(INPUTS / "assay_limits.csv").crp.str.lstrip("<>").astype(float)
    assert list(load_dataset(INPUTS / "assay_limits.csv", numeric="crp").X.crp) == list(expected)


def test_a_week_before_its_year_is_not_sorted_as_a_number():
    with pytest.raises(InputError, match=r"--time-format %V\.%G"):
        load_dataset(INPUTS / "week_year.csv", time="week")
    times = load_dataset(INPUTS / "week_year.csv", time="week", time_format="%V.%G").times
    assert list(times) == list(range(40))


@pytest.mark.parametrize(
    ("form", "weeks"), [("%Y-%W", "00 01"), ("%Y-%U", "00 01"), ("%Y-%V", "01 02")]
)
def test_a_format_of_weeks_needs_no_day(form, weeks):
    first, second = weeks.split()
    text = f"t,x,y\n2021-{second},1,a\n2020-51,2,b\n2021-{first},3,a\n"
    assert list(loaded(text, time="t", time_format=form).times) == [2, 0, 1]


def test_every_reading_of_six_digits_is_offered():
    with pytest.raises(InputError, match="%y%m%d"):
        loaded("t,x,y\n210115,1,a\n210201,2,b\n220110,3,a\n", time="t")


def test_an_ordered_arrow_dictionary_keeps_its_order():
    stages = pyarrow.DictionaryArray.from_arrays(
        [2, 0, 1], ["start", "middle", "end"], ordered=True
    )
    table = pyarrow.table({"t": stages, "x": [1.0, 2, 3], "y": list("aba")})
    pyarrow.parquet.write_table(table, "t.parquet")
    for source in ("t.parquet", table, table.to_pandas(types_mapper=pd.ArrowDtype)):
        assert list(load_dataset(source, time="t").times) == [2, 0, 1]


def test_a_workbooks_percentages_are_those_of_its_csv():
    shown = 100 * pd.read_excel(INPUTS / "percent_new.xlsx").stained
    np.testing.assert_allclose(load_dataset(INPUTS / "percent_new.xlsx").X.stained, shown)


def test_na_among_labels_that_are_not_quoted_is_a_class_with_a_warning():
    data = loaded("x,y\n1,NA\n2,EU\n3,NA\n")
    assert data.classes == ["EU", "NA"] and "--missing NA" in data.warnings[0]
