"""The tables that compare settings: outcomes, summary and paired differences."""

from typing import Any

import numpy as np
from pandas import DataFrame

from baldwin_lab.batch.analysis.intervals import Array, deviation, estimate, known
from baldwin_lab.batch.analysis.outcomes import MEASURES
from baldwin_lab.batch.analysis.summary import Summary
from baldwin_lab.batch.design import Design, Setting
from baldwin_lab.batch.plots.choice import series_axis

_PARTS = ("", "_low", "_high", "_sd", "_runs")
_NUMBERS = [measure + part for measure in MEASURES for part in _PARTS]
_COUNTS = dict.fromkeys([*(f"{measure}_runs" for measure in MEASURES), "never"], "Int64")


def outcomes_table(design: Design, summaries: list[Summary]) -> DataFrame:
    """A row for each setting and run."""
    labels = DataFrame([_start(setting) for setting in design.settings])
    columns = {
        "run": np.tile(np.arange(design.runs), len(summaries)),
        "seed": np.concatenate([summary.seeds for summary in summaries]),
        "last_generation": np.concatenate([summary.ends for summary in summaries]),
    }
    for name in dict.fromkeys(name for summary in summaries for name in summary.statistics):
        for measure in MEASURES:
            columns[f"{name}_{measure}"] = np.concatenate([s.of(name, measure) for s in summaries])
    types = {}
    if any(summary.collapsed is not None for summary in summaries):
        on_needle = [_on_needle(summary) for summary in summaries]
        columns |= {
            name: np.concatenate([each[name] for each in on_needle]) for name in on_needle[0]
        }
        types = {"first_hit": "Int64", "recovered": "boolean", "collapsed": "boolean"}
    repeated = labels.loc[labels.index.repeat(design.runs)].reset_index(drop=True)
    return repeated.join(DataFrame(columns).astype(types))


def _on_needle(summary: Summary) -> dict[str, Array]:
    empty = np.full(len(summary.seeds), np.nan)
    columns = dict.fromkeys(["first_hit", "recovery_time", "recovered", "collapsed"], empty)
    for name, wait in summary.waits.items():
        columns[name] = np.where(wait.happened, wait.times, np.nan)
    if recovery := summary.waits.get("recovery_time"):
        columns["recovered"] = np.where(np.isnan(recovery.times), np.nan, recovery.happened)
    if summary.collapsed is not None:
        columns["collapsed"] = summary.collapsed.astype(float)
    return columns


def summary_table(design: Design, summaries: list[Summary]) -> DataFrame:
    """A row for each setting and statistic."""
    rows: list[dict[str, Any]] = []
    for setting, summary in zip(design.settings, summaries, strict=True):
        found = {name: _cells(_measures(summary, name)) for name in summary.statistics}
        for name, wait in summary.waits.items():
            found[name] = _cells({"mean": wait.times}) | {"never": wait.never}
        if summary.collapsed is not None:
            found["collapsed"] = _cells({"final": summary.collapsed})
        start = _start(setting) | {"runs": design.runs}
        rows += [start | {"statistic": name} | cells for name, cells in found.items()]
    columns = [*_start(design.settings[0]), "statistic", "runs", *_NUMBERS, "never"]
    return DataFrame(rows, columns=columns).astype(_COUNTS)


def baselines(design: Design) -> dict[int, int]:
    """For each setting that has one, the setting that it is compared with.

    That has the first value of the axis that figures show by colour, and is otherwise the same.
    Listed settings with no such axis are compared with the first of them.
    """
    axis = series_axis(design)
    same = [name for name in design.axes if name != axis]
    if design.sample or (design.points and axis):
        same.append("point")
    firsts: dict[tuple[Any, ...], int] = {}
    pairs = {
        s.number: firsts.setdefault(tuple(s.labels[name] for name in same), s.number)
        for s in design.settings
    }
    return {number: first for number, first in pairs.items() if number != first}


def differences_table(design: Design, summaries: list[Summary]) -> DataFrame:
    """Each setting minus its baseline, run by run: the two met the same worlds."""
    rows = []
    for number, first in baselines(design).items():
        summary, baseline = summaries[number], summaries[first]
        start = _start(design.settings[number]) | {"baseline": first, "runs": design.runs}
        for name in summary.statistics:
            if name in baseline.values["mean"]:
                differences = {m: summary.of(name, m) - baseline.of(name, m) for m in MEASURES}
                rows.append(start | {"statistic": name} | _cells(differences))
    columns = [*_start(design.settings[0]), "baseline", "statistic", "runs", *_NUMBERS]
    return DataFrame(rows, columns=columns)


def identical_settings(summaries: list[Summary]) -> list[list[int]]:
    """Groups of settings whose runs are the same in every generation."""
    groups: dict[str, list[int]] = {}
    for number, summary in enumerate(summaries):
        groups.setdefault(summary.digest, []).append(number)
    return [group for group in groups.values() if len(group) > 1]


def _start(setting: Setting) -> dict[str, Any]:
    return {"setting": setting.number, **setting.labels}


def _measures(summary: Summary, statistic: str) -> dict[str, Array]:
    return {measure: summary.values[measure][statistic] for measure in MEASURES}


def _cells(measures: dict[str, Array]) -> dict[str, Any]:
    cells: dict[str, Any] = {}
    for measure, values in measures.items():
        runs = known(values)
        numbers = [*estimate(runs), float(deviation(runs)) if len(runs) else np.nan, len(runs)]
        cells |= {measure + part: number for part, number in zip(_PARTS, numbers, strict=True)}
    return cells
