"""The look that all figures share."""

import io
import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import matplotlib.style
import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, MaxNLocator

from baldwin_lab.batch.analysis.intervals import Array
from baldwin_lab.batch.plots.colours import GREY, tint
from baldwin_lab.batch.plots.fonts import families_for
from baldwin_lab.batch.plots.looks import Look
from baldwin_lab.model.columns import COLUMNS
from baldwin_lab.model.parameters.schema import Parameters

MAX_CHANGE_MARKS = 60
WORLD_CHANGE = "change of the world"
MARKERS_ON_A_LINE = 6
GOLDEN = 0.618034  # its multiples spread evenly between whole numbers

_STYLE: dict[Any, Any] = {
    "font.size": 9,
    "axes.titlesize": 9,
    "axes.titley": 1.0,  # a fixed place saves measuring every tick label
    "figure.labelsize": 10,
    "figure.titlesize": 11,
    "axes.formatter.useoffset": False,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
    "legend.handlelength": 2.6,
    "hatch.linewidth": 0.5,
    "lines.linewidth": 1.4,
    "text.parse_math": False,  # a $ in a user's name is a $
    "savefig.dpi": 130,
}


@contextmanager
def style(text: str = "") -> Iterator[None]:
    """`text` is what a user wrote for the figure, which may need other fonts."""
    families = families_for(text)
    # Type 3 can hold any font's outlines, and TrueType stays text that an editor can change.
    fonts: dict[Any, Any] = {"font.family": families, "pdf.fonttype": 3 if families[1:] else 42}
    with matplotlib.style.context(_STYLE | fonts, after_reset=True):
        yield


def grid(count: int, columns: int, share_y: bool = True) -> tuple[Figure, list[Axes]]:
    """A figure of `count` panels."""
    rows = math.ceil(count / columns)
    size = (max(7.5, 2.9 * columns + 0.6), max(4.2, 2.1 * rows + 1.2))
    figure = Figure(figsize=size, layout="constrained")
    panels = list(figure.subplots(rows, columns, squeeze=False, sharey=share_y).flat)
    for spare in panels[count:]:
        spare.remove()
    return figure, panels[:count]


def label(figure: Figure, panels: Sequence[Axes], title: str, x: str, y: str) -> None:
    """Title a grid, name its axes along its edges, and put one legend below it."""
    figure.suptitle(title, wrap=True)
    columns = sum(panel.get_subplotspec().is_first_row() for panel in panels)  # type: ignore[union-attr]
    for panel in panels[-columns:]:
        panel.set_xlabel(x)
    if len(panels) > columns:
        figure.supylabel(y)
    else:
        panels[0].set_ylabel(y)
    entries = {
        text: handle
        for panel in panels
        for handle, text in zip(*panel.get_legend_handles_labels(), strict=True)
    }
    if entries:
        across = _legend_columns(list(entries), figure.get_figwidth())
        rows = math.ceil(len(entries) / across)
        figure.legend(entries.values(), entries, loc="outside lower center", ncols=across)
        figure.set_figheight(figure.get_figheight() + 0.2 * max(0, rows - 2))


def _legend_columns(names: list[str], inches: float) -> int:
    """As many as give the fewest rows that fit."""
    letters = [len(name) + 10 for name in names]  # with the sample of its line, and a gap
    for rows in range(1, len(names)):
        across = math.ceil(len(names) / rows)
        if sum(map(max, np.array_split(letters, across))) <= 13.5 * inches:
            return across
    return 1


def possible(statistic: str, p: Parameters) -> tuple[float, float]:
    """The range of a statistic. With few runs an interval can reach far beyond it."""
    if statistic == "innate_fitness":
        return p.evaluator.score_range(p.genome_length)
    learners = [name for name in p.learners if p.rivals]
    if statistic in [f"fitness_{name}" for name in learners] or (
        statistic in COLUMNS and statistic.endswith("fitness")
    ):
        return p.fitness_range
    if statistic in [f"share_{name}" for name in learners]:
        return (0, 1)
    if statistic not in COLUMNS:
        return (-math.inf, math.inf)
    return (0, 1) if COLUMNS[statistic].startswith("Share") else (0, p.genome_length)


def log_scale(panel: Axes) -> None:
    panel.set_xscale("log")
    low, high = panel.get_xlim()
    panel.xaxis.set_major_locator(LogLocator(subs=(1, 2, 5) if high < 300 * low else (1,)))
    panel.minorticks_off()
    panel.xaxis.set_major_formatter("{x:g}")


def line(panel: Axes, x: Array, y: Array, look: Look, **more: Any) -> None:
    """A line with a few markers. Each line of a panel has them in other places."""
    drawn = np.flatnonzero(~np.isnan(y))
    marked = drawn if look.shape or len(drawn) == 1 else drawn[:0]
    if len(marked) > MARKERS_ON_A_LINE:
        shift = (0.5 + len(panel.lines) * GOLDEN) % 1
        shares = (np.arange(MARKERS_ON_A_LINE) + shift) / MARKERS_ON_A_LINE
        places = x[drawn[0]] + shares * (x[drawn[-1]] - x[drawn[0]])
        marked = drawn[np.searchsorted(x[drawn], places)]
    panel.plot(x, y, markevery=marked.tolist(), **look.line() | more)


def interval(panel: Axes, x: Array, low: Array, high: Array, look: Look, **more: Any) -> None:
    """A pale band, whose fine edge has the contrast that its inside lacks.

    It is opaque, since see-through bands add up to a dark ground for the lines.
    """
    inside = panel.fill_between(x, low, high, facecolor=tint(look.colour), lw=0, zorder=-1, **more)
    outlines = [path.vertices for path in inside.get_paths()]
    edge = PolyCollection(outlines, facecolor="none", edgecolor=look.colour, linewidth=0.5)
    panel.add_collection(edge, autolim=False)  # finding the limits again is slow with many panels


def band(
    panel: Axes,
    x: Array,
    curve: tuple[Array, Array],
    look: Look,
    within: tuple[float, float] = (0, math.inf),
    label: str | None = None,
) -> None:
    """A mean over the generations, with a margin on each side."""
    mean, margin = curve
    low, high = np.clip([mean - margin, mean + margin], *within)
    line(panel, x, mean, look, label=label)
    if not np.isnan(margin).all():
        interval(panel, x, low, high, look)
    panel.margins(x=0.01)
    panel.xaxis.set_major_locator(
        MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10], min_n_ticks=1)
    )


def mark_changes(panel: Axes, p: Parameters) -> None:
    """A dotted line wherever a change is due, unless they would fill the panel."""
    marks = {g for g in p.forced_generations if g <= p.generations and p.can_change(forced=True)}
    starts = [1, *p.schedule, p.generations + 1]
    for phase, start, end in zip(p.phases, starts, starts[1:], strict=False):
        if (step := phase.change_interval) and phase.can_change(forced=False):
            first = math.ceil(start / step) * step
            marks.update(range(first, min(end, p.generations + 1), step))
    if 0 < len(marks) <= MAX_CHANGE_MARKS:
        look: dict[str, Any] = {"color": GREY, "lw": 0.6, "linestyle": (0, (1.5, 4)), "zorder": 0}
        where = panel.get_xaxis_transform()
        panel.vlines(sorted(marks), 0, 1, transform=where, label=WORLD_CHANGE, **look)


def dots(panel: Axes, place: float, values: Array, look: Look, label: str | None = None) -> None:
    """A dot for each run, spread sideways so that they do not hide one another."""
    spread = (np.arange(len(values)) * GOLDEN % 1 - 0.5) * 0.6
    scatter(panel, place + spread, values, look, label)


def scatter(panel: Axes, x: Array, y: Array, look: Look, label: str | None = None) -> None:
    """Many dots are made smaller, and not paler, so that one on its own can still be seen."""
    scale = float(np.clip(6 / math.sqrt(len(x)), 0.35, 0.75)) if look.shape else 1
    panel.plot(x, y, label=label, **look.points(scale))


def render(figure: Figure, kind: str = "png") -> bytes:
    """A figure as a PNG or PDF file. It holds no date, so equal figures are equal files."""
    file = io.BytesIO()
    figure.savefig(file, format=kind, metadata={"CreationDate": None} if kind == "pdf" else None)
    return file.getvalue()
