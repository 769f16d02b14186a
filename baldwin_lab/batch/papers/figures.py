"""The papers' figures, redrawn, each with the table of what it shows."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import product
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from baldwin_lab.batch.analysis.intervals import Array, deviation, margin, percentage
from baldwin_lab.batch.analysis.outcomes import (
    describe_final,
    has_collapsed,
    measures,
    target_share,
)
from baldwin_lab.batch.papers import curran2007, le2018
from baldwin_lab.batch.papers.runs import Runs
from baldwin_lab.batch.plots import style
from baldwin_lab.batch.plots.looks import LEARNERS, Look, looks_of
from baldwin_lab.batch.plots.values import Values
from baldwin_lab.model.columns import COLUMNS
from baldwin_lab.model.parameters.resolve import resolve

type Drawn = tuple[Figure, pd.DataFrame, Values]

LE_NAMES = {
    "individual": "individual (EVO+IL)",
    "mixed": "mixed (EVO+IL&SL)",
    "strategic": "strategic (EVO+Strategy)",
}


@dataclass(frozen=True)
class Line:
    name: str
    where: dict[str, Any]
    statistic: str
    look: Look


def alleles(runs: Runs) -> Drawn:
    names = {"correct": "correct", "incorrect": "incorrect", "plastic": "undecided (?)"}
    lines = [
        Line(names[allele], {"learner": "individual"}, f"{allele}_alleles", look)
        for allele, look in looks_of(names).items()
    ]
    (figure, panels), values = style.grid(1, 1), Values()
    table = _draw_lines(panels[0], runs, lines, values)
    title = _title("Hinton and Nowlan 1987: the alleles of a population that learns", runs)
    style.label(figure, panels, title, "Generation", "Share of the alleles")
    return figure, table, values


def le_fitness(runs: Runs) -> Drawn:
    lines = [
        Line(LE_NAMES[learner], {"learner": learner}, "mean_fitness", LEARNERS[learner])
        for learner in le2018.LEARNERS
    ]
    return _le_grid(runs, lines, "Figure 1: fitness in nine worlds", "Mean fitness")


def le_learners(runs: Runs) -> Drawn:
    lines = [
        Line(f"{learner}: {mode}", {"learner": learner}, f"{mode}_learners", look)
        for learner, mode, look in [
            ("individual", "asocial", LEARNERS["individual"]),
            ("mixed", "asocial", LEARNERS["mixed"]),
            ("mixed", "social", LEARNERS["mixed"].hollow("--")),
            ("strategic", "asocial", LEARNERS["strategic"]),
            ("strategic", "social", LEARNERS["strategic"].hollow("--")),
        ]
    ]
    return _le_grid(runs, lines, "Figure 2: asocial and social learners", "Share of the population")


def le_outcomes(runs: Runs) -> Drawn:
    """Not in the paper: the fitness at which each single run ends."""
    figure, panels = style.grid(9, 3)
    tables, values = [], Values()
    for panel, (name, world) in zip(panels, le2018.worlds(runs), strict=True):
        for place, learner in enumerate(le2018.LEARNERS):
            finals, collapsed = _le_outcomes(world.where(learner=learner))
            style.dots(panel, place, finals, LEARNERS[learner])
            values.dots(f"{name}, {learner}", finals, collapsed)
            panel.text(place, -1.8, percentage(collapsed.mean()), ha="center")
            ends = {"final": finals, "collapsed": collapsed}
            labels = {"world": name, "learner": learner, "run": range(len(finals))}
            tables.append(pd.DataFrame(labels | ends))
        panel.set(title=name, xlim=(-0.6, 2.6), ylim=(-2.6, 21), yticks=[1, 5, 10, 15, 20])
        panel.set_xticks(range(3), le2018.LEARNERS)
    title = "How the runs of Le et al. 2018 end\nA dot for each run, and the share that collapsed"
    final = describe_final([runs.table["generation"].max()])
    style.label(figure, panels, title, "", f"Mean fitness, over {final}")
    return figure, pd.concat(tables), values


def _le_outcomes(population: Runs) -> tuple[Array, Array]:
    """Each run's final mean fitness, and whether it collapsed."""
    fitness = population["mean_fitness"]
    ends = population["generation"][:, -1].astype(int)
    hits = population["hit_share"] if "hit_share" in population.table else fitness * np.nan
    share = target_share(hits, fitness, genome_length=20)
    return measures(fitness, ends, burn_in=0)["final"], has_collapsed(share, ends)


def curran(number: int, statistic: str, world: str, runs: Runs) -> Drawn:
    preset = f"curran2007-{world}"
    looks = looks_of(curran2007.POPULATIONS, {curran2007.BASELINE: LEARNERS["none"]})
    lines = [
        Line(name, {"preset": preset, "treatment": name}, statistic, look)
        for name, look in looks.items()
    ]
    (figure, (panel,)), values = style.grid(1, 1), Values()
    table = _draw_lines(panel, runs, lines, values)
    p = resolve({"preset": preset})
    style.mark_changes(panel, p)
    k = curran2007.pick(runs, world, curran2007.BASELINE)["current_k"][0]
    values.curve("K", np.arange(len(k)), k, k * np.nan, k * np.nan)
    middles = np.arange(p.change_interval / 2, len(k), p.change_interval)
    top = panel.secondary_xaxis("top", xlabel="K")
    top.set_ticks(middles, [f"{k[int(g)]:.0f}" for g in middles], size=6 if world == "wave" else 9)
    top.tick_params(length=0)
    top.spines["top"].set_visible(False)
    what = {"rising": "K rises", "falling": "K falls", "wave": "K rises and falls quickly"}[world]
    title = f"Curran et al. 2007, Figure {number}: {COLUMNS[statistic].lower()} as {what}"
    style.label(figure, [panel], _title(title, runs), "Generation", COLUMNS[statistic])
    if (statistic, world) == ("diversity", "rising"):  # the founders' is far above the rest
        panel.set(yscale="log", ylabel="Diversity (log scale)", ylim=(0.01, 12))
        panel.yaxis.set_major_formatter("{x:g}")
    return figure, table, values


def _le_grid(runs: Runs, lines: list[Line], title: str, y: str) -> Drawn:
    figure, panels = style.grid(9, 3)
    tables, values = [], Values()
    for panel, (name, world) in zip(panels, le2018.worlds(runs), strict=True):
        settings = dict(world.table[["change_interval", "change_magnitude"]].iloc[0])
        panel.set_title(name)
        tables.append(_draw_lines(panel, world, lines, values).assign(**settings))
        style.mark_changes(panel, resolve(settings))
    style.label(figure, panels, _title(f"Le et al. 2018, {title}", runs), "Generation", y)
    return figure, pd.concat(tables).astype({"change_interval": int}), values


def _draw_lines(panel: Axes, runs: Runs, lines: list[Line], values: Values) -> pd.DataFrame:
    tables = []
    for line in lines:
        found = runs.where(**line.where)[line.statistic]
        mean, half = found.mean(axis=0), margin(deviation(found), len(found))
        generations = np.arange(len(mean))
        style.band(panel, generations, (mean, half), line.look, label=line.name)
        band = {"mean": mean, "low": mean - half, "high": mean + half}
        values.curve(", ".join(filter(None, [panel.get_title(), line.name])), generations, **band)
        labels = {"statistic": line.statistic, "generation": generations, "runs": len(found)}
        tables.append(pd.DataFrame(line.where | labels | band))
    return pd.concat(tables)


def _title(text: str, runs: Runs) -> str:
    return f"{text}\nMeans of {runs.table['run'].nunique():,} runs, with 95% bands"


# By paper, and then by the name of the figure's files.
FIGURES: dict[str, dict[str, Callable[[Runs], Drawn]]] = {
    "hinton-nowlan": {"hinton-nowlan-alleles": alleles},
    "le2018": {
        "le2018-figure-1": le_fitness,
        "le2018-figure-2": le_learners,
        "le2018-outcomes": le_outcomes,
    },
    "curran2007": {
        f"curran2007-figure-{number}": partial(curran, number, *subject)
        for number, subject in enumerate(
            product(["mean_fitness", "diversity"], curran2007.WORLDS), start=2
        )
    },
}
