"""Parameters whose values are more than one number or one choice.

Lists are kept as text with commas, because batch_run would take a list for values to sweep.
"""

import re
from dataclasses import dataclass
from typing import Any, Literal

from baldwin_lab.agents.genome import pack
from baldwin_lab.declarations import Parameter
from baldwin_lab.typed_numbers import read_number

MAX_GENERATIONS = 1_000_000
MAX_INTERVENTIONS = 200


@dataclass(eq=False)
class Code(Parameter[str | type]):
    """One of the choices, or a class of the user's. `resolve` looks names up and checks classes."""

    def read(self, value: Any) -> Any:
        if value in (None, "") and self.default == "none":
            return self.default
        return value if isinstance(value, type) else super().read(value)


@dataclass(eq=False)
class Optional(Parameter[Any]):
    """A number that may be left empty."""

    def read(self, value: Any) -> Any:
        return "" if value is None or value == "" else super().read(value)


@dataclass(eq=False)
class Listed[T](Parameter[T]):
    """Several items, or none."""

    def __post_init__(self) -> None:
        """It has neither bounds nor choices to check."""

    @property
    def kind(self) -> Literal["text"]:
        return "text"

    def items(self, value: Any) -> list[Any]:
        if isinstance(value, str):
            return value.replace(",", " ").split()
        return [] if value is None else list(value) if isinstance(value, list | tuple) else [value]


class Generations(Listed[str]):
    allowed = f"generations from 1 to {MAX_GENERATIONS:,}, with commas between them"

    def read(self, value: Any) -> str:
        return ",".join(map(str, sorted({_generation(item) for item in self.items(value)})))


class Genotypes(Listed[str]):
    allowed = "genotypes such as 10??1, with commas between them"

    def read(self, value: Any) -> str:
        for genotype in self.items(value):
            pack(genotype)
        return ",".join(self.items(value))


class Names(Listed[Any]):
    """Names of built-in learners, or the user's own classes or functions, as a tuple."""

    allowed = "names, with commas between them"

    def read(self, value: Any) -> Any:
        if not all(isinstance(item, str) or callable(item) for item in self.items(value)):
            raise ValueError
        return tuple(self.items(value)) or ""


class Interventions(Listed[str]):
    """`resolve` checks the names and values, since the user's classes may declare them."""

    allowed = f"up to {MAX_INTERVENTIONS} changes such as 30:trials=10, with commas between them"

    def read(self, value: Any) -> str:
        text = ",".join(map(str, value)) if isinstance(value, list | tuple) else str(value or "")
        changes = sorted(split_interventions(text), key=lambda change: change[0])
        if len(changes) > MAX_INTERVENTIONS:
            raise ValueError
        return join_interventions(changes)


def split_interventions(text: str) -> list[tuple[int, str, str]]:
    """The generation, name and value of each."""
    changes = []
    for item in filter(None, map(str.strip, text.split(","))):
        generation, name, value = map(str.strip, re.split("[:=]", item))
        changes.append((_generation(generation), name, value))
    return changes


def join_interventions(changes: list[tuple[int, str, Any]]) -> str:
    return ",".join(f"{generation}:{name}={value}" for generation, name, value in changes)


def _generation(item: Any) -> int:
    generation = int(read_number(str(item), whole=True))
    if not 1 <= generation <= MAX_GENERATIONS:
        raise ValueError
    return generation
