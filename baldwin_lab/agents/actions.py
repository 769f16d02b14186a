"""What an agent sees before it learns, and the three things that it can choose to do."""

import struct
from dataclasses import dataclass

from baldwin_lab.agents.genome import spell

MODES = ("none", "individual", "social")
NO_LEARNING, INDIVIDUAL, SOCIAL = range(3)

# Stand-ins for a row of the population, where no single agent is meant.
NOBODY, MAJORITY = -1, -2

# An action is kept as bytes, so that all agents' answers join into one array: the mode, then
# the row and the phenotype of the demonstrator.
_pack = struct.Struct("=iiQQ").pack


@dataclass(slots=True, eq=False)
class Demonstrator:
    """A phenotype on show, and the row of the agent that lived with it."""

    row: int
    ones: int
    unknown: int
    length: int

    @property
    def phenotype(self) -> str:
        return spell(self.ones, self.unknown, self.length)


class Action:
    """An agent's answer to the question of how it learns."""

    __slots__ = ()
    packed: bytes


class Rest(Action):
    """Learn nothing."""

    __slots__ = ()
    packed = _pack(NO_LEARNING, NOBODY, 0, 0)


class Guess(Action):
    """Learn by trial and error: each trial sets every ? by the toss of a coin."""

    __slots__ = ()
    packed = _pack(INDIVIDUAL, NOBODY, 0, 0)


class Imitate(Action):
    """Copy a demonstrator at one's own ? loci. With None there is nothing to copy."""

    __slots__ = ("packed",)

    def __init__(self, demonstrator: Demonstrator | None) -> None:
        if isinstance(demonstrator, Demonstrator):
            self.packed = _pack(SOCIAL, demonstrator.row, demonstrator.ones, demonstrator.unknown)
        elif demonstrator is None:
            self.packed = _pack(SOCIAL, NOBODY, 0, 0)
        else:
            raise TypeError(f"Imitate takes world.demonstrator, not {demonstrator!r}")


class World:
    """What one agent can see when it chooses how to learn."""

    __slots__ = ("demonstrator", "demonstrator_is_adaptive", "generation", "imitation")

    def __init__(
        self, generation: int, demonstrator: Demonstrator | None = None, is_adaptive: bool = False
    ) -> None:
        self.generation = generation
        self.demonstrator = demonstrator
        self.demonstrator_is_adaptive = is_adaptive
        # Ready-made, since making one for each agent would take much of a generation's time.
        self.imitation = Imitate(demonstrator)
