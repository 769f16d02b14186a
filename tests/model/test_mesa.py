"""The model as a Mesa user meets it."""

import copy
import gc
import pickle
import weakref

import mesa
import numpy as np
import pandas as pd
import pytest

from baldwin_lab import BaldwinModel, ParameterError
from baldwin_lab.model.columns import AGENT_COLUMNS, COLUMNS
from baldwin_lab.model.seeds import MAX_SEED, run_seed
from examples.sceptic import Sceptic
from tests.model.helpers import lived, table

SMALL = {"population_size": 20, "genome_length": 5, "generations": 3}


def batch(parameters, **options):
    options |= {"data_collection_period": 1, "display_progress": False}
    return pd.DataFrame(mesa.batch_run(BaldwinModel, SMALL | parameters, **options))


@pytest.mark.parametrize("processes", [1, 2])
def test_plain_batch_run_gives_the_runs_that_the_seeds_give(processes):
    learners = ["individual", "strategic", Sceptic]
    rows = batch({"learner": learners}, rng=[1, 2], number_processes=processes)
    assert rows["RunId"].nunique() == 6
    for _, run in rows.groupby("RunId"):
        alone = table(run["rng"].iloc[0], learner=run["learner"].iloc[0], **SMALL)
        pd.testing.assert_frame_equal(run[list(COLUMNS)].reset_index(drop=True), alone)


def test_batch_run_can_collect_every_agent():
    rows = batch({"collect_agents": True}, rng=[1])
    assert len(rows) == 4 * 20
    means = rows.groupby("generation")[["fitness", "mean_fitness"]].mean()
    assert means["fitness"].tolist() == pytest.approx(means["mean_fitness"].tolist())
    assert set(AGENT_COLUMNS) < set(rows)


def test_making_the_model_lives_the_founders_and_running_ends_with_the_last_generation():
    model, seen = BaldwinModel(rng=1, **SMALL), []
    while model.running:
        seen.append(len(model.datacollector.get_model_vars_dataframe()))
        model.step()
    rows = model.datacollector.get_model_vars_dataframe()
    assert seen == [1, 2, 3]
    assert rows["generation"].tolist() == [0, 1, 2, 3]
    assert (rows["generation"].dtype, rows["changed"].dtype) == (np.int64, bool)


@pytest.mark.parametrize("seed", [np.int64(7), np.uint32(7), np.float64(7), 7.0, "7"])
def test_a_seed_may_come_from_numpy_or_a_table(seed):
    assert table(seed, **SMALL).equals(table(7, **SMALL))


@pytest.mark.parametrize(
    "seed", [-1, MAX_SEED + 1, 1.5, True, "", np.nan, np.random.default_rng(1)]
)
def test_other_seeds_are_refused(seed):
    with pytest.raises(ParameterError, match="seed must be a whole number from 0 to"):
        BaldwinModel(rng=seed)


def test_a_drawn_seed_is_kept_and_replays_the_run():
    one, other = BaldwinModel(**SMALL), BaldwinModel(**SMALL)
    assert one.seed != other.seed
    assert np.array_equal(one.population, BaldwinModel(rng=one.seed, **SMALL).population)
    assert not np.array_equal(one.population, other.population)


def test_neighbouring_seeds_share_no_replicates():
    seeds = {run_seed(seed, run) for seed in range(30) for run in range(30)}
    assert len(seeds) == 900
    assert max(seeds) <= MAX_SEED
    assert run_seed(12, 0) == 12


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda model: pickle.loads(pickle.dumps(model))])
@pytest.mark.parametrize("learner", ["evolving", Sceptic])
def test_a_copy_of_a_model_runs_on_as_the_original_does(clone, learner):
    model = lived(1, learner=learner, collect_agents=True, **SMALL)
    twin = clone(model)
    twin.step()
    assert (model.generation, twin.generation) == (1, 2)
    model.step()
    assert np.array_equal(model.population, twin.population)


def test_a_finished_model_is_freed():
    model = weakref.ref(lived(2, **SMALL))
    gc.collect()
    assert model() is None
