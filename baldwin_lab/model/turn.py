"""What a learner can do through its `world` while it chooses: spend trials, and see its pool."""

from functools import cached_property
from typing import Any

import numpy as np

from baldwin_lab.agents.actions import Demonstrator
from baldwin_lab.agents.genome import pack
from baldwin_lab.errors import quote
from baldwin_lab.model.kernels import Flags, Rows
from baldwin_lab.model.landscapes.base import Evaluator
from baldwin_lab.model.population import Cohort
from baldwin_lab.model.space import Map, find_neighbours
from baldwin_lab.model.transmission import Wave


class Turn:
    """Serves the agents of one wave, one at a time. `agent` is the one that is choosing."""

    def __init__(self, wave: Wave, cohort: Cohort, evaluator: Evaluator, space: Map) -> None:
        self.wave, self.evaluator, self.space = wave, evaluator, space
        self.generation, self.parameters = cohort.generation, cohort.parameters
        self.population = cohort.population
        self.agent: Any = None
        self.spent: dict[int, int] = {}  # trials, by row

    @property
    def row(self) -> int:
        if self.agent is None:
            raise RuntimeError("A world can be used only within the `learn` that received it")
        return int(self.agent._row)

    def trials_left(self) -> int:
        return self.parameters.trials - self.spent.get(self.row, 0)

    def trial(self, phenotype: str) -> float:
        if self.trials_left() == 0:
            raise RuntimeError("This agent has no trials left. See world.trials_left")
        if problem := self.mismatch(self.row, phenotype):
            raise ValueError(f"A trial's phenotype {problem}")
        self.spent[self.row] = self.spent.get(self.row, 0) + 1
        return self.evaluator.trial(*pack(phenotype))

    def mismatch(self, row: int, phenotype: str) -> str:
        """Why the agent in this row cannot have this phenotype. Empty if it can."""
        (ones, unknown), length = pack(phenotype), self.parameters.genome_length
        if len(phenotype) != length:
            return f"must have {length} loci, and {quote(phenotype)} has {len(phenotype)}"
        fixed_ones, plastic = self.population[row].item()[:2]
        if wrong := ((ones ^ fixed_ones) | unknown) & ~plastic:
            locus = (wrong & -wrong).bit_length()
            return f"must keep the fixed loci, and {quote(phenotype)} changes locus {locus}"
        return ""

    def pool(self) -> list[Demonstrator]:
        p, row = self.parameters, self.row
        if len(self.wave.pool) == 0:
            return []
        if p.transmission == "vertical":
            return self._demonstrators(self.population["first_parent"][row : row + 1])
        if p.copying_radius:
            near = self.space.neighbourhoods(p.copying_radius)
            found = np.empty(near.largest, np.int64)
            return self._demonstrators(found[: find_neighbours(near, row, self._present, found)])
        return self._whole_pool.copy()

    @cached_property
    def _whole_pool(self) -> list[Demonstrator]:
        return self._demonstrators(self.wave.pool)

    @cached_property
    def _present(self) -> Flags:
        return np.isin(np.arange(len(self.population)), self.wave.pool)

    def _demonstrators(self, rows: Rows) -> list[Demonstrator]:
        length, generation = self.parameters.genome_length, self.wave.generation
        shown = self.wave.lives[["trait_ones", "trait_unknown", "fitness"]][rows].tolist()
        return [
            Demonstrator(row, ones, unknown, length, fitness, generation)
            for row, (ones, unknown, fitness) in zip(rows.tolist(), shown, strict=True)
        ]
