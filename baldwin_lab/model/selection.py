"""The first step of breeding: choosing each child's parents."""

import math

import numpy as np

from baldwin_lab.model.kernels import Flags, Floats, Rows, Stream, kernel
from baldwin_lab.model.parameters.schema import Parameters
from baldwin_lab.model.population import Population
from baldwin_lab.model.space import Map, Neighbourhoods, find_neighbours
from baldwin_lab.model.streams import below, uniform


def choose_parents(
    lives: Population, living: Rows, p: Parameters, space: Map, stream: Stream
) -> Rows:
    """Rows 2n and 2n + 1 are the parents of child n. Only the `living` rows can be chosen."""
    size = len(lives)
    if len(living) == 1:
        return np.repeat(living, 2 * size)
    everyone = len(living) == size
    fitness = lives["fitness"].copy() if everyone else lives["fitness"][living]
    if p.mating_radius == 0:
        chosen = SELECTIONS[p.selection](fitness, 2 * size, stream)
        return chosen if everyone else living[chosen]
    weights, present = np.zeros(size), np.zeros(size, np.bool_)
    weights[living] = _ranks(fitness) if p.selection == "rank" else fitness
    present[living] = True
    chosen = _choose_nearby(weights, present, space.neighbourhoods(p.mating_radius), stream)
    if len(lonely := np.flatnonzero(chosen < 0)):  # all their neighbours were removed
        chosen[lonely] = living[proportionate(weights[living], len(lonely), stream)]
    return chosen


def _ranks(fitness: Floats) -> Floats:
    """From 0 for the worst. Equals share their mean rank."""
    _, level, counts = np.unique(fitness, return_inverse=True, return_counts=True)
    ranks: Floats = (counts.cumsum() - (counts + 1) / 2)[level]
    return ranks


@kernel
def _choose_nearby(weights: Floats, present: Flags, near: Neighbourhoods, stream: Stream) -> Rows:
    """Two parents for each place, by a roulette wheel over its neighbourhood. -1 if it is empty."""
    chosen = np.full(2 * len(weights), -1)
    neighbours, ends = np.empty(near.largest, np.int64), np.empty(near.largest)
    for place in range(len(weights)):
        count = find_neighbours(near, place, present, neighbours)
        total = 0.0
        for i in range(count):
            total += weights[neighbours[i]]
            ends[i] = total
        for parent in range(2 if count else 0):
            ball = uniform(stream)
            index = 0 if total > 0 else int(ball * count)
            for i in range(count if total > 0 else 0):
                index += (ends[i] <= ball * total) & (ends[i] < total)
            chosen[2 * place + parent] = neighbours[index]
    return chosen


@kernel
def proportionate(fitness: Floats, count: int, stream: Stream) -> Rows:
    """A roulette wheel. If nobody has any fitness, all have the same chance."""
    size = len(fitness)
    total = fitness.sum()
    # The wheel is `size` long. An agent's slice ends at ends[row].
    ends, end, last = np.empty(size), 0.0, 0
    for row in range(size):
        width = fitness[row] / total * size if total > 0 else 1.0
        end += width
        ends[row] = min(end, size)
        last = row if width > 0 else last
    ends[last:] = size  # rounding must not leave a gap at the end
    # Noting whose slice holds each whole number makes a spin take constant time. That row is
    # the number of slices that have ended by then.
    first = np.zeros(size + 1, np.int32)
    for row in range(size):
        first[math.ceil(ends[row])] += 1
    for mark in range(size):
        first[mark + 1] += first[mark]
    chosen = np.empty(count, np.int64)
    for draw in range(count):
        ball = uniform(stream) * size
        row = first[int(ball)]
        row += ends[row] <= ball  # the usual single step, without a branch to mispredict
        while ends[row] <= ball:
            row += 1
        chosen[draw] = row
    return chosen


@kernel
def rank(fitness: Floats, count: int, stream: Stream) -> Rows:
    """Linear ranking, without a sort.

    The fitter of two different agents wins. An agent so wins in proportion to the number of
    others that it beats, with equals counting half, and that number is its rank.
    """
    size = len(fitness)
    chosen = np.empty(count, np.int64)
    for draw in range(count):
        one, other = below(stream, size), below(stream, size - 1)
        other += other >= one
        chosen[draw] = one if fitness[one] >= fitness[other] else other
    return chosen


SELECTIONS = {"proportionate": proportionate, "rank": rank}
