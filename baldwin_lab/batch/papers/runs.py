"""Picking runs out of a sweep's table."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from pandas import DataFrame

from baldwin_lab.batch.analysis.intervals import Array


@dataclass(frozen=True)
class Runs:
    table: DataFrame

    def where(self, **labels: Any) -> "Runs":
        chosen = np.logical_and.reduce([self.table[name] == labels[name] for name in labels])
        return Runs(self.table[chosen])

    def replacing(self, statistics: dict[str, str]) -> "Runs":
        """The same runs, in which each of these statistics has the values of another."""
        return Runs(self.table.assign(**{old: self.table[new] for old, new in statistics.items()}))

    def __getitem__(self, statistic: str) -> Array:
        """For one setting: a row for each run, and a column for each generation."""
        (_,) = self.table["setting"].unique()
        generations = self.table["generation"].max() + 1
        return self.table[statistic].to_numpy(float, na_value=np.nan).reshape(-1, generations)

    def periods(self, statistic: str, length: int) -> Array:
        """The same, by run, period and generation within it. An unfinished period is left out."""
        values = self[statistic]
        whole = values.shape[1] // length * length
        return values[:, :whole].reshape(len(values), -1, length)
