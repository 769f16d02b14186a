"""What is measured of each run, against values worked out by hand."""

import numpy as np
import pandas as pd
import pytest

from baldwin_lab import BaldwinModel, Guess, Learner
from baldwin_lab.batch.analysis import outcomes
from baldwin_lab.model.parameters.resolve import resolve

SMALL = {"population_size": 20, "genome_length": 6, "generations": 6}


@pytest.mark.parametrize(
    ("settings", "span"),
    [
        ({"preset": "le2018"}, 10),
        ({"preset": "curran2007-wave"}, 5),
        ({"preset": "le2018", "change_magnitude": 0}, 1),
        ({"preset": "le2018", "change_interval": 51}, 1),
        ({"preset": "le2018", "interventions": "20:change_interval=4,60:change_interval=9"}, 4),
        ({"forced_changes": "5"}, 1),
    ],
)
def test_final_covers_the_last_interval_of_a_moving_world(settings, span):
    assert outcomes.final_span(resolve(settings)) == span


def test_final_does_not_depend_on_how_lately_the_world_changed():
    sawtooth = np.tile([5.0, 10, 15, 20], (4, 5))
    found = outcomes.measures(sawtooth, ends=np.arange(16, 20), span=4, burn_in=0)
    assert found["final"].tolist() == [12.5] * 4 and found["last"].tolist() == [5, 10, 15, 20]


@pytest.mark.parametrize(
    ("fitness", "changes", "time", "happened"),
    [
        ([20, 5, 10, 19, 20, 20], [1], 2, True),
        ([20, 5, 19, 19, 20, 20], [1, 4], 0.5, True),  # the second change did no harm
        ([20, 5, 5, 5, 20, 20], [1, 3], 3, True),  # a change during a wait lengthens it
        ([20, 5, 20, 5, 5, 5], [1, 3], 3, True),  # a wait that is cut short still counts
        ([20, 5, 20, 20, 20, 5], [1, 5], 1, True),
        ([20, 1, 1, 1, 1, 1], [1], 4, False),
        ([1, 1, 1, 1, 1, 1], [2], 3, False),  # staying at the bottom is no recovery
        ([20, 20, 20, 20, 20, 5], [5], np.nan, False),
    ],
)
def test_the_time_to_recover(fitness, changes, time, happened):
    columns = {"mean_fitness": np.array([fitness]), "changed": np.isin([range(6)], changes)}
    wait = outcomes.recovery(columns, np.array([5]), resolve({}), burn_in=0)
    np.testing.assert_equal((wait.times[0], wait.happened[0]), (time, happened))


def test_outcomes_hold_each_run_and_burn_in_leaves_out_early_generations(quick, tiny, tmp_path):
    results = quick(tiny | {"burn_in": 2}, tmp_path)
    table = pd.read_csv(tmp_path / "outcomes.csv").set_index(["setting", "run"])
    for column, generations in {"mean": 2, "final": 4, "last": 6}.items():
        runs = results.runs[results.runs["generation"] >= generations].groupby(["setting", "run"])
        np.testing.assert_allclose(table[f"diversity_{column}"], runs["diversity"].mean())
    assert table["seed"].equals(runs["seed"].first())
    assert table["social_gene_mean"].notna().equals(table["learner"] == "mixed")


def test_runs_that_never_hit_are_counted_and_not_dropped(quick, tmp_path):
    # With one trial a hit earns nothing, so fitness cannot tell of it.
    settings = SMALL | {"genome_length": 8, "trials": 1}
    results = quick({"runs": 12, "seed": 1, "set": settings}, tmp_path)
    expected = []
    for seed in results.outcomes["seed"]:
        model = BaldwinModel(rng=seed, **settings)
        while not (hit := "1" * 8 in model.agents.get("phenotype")) and model.running:
            model.step()
        expected.append(model.generation if hit else None)
    assert results.outcomes["first_hit"].equals(pd.Series(expected, dtype="Int64"))
    row, never = results.summary.set_index("statistic").loc["first_hit"], expected.count(None)
    assert 0 < row["never"] == never < row["mean_runs"] == 12
    assert row["mean"] == pytest.approx(np.mean([7 if hit is None else hit for hit in expected]))
    assert f"never in {never} of 12 runs" in (tmp_path / "report.html").read_text("utf-8")


def test_an_extinct_rival_has_no_fitness_and_the_summary_counts_the_runs_that_do(quick):
    settings = SMALL | {"rivals": "mixed", "rival_share": 0.1}
    results = quick({"runs": 10, "seed": 1, "set": settings})
    by_run = results.runs.groupby("run")["fitness_mixed"]
    last = by_run.nth(-1)
    row = results.summary.set_index("statistic").loc["fitness_mixed"]
    assert 0 < row["last_runs"] == last.count() < row["mean_runs"] == 10
    assert (row["mean"], row["last"]) == pytest.approx((by_run.mean().mean(), last.mean()))


class Quitter(Learner):
    def learn(self, world):
        if world.generation == self.model.seed % 7:
            self.model.running = False
        return Guess()


class Leaver(Learner):
    def learn(self, world):
        return Guess()

    def step(self):
        if self.model.generation == 1 + self.model.seed % 7:
            self.remove()


@pytest.mark.parametrize("learner", [Quitter, Leaver])
def test_runs_that_stop_early_count_up_to_their_own_end(quick, learner, tmp_path):
    contents = {"runs": 6, "seed": 1, "agents": True, "set": SMALL | {"learner": learner}}
    quick(contents | {"runs": 3}, tmp_path)
    results = quick(contents, tmp_path)
    by_run, found = results.runs.groupby("run"), results.outcomes
    assert found["last_generation"].tolist() == by_run["generation"].max().tolist()
    assert found["last_generation"].nunique() > 1
    np.testing.assert_allclose(found["diversity_mean"], by_run["diversity"].mean())
    np.testing.assert_allclose(found["diversity_last"], by_run["diversity"].nth(-1))
    stopped = (found["last_generation"] < 6).sum()
    assert f"{stopped} of 6 runs stopped early" in results.notes[0]
    assert results.agents["agent"].notna().all()
