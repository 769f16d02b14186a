"""Measuring a generation."""

import math
from typing import Any

import numpy as np

from baldwin_lab.agents.actions import INDIVIDUAL, SOCIAL
from baldwin_lab.agents.learner import ALWAYS, STRATEGIES
from baldwin_lab.model.columns import COLUMNS
from baldwin_lab.model.kernels import GOLDEN, Stream, Words, bit, count_bits, kernel, scramble
from baldwin_lab.model.landscapes.base import Environment
from baldwin_lab.model.population import Population

_EMPTY = dict.fromkeys(COLUMNS, math.nan)


def measure(population: Population, landscape: Environment, stream: Stream) -> dict[str, Any]:
    """Every column but `generation` and `changed`, which are the model's to fill."""
    p, size = landscape.parameters, len(population)
    total, best, plastic, asocial, social = _tally(population)
    row = _EMPTY | landscape.statistics(population, stream)
    row["mean_fitness"] = total / size
    row["best_fitness"] = best
    row["plastic_alleles"] = plastic / (size * p.genome_length)
    row["asocial_learners"] = asocial / size
    row["social_learners"] = social / size
    row["diversity"], row["pairwise_distance"] = diversity(population, p.genome_length)
    if p.learner in ("mixed", "evolving"):
        shares = (np.bincount(population["strategy"], minlength=4) / size).tolist()
        if p.learner == "mixed":
            row["social_gene"] = shares[ALWAYS]
        else:
            row |= {f"rule_{name}": share for name, share in zip(STRATEGIES, shares, strict=True)}
    return row


@kernel
def _tally(population: Population) -> tuple[float, float, int, int, int]:
    total, best, plastic, asocial, social = 0.0, 0.0, 0, 0, 0
    for life in population:
        total += life.fitness
        best = max(best, life.fitness)
        plastic += count_bits(life.plastic)
        asocial += life.potential & (life.mode == INDIVIDUAL)
        social += life.potential & (life.mode == SOCIAL)
    return total, best, plastic, asocial, social


@kernel
def diversity(population: Population, length: int) -> tuple[float, float]:
    """Curran's measure as their formula has it, and as their prose has it."""
    ones, unknown = _distinct_phenotypes(population)
    m = len(ones)
    if m == 1:
        return 0.0, 0.0
    # Counting the pairs that differ locus by locus sums their distances without visiting them.
    distance = 0
    for locus in range(length):
        with_one = with_unknown = 0
        for i in range(m):
            with_one += (ones[i] & bit(locus)) != 0
            with_unknown += (unknown[i] & bit(locus)) != 0
        with_zero = m - with_one - with_unknown
        distance += with_zero * with_one + with_unknown * (with_zero + with_one)
    return 2 * distance / (len(population) * (m - 1)), 2 * distance / (m * (m - 1))


@kernel
def _distinct_phenotypes(population: Population) -> tuple[Words, Words]:
    """Each phenotype once, found with a hash table that is at most a quarter full."""
    slots = 4
    while slots < 4 * len(population):
        slots *= 2
    table = np.zeros(slots, np.int32)  # a place in `ones` and `unknown`, plus 1; 0 is free
    ones, unknown = np.empty(len(population), np.uint64), np.empty(len(population), np.uint64)
    count = 0
    for life in population:
        slot = int(np.int64(scramble(life.trait_ones + life.trait_unknown * GOLDEN))) & (slots - 1)
        while table[slot]:
            seen = table[slot] - 1
            if ones[seen] == life.trait_ones and unknown[seen] == life.trait_unknown:
                break
            slot = (slot + 1) & (slots - 1)
        else:
            ones[count], unknown[count] = life.trait_ones, life.trait_unknown
            count += 1
            table[slot] = count
    return ones[:count], unknown[:count]
