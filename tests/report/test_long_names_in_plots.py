"""A long name neither leaves its plot nor covers another."""

from itertools import combinations

from helpers import patients
from hypothesis import given
from hypothesis import strategies as st

import nnn_cli
from nnn_cli.report.canvas import name_label

MODELS = [
    "sklearn.discriminant_analysis.LinearDiscriminantAnalysis(solver='lsqr', shrinkage=0.25)",
    "sklearn.neighbors.KNeighborsClassifier(n_neighbors=15)",
    "nb",
]
SETS = ["patients_of_the_northern_teaching_hospital_2019_to_2024", "x" * 40]


def names_in(figure):
    texts = [*figure.texts, *(text for legend in figure.legends for text in legend.get_texts())]
    for axes in figure.axes:
        low, high = sorted(axes.get_ylim())
        ticks = [one for one in axes.get_yticklabels() if low <= one.get_position()[1] <= high]
        texts += [axes.title, *axes.texts, *ticks]
    return [text for text in texts if text.get_text()]


def test_no_name_is_cut_off_or_overprinted():
    tables = {name: patients(seed=seed) for seed, name in enumerate(SETS)}
    for datasets in (tables, {SETS[0]: tables[SETS[0]]}):
        for plot, figure in nnn_cli.compare(datasets, MODELS, runs=1).figures.items():
            boxes = [(text.get_text(), text.get_window_extent()) for text in names_in(figure)]
            for name, box in boxes:
                assert box.x0 >= 0 and box.x1 <= figure.bbox.x1, (plot, name)
            for (a, first), (b, second) in combinations(boxes, 2):
                assert not first.overlaps(second), (plot, a, b)


@given(st.text("abXY.(-, 1", max_size=90), st.integers(5, 30))
def test_a_label_keeps_every_character_within_its_width(name, width):
    lines = name_label(name, width).split("\n")
    assert max(map(len, lines)) <= width
    assert "".join(lines).replace(" ", "") == name.replace(" ", "")


def test_a_name_breaks_between_its_words_only_if_it_must():
    assert name_label("HistGradientBoostingClassifier", 22) == "HistGradientBoosting\nClassifier"
    assert name_label("northern_teaching_hospital", 20) == "northern_teaching_\nhospital"
    assert name_label("tested on dna_small", 15) == "tested on\ndna_small"
