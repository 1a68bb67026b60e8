"""No figure of the report's page is out of reach: on a phone, on a laptop or on paper."""

import io
import shutil
from pathlib import Path

import pytest
import yaml
from helpers import cohort, patients
from matplotlib.image import imread

from nnn_cli.api.studies import BUILT_IN

CHROMIUM = next(
    filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
)
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs Chromium on the path")
PHONE, LAPTOP = 390, 1280
A4 = 680  # pixels between the margins. Chromium shrinks a page that is any wider.
LONG_NAME = (
    "sklearn.discriminant_analysis.LinearDiscriminantAnalysis(solver='lsqr', shrinkage=0.25)"
)

# Scrolls to each cell. It is in reach if it is then whole, and beside its keys.
OUT_OF_REACH = """() => [...document.querySelectorAll(".scroll")].flatMap((box) =>
  [...box.querySelectorAll("tbody tr:first-child, tbody tr:last-child")].flatMap((row) =>
    [...row.querySelectorAll("td:not(.key)")].filter((cell) => {
      box.scrollLeft += cell.getBoundingClientRect().right - box.getBoundingClientRect().right;
      let edge = 0;
      for (const one of [...row.querySelectorAll(".key"), cell]) {
        const { left, right } = one.getBoundingClientRect();
        if (left < edge - 1 || right > innerWidth) return true;
        edge = right;
      }
    }).map((cell) => cell.textContent)))"""
# Each figure with the name of its row and its column's heading, of those that are shown.
FIGURES = """() => [...document.querySelectorAll("td.number:not(.key)")]
  .filter((cell) => cell.checkVisibility())
  .map((cell) => [
    cell.parentElement.cells[0].textContent,
    cell.closest("table").querySelector("thead tr:last-child").cells[cell.cellIndex].textContent,
    cell.textContent,
  ]).sort()"""
SMALLEST_POINTS = """() => Math.min(...[...document.querySelectorAll("td, th, p")]
  .map((one) => 0.75 * parseFloat(getComputedStyle(one).fontSize)))"""


def table1(nnn):
    study = yaml.safe_load(BUILT_IN["table1"].read_text(encoding="utf-8"))
    study["quick"] = {"runs": 1, "datasets": ["dna_small", "soybean"]}
    Path("table1.yaml").write_text(yaml.safe_dump(study, sort_keys=False))
    nnn("reproduce", "table1.yaml", "--quick")
    return "table1-quick"


def clinical(nnn):
    cohort().to_csv("cohort.csv", index=False)
    measures = ["log_loss", "auc", "sensitivity", "specificity", "calibration_slope"]
    words = "train cohort.csv --positive ill --threshold 0.2 --explain --by ward --runs 1"
    nnn(*words.split(), "--model=logistic(penalty=None)", *(f"--metric={m}" for m in measures))
    return "train"


def long_labels(nnn):
    files = ["patients_of_the_northern_teaching_hospital_2019_to_2024.csv", "b.csv"]
    for seed, file in enumerate(files):
        patients(seed=seed).to_csv(file, index=False)
    models = [LONG_NAME, "sklearn.neighbors.KNeighborsClassifier(n_neighbors=15)", "nb"]
    nnn("compare", *files, "--runs", 1, *(f"--model={one}" for one in models))
    return "compare"


def nineteen_classes(nnn):
    nnn("compare", "soybean", "--model", "nb", "--model", LONG_NAME)
    return "compare"


@pytest.fixture
def page():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        yield browser.new_page(offline=True)
        browser.close()


def show(page, width):
    page.set_viewport_size({"width": width, "height": 800})
    assert page.evaluate("document.documentElement.scrollWidth") <= width


def has_a_shade(box):
    """At its right edge, beside the headings."""
    red, _, blue = imread(io.BytesIO(box.screenshot()))[4, -2, :3]
    return blue - red > 0.1


def scrolls(box):
    return box.evaluate("box => box.scrollWidth > box.clientWidth")


@pytest.mark.parametrize("study", [table1, clinical, long_labels, nineteen_classes])
def test_every_figure_is_in_reach(nnn, page, study):
    name = study(nnn)
    nnn("report", name)
    page.goto(Path("results", name, "report.html").resolve().as_uri())
    downloads = page.eval_on_selector_all("a[download]", "links => links.map(a => a.download)")
    assert len(downloads) == len(set(downloads)) > 4
    main_table = page.locator(".scroll").first
    for claims in page.locator("#verdicts").all():
        assert main_table.bounding_box()["y"] < claims.bounding_box()["y"]
    assert not page.locator("details :is(#notes, .answer, .caution)").count()
    page.eval_on_selector_all("details", "all => all.forEach(one => one.open = true)")

    show(page, LAPTOP)
    assert not scrolls(main_table)
    assert not has_a_shade(main_table)
    assert page.evaluate(OUT_OF_REACH) == []
    on_screen = page.evaluate(FIGURES)

    show(page, PHONE)
    wide = next(filter(scrolls, page.locator(".scroll").all()))
    wide.evaluate("box => box.scrollLeft = 0")
    assert has_a_shade(wide)
    assert page.evaluate(OUT_OF_REACH) == []

    page.emulate_media(media="print")
    show(page, A4)
    assert page.evaluate(FIGURES) == on_screen
    assert page.evaluate(SMALLEST_POINTS) >= 7.99
