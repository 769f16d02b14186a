"""Life on a graded landscape, where every guess has a score and the best is kept."""

import math

import numpy as np
from numpy.typing import NDArray

from baldwin_lab.model.bits import ONE, bit, count_bits
from baldwin_lab.model.kernels import Flags, Floats, Rows, Stream, Words, kernel
from baldwin_lab.model.landscapes.base import Evaluator, Landscape
from baldwin_lab.model.population import Population
from baldwin_lab.model.streams import coins, many_coins

GUESSES_AT_ONCE = 32_768  # bounds memory, and keeps the guesses in the processor's cache


class GradedEvaluator(Evaluator):
    def __init__(self, landscape: Landscape) -> None:
        super().__init__(landscape)
        # A user's landscape may be flat, so that a failure is as good as the mean. The lowest
        # score so far tells such a failure. NK's scores all differ, and it needs no such floor.
        self.has_floor = type(landscape).packed_fitness is Landscape.packed_fitness
        self.floor = math.inf if self.has_floor else -math.inf

    def scores(self, phenotypes: Words) -> Floats:
        scores = self.landscape.packed_fitness(phenotypes)
        if self.has_floor:
            self.floor = scores.min(initial=self.floor)
        return scores

    def mark_potential(self, population: Population) -> None:
        population["potential"] = True

    def trial(self, ones: int, unknown: int) -> float:
        if unknown:
            raise ValueError("A ? has no score on this landscape, so a trial must set every one")
        return float(self.scores(np.array([ones], np.uint64))[0])

    def guess(self, population: Population, rows: Rows, limits: Rows, stream: Stream) -> None:
        p = self.landscape.parameters
        climbs = p.search == "climb"
        agents_at_once = GUESSES_AT_ONCE // 8 if climbs else max(1, GUESSES_AT_ONCE // p.trials)
        for start in range(0, len(rows), agents_at_once):
            group = slice(start, start + agents_at_once)
            search = self._climb if climbs else self._guess_at_random
            search(population, rows[group], limits[group], stream)

    def _guess_at_random(
        self, population: Population, rows: Rows, limits: Rows, stream: Stream
    ) -> None:
        guesses = _make_guesses(population, rows, int(limits.max()), stream)
        _keep_best(population, rows, limits, guesses, self.scores(guesses))

    def _climb(self, population: Population, rows: Rows, limits: Rows, stream: Stream) -> None:
        loci = _list_plastic_loci(population["plastic"][rows])
        tried = _make_guesses(population, rows, 1, stream)
        best, best_scores, best_trials = tried.copy(), np.full(len(rows), -1.0), np.ones_like(rows)
        for trial in range(1, int(limits.max()) + 1):
            scores = self.scores(tried)
            _climb_one_step(
                trial, limits, loci, tried, scores, best, best_scores, best_trials, stream
            )
        population["trait_ones"][rows], population["trait_unknown"][rows] = best, 0
        population["trials"][rows] = best_trials

    def evaluate(self, population: Population, rows: Rows, stream: Stream) -> None:
        phenotypes = _fill_blindly(population, rows, stream)
        _charge(population, rows, self.scores(phenotypes), self.landscape.parameters.guess_cost)

    def is_adaptive(self, ones: Words, unknown: Words, pool_scores: Floats) -> Flags:
        scores = self.scores(ones)
        # The allowance is for rounding: the mean of equal scores can come out above them.
        return (scores >= pool_scores * (1 - 1e-12)) & (scores > self.floor)

    def succeeded(self, population: Population) -> Flags:
        return np.ones(len(population), np.bool_)

    def statistics(self, population: Population, stream: Stream) -> dict[str, float]:
        blind_guesses = _make_guesses(population, np.arange(len(population)), 1, stream)
        row = {name: getattr(self.landscape, name) for name in self.landscape.filled_columns}
        return row | {"innate_fitness": float(self.scores(blind_guesses).sum()) / len(population)}


@kernel
def _make_guesses(population: Population, rows: Rows, trials: int, stream: Stream) -> Words:
    guesses = many_coins(stream, len(rows) * trials).reshape(len(rows), trials)
    for i, row in enumerate(rows):
        ones, plastic = population[row].ones, population[row].plastic
        for trial in range(trials):
            guesses[i, trial] = ones | (guesses[i, trial] & plastic)
    return guesses.ravel()


@kernel
def _keep_best(
    population: Population, rows: Rows, limits: Rows, guesses: Words, scores: Floats
) -> None:
    trials = len(guesses) // len(rows)
    for i, row in enumerate(rows):
        own_scores = scores[i * trials : (i + 1) * trials]
        best, best_score = 0, -1.0
        for trial in range(limits[i]):
            best = trial if own_scores[trial] > best_score else best
            best_score = max(best_score, own_scores[trial])
        life = population[row]
        life.trait_ones, life.trait_unknown = guesses[i * trials + best], 0
        life.trials = best + 1


@kernel
def _list_plastic_loci(plastic: Words) -> NDArray[np.uint8]:
    """For each genome, its ? loci, followed by their count in the last column."""
    loci = np.empty((len(plastic), 65), np.uint8)
    for i, word in enumerate(plastic):
        loci[i, 64] = count_bits(word)
        for place in range(loci[i, 64]):
            rest = word & (word - ONE)  # without its lowest ?
            loci[i, place] = count_bits((word ^ rest) - ONE)
            word = rest
    return loci


@kernel
def _climb_one_step(
    trial: int,
    limits: Rows,
    loci: NDArray[np.uint8],
    tried: Words,
    scores: Floats,
    best: Words,
    best_scores: Floats,
    best_trials: Rows,
    stream: Stream,
) -> None:
    """Keep each phenotype in `tried` that scored higher, then fill `tried` with the next flips."""
    draws = many_coins(stream, len(tried))
    for i in range(len(tried)):
        better = (scores[i] > best_scores[i]) & (trial <= limits[i])
        best[i] = tried[i] if better else best[i]
        best_scores[i] = scores[i] if better else best_scores[i]
        best_trials[i] = trial if better else best_trials[i]
    for i in range(len(tried)):
        place = ((draws[i] >> np.uint64(8)) * np.uint64(loci[i, 64])) >> np.uint64(56)
        tried[i] = best[i] ^ bit(loci[i, place])


@kernel
def _fill_blindly(population: Population, rows: Rows, stream: Stream) -> Words:
    """A ? has no fitness here, so one that learning left open is set by a coin."""
    phenotypes = np.empty(len(rows), np.uint64)
    for i, row in enumerate(rows):
        life = population[row]
        life.trait_ones |= coins(stream) & life.trait_unknown
        life.trait_unknown = 0
        phenotypes[i] = life.trait_ones
    return phenotypes


@kernel
def _charge(population: Population, rows: Rows, scores: Floats, guess_cost: float) -> None:
    for i, row in enumerate(rows):
        life = population[row]
        life.score = scores[i]
        life.fitness = max(0.0, scores[i] - guess_cost * life.trials)
