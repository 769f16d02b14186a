"""What is being watched: a preset, changes to it for all or one population, and a seed."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import Any

from baldwin_lab.errors import ParameterError
from baldwin_lab.model.parameters.declarations import DECLARATIONS
from baldwin_lab.model.parameters.presets import DEFAULT_PRESET, PRESETS
from baldwin_lab.model.parameters.resolve import resolve_treatments
from baldwin_lab.model.parameters.schema import Parameters, plain
from baldwin_lab.model.plugins import OwnCode

LETTERS = "ABC"

# Populations side by side live in one world, so they cannot differ in these.
WORLD = (
    "landscape",
    "genome_length",
    "generations",
    "change_interval",
    "change_magnitude",
    "forced_changes",
    "k",
    "k_step",
    "neighbours",
    "redraw_share",
)


@dataclass(frozen=True)
class Scenario:
    seed: int
    preset: str = DEFAULT_PRESET
    shared: dict[str, Any] = field(default_factory=dict)
    populations: tuple[dict[str, Any], ...] = ({},)

    def resolve(self, own: OwnCode) -> list[Parameters]:
        if "preset" in self.shared:
            raise ParameterError("preset is not a parameter. Give it apart from them.", "preset")
        for settings in self.populations:
            for name in settings.keys() & {*WORLD, "preset"}:
                message = f"{name} belongs to the world, which all the populations share."
                raise ParameterError(message, name)
        treatments = [{**self.shared, **each, "preset": self.preset} for each in self.populations]
        return resolve_treatments(treatments, own)

    def with_value(self, name: str, value: Any, population: int | None = None) -> Scenario:
        """Set a parameter for one population, or for all."""
        populations = [dict(settings) for settings in self.populations]
        if population is not None:
            populations[population][name] = value
            return replace(self, populations=tuple(populations))
        for settings in populations:
            settings.pop(name, None)
        return replace(self, shared={**self.shared, name: value}, populations=tuple(populations))

    def without_unused(self) -> Scenario:
        """Drop the settings that no longer apply, such as K after a move to the needle."""
        base = {**PRESETS[self.preset].settings, **self.shared}
        drafts = [Parameters.model_construct(**(base | each)) for each in self.populations]

        def used(settings: dict[str, Any], users: list[Parameters]) -> dict[str, Any]:
            return {
                name: value
                for name, value in settings.items()
                if name not in DECLARATIONS
                or any(DECLARATIONS[name].applies(user) for user in users)
            }

        pairs = zip(self.populations, drafts, strict=True)
        populations = tuple(used(settings, [draft]) for settings, draft in pairs)
        if len(populations) == 1:
            return replace(
                self, shared=used(self.shared, drafts) | populations[0], populations=({},)
            )
        return replace(self, shared=used(self.shared, drafts), populations=populations)


@dataclass(frozen=True)
class Comparison:
    title: str
    presets: tuple[str, ...]  # it keeps the current world if that is one of these
    populations: tuple[dict[str, Any], ...]

    def scenario(self, current: Scenario) -> Scenario:
        if current.preset not in self.presets:
            return Scenario(current.seed, self.presets[0], {}, self.populations)
        varied = {name for settings in self.populations for name in settings}
        shared = {name: value for name, value in current.shared.items() if name not in varied}
        return replace(current, shared=shared, populations=self.populations).without_unused()


COMPARISONS = {
    "learning": Comparison(
        "Learners against non-learners",
        tuple(PRESETS),
        ({"learner": "individual"}, {"learner": "none"}),
    ),
    "le": Comparison(
        "Le’s three setups",
        ("le2018",),
        ({"learner": "individual"}, {"learner": "mixed"}, {"learner": "strategic"}),
    ),
    "curran": Comparison(
        "Curran’s three populations",
        ("curran2007-rising", "curran2007-falling", "curran2007-wave"),
        (
            {"learner": "none"},
            {"learner": "individual", "trials": 10},
            {"learner": "individual", "trials": 30},
        ),
    ),
}

LEARNER_NAMES = {
    "none": "Non-learners",
    "individual": "Individual learners",
    "social": "Social learners",
    "mixed": "Mixed learners",
    "strategic": "Strategic learners",
    "evolving": "Evolving strategies",
}
SELF_EXPLAINING = ("inheritance", "transmission")  # "lamarckian" needs no label


def population_names(populations: list[Parameters]) -> list[str]:
    """Name each population by its learner, and by whatever else sets it apart."""
    names = []
    for p in populations:
        values: dict[str, Any] = p.plain()
        differences = [
            value if name in SELF_EXPLAINING else f"{name.replace('_', ' ')} {value}"
            for name, value in values.items()
            if name != "learner"
            and DECLARATIONS[name].applies(p)
            and any(
                DECLARATIONS[name].applies(other) and plain(getattr(other, name)) != value
                for other in populations
            )
        ]
        learner = str(values["learner"])
        kind = LEARNER_NAMES.get(learner, learner)
        names.append(", ".join([kind.split()[0], *differences]) if differences else kind)
    return names
