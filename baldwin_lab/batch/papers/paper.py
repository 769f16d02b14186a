"""What is needed to reproduce a paper."""

from dataclasses import dataclass, field
from typing import Any

from baldwin_lab.batch.papers.claims import Claim


@dataclass(frozen=True)
class Reading:
    """Another way to read what a paper leaves unsaid: other settings, or another statistic."""

    name: str
    title: str
    settings: dict[str, Any] = field(default_factory=dict)
    statistics: dict[str, str] = field(default_factory=dict)  # a name, and the one used instead


@dataclass(frozen=True)
class Paper:
    name: str
    title: str
    sweep: dict[str, Any]
    claims: list[Claim]
    readings: list[Reading]


PER_LOCUS = Reading("mutation-per-locus", "Mutation per locus", {"mutation_unit": "locus"})
