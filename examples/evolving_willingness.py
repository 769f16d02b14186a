"""A willingness to copy that is inherited, and so can evolve."""

from baldwin_lab import Gene, Guess, Imitate, Learner


class Waverer(Learner):
    willingness = Gene(0.1, low=0, high=1, step=0.05)

    def learn(self, world):
        if self.random.random() < self.willingness:
            return Imitate(world.demonstrator)
        return Guess()
