"""The cookbook's recipes, run as its reader would run them."""

import ast
import re
import runpy
import shutil
from pathlib import Path

import pytest

import baldwin_lab
from baldwin_lab.model.parameters.resolve import resolve
from baldwin_lab.model.plugins import load
from tests.model.helpers import assert_share, generations, lived, table

ROOT = Path(__file__).parent.parent
FILES = [ROOT / "examples" / "sceptic.py", ROOT / "examples" / "royal_road.py"]


GUIDE = (ROOT / "docs" / "extending.md").read_text("utf-8")
RECIPES = sorted((ROOT / "examples").glob("*.py"))
TO_LOAD = re.findall(r"`(\w+\.py)` \| `--(.*)` \|", GUIDE)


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


def test_the_guide_shows_the_recipes_as_they_are():
    shown = re.findall(r"```python\n(.*?)```", GUIDE, re.DOTALL)
    assert set(shown) <= {file.read_text("utf-8").split("\n\n", 1)[1] for file in RECIPES}


@pytest.mark.parametrize("file", RECIPES, ids=lambda file: file.stem)
def test_a_recipe_is_in_the_guide_and_uses_only_public_names(file):
    assert file.name in GUIDE
    for node in ast.walk(ast.parse(file.read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("baldwin_lab"):
            assert node.module == "baldwin_lab"
            assert {alias.name for alias in node.names} <= set(baldwin_lab.__all__)
        assert not (isinstance(node, ast.Attribute) and node.attr.startswith("_"))


@pytest.mark.parametrize(("file", "options"), TO_LOAD)
def test_a_recipe_runs_with_the_guides_options(file, options):
    given = dict(re.findall(r"(\w+)=(\S+)", options.replace("preset ", "preset=")))
    own = load([ROOT / "examples" / file])
    p = resolve(given | {"population_size": 30, "generations": 3}, own)
    assert set(p.own_code) == set(own.everything.values())
    assert table(parameters=p)[p.measured].iloc[0].notna().all()


def test_the_measured_landscape_gives_its_tables_fitnesses():
    own = load([ROOT / "examples" / "measured_landscape.py"])
    model = lived(
        parameters=resolve({"landscape": "Measured", "genome_length": 3, "trials": 1}, own)
    )
    rows = (ROOT / "examples" / "fitnesses.csv").read_text("utf-8").split()[1:]
    assert {f"{agent.phenotype},{agent.fitness}" for agent in model.agents} == set(rows)


def read_fitnesses(text, folder):
    (folder / "fitnesses.csv").write_bytes(text.encode())
    recipe = shutil.copy(ROOT / "examples" / "measured_landscape.py", folder)
    return runpy.run_path(recipe)["FITNESS"]


@pytest.mark.parametrize(
    "text",
    [
        "\ufeffGenotype, Fitness\r\n0, 1\r\n1, .5\r\n,\r\n10, 0\r\n11, 2.5\r\n",
        "fitness;genotype\n2,5;11\n1;00\n0,5;01\n0;10",
        '"genotype"\t"fitness"\t"note"\n"00"\t1\twild\n"01"\t5E-1\n"10"\t0\n"11"\t2.5\n\n',
    ],
)
def test_a_measured_table_is_read_as_spreadsheets_save_it(text, tmp_path):
    assert read_fitnesses(text, tmp_path) == {0b00: 1, 0b01: 0.5, 0b10: 0, 0b11: 2.5}


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("genotype,fitness\n0,1\n1,2,5", "Expected 2 fields in line 3"),
        ("genotype,fitness\n0,1\n\n1,n/a", "convert string to float"),
        ("genotype,fitness\n0,1\n1,2\nTotal,3", "'Total'"),
        ("genotype,fitness\n0,1\n1,2\n1,3", "each genotype once"),
        ("genotype,fitness\n00,1\n11,2", "each genotype once"),
    ],
)
def test_a_fault_in_a_measured_table_is_named(text, problem, tmp_path):
    with pytest.raises(ValueError, match=problem):
        read_fitnesses(text, tmp_path)


@pytest.mark.parametrize(
    ("program", "output"),
    [
        ("tournament", r"strategic +[01]\.\d+ +[01]\.\d+ +NaN"),
        ("invasion", r"Fixed in [1-9]\d* of 200 runs"),
        ("replay_history", r"Future 9: mean fitness \d+\.\d"),
    ],
)
def test_a_program_runs_and_reports(program, output, capsys):
    runpy.run_path(str(ROOT / "examples" / f"{program}.py"))
    assert re.search(output, capsys.readouterr().out)
