"""Summing up the runs of a setting, a block at a time, so that they need not fit in memory."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
from pandas import DataFrame

from baldwin_lab.batch.analysis.intervals import Array, deviation, estimate, margin
from baldwin_lab.batch.analysis.tables import statistics
from baldwin_lab.batch.design import Design
from baldwin_lab.batch.plots.choice import series_axis
from baldwin_lab.model.parameters.schema import Parameters

LAST_GENERATIONS = 5
ENDING = "Mean fitness, best of the last five generations"
COLLAPSE_LEVEL = 0.05  # of the way from the lowest fitness to the highest
COLLAPSE_RULE = (
    "A run on the needle has collapsed if, in each of its last five generations, mean fitness is "
    "in the lowest 5% of its range: below 1.95, with 20 loci."
)
SPLIT = (0.05, 0.95)  # between these shares of collapsed runs, outcomes count as split
MAX_CURVE_POINTS = 2000


@dataclass(frozen=True)
class Summary:
    """Of one setting. It holds only the statistics that apply to it."""

    means: dict[str, Array]  # for each run, the mean over its generations
    finals: dict[str, Array]  # for each run, the value in its last generation
    endings: Array  # for each run, the level at which its fitness ends
    collapsed: Array | None  # for each run; None off the needle
    generations: Array  # those that the curves cover: all, unless there are very many
    curves: dict[str, tuple[Array, Array]]  # the mean over runs, and its margin

    @property
    def is_split(self) -> bool:
        return self.collapsed is not None and SPLIT[0] <= float(self.collapsed.mean()) <= SPLIT[1]


def ending(fitness: Array) -> Array:
    """Where each run's mean fitness ends. The last generation alone may be one of change."""
    return np.asarray(fitness[:, -LAST_GENERATIONS:].max(axis=1))


def has_collapsed(endings: Array, genome_length: int) -> Array:
    return endings < 1 + COLLAPSE_LEVEL * (genome_length - 1)


def summarise(blocks: Iterable[DataFrame], p: Parameters, curves: Iterable[str] = ()) -> Summary:
    """`blocks` hold whole runs, in order. `curves` names the statistics to follow over time."""
    length = p.generations + 1
    shown = np.linspace(0, p.generations, min(length, MAX_CURVE_POINTS)).round().astype(int)
    means, finals, endings = [], [], []
    followed = {name: _Spread() for name in curves}
    for block in blocks:
        values = {
            name: block[name].to_numpy(float, na_value=np.nan).reshape(-1, length)
            for name in statistics(block.columns)
        }
        means.append(np.array([runs.mean(axis=1) for runs in values.values()]))
        finals.append(np.array([runs[:, -1] for runs in values.values()]))
        endings.append(ending(values["mean_fitness"]))
        for name, spread in followed.items():
            spread.add(values[name][:, shown])
    applying, ends = _applying(values, means), np.concatenate(endings)
    return Summary(
        applying,
        _applying(values, finals),
        ends,
        has_collapsed(ends, p.genome_length) if p.landscape == "needle" else None,
        shown,
        {name: spread.curve() for name, spread in followed.items() if name in applying},
    )


def _applying(names: Iterable[str], blocks: list[Array]) -> dict[str, Array]:
    rows = zip(names, np.concatenate(blocks, axis=1), strict=True)
    return {name: runs for name, runs in rows if not np.isnan(runs).all()}


class _Spread:
    """A running mean and variance for each generation (Chan, Golub and LeVeque's update)."""

    def __init__(self) -> None:
        self.runs = 0
        self.mean: Any = 0.0
        self.squares: Any = 0.0

    def add(self, block: Array) -> None:
        shift, total = block.mean(axis=0) - self.mean, self.runs + len(block)
        self.squares += len(block) * (block.var(axis=0) + shift**2 * self.runs / total)
        self.mean += shift * len(block) / total
        self.runs = total

    def curve(self) -> tuple[Array, Array]:
        return self.mean, margin(np.sqrt(self.squares / max(1, self.runs - 1)), self.runs)


def summary_table(design: Design, summaries: list[Summary]) -> DataFrame:
    """A row for each setting and statistic."""
    rows = []
    for setting, summary in zip(design.settings, summaries, strict=True):
        start = {"setting": setting.number, **setting.labels}
        for name in summary.means:
            row = {"statistic": name, "runs": design.runs} | _cells("mean", summary.means[name])
            rows.append(start | row | _cells("final", summary.finals[name]))
        if summary.collapsed is not None:
            row = {"statistic": "collapsed", "runs": design.runs}
            rows.append(start | row | _cells("final", summary.collapsed))
    return DataFrame(rows)


def differences_table(design: Design, summaries: list[Summary]) -> DataFrame:
    """Each setting minus its baseline, run by run: the two met the same worlds.

    The baseline has the first value of the axis that figures show by colour, and is
    otherwise the same.
    """
    axis = series_axis(design)
    baselines: dict[tuple[Any, ...], int] = {}
    rows = []
    for setting, summary in zip(design.settings, summaries, strict=True):
        others = tuple(setting.labels[name] for name in design.axes if name != axis)
        number = baselines.setdefault(others, setting.number)
        baseline = summaries[number]
        for name in summary.means:
            if number != setting.number and name in baseline.means:
                rows.append(
                    {"setting": setting.number, **setting.labels, "baseline": number}
                    | {"statistic": name, "runs": design.runs}
                    | _cells("mean", summary.means[name] - baseline.means[name])
                    | _cells("final", summary.finals[name] - baseline.finals[name])
                )
    columns = ["setting", *design.settings[0].labels, "baseline", "statistic", "runs"]
    return DataFrame(rows, columns=[*columns, *_names("mean"), *_names("final")])


def _names(measure: str) -> list[str]:
    return [measure, f"{measure}_low", f"{measure}_high", f"{measure}_sd"]


def _cells(measure: str, runs: Array) -> dict[str, Any]:
    return dict(zip(_names(measure), [*estimate(runs), float(deviation(runs))], strict=True))
