"""Enquist, Eriksson and Ghirlanda's critical learner (2007), on the needle."""

from baldwin_lab import Guess, Imitate, Learner


class CriticalLearner(Learner):
    """Copies, spends one trial on trying the copy, and guesses if it fails."""

    def learn(self, world):
        if world.demonstrator is None:
            return Guess()
        pairs = zip(self.genotype, world.demonstrator.phenotype, strict=True)
        copy = "".join(shown if own == "?" else own for own, shown in pairs)
        return Imitate(world.demonstrator) if world.trial(copy) > 1 else Guess()
