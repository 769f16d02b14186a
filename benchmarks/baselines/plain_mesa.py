"""Plain Mesa: one object for each agent, made anew each generation, guessing trial by trial."""

from itertools import accumulate

import mesa


class Learner(mesa.Agent):
    def __init__(self, model, genome):
        super().__init__(model)
        self.genome = genome
        self.fitness = 1

    def learn(self):
        if "0" in self.genome:
            return
        unknown, trials = self.genome.count("?"), self.model.trials
        if unknown == 0:
            self.fitness = len(self.genome)
            return
        for trial in range(1, trials + 1):
            if all(self.random.random() < 0.5 for _ in range(unknown)):
                self.fitness = 1 + (len(self.genome) - 1) * (trials - trial) / trials
                return


class Needle(mesa.Model):
    def __init__(self, rng, size, length, trials):
        super().__init__(rng=rng)
        self.length, self.trials = length, trials
        self.datacollector = mesa.DataCollector(
            {
                "mean_fitness": lambda model: model.agents.agg("fitness", sum) / size,
                "correct_alleles": lambda model: model.share("1"),
                "incorrect_alleles": lambda model: model.share("0"),
                "plastic_alleles": lambda model: model.share("?"),
            }
        )
        self.live(["".join(self.random.choices("01??", k=length)) for _ in range(size)])

    def share(self, allele):
        count = sum(agent.genome.count(allele) for agent in self.agents)
        return count / (len(self.agents) * self.length)

    def live(self, genomes):
        for genome in genomes:
            Learner(self, genome)
        self.agents.do("learn")
        self.datacollector.collect(self)

    def step(self):
        parents = list(self.agents)
        wheel = list(accumulate(parent.fitness for parent in parents))
        genomes = []
        for parent in parents:
            first, second = self.random.choices(parents, cum_weights=wheel, k=2)
            cut = self.random.randrange(1, self.length)
            genomes.append(first.genome[:cut] + second.genome[cut:])
            parent.remove()
        self.live(genomes)


def needle(seed, population_size=1000, genome_length=20, trials=1000, generations=50):
    model = Needle(seed, population_size, genome_length, trials)
    for _ in range(generations):
        model.step()
    return list(zip(*model.datacollector.model_vars.values(), strict=True))
