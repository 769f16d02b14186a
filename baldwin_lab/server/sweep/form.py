"""Between the Sweep page's form, which holds only text, and the contents of a sweep file."""

import re
from typing import Any

from baldwin_lab.declarations import Parameter, plain
from baldwin_lab.errors import InputError, quote
from baldwin_lab.model.plugins import OwnCode
from baldwin_lab.server.limits import MAX_SWEEP_VALUES
from baldwin_lab.server.watch.links import from_link

MAX_VARIED = 3

type Pairs = list[list[str]]  # a parameter, and what was typed for it


def contents(vary: Pairs, fixed: Pairs, own: OwnCode) -> dict[str, Any]:
    """The tables [set] and [vary]."""
    names, declarations = [name for name, _ in vary + fixed], own.declarations
    if len(vary) > MAX_VARIED:
        raise InputError(f"This page varies at most {MAX_VARIED} parameters.")
    for name in names:
        if name not in declarations:
            raise InputError(f"There is no parameter {quote(name)}.")
        if names.count(name) > 1:
            raise InputError(f"{quote(name)} is chosen twice.")
    return {
        "set": {name: _value(text, declarations[name]) for name, text in fixed},
        "vary": {name: _values(text, declarations[name]) for name, text in vary},
    }


def _values(text: str, declaration: Parameter[Any]) -> list[Any]:
    """Values have commas or spaces between them. Semicolons let a value hold commas itself."""
    if ";" in text:
        words = text.strip().removesuffix(";").split(";")
    else:
        _refuse_ambiguity(text, declaration)
        words = text.replace(",", " ").split()
    if not 0 < len(words) <= MAX_SWEEP_VALUES:
        name = declaration.name
        raise InputError(f"Give {name} 1 to {MAX_SWEEP_VALUES} values, with commas between.")
    return [_value(word, declaration) for word in words]


def _refuse_ambiguity(text: str, declaration: Parameter[Any]) -> None:
    """A comma or a space may also stand inside a number, as in 1,500 or 0,5."""
    thousands = r"(?<![\d.])[1-9]\d{0,2}([, ]\d{3})+(?![\d.])"
    decimals = r"(?<![\d.,])\d+,\d+(?![\d.]|,\d)"
    pattern = decimals if declaration.kind == "float" else thousands
    if found := re.search(f"{pattern}|{thousands}", text):
        parts = re.split("[, ]", found[0])
        one = ("." if declaration.kind == "float" else "").join(parts)
        raise InputError(
            f"{declaration.name}: {quote(found[0])} could be one value or {len(parts)}. "
            f"Write {one}, or {', '.join(parts)} with a comma and a space between values."
        )


def _value(text: str, declaration: Parameter[Any]) -> Any:
    """Numbers become numbers, so that the sweep file holds them without quotes."""
    if declaration.kind in ("int", "float"):
        return declaration.parse(text)
    return text.strip()


def from_watch(link: str, own: OwnCode) -> dict[str, Any]:
    """The form for the settings on the Watch page. What its populations differ in is varied."""
    scenario = from_link(link)
    populations = [p.plain() for p in scenario.resolve(own)]
    given = dict.fromkeys(
        name for each in (scenario.shared, *scenario.populations) for name in each
    )
    vary: Pairs = []
    fixed: Pairs = []
    for name in given:
        values = dict.fromkeys(str(plain(each[name])) for each in populations if name in each)
        between = "; " if own.declarations[name].kind == "text" else ", "
        (vary if len(values) > 1 else fixed).append([name, between.join(values)])
    return {"preset": scenario.preset, "seed": str(scenario.seed), "vary": vary, "fixed": fixed}
