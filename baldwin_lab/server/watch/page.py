"""The Watch page: a player whose scene the user steers."""

from dataclasses import replace
from typing import Any

from baldwin_lab.model.errors import InputError
from baldwin_lab.model.parameters import Parameters
from baldwin_lab.model.seeds import check_seed, draw_seed
from baldwin_lab.server.controls import PRESET_CHOICES, controls
from baldwin_lab.server.conversation import Answer, Typed, command
from baldwin_lab.server.watch.links import from_link, to_command, to_link
from baldwin_lab.server.watch.player import Place, Player
from baldwin_lab.server.watch.scene import COMPARISONS, LETTERS, WORLD, Scene


class WatchPage(Player):
    def setup(self) -> dict[str, Any]:
        def controls_for(populations: list[Parameters]) -> list[dict[str, Any]]:
            return controls(populations, self.site.own, self.site.limits)

        return super().setup() | {
            "preset": self.scene.preset,
            "presets": PRESET_CHOICES,
            "comparisons": {name: each.title for name, each in COMPARISONS.items()},
            "controls": controls_for(self.populations),
            "ownControls": [
                [control for control in controls_for([p]) if control["name"] not in WORLD]
                for p in self.populations
            ],
            "forced": self.populations[0].forced_changes,
            "link": to_link(self.scene),
            "commands": [to_command(self.scene, p, self.site.loaded) for p in self.populations],
        }

    def current(self) -> Scene:
        return self.scene if self.started else Scene(draw_seed())

    def amend(self, name: str, value: Any) -> Answer:
        """Change a setting that leaves the run so far as it was."""
        scene = self.current().with_value(name, value)
        self.populations, self.scene = self.checked(scene), scene
        return {"setup": self.setup()}

    def go_on(self, generations: int) -> Answer:
        last = self.stage.generation
        return self.amend(
            "generations", max(last + 1, min(last + generations, self.site.limits.generations))
        )

    @command
    def open(self, link: str) -> Answer:
        if self.started:  # a second view of one notebook cell
            return self.resend()
        try:
            return self.start(from_link(link))
        except InputError as error:
            problem = f"The link could not be used, so this is the standard run. {error}"
            return self.start(self.current()) | {"error": problem}

    @command
    def choose(self, preset: Typed) -> Answer:
        return self.start(Scene(self.current().seed, preset))

    @command
    def compare(self, name: Typed) -> Answer:
        if name not in COMPARISONS:
            raise InputError("There is no such comparison.")
        return self.start(COMPARISONS[name].scene(self.current()))

    @command
    def edit(self, name: Typed, value: Typed, population: Place | None = None) -> Answer:
        scene = self.current()
        if population is not None and population >= len(scene.populations):
            raise InputError("There is no such population.")
        return self.start(scene.with_value(name, value.strip(), population).without_unused())

    @command
    def reseed(self, seed: Typed | None = None) -> Answer:
        number = draw_seed() if seed is None else check_seed(seed)
        return self.start(replace(self.current(), seed=number))

    @command
    def add_population(self) -> Answer:
        scene = self.current()
        if len(scene.populations) == len(LETTERS):
            raise InputError("Three populations are the most that fit side by side.")
        return self.start(replace(scene, populations=(*scene.populations, scene.populations[-1])))

    @command
    def remove_population(self, population: Place) -> Answer:
        scene = self.current()
        others = scene.populations[:population] + scene.populations[population + 1 :]
        return self.start(replace(scene, populations=others or ({},)).without_unused())

    @command
    def extend(self) -> Answer:
        return self.go_on(50)

    @command
    def change_world(self) -> Answer:
        """Live the next generation in a changed world, and note that in the settings."""
        now = self.stage.generation + 1
        if now > self.populations[0].generations:
            self.go_on(1)
        forced = sorted(self.populations[0].forced_generations | {now})
        answer = self.amend("forced_changes", ",".join(map(str, forced)))
        for model in self.stage.models:
            model.force_change()
        answer |= self.step_once()
        if not self.stage.models[0].changed:
            answer["error"] = "This landscape has no draw method, so it cannot change."
        return answer

    @command
    def download(self) -> Answer:
        return {"csv": self.stage.csv()}
