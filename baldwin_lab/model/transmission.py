"""From whom agents learn: the routes of transmission and the choices of demonstrator."""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from baldwin_lab.agents.actions import MAJORITY, NOBODY
from baldwin_lab.model.bits import ZERO, bit
from baldwin_lab.model.kernels import Flags, Rows, Stream, Word, kernel
from baldwin_lab.model.parameters.schema import Parameters
from baldwin_lab.model.population import Population
from baldwin_lab.model.space import Map, Neighbourhoods, find_neighbours
from baldwin_lab.model.streams import Streams, below, coins, uniform

# The demonstrator that a pupil is offered, and the mean score of the pupil's pool.
OFFER = np.dtype(
    [
        ("row", np.int64),
        ("ones", np.uint64),
        ("unknown", np.uint64),
        ("fitness", np.float64),
        ("pool_score", np.float64),
    ]
)
type Offers = NDArray[Any]  # one that all pupils share, or one for each

DEMONSTRATORS = ("best", "majority", "random", "teachers")
BEST, BY_VOTE, ANYONE, TEACHERS = range(4)


class Wave(NamedTuple):
    """Agents that learn at the same time, and those whom they may copy."""

    rows: Rows
    lives: Population  # the generation that the pool belongs to
    generation: int  # and its number
    pool: Rows  # rows of `lives`


def within_generation(
    population: Population, generation: int, waves: int, removed: set[int], streams: Streams
) -> Iterator[Wave]:
    """Agents live in a random order, in waves, and may copy the waves before theirs."""
    order = streams.transmission.permutation(len(population))
    lived = 0
    for number, rows in enumerate(np.array_split(order, waves)):
        population["wave"][rows] = number
        pool = order[:lived]
        pool = pool[np.isin(pool, list(removed), invert=True)] if removed else pool
        yield Wave(rows, population, generation, pool)
        lived += len(rows)


def offer(
    wave: Wave, population: Population, p: Parameters, space: Map, streams: Streams
) -> Offers:
    """Choose the demonstrators of a wave whose pool is not empty."""
    lives, pool, rng = wave.lives, wave.pool, streams.transmission
    if p.transmission == "vertical":
        return _show(lives, pool, population["first_parent"][wave.rows].astype(np.int64))
    if p.copying_radius:
        near, present = space.neighbourhoods(p.copying_radius), np.zeros(len(lives), np.bool_)
        present[pool] = True
        how, stream = DEMONSTRATORS.index(p.demonstrator), streams.local_copying
        return _offer_nearby(
            lives, present, wave.rows, near, how, p.teacher_share, p.genome_length, stream
        )
    if p.demonstrator == "majority":
        offers = _show(lives, pool, pool[:1])
        _vote(offers[0], lives, pool, p.genome_length, rng.integers(2**64, dtype=np.uint64))
        return offers
    if p.demonstrator == "best":
        return _show_the_best(lives, pool, rng.random())
    candidates = pool
    if p.demonstrator == "teachers":  # Best 1999, as Curran et al. 2007 describe it
        shuffled = pool[rng.permutation(len(pool))]  # so that ties fall at random
        ranked = shuffled[np.argsort(-lives["fitness"][shuffled], kind="stable")]
        candidates = ranked[: _count_teachers(p.teacher_share, len(pool))]
    return _show(lives, pool, candidates[rng.integers(len(candidates), size=len(wave.rows))])


@kernel
def _show(lives: Population, pool: Rows, chosen: Rows) -> Offers:
    offers, pool_score = np.empty(len(chosen), OFFER), _mean_score(lives, pool)
    for i, row in enumerate(chosen):
        _fill(offers[i], lives, row, pool_score)
    return offers


@kernel
def _show_the_best(lives: Population, pool: Rows, draw: float) -> Offers:
    return _show(lives, pool, np.full(1, _one_of_the_fittest(lives, pool, draw)))


@kernel
def _offer_nearby(
    lives: Population,
    present: Flags,
    pupils: Rows,
    near: Neighbourhoods,
    how: int,
    teacher_share: float,
    length: int,
    stream: Stream,
) -> Offers:
    offers, found = np.zeros(len(pupils), OFFER), np.empty(near.largest, np.int64)
    for i, pupil in enumerate(pupils):
        count = find_neighbours(near, pupil, present, found)
        if count == 0:
            offers[i].row = NOBODY
            continue
        pool = found[:count]
        if how == BEST:
            row = _one_of_the_fittest(lives, pool, uniform(stream))
        elif how == TEACHERS:
            row = _ranked(lives, pool, below(stream, _count_teachers(teacher_share, count)), stream)
        else:
            row = pool[below(stream, count)]
        _fill(offers[i], lives, row, _mean_score(lives, pool))
        if how == BY_VOTE:
            _vote(offers[i], lives, pool, length, coins(stream))
    return offers


@kernel
def _fill(offered: Any, lives: Population, row: int, pool_score: float) -> None:
    life = lives[row]
    offered.row, offered.ones, offered.unknown = row, life.trait_ones, life.trait_unknown
    offered.fitness, offered.pool_score = life.fitness, pool_score


@kernel
def _mean_score(lives: Population, pool: Rows) -> float:
    # Summing differences from one member keeps the mean of equal scores exact.
    first, total = lives[pool[0]].score, 0.0
    for row in pool:
        total += lives[row].score - first
    return float(first + total / len(pool))


@kernel
def _one_of_the_fittest(lives: Population, pool: Rows, draw: float) -> int:
    top, ties = 0.0, 0
    for row in pool:
        top = max(top, lives[row].fitness)
    for row in pool:
        ties += lives[row].fitness == top
    chosen, place = int(draw * ties), 0
    seen = 0
    for row in pool:
        seen += lives[row].fitness == top
        place += seen <= chosen
    return int(pool[place])


@kernel
def _count_teachers(share: float, pool_size: int) -> int:
    return math.ceil(round(share * pool_size, 9))  # 0.07 * 100 is 7.000...1


@kernel
def _ranked(lives: Population, pool: Rows, rank: int, stream: Stream) -> int:
    """The member with so many fitter than itself. Ties fall at random."""
    fitness = np.array([lives[row].fitness for row in pool])
    equals = pool[fitness == np.sort(fitness)[len(pool) - 1 - rank]]
    return int(equals[below(stream, len(equals))])


@kernel
def _vote(offered: Any, lives: Population, pool: Rows, length: int, tosses: Word) -> None:
    """Offer the commoner of 0 and 1 at each locus. A ? has no vote, and a coin breaks a tie."""
    offered.row, offered.ones, offered.unknown, offered.fitness = MAJORITY, ZERO, ZERO, 0.0
    for row in pool:
        offered.fitness += lives[row].fitness / len(pool)
    for locus in range(length):
        for_one = voters = 0
        for row in pool:
            for_one += lives[row].trait_ones & bit(locus) != ZERO
            voters += lives[row].trait_unknown & bit(locus) == ZERO
        if voters == 0:
            offered.unknown |= bit(locus)
        elif 2 * for_one > voters or (2 * for_one == voters and tosses & bit(locus)):
            offered.ones |= bit(locus)
