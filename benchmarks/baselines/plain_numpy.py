"""Plain NumPy: one array of alleles, with a row for each agent, and no loop over agents."""

import numpy as np
from scipy.stats import rankdata

PLASTIC = 2


def founders(rng, size, length):
    return rng.choice(np.arange(3, dtype=np.int8), (size, length), p=[0.25, 0.25, 0.5])


def breed(rng, genomes, weights, crossover_rate=1):
    size, length = genomes.shape
    first, second = rng.choice(size, (2, size), p=weights / weights.sum())
    cuts = rng.integers(1, length, size)
    if crossover_rate < 1:
        cuts[rng.random(size) >= crossover_rate] = length
    return np.where(np.arange(length) < cuts[:, None], genomes[first], genomes[second])


def needle(seed, population_size=1000, genome_length=20, trials=1000, generations=50):
    rng = np.random.default_rng(seed)
    genomes = founders(rng, population_size, genome_length)
    rows = []
    for generation in range(generations + 1):
        wrong = (genomes == 0).sum(axis=1)
        plastic = (genomes == PLASTIC).sum(axis=1)
        spent = np.where(plastic > 0, rng.geometric(0.5**plastic), 0)
        hit = (wrong == 0) & (spent <= trials)
        fitness = np.where(hit, 1 + (genome_length - 1) * (trials - spent) / trials, 1)
        wrong_share, plastic_share = wrong.sum() / genomes.size, plastic.sum() / genomes.size
        rows.append((fitness.mean(), 1 - wrong_share - plastic_share, wrong_share, plastic_share))
        if generation < generations:
            genomes = breed(rng, genomes, fitness)
    return rows


def nk(seed, k, population_size=1000, genome_length=20, trials=30, generations=50):
    rng = np.random.default_rng(seed)
    loci = np.arange(genome_length)
    tables = rng.random((genome_length, 2 ** (k + 1)))
    # guesses @ place_values is each locus's place in its table. Floats let BLAS do the product,
    # and are exact up to K = 23.
    distances = (loci[:, None] - loci) % genome_length
    place_values = np.where(distances <= k, 2.0**distances, 0).astype(np.float32)
    genomes = founders(rng, population_size, genome_length)
    rows = []
    for generation in range(generations + 1):
        plastic = genomes == PLASTIC
        coins = rng.integers(2, size=(population_size, trials, genome_length), dtype=np.int8)
        guesses = np.where(plastic[:, None], coins, genomes[:, None])
        places = (guesses.reshape(-1, genome_length) @ place_values).astype(np.intp)
        fitness = tables[loci, places].mean(axis=1).reshape(-1, trials).max(axis=1)
        rows.append((fitness.mean(), plastic.mean()))
        if generation < generations:
            genomes = breed(rng, genomes, rankdata(fitness) - 1, crossover_rate=0.6)
            mutants = np.flatnonzero(rng.random(population_size) < 0.02)
            where = mutants, rng.integers(genome_length, size=len(mutants))
            genomes[where] = (genomes[where] + rng.integers(1, 3, len(mutants))) % 3
    return rows
