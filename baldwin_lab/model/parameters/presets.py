"""The published settings. docs/model.md marks what the papers leave unsaid."""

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
}
