"""The Mesa agents, and the life that each is bound to.

Making and removing a Mesa agent takes twenty times as long as its share of a generation. So
an object is reused for a new life, with all that was stored on it wiped, unless something
could tell: its class has its own `remove`, it stands in a space, or the model is observed.
"""

from __future__ import annotations

from types import MemberDescriptorType
from typing import TYPE_CHECKING, Any

import mesa
import numpy as np
from mesa.space import ContinuousSpace, MultiGrid, NetworkGrid, SingleGrid

from baldwin_lab.agents.learner import Learner
from baldwin_lab.agents.rules import is_built_in
from baldwin_lab.declarations import members
from baldwin_lab.errors import InputError, error_in
from baldwin_lab.model.kernels import Rows
from baldwin_lab.model.population import Cohort, Genes, Population

if TYPE_CHECKING:
    from baldwin_lab.model.model import BaldwinModel

NO_EXTRA_AGENTS = (
    "Only the model makes agents, one for each of its population_size places. "
    "To bring in others, use rivals or founders."
)
_BLANK_SIZE = 5  # model, unique_id, pos, _cohort and _row


class Registry:
    def __init__(self, model: BaldwinModel, cohort: Cohort) -> None:
        self.model, self.cohort = model, cohort
        self.rules = list(cohort.parameters.learners.values())
        self.by_row: list[Any] = [None] * len(cohort.population)
        self.removed: set[int] = set()  # rows of this generation whose agents the user removed
        self.everyone = np.arange(len(self.by_row))
        # Until code of the user's has seen an agent, nothing can have been stored on one.
        self._seen = not all(map(is_built_in, self.rules))
        self._in_order = True
        self._strategies_vary = any(
            r.strategy_mutates or any(r.founder_strategies) for r in self.rules
        )
        self._being_born: int | None = None
        self._slots = {rule: _slots(rule) for rule in self.rules}
        self._always_used = {r for r in self.rules if self._slots[r] or _has_own(r, "__init__")}
        self._with_remove = {rule for rule in self.rules if _has_own(rule, "remove")}

    def hand_out(self) -> list[Any]:
        """The agents by row, with None for any that was removed, for code that may alter them."""
        self._seen = True
        if not self._in_order:  # as if they had been made one by one
            self._in_order = True
            if list(self.model._all_agents) != self.by_row:
                for agents in self._mesa_sets():
                    agents.sort("unique_id", ascending=True, inplace=True)
        if self.removed:
            return [None if row in self.removed else a for row, a in enumerate(self.by_row)]
        return self.by_row

    def living(self) -> Rows:
        """The rows that can breed and be copied."""
        if self._seen:
            self._notice_edited_sets()
        return np.delete(self.everyone, list(self.removed)) if self.removed else self.everyone

    def bind(self, agent: Any) -> None:
        """Give the agent that is being born its life."""
        row, self._being_born = self._being_born, None
        if row is None:
            raise InputError(NO_EXTRA_AGENTS)
        agent._cohort, agent._row, agent.unique_id = self.cohort, row, row + 1
        self.by_row[row] = agent

    def release(self, agent: Any) -> None:
        """Note that an agent has left Mesa's list. It keeps the life that it had."""
        if agent._cohort is self.cohort:
            agent._cohort = self.cohort.copy()
            self.removed.add(agent._row)

    def found(self) -> None:
        self.cohort.strategies = self.cohort.population["strategy"].tobytes()
        for row, number in enumerate(self.cohort.population["learner"].tolist()):
            self._start_life(self.rules[number], row)

    def next_generation(self, population: Population, genes: Genes) -> None:
        """End the lives of this generation, and bind agents to those of the next."""
        cohort, past = self.cohort, self.cohort.copy()
        used: list[Any] = []
        vacant = self.removed
        if self._seen or self.model.subscribers:
            used, retired = self._end_lives(past)
            vacant = vacant | retired
        self.removed, self._in_order = set(), False
        cohort.generation += 1
        cohort.parameters = self.model.parameters
        cohort.population, cohort.genes = population, genes
        if self._strategies_vary:
            cohort.strategies = population["strategy"].tobytes()
        births = self._reassign(past, vacant) if vacant or len(self.rules) > 1 else []
        for agent in used:
            if agent._cohort is cohort:
                self._reuse(agent)
        for row in births:
            self._start_life(self.rules[population["learner"][row]], row)

    def _end_lives(self, past: Cohort) -> tuple[list[Any], set[int]]:
        """Remove, as Mesa would, the agents that cannot be reused.

        Return the agents that may hold something of their last life, and the removed rows.
        """
        observed = any(name == "agents" for name, _ in self.model.subscribers)
        ending = self._with_remove | {rule for rule in self.rules if observed or rule._datasets}
        used = [a for a in self.by_row if len(a.__dict__) > _BLANK_SIZE or a.pos is not None]
        if always := ending | self._always_used:
            used = list(dict.fromkeys([a for a in self.by_row if type(a) in always] + used))
        retired = [
            agent
            for agent in used
            if (agent.pos is not None or agent._mesa_cell is not None or type(agent) in ending)
            and agent._cohort is self.cohort
        ]
        for agent in retired:
            self._retire(agent, past)
        for space in vars(self.model).values() if retired else ():
            if isinstance(space, SingleGrid | MultiGrid | ContinuousSpace | NetworkGrid):
                for agent in set(retired).intersection(space.agents):
                    space.remove_agent(agent)
        return used, {agent._row for agent in retired}

    def _retire(self, agent: Any, past: Cohort) -> None:
        agent._cohort = past
        agent.remove()
        if agent in self.model._all_agents:
            raise error_in(agent.remove, "must call super().remove().")

    def _reassign(self, past: Cohort, vacant: set[int]) -> list[int]:
        """Move agents to rows of their own class. Return the rows that need a new one."""
        by_row, former, births = self.by_row, self.by_row.copy(), []
        before = past.population["learner"].astype(np.int16)
        before[list(vacant)] = -1
        now = self.cohort.population["learner"].astype(np.int16)
        for number in range(len(self.rules)):
            was, will_be = before == number, now == number
            spare = [former[row] for row in np.flatnonzero(was & ~will_be).tolist()]
            rows = np.flatnonzero(will_be & ~was).tolist()
            for agent, row in zip(spare, rows, strict=False):
                by_row[row], agent._row, agent.unique_id = agent, row, row + 1
            for agent in spare[len(rows) :]:
                self._retire(agent, past)
            for row in rows[len(spare) :]:
                by_row[row] = None
                births.append(row)
        return births

    def _reuse(self, agent: Any) -> None:
        row = agent._row
        agent.__dict__ = {}
        for name in self._slots[type(agent)]:
            if hasattr(agent, name):
                delattr(agent, name)
        self._being_born = row
        agent.__init__(self.model)

    def _start_life(self, rule: type[Learner], row: int) -> None:
        self._being_born = row
        rule(self.model)
        if self._being_born is not None:
            raise error_in(rule.__init__, "must call super().__init__ with its arguments.")

    def _notice_edited_sets(self) -> None:
        """Dropping an agent from `model.agents`, as `select(inplace=True)` does, removes it."""
        model = self.model
        if sum(map(len, self._mesa_sets())) == 2 * (len(self.by_row) - len(self.removed)):
            return
        for agent in filter(None, self.hand_out()):
            sets = model._all_agents, model._agents_by_type[type(agent)]
            if not all(agent in agents for agents in sets):
                for agents in sets:
                    agents.add(agent)
                agent.remove()
        if sum(map(len, self._mesa_sets())) != 2 * (len(self.by_row) - len(self.removed)):
            raise InputError(NO_EXTRA_AGENTS)

    def _mesa_sets(self) -> list[Any]:
        return [self.model._all_agents, *self.model._agents_by_type.values()]


def _has_own(rule: type, method: str) -> bool:
    """Whether the class, or one mixed into it, has its own version of a Mesa method."""
    return any(method in vars(part) for part in rule.__mro__ if part not in mesa.Agent.__mro__)


def _slots(rule: type) -> list[str]:
    return [name for name, member in members(rule).items() if type(member) is MemberDescriptorType]
