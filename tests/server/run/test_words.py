"""A picture's words keep score and fitness apart, and its names can be read alone."""

import numpy as np
import pytest

from baldwin_lab.model import plugins
from baldwin_lab.server.classroom.site import Site
from baldwin_lab.server.run.engine.records import MEAN_SCORE
from tests.server.harness import ROOT
from tests.server.watch.helpers import SMALL, agents_of, alone, ask, opened

ON_NK = f"{SMALL}&landscape=nk&k=2"
CHARGES = ["plasticity_cost=0.05", "guess_cost=0.01", "trial_cost=0.01"]


def axes_of(page):
    chart = ask(page, "resend")["setup"]["charts"]["fitness"]
    return {line["column"]: line.get("heading", chart["heading"]) for line in chart["lines"]}


def test_a_payoff_is_never_set_against_a_score():
    site = Site(own=plugins.load([ROOT / "examples" / "hawk_dove.py"]))
    page = opened(f"{ON_NK}&learner=Imitative&plasticity=1", site)
    ask(page, "go_to", generation=3)
    frame, model = ask(page, "resend")["frame"], alone(page, 3)
    phenotypes = np.array([list(agent.phenotype) for agent in agents_of(model)], int)
    score = model.landscape.fitness(phenotypes).mean()
    assert abs(model.mean_fitness - score) > 0.5
    assert frame["rows"][0][MEAN_SCORE][3] == pytest.approx(score, abs=1e-5)
    assert frame["pictures"][0]["summary"] == (
        f"mean fitness {model.mean_fitness:#.3g} · mean score {score:#.3g} "
        f"({model.innate_fitness:#.3g} without learning)"
    )
    assert axes_of(page) == {
        "mean_fitness": "Mean fitness, after payoffs",
        MEAN_SCORE: "Mean score, before payoffs",
        "innate_fitness": "Mean score, before payoffs",
    }


@pytest.mark.parametrize("charge", ["", *CHARGES, "interventions=9:guess_cost=0.01"])
def test_innate_fitness_shares_the_axis_of_fitness_only_if_nothing_is_charged(charge):
    axes = axes_of(opened(f"{ON_NK}&{charge}"))
    assert (axes["innate_fitness"] == axes["mean_fitness"]) == (not charge)


@pytest.mark.parametrize("charge", CHARGES[:2])
def test_the_map_sets_an_agents_fitness_against_the_mean_fitness(charge):
    page = opened(f"{ON_NK}&{charge}", view="map")
    answer, model = ask(page, "resend"), alone(page, 0)
    palette = answer["setup"]["colourings"]["success"]["palette"]
    labels = [palette[place]["label"] for place in answer["frame"]["pictures"][0]["colours"]]
    are_below = [agent.fitness < model.mean_fitness for agent in agents_of(model)]
    assert ["below the mean fitness" in label for label in labels] == are_below
    scores = model.population["score"]
    assert (scores < scores.mean()).tolist() != are_below


@pytest.mark.parametrize(
    ("link", "short"),
    [
        (
            "learner=mixed&a.mating_radius=1&a.copying_radius=1&b.mating_radius=3&b.copying_radius=3",
            ["radius 1", "radius 3"],
        ),
        (
            "a.mutation_rate=0.125&a.crossover_rate=0.5&b.mutation_rate=0.25",
            ["Population A", "Population B"],
        ),
    ],
)
def test_a_line_is_never_named_by_bare_values(link, short):
    populations = ask(opened(f"{SMALL}&populations=2&{link}"), "resend")["setup"]["populations"]
    assert [each["shortName"] for each in populations] == short


def test_an_invasion_has_a_line_and_a_colour_for_a_rival_equal_to_the_resident():
    link = f"{ON_NK}&learner=refining&rivals=refining&rival_share=0&interventions=4:rival_share=0.5"
    page = opened(link, view="map", colour="learner")
    ask(page, "go_to", generation=4)
    answer = ask(page, "resend")
    setup, frame = answer["setup"], answer["frame"]
    palette, lines = setup["colourings"]["learner"]["palette"], setup["charts"]["rivals"]["lines"]
    assert [each["label"] for each in palette] == ["Refiners", "Refiners (rival)"]
    assert [{"label": each["label"], **each["marker"]} for each in lines] == palette
    assert frame["rows"][0][lines[1]["column"]] == [0, 0, 0, 0, 0.5]
    assert sum(frame["pictures"][0]["colours"]) == 30
    assert [event["at"] for event in setup["events"]] == [4]
