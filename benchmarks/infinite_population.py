"""The exact course of an infinite population of individual learners on a needle that stays put.

It needs `crossover=uniform` and no mutation. All loci are then alike, so it is enough to know the
share of genotypes with each number of wrong alleles and of `?`. Such a table is called `shares`
here, and is indexed [wrong, plastic]. No code is shared with the model, which it is used to test.
"""

import numpy as np
import pandas as pd
from scipy.signal import convolve2d
from scipy.stats import binom

from baldwin_lab.batch.analysis.intervals import Array


def infinite_population(
    generations: int, length: int = 20, trials: int = 1000, plasticity: float = 0.5
) -> pd.DataFrame:
    """A row for each generation, with the model's names for the columns."""
    wrong, plastic = np.indices((length + 1, length + 1))
    fitness = np.where(wrong == 0, expected_fitness(length, trials), 1)
    shares = binom.pmf(plastic, length, plasticity) * binom.pmf(wrong, length - plastic, 0.5)
    rows = []
    for _ in range(generations + 1):
        rows.append(
            {
                "mean_fitness": (shares * fitness).sum(),
                "plastic_alleles": (shares * plastic).sum() / length,
                "incorrect_alleles": (shares * wrong).sum() / length,
            }
        )
        shares = children(shares * fitness / (shares * fitness).sum())
    return pd.DataFrame(rows).rename_axis("generation")


def expected_fitness(length: int, trials: int) -> Array:
    """Of a genotype with no wrong allele, by its number of `?`."""
    hit = 0.5 ** np.arange(length + 1)
    spent = (1 - (1 - hit) ** trials) / hit  # the mean of a geometric wait, cut off at `trials`
    spent[0] = 0
    return 1 + (length - 1) * (trials - spent) / trials


def children(parents: Array) -> Array:
    """A child takes a Binomial(L, 1/2) number of loci from one parent, the rest from the other."""
    length = len(parents) - 1
    parts = [parents]  # parts[n] describes n loci of a parent, chosen at random
    for _ in range(length):
        parts.insert(0, without_one_locus(parts[0]))
    chances = binom.pmf(range(length + 1), length, 0.5)
    joined = [convolve2d(parts[n], parts[length - n]) for n in range(length + 1)]
    return np.tensordot(chances, joined, axes=1)


def without_one_locus(shares: Array) -> Array:
    """The locus that is dropped is correct, wrong or `?`, in proportion to their numbers."""
    length = len(shares) - 1
    wrong, plastic = np.indices(shares.shape)
    correct = length - wrong - plastic
    return (
        (shares * correct)[:-1, :-1] + (shares * wrong)[1:, :-1] + (shares * plastic)[:-1, 1:]
    ) / length
