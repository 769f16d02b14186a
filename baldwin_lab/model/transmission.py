"""From whom agents learn: the routes of transmission and the choices of demonstrator."""

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from baldwin_lab.agents.actions import MAJORITY, Demonstrator, World
from baldwin_lab.model.kernels import ZERO, Rows, Word, Words, bit, kernel
from baldwin_lab.model.landscapes.base import Environment
from baldwin_lab.model.parameters.schema import COPYING, Parameters
from baldwin_lab.model.population import Population

type Rng = np.random.Generator
type Shown = tuple[Rows, Words, Words]  # demonstrators: their rows, and their phenotypes


class Wave(NamedTuple):
    """Agents that learn at the same time, and those whom they may copy."""

    rows: Rows
    pool: Population | None  # None if nobody has lived before them
    pool_rows: Rows  # where the pool's members stand in their own generation


def between_generations(
    population: Population, previous: Population | None, p: Parameters, rng: Rng
) -> Iterator[Wave]:
    """All live at once, and may copy the generation before."""
    everyone = np.arange(len(population))
    yield Wave(everyone, previous, everyone)


def within_generation(
    population: Population, previous: Population | None, p: Parameters, rng: Rng
) -> Iterator[Wave]:
    """Agents live in a random order, in waves, and may copy the waves before theirs."""
    order = rng.permutation(len(population))
    lived = 0
    for number, rows in enumerate(np.array_split(order, p.waves)):
        population["wave"][rows] = number
        yield Wave(rows, population.take(order[:lived]) if lived else None, order[:lived])
        lived += len(rows)


ROUTES = {
    "oblique": between_generations,
    "vertical": between_generations,
    "horizontal": within_generation,
}


# Each choice returns places in the pool: one that all share, or one for each pupil.


def best(pool: Population, pupils: int, p: Parameters, rng: Rng) -> Rows:
    return _one_of_the_fittest(pool, rng.random())


@kernel
def _one_of_the_fittest(pool: Population, draw: float) -> Rows:
    top = 0.0
    for life in pool:
        top = max(top, life.fitness)
    fittest, count = np.empty(len(pool), np.int64), 0
    for place, life in enumerate(pool):
        fittest[count] = place
        count += life.fitness == top
    chosen = int(draw * count)
    return fittest[chosen : chosen + 1]


def anyone(pool: Population, pupils: int, p: Parameters, rng: Rng) -> Rows:
    return rng.integers(len(pool), size=pupils)


def teachers(pool: Population, pupils: int, p: Parameters, rng: Rng) -> Rows:
    """One of the fittest share each (Best 1999, as Curran et al. 2007 describe it)."""
    shuffled = rng.permutation(len(pool))  # so that ties fall at random
    ranked = shuffled[np.argsort(-pool["fitness"][shuffled], kind="stable")]
    count = math.ceil(round(p.teacher_share * len(pool), 9))
    return ranked[rng.integers(count, size=pupils)]


CHOICES: dict[str, Callable[[Population, int, Parameters, Rng], Rows]] = {
    "best": best,
    "random": anyone,
    "teachers": teachers,
}


@kernel
def majority(pool: Population, length: int, coins: Word) -> Shown:
    """The commoner of 0 and 1 at each locus. A ? has no vote, and a coin breaks a tie."""
    ones, unknown = np.zeros(1, np.uint64), np.zeros(1, np.uint64)
    for locus in range(length):
        for_one = voters = 0
        for life in pool:
            for_one += life.trait_ones & bit(locus) != ZERO
            voters += life.trait_unknown & bit(locus) == ZERO
        if voters == 0:
            unknown[0] |= bit(locus)
        elif 2 * for_one > voters or (2 * for_one == voters and coins & bit(locus)):
            ones[0] |= bit(locus)
    return np.full(1, MAJORITY), ones, unknown


@kernel
def _on_show(pool: Population, pool_rows: Rows, places: Rows) -> Shown:
    rows = np.empty(len(places), np.int64)
    ones, unknown = np.empty(len(places), np.uint64), np.empty(len(places), np.uint64)
    for i, place in enumerate(places):
        rows[i] = pool_rows[place]
        ones[i], unknown[i] = pool[place].trait_ones, pool[place].trait_unknown
    return rows, ones, unknown


def demonstrators(
    wave: Wave, pool: Population, population: Population, p: Parameters, rng: Rng
) -> tuple[Shown, Rows | None]:
    """The wave's demonstrators, and which of them each pupil has: None if all share one."""
    if p.transmission == "vertical":
        places = population["first_parent"][wave.rows].astype(np.int64)
    elif p.demonstrator == "majority":
        return majority(pool, p.genome_length, rng.integers(2**64, dtype=np.uint64)), None
    else:
        places = CHOICES[p.demonstrator](pool, len(wave.rows), p, rng)
    # Making a world takes longer than asking an agent, so pupils of one demonstrator share it.
    places, whose = np.unique(places, return_inverse=True) if len(places) > 1 else (places, None)
    return _on_show(pool, wave.pool_rows, places), whose


def worlds_seen(
    wave: Wave, population: Population, generation: int, landscape: Environment, rng: Rng
) -> list[World]:
    """What the agents of a wave see: one world that all share, or one for each."""
    p = landscape.parameters
    if wave.pool is None or not COPYING.holds(p):
        return [World(generation)]
    (rows, ones, unknown), whose = demonstrators(wave, wave.pool, population, p, rng)
    adaptive = landscape.is_adaptive(ones, unknown, wave.pool)
    shown = zip(rows.tolist(), ones.tolist(), unknown.tolist(), adaptive.tolist(), strict=True)
    worlds = [
        World(generation, Demonstrator(row, its_ones, its_unknown, p.genome_length), is_adaptive)
        for row, its_ones, its_unknown, is_adaptive in shown
    ]
    return worlds if whose is None else [worlds[index] for index in whose.tolist()]
