"""The [sample] table: points spread over some ranges, in place of a grid."""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np


@dataclass(frozen=True)
class Range:
    low: float
    high: float
    log: bool
    whole: bool

    def at(self, share: float) -> int | float:
        """The value that a share of the range lies below. Whole numbers include both ends."""
        top = self.high + self.whole
        value = (
            self.low * (top / self.low) ** share
            if self.log
            else self.low + (top - self.low) * share
        )
        if self.whole:
            return min(math.floor(value), int(self.high))
        # Short enough to type, and fine enough for the narrowest range.
        digits = 6 + max(0, round(math.log10(max(abs(top), abs(self.low)) / (top - self.low))))
        return float(min(max(float(f"{value:.{digits}g}"), self.low), self.high))


@dataclass(frozen=True)
class Sample:
    points: int
    method: Literal["latin", "sobol"]
    ranges: dict[str, Range]

    @property
    def size(self) -> int:
        return self.points * (len(self.ranges) + 2 if self.method == "sobol" else 1)

    def draw(self, seed: int) -> list[dict[str, int | float]]:
        """For Sobol's method these are Saltelli's blocks: A, B, and then for each parameter
        A with that parameter's values taken from B."""
        from scipy.stats import qmc  # slow to import, and few sweeps need it

        count, rng = len(self.ranges), np.random.default_rng(seed)
        if self.method == "latin":
            shares = qmc.LatinHypercube(count, rng=rng).random(self.points)
        else:
            a, b = np.hsplit(qmc.Sobol(2 * count, rng=rng).random(self.points), 2)
            mixed = [np.where(np.arange(count) == column, b, a) for column in range(count)]
            shares = np.vstack([a, b, *mixed])
        return [
            {
                name: self.ranges[name].at(share)
                for name, share in zip(self.ranges, row, strict=True)
            }
            for row in shares.tolist()
        ]
