"""A graded landscape, on which every phenotype has a fitness and the best guess is kept."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from baldwin_lab.model.kernels import ONE, Floats, Rows, Stream, Words, coins, kernel, many_coins
from baldwin_lab.model.landscapes.base import Environment
from baldwin_lab.model.parameters.schema import Parameters
from baldwin_lab.model.plugins import fault_in
from baldwin_lab.model.population import Population

GUESSES_AT_ONCE = 32_768  # bounds memory, and keeps the guesses in the processor's cache


class Landscape(Environment):
    """Subclass this for a landscape of your own: define `fitness`, and `draw` if it changes."""

    def __init__(self, parameters: Parameters, rng: np.random.Generator) -> None:
        super().__init__(parameters, rng)
        self.draw()

    def draw(self) -> None:
        """Draw the landscape from `self.rng`. Called at the start and at every change."""

    def fitness(self, phenotypes: NDArray[Any]) -> ArrayLike:
        """One fitness, 0 or more, for each row of an array of 0s and 1s."""
        raise NotImplementedError

    def packed_fitness(self, phenotypes: Words) -> Floats:
        """`fitness` for packed phenotypes."""
        bits = (phenotypes[:, None] >> np.arange(self.length, dtype=np.uint64)) & ONE
        returned = self.fitness(bits.astype(np.int64))
        try:
            answer = np.asarray(returned)
        except ValueError:  # ragged
            answer = np.asarray(None)
        if answer.shape != phenotypes.shape or answer.dtype.kind not in "biuf":
            raise fault_in(self.fitness, "must return one number for each row of phenotypes.")
        if not np.all(np.isfinite(answer) & (answer >= 0)):
            raise fault_in(self.fitness, "must return finite numbers, 0 or more.")
        return answer.astype(np.float64)

    def change(self, forced: bool) -> bool:
        self.draw()
        return type(self).draw is not Landscape.draw

    def mark_potential(self, population: Population) -> None:
        population["potential"] = True

    def guess(self, population: Population, rows: Rows, stream: Stream) -> None:
        trials = self.parameters.trials
        agents_at_once = max(1, GUESSES_AT_ONCE // trials)
        for start in range(0, len(rows), agents_at_once):
            group = rows[start : start + agents_at_once]
            guesses = _make_guesses(population, group, trials, stream)
            _keep_best(population, group, guesses, self.packed_fitness(guesses))

    def evaluate(self, population: Population, rows: Rows, stream: Stream) -> None:
        phenotypes = _fill_blindly(population, rows, stream)
        _charge(population, rows, self.packed_fitness(phenotypes), self.parameters.guess_cost)

    def is_adaptive(self, ones: Words, unknown: Words, pool: Population) -> NDArray[np.bool_]:
        # The allowance is for rounding: the mean of equal scores can come out above them.
        mean = float(pool["score"].sum()) / len(pool)
        return self.packed_fitness(ones) >= mean * (1 - 1e-12)

    def succeeded(self, population: Population) -> NDArray[np.bool_]:
        return np.ones(len(population), np.bool_)

    def statistics(self, population: Population, stream: Stream) -> dict[str, float]:
        blind_guesses = _make_guesses(population, np.arange(len(population)), 1, stream)
        return {"innate_fitness": float(self.packed_fitness(blind_guesses).sum()) / len(population)}


@kernel
def _make_guesses(population: Population, rows: Rows, trials: int, stream: Stream) -> Words:
    guesses = many_coins(stream, len(rows) * trials).reshape(len(rows), trials)
    for i, row in enumerate(rows):
        ones, plastic = population[row].ones, population[row].plastic
        for trial in range(trials):
            guesses[i, trial] = ones | (guesses[i, trial] & plastic)
    return guesses.ravel()


@kernel
def _keep_best(population: Population, rows: Rows, guesses: Words, scores: Floats) -> None:
    trials = len(guesses) // len(rows)
    for i, row in enumerate(rows):
        own_scores = scores[i * trials : (i + 1) * trials]
        best, best_score = 0, -1.0
        for trial in range(trials):
            best = trial if own_scores[trial] > best_score else best
            best_score = max(best_score, own_scores[trial])
        life = population[row]
        life.trait_ones, life.trait_unknown = guesses[i * trials + best], 0
        life.trials = best + 1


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
