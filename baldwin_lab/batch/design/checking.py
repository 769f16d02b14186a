"""From a sweep file's contents to a checked design, or to an error that names the place."""

import itertools
import math
from collections.abc import Mapping
from typing import Any

from baldwin_lab.batch.design.schema import MAX_SETTINGS, SweepFile, parse
from baldwin_lab.batch.design.settings import Design, Setting, Value, describe
from baldwin_lab.errors import InputError, ParameterError, quote, suggest
from baldwin_lab.model.columns import COLUMNS
from baldwin_lab.model.parameters.declarations import DECLARATIONS
from baldwin_lab.model.parameters.resolve import resolve_treatments
from baldwin_lab.model.parameters.schema import Parameters, plain
from baldwin_lab.model.plugins import OwnCode, collect

MAX_TOTAL_RUNS = 10_000_000
MAX_AGENT_ROWS = 1_000_000  # of one run: batch_run holds each row as a dict of over 1 kB


def check(contents: Mapping[str, Any], own: OwnCode | None = None) -> Design:
    """Check a whole sweep, given as a dict shaped like the sweep file."""
    file = parse(contents)
    _check_tables(file)
    settings = _settings(file, own)
    crossed = ["treatment", *file.vary] if file.treatments else list(file.vary)
    axes = {axis: list(dict.fromkeys(s.labels[axis] for s in settings)) for axis in crossed}
    for name, values in file.vary.items():
        if len(axes[name]) < len(values):
            raise InputError(f"[vary] {name}: a value is listed twice.")
    if file.agents:
        _check_agent_rows(settings)
    plot = list(dict.fromkeys(file.plot))
    _check_plot(plot)

    kept = file.model_fields_set | {"format", "runs"}
    written = {key: _plain(value) for key, value in file if key in kept and value != {}}
    design = Design(written, file.title, file.runs, file.seed, file.agents, plot, axes, settings)
    collect(design.own_classes)  # results know a class by its name, so two may not share one
    return design


def _check_tables(file: SweepFile) -> None:
    fixed = {"[set]": file.set} | {_place(name): table for name, table in file.treatments.items()}
    for place, table in fixed.items():
        for name, value in table.items():
            if isinstance(value, list | tuple | Mapping) and name != "forced_changes":
                raise InputError(f"{place} {name}: give one value here. Several go under [vary].")
            if name in file.vary:
                raise ParameterError(f"[vary] {name}: it is also given in {place}. Keep one.", name)
    if file.preset is not None and "preset" in file.set | file.vary:
        raise ParameterError("preset is given at the top of the file and in a table. Keep one.")
    count = max(1, len(file.treatments)) * math.prod(map(len, file.vary.values()))
    if count > MAX_SETTINGS:
        raise InputError(f"That is {count:,} settings. The limit is {MAX_SETTINGS:,}.")
    if count * file.runs > MAX_TOTAL_RUNS:
        raise InputError(f"That is {count * file.runs:,} runs. The limit is {MAX_TOTAL_RUNS:,}.")


def _settings(file: SweepFile, own: OwnCode | None) -> list[Setting]:
    """Every named treatment at every point of the grid."""
    named = file.treatments
    shared = file.set if file.preset is None else {"preset": file.preset} | file.set
    cells = [
        (name, dict(zip(file.vary, values, strict=True)))
        for name in named or [""]
        for values in itertools.product(*file.vary.values())
    ]
    given = [shared | named.get(name, {}) | point for name, point in cells]
    try:
        resolved = resolve_treatments(given, own)
    except ParameterError as error:
        name, point = cells[error.treatment]
        tables = {"[vary]": point, _place(name): named.get(name, {}), "[set]": file.set}
        place = next((f"{t} {error.name}" for t in tables if error.name in tables[t]), error.name)
        others = {"treatment": name} if name and error.name not in named[name] else {}
        others |= {key: _plain(value) for key, value in point.items() if key != error.name}
        beside = f" (with {describe(others)})" if others else ""
        raise ParameterError(f"{place}{beside}: {error}", error.name, error.treatment) from None
    _refuse_a_forgotten_magnitude(given, resolved)

    differing = dict.fromkeys(key for table in named.values() for key in table if key != "preset")
    settings = []
    for number, ((name, point), parameters) in enumerate(zip(cells, resolved, strict=True)):
        labels: dict[str, Value] = {"treatment": name} if name else {}
        labels |= {key: plain(getattr(parameters, key)) for key in differing}
        labels |= {key: _label(key, value) for key, value in point.items()}
        settings.append(Setting(number, labels, parameters))
    return settings


def _refuse_a_forgotten_magnitude(given: list[dict[str, Any]], resolved: list[Parameters]) -> None:
    """Such a sweep would seem to show that a moving world makes no difference."""
    still = all(p.landscape == "needle" and p.change_magnitude == 0 for p in resolved)
    meant = any("change_magnitude" in settings for settings in given)
    if still and not meant and any(p.change_interval for p in resolved):
        message = "change_interval moves nothing while change_magnitude is 0. Set that too."
        raise ParameterError(message, "change_interval")


def _label(name: str, value: Any) -> Any:
    """A varied value in its usual form. It labels even a setting on which it has no effect."""
    if name == "preset" or DECLARATIONS[name].kind == "choice":
        return plain(value).strip()
    return getattr(Parameters(**{name: value}), name)


def _check_agent_rows(settings: list[Setting]) -> None:
    rows = max(s.parameters.population_size * (s.parameters.generations + 1) for s in settings)
    if rows > MAX_AGENT_ROWS:
        raise InputError(
            f"agents: one run would record {rows:,} lives, and the limit is {MAX_AGENT_ROWS:,}. "
            "Lower population_size or generations."
        )


def _check_plot(names: list[str]) -> None:
    known = [name for name in COLUMNS if name not in ("generation", "changed")]
    for name in names:
        if name not in known:
            raise InputError(f"plot: there is no statistic {quote(name)}. {suggest(name, known)}")


def _place(treatment: str) -> str:
    return f"[treatments.{treatment}]"


def _plain(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {key: _plain(item) for key, item in value.items()}
    return [_plain(item) for item in value] if isinstance(value, list | tuple) else plain(value)
