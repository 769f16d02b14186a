"""Drawing one of a sweep's figures."""

from collections.abc import Callable

from matplotlib.figure import Figure
from pandas import DataFrame

from baldwin_lab.batch.analysis.description import Description
from baldwin_lab.batch.analysis.summary import Summary, about_never
from baldwin_lab.batch.design import Design
from baldwin_lab.batch.plots import choice, lines, maps, points, style
from baldwin_lab.batch.plots.alt_text import alt_text
from baldwin_lab.batch.plots.panels import Panels
from baldwin_lab.batch.plots.values import Values
from baldwin_lab.batch.tables import csv_text

_KINDS: dict[str, Callable[[Design, list[Summary], str], Panels]] = {
    "curves": lines.curves,
    "rules": lines.shares,
    "rivals": lines.shares,
    "response": lines.response,
    "outcomes": lines.outcomes,
    "heatmap": maps.heatmap,
    "matrix": maps.matrix,
    "phase": maps.phase,
    "points": points.response,
    "sobol": points.sobol,
}


def panels_of(design: Design, summaries: list[Summary], plot: choice.Plot) -> Panels:
    name = plot.statistic
    if name in design.reach and plot.kind == "curves":
        return lines.reached(design, summaries, name)
    panels = _KINDS[plot.kind](design, summaries, name)
    if name in design.reach:
        if warning := about_never(name, design.reach[name], summaries):
            panels.add_to_title(warning.replace(". Each", ".\nEach"))
    elif name in design.plot and not any(name in summary.statistics for summary in summaries):
        panels.add_to_title(f"{name} applies to no setting here.")
    return panels


def draw(design: Design, summaries: list[Summary], plot: choice.Plot) -> choice.Drawing:
    texts = [design.title, design.axes, design.columns, design.reach, design.points[:500]]
    with style.style(" ".join(map(str, texts))):
        panels = panels_of(design, summaries, plot)
        return finished(panels.figure, panels.table(), panels.values)


def finished(figure: Figure, table: DataFrame, values: Values) -> choice.Drawing:
    """The CSV holds all that the figure shows, and the description a rounded part of it."""
    png = style.render(figure)
    figure.set_layout_engine("none")  # it is laid out now, and that is the slow part
    files = {"png": png, "pdf": style.render(figure, "pdf"), "csv": csv_text(table).encode()}
    return choice.Drawing(files, Description(alt=alt_text(figure), table=values.table()))
