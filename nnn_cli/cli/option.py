"""Declaring one option."""

from typing import Any

from typer import Option


def option(
    text: str, metavar: str | None = None, *names: str, panel: str | None = None, **more: Any
) -> Any:
    return Option(
        *names, help=text, metavar=metavar, rich_help_panel=panel, show_default=False, **more
    )
