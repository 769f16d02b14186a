"""The controls for the parameters, generated from their one declaration."""

from typing import Any

from baldwin_lab.declarations import Parameter, plain
from baldwin_lab.model.parameters.presets import PRESETS
from baldwin_lab.model.parameters.resolve import is_fixed
from baldwin_lab.model.parameters.schema import Parameters
from baldwin_lab.model.plugins import OwnCode
from baldwin_lab.server.limits import Limits
from baldwin_lab.server.watch.scenario import changes_of

NEED_OWN_CODE = ("network", "statistics")
LISTS_OF_CHANGES = ("forced_changes", "interventions")
PRESET_CHOICES = [
    {"name": name, "title": preset.title, "source": preset.source}
    for name, preset in PRESETS.items()
]


def controls(populations: list[Parameters], own: OwnCode, limits: Limits) -> list[dict[str, Any]]:
    """One control for each parameter that applies. Its value is None where populations differ."""
    found, inactive = [], {p: p.inactive for p in populations}
    declarations = {name: each for p in populations for name, each in p.declarations.items()}
    for name, declaration in declarations.items():
        users = [p for p in populations if name in p.declarations and declaration.applies(p)]
        if not users or (name in NEED_OWN_CODE and not own.classes(name)):
            continue
        limit = min((most for p in users if (most := limits.highest(name, p))), default=None)
        high = users[0].genome_length - 1 if name == "k" else limit or declaration.high
        starts = sorted(
            {start for p in users for start, other, _ in changes_of(p) if other == name}
        )
        found.append(
            {
                "name": name,
                "kind": declaration.kind,
                "help": declaration.help,
                "rare": declaration.rare,
                "choices": [*declaration.choices, *own.classes(name)]
                if declaration.choices
                else [],
                "low": declaration.low,
                "high": high,
                "allowed": _allowed(declaration, high, own),
                "needs": all(name in inactive[p] for p in users) and inactive[users[0]][name],
                "changeable": not (is_fixed(declaration, users[0]) or name in LISTS_OF_CHANGES),
                "value": _value(users, name, 0),
                "later": [(start, _value(users, name, start)) for start in starts],
            }
        )
    return found


def _allowed(declaration: Parameter[Any], high: float | None, own: OwnCode) -> str:
    """What can be typed here, which may be less than the model takes."""
    if declaration.name == "rivals":
        return f"Any of {', '.join([*Parameters.learner.choices, *own.learners])}."
    return f"From {declaration.low:,} to {high:,}." if high is not None else ""


def _value(populations: list[Parameters], name: str, generation: int) -> Any:
    """The value that all have in this generation, if they have the same."""
    values = set()
    for p in populations:
        changes = [
            new for start, other, new in changes_of(p) if other == name and start <= generation
        ]
        values.add(plain([getattr(p, name), *changes][-1]))
    return values.pop() if len(values) == 1 else None
