"""A search of one's own, for graded landscapes: settle the ? loci one at a time."""

from baldwin_lab import Adopt, Learner


class Methodical(Learner):
    def learn(self, world):
        best = self.genotype.replace("?", "0")
        best_score = world.trial(best)
        for locus, allele in enumerate(self.genotype):
            if allele == "?" and world.trials_left:
                tried = best[:locus] + "1" + best[locus + 1 :]
                if (score := world.trial(tried)) > best_score:
                    best, best_score = tried, score
        return Adopt(best)
