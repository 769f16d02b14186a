"""The commands that play a scenario and look at its agents. Lessons use them too."""

import gc
from typing import Annotated, Any

from pydantic import Field, NonNegativeInt

from baldwin_lab.errors import InputError
from baldwin_lab.model.parameters.schema import COPYING, Parameters, plain
from baldwin_lab.server.config import Site
from baldwin_lab.server.rpc import Answer, Conversation, command
from baldwin_lab.server.watch.charts import POPULATION_COLOURS
from baldwin_lab.server.watch.life import life_story
from baldwin_lab.server.watch.scenario import LETTERS, Scenario, population_names
from baldwin_lab.server.watch.simulation import Simulation
from baldwin_lab.server.watch.snapshot import Show, Sort, has_one_demonstrator

Place = Annotated[int, Field(ge=0, lt=len(LETTERS))]


class Playback(Conversation):
    scenario: Scenario
    populations: list[Parameters]

    def __init__(self, site: Site) -> None:
        super().__init__(site)
        self.show: Show = "genotype"
        self.sort: Sort = "fitness"
        self.started: Simulation | None = None

    @property
    def simulation(self) -> Simulation:
        if self.started is None:
            raise InputError("No run has been set up yet.")
        return self.started

    def close(self) -> None:
        if self.started:
            self.started = None
            gc.collect()  # a model and its agents refer to each other, so they would linger

    def checked(self, scenario: Scenario) -> list[Parameters]:
        populations = scenario.resolve(self.site.own)
        for p in populations:
            self.site.limits.check(p)
        return populations

    def start(self, scenario: Scenario) -> Answer:
        """Begin a new run. If anything is wrong with it, the last good one stays."""
        populations = self.checked(scenario)
        self.started = Simulation(populations, scenario.seed)
        self.scenario, self.populations = scenario, populations
        return {"setup": self.setup(), **self.frame()}

    def setup(self) -> dict[str, Any]:
        """What the page needs to know of a run, other than its frames."""
        world = self.populations[0]
        names = population_names(self.populations)
        return {
            "seed": self.scenario.seed,
            "landscape": world.landscape if isinstance(world.landscape, str) else "own",
            "generations": world.generations,
            "charts": self.simulation.charts,
            "populations": [
                {
                    "letter": LETTERS[place],
                    "name": names[place],
                    "colour": POPULATION_COLOURS[place],
                    "learner": plain(p.learner),
                    "own": isinstance(p.learner, type),
                    "copies": COPYING.holds(p),
                    "oneDemonstrator": has_one_demonstrator(p),
                    "lamarckian": p.inheritance == "lamarckian",
                }
                for place, p in enumerate(self.populations)
            ],
        }

    def frame(self) -> Answer:
        return {"frame": self.simulation.frame(self.show, self.sort)}

    def go_on(self, generations: int) -> Answer:
        """Make the run last so many more generations."""
        raise InputError("This run has reached its last generation. Press Reset to start it again.")

    def step_once(self) -> Answer:
        ended = self.simulation.generation >= self.populations[0].generations
        answer = self.go_on(1) if ended else {}
        return answer | self.live_until(self.simulation.generation + 1)

    def live_until(self, generation: int) -> Answer:
        self.simulation.advance(generation)
        return self.frame()

    @command
    def step(self) -> Answer:
        return self.step_once()

    @command
    def advance(self, generations: Annotated[int, Field(ge=1)]) -> Answer:
        until = self.simulation.generation + generations
        return self.live_until(min(until, self.populations[0].generations))

    @command
    def reset(self) -> Answer:
        return self.start(self.scenario) if self.started else {}

    @command
    def resend(self) -> Answer:
        """Everything again, for a page that has missed an answer."""
        self.simulation.rows_sent = 0
        return {"setup": self.setup(), **self.frame()}

    @command
    def view(self, show: Show, sort: Sort) -> Answer:
        self.show, self.sort = show, sort
        return self.frame()

    @command
    def inspect(self, population: Place, generation: int, row: NonNegativeInt) -> Answer:
        snapshot = self.simulation.snapshot(population, generation, row)
        return {"life": life_story(snapshot, row) | {"population": population}}

    @command
    def follow_child(self, population: Place, generation: int, row: NonNegativeInt) -> Answer:
        """Live the next generation if need be, and tell the life of a child of this agent."""
        self.simulation.snapshot(population, generation, row)
        if self.simulation.generation > generation + 1:
            raise InputError("Its children's generation has passed. Pick a living agent.")
        answer = self.step_once() if self.simulation.generation == generation else {}
        children = self.simulation.children(population, row)
        parent = f"Agent {row + 1} of generation {generation}"
        if not children:
            return answer | {"error": f"{parent} had no children. Pick another agent."}
        note = f"{parent} had {len(children)} {'child' if len(children) == 1 else 'children'}."
        story = life_story(self.simulation.latest[population], children[0])
        return answer | {"life": story | {"population": population, "note": note}}
