"""The exact recursion against known answers, and the model against the recursion."""

from itertools import product

import numpy as np
import pytest

from baldwin_lab import BaldwinModel
from benchmarks.infinite_population import children, infinite_population


def test_the_share_of_plastic_alleles_is_as_computed_independently():
    plastic = infinite_population(500)["plastic_alleles"]
    expected = [0.5, 0.4318, 0.2427, 0.1472, 0.0316]
    np.testing.assert_allclose(plastic[[0, 10, 20, 50, 500]], expected, atol=0.00005)


def test_crossover_is_as_listing_every_couple_and_every_child():
    def counts(genotype):
        return genotype.count("0"), genotype.count("?")

    # Two kinds of parent, with their loci in every order.
    parents = ["0??", "?0?", "??0", "011", "101", "110"]
    shares, expected = np.zeros((2, 4, 4))
    for parent in parents:
        shares[counts(parent)] += 1 / 6
    for first, second in product(parents, repeat=2):
        for child in product(*zip(first, second, strict=True)):
            expected[counts(child)] += 1 / (6 * 6 * 8)
    np.testing.assert_allclose(children(shares), expected)


@pytest.mark.parametrize(("length", "trials", "plasticity"), [(8, 30, 0.5), (6, 4, 0.8)])
def test_a_large_population_follows_the_recursion(length, trials, plasticity):
    settings = {"genome_length": length, "trials": trials, "plasticity": plasticity}
    exact = infinite_population(12, length, trials, plasticity)
    runs = []
    for seed in range(20):
        model = BaldwinModel(
            population_size=10_000, generations=12, crossover="uniform", rng=seed, **settings
        )
        model.run_model()
        runs.append(model.datacollector.get_model_vars_dataframe()[exact.columns])
    error = np.std(runs, axis=0, ddof=1) / np.sqrt(len(runs))
    # An allele that every run has lost shows no spread, and one copy is the least that can be seen.
    error = np.maximum(error, 1 / (len(runs) * 10_000 * length))
    assert (abs(np.mean(runs, axis=0) - exact) < 4 * error).all(axis=None)
