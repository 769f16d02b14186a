"""The Sceptic, with its 0.8 as a parameter that can be set and swept."""

from baldwin_lab import Guess, Imitate, Learner, Parameter


class TunableSceptic(Learner):
    faith = Parameter(0.8, low=0, high=1, help="Chance of copying an adaptive demonstrator.")

    def learn(self, world):
        if world.demonstrator_is_adaptive and self.random.random() < self.faith:
            return Imitate(world.demonstrator)
        return Guess()
