"""The model."""

from __future__ import annotations

import gc
import inspect
import warnings
from functools import partial
from typing import Any, cast

import mesa
import numpy as np
from mesa.experimental.scenarios import Scenario
from numpy.typing import NDArray

from baldwin_lab.agents.actions import Demonstrator
from baldwin_lab.agents.learner import Learner
from baldwin_lab.agents.rules import is_built_in
from baldwin_lab.declarations import Gene, Parameter, is_statistic
from baldwin_lab.errors import InputError, ParameterError
from baldwin_lab.model import learning, transmission
from baldwin_lab.model.bits import to_letters
from baldwin_lab.model.columns import COLUMNS
from baldwin_lab.model.founders import draw_founders
from baldwin_lab.model.inheritance import Inheritance
from baldwin_lab.model.kernels import Rows
from baldwin_lab.model.landscapes.base import Landscape
from baldwin_lab.model.landscapes.graded import GradedEvaluator
from baldwin_lab.model.landscapes.needle import NeedleEvaluator
from baldwin_lab.model.own_errors import check_started, watching
from baldwin_lab.model.parameters import resolve
from baldwin_lab.model.parameters.presets import DEFAULT_PRESET
from baldwin_lab.model.parameters.schema import DECLARATIONS, Parameters
from baldwin_lab.model.population import Cohort, Genes, Population
from baldwin_lab.model.registry import Registry
from baldwin_lab.model.seeds import seed_from
from baldwin_lab.model.selection import choose_parents
from baldwin_lab.model.space import Map
from baldwin_lab.model.statistics import Statistics, measure_own
from baldwin_lab.model.streams import Streams
from baldwin_lab.model.turn import Turn

LARGE_POPULATION = 50_000
SET_IN_EVERY_STEP = {"steps", "time", "previous", "shared_demonstrator"}  # these need no check


class BaldwinModel(mesa.Model[Learner, Any]):
    """A population that learns within each life and evolves between lives.

    The constructor simulates generation 0, and each step simulates one more. `rng` is the
    seed, and `preset` names settings to start from. With `collect_agents`, the DataCollector
    also records every agent. Every statistic and parameter reads as an attribute, and most
    parameters can be set between steps. They are:
    """

    _removed = False  # Mesa's scheduler looks for this at every step, and a miss is slow

    def __init__(
        self,
        *,
        rng: Any = None,
        collect_agents: bool = False,
        scenario: Scenario[Any] | None = None,
        parameters: Parameters | None = None,
        **settings: Any,
    ) -> None:
        bundled = dict(scenario or ())  # Mesa's bundle of settings, which SolaraViz passes
        bundled_rng = bundled.pop("rng", None)
        settings = bundled | settings
        p = _checked(settings, parameters)
        if p.population_size >= LARGE_POPULATION:
            gc.collect()  # a model and its agents refer to each other, so earlier ones linger
        self._seed = seed_from(bundled_rng if rng is None else rng)
        scenario = scenario and type(scenario)(rng=self.seed, **bundled)
        super().__init__(rng=self.seed, scenario=scenario)

        self._parameters = p
        self._own_code = p.own_code
        self._interventions = p.schedule
        self._forced = False
        self._interrupted = True
        self._streams = Streams(self.rng)
        self._inheritance, self._measures = Inheritance(p), Statistics(p)
        self._statistics: dict[str, Any] = self._measures.empty | {"changed": False}
        self.previous: Population | None = None
        self.shared_demonstrator: Demonstrator | None = None  # if the whole generation has one
        self.datacollector = _data_collector(p, collect_agents)

        self._cohort = Cohort(0, p, *draw_founders(p, self._streams), tuple(p.learners))
        self.registry = Registry(self, self._cohort)
        self._built_in = all(map(is_built_in, self.registry.rules))
        self._copies = p.copies
        self._stepping = {r for r in self.registry.rules if r.step is not mesa.Agent.step}
        with watching(self._own_code):
            self._landscape = p.landscape_class(p, self._streams.world)
            check_started(self._landscape, "parameters")
            self._evaluator = (NeedleEvaluator if p.on_needle else GradedEvaluator)(self._landscape)
            self.map = Map(self, self._streams.network)
            self.registry.found()
            self._live(self.registry.everyone[:0], changed=False)
        self._interrupted = False

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)  # type: ignore[no-untyped-call]
        for name, member in vars(cls).items():
            if name in DECLARATIONS:
                raise InputError(f"{cls.__name__}.{name} would do nothing. Pass it to __init__.")
            if name in COLUMNS:
                raise InputError(f"{cls.__name__}.{name} would hide a statistic. Rename it.")
            if isinstance(member, Parameter | Gene) or is_statistic(member):
                raise InputError(f"{cls.__name__}.{name} belongs in a learner or a landscape.")

    def step(self) -> None:
        """Simulate one generation."""
        if self._interrupted:
            raise InputError("A step is under way, or was cut short, so this one cannot begin.")
        if self.time == self._collected_at and self.datacollector.agent_reporters:
            raise InputError(
                "Mesa keeps one set of agents for each step: call super().step() once."
            )
        living = self.registry.living()
        if len(living) == 0:
            self.running = False
            return
        for name, value in self._interventions.get(self.generation + 1, ()):
            self._set_parameters(resolve.with_value(self._parameters, name, value))
        self._interrupted = True
        with watching(self._own_code):
            self._breed(living)
            self._live(living, self._change_world())
        self._interrupted = False

    def force_change(self) -> None:
        """Make the world differ in the next generation, whatever the schedule says."""
        self._forced = True

    def reset_rng(self, rng: Any = None) -> None:
        """Draw all that is still to come from a new seed, or again from the last one."""
        seed = self._seed if rng is None else seed_from(rng)
        vars(self)["rng"], self._seed = np.random.default_rng(seed), seed
        self.random.seed(seed)
        self._streams = Streams(self.rng)
        self._landscape.rng.bit_generator.state = self._streams.world.bit_generator.state

    def reset_randomizer(self, seed: int | None = None) -> None:
        self.reset_rng(seed)

    def _breed(self, living: Rows) -> None:
        p, lives, streams = self._parameters, self.population, self._streams
        self._landscape.parameters = p
        self.previous = lives  # first, which frees the generation before it
        couples = choose_parents(lives, living, p, self.map, streams.breeding)
        born = self._inheritance.children(lives, self.genes, couples, p, self._evaluator, streams)
        self.registry.next_generation(*born)

    def _change_world(self) -> bool:
        p, generation = self._cohort.parameters, self._cohort.generation
        forced, self._forced = self._forced or generation in p.forced_generations, False
        due = p.change_interval > 0 and generation % p.change_interval == 0
        return (due or forced) and self._landscape.change(forced) in (True, None)

    def _live(self, elders: Rows, changed: bool) -> None:
        """Let the newborn learn, perhaps from `elders`, and record what came of it."""
        cohort, registry = self._cohort, self.registry
        p, population = cohort.parameters, cohort.population
        self.map.update_cells(range(len(population)))
        self._evaluator.mark_potential(population)
        if p.transmission == "horizontal":
            for wave in transmission.within_generation(
                population, self.generation, p.waves, registry.removed, self._streams
            ):
                self._learn(wave, [registry.by_row[row] for row in wave.rows.tolist()])
        else:
            lives = population if self.previous is None else self.previous
            wave = transmission.Wave(registry.everyone, lives, self.generation - 1, elders)
            self._learn(wave, registry.by_row)

        self._statistics = self._measures.measure(cohort, self._evaluator, self._streams.measuring)
        self._statistics["changed"] = changed
        if self._stepping:
            self.agents.select(lambda agent: type(agent) in self._stepping).do("step")
        for function in self._measures.own:
            self._statistics |= measure_own(function, self)
        self.datacollector.collect(self)
        self._collected_at = self.time
        if self.generation >= self._parameters.generations:
            self.running = False

    def _learn(self, wave: transmission.Wave, agents: list[Learner]) -> None:
        turn = Turn(wave, self._cohort, self._evaluator, self.map)
        offers = learning.NO_OFFER
        if self._copies and len(wave.pool):
            offers = transmission.offer(
                wave, turn.population, turn.parameters, self.map, self._streams
            )
        worlds = learning.worlds_seen(turn, offers, self._built_in)
        choices = learning.ask(agents, worlds, turn, self._built_in)
        learning.carry_out(choices, offers, turn, self._streams.learning)
        shared = len(worlds) == 1 and len(agents) == len(turn.population)
        self.shared_demonstrator = worlds[0].demonstrator if shared else None

    # Mesa's lists of agents.

    @property  # type: ignore[misc]
    def agents(self) -> Any:
        self.registry.hand_out()
        return self._all_agents

    @property
    def agents_by_type(self) -> Any:
        self.registry.hand_out()
        return self._agents_by_type

    def register_agent(self, agent: Learner) -> None:
        self.registry.bind(agent)
        same_class = self._agents_by_type.get(type(agent))
        if same_class is None or self.subscribers:
            if agent not in self._all_agents:  # a reused agent is listed already
                self.agent_id_counter = agent.unique_id
                super().register_agent(agent)
        else:  # the same, without the signal and the log entry that take most of Mesa's time
            self._all_agents.add(agent)
            same_class.add(agent)

    def deregister_agent(self, agent: Learner) -> None:
        if self.subscribers:
            super().deregister_agent(agent)
        else:
            self._agents_by_type[type(agent)].remove(agent)
            self._all_agents.remove(agent)
        self.registry.release(agent)
        if not isinstance(agent, mesa.discrete_space.FixedAgent):  # which leaves its cell itself
            if agent._mesa_cell is not None:
                agent.cell = None
            elif agent._row in self.registry.removed:
                self.map.update_cells(range(agent._row, agent._row + 1))
        if len(self.registry.removed) == len(self.population):
            self.running = False

    # The run, read as attributes.

    @property
    def parameters(self) -> Parameters:
        return self._parameters

    @property
    def statistics(self) -> dict[str, Any]:
        """The latest generation's statistics, by name."""
        return self._statistics

    @property
    def seed(self) -> int:
        """The seed that the run was made with, or else the last one given to `reset_rng`."""
        return cast(int, self._seed)

    @property
    def generation(self) -> int:
        return self._cohort.generation

    @property
    def landscape(self) -> Landscape:
        return self._landscape

    @property
    def population(self) -> Population:
        """This generation, with a record for each life. Agent number n has row n - 1."""
        return self._cohort.population

    @property
    def genes(self) -> Genes:
        return self._cohort.genes

    @property
    def genotypes(self) -> NDArray[np.str_]:
        """A row of '0', '1' and '?' for each life of this generation."""
        lives = self.population
        return to_letters(lives["ones"], lives["plastic"], self._landscape.length)

    @property
    def phenotypes(self) -> NDArray[np.str_]:
        lives = self.population
        return to_letters(lives["trait_ones"], lives["trait_unknown"], self._landscape.length)

    def __getattr__(self, name: str) -> Any:
        state = vars(self)
        if name == "grid" and "map" in state:
            if not self.map.in_use:
                raise AttributeError("This run has no grid: set mating_radius or copying_radius.")
            _ = self.map.cells  # which puts the agents in them
            return self.map.space
        if name in state.get("_statistics", ()):
            return self._statistics[name]
        if "_parameters" in state and name in vars(self._parameters):
            return getattr(self._parameters, name)
        raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}", name=name)

    def __setattr__(self, name: str, value: Any) -> None:
        if name[0] == "_" or name in SET_IN_EVERY_STEP:
            pass
        elif "map" not in vars(self):  # still being made
            if name in DECLARATIONS:
                raise ParameterError(f"Pass {name} to BaldwinModel's constructor.", name)
        elif name in vars(self._parameters):
            return self._set_parameters(
                resolve.assigned(self._parameters, name, value, self.generation)
            )
        elif name in self._statistics:
            raise AttributeError(f"{name} is a statistic, which the model measures.")
        elif name in self.genes:
            raise AttributeError(f"{name} is a gene, which only inheritance can change.")
        elif name == "grid" and self.map.in_use:
            raise AttributeError("This run has its own grid. For another, give it a network.")
        elif name in ("rng", "random"):
            raise AttributeError(f"To change the random numbers, call reset_rng, not set {name}.")
        return object.__setattr__(self, name, value)

    def _set_parameters(self, p: Parameters) -> None:
        had_ended = self.generation >= self._parameters.generations
        has_ended = self.generation >= p.generations
        if had_ended != has_ended:
            self.running = not has_ended
        self._parameters, self._interventions = p, p.schedule
        self.map.in_use |= p.has_map


def _checked(settings: dict[str, Any], parameters: Parameters | None) -> Parameters:
    if parameters is not None:
        if settings:
            raise InputError("Give `parameters` or settings by name, not both.")
        return parameters
    if "seed" in settings:
        raise ParameterError("Give the seed as rng=, as Mesa names it.", "seed")
    parameters = resolve.resolve(settings)
    for remark in resolve.remarks(settings, parameters):
        warnings.warn(remark, stacklevel=3)
    return parameters


def _data_collector(p: Parameters, collect_agents: bool) -> mesa.DataCollector:
    reporters: dict[str, Any] = {name: partial(_statistic, name) for name in p.columns}
    agent_reporters = {name: partial(_agent_value, name) for name in p.agent_columns}
    return mesa.DataCollector(
        reporters | {"seed": "seed"}, agent_reporters if collect_agents else None
    )


def _statistic(name: str, model: BaldwinModel) -> Any:
    return model._statistics[name]


def _agent_value(name: str, agent: Learner) -> Any:
    return getattr(agent, name, None)  # a rival need not have every gene


def _document_parameters() -> None:
    """Let `help` and notebooks show every parameter, from its one declaration."""
    defaults = {"preset": DEFAULT_PRESET} | {name: d.default for name, d in DECLARATIONS.items()}
    keyword = partial(inspect.Parameter, kind=inspect.Parameter.KEYWORD_ONLY)
    *named, rest = inspect.signature(BaldwinModel.__init__).parameters.values()
    listed = [*named, *(keyword(name, default=value) for name, value in defaults.items()), rest]
    vars(BaldwinModel.__init__)["__signature__"] = inspect.Signature(listed)
    lines = [f"    {name}: {d.help} Takes {d.allowed}." for name, d in DECLARATIONS.items()]
    BaldwinModel.__doc__ = "\n".join([inspect.cleandoc(BaldwinModel.__doc__ or ""), "", *lines])


_document_parameters()
