"""From a sweep file's contents to a checked design, or to an error that names the place."""

import itertools
import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from baldwin_lab.errors import InputError, ParameterError, quote, suggest
from baldwin_lab.model.columns import COLUMNS
from baldwin_lab.model.parameters.declarations import DECLARATIONS
from baldwin_lab.model.parameters.resolve import resolve_treatments
from baldwin_lab.model.parameters.schema import Parameters, plain
from baldwin_lab.model.plugins import OwnCode, collect
from baldwin_lab.model.seeds import check_seed

FORMAT = 1
KEYS = ("format", "title", "preset", "runs", "seed", "agents", "plot", "set", "vary", "treatments")
STATISTICS = [name for name in COLUMNS if name not in ("generation", "changed")]

DEFAULT_RUNS = 30
MAX_RUNS = 1_000_000  # of one setting
MAX_SETTINGS = 10_000
MAX_TOTAL_RUNS = 10_000_000
MAX_AGENT_ROWS = 1_000_000  # of one run: batch_run holds each row as a dict of over 1 kB

type Value = str | int | float


@dataclass(frozen=True)
class Setting:
    """One combination of the varied values. `labels` says which."""

    number: int
    labels: dict[str, Value]
    parameters: Parameters


@dataclass(frozen=True)
class Design:
    """A sweep that has passed every check. `axes` holds the values that are crossed."""

    contents: dict[str, Any]  # as in the file, with classes by name and ranges written out
    title: str
    runs: int
    seed: int | None
    agents: bool
    plot: list[str]
    axes: dict[str, list[Value]]
    settings: list[Setting]

    @property
    def parameters(self) -> list[Parameters]:
        return [setting.parameters for setting in self.settings]

    @property
    def total_runs(self) -> int:
        return self.runs * len(self.settings)

    @property
    def own_classes(self) -> list[type]:
        chosen = (value for p in self.parameters for value in (p.learner, p.landscape))
        return [value for value in dict.fromkeys(chosen) if isinstance(value, type)]

    def name(self, setting: Setting) -> str:
        """A setting in words, such as 'learner=mixed, change_interval=5'."""
        return describe({axis: setting.labels[axis] for axis in self.axes}) or "all runs"


def describe(labels: Mapping[str, Any]) -> str:
    parts = (
        str(value) if name == "treatment" else f"{name}={value}" for name, value in labels.items()
    )
    return ", ".join(parts)


def check(contents: Mapping[str, Any], own: OwnCode | None = None) -> Design:
    """Check a whole sweep, given as a dict shaped like the sweep file."""
    check_format(contents.get("format", FORMAT), FORMAT)
    for key in contents:
        if key in DECLARATIONS:
            raise InputError(f"{key} is a parameter. Put it under [set] or [vary].")
        if key not in KEYS:
            raise InputError(f"There is no key {quote(key)}. {suggest(key, KEYS)}")
    runs = _whole("runs", contents.get("runs", DEFAULT_RUNS), MAX_RUNS)
    seed = check_seed(contents["seed"]) if "seed" in contents else None
    title = _typed("title", contents.get("title", "A sweep"), str, "text in quotes")
    agents = _typed("agents", contents.get("agents", False), bool, "true or false")
    plot = _plot(contents.get("plot", ["mean_fitness", "diversity"]))

    fixed = _fixed("[set]", contents.get("set", {}))
    named = _named(contents["treatments"]) if "treatments" in contents else {}
    varied = _varied(contents.get("vary", {}))
    preset = {"preset": contents["preset"]} if "preset" in contents else {}
    places = {"the top of the file": preset, "[set]": fixed}
    _refuse_doubles("[set]", fixed, {"the top of the file": preset})
    _refuse_doubles("[vary]", varied, places | {_place(name): named[name] for name in named})

    count = max(1, len(named)) * math.prod(map(len, varied.values()))
    if count > MAX_SETTINGS:
        raise InputError(f"[vary] makes {count:,} settings. The limit is {MAX_SETTINGS:,}.")
    if count * runs > MAX_TOTAL_RUNS:
        raise InputError(f"That is {count * runs:,} runs. The limit is {MAX_TOTAL_RUNS:,}.")
    settings = _settings(preset | fixed, named, varied, own)
    axes = {
        axis: list(dict.fromkeys(setting.labels[axis] for setting in settings))
        for axis in [*["treatment"][: len(named)], *varied]
    }
    for name, values in varied.items():
        if len(axes[name]) < len(values):
            raise InputError(f"[vary] {name}: a value is listed twice.")
    if agents:
        _check_agent_rows(settings)

    given = {"runs": runs, "seed": seed, "set": fixed, "vary": varied, "treatments": named}
    whole = {**contents, "format": FORMAT, **given}
    written = {key: _plain(whole[key]) for key in KEYS if whole.get(key) not in (None, {})}
    design = Design(written, title, runs, seed, agents, plot, axes, settings)
    collect(design.own_classes)  # results know a class by its name, so two may not share one
    return design


def check_format(found: object, newest: int) -> None:
    if type(found) is not int or found < 1:
        raise InputError(f"format must be {newest}, not {quote(found)}.")
    if found > newest:
        raise InputError(f"Its format, {found}, is newer than this Baldwin Lab reads. Upgrade it.")


def _settings(
    shared: dict[str, Any],
    named: dict[str, dict[str, Any]],
    varied: dict[str, list[Any]],
    own: OwnCode | None,
) -> list[Setting]:
    """Every named treatment at every point of the grid."""
    cells = [
        (name, dict(zip(varied, values, strict=True)))
        for name in named or [""]
        for values in itertools.product(*varied.values())
    ]
    given = [shared | named.get(name, {}) | point for name, point in cells]
    try:
        resolved = resolve_treatments(given, own)
    except ParameterError as error:
        name, point = cells[error.treatment]
        tables = {"[vary]": point, _place(name): named.get(name, {}), "[set]": shared}
        place = next((f"{t} {error.name}" for t in tables if error.name in tables[t]), error.name)
        place = "preset" if place == "[set] preset" else place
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


def _fixed(place: str, table: Any) -> dict[str, Any]:
    fixed = {}
    for name, value in _table(place, table).items():
        _check_name(place, name)
        if isinstance(value, list | tuple | Mapping) and name != "forced_changes":
            raise InputError(f"{place} {name}: give one value here. Several go under [vary].")
        fixed[name] = _value(place, name, value)
    return fixed


def _named(table: Any) -> dict[str, dict[str, Any]]:
    if not (isinstance(table, Mapping) and table):
        raise InputError("treatments: give each one a table of its own, as [treatments.NAME].")
    for name in table:
        # The first character keeps a spreadsheet from taking the name for a formula.
        if not (isinstance(name, str) and name[:1].isalnum() and name.isprintable()):
            raise InputError(f"[treatments] {quote(name)}: start a name with a letter or a digit.")
        if len(name) > 40:
            raise InputError(f"[treatments] {quote(name)}: a name has at most 40 characters.")
    return {name: _fixed(_place(name), settings) for name, settings in table.items()}


def _varied(table: Any) -> dict[str, list[Any]]:
    varied = {}
    for name, values in _table("[vary]", table).items():
        _check_name("[vary]", name)
        if isinstance(values, Mapping):
            values = _range(f"[vary] {name}", values)
        if isinstance(values, str | set) or not isinstance(values, Iterable):
            raise InputError(
                f"[vary] {name}: give a list such as [1, 2] or a range such as "
                f"{{from = 1, to = 9, step = 2}}, not {quote(values)}."
            )
        listed = list(itertools.islice(values, MAX_SETTINGS + 1))
        if not 0 < len(listed) <= MAX_SETTINGS:
            problem = f"has over {MAX_SETTINGS:,} values, the limit" if listed else "is empty"
            raise InputError(f"[vary] {name}: the list {problem}.")
        varied[name] = [_value("[vary]", name, value) for value in listed]
    return varied


def _range(place: str, table: Mapping[str, Any]) -> Iterable[int | float]:
    """Both ends are included. Decimals keep 0.1 + 0.2 at 0.3."""
    numbers = all(type(value) in (int, float) and abs(value) < 1e18 for value in table.values())
    if set(table) != {"from", "to", "step"} or not numbers:
        raise InputError(f"{place}: a range is three numbers, as {{from = 1, to = 9, step = 2}}.")
    first, last, step = (Decimal(str(table[key])) for key in ("from", "to", "step"))
    if step == 0 or (last - first) / step < 0:
        raise InputError(f"{place}: steps of {step} never lead from {first} to {last}.")
    number = int if first == int(first) and step == int(step) else float
    return (number(first + i * step) for i in range(int((last - first) / step) + 1))


def _check_name(place: str, name: Any) -> None:
    if name in KEYS and name != "preset":
        raise InputError(f"{place} {name}: move it to the top of the file, above every [table].")
    if name not in DECLARATIONS and name != "preset":
        hint = suggest(name, DECLARATIONS)
        raise ParameterError(f"{place}: there is no parameter {quote(name)}. {hint}", str(name))


def _value(place: str, name: str, value: Any) -> Any:
    if isinstance(value, str) and name != "preset" and DECLARATIONS[name].kind in ("int", "float"):
        allowed = DECLARATIONS[name].allowed
        raise ParameterError(f"{place} {name}: give {allowed}, not the text {quote(value)}.", name)
    return value.tolist() if hasattr(value, "dtype") else value  # from NumPy


def _refuse_doubles(place: str, names: Iterable[str], others: dict[str, dict[str, Any]]) -> None:
    for name, (other, table) in itertools.product(names, others.items()):
        if name in table:
            raise ParameterError(f"{place} {name}: it is also given in {other}. Keep one.", name)


def _check_agent_rows(settings: list[Setting]) -> None:
    rows = max(s.parameters.population_size * (s.parameters.generations + 1) for s in settings)
    if rows > MAX_AGENT_ROWS:
        raise InputError(
            f"agents: one run would record {rows:,} lives, and the limit is {MAX_AGENT_ROWS:,}. "
            "Lower population_size or generations."
        )


def _plot(names: Any) -> list[str]:
    if not (isinstance(names, list | tuple) and names):
        raise InputError('plot must be a list of statistics, such as ["mean_fitness"].')
    for name in names:
        if name not in STATISTICS:
            hint = suggest(name, STATISTICS)
            raise InputError(f"plot: there is no statistic {quote(name)}. {hint}")
    return list(dict.fromkeys(names))


def _whole(key: str, value: Any, most: int) -> int:
    value = value.tolist() if hasattr(value, "dtype") else value
    if type(value) is not int or not 1 <= value <= most:
        raise InputError(f"{key} must be a whole number from 1 to {most:,}, not {quote(value)}.")
    return value


def _typed[T](key: str, value: Any, kind: type[T], wanted: str) -> T:
    if not isinstance(value, kind):
        raise InputError(f"{key} must be {wanted}, not {quote(value)}.")
    return value


def _table(place: str, value: Any) -> Mapping[str, Any]:
    if not isinstance(value, Mapping):
        raise InputError(f"{place} must be a table of parameters, not {quote(value)}.")
    return value


def _place(treatment: str) -> str:
    return f"[treatments.{treatment}]"


def _plain(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {key: _plain(item) for key, item in value.items()}
    return [_plain(item) for item in value] if isinstance(value, list | tuple) else plain(value)
