"""What a report can say of a model."""

from nnn_cli.schema import Record


class Account(Record):
    model: str  # completes "The model was ..."
    settings: str = ""  # those that are not its defaults
    # Each completes "We chose ...". None where it is not known whether it was tuned.
    tuning: list[str] | None = None
    has_users_code: bool = False  # which may do anything
    references: list[str] = []  # keys of the report's bibliography

    @property
    def with_settings(self) -> str:
        return f"{self.model}, with {self.settings}" if self.settings else self.model

    def __str__(self) -> str:
        return ", choosing ".join([self.with_settings, *(self.tuning or ())])
