"""A seed gives the run that it gave in release 0.1.0, agent for agent."""

import hashlib
import json
from pathlib import Path

import numpy as np
import pytest

from baldwin_lab import BaldwinModel
from baldwin_lab.model.parameters.schema import DECLARATIONS
from examples.royal_road import RoyalRoad
from examples.sceptic import Sceptic

STORED = Path(__file__).parent / "stored" / "runs-0.1.0.jsonl"
RUNS = [json.loads(line) for line in STORED.read_text("utf-8").splitlines()]
CLASSES = {"Sceptic": Sceptic, "RoyalRoad": RoyalRoad}
AGENT_COLUMNS = ["genotype", "phenotype", "learning_mode", "potential", "trials_spent"]


@pytest.mark.parametrize("run", RUNS, ids=lambda run: run["name"])
def test_a_seed_gives_the_released_run(run):
    settings = {name: CLASSES.get(value, value) for name, value in run["settings"].items()}
    model = BaldwinModel(rng=run["seed"], collect_agents=True, **settings)
    model.run_model()

    statistics = model.datacollector.get_model_vars_dataframe().dropna(axis=1, how="all")
    assert set(statistics.pop("seed")) == {run["seed"]}
    assert list(statistics)[: len(run["statistics"])] == list(run["statistics"])
    for name, values in run["statistics"].items():
        np.testing.assert_allclose(statistics[name], values, rtol=1e-12, err_msg=name)
    agents = model.datacollector.get_agent_vars_dataframe()[AGENT_COLUMNS]
    text = agents.to_csv(lineterminator="\n")
    assert hashlib.sha256(text.encode()).hexdigest() == run["agents"]


def test_the_stored_runs_try_every_released_parameter_and_choice():
    manifest = Path(__file__).parents[1] / "batch" / "stored" / "finished" / "manifest.json"
    for name in json.loads(manifest.read_text("utf-8"))["settings"][0]["parameters"]:
        declaration = DECLARATIONS[name]
        tried = {run["settings"].get(name, declaration.default) for run in RUNS}
        assert len(tried) > 1
        assert tried >= set(declaration.choices)
