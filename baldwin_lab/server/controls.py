"""The controls for the parameters, generated from their one declaration."""

from typing import Any

from baldwin_lab.model.parameters.declarations import DECLARATIONS
from baldwin_lab.model.parameters.presets import PRESETS
from baldwin_lab.model.parameters.schema import Parameters, plain
from baldwin_lab.model.plugins import OwnCode
from baldwin_lab.server.limits import Limits

PRESET_CHOICES = [
    {"name": name, "title": preset.title, "source": preset.source}
    for name, preset in PRESETS.items()
]


def controls(populations: list[Parameters], own: OwnCode, limits: Limits) -> list[dict[str, Any]]:
    """One control for each parameter that applies. Its value is None where populations differ."""
    highest = {
        "population_size": limits.population_size,
        "generations": limits.generations,
        "k": populations[0].genome_length - 1,
    }
    found = []
    for name, declaration in DECLARATIONS.items():
        values = {plain(getattr(p, name)) for p in populations if declaration.applies(p)}
        if values:
            found.append(
                {
                    "name": name,
                    "kind": declaration.kind,
                    "help": declaration.help,
                    "rare": declaration.rare,
                    "choices": [*declaration.choices, *own.classes(name)],
                    "low": declaration.low,
                    "high": highest.get(name, declaration.high),
                    "value": values.pop() if len(values) == 1 else None,
                }
            )
    return found
