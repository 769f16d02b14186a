"""A landscape of one's own. docs/extending.md explains it."""

from baldwin_lab import Landscape


class RoyalRoad(Landscape):
    """One point, and one more for each block of four loci that matches a moving target."""

    def draw(self):
        self.target = self.rng.integers(2, size=self.length)

    def fitness(self, phenotypes):
        right = phenotypes == self.target
        return 1 + sum(right[:, i : i + 4].all(axis=1) for i in range(0, self.length, 4))
