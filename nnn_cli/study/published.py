"""A paper's figures, and the one rule by which they are found."""

from collections.abc import Mapping

PUBLISHED = "published"  # stands where the name of one of our experiments would
Figures = dict[str, dict[str, float | None]]  # by data set, then model


class Published:
    """The letter case of a data set's name does not matter."""

    def __init__(self, by_measure: Mapping[str, Figures]) -> None:
        self._rows = {
            (measure, dataset.casefold()): row
            for measure, figures in by_measure.items()
            for dataset, row in figures.items()
        }
        names = {name.casefold(): name for figures in by_measure.values() for name in figures}
        self.datasets = list(names.values())
        labels = (label for row in self._rows.values() for label in row)
        self.labels = {f"{PUBLISHED}/{label}": label for label in labels}  # by full name

    def figure(self, measure: str, dataset: str, label: str) -> float | None:
        return self._rows.get((measure, dataset.casefold()), {}).get(label)
