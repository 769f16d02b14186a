"""What every figure must do for readers who see few colours or little contrast."""

from collections import defaultdict
from functools import cache

import numpy as np
from coloraide import Color
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.colors import to_rgba


@cache
def contrast(colour, ground):
    ground = np.array(to_rgba(ground)[:3])
    *ink, alpha = to_rgba(colour)
    seen = alpha * np.array(ink) + (1 - alpha) * ground
    return Color("srgb", seen).contrast(Color("srgb", ground))


def form_of(line):
    """All of a line's look but its colour."""
    is_marked = line.get_marker() != "None" and line.get_markevery() != []
    is_hollow = to_rgba(line.get_markerfacecolor()) != to_rgba(line.get_color())
    return (line.get_marker(), is_hollow) if is_marked else None, line.get_linestyle()


def told_by_colour_alone(figure):
    """The forms that stand for several series. Plain lines on a colour scale are left out."""
    has_scale = any(panel.get_label() == "<colorbar>" for panel in figure.axes)
    colours = defaultdict(set)
    for panel in figure.axes:
        if panel.images:
            continue
        for line in panel.lines:
            if len(line.get_xdata()) and not (has_scale and line.get_linewidth() < 1):
                colours[panel, form_of(line)].add(to_rgba(line.get_color()))
        for bar in panel.patches:
            colours[panel, bar.get_hatch()].add(bar.get_facecolor())
    for legend in figure.legends:
        for line in legend.get_lines():
            if line.get_label() != "change of the world":
                colours[legend, form_of(line)].add(to_rgba(line.get_color()))
    return [form for (_, form), used in colours.items() if len(used) > 1]


def too_faint(figure):
    """The marks with less than 3 to 1 on what is behind them, and texts with less than 4.5."""
    faint = []
    for panel in figure.axes:
        if panel.get_label() != "<colorbar>":
            faint += _faint_on_cells(panel) if panel.images else _faint_on_paper(panel)
    return faint


def _faint_on_paper(panel):
    bands = [each for each in panel.collections if isinstance(each, PolyCollection)]
    insides = [colour for band in bands for colour in band.get_facecolor()]
    edges = [band.get_edgecolor()[0] for band in bands if band.get_linewidth()[0]]
    faint = ["a band with no edge"] * (len(insides) - len(edges))
    faint += ["a band that darkens others" for colour in insides if colour[3] < 1]
    marks = [to_rgba(line.get_color(), line.get_alpha()) for line in panel.lines]
    marks += [each.get_color()[0] for each in panel.collections if isinstance(each, LineCollection)]
    grounds = {"white", *(tuple(colour) for colour in insides if colour[3] == 1)}
    marks = set(map(tuple, [*marks, *edges]))
    return faint + [(mark, on) for mark in marks for on in grounds if contrast(mark, on) < 3]


def _faint_on_cells(panel):
    (image,) = panel.images
    cells = image.to_rgba(image.get_array())
    cells[cells[..., 3] == 0] = 1
    marks = [(cell.get_center(), cell.get_edgecolor(), 3) for cell in panel.patches]
    marks += [(text.get_position(), text.get_color(), 4.5) for text in panel.texts]
    marks += [(xy, line.get_color(), 3) for line in panel.lines for xy in line.get_xydata()]
    return [
        (x, y, colour)
        for (x, y), colour, least in marks
        if not np.isnan(x) and contrast(colour, tuple(cells[round(y), round(x)])) < least
    ]
