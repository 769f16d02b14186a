"""What is measured of each run. Arrays have a row for each run and a column for each generation.

A value is NaN where the statistic is empty, and after the end of a run that stopped early.
"""

from typing import NamedTuple

import numpy as np

from baldwin_lab.batch.analysis.intervals import Array, estimate
from baldwin_lab.model.parameters.schema import Parameters

MEASURES = ("mean", "final", "last")
LAST_GENERATIONS = 5
ENDING = "Mean fitness, best of the last five generations"
COLLAPSE_LEVEL = 0.05  # of the way from the lowest fitness to the highest
RECOVERY_LEVEL = 0.9  # of the fitness above 1 that there was before the change


class Wait(NamedTuple):
    """Each run's time until something happened. If it never did, the time that the run waited."""

    title: str
    times: Array  # NaN if there was nothing to wait for
    happened: Array

    @property
    def never(self) -> int:
        return int((~self.happened & ~np.isnan(self.times)).sum())

    def __str__(self) -> str:
        times = self.times[~np.isnan(self.times)]
        if self.never == len(times):
            return f"never, in {len(times)} of {len(times)} runs"
        if self.never:
            return f"at least {estimate(times)}; never in {self.never} of {len(times)} runs"
        return str(estimate(times))


def final_span(p: Parameters) -> int:
    """How many last generations `final` covers: a whole interval, if the world moves at the end.

    Then it does not depend on how lately the world changed.
    """
    ending = p.phases[sum(generation <= p.generations for generation in p.schedule)]
    moves = ending.has_scheduled_change and ending.can_change(forced=False)
    return ending.change_interval if moves else 1


def measures(values: Array, ends: Array, span: int, burn_in: int) -> dict[str, Array]:
    """`ends` holds each run's last generation. There may be leading axes, as for statistics."""
    return {
        "mean": _mean(values[..., burn_in:]),
        "final": _mean(last_of(values, ends, span)),
        "last": last_of(values, ends, 1)[..., 0],
    }


def last_of(values: Array, ends: Array, count: int) -> Array:
    generations = ends[:, None] + np.arange(1 - count, 1)
    taken = values[..., np.arange(len(ends))[:, None], generations.clip(0)]
    return np.where(generations >= 0, taken, np.nan)


def _mean(values: Array) -> Array:
    known = ~np.isnan(values)
    with np.errstate(invalid="ignore"):
        return np.asarray(np.where(known, values, 0).sum(axis=-1) / known.sum(axis=-1))


def ending(fitness: Array) -> Array:
    """Where each run's mean fitness ends. The last generation alone may be one of change."""
    return np.asarray(np.fmax.reduce(fitness[:, -LAST_GENERATIONS:], axis=1))


def has_collapsed(endings: Array, genome_length: int) -> Array:
    return endings < _collapse_fitness(genome_length)


def _collapse_fitness(genome_length: int) -> float:
    return 1 + COLLAPSE_LEVEL * (genome_length - 1)


def collapse_rule(*genome_lengths: int) -> str:
    """In words, with the level for the shortest and the longest of these genomes."""
    ends = sorted({min(genome_lengths), max(genome_lengths)})
    levels = ", and ".join(f"{_collapse_fitness(n):g} with {n} loci" for n in ends)
    return (
        "A run on the needle has collapsed if, in each of its last five generations, mean fitness "
        f"is in the lowest 5% of its range: below {levels}."
    )


def first_hit(columns: dict[str, Array], ends: Array) -> Wait:
    """The first generation in which any agent had the target as its phenotype."""
    hits = columns["best_fitness"] > 1  # all that can be known of runs stored without hit_share
    if "hit_share" in columns:
        hits = np.where(np.isnan(columns["hit_share"]), hits, columns["hit_share"] > 0)
    happened = hits.any(axis=1)
    times = np.where(happened, hits.argmax(axis=1), ends + 1).astype(float)
    return Wait("Generation of the first hit", times, happened)


def recovery(columns: dict[str, Array], ends: Array, p: Parameters, burn_in: int) -> Wait:
    """The generations spent waiting to recover from changes, divided by the recoveries.

    So a wait that the end of the run cuts short still counts. Further changes during a wait
    only lengthen it. A change in the last generation leaves no time to wait, and is left out.
    """
    times, happened = np.full(len(ends), np.nan), np.zeros(len(ends), bool)
    for run, end in enumerate(ends.tolist()):
        fitness = columns["mean_fitness"][run].tolist()
        changes = np.flatnonzero(columns["changed"][run] == 1)
        waited, recoveries, now = 0, 0, -1
        for change in changes[(burn_in <= changes) & (changes < end)].tolist():
            if change > now:
                regained = 1 + RECOVERY_LEVEL * (fitness[change - 1] - 1)
                level = max(regained, _collapse_fitness(p.genome_length))
                now = change
                while now < end and fitness[now] < level:
                    now += 1
                waited += now - change
                recoveries += fitness[now] >= level
                times[run], happened[run] = waited / max(1, recoveries), recoveries > 0
    return Wait("Generations to recover from a change", times, happened)
