"""From what a user gave to checked Parameters, or to a one-line error."""

from collections.abc import Mapping, Sequence
from typing import Any

from pydantic import ValidationError

from baldwin_lab.errors import ParameterError, quote, suggest
from baldwin_lab.model.parameters.declarations import DECLARATIONS
from baldwin_lab.model.parameters.presets import DEFAULT_PRESET, PRESETS
from baldwin_lab.model.parameters.schema import MAX_EVALUATED_TRIALS, Parameters, plain
from baldwin_lab.model.plugins import OwnCode, check_class

type Settings = Mapping[str, Any]


def resolve(settings: Settings, own: OwnCode | None = None) -> Parameters:
    """Check one run's settings: parameters by name, and perhaps a `preset` to start from.

    `own` holds the user's classes, which `learner` and `landscape` may then name.
    """
    return resolve_treatments([settings], own)[0]


def resolve_treatments(
    treatments: Sequence[Settings], own: OwnCode | None = None
) -> list[Parameters]:
    """Check the treatments of a comparison. A value need only be used by one of them."""
    resolved = []
    used = set()
    refusals: dict[tuple[str, Any], ParameterError] = {}
    for position, settings in enumerate(treatments):
        try:
            given = _parse(settings, own or OwnCode())
            unmet = _unmet_needs(given)
            # Unused values go back to their defaults, so that equal runs have equal Parameters.
            parameters = given.model_copy(update={n: DECLARATIONS[n].default for n in unmet})
            _check_together(parameters)
        except ParameterError as error:
            error.treatment = position
            raise
        resolved.append(parameters)
        supplied = _preset(settings)
        for name, value in given:
            if name not in unmet:
                used.add((name, value))
            elif value != supplied.get(name, DECLARATIONS[name].default):
                message = f"{name}={value} has no meaning here: it needs {unmet[name]}."
                refusals.setdefault((name, value), ParameterError(message, name, position))
    for (name, value), refusal in refusals.items():
        if (name, value) not in used and value != DECLARATIONS[name].default:
            raise refusal
    return resolved


def _preset(settings: Settings) -> Settings:
    name = settings.get("preset", DEFAULT_PRESET)
    if not isinstance(name, str) or name not in PRESETS:
        message = f"There is no preset {quote(name)}. {suggest(name, PRESETS)}"
        raise ParameterError(message, "preset")
    return PRESETS[name].settings


def _parse(settings: Settings, own: OwnCode) -> Parameters:
    values = {**_preset(settings), **settings}
    values.pop("preset", None)
    for name, value in values.items():
        if name not in DECLARATIONS:
            hint = "A seed is given apart from them." if name in ("seed", "rng") else ""
            hint = hint or suggest(name, DECLARATIONS)
            raise ParameterError(f"There is no parameter {quote(name)}. {hint}", name)
        if isinstance(value, str):
            values[name] = own.classes(name).get(value, value)
        elif isinstance(value, type) and name in ("learner", "landscape"):
            values[name] = check_class(name, value)
    try:
        return Parameters(**values)
    except ValidationError as error:
        name = str(error.errors()[0]["loc"][0])
        allowed = ", ".join([DECLARATIONS[name].allowed, *own.classes(name)])
        message = f"{name} must be {allowed}, not {quote(plain(values[name]))}."
        raise ParameterError(message, name) from None


def _unmet_needs(parameters: Parameters) -> dict[str, str]:
    """The parameters that make no sense beside the others, each with what it would need."""
    return {
        name: need.what
        for name, declaration in DECLARATIONS.items()
        for need in reversed(declaration.needs)
        if need.strict and not need.holds(parameters)
    }


def _check_together(p: Parameters) -> None:
    def refuse(name: str, allowed: str) -> None:
        raise ParameterError(f"{name} must be {allowed}, not {getattr(p, name)}.", name)

    if p.k >= p.genome_length:
        refuse("k", f"from 0 to {p.genome_length - 1} (below genome_length)")
    if p.imitation_cost > p.trials and DECLARATIONS["imitation_cost"].applies(p):
        refuse("imitation_cost", f"from 0 to {p.trials} (at most trials)")
    if p.landscape != "needle" and p.trials > MAX_EVALUATED_TRIALS:
        refuse("trials", f"from 1 to {MAX_EVALUATED_TRIALS:,} on any landscape but the needle")
    if p.transmission == "horizontal" and p.waves > p.population_size:
        refuse("waves", f"from 2 to {p.population_size} (at most population_size)")
    if p.redraw_share < 1 and p.k_step != 0:
        refuse("redraw_share", "1 unless k_step is 0 (a new K redraws every locus)")
