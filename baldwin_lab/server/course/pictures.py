"""The steps that need no run: each works out a picture, and the numbers in it."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypedDict

import numpy as np

from baldwin_lab.model.landscapes.needle import expected_fitness
from baldwin_lab.model.landscapes.nk import NK
from baldwin_lab.model.parameters.resolve import resolve
from baldwin_lab.server.colours import COPY, GUESS, INK, UNLEARNED, marker


class SmallLandscape(TypedDict):
    """The lists have an entry for each genome."""

    k: int
    fitness: list[float]
    distance: list[int]  # from the summit
    uphill: list[int]  # its best neighbour, or itself on a peak


class Figure(TypedDict, total=False):
    chart: dict[str, Any]
    landscapes: list[SmallLandscape]


class Picture(NamedTuple):
    figure: Figure
    numbers: dict[str, float]


def _line(label: str, colour: str, values: Any, **style: Any) -> dict[str, Any]:
    return {"label": label, **marker(colour), "values": [float(each) for each in values], **style}


def hill(seed: int) -> Picture:
    """Expected fitness against the number of ?, when every fixed locus is right."""
    length, trials = 20, 1000
    learning = [expected_fitness(plastic, length, trials) for plastic in range(length + 1)]
    blind = [1 + (length - 1) / 2**plastic for plastic in range(length + 1)]
    chart = {
        "title": "Expected fitness when every fixed locus is right",
        "xLabel": "Number of ? loci",
        "right": length,
        "top": length,
        "lines": [
            _line(f"{trials} guesses", GUESS, learning, dots=True),
            _line("no learning: one coin toss at each ?", UNLEARNED, blind, dots=True),
        ],
    }
    chart["legend"] = chart["lines"]  # the lines end in one place, so names there would not help
    return Picture({"chart": chart}, {f"fitness_{q}": value for q, value in enumerate(learning)})


def rogers(seed: int) -> Picture:
    """Rogers' 1988 model. Learning is sure but costly; copying is free but may be out of date."""
    base, benefit, cost, change = 1.0, 0.5, 0.4, 0.2
    learner = base + benefit * (1 - cost)

    def copier(share: Any) -> Any:
        # It is right if the world stayed put, and it copied a learner or a copier who was right.
        return base + benefit * (1 - change) * (1 - share) / (1 - share * (1 - change))

    def mean(share: Any) -> Any:
        return share * copier(share) + (1 - share) * learner

    settled = 0.01
    for _ in range(5000):  # each kind has children in proportion to its fitness
        settled *= copier(settled) / mean(settled)
    shares = np.linspace(0, 1, 101)
    chart = {
        "title": "Fitness in Rogers’ model",
        "xLabel": "Copiers (%)",
        "right": 100,
        "bottom": base,
        "top": base + benefit,
        "marks": [100 * settled],
        "markLabel": "evolution settles here",
        "lines": [
            _line("a learner", GUESS, [learner] * len(shares)),
            _line("a copier", COPY, copier(shares)),
            _line("the mean", INK, mean(shares), dash=[6, 4]),
        ],
    }
    numbers = {"copiers": settled, "learners_alone": learner, "settled": mean(settled)}
    return Picture({"chart": chart}, numbers | {"gain": round(mean(settled) - learner, 9)})


def landscape(seed: int) -> Picture:
    """All 256 genomes of 8 loci, each with its best step uphill, at three values of K."""
    length = 8
    genomes = np.arange(2**length)
    alleles = (genomes[:, None] >> np.arange(length)) % 2  # a genome's number, in binary
    neighbours = genomes[:, None] ^ 2 ** np.arange(length)
    panels: list[SmallLandscape] = []
    numbers = {}
    for k in (0, 2, length - 1):
        parameters = resolve({"landscape": "nk", "genome_length": length, "k": k})
        fitness = NK(parameters, np.random.default_rng(seed)).fitness(alleles)
        best = neighbours[genomes, fitness[neighbours].argmax(axis=1)]
        uphill = np.where(fitness[best] > fitness, best, genomes)
        ends = uphill
        while (uphill[ends] != ends).any():
            ends = uphill[ends]
        summit = fitness.argmax()
        numbers[f"peaks_{k}"] = float((uphill == genomes).sum())
        numbers[f"reach_{k}"] = float((ends == summit).mean())
        panels.append(
            {
                "k": k,
                "fitness": fitness.round(4).tolist(),
                "distance": np.bitwise_count(genomes ^ summit).tolist(),
                "uphill": uphill.tolist(),
            }
        )
    return Picture({"landscapes": panels}, numbers)


PICTURES: dict[str, Callable[[int], Picture]] = {
    "hill": hill,
    "rogers": rogers,
    "landscape": landscape,
}
