"""A scenario as the query of an address, and as a `baldwin-lab run` command.

In `preset=le2018&seed=1&trials=500&populations=2&b.learner=mixed`, a bare name is for every
population and a letter picks one. A link holds only names and numbers, never code.
"""

import shlex
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import parse_qsl, urlencode

from baldwin_lab.errors import InputError, quote
from baldwin_lab.model.parameters.declarations import DECLARATIONS
from baldwin_lab.model.parameters.presets import DEFAULT_PRESET, PRESETS
from baldwin_lab.model.parameters.schema import Parameters
from baldwin_lab.model.seeds import check_seed, draw_seed
from baldwin_lab.server.limits import MAX_LINK_LENGTH
from baldwin_lab.server.watch.scenario import LETTERS, Scenario

PREFIXES = [f"{letter.lower()}." for letter in LETTERS]


def from_link(link: str) -> Scenario:
    """Read a query, or a whole address. `Scenario.resolve` checks the parameters."""
    if len(link) > MAX_LINK_LENGTH:
        raise InputError(f"A link can be at most {MAX_LINK_LENGTH:,} characters long.")
    query = link.partition("?")[2] if link.startswith(("?", "http://", "https://")) else link
    shared: dict[str, str] = {}
    for name, value in parse_qsl(query, keep_blank_values=True):
        if shared.setdefault(name, value) != value:
            raise InputError(f"{quote(name)} is given twice.")
    seed = check_seed(shared.pop("seed")) if "seed" in shared else draw_seed()
    preset = shared.pop("preset", DEFAULT_PRESET)
    count = shared.pop("populations", "1")
    if count not in ("1", "2", "3"):
        raise InputError(f"populations must be 1, 2 or 3, not {quote(count)}.")
    populations = [
        {name.removeprefix(prefix): shared.pop(name) for name in [*shared] if name[:2] == prefix}
        for prefix in PREFIXES
    ]
    while len(populations) > int(count) and not populations[-1]:
        populations.pop()
    return Scenario(seed, preset, shared, tuple(populations))


def to_link(scenario: Scenario) -> str:
    pairs = {"preset": scenario.preset, "seed": scenario.seed, **scenario.shared}
    if len(scenario.populations) > 1:
        pairs["populations"] = len(scenario.populations)
    for prefix, settings in zip(PREFIXES, scenario.populations, strict=False):
        pairs |= {prefix + name: value for name, value in settings.items()}
    return urlencode(pairs, safe=",")


def to_command(scenario: Scenario, p: Parameters, loaded: Sequence[Path]) -> str:
    """The command that gives one population's run."""
    words = ["baldwin-lab", "run", "--preset", scenario.preset]
    if isinstance(p.learner, type) or isinstance(p.landscape, type):
        words += [word for file in loaded for word in ("--load", str(file))]
    for name, value in p.plain().items():
        declaration = DECLARATIONS[name]
        usual = PRESETS[scenario.preset].settings.get(name, declaration.default)
        if value != usual and (declaration.applies(p) or value != declaration.default):
            words += ["--set", f"{name}={value}"]
    return shlex.join([*words, "--seed", str(scenario.seed)])
