"""Matplotlib figures as SVG: the same bytes every time, and legible on light and dark pages."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import matplotlib as mpl
from matplotlib.figure import Figure
from matplotlib.layout_engine import TightLayoutEngine
from matplotlib.ticker import FuncFormatter, LogLocator, NullLocator

INK = "#7a7f87"
COLOURS = ("#2f7ed8", "#d9730d", "#2a9d6f", "#c2479b", "#8a6fdf", "#b59b12", "#d64545", "#1fa3b8")
MARKERS = "osD^vP<>X*"
STYLE = {
    "svg.hashsalt": "ciphermatrix",
    "svg.fonttype": "none",
    "text.parse_math": False,
    "font.size": 9.5,
    "font.family": "sans-serif",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.grid": True,
    "axes.axisbelow": True,
    "grid.color": INK,
    "grid.alpha": 0.2,
    "legend.frameon": False,
    **dict.fromkeys(
        ("text.color", "axes.labelcolor", "axes.edgecolor", "xtick.color", "ytick.color"), INK
    ),
}


@dataclass
class Plot:
    """What a template needs to show a plot."""

    path: str
    description: str


def series_style(index: int) -> dict[str, Any]:
    """Series differ in marker as well as in colour."""
    return {"color": COLOURS[index % len(COLOURS)], "marker": MARKERS[index % len(MARKERS)]}


def log_scale(axes: Any, *which: str) -> None:
    for name in which:
        axes.set(**{f"{name}scale": "log"})
        axis = getattr(axes, f"{name}axis")
        low, high = axis.get_view_interval()
        axis.set_major_locator(LogLocator(subs=(1, 2, 5) if high / low < 300 else (1,)))
        axis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:,.10g}"))
        # Unlabelled ticks would be half the cost of a plot.
        axis.set_minor_locator(NullLocator())


@contextmanager
def drawing(svg: io.BytesIO, size: tuple[float, float], panels: int) -> Iterator[Any]:
    with mpl.rc_context(STYLE):
        figure = Figure(figsize=size)
        yield figure.subplots(1, panels, sharey=True)
        # An engine that belonged to the figure would have it drawn twice.
        TightLayoutEngine().execute(figure)
        figure.savefig(svg, format="svg", transparent=True, metadata=_NO_METADATA)


_NO_METADATA = dict.fromkeys(("Date", "Creator", "Format", "Type"))
