"""The agent."""

from __future__ import annotations

import inspect
from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING, Any, ClassVar, cast

import mesa

from baldwin_lab.agents.actions import MODES, Action, World
from baldwin_lab.agents.genome import spell

if TYPE_CHECKING:
    from baldwin_lab.model.model import BaldwinModel

# The strategy gene has two bits: imitate an adaptive demonstrator, and imitate any other.
STRATEGIES = ("never", "if_adaptive", "if_not_adaptive", "always")
NEVER, IF_ADAPTIVE, IF_NOT_ADAPTIVE, ALWAYS = range(4)


class Learner(mesa.Agent["BaldwinModel"]):
    """One life: a read-only view of a row of the population, and a choice of how to learn.

    A subclass overrides `learn`. The object is reborn as a child in every generation.
    """

    unique_id: Any
    founder_strategies: ClassVar[tuple[int, ...]] = (NEVER,)

    def __init__(self, model: BaldwinModel) -> None:
        if not hasattr(self, "unique_id"):  # a reborn agent is registered already
            super().__init__(model)

    def learn(self, world: World) -> Action:
        """Return Guess(), Imitate(world.demonstrator) or Rest()."""
        raise NotImplementedError

    @property
    def genotype(self) -> str:
        """What it inherited, such as '1?0?1'."""
        return spell(self._read("ones"), self._read("plastic"), self.model.parameters.genome_length)

    @property
    def phenotype(self) -> str:
        """What it became by learning."""
        length = self.model.parameters.genome_length
        return spell(self._read("trait_ones"), self._read("trait_unknown"), length)

    @property
    def learning_mode(self) -> str:
        """What it chose: 'individual', 'social' or 'none'."""
        return MODES[int(self._read("mode"))]

    @property
    def fitness(self) -> float:
        return float(self._read("fitness"))

    @property
    def potential(self) -> bool:
        """Whether learning can help it. On the needle, every fixed locus must be right."""
        return bool(self._read("potential"))

    @property
    def trials_spent(self) -> int:
        return int(self._read("trials"))

    @property
    def strategy(self) -> int:
        """The gene that mixed and evolving learners obey, as an index into STRATEGIES."""
        strategy: int = self.model.strategies[self.unique_id - 1]
        return strategy

    def _read(self, field: str) -> Any:
        return self.model.population[field][self.unique_id - 1]


def be_reborn(agents: Sequence[Learner]) -> None:
    """Wipe all that was stored on these agents in their last lives, and start them afresh."""
    rule, model = type(agents[0]), agents[0].model
    slots = _slots(cast(type, rule))
    if not slots and rule.__init__ is Learner.__init__:  # most rules store nothing
        agents = [agent for agent in agents if len(agent.__dict__) > 3 or agent.pos is not None]
    for agent in agents:
        agent.__dict__ = {"model": model, "unique_id": agent.unique_id, "pos": None}
        for name in slots:
            if hasattr(agent, name):
                delattr(agent, name)
        rule.__init__(agent, model)


@cache
def _slots(rule: type) -> list[str]:
    return [name for name, _ in inspect.getmembers(rule, inspect.ismemberdescriptor)]
