"""What must hold in every run."""

import numpy as np
import pytest
from hypothesis import example, given

from baldwin_lab.agents.genome import spell
from baldwin_lab.agents.learner import STRATEGIES
from baldwin_lab.model.columns import COLUMNS
from baldwin_lab.model.parameters.resolve import resolve
from tests.model.helpers import generations, table
from tests.model.strategies import quick, seeds, small_settings

EDGES = {
    "two agents": {"population_size": 2},
    "two loci": {"genome_length": 2},
    "64 loci": {"genome_length": 64},
    "all ?": {"plasticity": 1},
    "64 ?": {"plasticity": 1, "genome_length": 64},
    "no ?": {"plasticity": 0},
    "one trial": {"trials": 1},
    "only founders": {"generations": 0},
    "all mutate": {"mutation_rate": 1, "mutation_unit": "locus", "genome_length": 64},
}
SMALL = {"population_size": 9, "genome_length": 4, "trials": 5, "generations": 4}


def check_inheritance(model):
    """A genotype is its parents', crossed and mutated. So learning has not written it."""
    lives = model.population
    first, second = (model.previous[lives[f"{n}_parent"]] for n in ("first", "second"))
    for field in ("ones", "plastic"):
        crossed = (first[field] & ~lives["from_second"]) | (second[field] & lives["from_second"])
        assert not ((lives[field] ^ crossed) & ~lives["mutated"]).any()


def check_lives(model):
    p, lives = model.parameters, model.population
    for ones, unknown in (("ones", "plastic"), ("trait_ones", "trait_unknown")):
        assert not (lives[ones] & lives[unknown]).any()
        assert int((lives[ones] | lives[unknown]).max()) < 2**p.genome_length
    for agent in model.agents:
        pairs = zip(agent.genotype, agent.phenotype, strict=True)
        assert all(inherited in ("?", expressed) for inherited, expressed in pairs)
        assert 0 <= agent.trials_spent <= p.trials
        assert "?" in agent.genotype or agent.trials_spent == 0
        assert p.learner != "none" or "?" not in agent.genotype
        if p.landscape == "needle":
            hit = agent.phenotype == spell(model.landscape.target, 0, p.genome_length)
            reward = (p.genome_length - 1) * (p.trials - agent.trials_spent) / p.trials
            assert agent.fitness == pytest.approx(1 + hit * reward)
        else:
            assert "?" not in agent.phenotype
            score = model.landscape.packed_fitness(
                np.array([int(agent.phenotype[::-1], 2)], np.uint64)
            )[0]
            assert 0 <= score < 1
            assert agent.fitness == pytest.approx(max(0, score - p.guess_cost * agent.trials_spent))


def check_statistics(model):
    p, row, agents = model.parameters, model.statistics, list(model.agents)
    assert list(row) == list(COLUMNS)
    assert len(agents) == p.population_size
    assert row["mean_fitness"] == pytest.approx(np.mean([agent.fitness for agent in agents]))
    assert row["best_fitness"] == max(agent.fitness for agent in agents)
    alleles = "".join(agent.genotype for agent in agents)
    assert row["plastic_alleles"] == pytest.approx(alleles.count("?") / len(alleles))
    for column, mode in (("asocial_learners", "individual"), ("social_learners", "social")):
        assert row[column] == np.mean([a.potential and a.learning_mode == mode for a in agents])
    if p.landscape == "needle":
        shares = [row[f"{kind}_alleles"] for kind in ("correct", "incorrect", "plastic")]
        assert sum(shares) == pytest.approx(1)
    if p.learner == "evolving":
        assert sum(row[f"rule_{name}"] for name in STRATEGIES) == pytest.approx(1)
    assert 0 <= row["diversity"] <= row["pairwise_distance"] <= p.genome_length


def check_run(seed, settings):
    kept = []
    for model in generations(seed, **settings):
        check_lives(model)
        check_statistics(model)
        if model.generation and model.parameters.inheritance == "darwinian":
            check_inheritance(model)
        kept.append((model.population, model.population.copy()))
    assert len(kept) == model.parameters.generations + 1
    assert all(np.array_equal(array, copy) for array, copy in kept), "a past life was rewritten"


@quick
@given(seeds, small_settings())
def test_any_run_is_consistent(seed, settings):
    check_run(seed, settings)


@pytest.mark.parametrize("landscape", ["needle", "nk"])
@pytest.mark.parametrize("edge", EDGES)
def test_edge_cases_are_consistent(edge, landscape):
    for learner in ("none", "individual", "social", "mixed", "strategic", "evolving"):
        check_run(1, SMALL | {"landscape": landscape, "learner": learner} | EDGES[edge])


@quick
@given(seeds, small_settings())
def test_a_seed_replays_a_run(seed, settings):
    assert table(seed, **settings).equals(table(seed, **settings))


@quick
@given(seeds, small_settings())
def test_treatments_with_one_seed_meet_the_same_worlds(seed, settings):
    def worlds(settings):
        probes = np.array([0, 1, 2, 3], np.uint64)
        return [
            m.landscape.packed_fitness(probes).tolist() if "k" in settings else m.landscape.target
            for m in generations(seed, **settings)
        ]

    of_the_world = ["landscape", "genome_length", "generations", "change_interval", "k", "k_step"]
    of_the_world += ["change_magnitude", "forced_changes", "neighbours", "redraw_share"]
    control = {name: value for name, value in settings.items() if name in of_the_world}
    assert worlds(settings) == worlds(control | {"population_size": 13, "trials": 2})


@quick
@given(small_settings())
@example({"preset": "curran2007-falling", "landscape": "needle", "genome_length": 5})
@example({"preset": "le2018", "landscape": "nk", "learner": "none"})
@example({"preset": "le2018", "learner": "individual", "imitation_cost": 5000})
def test_resolved_settings_resolve_to_themselves(settings):
    parameters = resolve(settings)
    assert resolve(parameters.settings()) == parameters
    assert resolve({name: str(value) for name, value in parameters}) == parameters
