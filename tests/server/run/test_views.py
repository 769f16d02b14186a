"""What the three views and slow motion are sent is what happened in the run."""

import base64
import itertools
from collections import Counter

import numpy as np
import pytest

from baldwin_lab import Landscape
from baldwin_lab.batch.analysis.intervals import percentage
from baldwin_lab.model.plugins import collect
from baldwin_lab.server.classroom.site import Site
from baldwin_lab.server.run.views.hill import hill_of
from tests.server.watch.helpers import (
    SMALL,
    agents_of,
    alone,
    ask,
    assert_shows,
    opened,
    play,
    site_with_recipes,
)

MOVING = "seed=2&population_size=101&genome_length=7&learner=mixed&trials=20&plasticity=0.7"
MOVING += "&change_interval=3&change_magnitude=0.2&demonstrator=random"


def labels(page, colours, colouring="success"):
    palette = ask(page, "resend")["setup"]["colourings"][colouring]["palette"]
    return [palette[place]["label"] for place in colours]


def right_genes(agent, target):
    return sum(a == b for a, b in zip(agent.genotype, target, strict=True))


def test_the_hill_places_and_colours_every_agent():
    page, seen = opened(MOVING.replace("=0.2", "=0.02")), set()
    for generation in range(0, 30, 3):
        frame = ask(page, "go_to", generation=generation)["frame"]
        picture, agents = frame["pictures"][0], agents_of(alone(page, generation))
        assert picture["x"] == [right_genes(agent, frame["target"]) for agent in agents]
        assert picture["y"] == pytest.approx([agent.fitness for agent in agents], abs=0.012)
        for agent, label in zip(agents, labels(page, picture["colours"]), strict=True):
            hit = agent.phenotype == frame["target"]
            done, doing = ("copied", "copying") if agent.strategy else ("guessed", "guessing")
            expected = f"hit by {doing}" if hit else f"{done}, no hit"
            expected = "born right" if agent.genotype == frame["target"] else expected
            learns = agent.potential and (hit or agent.phenotype != agent.genotype)
            assert label == (expected if learns else "cannot or does not learn")
            seen.add(label)
    assert len(seen) >= 5


@pytest.mark.parametrize("cost", [0, 0.1])
def test_the_hill_is_the_mean_fitness_of_guessers_with_no_wrong_gene(cost):
    founders = ",".join("1" * right + "?" * (6 - right) for right in range(7))
    link = "seed=1&genome_length=6&trials=10&population_size=4900"
    picture = ask(opened(f"{link}&plasticity_cost={cost}&founders={founders}"), "resend")
    picture = picture["frame"]["pictures"][0]
    for right, height in enumerate(picture["hills"][0]):
        scores = np.array(picture["y"])[np.array(picture["x"]) == right]
        error = scores.std() / len(scores) ** 0.5
        assert scores.mean() == pytest.approx(height, abs=4 * error + 0.012)


def test_without_guessers_there_is_only_the_spike():
    frame = ask(opened(f"{SMALL}&populations=2&a.learner=none&b.learner=social"), "resend")["frame"]
    assert [each["hills"] for each in frame["pictures"]] == [[[1] * 8 + [8]]] * 2
    assert [each["copying"] for each in frame["pictures"]] == [None, 1 + 7 * 19 / 20]


@pytest.mark.parametrize("k", [0, 7])
def test_a_graded_hill_is_made_of_real_scores(k):
    page = opened(f"{SMALL}&landscape=nk&k={k}")
    picture, model = ask(page, "step")["frame"]["pictures"][0], alone(page, 1)
    everyone = np.array(list(itertools.product([0, 1], repeat=8)))
    scores = model.landscape.fitness(everyone)
    peak = hill_of(page.simulation.latest[0]).peak
    likeness = (everyone == peak).sum(axis=1)
    assert scores[likeness == 8] > scores[likeness == 7].max()
    for path in picture["hills"]:
        assert all(
            np.isclose(scores[likeness == x], y, atol=1e-4).any() for x, y in enumerate(path)
        )
    assert all(path == sorted(path) for path in picture["hills"]) == (k == 0)
    for row, agent in enumerate(agents_of(model)):
        assert picture["x"][row] == (np.array(list(agent.phenotype), int) == peak).sum()
        assert picture["y"][row] == pytest.approx(agent.fitness, abs=0.002)
        fits = [a == "?" or int(a) == everyone[:, i] for i, a in enumerate(agent.genotype)]
        possible = np.all(np.broadcast_arrays(likeness >= 0, *fits), axis=0)
        assert picture["bornX"][row] == likeness[possible].mean()
        if k == 0:
            assert picture["bornY"][row] == pytest.approx(scores[possible].mean(), abs=0.002)


class Restless(Landscape):
    """Each scoring uses up a random number, and so alters the next world."""

    def draw(self):
        self.weights = self.rng.random(self.length)

    def fitness(self, phenotypes):
        self.rng.random()
        return (phenotypes * self.weights).sum(axis=1)


def test_drawing_a_landscape_does_not_alter_the_run():
    page = opened(f"{SMALL}&landscape=Restless&change_interval=2", Site(own=collect([Restless])))
    for _ in range(4):
        ask(page, "step")
    assert_shows(page, alone(page, 4))


@pytest.mark.parametrize("show", ["genotype", "phenotype"])
@pytest.mark.parametrize("sort", ["fitness", "mode", "similarity"])
def test_genes_shows_the_mesa_agents_and_who_cannot_learn(show, sort):
    page = opened(MOVING)
    ask(page, "step")
    picture = ask(page, "look", view="genes", show=show, sort=sort)["frame"]["pictures"][0]
    ones, unknown = (
        np.unpackbits(np.uint8(picture[name]), count=707).reshape(101, 7)
        for name in ("ones", "unknown")
    )
    genomes = ["".join(row) for row in np.where(unknown, "?", ones.astype(str))]
    drawn = list(zip(picture["rows"], genomes, picture["modes"], picture["fitness"], strict=True))
    model = alone(page, 1)
    agents = agents_of(model)
    assert sorted(picture["rows"]) == list(range(101))
    for row, genome, _, bar in drawn:
        assert genome == getattr(agents[row], show)
        assert bar == pytest.approx(255 * agents[row].fitness / 7, abs=0.51)
    assert len(set(picture["modes"])) == 3
    key = {"fitness": lambda d: -d[3], "mode": lambda d: d[2], "similarity": lambda d: d[1]}
    assert drawn == sorted(drawn, key=key[sort])


def test_each_locus_has_its_history():
    page = opened(MOVING)
    for generation in range(5):
        target = ask(page, "go_to", generation=generation)["frame"]["target"]
        text = ask(page, "resend")["frame"]["rows"][0]["loci"][generation]
        right, plastic = np.frombuffer(base64.b64decode(text), np.uint8).reshape(2, 7) / 255
        genotypes = alone(page, generation).genotypes
        assert right == pytest.approx((genotypes == list(target)).mean(axis=0), abs=0.002)
        assert plastic == pytest.approx((genotypes == "?").mean(axis=0), abs=0.002)


def test_the_map_is_coloured_by_learner_fitness_plasticity_or_a_gene():
    link = f"{SMALL}&learner=Waverer&rivals=mixed&mating_radius=1"
    page = opened(link, site_with_recipes(), view="map")
    ask(page, "go_to", generation=2)
    agents = agents_of(alone(page, 2))

    def colours(name):
        frame = ask(page, "look", colour=name)["frame"]
        assert frame["pictures"][0]["shape"] == [6, 10]
        return frame["pictures"][0]["colours"], frame["colourRange"]

    rules = {0: "never copies", 3: "always copies"}
    for colouring, of_mixed in (("learner", lambda _: "Mixed learners"), ("rule", rules.get)):
        assert labels(page, colours(colouring)[0], colouring) == [
            "Waverer" if each.learner_name == "Waverer" else of_mixed(each.strategy)
            for each in agents
        ]
    for name, values in {
        "fitness": [agent.fitness for agent in agents],
        "plastic": [agent.genotype.count("?") / 8 for agent in agents],
        "gene:willingness": [getattr(agent, "willingness", np.nan) for agent in agents],
    }.items():
        places, (low, high) = colours(name)
        middles = low + (high - low) * (np.arange(24) + 0.5) / 24
        read = np.append(middles, np.nan)[places]
        assert read == pytest.approx(values, abs=(high - low) / 47, nan_ok=True)


@pytest.mark.parametrize("network", ["none", "SmallWorld"])
def test_the_neighbours_of_a_place_are_those_of_mesas_space(network):
    page = opened(f"{SMALL}&mating_radius=1&network={network}", site_with_recipes())
    for agent in agents_of(model := alone(page, 0))[::7]:
        life = ask(page, "inspect", population=0, generation=0, row=agent.unique_id - 1)["life"]
        assert model.grid is not None
        around = agent.cell.neighborhood.agents
        assert sorted(life["neighbours"]) == sorted(each.unique_id - 1 for each in around)


@pytest.mark.parametrize("extra", ["", "&transmission=horizontal", "&imitation_cost=5"])
def test_slow_motion_has_the_real_trials_demonstrators_and_parents(extra):
    page = opened(MOVING + extra + "&forced_changes=2")
    old_target = ask(page, "step")["frame"]["target"]
    answer = ask(page, "slow_motion", generation=2)
    slow, agents = answer["slow"], agents_of(alone(page, 2))
    told = slow["populations"][0]
    assert answer["frame"]["generation"] == 2
    assert slow["oldTarget"] == old_target != answer["frame"]["target"]
    assert told["before"]["x"] == [right_genes(agent, old_target) for agent in agents]
    copiers = 0
    for row, agent in enumerate(agents):
        learns = agent.potential and "?" in agent.genotype
        learns = learns and agent.phenotype != agent.genotype
        assert told["trials"][row] == agent.trials_spent
        assert told["demonstrators"][row] + 1 == learns * (agent.demonstrator_id or 0)
        if learns and agent.demonstrator_id:
            copiers += 1
            if told["peers"]:
                assert told["waves"][agent.demonstrator_id - 1] < told["waves"][row]
    assert copiers > 3
    couples = [{a.first_parent_id, a.second_parent_id} for a in agents_of(alone(page, 3))]
    children = Counter(parent for couple in couples for parent in couple)
    assert told["children"] == [children[agent.unique_id] for agent in agents]


def test_slow_motion_claims_nothing_that_did_not_happen():
    page = opened(f"{SMALL}&learner=none")
    play(page)
    slow = ask(page, "slow_motion", generation=12)["slow"]
    assert [beat["sentence"] for beat in slow["beats"]] == [
        "Generation 12 is born, with its parents’ genes.",
        "The world does not change in this generation.",
        "Nobody learns in this generation.",
        "This is the last generation, so no parents are chosen.",
    ]
    assert page.simulation.furthest == 12


def test_copiers_with_nobody_to_copy_have_not_learned():
    page = opened("preset=curran2007-wave&seed=1&learner=social")
    slow = ask(page, "slow_motion", generation=0)["slow"]
    assert slow["beats"][2]["sentence"] == "Copiers have nobody to copy."
    assert set(slow["populations"][0]["livedColours"]) == {0, 1}


def test_an_agent_with_no_open_locus_is_not_marked_as_a_guesser():
    page = opened("preset=assimilation&seed=1", view="genes")
    assert play(page)["frame"]["pictures"][0]["modes"].count(1) == 950 - 618


def test_copiers_learn_on_the_trial_that_copying_costs():
    page = opened("preset=le2018&seed=1&imitation_cost=500")
    slow = ask(page, "slow_motion", generation=8)["slow"]
    told = slow["populations"][0]
    pairs = zip(told["trials"], told["livedColours"], strict=True)
    assert {trial for trial, colour in pairs if colour == 5} == {500}
    assert "on trial 500" in slow["beats"][2]["sentence"]


def test_agents_are_born_into_the_old_world():
    slow = ask(opened("preset=curran2007-wave&seed=1"), "slow_motion", generation=5)["slow"]
    before = slow["populations"][0]["before"]
    assert slow["oldWorld"] == "Ruggedness K = 0"
    assert all(path == sorted(path) for path in before["hills"])
    assert max(before["bornY"]) <= before["range"][1]


def test_with_every_locus_learnable_each_agent_climbs_from_its_genotype():
    page = opened(f"{SMALL}&landscape=nk&k=3&learnable=all")
    picture, model = ask(page, "step")["frame"]["pictures"][0], alone(page, 1)
    genotypes = model.genotypes.astype(int)
    peak = hill_of(page.simulation.latest[0]).peak
    assert picture["climbs"]
    assert picture["bornX"] == (genotypes == peak).sum(axis=1).tolist()
    assert picture["bornY"] == pytest.approx(model.landscape.fitness(genotypes), abs=0.002)
    assert picture["y"] == pytest.approx([each.fitness for each in agents_of(model)], abs=0.002)


def test_the_question_of_hiding_shows_it():
    page = opened("seed=1")
    ask(page, "compare", name="hiding")
    play(page)
    rows = ask(page, "resend")["frame"]["rows"]
    without_learning, free, costly = (each["innate_fitness"][-1] for each in rows)
    assert free < min(without_learning, costly)
    assert rows[1]["mean_fitness"][-1] >= rows[0]["mean_fitness"][-1]


def test_a_share_is_never_rounded_to_all_or_none():
    shares = [0, 0.0002, 0.004, 0.5, 0.9996, 1]
    assert list(map(percentage, shares)) == ["0%", "0.02%", "0.4%", "50%", "99.96%", "100%"]


def test_own_genes_statistics_and_rivals_get_charts():
    page = opened(f"{SMALL}&populations=2&b.rivals=Waverer", site_with_recipes())
    answer = ask(page, "step") and ask(page, "resend")
    charts, (first, second) = answer["setup"]["charts"], answer["frame"]["rows"]
    assert {"rivals", "mean_willingness", "fully_innate", "own_plastic"} <= set(charts)
    assert len(charts["own_plastic"]["lines"]) == 8
    assert first["share_Waverer"] == [None, None]
    assert second["share_Waverer"][1] == round(alone(page, 1, 1).share_Waverer, 5)
