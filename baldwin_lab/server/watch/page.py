"""The Watch page: a player whose scenario the user steers."""

from dataclasses import replace
from typing import Any

from baldwin_lab.errors import InputError
from baldwin_lab.model.parameters.schema import Parameters
from baldwin_lab.model.seeds import check_seed, draw_seed
from baldwin_lab.server.controls import PRESET_CHOICES, controls
from baldwin_lab.server.rpc import Answer, Typed, command
from baldwin_lab.server.watch.links import from_link, to_command, to_link
from baldwin_lab.server.watch.playback import Place, Playback
from baldwin_lab.server.watch.scenario import COMPARISONS, LETTERS, WORLD, Scenario


class WatchPage(Playback):
    def setup(self) -> dict[str, Any]:
        def controls_for(populations: list[Parameters]) -> list[dict[str, Any]]:
            return controls(populations, self.site.own, self.site.limits)

        return super().setup() | {
            "preset": self.scenario.preset,
            "presets": PRESET_CHOICES,
            "comparisons": {name: each.title for name, each in COMPARISONS.items()},
            "controls": controls_for(self.populations),
            "ownControls": [
                [control for control in controls_for([p]) if control["name"] not in WORLD]
                for p in self.populations
            ],
            "forced": self.populations[0].forced_changes,
            "link": to_link(self.scenario),
            "commands": [to_command(self.scenario, p, self.site.loaded) for p in self.populations],
        }

    def current(self) -> Scenario:
        return self.scenario if self.started else Scenario(draw_seed())

    def amend(self, name: str, value: Any) -> Answer:
        """Change a setting that leaves the run so far as it was."""
        scenario = self.current().with_value(name, value)
        self.populations, self.scenario = self.checked(scenario), scenario
        return {"setup": self.setup()}

    def go_on(self, generations: int) -> Answer:
        last = self.simulation.generation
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
        return self.start(Scenario(self.current().seed, preset))

    @command
    def compare(self, name: Typed) -> Answer:
        if name not in COMPARISONS:
            raise InputError("There is no such comparison.")
        return self.start(COMPARISONS[name].scenario(self.current()))

    @command
    def edit(self, name: Typed, value: Typed, population: Place | None = None) -> Answer:
        scenario = self.current()
        if population is not None and population >= len(scenario.populations):
            raise InputError("There is no such population.")
        return self.start(scenario.with_value(name, value.strip(), population).without_unused())

    @command
    def reseed(self, seed: Typed | None = None) -> Answer:
        number = draw_seed() if seed is None else check_seed(seed)
        return self.start(replace(self.current(), seed=number))

    @command
    def add_population(self) -> Answer:
        scenario = self.current()
        if len(scenario.populations) == len(LETTERS):
            raise InputError("Three populations are the most that fit side by side.")
        return self.start(
            replace(scenario, populations=(*scenario.populations, scenario.populations[-1]))
        )

    @command
    def remove_population(self, population: Place) -> Answer:
        scenario = self.current()
        others = scenario.populations[:population] + scenario.populations[population + 1 :]
        return self.start(replace(scenario, populations=others or ({},)).without_unused())

    @command
    def extend(self) -> Answer:
        return self.go_on(50)

    @command
    def change_world(self) -> Answer:
        """Live the next generation in a changed world, and note that in the settings."""
        now = self.simulation.generation + 1
        if now > self.populations[0].generations:
            self.go_on(1)
        forced = sorted(self.populations[0].forced_generations | {now})
        answer = self.amend("forced_changes", ",".join(map(str, forced)))
        for model in self.simulation.models:
            model.force_change()
        answer |= self.step_once()
        if not self.simulation.models[0].changed:
            answer["error"] = "This landscape has no draw method, so it cannot change."
        return answer

    @command
    def download(self) -> Answer:
        return {"csv": self.simulation.csv()}
