"""The Watch page's Python side: what it sends is what happened in the run."""

import base64
import re
import shlex
import weakref
from itertools import pairwise

import numpy as np
import pytest
from typer.testing import CliRunner

from baldwin_lab import BaldwinModel, Guess, Learner
from baldwin_lab.cli import app
from baldwin_lab.model.parameters.declarations import DECLARATIONS
from baldwin_lab.model.parameters.presets import PRESETS
from baldwin_lab.model.plugins import collect
from baldwin_lab.server.config import Site
from baldwin_lab.server.watch.page import WatchPage
from baldwin_lab.server.watch.scenario import COMPARISONS
from tests.server.harness import ask

SMALL = "seed=5&population_size=60&genome_length=8&trials=20&generations=12"


def opened(link, site=None):
    page = WatchPage(site or Site())
    ask(page, "open", link=link)
    return page


def play(page):
    while page.simulation.generation < page.populations[0].generations:
        ask(page, "advance", generations=1000)


def unpack(picture):
    """Each drawn agent's row, genome, mode and bar, as the browser reads them."""

    def array(name, kind=np.uint8):
        return np.frombuffer(base64.b64decode(picture[name]), kind)

    shape = picture["size"], picture["length"]
    ones, unknown = (
        np.unpackbits(array(name), count=shape[0] * shape[1]).reshape(shape)
        for name in ("ones", "unknown")
    )
    genomes = ["".join(row) for row in np.where(unknown, "?", ones.astype(str))]
    return list(zip(array("rows", "<u2"), genomes, array("modes"), array("fitness"), strict=True))


@pytest.mark.parametrize("show", ["genotype", "phenotype"])
@pytest.mark.parametrize("sort", ["fitness", "mode", "similarity"])
def test_the_picture_is_the_mesa_agents(show, sort):
    page = opened("seed=2&population_size=101&genome_length=7&learner=mixed&trials=20")
    ask(page, "step")
    drawn = unpack(ask(page, "view", show=show, sort=sort)["frame"]["pictures"][0])
    agents = list(page.simulation.models[0].agents)
    assert sorted(row for row, *_ in drawn) == list(range(101))
    for row, genome, mode, bar in drawn:
        agent = agents[row]
        assert genome == getattr(agent, show)
        assert ("none", "individual", "social")[mode] == agent.learning_mode
        assert bar == pytest.approx(255 * agent.fitness / 7, abs=0.51)
    key = {"fitness": lambda d: -int(d[3]), "mode": lambda d: d[2], "similarity": lambda d: d[1]}
    assert drawn == sorted(drawn, key=key[sort])


def test_frames_carry_each_row_once_however_many_generations_they_cover():
    page = WatchPage(Site())
    frames = [ask(page, "open", link="preset=le2018&seed=3&population_size=200")["frame"]]
    frames += [ask(page, "advance", generations=n)["frame"] for n in (1, 7, 2, 1)]
    sent = [value for frame in frames for value in frame["rows"][0]["mean_fitness"]]
    model = BaldwinModel(preset="le2018", population_size=200, rng=3)
    model.run_model()
    recorded = model.datacollector.get_model_vars_dataframe()["mean_fitness"]
    assert len(sent) == frames[-1]["generation"] + 1
    assert sent == pytest.approx(recorded[: len(sent)].tolist(), abs=1e-5)
    assert ask(page, "resend")["frame"]["rows"][0]["mean_fitness"] == sent


@pytest.mark.parametrize(
    "extra",
    [
        "learner=mixed&mutation_rate=0.5",
        "learner=social&crossover=uniform&transmission=vertical",
        "learner=strategic&landscape=nk&k=2&crossover_rate=0.5",
    ],
)
def test_a_life_tells_what_really_happened(extra):
    page = opened(f"{SMALL}&{extra}")
    ask(page, "step")
    agents = list(page.simulation.models[0].agents)
    before = [(agent.genotype, agent.phenotype) for agent in agents]
    ask(page, "step")
    copiers = 0
    for row, agent in enumerate(agents):
        born, lived = ask(page, "inspect", population=0, generation=2, row=row)["life"]["chapters"]
        first, first_lived, second, second_lived, child = born["strips"]
        for genes, phenotype in ((first, first_lived), (second, second_lived)):
            parent = int(re.search(r"\d+", genes["label"])[0]) - 1
            assert (genes["text"], phenotype["text"]) == before[parent]
        assert child["text"] == agent.genotype
        for locus, allele in enumerate(agent.genotype):
            source = second if locus in first["faded"] else first
            assert (allele != source["text"][locus]) == (locus in child["marked"])
        strips = {strip["label"]: strip["text"] for strip in lived["strips"]}
        assert strips["Phenotype"] == agent.phenotype
        story = " ".join(lived["sentences"])
        made_all = "nk" in extra and agent.learning_mode == "individual" and "?" in agent.genotype
        spent = 20 if made_all else agent.trials_spent
        assert f"Trials spent: {spent}. Fitness: {agent.fitness:.3f}." in story
        if copied := re.search(r"copied agent (\d+)", story):
            copiers += 1
            assert strips["Demonstrator"] == before[int(copied[1]) - 1][1]
    assert copiers > 0


@pytest.mark.parametrize("inheritance", ["darwinian", "lamarckian"])
def test_a_followed_child_gets_what_was_learned_only_under_lamarck(inheritance):
    page = opened(f"{SMALL}&plasticity=1&inheritance={inheritance}".replace("=20", "=5000"))
    fittest = int(page.simulation.latest[0].population["fitness"].argmax())
    life = ask(page, "follow_child", population=0, generation=0, row=fittest)["life"]
    assert life["generation"] == 1
    assert f"Parent {fittest + 1}’s genes" in [s["label"] for s in life["chapters"][0]["strips"]]
    assert life["legacy"] == {"learned": 8, "inherited": 8 * (inheritance == "lamarckian")}


@pytest.mark.parametrize(
    "link", ["landscape=nk&learner=social&trials=5", "genome_length=64&plasticity=1"]
)
def test_what_coins_or_a_missed_guess_set_is_not_called_learned(link):
    page = opened(f"seed=1&population_size=20&{link}")
    ask(page, "step")
    for row in range(20):
        life = ask(page, "inspect", population=0, generation=1, row=row)["life"]
        assert life["legacy"] == {"learned": 0, "inherited": 0}


def test_a_click_during_play_gets_the_agent_that_was_on_screen():
    page = opened(SMALL)
    seen = unpack(ask(page, "step")["frame"]["pictures"][0])[0]
    ask(page, "advance", generations=3)
    life = ask(page, "inspect", population=0, generation=1, row=int(seen[0]))["life"]
    assert life["chapters"][0]["strips"][-1]["text"] == seen[1]


@pytest.mark.parametrize("preset", ["hinton-nowlan", "le2018", "curran2007-wave"])
def test_the_link_and_the_command_replay_a_steered_run(preset, tmp_path):
    page = opened(f"preset={preset}&{SMALL}")
    ask(page, "edit", name="mutation_rate", value=" 0.25 ")
    ask(page, "advance", generations=3)
    ask(page, "change_world")
    play(page)
    ask(page, "change_world")  # past the last generation
    setup = ask(page, "step")["setup"]
    csv = ask(page, "download")["csv"]
    assert len(csv.splitlines()) == 1 + 15

    replay = opened("http://127.0.0.1:8765/?" + setup["link"])
    play(replay)
    assert ask(replay, "download")["csv"] == csv
    words = shlex.split(setup["commands"][0])[1:]
    assert CliRunner().invoke(app, [*words, "--out", str(tmp_path / "run.csv")]).exit_code == 0
    assert (tmp_path / "run.csv").read_text() == csv
    ask(page, "reset")
    play(page)
    assert ask(page, "download")["csv"] == csv


def test_a_forced_change_always_flips_a_bit_for_every_population():
    page = opened(f"{SMALL}&populations=2&b.learner=none")
    frames = [
        ask(page, "resend")["frame"],
        *(ask(page, "change_world")["frame"] for _ in range(20)),
    ]
    for before, after in pairwise(frames):
        flipped = [i for i in range(8) if before["target"][i] != after["target"][i]]
        assert flipped
        assert after["lastChange"] == {"generation": after["generation"], "flipped": flipped}
    assert page.simulation.latest[0].target == page.simulation.latest[1].target


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("comparison", COMPARISONS)
def test_each_comparison_plays_from_each_preset_in_one_world(preset, comparison):
    page = opened(f"preset={preset}&seed=1&population_size=30&change_interval=2")
    setup = ask(page, "compare", name=comparison)["setup"]
    rows = ask(page, "advance", generations=11)["frame"]["rows"]
    assert len({each["name"] for each in setup["populations"]}) == len(rows) > 1
    assert all(each["changed"] == rows[0]["changed"] for each in rows)
    assert opened(setup["link"]).populations == page.populations


def test_every_parameter_gets_a_control_when_it_applies_and_every_choice_plays():
    offered = set()
    for link in (
        "learner=evolving&transmission=horizontal&demonstrator=teachers",
        "preset=curran2007-rising",
    ):
        link += "&population_size=20&trials=5"
        controls = ask(opened(link), "resend")["setup"]["controls"]
        names = {control["name"] for control in controls}
        assert ("k" in names) != ("change_magnitude" in names)
        offered |= names
        for control in controls:
            assert control["help"] == DECLARATIONS[control["name"]].help
            for choice in control["choices"]:
                page = opened(link)
                ask(page, "edit", name=control["name"], value=choice)
                assert ask(page, "step")["frame"]["generation"] == 1
    assert offered == set(DECLARATIONS)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("population_size", "1"),
        ("population_size", "5001"),
        ("generations", "20001"),
        ("plasticity", "nan"),
        ("plasticity", ""),
        ("learner", "os.system"),
        ("forced_changes", ",".join(map(str, range(1, 300)))),
    ],
)
def test_a_bad_value_is_named_and_the_last_good_run_stays(name, value):
    page = opened(SMALL)
    link = ask(page, "step") and ask(page, "resend")["setup"]["link"]
    answer = page.answer("edit", {"name": name, "value": value})
    assert answer["about"] == name
    assert name in answer["error"]
    assert ask(page, "step")["frame"]["generation"] == 2
    assert ask(page, "resend")["setup"]["link"] == link


@pytest.mark.parametrize(
    ("link", "named"),
    [
        ("populaton_size=10", "population_size"),
        ("seed=-1", "seed"),
        ("preset=nope", "preset"),
        ("populations=4", "populations"),
        ("k=5", "landscape=nk"),
        ("b.k=1&landscape=nk&trials=5", "belongs to the world"),
        ("landscape=nk&trials=100000", "trials"),
        ("learner=examples/sceptic.py", "learner"),
        ("trials=1&trials=2", "twice"),
        ("x=" + "y" * 5000, "characters"),
    ],
)
def test_a_bad_link_is_named_and_the_standard_run_opens(link, named):
    answer = WatchPage(Site()).answer("open", {"link": link})
    assert named in answer["error"]
    assert answer["setup"]["preset"] == "hinton-nowlan"


@pytest.mark.parametrize(
    ("name", "arguments"),
    [("start", {}), ("__init__", {}), ("advance", {"generations": "1"}), ("step", {"self": 1})],
)
def test_only_declared_commands_with_proper_arguments_are_obeyed(name, arguments):
    page = opened(SMALL)
    assert page.answer(name, arguments).keys() == {"error"}
    assert page.simulation.generation == 0


class Fragile(Learner):
    def learn(self, world):
        assert world.generation < 2, "too old"
        return Guess()


def test_a_fault_in_ones_own_learner_names_its_line_and_the_page_goes_on():
    page = opened(f"{SMALL}&learner=Fragile", Site(own=collect([Fragile])))
    ask(page, "step")
    for _ in range(2):
        assert re.match(r".*test_watch.py:\d+: AssertionError", page.answer("step", {})["error"])
    assert ask(page, "reset")["frame"]["generation"] == 0


def test_closing_a_page_frees_its_models():
    page = opened(SMALL)
    first = weakref.ref(page.simulation.models[0])
    ask(page, "reseed")
    second = weakref.ref(page.simulation.models[0])
    page.close()
    assert first() is second() is None
