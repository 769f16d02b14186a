"""The model."""

from functools import partial
from operator import attrgetter
from typing import Any, cast

import mesa
import numpy as np

from baldwin_lab.agents.actions import Demonstrator
from baldwin_lab.agents.learner import Learner, be_reborn
from baldwin_lab.agents.rules import RULES
from baldwin_lab.model import learning, statistics, transmission
from baldwin_lab.model.breeding import breed
from baldwin_lab.model.columns import AGENT_COLUMNS, COLUMNS
from baldwin_lab.model.kernels import all_loci
from baldwin_lab.model.landscapes.base import Environment
from baldwin_lab.model.landscapes.needle import Needle
from baldwin_lab.model.landscapes.nk import NK
from baldwin_lab.model.parameters.resolve import resolve
from baldwin_lab.model.plugins import blame, check_started
from baldwin_lab.model.population import LIFE, Population, draw_founders
from baldwin_lab.model.seeds import check_seed, draw_seed

LANDSCAPES: dict[str, type[Environment]] = {"needle": Needle, "nk": NK}


class BaldwinModel(mesa.Model[Learner, Any]):
    """A population that learns within each life and evolves between lives.

    Takes any parameter of docs/parameters.md by name, and a `preset` to start from. `rng` is
    the seed. With `collect_agents`, the DataCollector also records every agent.
    Making the model lives generation 0, and each step lives one more.
    """

    def __init__(
        self, *, rng: int | None = None, collect_agents: bool = False, **settings: Any
    ) -> None:
        self.parameters = p = resolve(settings)
        self.seed = draw_seed() if rng is None else check_seed(rng)
        super().__init__(rng=self.seed)

        # A random stream for each concern, so that treatments with one seed meet one world.
        keys = self.rng.integers(2**64, size=(5, 1), dtype=np.uint64)
        world_rng, self._transmission_rng = (np.random.default_rng(key) for key in keys[:2])
        self._breeding_stream, self._learning_stream, self._measuring_stream = keys[2:]

        self.generation = 0
        self.changed = False
        self.forced_changes = p.forced_generations
        self.previous: Population | None = None
        self.shared_demonstrator: Demonstrator | None = None  # if the whole generation shares one
        agent_reporters = {name: attrgetter(name) for name in AGENT_COLUMNS}
        self.datacollector = mesa.DataCollector(
            model_reporters={name: partial(_statistic, name) for name in COLUMNS},
            agent_reporters=agent_reporters if collect_agents else None,
        )

        rule = cast(type[Learner], RULES.get(cast(str, p.learner), p.learner))
        world = cast(type[Environment], LANDSCAPES.get(cast(str, p.landscape), p.landscape))
        with blame(p.learner, p.landscape):
            self.landscape = world(p, world_rng)
            check_started(self.landscape, "parameters")
            self._found_population(rule)
            self._learn()
            self._collect()

    def step(self) -> None:
        """Live one generation."""
        with blame(self.parameters.learner, self.parameters.landscape):
            self.generation += 1
            self._breed()
            self._change_world()
            self._learn()
            self._collect()

    def force_change(self) -> None:
        """Make the world differ in the next generation, whatever the schedule says."""
        self.forced_changes.add(self.generation + 1)

    def _found_population(self, rule: type[Learner]) -> None:
        p = self.parameters
        self.population: Population = np.zeros(p.population_size, LIFE)
        draw_founders(
            self.population,
            p.genome_length,
            all_loci(p.genome_length),
            0.0 if p.learner == "none" else p.plasticity,
            np.array(rule.founder_strategies),
            self._breeding_stream,
        )
        self._note_strategies()
        self._learners = [rule(self) for _ in range(p.population_size)]
        check_started(self._learners[0], "unique_id")

    def _breed(self) -> None:
        self.previous = self.population
        self.population = breed(
            self.previous, self.parameters, self.landscape, self._breeding_stream
        )
        self._note_strategies()
        if self.parameters.learner not in RULES:  # the named rules have nothing to forget
            be_reborn(self._learners)

    def _note_strategies(self) -> None:
        # An agent reads bytes several times faster than it reads a field of an array.
        self.strategies = self.population["strategy"].tobytes()

    def _change_world(self) -> None:
        interval = self.parameters.change_interval
        forced = self.generation in self.forced_changes
        due = interval > 0 and self.generation % interval == 0
        self.changed = (due or forced) and self.landscape.change(forced)

    def _learn(self) -> None:
        population, landscape, rng = self.population, self.landscape, self._transmission_rng
        landscape.mark_potential(population)
        route = transmission.ROUTES[self.parameters.transmission]
        for wave in route(population, self.previous, self.parameters, rng):
            worlds = transmission.worlds_seen(wave, population, self.generation, landscape, rng)
            everyone = len(wave.rows) == len(population)
            agents = self._learners if everyone else [self._learners[i] for i in wave.rows.tolist()]
            choices = learning.ask(agents, worlds)
            learning.carry_out(choices, population, wave.rows, landscape, self._learning_stream)
            self.shared_demonstrator = (
                worlds[0].demonstrator if everyone and len(worlds) == 1 else None
            )

    def _collect(self) -> None:
        self.statistics = statistics.measure(
            self.population, self.landscape, self._measuring_stream
        )
        self.statistics |= {"generation": self.generation, "changed": self.changed}
        self.datacollector.collect(self)
        self.running = self.generation < self.parameters.generations


def _statistic(name: str, model: BaldwinModel) -> Any:
    return model.statistics[name]
