"""The figures of a sweep."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import ListedColormap, Normalize
from matplotlib.figure import Figure

from baldwin_lab.batch.analysis.intervals import estimate, percentage
from baldwin_lab.batch.analysis.summary import ENDING, Summary
from baldwin_lab.batch.design import Design, Setting, Value, describe
from baldwin_lab.batch.plots import choice, style
from baldwin_lab.batch.plots.colours import BLACK, COLOURS
from baldwin_lab.model.columns import COLUMNS

MAX_PANELS = 36
MAX_LEGEND = 12
MAX_TICKS = 12

type Groups = list[tuple[dict[str, Value], list[Setting]]]


def draw(design: Design, summaries: list[Summary], plot: choice.Plot) -> bytes:
    """One figure, as a PNG file."""
    with style.style():
        figure = _KINDS[plot.kind](design, summaries, plot.statistic)
        if plot.kind != "rules" and not any(plot.statistic in s.means for s in summaries):
            figure.text(0.5, 0.5, f"{plot.statistic} applies to no setting here.", ha="center")
        return style.render(figure)


def _curves(design: Design, summaries: list[Summary], statistic: str) -> Figure:
    series = choice.series_axis(design)
    long = max(p.generations for p in design.parameters) > 150
    sheet = _Sheet(design, choice.panels(design, series), series, stacked=long)
    with_innate = statistic == "mean_fitness" and len(sheet.colours) <= 4
    for panel, settings in sheet.panels:
        for setting in settings:
            summary, colour = summaries[setting.number], sheet.colour(setting)
            if statistic in summary.curves:
                curve, name = summary.curves[statistic], sheet.name(setting)
                within = style.possible(statistic, setting.parameters)
                style.band(panel, summary.generations, curve, colour, within, label=name)
            if with_innate:
                innate = summary.curves["innate_fitness"][0]
                panel.plot(summary.generations, innate, ":", color=colour, linewidth=1.1)
        _mark_shared_changes(panel, settings)
    if with_innate:
        sheet.panels[-1][0].plot([], ":", color=BLACK, label="innate fitness")
    return sheet.finish(_with(design, "bands"), "Generation", COLUMNS[statistic])


def _rules(design: Design, summaries: list[Summary], _: str) -> Figure:
    groups = [g for g in choice.panels(design) if g[1][0].parameters.learner == "evolving"]
    sheet = _Sheet(design, groups)
    for panel, (setting,) in sheet.panels:
        summary = summaries[setting.number]
        for rule, colour in zip(choice.RULE_SHARES, COLOURS, strict=False):
            curve, name = summary.curves[rule], COLUMNS[rule].removeprefix("Share that ")
            style.band(panel, summary.generations, curve, colour, (0, 1), label=name)
        style.mark_changes(panel, setting.parameters)
    return sheet.finish(_with(design, "bands"), "Generation", "Share of the population")


def _response(design: Design, summaries: list[Summary], statistic: str) -> Figure:
    axis = choice.numeric_axes(design)[0]
    series = next((name for name in choice.varying_axes(design) if name != axis), None)
    sheet = _Sheet(design, choice.panels(design, axis, series), series)
    values = choice.in_order(design, axis)
    ends_in_never = choice.is_never(axis, values[-1])  # which has no place on a scale
    x = range(len(values)) if ends_in_never else values
    for panel, settings in sheet.panels:
        for level in sheet.colours:
            line = [s for s in settings if s.labels.get(series or "") == level]
            line.sort(key=lambda setting: values.index(setting.labels[axis]))
            mean, low, high = np.array([_mean(summaries[s.number], statistic) for s in line]).T
            within = np.array([style.possible(statistic, s.parameters) for s in line]).T
            errors = np.abs(np.clip([low, high], *within) - mean)
            look = {"color": sheet.colour(line[0]), "label": sheet.name(line[0])}
            panel.errorbar(x, mean, errors, fmt="o-", ms=4, **look)
        if ends_in_never:
            panel.set_xticks(*_ticks(axis, values))
        else:
            _scale(panel, values)
    return sheet.finish(_with(design, "intervals"), axis, _over_generations(statistic))


def _heatmap(design: Design, summaries: list[Summary], statistic: str) -> Figure:
    down, across = choice.numeric_axes(design)[:2]
    rows, columns = choice.in_order(design, down), choice.in_order(design, across)
    sheet = _Sheet(design, choice.panels(design, down, across))
    means = np.array([_mean(summary, statistic)[0] for summary in summaries])
    scale = Normalize()
    scale.autoscale(np.nan_to_num(means) if np.isnan(means).all() else means[~np.isnan(means)])
    for panel, settings in sheet.panels:
        cells = np.empty((len(rows), len(columns)))
        for s in settings:
            cells[rows.index(s.labels[down]), columns.index(s.labels[across])] = means[s.number]
        image = panel.imshow(cells, "viridis", scale, origin="lower", aspect="auto")
        panel.set_xticks(*_ticks(across, columns))
        panel.set_yticks(*_ticks(down, rows))
        if max(cells.shape) <= (10 if len(sheet.panels) == 1 else 5):
            for (row, column), mean in np.ndenumerate(cells):
                ink = "black" if scale(mean) > 0.55 else "white"
                panel.text(column, row, f"{mean:.3g}", color=ink, ha="center", va="center")
    panels = [panel for panel, _ in sheet.panels]
    sheet.figure.colorbar(image, ax=panels, label=_over_generations(statistic))
    return sheet.finish("means", across, down)


def _outcomes(design: Design, summaries: list[Summary], _: str) -> Figure:
    series = choice.series_axis(design)
    sheet = _Sheet(design, choice.panels(design, series), series, key=False)
    levels = design.axes[series] if series else [""]
    on_needle = any(summary.collapsed is not None for summary in summaries)
    counted = on_needle and len(levels) <= (MAX_TICKS if len(sheet.panels) == 1 else 6)
    for panel, settings in sheet.panels:
        for place, setting in enumerate(settings):
            summary = summaries[setting.number]
            style.dots(panel, place, summary.endings, sheet.colour(setting))
            if counted and summary.collapsed is not None:
                where, share = panel.get_xaxis_transform(), percentage(summary.collapsed.mean())
                panel.text(place, 0.01, share, transform=where, ha="center", va="bottom")
        places, names = _ticks(series, levels)
        crowded = max(map(len, names)) * len(names) > (80 if len(sheet.panels) == 1 else 30)
        panel.set_xticks(places, names, rotation=30 * crowded, ha="right" if crowded else "center")
        panel.set_xlim(-0.6, len(levels) - 0.4)
        panel.margins(y=0.18 if counted else 0.05)
    note = "a dot for each run" + (", and below them the share that collapsed" if counted else "")
    return sheet.finish(note, series or "", ENDING)


_KINDS: dict[choice.Kind, Callable[[Design, list[Summary], str], Figure]] = {
    "curves": _curves,
    "rules": _rules,
    "response": _response,
    "heatmap": _heatmap,
    "outcomes": _outcomes,
}


class _Sheet:
    """Small multiples: a panel for each group of settings, and a colour for each of a series."""

    def __init__(
        self,
        design: Design,
        groups: Groups,
        series: str | None = None,
        key: bool = True,
        stacked: bool = False,
    ) -> None:
        self.design, self.series, self.count = design, series, len(groups)
        axes = list(groups[0][0])
        columns = len(design.axes[axes[-1]]) if len(axes) > 1 else len(groups)
        if len(groups) > MAX_PANELS:
            groups = [groups[i] for i in np.linspace(0, len(groups) - 1, MAX_PANELS).astype(int)]
            columns = len(groups)
        if columns > 3 and (len(axes) == 1 or columns > 6):
            columns = math.ceil(math.sqrt(len(groups)))
        if stacked and len(groups) <= 4:
            columns = 1
        landscapes = {p.landscape for p in design.parameters}
        self.figure, panels = style.grid(len(groups), columns, share_y=len(landscapes) == 1)
        self.panels = [(panel, group) for panel, (_, group) in zip(panels, groups, strict=True)]
        for panel, (labels, _) in zip(panels, groups, strict=True):
            panel.set_title("\n".join(describe({axis: labels[axis]}) for axis in axes))

        levels: list[Any] = list(design.axes[series]) if series else [None]
        self.colours: dict[Any, Any] = dict(zip(levels, COLOURS, strict=False))
        if series in choice.numeric_axes(design) or len(levels) > len(COLOURS):
            if series in choice.numeric_axes(design):
                levels = choice.in_order(design, series)
            shades = colormaps["viridis"](np.linspace(0, 0.88, len(levels)))
            self.colours = dict(zip(levels, shades, strict=True))
            if key and len(levels) > MAX_LEGEND:
                bar = ScalarMappable(Normalize(-0.5, len(levels) - 0.5), ListedColormap(shades))
                places, names = _ticks(series, levels)
                self.figure.colorbar(bar, ax=panels, label=series).set_ticks(places, labels=names)

    def colour(self, setting: Setting) -> Any:
        return self.colours[setting.labels.get(self.series or "")]

    def name(self, setting: Setting) -> str | None:
        if self.series is None or len(self.colours) > MAX_LEGEND:
            return None
        return describe({self.series: setting.labels[self.series]})

    def finish(self, note: str, x: str, y: str) -> Figure:
        runs = self.design.runs
        count = f"{runs:,} runs each" if runs > 1 else "1 run each"
        title = f"{self.design.title}\n{count}: {note}"
        if self.count > MAX_PANELS:
            title += f" ({MAX_PANELS} of {self.count:,} panels)"
        style.label(self.figure, [panel for panel, _ in self.panels], title, x, y)
        return self.figure


def _mark_shared_changes(panel: Axes, settings: list[Setting]) -> None:
    schedules = {(s.parameters.change_interval, s.parameters.forced_changes) for s in settings}
    if len(schedules) == 1:
        parameters = [setting.parameters for setting in settings]
        longest = max(parameters, key=lambda p: (p.generations, p.change_magnitude))
        style.mark_changes(panel, longest)


def _mean(summary: Summary, statistic: str) -> tuple[float, float, float]:
    return estimate(summary.means.get(statistic, np.empty(0)))


def _with(design: Design, marks: str) -> str:
    return f"means with 95% {marks}" if design.runs > 1 else f"too few for {marks}"


def _over_generations(statistic: str) -> str:
    return f"{COLUMNS[statistic]}, over all generations"


def _scale(panel: Axes, values: list[float]) -> None:
    """A log scale for values such as 1, 10, 100, and a tick at each value if they fit."""
    steps = np.diff(values)
    logarithmic = values[0] > 0 and values[-1] / values[0] >= 20 and np.ptp(steps) > values[0]
    if logarithmic:
        panel.set_xscale("log")
        panel.minorticks_off()
        panel.xaxis.set_major_formatter("{x:g}")
    if len(values) <= MAX_TICKS and (logarithmic or steps.min() > 0.07 * steps.sum()):
        panel.set_xticks(values, [f"{value:g}" for value in values])


def _ticks(axis: str | None, values: list[Any]) -> tuple[list[int], list[str]]:
    places = list(range(0, len(values), math.ceil(len(values) / MAX_TICKS)))
    return places, ["never" if choice.is_never(axis, values[i]) else str(values[i]) for i in places]
