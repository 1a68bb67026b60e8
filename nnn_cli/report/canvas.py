"""The look of plots, and turning one into PNG or PDF."""

import io
import math
import warnings
from collections.abc import Sequence
from textwrap import fill
from typing import TYPE_CHECKING, Any, Literal

from nnn_cli.report.document import LEAK_LABEL, Picture, printable
from nnn_cli.report.seams import wrapped

if TYPE_CHECKING:
    from matplotlib.artist import Artist
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

# Okabe and Ito's colours. Markers and dashes vary with them, for print in grey.
_COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000")
# In a journal's column of 3.25 inches, a plot this wide keeps its 9-point text above 7 points.
WIDTH = 4.1
_DPI = 170
_LINE = 0.17  # inches, of a line of text
GREY = "#777777"
_MARKERS = "os^Dv<>PX"
_DASHES = ("-", "--", "-.", ":")
_LEGEND_WIDTH = 14  # characters an inch
_STYLE: Any = {
    "font.size": 9,
    "axes.titlesize": 9,
    "axes.titley": 1.0,  # or every drawing measures all ticks, to lift the title above them
    "figure.titlesize": 10,
    "figure.labelsize": 9,
    "axes.prop_cycle": f"cycler(color={list(_COLOURS)})",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.grid": True,
    "axes.axisbelow": True,
    "axes.formatter.useoffset": False,
    "grid.color": "#e8e8e8",
    "legend.frameon": False,
    "legend.columnspacing": 1.2,
    "lines.markersize": 4.5,
    "pdf.fonttype": 42,
}


def colour(place: int) -> Any:
    from matplotlib import rcParams

    colours = rcParams["axes.prop_cycle"].by_key().get("color", _COLOURS)
    return colours[place % len(colours)]


def look(place: int, **changes: object) -> dict[str, Any]:
    """The keyword arguments that tell one model's line from the others."""
    return {
        "color": colour(place),
        "marker": _MARKERS[place % len(_MARKERS)],
        "linestyle": _DASHES[place % len(_DASHES)],
        **changes,
    }


def plain(text: object) -> str:
    """matplotlib takes $ for mathematics, and hides a label that starts with an underscore."""
    shown = printable(str(text)).replace("$", r"\$")
    return f" {shown}" if shown.startswith("_") else shown


def name_label(text: str, width: int = 22) -> str:
    """A long name takes several lines, so that it leaves room for the plot."""
    return "\n".join(map(plain, wrapped(text, width).split("\n")))


def name_panel(axes: "Axes", name: str) -> None:
    """Its title is as wide as the panels beside it allow."""
    grid = axes.get_gridspec()
    axes.set_title(name_label(name, 28 if grid is None or grid.ncols == 1 else 14))


def rows_height(labels: Sequence[str]) -> float:
    """The inches for evenly spaced rows, each of which has room for the tallest label."""
    return len(labels) * _LINE * max((len(label.splitlines()) for label in labels), default=0)


def panels(figure: "Figure", n: int, across: int = 2) -> list["Axes"]:
    across = min(n, across)
    return [figure.add_subplot(math.ceil(n / across), across, place + 1) for place in range(n)]


def grid_height(n: int, n_entries: int = 0) -> float:
    """The inches for `n` panels, with a title and so many entries in a legend."""
    return 0.4 + 0.12 * n_entries + (3.1 if n == 1 else 1.8 * math.ceil(n / 2))


def legend(figure: "Figure") -> None:
    """One legend for all panels, below them."""
    entries: dict[str, Artist] = {}
    for axes in figure.axes:
        handles, labels = axes.get_legend_handles_labels()
        entries.update(zip((wrapped(label, 44) for label in labels), handles, strict=True))
    widest = 8 + max(map(len, entries), default=0)
    n_columns = max(1, min(5, int(_LEGEND_WIDTH * figure.get_figwidth()) // widest))
    figure.legend(entries.values(), entries.keys(), loc="outside lower center", ncols=n_columns)


def _tick_text(value: float, _: float) -> str:
    return f"{value:,.0f}" if value >= 1000 else f"{value:g}"


def log_scale(axes: "Axes", which: Literal["x", "y"]) -> None:
    """With plain numbers as ticks, also over less than a decade."""
    from matplotlib import ticker

    axes.set(**{f"{which}scale": "log"})
    axis = axes.xaxis if which == "x" else axes.yaxis
    low, high = axis.get_view_interval()
    decades = math.log10(high / low)
    if decades < 0.7:
        axis.set_major_locator(ticker.MaxNLocator(5))
    elif decades < 2.2:
        axis.set_major_locator(ticker.LogLocator(subs=(1, 2, 5)))
    if decades < 7:
        axis.set_major_formatter(_tick_text)
    axis.set_minor_formatter(ticker.NullFormatter())


def _n_wrapped_lines(figure: "Figure", title: str) -> int:
    """Those that long names add above and below the panels."""
    n_rows = max(
        (spec.get_geometry()[0] for axes in figure.axes if (spec := axes.get_subplotspec())),
        default=0,
    )
    of_panels = max((axes.get_title().count("\n") for axes in figure.axes), default=0)
    entries = [entry.get_text() for legend in figure.legends for entry in legend.get_texts()]
    return n_rows * of_panels + "".join([title, *entries]).count("\n")


def _drawn(picture: Picture) -> "Figure":
    from matplotlib.figure import Figure

    title = f"{picture.title} ({LEAK_LABEL})" if picture.leak else picture.title
    figure = Figure(figsize=(WIDTH, picture.height), layout="constrained")
    picture.draw(figure)
    title = name_label(title, 50)
    figure.suptitle(f"{title}\n{fill(picture.bars, 54)}".strip("\n"))
    figure.set_figheight(picture.height + _LINE * _n_wrapped_lines(figure, title))
    return figure


def figure_of(picture: Picture) -> "Figure":
    """In our style, but for the settings that the user has changed."""
    import matplotlib as mpl

    ours = {key: v for key, v in _STYLE.items() if mpl.rcParams[key] == mpl.rcParamsDefault[key]}
    if "font.size" not in ours:  # the other sizes then follow hers
        ours = {key: v for key, v in ours.items() if not key.endswith(("titlesize", "labelsize"))}
    with mpl.rc_context(ours), warnings.catch_warnings(action="ignore"):
        figure = _drawn(picture)
        figure.draw_without_rendering()  # ticks take their style when they are first drawn
    return figure


def render(picture: Picture) -> dict[str, bytes]:
    """The PNG and the PDF, without dates, so that the same results give the same bytes."""
    from matplotlib import style

    files, warning = {}, printable(" ".join(map(str, picture.warnings))) or None
    with style.context(["default", _STYLE]), warnings.catch_warnings(action="ignore"):
        figure = _drawn(picture)
        figure.set_dpi(_DPI)
        if layout := figure.get_layout_engine():  # once, where saving would also draw it twice
            layout.execute(figure)
            figure.set_layout_engine(None)
        for suffix, metadata in {
            "png": {"Software": None, "Warning": warning},
            "pdf": {"CreationDate": None, "Subject": warning},
        }.items():
            file = io.BytesIO()
            figure.savefig(file, format=suffix, dpi=_DPI, metadata=metadata)
            files[suffix] = file.getvalue()
    return files
