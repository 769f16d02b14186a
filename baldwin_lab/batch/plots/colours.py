"""The figures' colours. Each has a contrast of 3 to 1 on white, and on any band.

People with any common colour blindness can tell them apart. They are Okabe and Ito's, except that
brown, indigo and magenta stand in for their orange, sky blue and pink, which are too pale.
"""

from collections.abc import Sequence

import numpy as np
from matplotlib.colors import to_hex, to_rgb

BLUE, VERMILION, GREEN, MAGENTA = "#0072B2", "#D55E00", "#009E73", "#B43C96"
BROWN, INDIGO, BLACK = "#734500", "#2E17B8", "#222222"
COLOURS = [BLUE, VERMILION, GREEN, MAGENTA, BROWN, INDIGO, BLACK]
GREY = "#767676"  # for what is no treatment: a neutral control, or a change of the world

# For lines that have an order: a colour map of Matplotlib's, and where it becomes too pale.
SHADES, PALEST_SHADE = "plasma", 0.58

_LUMINANCE = np.array([0.2126, 0.7152, 0.0722])  # of red, green and blue, as WCAG has it


def tint(colour: str) -> str:
    """For the inside of a band. All tints are equally pale."""
    ink = 1 - np.array(to_rgb(colour))
    red, green, blue = 1 - ink * 0.055 / (ink @ _LUMINANCE)
    return to_hex((red, green, blue))


def ink_on(ground: Sequence[float]) -> str:
    """Black or white, whichever has more contrast on this RGB colour. That is 4.5 to 1 or more."""
    linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in ground[:3]]
    return "black" if linear @ _LUMINANCE > 0.179 else "white"
