"""What the page needs to know of a run, other than its frames."""

from typing import TypedDict

from baldwin_lab.model.parameters.schema import Parameters
from baldwin_lab.server.colours import Marker
from baldwin_lab.server.run.interventions import Event, events
from baldwin_lab.server.run.names import population_names, short_names
from baldwin_lab.server.run.scenario import LETTERS, has_target
from baldwin_lab.server.run.views.charts import Chart, charts
from baldwin_lab.server.run.views.colouring import Palette, colourings, with_descent
from baldwin_lab.server.run.views.kinds import KindMarkers


class Palettes(TypedDict):
    title: str
    palette: Palette
    hillPalette: Palette | None  # on a graded landscape, if it differs


class Population(TypedDict):
    letter: str
    name: str
    shortName: str
    marker: Marker
    learns: bool
    guesses: bool
    copies: bool
    hasOpenLoci: bool


class Setup(TypedDict):
    seed: str  # a browser rounds large numbers
    needle: bool
    moves: bool
    length: int
    generations: int
    charts: dict[str, Chart]
    events: list[Event]
    colourings: dict[str, Palettes]
    populations: list[Population]


def setup_of(populations: list[Parameters], seed: int) -> Setup:
    world = populations[0]
    names, short = population_names(populations), short_names(populations)
    markers = KindMarkers(populations).populations
    return {
        "seed": str(seed),
        "needle": has_target(world),
        "moves": world.world_moves,
        "length": world.genome_length,
        "generations": world.generations,
        "charts": charts(populations),
        "events": events(populations),
        "colourings": _palettes(populations),
        "populations": [
            {
                "letter": LETTERS[place],
                "name": names[place],
                "shortName": short[place],
                "marker": markers[place],
                "learns": p.learns,
                "guesses": p.guesses or p.refines,
                "copies": p.copies,
                "hasOpenLoci": p.has_plastic_alleles,
            }
            for place, p in enumerate(populations)
        ],
    }


def _palettes(populations: list[Parameters]) -> dict[str, Palettes]:
    found = {
        name: Palettes(title=each.title, palette=each.palette, hillPalette=each.graded_hill_palette)
        for name, each in colourings(populations).items()
    }
    found["descent"] = {
        "title": "descent",
        "palette": with_descent(found["success"]["palette"]),
        "hillPalette": with_descent(found["success"]["hillPalette"]),
    }
    return found
