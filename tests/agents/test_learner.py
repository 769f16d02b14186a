from functools import cached_property

import pytest

from baldwin_lab import Guess, Learner
from baldwin_lab.agents.genome import loci_of, spell
from baldwin_lab.model.columns import AGENT_COLUMNS
from tests.model.helpers import generations, lived


class Hoarder(Learner):
    __slots__ = ("__private", "slot")

    def __init__(self, model):
        super().__init__(model)
        self.diary = []
        self.born_with = self.genotype

    @cached_property
    def remembered(self):
        return self.genotype

    def learn(self, world):
        self.inherited = [n for n in ("note", "slot", "_Hoarder__private") if hasattr(self, n)]
        self.inherited += [*self.diary, *([self.pos] if self.pos else [])]
        self.note = self.slot = self.__private = self.pos = self.remembered
        self.diary.append(world.generation)
        return Guess()


def test_nothing_stored_on_an_agent_reaches_the_child_born_in_its_place():
    for model in generations(learner=Hoarder, population_size=10, generations=3):
        assert [agent.unique_id for agent in model.agents] == list(range(1, 11))
        for agent in model.agents:
            assert agent.inherited == []
            assert agent.diary == [model.generation]
            assert agent.born_with == agent.remembered == agent.genotype


@pytest.mark.parametrize("name", ["note", "pos"])
def test_a_rule_without_an_init_forgets_too(name):
    found = []

    class Scribbler(Learner):
        def learn(self, world):
            found.append(getattr(self, name, None))
            if self.unique_id % 2:
                setattr(self, name, (0, 0))
            return Guess()

    lived(2, learner=Scribbler, population_size=4)
    assert found == [None] * 12


def test_while_choosing_an_agent_sees_itself_newborn():
    seen = []

    class Curious(Learner):
        def learn(self, world):
            seen.append((self.genotype, self.phenotype, self.potential, self.fitness))
            return Guess()

    model = lived(2, learner=Curious, population_size=30, genome_length=3, mutation_rate=1)
    assert seen[-30:] == [(a.genotype, a.genotype, a.potential, 0) for a in model.agents]


@pytest.mark.parametrize("name", [*AGENT_COLUMNS, "strategy"])
def test_an_agents_attributes_are_read_only(name):
    agent = next(iter(lived(population_size=2).agents))
    with pytest.raises(AttributeError):
        setattr(agent, name, getattr(agent, name))


def test_locus_zero_is_the_lowest_bit_and_is_spelled_first():
    assert spell(0b0001, 0b0100, 4) == "10?0"
    assert spell(2**63, 1, 64) == "?" + "0" * 62 + "1"
    assert loci_of(2**63 + 5) == [0, 2, 63]
