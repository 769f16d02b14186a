"""A figure of small panels, and the table of what they show."""

import math
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import ListedColormap, Normalize
from pandas import DataFrame

from baldwin_lab.batch.analysis.intervals import Estimate, estimate, known
from baldwin_lab.batch.analysis.labels import labelled, labels_of
from baldwin_lab.batch.analysis.summary import Summary, measured_title
from baldwin_lab.batch.design import Design, Setting, Value, describe
from baldwin_lab.batch.design.axes import is_invasion, is_neutral, is_never
from baldwin_lab.batch.plots import style
from baldwin_lab.batch.plots.looks import NEUTRAL, NEUTRAL_NAME, Look, series_looks
from baldwin_lab.batch.plots.values import Values

MAX_PANELS = 36
MAX_TICKS = 12

type Groups = list[tuple[dict[str, Value], list[Setting]]]


class Panels:
    """A panel for each group of settings, and a look for each value of the axis `series`."""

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
        columns = len({labels[axes[-1]] for labels, _ in groups}) if len(axes) > 1 else len(groups)
        if len(groups) > MAX_PANELS:
            groups = [groups[i] for i in np.linspace(0, len(groups) - 1, MAX_PANELS).astype(int)]
            columns = len(groups)
        if columns > 3 and (len(axes) == 1 or columns > 6):
            columns = math.ceil(math.sqrt(len(groups)))
        if stacked and len(groups) <= 4:
            columns = 1
        landscapes = {p.landscape_class for p in design.parameters}
        self.figure, self.axes = style.grid(len(groups), columns, share_y=len(landscapes) == 1)
        self.groups = groups
        self._panel_axes = [axis for axis in axes if axis in design.axes]
        for panel, (labels, _) in zip(self.axes, groups, strict=True):
            panel.set_title("\n".join(named(axis, labels[axis]) for axis in axes))
        self._labels: list[dict[str, Any]] = []
        self._rows: list[dict[str, Any]] = []
        self.values = Values()

        self.looks = series_looks(design, series)
        self._has_controls = series == "rivals" and is_invasion(design)
        # On a scale, bands are left out. Their edges would pass for its many thin lines.
        self.is_scale = not all(look.shape for look in self.looks.values())
        if key and self.is_scale:
            shades = ListedColormap([look.colour for look in self.looks.values()])
            scale = ScalarMappable(Normalize(-0.5, len(self.looks) - 0.5), shades)
            places, names = ticks(series, list(self.looks))
            self.figure.colorbar(scale, ax=self.axes, label=series).set_ticks(places, labels=names)

    def each(self) -> list[tuple[Axes, list[Setting]]]:
        return [(panel, group) for panel, (_, group) in zip(self.axes, self.groups, strict=True)]

    def by_series(self, settings: list[Setting]) -> list[list[Setting]]:
        lines: dict[Any, list[Setting]] = {}
        for setting in settings:
            lines.setdefault(setting.labels.get(self.series or ""), []).append(setting)
        return list(lines.values())

    def is_control(self, setting: Setting) -> bool:
        return self._has_controls and is_neutral(setting)

    def look(self, setting: Setting) -> Look:
        if self.is_control(setting):
            return NEUTRAL
        return self.looks[setting.labels.get(self.series or "")]

    def name(self, setting: Setting) -> str:
        """Of the setting's series."""
        if self.is_control(setting):
            return NEUTRAL_NAME
        return named(self.series, setting.labels[self.series]) if self.series else ""

    def in_legend(self, setting: Setting) -> str | None:
        return self.name(setting) if self.series and self.look(setting).shape else None

    def row(self, setting: Setting, *names: str) -> str:
        """For the table of values: the setting's panel, and then these names."""
        panel = [named(axis, setting.labels[axis]) for axis in self._panel_axes]
        return ", ".join(filter(None, [*panel, *names]))

    def record(self, labels: dict[str, Any], **columns: Any) -> None:
        """Note numbers that are drawn: one row, or several if some columns are arrays."""
        self._labels.append(labels)
        self._rows.append(columns)

    def record_mean(self, setting: Setting, summary: Summary, name: str, **more: Any) -> Estimate:
        """Note and return a setting's mean over runs, of a statistic or a waiting time."""
        measure = measure_of(self.design, name)
        found = estimate(known(summary.of(name, measure)))
        columns = {"statistic": name, "mean": found.value, "low": found.low, "high": found.high}
        columns |= {"never": summary.never(name)} if name in self.design.reach else {}
        self.record(labels_of(setting), **more, **columns, measure=measure)
        return found

    def table(self) -> DataFrame:
        if not self._rows:
            return DataFrame({"setting": []})
        several = [name for name, value in self._rows[0].items() if isinstance(value, np.ndarray)]
        table = labelled(DataFrame(self._labels), DataFrame(self._rows))
        with np.errstate(invalid="ignore"):  # pandas tries even 1e300 as an integer
            return (table.explode(several) if several else table).convert_dtypes()

    def label(self, note: str, x: str, y: str) -> "Panels":
        runs = self.design.runs
        count = f"{runs:,} runs each" if runs > 1 else "1 run each"
        title = f"{self.design.title}\n{count}: {note}"
        if self.count > MAX_PANELS:
            title += f" ({MAX_PANELS} of {self.count:,} panels)"
        style.label(self.figure, self.axes, title, x, y)
        return self

    def add_to_title(self, text: str) -> None:
        self.figure.suptitle(f"{self.figure.get_suptitle()}\n{text}", wrap=True)


def axis_title(design: Design, summaries: list[Summary], name: str) -> str:
    return measured_title(design, summaries, name, gap="\n")


def measure_of(design: Design, name: str) -> str:
    """The column of summary.csv that a figure shows. A waiting time has only a mean."""
    return "mean" if name in design.reach else design.measure


def with_intervals(design: Design, marks: str) -> str:
    return f"means with 95% {marks}" if design.runs > 1 else f"too few for {marks}"


def named(axis: str, value: Value) -> str:
    if value == "":
        return f"no {axis}"
    return describe({axis: "never" if is_never(axis, value) else value})


def ticks(axis: str | None, values: list[Any]) -> tuple[list[int], list[str]]:
    places = list(range(0, len(values), math.ceil(len(values) / MAX_TICKS)))
    names = ["never" if is_never(axis, value) else str(value) for value in values]
    return places, [names[place] or f"no {axis}" for place in places]
