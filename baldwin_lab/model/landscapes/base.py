"""What the model asks of any world, be it the needle or a graded landscape."""

from abc import ABC, abstractmethod

import numpy as np
from numpy.typing import NDArray

from baldwin_lab.model.kernels import Rows, Stream, Words
from baldwin_lab.model.parameters.schema import Parameters
from baldwin_lab.model.population import Population


class Environment(ABC):
    def __init__(self, parameters: Parameters, rng: np.random.Generator) -> None:
        self.parameters = parameters
        self.length = parameters.genome_length
        self.rng = rng  # the world's own stream: nothing that agents do may draw from it

    @abstractmethod
    def change(self, forced: bool) -> bool:
        """Change the world, and say whether it now differs."""

    @abstractmethod
    def mark_potential(self, population: Population) -> None:
        """Mark the agents that are allowed to learn."""

    @abstractmethod
    def guess(self, population: Population, rows: Rows, stream: Stream) -> None:
        """Individual learning: set phenotypes and trials. These agents are potential, with a ?."""

    @abstractmethod
    def evaluate(self, population: Population, rows: Rows, stream: Stream) -> None:
        """Set these agents' scores and fitnesses, once they have learned."""

    @abstractmethod
    def is_adaptive(self, ones: Words, unknown: Words, pool: Population) -> NDArray[np.bool_]:
        """Whether each phenotype, shown by someone from `pool`, is worth copying today."""

    @abstractmethod
    def succeeded(self, population: Population) -> NDArray[np.bool_]:
        """Whose phenotypes Lamarckian inheritance would pass on."""

    @abstractmethod
    def statistics(self, population: Population, stream: Stream) -> dict[str, float]:
        """The statistics that depend on the kind of world."""
