"""Figures over two axes: the heat map, the invasion matrix and the phase diagram."""

from collections import defaultdict
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap, Normalize
from matplotlib.patches import Rectangle

from baldwin_lab.batch.analysis.comparison import baseline_in_words, baselines
from baldwin_lab.batch.analysis.intervals import Estimate, estimate, known
from baldwin_lab.batch.analysis.labels import labels_of
from baldwin_lab.batch.analysis.summary import Summary, measured_title
from baldwin_lab.batch.design import Design, Setting
from baldwin_lab.batch.design.axes import (
    grouped,
    in_order,
    is_invasion,
    is_neutral,
    matrix_axes,
    numeric_axes,
)
from baldwin_lab.batch.plots.colours import BLUE, VERMILION, ink_on
from baldwin_lab.batch.plots.lines import LOWER_BOUND
from baldwin_lab.batch.plots.looks import NEUTRAL_NAME
from baldwin_lab.batch.plots.panels import Panels, axis_title, measure_of, named, ticks

DIVERGING = LinearSegmentedColormap.from_list("diverging", [VERMILION, "white", BLUE])
_HATCHED: dict[str, Any] = {"hatch": "///", "linewidth": 0}
_DOTTED: dict[str, Any] = {"hatch": "..", "linewidth": 0}
_FRAMED: dict[str, Any] = {"linewidth": 2, "zorder": 4}


class _Map:
    """Panels in which each setting is a cell, placed by its values on two axes."""

    def __init__(self, panels: Panels, axes: list[str]) -> None:
        self.panels, self.axes = panels, axes
        self.levels = [in_order(panels.design, axis) for axis in axes]
        self.settings = [setting for _, settings in panels.each() for setting in settings]
        self._panel = {s.number: panel for panel, settings in panels.each() for s in settings}
        self._means: dict[int, Estimate] = {}
        self._inks: dict[int, str] = {}  # what can be seen on each cell
        self._remarks: dict[int, list[str]] = {s.number: [] for s in self.settings}
        self.has_numbers = max(map(len, self.levels)) <= (10 if len(panels.axes) == 1 else 5)

    def fill(self, means: dict[int, Estimate], colours: Any, scale: Normalize, title: str) -> None:
        """`means` has an estimate for each setting."""
        self._means = means
        for panel, settings in self.panels.each():
            cells = np.empty([len(levels) for levels in self.levels])
            for setting in settings:
                cells[self._place(setting)] = means[setting.number].value
            look: dict[str, Any] = {"origin": "lower", "aspect": "auto", "interpolation": "none"}
            image = panel.imshow(cells, colours, scale, **look)
            panel.set_yticks(*ticks(self.axes[0], self.levels[0]))
            panel.set_xticks(*ticks(self.axes[1], self.levels[1]))
            grounds = image.to_rgba(cells)
            grounds[np.isnan(cells)] = 1  # the white paper
            for setting in settings:
                place = self._place(setting)
                self._inks[setting.number] = ink_on(grounds[place])
                if self.has_numbers and not np.isnan(cells[place]):
                    _write(panel, place, cells[place], grounds[place])
        self.panels.figure.colorbar(image, ax=self.panels.axes, label=title)

    def mark(
        self, settings: list[Setting], meaning: str, look: dict[str, Any], size: float = 1
    ) -> None:
        """`size` is the share of a cell's width and height that the mark covers."""
        for setting in settings:
            row, column = self._place(setting)
            corner, ink = (column - size / 2, row - size / 2), self._inks[setting.number]
            cell = Rectangle(corner, size, size, fill=False, edgecolor=ink, **look)
            self._panel[setting.number].add_patch(cell)
            self._remarks[setting.number].append(meaning.partition(":")[0])
        if settings:  # for the legend, whose ground is white
            key = Rectangle((np.nan, np.nan), 0, 0, fill=False, edgecolor="black", **look)
            self.panels.axes[0].add_artist(key).set_label(meaning)

    def sign(self, settings: list[Setting], meaning: str, marker: str) -> None:
        """A marker in each of these cells."""
        room = 200 if len(self.panels.axes) == 1 else 100  # about a panel's height, in points
        size = float(np.clip(0.6 * room / max(map(len, self.levels)), 2.5, 6))
        look: dict[str, Any] = {
            "marker": marker,
            "linestyle": "none",
            "scalex": False,
            "scaley": False,
        }
        places = defaultdict(list)
        for setting in settings:
            places[self._panel[setting.number], self._inks[setting.number]].append(
                self._place(setting)
            )
        for (panel, ink), cells in places.items():
            rows, columns = np.transpose(cells)
            panel.plot(columns, rows, color=ink, markersize=size, mew=size / 6, **look)
        if settings:
            self.panels.axes[0].plot([], color="black", label=meaning, **look)

    def label(self, note: str, x: str, y: str) -> Panels:
        """The last step, since the table of values tells of the marks too."""
        down, across = self.axes
        for _, settings in self.panels.each():
            for setting in sorted(settings, key=self._place):
                row = self.panels.row(setting, named(down, setting.labels[down]))
                column = named(across, setting.labels[across])
                mean, remarks = self._means[setting.number], self._remarks[setting.number]
                self.panels.values.mean(row, column, mean, *remarks)
        return self.panels.label(note, x, y)

    def _place(self, setting: Setting) -> tuple[int, ...]:
        pairs = zip(self.axes, self.levels, strict=True)
        return tuple(levels.index(setting.labels[axis]) for axis, levels in pairs)


def heatmap(design: Design, summaries: list[Summary], statistic: str) -> Panels:
    down, across = numeric_axes(design)[:2]
    return _means(design, summaries, statistic, [down, across]).label("means", across, down)


def matrix(design: Design, summaries: list[Summary], statistic: str) -> Panels:
    """A row for each resident, and a column for each rival."""
    cells = _means(design, summaries, statistic, matrix_axes(design))
    if is_invasion(design):
        controls = list(filter(is_neutral, cells.settings))
        cells.mark(controls, NEUTRAL_NAME, _FRAMED, size=0.85)
        found = _differences(design, summaries, statistic)
        rivals = [setting for setting in cells.settings if not is_neutral(setting)]
        undecided = [setting for setting in rivals if not _decided(found[setting.number])]
        cells.mark(undecided, "undecided: it may equal its row's control", _DOTTED)
    for panel in cells.panels.axes:
        panel.yaxis.set_inverted(True)  # so that it reads as a table does
        if len("".join(map(str, cells.levels[1]))) > 60 / len(cells.panels.axes):
            panel.tick_params("x", labelrotation=90)
    return cells.label("means", "Rival", "Resident")


def _means(design: Design, summaries: list[Summary], statistic: str, axes: list[str]) -> _Map:
    cells = _Map(Panels(design, grouped(design, *axes)), axes)
    means = {
        s.number: cells.panels.record_mean(s, summaries[s.number], statistic)
        for s in cells.settings
    }
    present = known(np.array([mean.value for mean in means.values()]))
    scale = Normalize(present.min(), present.max()) if len(present) else Normalize(0, 1)
    cells.fill(means, "viridis", scale, axis_title(design, summaries, statistic))
    bounds = [s for s in cells.settings if summaries[s.number].never(statistic)]
    cells.mark(bounds, LOWER_BOUND, _HATCHED)
    return cells


def phase(design: Design, summaries: list[Summary], statistic: str) -> Panels:
    """Each treatment minus the first. A cell is undecided if its interval holds 0."""
    down, across = numeric_axes(design)[:2]
    pairs, found = baselines(design), _differences(design, summaries, statistic)
    groups = [group for group in grouped(design, down, across) if group[1][0].number in pairs]
    cells = _Map(Panels(design, groups), [down, across])
    largest = np.abs(known(np.array([each.value for each in found.values()]))).max(initial=0) or 1
    title = f"Difference from {baseline_in_words(design)}"
    cells.fill(found, DIVERGING, Normalize(-largest, largest), title)
    undecided = [setting for setting in cells.settings if not _decided(found[setting.number])]
    cells.mark(undecided, "undecided: the 95% interval holds 0", _HATCHED)
    if not cells.has_numbers:  # or only the hue would tell the sign
        cells.sign([s for s in cells.settings if found[s.number].low > 0], "above 0", "+")
        cells.sign([s for s in cells.settings if found[s.number].high < 0], "below 0", "_")
    for setting in cells.settings:
        each = found[setting.number]
        cells.panels.record(
            labels_of(setting),
            baseline=pairs[setting.number],
            statistic=statistic,
            **dict(zip(["difference", "low", "high"], each, strict=True)),
            decided=_decided(each),
            measure=measure_of(design, statistic),
        )
    note = f"paired differences in {measured_title(design, summaries, statistic).lower()}"
    return cells.label(note, across, down)


def _differences(design: Design, summaries: list[Summary], statistic: str) -> dict[int, Estimate]:
    """Of each setting that has a baseline."""
    found = {}
    for number, first in baselines(design).items():
        differences = summaries[number].minus(summaries[first], statistic, design.measure)
        found[number] = estimate(known(differences))
    return found


def _decided(difference: Estimate) -> bool:
    return difference.low > 0 or difference.high < 0


def _write(panel: Axes, place: tuple[int, ...], value: float, ground: Any) -> None:
    row, column = place
    box = {"facecolor": ground, "linewidth": 0, "pad": 2.5}  # over any hatching
    panel.text(
        column, row, f"{value:.3g}", color=ink_on(ground), ha="center", va="center", bbox=box
    )
