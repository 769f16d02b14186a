"""Which figures suit a sweep, and which of its axes become colours and panels."""

from collections import defaultdict
from typing import Any, Literal, NamedTuple

from baldwin_lab.batch.design import Design, Setting, Value

RULE_SHARES = ["rule_never", "rule_if_adaptive", "rule_if_not_adaptive", "rule_always"]

type Kind = Literal["curves", "response", "heatmap", "outcomes", "rules"]


class Plot(NamedTuple):
    kind: Kind
    statistic: str

    @property
    def file(self) -> str:
        return f"figures/{self.statistic}-{self.kind}.png"


def plots(design: Design) -> list[Plot]:
    """The sweep's figures, the main one first."""
    numeric = numeric_axes(design)
    kinds: list[Kind] = ["curves"]
    if len(numeric) >= 2:
        kinds = ["heatmap", "curves"]
    elif numeric:
        kinds = ["response", "curves"] if len(design.axes[numeric[0]]) > 5 else [*kinds, "response"]
    chosen = [Plot(kind, statistic) for statistic in design.plot for kind in kinds]
    chosen.append(Plot("outcomes", "mean_fitness"))
    if any(p.learner == "evolving" for p in design.parameters):
        chosen.append(Plot("rules", "strategy"))
    return chosen


def followed(design: Design) -> list[str]:
    """The statistics that the figures follow over the generations."""
    return list(dict.fromkeys([*design.plot, "innate_fitness", *RULE_SHARES]))


def varying_axes(design: Design) -> list[str]:
    return [axis for axis, values in design.axes.items() if len(values) > 1]


def numeric_axes(design: Design) -> list[str]:
    return [axis for axis in varying_axes(design) if not isinstance(design.axes[axis][0], str)]


def in_order(design: Design, axis: str) -> list[Any]:
    """A numeric axis, ascending. An interval of 0 means never, and so is the longest."""
    return sorted(design.axes[axis], key=lambda value: (is_never(axis, value), value))


def is_never(axis: str | None, value: Value) -> bool:
    return (axis, value) == ("change_interval", 0)


def series_axis(design: Design) -> str | None:
    """The axis shown by colour: the first that is not numeric, or else the first."""
    axes, numeric = varying_axes(design), numeric_axes(design)
    return min(axes, key=lambda axis: axis in numeric, default=None)


def panels(design: Design, *within: str | None) -> list[tuple[dict[str, Value], list[Setting]]]:
    """The settings, grouped so that only the axes `within` differ inside a group."""
    axes = [axis for axis in varying_axes(design) if axis not in within]
    groups = defaultdict(list)
    for setting in design.settings:
        groups[tuple(setting.labels[axis] for axis in axes)].append(setting)
    return [(dict(zip(axes, key, strict=True)), group) for key, group in groups.items()]
