"""The commands that play a scene and look at its agents. Lessons use them too."""

import gc
from typing import Annotated, Any

from pydantic import Field, NonNegativeInt

from baldwin_lab.model.errors import InputError
from baldwin_lab.model.parameters import COPYING, Parameters, plain
from baldwin_lab.server.conversation import Answer, Conversation, command
from baldwin_lab.server.site import Site
from baldwin_lab.server.watch.charts import POPULATION_COLOURS
from baldwin_lab.server.watch.life import life_story
from baldwin_lab.server.watch.scene import LETTERS, Scene, population_names
from baldwin_lab.server.watch.snapshot import Show, Sort, has_one_demonstrator
from baldwin_lab.server.watch.stage import Stage

Place = Annotated[int, Field(ge=0, lt=len(LETTERS))]


class Player(Conversation):
    scene: Scene
    populations: list[Parameters]

    def __init__(self, site: Site) -> None:
        super().__init__(site)
        self.show: Show = "genotype"
        self.sort: Sort = "fitness"
        self.started: Stage | None = None

    @property
    def stage(self) -> Stage:
        if self.started is None:
            raise InputError("No run has been set up yet.")
        return self.started

    def close(self) -> None:
        if self.started:
            self.started = None
            gc.collect()  # a model and its agents refer to each other, so they would linger

    def checked(self, scene: Scene) -> list[Parameters]:
        populations = scene.resolve(self.site.own)
        for p in populations:
            self.site.limits.check(p)
        return populations

    def start(self, scene: Scene) -> Answer:
        """Begin a new run. If anything is wrong with it, the last good one stays."""
        populations = self.checked(scene)
        self.started = Stage(populations, scene.seed)
        self.scene, self.populations = scene, populations
        return {"setup": self.setup(), **self.frame()}

    def setup(self) -> dict[str, Any]:
        """What the page needs to know of a run, other than its frames."""
        world = self.populations[0]
        names = population_names(self.populations)
        return {
            "seed": self.scene.seed,
            "landscape": world.landscape if isinstance(world.landscape, str) else "own",
            "generations": world.generations,
            "charts": self.stage.charts,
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
        return {"frame": self.stage.frame(self.show, self.sort)}

    def go_on(self, generations: int) -> Answer:
        """Make the run last so many more generations."""
        raise InputError("This run has reached its last generation. Press Reset to start it again.")

    def step_once(self) -> Answer:
        ended = self.stage.generation >= self.populations[0].generations
        answer = self.go_on(1) if ended else {}
        return answer | self.live_until(self.stage.generation + 1)

    def live_until(self, generation: int) -> Answer:
        self.stage.advance(generation)
        return self.frame()

    @command
    def step(self) -> Answer:
        return self.step_once()

    @command
    def advance(self, generations: Annotated[int, Field(ge=1)]) -> Answer:
        until = self.stage.generation + generations
        return self.live_until(min(until, self.populations[0].generations))

    @command
    def reset(self) -> Answer:
        return self.start(self.scene) if self.started else {}

    @command
    def resend(self) -> Answer:
        """Everything again, for a page that has missed an answer."""
        self.stage.rows_sent = 0
        return {"setup": self.setup(), **self.frame()}

    @command
    def view(self, show: Show, sort: Sort) -> Answer:
        self.show, self.sort = show, sort
        return self.frame()

    @command
    def inspect(self, population: Place, generation: int, row: NonNegativeInt) -> Answer:
        snapshot = self.stage.snapshot(population, generation, row)
        return {"life": life_story(snapshot, row) | {"population": population}}

    @command
    def follow_child(self, population: Place, generation: int, row: NonNegativeInt) -> Answer:
        """Live the next generation if need be, and tell the life of a child of this agent."""
        self.stage.snapshot(population, generation, row)
        if self.stage.generation > generation + 1:
            raise InputError("Its children's generation has passed. Pick a living agent.")
        answer = self.step_once() if self.stage.generation == generation else {}
        children = self.stage.children(population, row)
        parent = f"Agent {row + 1} of generation {generation}"
        if not children:
            return answer | {"error": f"{parent} had no children. Pick another agent."}
        note = f"{parent} had {len(children)} {'child' if len(children) == 1 else 'children'}."
        story = life_story(self.stage.latest[population], children[0])
        return answer | {"life": story | {"population": population, "note": note}}
