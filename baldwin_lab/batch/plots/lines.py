"""Figures of lines and dots: over the generations, along one axis, and run by run."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from baldwin_lab.batch.analysis.intervals import Estimate, percentage, wilson
from baldwin_lab.batch.analysis.labels import labels_of
from baldwin_lab.batch.analysis.summary import Summary, final_in_words, measure_in_words
from baldwin_lab.batch.design import Design, Setting
from baldwin_lab.batch.design.axes import (
    grouped,
    in_order,
    is_never,
    numeric_axes,
    series_axis,
)
from baldwin_lab.batch.plots import choice, style
from baldwin_lab.batch.plots.colours import BLACK
from baldwin_lab.batch.plots.looks import NEUTRAL, NEUTRAL_NAME, RULES, Look, learner_looks
from baldwin_lab.batch.plots.panels import (
    MAX_TICKS,
    Panels,
    axis_title,
    named,
    ticks,
    with_intervals,
)

INNATE = "innate fitness (score without learning)"
LOWER_BOUND = "a lower bound"


def curves(design: Design, summaries: list[Summary], statistic: str) -> Panels:
    series = series_axis(design)
    long = max(p.generations for p in design.parameters) > 150
    panels = Panels(design, grouped(design, series), series, stacked=long)
    with_innate = statistic == "mean_fitness" and len(panels.looks) <= 4
    with_innate &= not design.has_costs_or_payoff  # or the gap would pass for learning
    for panel, settings in panels.each():
        for setting in settings:
            summary, look, name = (
                summaries[setting.number],
                panels.look(setting),
                panels.name(setting),
            )
            if statistic in summary.curves:
                row = name or design.title_of(statistic)
                mean, margin = _record(panels, setting, summary, statistic, row)
                curve = mean, margin * np.nan if panels.is_scale else margin
                within = style.possible(statistic, setting.parameters)
                style.band(
                    panel, summary.generations, curve, look, within, panels.in_legend(setting)
                )
            if with_innate:
                innate, _ = _record(
                    panels, setting, summary, "innate_fitness", name, "innate fitness"
                )
                style.line(panel, summary.generations, innate, look.hollow(":"), linewidth=1.1)
        _mark_shared_changes(panel, settings)
    if with_innate:
        panels.axes[-1].plot([], label=INNATE, **Look(BLACK, "o").hollow(":").line())
    return panels.label(_about_bands(panels, summaries), "Generation", design.title_of(statistic))


def reached(design: Design, summaries: list[Summary], name: str) -> Panels:
    """The share of the runs that have reached a level by each generation."""
    series = series_axis(design)
    panels = Panels(design, grouped(design, series), series)
    for panel, settings in panels.each():
        for setting in settings:
            if (wait := summaries[setting.number].waits.get(name)) is None:
                continue
            times = np.sort(wait.times[wait.happened]).astype(int)
            steps = np.unique([0, *times, setting.parameters.generations])
            shares = np.searchsorted(times, steps, side="right") / design.runs
            found = np.transpose([wilson(each, design.runs) for each in shares])
            drawn = dict(zip(["share", "low", "high"], found, strict=True))
            panels.record(labels_of(setting), statistic=name, generation=steps, **drawn)
            # Markers and the table of values also need the generations between the steps.
            x = np.unique([*summaries[setting.number].generations, *steps, *steps[1:] - 1])
            share, low, high = found[:, np.searchsorted(steps, x, side="right") - 1]
            look, label = panels.look(setting), panels.in_legend(setting)
            style.line(panel, x, share, look, drawstyle="steps-post", label=label)
            if not panels.is_scale:
                style.interval(panel, x, low, high, look, step="post")
            panels.values.curve(panels.row(setting, panels.name(setting)), x, share, low, high)
        panel.set_ylim(-0.02, 1.02)
        _mark_shared_changes(panel, settings)
    y = f"Share of runs that have reached\n{design.reach[name]}"
    return panels.label("shares" if panels.is_scale else "shares with 95% bands", "Generation", y)


def shares(design: Design, summaries: list[Summary], of: str) -> Panels:
    """Of the four rules of the strategy gene, or of rival learners."""
    names = {s.number: choice.shares(s.parameters, of) for s in design.settings}
    looks = RULES | {f"share_{name}": look for name, look in learner_looks(design).items()}
    panels = Panels(design, [group for group in grouped(design) if names[group[1][0].number]])
    for panel, (setting,) in panels.each():
        summary = summaries[setting.number]
        for name in names[setting.number]:
            who = design.columns[name].removeprefix("Share that ").removeprefix("Share of ")
            who = NEUTRAL_NAME if looks[name] == NEUTRAL else who
            curve = _record(panels, setting, summary, name, who)
            style.band(panel, summary.generations, curve, looks[name], (0, 1), who)
        style.mark_changes(panel, setting.parameters)
    return panels.label(_about_bands(panels, summaries), "Generation", "Share of the population")


def response(design: Design, summaries: list[Summary], statistic: str) -> Panels:
    axis = numeric_axes(design)[0]
    series = None if series_axis(design) == axis else series_axis(design)
    panels = Panels(design, grouped(design, axis, series), series)
    values = in_order(design, axis)
    ends_in_never = is_never(axis, values[-1])  # which has no place on a scale
    x = range(len(values)) if ends_in_never else values
    for panel, settings in panels.each():
        for line in panels.by_series(settings):
            line.sort(key=lambda setting: values.index(setting.labels[axis]))
            means = [panels.record_mean(s, summaries[s.number], statistic) for s in line]
            error_bars(panels, panel, line, x, means, statistic, panels.look(line[0]).line())
            row = panels.row(line[0], panels.name(line[0]))
            for setting, found in zip(line, means, strict=True):
                remarks = [LOWER_BOUND] if summaries[setting.number].never(statistic) else []
                panels.values.mean(row, named(axis, setting.labels[axis]), found, *remarks)
            mean = [found.value for found in means]
            bounds = np.where([summaries[s.number].never(statistic) for s in line], mean, np.nan)
            if not np.isnan(bounds).all():
                panel.plot(x, bounds, "^", color=BLACK, mfc="none", ms=12, label=LOWER_BOUND)
        if ends_in_never:
            panel.set_xticks(*ticks(axis, values))
        else:
            _scale(panel, values)
    note = with_intervals(design, "intervals")
    return panels.label(note, axis, axis_title(design, summaries, statistic))


def error_bars(
    panels: Panels,
    panel: Axes,
    settings: list[Setting],
    x: Any,
    means: list[Estimate],
    statistic: str,
    look: dict[str, Any],
) -> None:
    """The means of one series, with their intervals."""
    mean, low, high = np.array(means).T
    within = np.array([style.possible(statistic, s.parameters) for s in settings]).T
    errors = np.abs(np.clip([low, high], *within) - mean)
    panel.errorbar(x, mean, errors, label=panels.in_legend(settings[0]), **look)


def outcomes(design: Design, summaries: list[Summary], statistic: str) -> Panels:
    """How each run ends. A mean over all its generations would not show that."""
    series, measure = series_axis(design), "last" if design.measure == "last" else "final"
    panels = Panels(design, grouped(design, series), series, key=False)
    levels, alone = design.axes[series] if series else [""], len(panels.axes) == 1
    has_target = any(summary.collapsed is not None for summary in summaries)
    counted = has_target and len(levels) <= (MAX_TICKS if alone else 6)
    for panel, settings in panels.each():
        for place, setting in enumerate(settings):
            summary, runs = summaries[setting.number], np.arange(design.runs)
            endings = summary.of(statistic, measure)
            label = NEUTRAL_NAME if panels.is_control(setting) else None  # the axis names the rest
            style.dots(panel, place, endings, panels.look(setting), label)
            panels.values.dots(
                panels.row(setting, panels.name(setting)), endings, summary.collapsed
            )
            collapsed = (
                np.full(design.runs, None) if summary.collapsed is None else summary.collapsed
            )
            drawn = {"run": runs, measure: endings, "collapsed": collapsed}
            over = final_in_words([summary], design.burn_in) if measure == "final" else None
            panels.record(labels_of(setting), **drawn, final_over=over)
            if counted and summary.collapsed is not None:
                where, share = panel.get_xaxis_transform(), percentage(summary.collapsed.mean())
                panel.text(place, 0.01, share, transform=where, ha="center", va="bottom")
        places, names = ticks(series, levels) if series else ([], [])
        crowded = max(map(len, names), default=0) * len(names) > (80 if alone else 30)
        panel.set_xticks(places, names, rotation=30 * crowded, ha="right" if crowded else "center")
        panel.set_xlim(-0.6, len(levels) - 0.4)
        panel.margins(y=0.18 if counted else 0.05)
    note = "a dot for each run" + (", and below them the share that collapsed" if counted else "")
    y = f"{design.title_of(statistic)},\n{measure_in_words(design, summaries, measure)}"
    return panels.label(note, series or "", y)


def _record(
    panels: Panels, setting: Setting, summary: Summary, statistic: str, *names: str
) -> tuple[Any, Any]:
    """Note and return a curve's means and margins. `names` tell it from the others of its panel."""
    mean, margin, runs = summary.curves[statistic]
    band = {"mean": mean, "low": mean - margin, "high": mean + margin}
    where = {"statistic": statistic, "generation": summary.generations, "runs": runs}
    panels.record(labels_of(setting), **where, **band)
    panels.values.curve(panels.row(setting, *names), summary.generations, **band)
    return mean, margin


def _about_bands(panels: Panels, summaries: list[Summary]) -> str:
    stopped = any(map(Summary.stopped_early, summaries, panels.design.parameters))
    note = "means" if panels.is_scale else with_intervals(panels.design, "bands")
    return note + (", of the runs still going" if stopped else "")


def _mark_shared_changes(panel: Axes, settings: list[Setting]) -> None:
    parameters = [setting.parameters for setting in settings]
    if len({(p.change_interval, p.forced_changes, p.interventions) for p in parameters}) == 1:
        style.mark_changes(panel, max(parameters, key=lambda p: (p.generations, p.world_moves)))


def _scale(panel: Axes, values: list[float]) -> None:
    """A log scale for values such as 1, 10, 100, and a tick at each value if they fit."""
    steps = np.diff(values)
    logarithmic = values[0] > 0 and values[-1] / values[0] >= 20 and np.ptp(steps) > values[0]
    if logarithmic:
        style.log_scale(panel)
    if len(values) <= MAX_TICKS and (logarithmic or steps.min() > 0.07 * steps.sum()):
        panel.set_xticks(values, [f"{value:g}" for value in values])
