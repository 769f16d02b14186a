"""A generation: an array with one record for each life."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from baldwin_lab.agents.actions import NOBODY
from baldwin_lab.model.kernels import Floats, Word, kernel

if TYPE_CHECKING:
    from baldwin_lab.model.parameters.schema import Parameters

# Genomes are packed as agents/genome.py describes.
LIFE = np.dtype(
    [
        ("ones", np.uint64),  # the genotype
        ("plastic", np.uint64),
        ("trait_ones", np.uint64),  # the phenotype
        ("trait_unknown", np.uint64),
        ("fitness", np.float64),
        ("strategy", np.uint8),
        ("learner", np.uint8),  # its class, as an index into Parameters.learners
        ("mode", np.uint8),
        ("potential", np.bool_),
        ("trials", np.int32),  # the trials that it is charged for
        ("score", np.float64),  # its fitness before any cost
        ("first_parent", np.int32),  # rows of the generation before
        ("second_parent", np.int32),
        ("from_second", np.uint64),  # the loci that came from the second parent
        ("mutated", np.uint64),
        ("shown_ones", np.uint64),  # the phenotype that it set out to copy
        ("shown_unknown", np.uint64),
        ("demonstrator", np.int32),  # whose that was: a row, NOBODY or MAJORITY
        ("demonstrator_generation", np.int32),
        ("own_trials", np.int32),  # those of its trials that it spent through world.trial
        ("adopted", np.bool_),  # whether it chose its phenotype with Adopt
        ("wave", np.uint8),
    ],
    align=True,
)

type Population = NDArray[Any]
type Genes = dict[str, Floats]  # for each Gene of the run, a value for each row


@dataclass(slots=True)
class Cohort:
    """What agents read about their own lives.

    The living agents share one, which each generation fills with new arrays. So a shallow
    copy keeps a generation as it was.
    """

    generation: int
    parameters: Parameters
    population: Population
    genes: Genes
    learner_names: tuple[str, ...]
    strategies: bytes = b""  # an agent reads bytes several times faster than an array's field

    def copy(self) -> Cohort:
        return Cohort(
            self.generation,
            self.parameters,
            self.population,
            self.genes,
            self.learner_names,
            self.strategies,
        )


@kernel
def set_genotype(life: Any, ones: Word, plastic: Word) -> None:
    """Start a life. The phenotype begins as a copy of the genotype."""
    life.ones = life.trait_ones = ones
    life.plastic = life.trait_unknown = plastic
    life.demonstrator = NOBODY
