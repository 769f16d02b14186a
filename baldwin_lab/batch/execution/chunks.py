"""Chunks: a few runs of one setting, the unit of work and of saving."""

from collections.abc import Iterator
from dataclasses import dataclass

from baldwin_lab.model.parameters.schema import Parameters

SECONDS_PER_CHUNK = 0.4


@dataclass(frozen=True)
class Chunk:
    setting: int
    parameters: Parameters
    seed: int  # of the whole sweep
    runs: range
    agents: bool = False


def rough_seconds(p: Parameters, agents: bool = False) -> float:
    """The time of one run, within a factor of a few. It only sizes chunks."""
    guesses = 0 if p.landscape == "needle" else 2 + p.trials * (p.learner != "none")
    per_agent = 2e-7 + 2e-8 * guesses + 2e-5 * agents
    return (p.generations + 2) * (1e-4 + p.population_size * per_agent)


def split(setting: int, p: Parameters, seed: int, runs: range, agents: bool) -> Iterator[Chunk]:
    """Cut some runs into chunks. Where the cuts fall has no effect on any result."""
    size = max(1, round(SECONDS_PER_CHUNK / rough_seconds(p, agents)))
    for start in range(0, len(runs), size):
        yield Chunk(setting, p, seed, runs[start : start + size], agents)
