"""The look of plots, and turning one into PNG or PDF."""

import io
import math
import warnings
from typing import Any

from nnn_cli.report.document import Picture, printable

# Okabe and Ito's colours. Markers and dashes vary with them, for print in grey.
_COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000")
_MARKERS = "os^Dv<>PX"
_DASHES = ("-", "--", "-.", ":")
GREY = "#777777"
_STYLE: Any = {
    "font.size": 9,
    "axes.titlesize": 10,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.grid": True,
    "axes.axisbelow": True,
    "axes.formatter.useoffset": False,
    "grid.color": "#e8e8e8",
    "legend.frameon": False,
    "lines.markersize": 4.5,
    "pdf.fonttype": 42,
}


def look(place: int) -> dict[str, str]:
    return {
        "color": _COLOURS[place % len(_COLOURS)],
        "marker": _MARKERS[place % len(_MARKERS)],
        "linestyle": _DASHES[place % len(_DASHES)],
    }


def plain(text: object) -> str:
    """matplotlib takes $ for mathematics, and hides a label that starts with an underscore."""
    shown = printable(str(text)).replace("$", r"\$")
    return f" {shown}" if shown.startswith("_") else shown


def panels(figure: Any, n: int, across: int) -> list[Any]:
    across = min(n, across)
    return [figure.add_subplot(math.ceil(n / across), across, place + 1) for place in range(n)]


def legend(figure: Any, across: int = 4) -> None:
    """One legend for all panels, below them."""
    entries = {
        label: handle
        for axes in figure.axes
        for handle, label in zip(*axes.get_legend_handles_labels(), strict=True)
    }
    across = max(1, min(across, 95 // (6 + max(map(len, entries), default=0))))
    figure.legend(entries.values(), entries, loc="outside lower center", ncols=across)


def log_scale(axes: Any, which: str) -> None:
    """With plain numbers as ticks, also over less than a decade."""
    from matplotlib import ticker

    axes.set(**{f"{which}scale": "log"})
    axis = getattr(axes, f"{which}axis")
    low, high = axis.get_view_interval()
    decades = math.log10(high / low)
    if decades < 0.7:
        axis.set_major_locator(ticker.MaxNLocator(5))
    elif decades < 2.2:
        axis.set_major_locator(ticker.LogLocator(subs=(1, 2, 5)))
    if decades < 7:
        axis.set_major_formatter(
            lambda value, _: f"{value:,.0f}" if value >= 1000 else f"{value:g}"
        )
    axis.set_minor_formatter(ticker.NullFormatter())


def render(picture: Picture) -> dict[str, bytes]:
    """The PNG and the PDF, without dates, so that the same results give the same bytes."""
    from matplotlib import style
    from matplotlib.figure import Figure

    files = {}
    with style.context(["default", _STYLE]), warnings.catch_warnings(action="ignore"):
        figure = Figure(figsize=picture.size, layout="constrained")
        picture.draw(figure)
        leaks = any(note.startswith("Leaks") for note in picture.notes)
        figure.suptitle(plain(picture.title) + " (leaks test labels)" * leaks, wrap=True)
        for suffix, metadata in (("png", {"Software": None}), ("pdf", {"CreationDate": None})):
            figure.savefig(out := io.BytesIO(), format=suffix, dpi=130, metadata=metadata)
            files[suffix] = out.getvalue()
    return files
