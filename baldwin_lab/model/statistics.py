"""Measuring a generation."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from baldwin_lab.agents.actions import INDIVIDUAL, SOCIAL
from baldwin_lab.errors import error_in, quote
from baldwin_lab.model.bits import bit, count_bits
from baldwin_lab.model.columns import columns_of
from baldwin_lab.model.kernels import Floats, Rows, Stream, Words, kernel
from baldwin_lab.model.landscapes.base import Evaluator
from baldwin_lab.model.parameters.schema import Parameters
from baldwin_lab.model.population import Cohort, Population
from baldwin_lab.model.streams import GOLDEN, scramble


class Statistics:
    """Fills in the columns of one run."""

    def __init__(self, p: Parameters) -> None:
        self.empty = dict.fromkeys(p.columns, math.nan)
        self.own = list(p.own_statistics.values())
        rules = list(p.learners.values())
        # For each column, the learners among whose bearers it is measured.
        self.strategy_shares = {
            column: (gene, [n for n, rule in enumerate(rules) if column in rule.strategy_columns])
            for declaring in rules
            for column, gene in declaring.strategy_columns.items()
        }
        self.gene_bearers = {
            name: [n for n, rule in enumerate(rules) if getattr(rule, name, None) is gene]
            for name, gene in p.genes.items()
        }

    def measure(self, cohort: Cohort, evaluator: Evaluator, stream: Stream) -> dict[str, Any]:
        """Every column but `changed` and the user's own statistics."""
        population, length = cohort.population, cohort.parameters.genome_length
        size = len(population)
        total, best, plastic, asocial, social = _tally(population)
        row = self.empty | evaluator.statistics(population, stream)
        row["generation"] = cohort.generation
        row["mean_fitness"] = total / size
        row["best_fitness"] = best
        row["plastic_alleles"] = plastic / (size * length)
        row["asocial_learners"] = asocial / size
        row["social_learners"] = social / size
        row["diversity"], row["pairwise_distance"] = diversity(population, length)
        if self.strategy_shares or cohort.parameters.rivals:
            row |= self._by_learner(cohort)
        for name, learners in self.gene_bearers.items():
            values = cohort.genes[name][np.isin(population["learner"], learners)]
            row[f"mean_{name}"] = _ratio(float(values.sum()), len(values))
        return row

    def _by_learner(self, cohort: Cohort) -> dict[str, float]:
        table, fitness = _tally_learners(cohort.population, len(cohort.learner_names))
        counts, row = table.tolist(), {}
        for column, (gene, learners) in self.strategy_shares.items():
            bearers = sum(sum(counts[n]) for n in learners)
            row[column] = _ratio(sum(counts[n][gene] for n in learners), bearers)
        if cohort.parameters.rivals:
            for n, name in enumerate(cohort.learner_names):
                row[f"share_{name}"] = sum(counts[n]) / len(cohort.population)
                row[f"fitness_{name}"] = _ratio(float(fitness[n]), sum(counts[n]))
        return row


def measure_own(function: Callable[..., Any], model: Any) -> dict[str, float]:
    """The columns of one of the user's statistics. None leaves them empty."""
    columns = list(columns_of(function, model.parameters.genome_length))
    returned = function(model)
    values = np.full(len(columns), math.nan) if returned is None else np.atleast_1d(returned)
    if values.shape != (len(columns),) or values.dtype.kind not in "biuf":
        wanted = "one number, or one for each locus under @statistic(per_locus=True)"
        raise error_in(function, f"must return {wanted}, not {quote(returned)}.")
    return dict(zip(columns, values.astype(float).tolist(), strict=True))


def _ratio(total: float, count: int) -> float:
    return total / count if count else math.nan


@kernel
def _tally_learners(population: Population, learners: int) -> tuple[Rows, Floats]:
    """For each learner: how many have each strategy, and their total fitness."""
    counts, fitness = np.zeros((learners, 4), np.int64), np.zeros(learners)
    for life in population:
        counts[life.learner, life.strategy] += 1
        fitness[life.learner] += life.fitness
    return counts, fitness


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
