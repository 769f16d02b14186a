"""One generation of one population, kept as it was, and packed for drawing."""

from __future__ import annotations

import base64
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from baldwin_lab.agents.genome import spell
from baldwin_lab.model.landscapes.needle import Needle
from baldwin_lab.model.model import BaldwinModel
from baldwin_lab.model.parameters.schema import COPYING, Parameters
from baldwin_lab.model.population import Population

type Show = Literal["genotype", "phenotype"]
type Sort = Literal["fitness", "mode", "similarity"]

FIELDS = {"genotype": ("ones", "plastic"), "phenotype": ("trait_ones", "trait_unknown")}


def has_one_demonstrator(p: Parameters) -> bool:
    shared = p.transmission == "oblique" and p.demonstrator in ("best", "majority")
    return shared and COPYING.holds(p)


@dataclass(frozen=True)
class Snapshot:
    """The model makes new arrays for each generation, so these need no copying."""

    parameters: Parameters
    generation: int
    population: Population
    previous: Population | None
    target: str | None
    previous_target: str | None
    demonstrator: str | None  # if all share one

    @classmethod
    def of(cls, model: BaldwinModel, previous_target: str | None = None) -> Snapshot:
        p, world = model.parameters, model.landscape
        target = spell(world.target, 0, world.length) if isinstance(world, Needle) else None
        shown = model.shared_demonstrator if has_one_demonstrator(p) else None
        phenotype = shown.phenotype if shown else None
        return cls(
            p,
            model.generation,
            model.population,
            model.previous,
            target,
            previous_target,
            phenotype,
        )

    def picture(self, show: Show, sort: Sort) -> dict[str, Any]:
        """Every agent, in drawing order. Arrays travel as base64, genomes as one bit a locus."""
        lives, length = self.population, self.parameters.genome_length
        ones, unknown = (_unpack(lives[name], length) for name in FIELDS[show])
        fitness = lives["fitness"]
        # Like genomes stay together within every order, which keeps the picture calm.
        likeness = (1 + ones + 2 * unknown).view(f"S{length}").ravel()
        order = np.argsort(likeness, kind="stable")
        if sort != "similarity":
            keys = [-fitness[order], *([lives["mode"][order]] if sort == "mode" else [])]
            order = order[np.lexsort(keys)]
        full = {"needle": length, "nk": 1}.get(str(self.parameters.landscape), fitness.max() or 1)
        return {
            "size": len(lives),
            "length": length,
            "rows": _text(order.astype("<u2")),
            "ones": _text(np.packbits(ones[order])),
            "unknown": _text(np.packbits(unknown[order])),
            "fitness": _text(np.rint(fitness[order] * (255 / full)).astype(np.uint8)),
            "modes": _text(lives["mode"][order]),
            "demonstrator": self.demonstrator,
        }


def _unpack(words: NDArray[np.uint64], length: int) -> NDArray[np.uint8]:
    octets = words.astype("<u8").view(np.uint8).reshape(-1, 8)
    return np.unpackbits(octets, axis=1, count=length, bitorder="little")


def _text(array: NDArray[Any]) -> str:
    return base64.b64encode(array.tobytes()).decode()
