"""A learner of one's own. docs/extending.md explains it."""

from baldwin_lab import Guess, Imitate, Learner


class Sceptic(Learner):
    """Copies a demonstrator that is adaptive, but one time in five finds out for itself."""

    def learn(self, world):
        if world.demonstrator_is_adaptive and self.random.random() < 0.8:
            return Imitate(world.demonstrator)
        return Guess()
