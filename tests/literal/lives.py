"""Who copies whom, and one life."""

import math
from fractions import Fraction

from tests.literal.worlds import copied


def fittest_first(pool, rng):
    shuffled = rng.sample(pool, len(pool))
    return sorted(shuffled, key=lambda agent: agent.fitness, reverse=True)


def majority(pool, rng):
    phenotype = []
    for votes in zip(*(agent.phenotype for agent in pool), strict=True):
        zeros, ones = votes.count("0"), votes.count("1")
        if zeros == ones:
            phenotype.append(rng.choice("01") if ones else "?")
        else:
            phenotype.append("1" if ones > zeros else "0")
    return phenotype


def demonstrators(wave, pool, settings, rng):
    """The phenotype that each agent of the wave may copy."""
    if not pool:
        return [None] * len(wave)
    if settings.transmission == "vertical":
        return [agent.first_parent.phenotype for agent in wave]
    if settings.demonstrator == "best":
        return [fittest_first(pool, rng)[0].phenotype] * len(wave)
    if settings.demonstrator == "majority":
        return [majority(pool, rng)] * len(wave)
    if settings.demonstrator == "teachers":
        count = math.ceil(Fraction(str(settings.teacher_share)) * len(pool))
        pool = fittest_first(pool, rng)[:count]
    return [rng.choice(pool).phenotype for _ in wave]


def choose_mode(agent, adaptive, learner):
    if learner == "none":
        return "none"
    imitates = {
        "individual": False,
        "social": True,
        "mixed": agent.social_gene,
        "strategic": adaptive,
        "evolving": agent.rule[0] if adaptive else agent.rule[1],
    }[learner]
    return "social" if imitates else "individual"


def live(agent, demonstrator, pool, world, settings, rng):
    adaptive = demonstrator is not None and world.is_adaptive(demonstrator, pool)
    agent.mode = choose_mode(agent, adaptive, settings.learner)
    phenotype, spent = list(agent.genotype), 0
    if world.is_potential(agent.genotype) and "?" in agent.genotype:
        if agent.mode == "individual":
            phenotype, spent = world.guess(agent.genotype)
        elif agent.mode == "social" and demonstrator is not None:
            phenotype = copied(agent.genotype, demonstrator, settings.fidelity, rng)
            spent = settings.imitation_cost
    agent.phenotype = world.finish(phenotype)
    agent.score = world.score(agent.phenotype)
    agent.fitness = world.fitness(agent.phenotype, spent)


def live_generation(agents, parents, world, settings, rng):
    def live_wave(wave, pool):
        for agent, shown in zip(wave, demonstrators(wave, pool, settings, rng), strict=True):
            live(agent, shown, pool, world, settings, rng)

    if settings.transmission != "horizontal":
        live_wave(agents, parents)
        return
    waiting, lived = rng.sample(agents, len(agents)), []
    for waves_left in range(settings.waves, 0, -1):
        size = math.ceil(len(waiting) / waves_left)
        wave, waiting = waiting[:size], waiting[size:]
        live_wave(wave, lived)
        lived = lived + wave
