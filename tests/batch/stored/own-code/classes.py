"""The classes of the stored sweep beside this file. Leave them be."""

from baldwin_lab import Guess, Imitate, Landscape, Learner

TRUST = 0.8


class Doubter(Learner):
    def learn(self, world):
        if world.demonstrator_is_adaptive and self.random.random() < TRUST:
            return Imitate(world.demonstrator)
        return Guess()


class Slope(Landscape):
    def draw(self):
        self.target = self.rng.integers(2, size=self.length)

    def fitness(self, phenotypes):
        return 1 + (phenotypes == self.target).sum(axis=1)
