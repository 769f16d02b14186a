"""How a series looks. Its colour and its shape come together, so colour is never all there is."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import cycle, product
from typing import Any, Self

import numpy as np
from matplotlib import colormaps
from matplotlib.colors import to_hex

from baldwin_lab.batch.design import Design
from baldwin_lab.batch.design.axes import in_order, numeric_axes
from baldwin_lab.batch.plots.colours import (
    BLACK,
    BLUE,
    BROWN,
    COLOURS,
    GREEN,
    GREY,
    INDIGO,
    MAGENTA,
    PALEST_SHADE,
    SHADES,
    VERMILION,
)

# Matplotlib's markers, each with a size at which they all seem equally large.
SHAPES = {
    "o": 5,
    "D": 4.3,
    "^": 5.8,
    "s": 4.6,
    "v": 5.8,
    "P": 5.6,
    "*": 8,
    "X": 5.6,
    ">": 6,
    "<": 6,
}
MOST_NUMBERS, MOST_NAMES = 12, 20  # in a legend. More series than that become a scale.
NAMED_ON_A_SCALE = 6


@dataclass(frozen=True)
class Look:
    colour: str
    shape: str | None  # None on a scale, for the series between those that the legend names
    filled: bool = True
    dashes: str = "-"

    def hollow(self, dashes: str = "-") -> Self:
        """For a second measure of the same series."""
        return replace(self, filled=False, dashes=dashes)

    def points(self, scale: float = 1) -> dict[str, Any]:
        """Matplotlib's arguments for markers alone."""
        size = SHAPES[self.shape] if self.shape else 2
        return {
            "color": self.colour,
            "linestyle": "none",
            "marker": self.shape or "o",
            "markersize": scale * size,
            "markerfacecolor": self.colour if self.filled else "white",
            "markeredgewidth": scale * (0.4 if self.filled else 0.9),
        }

    def line(self) -> dict[str, Any]:
        """For markers on a line. A white rim sets a filled one off from a line that zigzags."""
        look: dict[str, Any] = self.points() | {"linestyle": self.dashes}
        if self.shape is None:
            return look | {"linewidth": 0.6}
        if self.filled:
            look["markersize"] += 1
            look |= {"markeredgecolor": "white", "markeredgewidth": 0.6}
        return look | {"zorder": 2.1}

    def bar(self) -> dict[str, Any]:
        inside = {"facecolor": self.colour} if self.filled else {"fill": False, "hatch": "/////"}
        return {"edgecolor": self.colour, **inside}


# The shapes are those of the Watch page.
LEARNERS = {
    "none": Look(BLACK, "s"),
    "individual": Look(BLUE, "o"),
    "social": Look(VERMILION, "D"),
    "strategic": Look(GREEN, "^"),
    "mixed": Look(MAGENTA, "P"),
    "refining": Look(BROWN, "*"),
    "evolving": Look(INDIGO, ">"),
}
RULES = {
    "rule_never": LEARNERS["individual"],
    "rule_always": LEARNERS["social"],
    "rule_if_adaptive": LEARNERS["strategic"],
    "rule_if_not_adaptive": Look(BROWN, "v"),
}
NEUTRAL, NEUTRAL_NAME = Look(GREY, "X"), "neutral control"


def looks_of[T](names: Iterable[T], fixed: Mapping[Any, Look] = {}) -> dict[T, Look]:
    """A look for each name. Some are `fixed`, and the others get what those leave free."""
    taken = [*fixed.values()]
    colours = sorted(COLOURS, key=lambda colour: any(colour == look.colour for look in taken))
    shapes = [shape for shape in SHAPES if all(shape != look.shape for look in taken)]
    forms = [(shape, True, "-") for shape in shapes]
    forms += [(shape, False, dashes) for dashes, shape in product(["-", "--", "-."], SHAPES)]
    free = (Look(colour, *form) for colour, form in zip(cycle(colours), cycle(forms)))
    return {name: fixed.get(name) or next(free) for name in dict.fromkeys(names)}


def learner_looks(design: Design) -> dict[str, Look]:
    """By name. A learner of the user's, too, looks the same in all of a sweep's figures."""
    names = dict.fromkeys(name for p in design.parameters for name in p.learner_names)
    fixed = {name: LEARNERS[name] for name in names if name in LEARNERS}
    fixed |= {name: NEUTRAL for name in names if name.startswith("rival_")}
    return looks_of(names, fixed)


def series_looks(design: Design, axis: str | None) -> dict[Any, Look]:
    """By each value of the axis."""
    if axis is None:
        return looks_of([None])
    levels = in_order(design, axis)
    if axis in numeric_axes(design):
        return _in_shades(levels, MOST_NUMBERS)
    if len(levels) > MOST_NAMES:
        return _in_shades(levels, MOST_NAMES)
    learners = learner_looks(design)
    fixed = {level: learners[name] for level, name in _learners_of(design, axis).items()}
    if axis == "rivals":
        fixed[NEUTRAL_NAME] = NEUTRAL
    return looks_of(levels, fixed)


def _learners_of(design: Design, axis: str) -> dict[Any, str]:
    """The values of an axis that stand for one learner, which no other value has."""
    if axis in ("learner", "rivals"):
        names = {name for p in design.parameters for name in p.learner_names}
        return {level: str(level) for level in design.axes[axis] if level in names}
    pairs = {(s.labels[axis], name) for s in design.settings for name in s.parameters.learner_names}
    levels = Counter(level for level, _ in pairs)
    learners = Counter(name for _, name in pairs)
    return {level: name for level, name in pairs if levels[level] == learners[name] == 1}


def _in_shades(levels: Sequence[Any], most: int) -> dict[Any, Look]:
    """From dark to light, so that the order shows in grey too."""
    shades = colormaps[SHADES](np.linspace(0, PALEST_SHADE, len(levels)))
    count = len(levels) if len(levels) <= most else NAMED_ON_A_SCALE
    named = looks_of(levels[place] for place in np.linspace(0, len(levels) - 1, count, dtype=int))
    return {
        level: replace(named.get(level, Look("", None)), colour=to_hex(shade))
        for level, shade in zip(levels, shades, strict=True)
    }
