"""A checked sweep and its settings."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from baldwin_lab.model.parameters.schema import Parameters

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
