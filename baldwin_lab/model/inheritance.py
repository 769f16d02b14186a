"""The second step of breeding: what children inherit from their parents."""

import numpy as np
from numpy.typing import NDArray

from baldwin_lab.model.bits import ONE, ZERO, all_loci, bit
from baldwin_lab.model.kernels import Flags, Rows, Stream, Word, kernel
from baldwin_lab.model.landscapes.base import Evaluator
from baldwin_lab.model.parameters.schema import Parameters
from baldwin_lab.model.population import LIFE, Genes, Population, set_genotype
from baldwin_lab.model.streams import Streams, below, biased_coins, coins, uniform

# What a parent can pass on. Parents are read in a random order, and a small record keeps far
# more of them in the processor's cache than a whole life does.
HERITABLE = np.dtype(
    [(name, LIFE[name]) for name in ("ones", "plastic", "fitness", "strategy", "learner")],
    align=True,
)


class Inheritance:
    """Makes children. It holds what the run's classes say about that, which never changes."""

    def __init__(self, p: Parameters) -> None:
        rules = p.learners.values()
        self.genes = p.genes
        self.has_plastic = p.learns
        self.strategy_mutates = np.array([bool(rule.strategy_mutates) for rule in rules])
        # A row for each learner. Twelve places hold one to four strategies equally often.
        self.strategies = np.array([np.resize(rule.founder_strategies, 12) for rule in rules])

    def children(
        self,
        lives: Population,
        genes: Genes,
        couples: Rows,
        p: Parameters,
        evaluator: Evaluator,
        streams: Streams,
    ) -> tuple[Population, Genes]:
        """The next generation, before it has learned anything."""
        parents = np.empty(len(lives), HERITABLE)
        _copy_heritable(lives, parents)
        if p.inheritance == "lamarckian":
            learned = evaluator.succeeded(lives)
            parents["ones"][learned], parents["plastic"][learned] = lives["trait_ones"][learned], 0
        parents = parents.take(couples)  # fetching them all at once overlaps the waits for memory
        children = np.zeros(len(lives), LIFE)
        length, stream = p.genome_length, streams.breeding
        one_point, loci = p.crossover == "one-point", all_loci(length)
        cross(children, parents, couples, length, loci, one_point, p.crossover_rate, stream)
        if p.mutation_rate > 0:
            per_locus = p.mutation_unit == "locus"
            mutate(children, length, p.mutation_rate, per_locus, self.has_plastic, stream)
        if p.rivals or genes:
            fitter, rate = p.learner_inheritance == "fitter", p.learner_mutation_rate
            donors = _take_learners(
                children, parents, fitter, rate, self.strategies, streams.rivals
            )
            genes = self._vary(genes, couples[donors], streams.heredity)
        if True in self.strategy_mutates.tolist():
            _mutate_strategies(children, self.strategy_mutates, p.strategy_mutation_rate, stream)
        return children, genes

    def _vary(self, genes: Genes, donors: Rows, rng: np.random.Generator) -> Genes:
        return {
            name: rng.normal(genes[name][donors], gene.step).clip(gene.low, gene.high)
            for name, gene in self.genes.items()
        }


@kernel
def _copy_heritable(lives: Population, parents: Population) -> None:
    for row, life in enumerate(lives):
        parent = parents[row]
        parent.ones, parent.plastic, parent.fitness = life.ones, life.plastic, life.fitness
        parent.strategy, parent.learner = life.strategy, life.learner


@kernel
def cross(
    children: Population,
    parents: Population,
    couples: Rows,
    length: int,
    loci: Word,
    one_point: bool,
    rate: float,
    stream: Stream,
) -> None:
    """Child n is born of parents 2n and 2n + 1, whose rows `couples` gives."""
    for row, child in enumerate(children):
        child.first_parent, child.second_parent = couples[2 * row], couples[2 * row + 1]
        first, second = parents[2 * row], parents[2 * row + 1]
        if one_point:
            cut = 1 + below(stream, length - 1)
            from_second = loci & ~(bit(cut) - ONE)
        else:
            from_second = loci & coins(stream)
        from_second = from_second if uniform(stream) < rate else ZERO
        set_genotype(
            child,
            (first.ones & ~from_second) | (second.ones & from_second),
            (first.plastic & ~from_second) | (second.plastic & from_second),
        )
        child.from_second = from_second
        child.strategy = second.strategy if second.fitness > first.fitness else first.strategy


@kernel
def mutate(
    children: Population,
    length: int,
    rate: float,
    per_locus: bool,
    has_plastic: bool,
    stream: Stream,
) -> None:
    """Turn some alleles into one of the other alleles, evenly."""
    for child in children:
        if per_locus:
            mutated = biased_coins(stream, length, rate)
        else:
            mutated = bit(below(stream, length)) if uniform(stream) < rate else ZERO
        if mutated:
            # On heads a fixed allele becomes ?, and a ? becomes 1. On tails: a flip, and 0.
            heads = coins(stream) if has_plastic else ZERO
            fixed = ~child.plastic
            ones = (child.plastic & heads) | (fixed & ~heads & ~child.ones)
            set_genotype(
                child,
                (child.ones & ~mutated) | (ones & mutated),
                (child.plastic & ~mutated) | (fixed & heads & mutated),
            )
            child.mutated = mutated


@kernel
def _take_learners(
    children: Population,
    parents: Population,
    from_fitter: bool,
    rate: float,
    strategies: NDArray[np.int64],
    stream: Stream,
) -> Rows:
    """Give each child its learner. Return the place in `parents` of the one that it came from."""
    donors, learners = np.empty(len(children), np.int64), len(strategies)
    for row, child in enumerate(children):
        first, second = parents[2 * row], parents[2 * row + 1]
        donors[row] = 2 * row + (from_fitter & (second.fitness > first.fitness))
        donor = parents[donors[row]]
        child.learner = donor.learner
        if first.learner != second.learner:  # a strategy gene has meaning only within its learner
            child.strategy = donor.strategy
        if rate > 0 and uniform(stream) < rate:
            child.learner = (donor.learner + 1 + below(stream, learners - 1)) % learners
            child.strategy = strategies[child.learner, below(stream, strategies.shape[1])]
    return donors


@kernel
def _mutate_strategies(children: Population, mutates: Flags, rate: float, stream: Stream) -> None:
    for child in children:
        if mutates[child.learner]:
            child.strategy ^= biased_coins(stream, 2, rate)
