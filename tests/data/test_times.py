"""A column of times is read in its true order, or refused with the option that would read it."""

import io
import shlex

import numpy as np
import pandas as pd
import pytest
from helpers import TESTS

import nnn_cli
from nnn_cli import InputError

INPUTS = TESTS / "inputs"
DAYS = pd.date_range("1998-11-15", periods=40, freq="37D")


def read(cells, **options):
    pd.DataFrame(
        {"when": cells, "x": range(len(cells)), "y": ["a", "b"] * (len(cells) // 2)}
    ).to_csv("t.csv", index=False)
    return nnn_cli.load_dataset("t.csv", time="when", **options).times.tolist()


def advised(error):
    return [
        shlex.split(part)[0].rstrip(".,") for part in str(error.value).split("--time-format ")[1:]
    ]


@pytest.mark.parametrize(
    "form", ["%Y-%m-%d", "%Y%m%d", "%d/%m/%Y", "%m/%d/%Y", "%d %B %Y", "%Y/%m/%d %H:%M", "%Y%m"]
)
def test_an_unambiguous_format_needs_no_option(form):
    assert read(DAYS.strftime(form)) == list(range(40))


@pytest.mark.parametrize(
    "form",
    [
        *["%d%m%y", "%m%d%y", "%y%m%d", "%m%Y", "%m.%y", "%m.%Y", "%d%m%Y", "%y-%b-%d", "%b-%y"],
        *["%G-W%V", "%YM%m", "%d%b%Y:%H:%M:%S", "%Y年%m月%d日", "%d/%m/%y"],
    ],
)
def test_any_other_is_refused_with_the_format_that_reads_it(form):
    with pytest.raises(InputError) as error:
        read(DAYS.strftime(form))
    assert form in advised(error)
    assert read(DAYS.strftime(form), time_format=form) == list(range(40))


@pytest.mark.parametrize(
    ("cells", "form"),
    [
        ([f"{year}{week}" for year in (2019, 2020) for week in (2, 9, 10, 40)], "%G%V"),
        ([f"{year}.{week}" for year in (2019, 2020) for week in (2, 9, 11, 41)], "%G.%V"),
        ([f"Q{quarter} {year}" for year in (2014, 2015) for quarter in range(1, 5)], "Q%m %Y"),
        ([f"{year} Q{quarter}" for year in (2014, 2015) for quarter in range(1, 5)], "%Y Q%m"),
        ([11521, 20721, 110221, 122421, 10522, 30122, 70123, 120123], "%m%d%y"),
    ],
)
def test_weeks_quarters_and_dates_that_lost_a_zero(cells, form):
    with pytest.raises(InputError) as error:
        read(cells)
    assert form in advised(error)
    assert read(cells, time_format=form) == list(range(8))


@pytest.mark.parametrize(
    "cells", [np.arange(1, 1001), np.arange(1990, 2030), np.arange(44190, 44290), np.arange(40) / 8]
)
def test_plain_numbers_are_in_their_own_order(cells):
    assert read(cells) == list(range(len(cells)))


def test_numbers_that_could_be_dates_are_numbers_on_request():
    assert read([120121, 10122, 20122, 30122], numeric="when") == [3, 0, 1, 2]


@pytest.mark.parametrize("zone", ["GMT{}00", "UTC{}:00", "{}:00"])
def test_offsets_have_their_sign(zone):
    moments = pd.date_range("2024-05-06 12:00", periods=8, freq="30min")
    cells = [
        f"{moment + pd.Timedelta(hours=hours):%Y-%m-%d %H:%M:%S} {zone.format(f'{hours:+03d}')}"
        for moment, hours in zip(moments, [2, -4] * 4, strict=True)
    ]
    assert read(cells) == list(range(8))


@pytest.mark.parametrize("how", ["frame", "pair", "loaded"])
def test_an_ordered_categorical_keeps_its_order(how):
    order = [10, 11, 12, 1, 2, 3]
    months = pd.Categorical(np.repeat(order, 10), order, ordered=True)
    frame = pd.DataFrame({"month": months, "x": range(60), "y": ["a", "b"] * 30})
    data = {"frame": frame, "pair": (frame[["month", "x"]], frame.y)}.get(how)
    report = nnn_cli.compare(
        {"d": nnn_cli.load_dataset(frame) if data is None else data},
        "majority",
        time="month",
        holdout=1 / 3,
        jobs=1,
    )
    assert report.predictions.row.tolist() == list(range(41, 61))


@pytest.mark.parametrize(
    ("file", "column", "refusal", "form"),
    [
        ("years_two_digit.csv", "enrolled", "century", None),
        ("dates_half_swapped.xlsx", "date", "swapped day and month", None),
        ("dates_six_digits.csv", "date", "--time-format %m%d%y", "%m%d%y"),
        ("month_year.csv", "month", "--time-format %b-%y", "%b-%y"),
        ("gmt_offsets.csv", "sent", None, None),
    ],
)
def test_files_as_people_save_them(nnn, file, column, refusal, form):
    command = ["folds", "--dataset", INPUTS / file, "--time", column, "--holdout", 0.25]
    if refusal:
        assert refusal in nnn(*command, code=2).err
    if form or not refusal:
        folds = pd.read_csv(io.StringIO(nnn(*command, *["--time-format", form] * bool(form)).out))
        assert folds.row[folds.role == "test"].tolist() == list(range(31, 41))


def test_a_format_that_does_not_fit_or_has_no_column():
    with pytest.raises(InputError, match=r"line 2.*not in the format '%Y'.*%d/%m/%Y"):
        read(DAYS.strftime("%d/%m/%Y"), time_format="%Y")
    with pytest.raises(InputError, match="no format of strptime"):
        read(DAYS.strftime("%d/%m/%Y"), time_format="%Q")
    with pytest.raises(InputError, match="century"):
        nnn_cli.load_dataset(
            INPUTS / "years_two_digit.csv", time="enrolled", time_format="%d/%m/%y"
        )
    with pytest.raises(InputError, match="--time names"):
        nnn_cli.load_dataset("t.csv", time_format="%Y")
