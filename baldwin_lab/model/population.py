"""A generation: an array with one record for each life. Agent number n reads row n - 1."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from baldwin_lab.agents.actions import NOBODY
from baldwin_lab.model.kernels import Stream, Word, below, biased_coins, coins, kernel

# Genomes are packed as agents/genome.py describes.
LIFE = np.dtype(
    [
        ("ones", np.uint64),  # the genotype
        ("plastic", np.uint64),
        ("trait_ones", np.uint64),  # the phenotype
        ("trait_unknown", np.uint64),
        ("fitness", np.float64),
        ("strategy", np.uint8),
        ("mode", np.uint8),
        ("potential", np.bool_),
        ("wave", np.uint8),
        ("trials", np.int32),  # the trials that it is charged for
        ("score", np.float64),  # its fitness before that charge
        ("first_parent", np.int32),  # rows of the generation before
        ("second_parent", np.int32),
        ("from_second", np.uint64),  # the loci that came from the second parent
        ("mutated", np.uint64),
        ("shown_ones", np.uint64),  # the phenotype that it set out to copy
        ("shown_unknown", np.uint64),
        ("demonstrator", np.int32),  # whose that was: a row, NOBODY or MAJORITY
    ],
    align=True,
)

type Population = NDArray[Any]


@kernel
def be_born(life: Any, ones: Word, plastic: Word) -> None:
    """Give a life its genotype. The phenotype starts as a copy."""
    life.ones = life.trait_ones = ones
    life.plastic = life.trait_unknown = plastic
    life.demonstrator = NOBODY


@kernel
def draw_founders(
    founders: Population,
    length: int,
    loci: Word,
    plasticity: float,
    strategies: NDArray[np.int64],
    stream: Stream,
) -> None:
    for founder in founders:
        plastic = biased_coins(stream, length, plasticity)
        be_born(founder, coins(stream) & loci & ~plastic, plastic)
        founder.strategy = strategies[below(stream, len(strategies))]
        founder.first_parent = founder.second_parent = NOBODY
