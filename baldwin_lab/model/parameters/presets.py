"""Named settings to start from. docs/model.md marks what the papers leave unsaid."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Preset:
    title: str
    source: str
    settings: dict[str, Any]


_CURRAN = "Curran, O'Riordan and Sorensen 2007"
_RISING = {
    "landscape": "nk",
    "trials": 10,
    "generations": 399,
    "change_interval": 50,
    "k_step": 1,
    "selection": "rank",
    "crossover_rate": 0.6,
    "mutation_rate": 0.02,
}

DEFAULT_PRESET = "hinton-nowlan"
PRESETS = {
    "hinton-nowlan": Preset("A needle that stays put", "Hinton and Nowlan 1987", {}),
    "le2018": Preset(
        "A moving needle",
        "Le, O'Neill and Brabazon 2018",
        {
            "learner": "strategic",
            "change_interval": 10,
            "change_magnitude": 0.075,
            "mutation_rate": 0.01,
        },
    ),
    "curran2007-rising": Preset("Hills that grow more rugged", _CURRAN, _RISING),
    "curran2007-falling": Preset(
        "Hills that grow smoother", _CURRAN, _RISING | {"k": 19, "k_step": -1}
    ),
    "curran2007-wave": Preset(
        "Hills that change fast", _CURRAN, _RISING | {"change_interval": 5, "generations": 199}
    ),
    "assimilation": Preset(
        "The genes take over",
        "After Mayley 1996",
        {
            "genome_length": 14,
            "trials": 200,
            "plasticity_cost": 0.1,
            "mutation_rate": 0.1,
            "generations": 100,
        },
    ),
    "rogers": Preset(
        "Rogers’ paradox",
        "After Rogers 1988",
        {
            "plasticity": 1.0,
            "genome_length": 4,
            "trials": 40,
            "rivals": "social",
            "demonstrator": "random",
            "imitation_cost": 0,
            "learner_mutation_rate": 0.001,
            "change_interval": 1,
            "change_magnitude": 0.03,
            "generations": 400,
        },
    ),
}
