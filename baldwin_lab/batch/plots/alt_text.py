"""A figure in words. They are read from the figure itself, so the two cannot disagree."""

import re
from collections.abc import Iterable

from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.ticker import FixedLocator

from baldwin_lab.batch.plots.style import WORLD_CHANGE

MOST_NAMED = 12


def alt_text(figure: Figure) -> str:
    """Its title, its axes, its panels and its legend."""
    panels = [each for each in figure.axes if each.get_label() != "<colorbar>"]
    scales = [each.get_ylabel() for each in figure.axes if each not in panels]
    across = [panel.get_xlabel() for panel in panels]
    upwards = [figure.get_supylabel(), *(panel.get_ylabel() for panel in panels)]
    parts = {
        "Horizontal axis": _axis(across, panels[-1].xaxis),
        "Vertical axis": _axis(upwards, panels[0].yaxis),
        "Colour scale": _listed(scales),
        "Panels": _listed(panel.get_title().replace("\n", ", ") for panel in panels),
        "Legend": _listed(text.get_text() for each in figure.legends for text in each.get_texts()),
        "Changes of the world": _changes(panels),
    }
    sentences = [in_words(line) for line in figure.get_suptitle().splitlines()]
    sentences += [f"{name}: {in_words(part)}" for name, part in parts.items() if part]
    return " ".join(each if each.endswith((".", "?", "!")) else f"{each}." for each in sentences)


def in_words(label: str) -> str:
    """'change_interval=5' as 'change interval = 5', which a screen reader can say."""
    return re.sub(r"(?<=\w)=", " = ", label).replace("_", " ").replace("\n", " ")


def _axis(titles: list[str], axis: Axis) -> str:
    """With its values, if they were chosen one by one, as names are."""
    title = _listed(titles)
    if not isinstance(axis.get_major_locator(), FixedLocator):
        return title
    values = _listed(label.get_text() for label in axis.get_ticklabels())
    return f"{title} ({values})" if title and values else title or values


def _changes(panels: list[Axes]) -> str:
    """The generations that are marked, with the panel's name if the panels differ in them."""
    marked = {}
    for panel in panels:
        for marks in panel.findobj(LineCollection):
            if marks.get_label() == WORLD_CHANGE:
                generations = [f"{x:g}" for (x, _), _ in marks.get_segments()]
                if generations[4:]:
                    generations[3:] = [f"and {len(generations) - 3} more"]
                marked[panel.get_title().replace("\n", ", ")] = f"at {', '.join(generations)}"
    if len(marked) == len(panels) and len(set(marked.values())) == 1:
        return _listed(marked.values())
    return _listed(f"{when} in {name}" for name, when in marked.items())


def _listed(names: Iterable[str]) -> str:
    distinct = [name for name in dict.fromkeys(names) if name]
    more = [f"and {len(distinct) - MOST_NAMED} more"] if distinct[MOST_NAMED:] else []
    return "; ".join([*distinct[:MOST_NAMED], *more])
