"""From one generation to the next: selection, crossover and mutation."""

import numpy as np

from baldwin_lab.model.kernels import (
    ONE,
    ZERO,
    Floats,
    Rows,
    Stream,
    Word,
    all_loci,
    below,
    biased_coins,
    bit,
    coins,
    kernel,
    uniform,
)
from baldwin_lab.model.landscapes.base import Environment
from baldwin_lab.model.parameters.schema import Parameters
from baldwin_lab.model.population import LIFE, Population, be_born
from baldwin_lab.model.selection import SELECTIONS

# What a parent can pass on. Parents are read in a random order, and a small record keeps far
# more of them in the processor's cache than a whole life does.
HERITAGE = np.dtype(
    [("ones", np.uint64), ("plastic", np.uint64), ("fitness", np.float64), ("strategy", np.uint8)],
    align=True,
)


def breed(lives: Population, p: Parameters, landscape: Environment, stream: Stream) -> Population:
    """The next generation, before it has learned anything."""
    parents = np.empty(len(lives), HERITAGE)
    couples = SELECTIONS[p.selection](bequeath(lives, parents), 2 * len(lives), stream)
    if p.inheritance == "lamarckian":
        learned = landscape.succeeded(lives)
        parents["ones"][learned], parents["plastic"][learned] = lives["trait_ones"][learned], 0
    parents = parents.take(couples)  # fetching them all at once overlaps the waits for memory
    children = np.zeros(len(lives), LIFE)
    length, loci = p.genome_length, all_loci(p.genome_length)
    one_point = p.crossover == "one-point"
    cross(children, parents, couples, length, loci, one_point, p.crossover_rate, stream)
    if p.mutation_rate > 0:
        per_locus, has_plastic = p.mutation_unit == "locus", p.learner != "none"
        mutate(children, length, p.mutation_rate, per_locus, has_plastic, stream)
    if p.learner == "evolving":
        mutate_strategies(children, p.strategy_mutation_rate, stream)
    return children


@kernel
def bequeath(lives: Population, parents: Population) -> Floats:
    """Fill in each life's heritage, and return the fitnesses."""
    fitness = np.empty(len(lives))
    for row, life in enumerate(lives):
        parent = parents[row]
        parent.ones, parent.plastic, parent.strategy = life.ones, life.plastic, life.strategy
        parent.fitness = fitness[row] = life.fitness
    return fitness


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
        be_born(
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
            be_born(
                child,
                (child.ones & ~mutated) | (ones & mutated),
                (child.plastic & ~mutated) | (fixed & heads & mutated),
            )
            child.mutated = mutated


@kernel
def mutate_strategies(children: Population, rate: float, stream: Stream) -> None:
    for child in children:
        child.strategy ^= biased_coins(stream, 2, rate)
