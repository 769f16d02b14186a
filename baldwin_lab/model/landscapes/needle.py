"""Hinton and Nowlan's needle in a haystack, moving as in Le et al. 2018."""

import math

import numpy as np
from numpy.typing import NDArray

from baldwin_lab.model.kernels import (
    Floats,
    Rows,
    Stream,
    Word,
    Words,
    all_loci,
    coins,
    count_bits,
    kernel,
    uniform,
)
from baldwin_lab.model.landscapes.base import Environment
from baldwin_lab.model.parameters.schema import Parameters
from baldwin_lab.model.population import Population

# By the number of ?: the chance that one trial hits, and the rate of the exponential wait
# whose whole part is the number of misses. log1p keeps that exact up to 64 ?.
HIT_CHANCE = 0.5 ** np.arange(65)
HIT_RATE = np.append(np.inf, -np.log1p(-HIT_CHANCE[1:]))


class Needle(Environment):
    """One phenotype, the target, is fit. All others score 1."""

    def __init__(self, parameters: Parameters, rng: np.random.Generator) -> None:
        super().__init__(parameters, rng)
        self.target = self.loci = all_loci(self.length)

    def change(self, forced: bool) -> bool:
        flips = np.flatnonzero(self.rng.random(self.length) < self.parameters.change_magnitude)
        if forced and len(flips) == 0:
            flips = self.rng.integers(self.length, size=1)
        self.target ^= np.uint64(sum(1 << locus for locus in flips.tolist()))
        return len(flips) > 0

    def mark_potential(self, population: Population) -> None:
        _mark_potential(population, self.target)

    def guess(self, population: Population, rows: Rows, stream: Stream) -> None:
        _guess(population, rows, self.target, self.parameters.trials, stream)

    def evaluate(self, population: Population, rows: Rows, stream: Stream) -> None:
        _evaluate(population, rows, self.target, self.length, self.parameters.trials)

    def is_adaptive(self, ones: Words, unknown: Words, pool: Population) -> NDArray[np.bool_]:
        return _is_target(ones, unknown, self.target)

    def succeeded(self, population: Population) -> NDArray[np.bool_]:
        scores: Floats = population["score"]
        return scores > 1

    def statistics(self, population: Population, stream: Stream) -> dict[str, float]:
        correct, incorrect, blind_hits = _tally(population, self.target, self.loci)
        size = len(population)
        return {
            "correct_alleles": correct / (size * self.length),
            "incorrect_alleles": incorrect / (size * self.length),
            "innate_fitness": 1 + (self.length - 1) * blind_hits / size,
        }


def expected_fitness(plastic_loci: int, length: int, trials: int) -> float:
    """The exact mean fitness of a potential individual learner with so many ?."""
    if plastic_loci == 0:
        return float(length)
    # It spends min(wait, T) trials, and a geometric wait cut off at T has this mean.
    spent = -math.expm1(-HIT_RATE[plastic_loci] * trials) / HIT_CHANCE[plastic_loci]
    return float(1 + (length - 1) * (trials - spent) / trials)


@kernel
def _mark_potential(population: Population, target: Word) -> None:
    for life in population:
        life.potential = life.ones == target & ~life.plastic


@kernel
def _is_target(ones: Words, unknown: Words, target: Word) -> NDArray[np.bool_]:
    return np.array([ones[i] == target and not unknown[i] for i in range(len(ones))])


@kernel
def _guess(population: Population, rows: Rows, target: Word, trials: int, stream: Stream) -> None:
    for row in rows:
        life = population[row]
        # The wait for the first hit is geometric, so one draw stands for all the trials.
        misses = -math.log(1 - uniform(stream)) / HIT_RATE[count_bits(life.plastic)]
        life.trait_ones, life.trait_unknown = target, 0
        if misses < trials:
            life.trials = int(misses) + 1
        else:
            life.trials = trials
            while life.trait_ones == target:  # it is left with its last, wrong guess
                life.trait_ones = life.ones | (coins(stream) & life.plastic)


@kernel
def _evaluate(population: Population, rows: Rows, target: Word, length: int, trials: int) -> None:
    for row in rows:
        life = population[row]
        hit = (life.trait_ones == target) & (life.trait_unknown == 0)
        life.score = length if hit else 1
        life.fitness = 1 + (life.score - 1) * (trials - life.trials) / trials


@kernel
def _tally(population: Population, target: Word, loci: Word) -> tuple[int, int, float]:
    correct, incorrect, blind_hits = 0, 0, 0.0
    for life in population:
        fixed, differs = loci & ~life.plastic, life.ones ^ target
        correct += count_bits(fixed & ~differs)
        incorrect += count_bits(fixed & differs)
        blind_hits += life.potential * HIT_CHANCE[count_bits(life.plastic)]
    return correct, incorrect, blind_hits
