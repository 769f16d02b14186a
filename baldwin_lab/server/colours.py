"""The pages' colours. Each is `var(--name)` in a style, and `lab.colours.name` in a script.

A colour in a picture is named after what it means, and means nothing else. It comes with a shape,
for those who cannot see it. `run/views/kinds.py` hands out the spare ones.
tests/server/run/test_colours.py holds the contrasts and distances.
"""

from typing import TypedDict

# Ways of living
GUESS, COPY, UNLEARNED = "#096FE0", "#C55F00", "#80868D"
# Alleles. Their cells are too small for shapes, so they are dark, medium and pale.
# A line in the pale yellow has a dark edge.
RIGHT, WRONG, OPEN, OPEN_EDGE = "#0C4639", "#F94173", "#FFF3A6", "#756200"
# The descendants of a traced agent
DESCENDANT = "#5B1E8C"
# For the other rules, learners and populations
MAGENTA, BLACK, GREEN, RED, NAVY = "#AF2090", "#151414", "#086E54", "#8E1413", "#1B2A8F"
SPARE = (MAGENTA, BLACK, GREEN, RED, NAVY)

INK, MUTED = "#1d2733", "#55606d"
WORLD_CHANGE = "#6b3fa0"

# shared/markers.js draws them.
SHAPES = {
    GUESS: "circle",
    COPY: "diamond",
    UNLEARNED: "square",
    RIGHT: "plus",
    WRONG: "cross",
    OPEN: "circle",
    DESCENDANT: "triangle",
    MAGENTA: "plus",
    BLACK: "triangle down",
    GREEN: "triangle",
    RED: "cross",
    NAVY: "star",
    INK: "star",
    WORLD_CHANGE: "circle",
}
MORE_SHAPES = ("triangle left", "triangle right", "hourglass", "bow tie")


class Marker(TypedDict):
    """What tells one kind of dot or line from the others."""

    colour: str
    shape: str
    hollow: bool


def marker(colour: str) -> Marker:
    return {"colour": colour, "shape": SHAPES[colour], "hollow": False}


PAGE_COLOURS: dict[str, str] = {
    # Text, backgrounds and controls
    "ink": INK,
    "muted": MUTED,
    "line": "#d5dae0",
    "border": "#7a8491",
    "paper": "#ffffff",
    "wash": "#f3f5f8",
    "accent": "#00619a",
    "notice": "#fdf6d8",
    "orange": "#b87400",  # the edge of a notice
    "error": "#b3400a",
    "caution": "#7a5200",
    # Charts and the Hill
    "change": WORLD_CHANGE,
    "hill": "#e9eff5",
    "hillEdge": "#6f88a3",
    # Agents and genes
    "guess": GUESS,
    "copy": COPY,
    "unlearned": UNLEARNED,
    "right": RIGHT,
    "wrong": WRONG,
    "plastic": OPEN,
    "one": "#1D1536",
    "zero": "#8A559A",
    "fitnessBar": "#c3cbd6",
}
