"""Figures of a sample, or of listed settings: the response to each parameter, and its indices."""

import textwrap
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patheffects import withStroke

from baldwin_lab.batch.analysis.intervals import Array, Estimate, estimate, known
from baldwin_lab.batch.analysis.sensitivity import WHY_NO_INDICES, indices_of
from baldwin_lab.batch.analysis.summary import Summary, measured_title
from baldwin_lab.batch.design import Design, Setting
from baldwin_lab.batch.design.axes import (
    grouped,
    is_never,
    series_axis,
)
from baldwin_lab.batch.plots import style
from baldwin_lab.batch.plots.colours import BLACK, BLUE, VERMILION
from baldwin_lab.batch.plots.lines import error_bars
from baldwin_lab.batch.plots.looks import Look
from baldwin_lab.batch.plots.panels import Panels, axis_title, measure_of, with_intervals

MAX_BINS = 10
LEAST_IN_TABLE = 4
X_AXIS = "x axis"  # a label of each panel, which no parameter can have as its name
_INDICES = {
    "first_order": ("first order: alone", -0.2, Look(BLUE, "o")),
    "total": ("total: with interactions", 0.2, Look(VERMILION, "D").hollow()),
}


def response(design: Design, summaries: list[Summary], statistic: str) -> Panels:
    """A panel for each parameter, in which all the others vary too."""
    series, sample = series_axis(design), design.sample
    groups = [
        (labels | {X_AXIS: factor}, settings)
        for labels, settings in grouped(design, series)
        for factor in design.factors or ["point"]
    ]
    panels = Panels(design, groups, series)
    for panel, (labels, settings) in zip(panels.axes, panels.groups, strict=True):
        factor = str(labels[X_AXIS])
        for line in panels.by_series(settings):
            if sample is None:
                x = [setting.labels[factor] for setting in line]
                x = x if all(not isinstance(each, str) for each in x) else list(map(str, x))
                means = [
                    panels.record_mean(s, summaries[s.number], statistic, against=factor)
                    for s in line
                ]
                error_bars(panels, panel, line, x, means, statistic, panels.look(line[0]).points())
                for setting, found in zip(line, means, strict=True):
                    panels.values.mean(design.name(setting), "Mean", found)
            else:
                # Sobol's later blocks repeat the values of the first two.
                line = line[: 2 * sample.points]
                _scatter(panels, panel, line, summaries, statistic, factor)
                if sample.ranges[factor].log:
                    style.log_scale(panel)
        if any(is_never(factor, setting.labels[factor]) for setting in settings):
            panel.xaxis.set_major_formatter(lambda value, _: f"{value:g}" if value else "never")
    note = with_intervals(design, "intervals")
    if sample:
        note = "a dot for each point, and the means of neighbouring points"
        note += "" if panels.is_scale else " with 95% bands"
    panels.label(note, "", axis_title(design, summaries, statistic))
    for panel, (labels, _) in zip(panels.axes, panels.groups, strict=True):
        panel.set(title=panel.get_title().rpartition("\n")[0], xlabel=labels[X_AXIS])
    return panels


def _scatter(
    panels: Panels,
    panel: Axes,
    settings: list[Setting],
    summaries: list[Summary],
    statistic: str,
    factor: str,
) -> None:
    x = np.array([setting.labels[factor] for setting in settings], float)
    measure = measure_of(panels.design, statistic)
    runs = [known(summaries[setting.number].of(statistic, measure)) for setting in settings]
    y = np.array([estimate(each).value for each in runs])
    first = settings[0]
    look = panels.look(first)
    style.scatter(panel, x, y, look)
    # An interval of 0 means never, so it is no neighbour of an interval of 1.
    on_scale = np.array([not is_never(factor, value) for value in x])
    groups = int(np.clip(on_scale.sum() // 10, 1, MAX_BINS))
    centres, means = _group_means(x[on_scale], y[on_scale], groups)
    mean, low, high = np.array(means).T
    if not panels.is_scale:
        style.interval(panel, centres, low, high, look)
    # A white rim keeps the line clear of its own dots.
    (line,) = panel.plot(centres, mean, label=panels.in_legend(first), **look.line())
    line.set(zorder=3, path_effects=[withStroke(linewidth=3.2, foreground="white")])
    row = panels.row(first, panels.name(first), f"along {factor}")
    # With few points the trend is in the dots, so the table has more groups than the line.
    in_table = _group_means(x[on_scale], y[on_scale], max(groups, LEAST_IN_TABLE))
    for number, (centre, found) in enumerate(zip(*in_table, strict=True), start=1):
        panels.values.mean(row, f"Group {number}", found, f"at {factor}={centre:.4g}")
    labels = {axis: first.labels[axis] for axis in panels.design.axes}
    what = {"statistic": statistic, "measure": measure, "against": factor}
    empty = np.full(len(x), np.nan)
    panels.record(labels, **what, mark="dot", value=x, mean=y, low=empty, high=empty)
    panels.record(labels, **what, mark="line", value=centres, mean=mean, low=low, high=high)


def _group_means(x: Array, y: Array, count: int) -> tuple[Array, list[Estimate]]:
    """The middle x and the mean y of groups of about equal size. Equal xs stay together."""
    numbers = np.searchsorted(np.sort(x), x) * count // len(x)
    groups = [numbers == number for number in np.unique(numbers)]
    centres = np.array([np.median(x[group]) for group in groups])
    return centres, [estimate(known(y[group])) for group in groups]


def sobol(design: Design, summaries: list[Summary], statistic: str) -> Panels:
    panels = Panels(design, grouped(design))
    for panel, (labels, settings) in zip(panels.axes, panels.groups, strict=True):
        table = indices_of(design, summaries, settings, statistic, measure_of(design, statistic))
        panels.record(labels, **{name: table[name].to_numpy() for name in table.columns})
        places = np.arange(len(table))
        for name, (title, shift, look) in _INDICES.items():
            indices = table[[name, f"{name}_low", f"{name}_high"]].to_numpy(float)
            panel.bar(places + shift, indices[:, 0], 0.38, label=title, **look.bar())
            panel.vlines(places + shift, indices[:, 1], indices[:, 2], BLACK)
            for source, index in zip(table["source"], indices, strict=True):
                if not np.isnan(index[0]):
                    panels.values.mean(panels.row(settings[0], source), title, Estimate(*index))
        if table["total"].isna().all():
            message = textwrap.fill(f"No indices. {WHY_NO_INDICES}", 40)
            panel.text(0.5, 0.75, message, transform=panel.transAxes, ha="center", va="center")
        crowded = len(table) > 6 or len(panels.axes) > 1
        tilt: dict[str, Any] = {"rotation": 30, "ha": "right"} if crowded else {}
        panel.set_xticks(places, table["source"], **tilt)
        panel.axhline(0, color=BLACK, linewidth=0.6)
    note = f"Sobol' indices of {measured_title(design, summaries, statistic).lower()}"
    if panels.table()["first_order_low"].notna().any():
        note += ", with 95% intervals"
    return panels.label(note, "", "Share of the variance between runs")
