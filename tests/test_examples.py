"""The example learner and landscape, loaded as `--load` loads them."""

from pathlib import Path

import pytest

from baldwin_lab.model.parameters.resolve import resolve
from baldwin_lab.model.plugins import load
from tests.model.helpers import assert_share, generations, lived

ROOT = Path(__file__).parent.parent
FILES = [ROOT / "examples" / "sceptic.py", ROOT / "examples" / "royal_road.py"]


def settings(**given):
    return resolve(given, load(FILES)).settings()


def test_the_sceptic_copies_an_adaptive_demonstrator_four_times_in_five():
    given = settings(learner="Sceptic", genome_length=6, forced_changes="2", generations=2)
    for model, chance in zip(generations(**given), [0, 0.8, 0], strict=True):
        assert_share([agent.learning_mode == "social" for agent in model.agents], chance)


def test_the_royal_road_scores_whole_blocks():
    model = lived(**settings(landscape="RoyalRoad", genome_length=10, trials=10))
    target = "".join(map(str, model.landscape.target))
    for agent in model.agents:
        blocks = [agent.phenotype[i : i + 4] == target[i : i + 4] for i in (0, 4, 8)]
        assert agent.fitness == 1 + sum(blocks)
    assert {agent.fitness for agent in model.agents} == {1, 2, 3, 4}


def test_sceptics_on_the_royal_road_meet_the_same_moving_targets_as_anyone():
    def targets(learner):
        given = {"population_size": 20, "trials": 5, "change_interval": 2, "generations": 5}
        run = generations(**settings(landscape="RoyalRoad", learner=learner, **given))
        return [(model.changed, tuple(model.landscape.target)) for model in run]

    met = targets("Sceptic")
    assert met == targets("none")
    assert [changed for changed, _ in met] == [False, False, True, False, True, False]
    assert len({target for _, target in met}) == 3


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_the_guide_shows_the_examples_as_they_are(file):
    code = file.read_text("utf-8").split("\n\n", 1)[1]
    assert code in (ROOT / "docs" / "extending.md").read_text("utf-8")
