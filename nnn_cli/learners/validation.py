"""What a saved model says of how it was validated."""

from pydantic import Field

from nnn_cli.schema import Record


class Figure(Record):
    value: float
    low: float | None = None  # of its 95% confidence interval
    high: float | None = None
    text: str


class Validation(Record):
    dataset: str
    model: str
    design: str
    figures: dict[str, Figure]  # by measure, the leading one first
    versions: dict[str, str]
    n_rows: int = Field(ge=1)  # of the final fit
    settings: dict[str, str] = {}  # that tuning chose in the final fit

    def __str__(self) -> str:
        found = next((f": {figure.text}" for figure in self.figures.values()), "")
        return f"{self.model} was validated on {self.dataset} in {self.design}{found}."
