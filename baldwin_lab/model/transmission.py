"""From whom agents learn: the routes of transmission and the choices of demonstrator."""

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from baldwin_lab.agents.actions import MAJORITY, Demonstrator, World
from baldwin_lab.model.environment import Environment
from baldwin_lab.model.kernels import Rows
from baldwin_lab.model.parameters import Parameters
from baldwin_lab.model.population import Population

type Rng = np.random.Generator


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
        yield Wave(rows, population[order[:lived]] if lived else None, order[:lived])
        lived += len(rows)


ROUTES = {
    "oblique": between_generations,
    "vertical": between_generations,
    "horizontal": within_generation,
}


# Each choice returns places in the pool: one that all share, or one for each pupil.


def best(pool: Population, pupils: int, p: Parameters, rng: Rng) -> Rows:
    fitness = pool["fitness"].copy()
    fittest = np.flatnonzero(fitness == fitness.max())
    return fittest[[int(rng.random() * len(fittest))]]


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


def majority(pool: Population, length: int, rng: Rng) -> Demonstrator:
    """The commoner of 0 and 1 at each locus. A ? has no vote, and a coin breaks a tie."""
    ones = unknown = 0
    for locus in range(length):
        bit = np.uint64(1 << locus)
        for_one = np.count_nonzero(pool["trait_ones"] & bit)
        voters = len(pool) - np.count_nonzero(pool["trait_unknown"] & bit)
        if voters == 0:
            unknown |= 1 << locus
        elif 2 * for_one > voters or (2 * for_one == voters and rng.random() < 0.5):
            ones |= 1 << locus
    return Demonstrator(MAJORITY, ones, unknown, length)


def demonstrators(
    wave: Wave, pool: Population, population: Population, p: Parameters, rng: Rng
) -> list[Demonstrator]:
    """One demonstrator that the whole wave shares, or one for each of its agents."""
    if p.transmission == "vertical":
        places = population["first_parent"][wave.rows]
    elif p.demonstrator == "majority":
        return [majority(pool, p.genome_length, rng)]
    else:
        places = CHOICES[p.demonstrator](pool, len(wave.rows), p, rng)
    shown = zip(
        wave.pool_rows[places].tolist(),
        pool["trait_ones"][places].tolist(),
        pool["trait_unknown"][places].tolist(),
        strict=True,
    )
    return [Demonstrator(row, ones, unknown, p.genome_length) for row, ones, unknown in shown]


def worlds_seen(
    wave: Wave, population: Population, generation: int, landscape: Environment, rng: Rng
) -> list[World]:
    """What each agent of a wave sees."""
    if wave.pool is None:
        return [World(generation)] * len(wave.rows)
    shown = demonstrators(wave, wave.pool, population, landscape.parameters, rng)
    ones = np.array([demonstrator.ones for demonstrator in shown], np.uint64)
    unknown = np.array([demonstrator.unknown for demonstrator in shown], np.uint64)
    adaptive = landscape.is_adaptive(ones, unknown, wave.pool).tolist()
    worlds = [World(generation, *pair) for pair in zip(shown, adaptive, strict=True)]
    return worlds * (len(wave.rows) // len(worlds))
