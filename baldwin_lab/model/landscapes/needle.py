"""Hinton and Nowlan's needle in a haystack, moving as in Le et al. 2018."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from baldwin_lab.model.bits import ZERO, all_loci, count_bits, to_words
from baldwin_lab.model.kernels import Flags, Floats, Rows, Stream, Word, Words, kernel
from baldwin_lab.model.landscapes.base import Evaluator, Landscape
from baldwin_lab.model.population import Population
from baldwin_lab.model.streams import coins, uniform

if TYPE_CHECKING:
    from baldwin_lab.model.parameters.schema import Parameters

# By the number of ?: the chance that one trial hits, and the rate of the exponential wait
# whose whole part is the number of misses. log1p keeps that exact up to 64 ?.
HIT_CHANCE = 0.5 ** np.arange(65)
HIT_RATE = np.append(np.inf, -np.log1p(-HIT_CHANCE[1:]))


class Needle(Landscape):
    """One phenotype, the target, scores L. All others score 1."""

    filled_columns = ("correct_alleles", "incorrect_alleles", "hit_share")

    def __init__(self, parameters: Parameters, rng: np.random.Generator) -> None:
        self._target = all_loci(parameters.genome_length)
        super().__init__(parameters, rng)

    @property
    def target(self) -> Word:
        """Packed, with locus i at bit i. Set it to text such as '0011', or a row of 0s and 1s."""
        return self._target

    @target.setter
    def target(self, bits: Any) -> None:
        self._target = to_words([list(map(int, bits)) if np.iterable(bits) else []], self.length)[0]

    def fitness(self, phenotypes: NDArray[Any]) -> Floats:
        return np.where(to_words(phenotypes, self.length) == self.target, float(self.length), 1.0)

    def change(self, forced: bool) -> bool:
        flips = np.flatnonzero(self.rng.random(self.length) < self.parameters.change_magnitude)
        if forced and len(flips) == 0:
            flips = self.rng.integers(self.length, size=1)
        self._target ^= np.uint64(sum(1 << locus for locus in flips.tolist()))
        return super().change(forced) or len(flips) > 0


class NeedleEvaluator(Evaluator):
    """Only potential agents learn, and fitness falls with the trials that a hit took."""

    landscape: Needle

    @property
    def target(self) -> Word:
        return self.landscape.target

    def mark_potential(self, population: Population) -> None:
        _mark_potential(population, self.target)

    def trial(self, ones: int, unknown: int) -> float:
        return float(self.landscape.length if ones == self.target and not unknown else 1)

    def guess(self, population: Population, rows: Rows, limits: Rows, stream: Stream) -> None:
        _guess(population, rows, limits, self.target, stream)

    def evaluate(self, population: Population, rows: Rows, stream: Stream) -> None:
        p = self.landscape.parameters
        _evaluate(population, rows, self.target, p.genome_length, p.trials)

    def is_adaptive(self, ones: Words, unknown: Words, pool_scores: Floats) -> Flags:
        return _is_target(ones, unknown, self.target)

    def succeeded(self, population: Population) -> Flags:
        scores: Floats = population["score"]
        return scores > 1

    def statistics(self, population: Population, stream: Stream) -> dict[str, float]:
        size, length = len(population), self.landscape.length
        correct, incorrect, hits, blind_hits = _tally(population, self.target, all_loci(length))
        return {
            "correct_alleles": correct / (size * length),
            "incorrect_alleles": incorrect / (size * length),
            "hit_share": hits / size,
            "innate_fitness": 1 + (length - 1) * blind_hits / size,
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
def _is_target(ones: Words, unknown: Words, target: Word) -> Flags:
    hits: Flags = (ones == target) & (unknown == ZERO)
    return hits


@kernel
def _guess(population: Population, rows: Rows, limits: Rows, target: Word, stream: Stream) -> None:
    for i, row in enumerate(rows):
        life, trials = population[row], limits[i]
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
def _tally(population: Population, target: Word, loci: Word) -> tuple[int, int, int, float]:
    correct, incorrect, hits, blind_hits = 0, 0, 0, 0.0
    for life in population:
        fixed, differs = loci & ~life.plastic, life.ones ^ target
        correct += count_bits(fixed & ~differs)
        incorrect += count_bits(fixed & differs)
        hits += life.score > 1
        blind_hits += life.potential * HIT_CHANCE[count_bits(life.plastic)]
    return correct, incorrect, hits, blind_hits
