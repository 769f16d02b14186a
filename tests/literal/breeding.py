"""Founders, selection, crossover and mutation."""

from dataclasses import dataclass


@dataclass
class Agent:
    genotype: list
    social_gene: bool
    rule: tuple  # (imitate an adaptive demonstrator, imitate any other or none)
    first_parent: "Agent | None" = None
    phenotype: list | None = None
    mode: str | None = None
    score: float | None = None
    fitness: float | None = None


def founder(settings, rng):
    plasticity = 0 if settings.learner == "none" else settings.plasticity
    genotype = [
        "?" if rng.random() < plasticity else rng.choice("01")
        for _ in range(settings.genome_length)
    ]
    return Agent(genotype, rng.random() < 0.5, (rng.random() < 0.5, rng.random() < 0.5))


def ranks(fitnesses):
    places = {}
    for place, fitness in enumerate(sorted(fitnesses)):
        places.setdefault(fitness, []).append(place)
    return [sum(places[fitness]) / len(places[fitness]) for fitness in fitnesses]


def crossed(first, second, settings, rng):
    if rng.random() >= settings.crossover_rate:
        return list(first)
    if settings.crossover == "uniform":
        return [rng.choice(pair) for pair in zip(first, second, strict=True)]
    cut = rng.randint(1, len(first) - 1)
    return first[:cut] + second[cut:]


def mutate(genotype, settings, rng):
    if settings.mutation_unit == "locus":
        loci = [i for i in range(len(genotype)) if rng.random() < settings.mutation_rate]
    elif rng.random() < settings.mutation_rate:
        loci = [rng.randrange(len(genotype))]
    else:
        loci = []
    alleles = "01" if settings.learner == "none" else "01?"
    for locus in loci:
        genotype[locus] = rng.choice([other for other in alleles if other != genotype[locus]])


def breed(parents, world, settings, rng):
    def heritage(parent):
        if settings.inheritance == "lamarckian" and world.is_worth_inheriting(parent.phenotype):
            return parent.phenotype
        return parent.genotype

    weights = [parent.fitness for parent in parents]
    if settings.selection == "rank":
        weights = ranks(weights)
    if not any(weights):
        weights = [1] * len(parents)

    children = []
    for _ in parents:
        first, second = rng.choices(parents, weights, k=2)
        genotype = crossed(heritage(first), heritage(second), settings, rng)
        mutate(genotype, settings, rng)
        fitter = second if second.fitness > first.fitness else first
        rule = tuple(
            not bit if rng.random() < settings.strategy_mutation_rate else bit
            for bit in fitter.rule
        )
        children.append(Agent(genotype, fitter.social_gene, rule, first))
    return children
