"""One thing has one colour on a screen, and everyone can see the colours and tell them apart."""

import re
from collections import defaultdict
from functools import cache
from itertools import combinations, pairwise

import numpy as np
import pytest
from coloraide import Color
from matplotlib import colormaps
from matplotlib.colors import to_hex

from baldwin_lab.batch.plots.colours import COLOURS, PALEST_SHADE, SHADES
from baldwin_lab.model.parameters.resolve import resolve
from baldwin_lab.model.plugins import OwnCode
from baldwin_lab.server.colours import MORE_SHAPES, PAGE_COLOURS, SHAPES, SPARE
from baldwin_lab.server.run.scenario import Scenario
from baldwin_lab.server.run.views.colouring import RAMP
from baldwin_lab.server.run.views.kinds import KindMarkers
from baldwin_lab.server.run.views.setup import setup_of
from baldwin_lab.server.shared.bundle import SERVER
from baldwin_lab.server.watch.comparisons import QUESTIONS
from tests.server.students import STEPS
from tests.server.watch.helpers import site_with_learners

OKABE_AND_ITO = ["#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000"]
EYES = (None, "protan", "deutan", "tritan")

RUNS = {title: step.scenario(0) for title, step in STEPS.items() if step.populations}
RUNS |= {question.title: question.scenario(Scenario(0)) for question in QUESTIONS.values()}
RUNS |= {
    name: Scenario(0, "curran2007-wave", shared, populations)
    for name, shared, populations in [
        ("a neutral rival", {"learner": "refining", "rivals": "refining"}, ({},)),
        ("refiners alone", {"learner": "refining"}, ({},)),
        ("every learner", {"learner": "evolving", "rivals": "none,individual,social,mixed"}, ({},)),
        ("rivals in one", {"learner": "mixed"}, ({"rivals": "strategic"}, {"learner": "none"})),
        ("three alike", {"learner": "evolving"}, ({}, {"trials": "2"}, {"trials": "3"})),
    ]
}

# What a reader takes a label to be about. The first that matches counts.
MEANINGS = {
    r"\(rival\)$": "the neutral rival",
    r"genes from it|none of its genes": "descendants",
    r"if it works|^Strategic learners$": "those who copy if it works",
    r"if it fails": "those who copy if it fails",
    r"guess|^never|^Individual learners$": "guessers",
    r"cop(y|ied|ies)|^always|^Social learners$|^Refiners$": "copiers",
    r"^innate|Non-learners$|nothing|wrong gene|not learn|born right|without": "no learning",
    r"not a descendant": "no learning",  # the grey crowd, in which the traced agents stand out
    r"^open": "open alleles",
}


def meaning_of(label):
    return next((each for words, each in MEANINGS.items() if re.search(words, label)), label)


def populations_key(setup):
    """A population stands for its learners, unless another has the same and no others."""
    kinds = [each["name"].split(",")[0] for each in setup["populations"]]
    for kind, shown in zip(kinds, setup["populations"], strict=True):
        is_its_learners = " + " not in kind and kinds.count(kind) == 1
        yield meaning_of(kind) if is_its_learners else shown["letter"], shown["marker"]["colour"]


def own_lines(chart):
    """Those that do not take their population's marker."""
    return [line | line["marker"] for line in chart["lines"] if line["marker"]]


def keys_of(populations):
    """Each key or chart that the run can show, as pairs of a meaning and a colour."""
    setup = setup_of(populations, 0)
    genes = {"guessed": "guess", "copied": "copy", "nothing learned": "unlearned"}
    genes |= {"open": "plastic", "bar": "fitnessBar"}
    genes |= {name: name for name in (("right", "wrong") if setup["needle"] else ("one", "zero"))}
    keys = [[(label, PAGE_COLOURS[name]) for label, name in genes.items()]]
    for colouring in setup["colourings"].values():
        for palette in filter(None, (colouring["palette"], colouring["hillPalette"])):
            keys.append([(each["label"], each["colour"]) for each in palette if each.get("label")])
    for chart in setup["charts"].values():
        keys.append([(each["label"], each["colour"]) for each in own_lines(chart)])
    keys = [[(meaning_of(label), colour) for label, colour in key] for key in keys]
    return [*keys, list(populations_key(setup))]


@cache
def distance(one, other):
    """In Oklab, for whichever eye sees the least difference."""

    def seen(colour, eye):
        return Color(colour).filter(eye).clip() if eye else Color(colour)

    return min(seen(one, eye).delta_e(seen(other, eye), method="ok") for eye in EYES)


def least_distance(colours):
    return min((distance(*pair) for pair in combinations(set(colours), 2)), default=1)


@pytest.mark.parametrize("title", RUNS)
def test_one_thing_has_one_colour_and_one_colour_means_one_thing(title):
    keys = keys_of(RUNS[title].resolve(OwnCode()))
    colours, meanings = defaultdict(set), defaultdict(set)
    for meaning, colour in (entry for key in keys for entry in key):
        colours[meaning].add(colour)
        meanings[colour].add(meaning)
    assert [each for each in colours.items() if len(each[1]) > 1] == []
    assert [each for each in meanings.items() if len(each[1]) > 1] == []
    for key in keys:
        assert least_distance(colour for _, colour in key) >= least_distance(OKABE_AND_ITO), key


def test_with_more_learners_than_spare_colours_none_is_used_twice():
    own = site_with_learners().own
    p = resolve({"learner": "evolving", "rivals": ",".join(["mixed", *own.learners])}, own)
    markers = KindMarkers([p])
    given = [*markers.populations, *(markers.learners[name] for name in p.learners)]
    colours = {each["colour"] for each in given}
    shapes = {(each["shape"], each["hollow"]) for each in given}
    assert len(colours) == len(shapes) == len(given) > len(SPARE)
    assert min(Color(each).contrast(PAGE_COLOURS["hill"]) for each in colours) >= 3


def test_dots_and_lines_have_a_contrast_of_three_to_one():
    on_hill = {*SPARE, PAGE_COLOURS["hillEdge"]}
    on_paper = {*COLOURS, *map(to_hex, colormaps[SHADES](np.linspace(0, PALEST_SHADE, 20)))}
    for scenario in RUNS.values():
        setup = setup_of(scenario.resolve(OwnCode()), 0)
        swatches = [each for one in setup["colourings"].values() for each in one["palette"]]
        lines = [line for chart in setup["charts"].values() for line in own_lines(chart)]
        on_hill |= {each.get("edge", each["colour"]) for each in swatches}
        on_paper |= {each.get("edge", each["colour"]) for each in lines}
        on_paper |= {each["marker"]["colour"] for each in setup["populations"]}
    controls = {PAGE_COLOURS[name] for name in ("border", "orange", "accent")}
    for colours, ground in ((on_hill, "hill"), (on_paper, "paper"), (controls, "wash")):
        assert [each for each in colours if Color(each).contrast(PAGE_COLOURS[ground]) < 3] == []


def test_the_letters_of_a_genome_can_be_read():
    letters = {"right": "white", "one": "white", "zero": "white"}
    letters |= {"wrong": "black", "plastic": "black"}
    for ground, letter in letters.items():
        assert Color(letter).contrast(PAGE_COLOURS[ground]) >= 4.5


def test_the_figures_colours_are_as_far_apart_as_okabe_and_itos():
    assert least_distance(COLOURS) >= least_distance(OKABE_AND_ITO)


@pytest.mark.parametrize("title", RUNS)
def test_every_key_and_chart_can_be_read_without_colour(title):
    setup = setup_of(RUNS[title].resolve(OwnCode()), 0)
    populations = [each["marker"] | {"label": each["letter"]} for each in setup["populations"]]
    keys = [populations]
    for colouring in setup["colourings"].values():
        keys += filter(None, (colouring["palette"], colouring["hillPalette"]))
    for chart in setup["charts"].values():
        takes_populations_marker = not all(line["marker"] for line in chart["lines"])
        keys.append(own_lines(chart) + populations[:takes_populations_marker])
    for key in keys:
        colours = defaultdict(set)
        for entry in key:
            colours[entry["shape"], entry.get("size")].add(entry["colour"])
        assert [look for look in colours.items() if len(look[1]) > 1] == []


def test_the_pages_can_draw_every_shape():
    script = (SERVER / "shared" / "markers.js").read_text(encoding="utf-8")
    drawn = re.findall(r'^  "?([a-z ]+)"?: "M', script, re.MULTILINE)
    assert set(drawn) == {*SHAPES.values(), *MORE_SHAPES}


def test_a_higher_value_is_darker_and_larger():
    for lower, higher in pairwise(RAMP):
        assert Color(lower["colour"]).luminance() > Color(higher["colour"]).luminance()
        assert lower["size"] < higher["size"]


@pytest.mark.parametrize("alleles", [("right", "wrong", "plastic"), ("one", "zero", "plastic")])
def test_the_cells_of_alleles_differ_in_lightness_by_three_to_one(alleles):
    for one, other in combinations(alleles, 2):
        assert Color(PAGE_COLOURS[one]).contrast(PAGE_COLOURS[other]) >= 3
