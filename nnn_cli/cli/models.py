"""The command that lists and describes models."""

from dataclasses import asdict
from typing import Annotated

import typer

from nnn_cli.cli.console import Display
from nnn_cli.cli.options import Common, grouped


@grouped
def models(
    *,
    name: Annotated[str | None, typer.Argument(help="A short name, or any other model.")] = None,
    common: Common,
    display: Display,
) -> None:
    """List the models' short names, or describe one with its arguments and search space."""
    from nnn_cli.cli.output import record_table, show
    from nnn_cli.learners.about import ABOUT

    if name is None:
        listed = [{"name": key, "summary": one.summary} for key, one in ABOUT.items()]
        table = record_table("Models", listed, {"name": "Name", "summary": "Model"})
        table.notes = [
            "`nnn models NAME` describes one. --model also takes an import path, such as "
            "'sklearn.svm.SVC(C=10)', or a class of yours, as my.py:Model."
        ]
        return show(common.format, listed, listed, [table])
    from nnn_cli.api.models import describe_model

    facts, tables, records = describe_model(name), [], []
    for title, heading, values in (
        ("Search space", "Values", facts.search),
        ("Arguments", "Default", facts.arguments),
    ):
        rows = [{"argument": key, "value": value} for key, value in values.items()]
        tables += (
            [record_table(title, rows, {"argument": "Argument", "value": heading})] if rows else []
        )
        records += rows
    notes = [f"{name}: {facts.description}. It gets {facts.input}."]
    show(common.format, asdict(facts), records, tables, notes)
