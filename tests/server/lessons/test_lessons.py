"""Lesson files, and taking a step."""

import re
from itertools import combinations
from pathlib import Path

import pandas as pd
import pytest
from typer.testing import CliRunner

from baldwin_lab.batch.analysis.intervals import percentage
from baldwin_lab.cli import app
from baldwin_lab.errors import InputError
from baldwin_lab.model.plugins import OwnCode, load
from baldwin_lab.server.classroom.board import Board
from baldwin_lab.server.classroom.site import Site
from baldwin_lab.server.course.answers import meaning
from baldwin_lab.server.course.contents import lesson_entry, step_numbers, units
from baldwin_lab.server.course.former_steps import FORMER_WORDING, former_keys
from baldwin_lab.server.course.measures import main_chart, read_off
from baldwin_lab.server.course.reading import SHIPPED, read_lesson, read_lessons
from baldwin_lab.server.course.rehearsal import rehearse
from baldwin_lab.server.course.wording import explain, to_html
from baldwin_lab.server.course.worksheet import typical_run
from baldwin_lab.server.lessons.page import LessonPage
from tests.server.harness import ask
from tests.server.students import LESSONS, STEPS, finish, take_step

STORED = Path(__file__).parents[1] / "stored" / "lesson-format-1.toml"
SITE = Site(lessons=LESSONS)


@pytest.mark.parametrize("file", SHIPPED, ids=lambda file: file.stem)
def test_a_shipped_lesson_passes_the_checks_for_any_lesson(file, capsys):
    assert read_lesson(file, OwnCode()).title in [lesson.title for lesson in SITE.lessons]
    assert capsys.readouterr().err == ""


def test_a_format_1_lesson_opens_whole_and_keeps_its_key():
    (step,) = read_lesson(STORED, OwnCode()).step
    assert step.key == "11260e9c85d5"  # boards and browsers have stored it
    assert [p.trials for p in step.scenario(1).resolve(OwnCode())] == [1000, 20]
    assert rehearse(step, 1, OwnCode()).keys() == {"long", "short", "gap"}


def test_a_lesson_with_a_unit_and_sources_opens_whole():
    lessons = read_lessons([STORED.with_name("lesson-format-1-with-unit.toml")], OwnCode(), "10")
    entry = lesson_entry(lessons[0])
    assert units(lessons) == [
        {"title": "Week 3", "minutes": 5, "objectives": ["Read a table."], "lessons": [10]}
    ]
    assert entry["inNature"] == "<p><em>Flies</em> learn.</p>\n"
    assert entry["reading"] == ["A <em>book</em>."]
    assert "<td>20</td>" in to_html(lessons[0].step[0].text)


def test_released_steps_keep_their_keys_and_so_their_answers_unless_they_were_cut():
    keys = {step.key for step in STEPS.values()}
    lost = {wording["title"] for key, wording in FORMER_WORDING.items() if key not in keys}
    assert lost == {"A world that will not hold still", "Does the map pay?"}


def test_the_examples_in_the_docs_make_a_lesson_whose_usual_outcome_comes_true(tmp_path):
    page = (Path(__file__).parents[3] / "docs" / "lessons.md").read_text("utf-8")
    examples = re.findall(r"```toml\n(.*?)```", page, re.DOTALL)
    (tmp_path / "mine.toml").write_text("\n".join(examples[:2]), "utf-8")
    prediction, check = read_lesson(tmp_path / "mine.toml", OwnCode()).step
    assert explain(prediction, rehearse(prediction, 1, OwnCode()))["unusual"] == ""
    assert check.is_check


def test_the_course_starts_with_the_baldwin_effect():
    first, second, _ = units(LESSONS)
    assert (first["title"], first["lessons"]) == ("The Baldwin effect", [1, 2, 3, 4])
    assert second["title"] == "Culture"
    for lesson in LESSONS:
        assert lesson.objectives and lesson.in_nature and lesson.reading


@pytest.mark.parametrize("only", ["2,5-6", " 5 - 6, 2", "2,5\N{EN DASH}6"])
def test_chosen_lessons_keep_their_numbers_and_ones_own_are_always_offered(only):
    lessons = read_lessons([STORED], OwnCode(), only)
    assert [lesson.number for lesson in lessons] == [2, 5, 6, 10]
    assert step_numbers(lessons).items() <= step_numbers(read_lessons([STORED], OwnCode())).items()
    assert former_keys(lessons) == former_keys(read_lessons([STORED], OwnCode()))


@pytest.mark.parametrize("only", ["", "culture", "0", "10", "4-2", "1 2", "1,", "2.3"])
def test_a_choice_of_lessons_that_do_not_exist_is_refused(only):
    with pytest.raises(InputError, match="--only"):
        read_lessons([], OwnCode(), only)


@pytest.mark.parametrize(
    ("title", "chart"),
    [
        ("What if Lamarck were right?", {"name": "fitness", "column": "innate_fitness"}),
        ("A rule for copying", {"name": "fitness", "column": "mean_fitness"}),
        ("Let evolution try", {"name": "fitness", "column": "mean_fitness"}),
        ("One agent and its child", None),
    ],
)
def test_the_main_chart_is_the_one_that_the_question_is_about(title, chart):
    assert main_chart(STEPS[title], STEPS[title].scenario(0).resolve(OwnCode())) == chart


def test_a_lesson_saved_on_windows_reads_the_same(tmp_path):
    file = tmp_path / "lesson.toml"
    file.write_text(STORED.read_text("utf-8"), encoding="utf-8-sig", newline="\r\n")
    assert read_lesson(file, OwnCode()) == read_lesson(STORED, OwnCode())


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("format = 1", "format = 2", "format: 2 needs a newer"),
        ("minutes = 5", "minutes = 5 5", "line 5"),
        ("minutes = 5", "", "minutes is missing"),
        (
            "question =",
            "questoin =",
            "step 1: questoin: there is no such key. Did you mean question",
        ),
        ("below = 0.02", "bellow = 0.02", "step 1: choice 2: bellow: there is no such key"),
        ("below = 0.02", 'below = "a"', "step 1: choice 2: below must be a number, not 'a'"),
        ("below = 0.02", "below = -1", "step 1: choice 2: needs a `below`"),
        ("usual = 0.99", 'usual = 0.99, unusual = "A"', "step 1: choice 3: is the usual one"),
        ("below = 0.02", 'below = 0.02, unusual = "{a}"', "choice 2: unusual: there is no number"),
        (", usual = 0.99", "", "step 1: exactly one choice needs `usual`"),
        (
            "trials = 20",
            "trails = 20",
            "step 1: There is no parameter 'trails'. Did you mean trials",
        ),
        ("generations = 60", "generations = 99999", "step 1: generations can be at most 2,000"),
        ('"alleles"', '"allele"', "step 1: charts: this run has no 'allele'"),
        ('measure = "gap"', 'measure = "gape"', "step 1: measure: there is no number 'gape'"),
        ("{long%}", "{lung%}", "step 1: explanation: there is no number 'lung'. Did you mean long"),
        ("{long%}", "{long:.2f}", "step 1: explanation: write {name} or {name%}"),
        ("set = {", 'set = { preset = "le2018",', "step 1: preset is not a parameter"),
        ("**20**", "{long}", "step 1: a {number} is known only after the run"),
        ('long = "last A', 'long = "final A', "step 1: numbers: long: cannot read"),
        ('long = "last A', 'long = "last C', "step 1: numbers: long: there is no population C"),
        ('A.plastic_alleles"', 'A.plastic"', "step 1: numbers: long: there is no statistic"),
        ('A.plastic_alleles"', 'A.current_k"', "step 1: numbers: long: this run does not record"),
        ('A.plastic_alleles"', 'diversity from 61"', "step 1: numbers: long: from and to must"),
        ("minutes = 5", "minutes = 0", "minutes must be at least 1, not 0"),
        ("minutes = 5", 'minutes = "5"', "minutes must be a whole number, not '5'"),
        ('"A short life"', '""', "step 1: title is empty"),
        ("[[step]]", "[step]", "line 8: a new step starts here. Above it, write [[step]], with"),
        ("charts =", "generations = 9\ncharts =", "generations is a parameter, so it belongs in"),
        ("charts =", "genrations = 9\ncharts =", "set = { generations = ... }"),
        ("minutes = 5", 'minutes = 5\npreset = "le2018"', "preset: there is no such key. It bel"),
        ('long = "last A', 'trials = 9\nlong = "last A', "step 1: trials: there is no such key"),
        ('long = "last A', 'in_nature = "Flies"\nlong = "last A', "It belongs at the top"),
        ("charts =", 'preset = "le2081"\ncharts =', "step 1: There is no preset 'le2081'"),
        (
            "charts =",
            "minutes = 5\ncharts =",
            "step 1: minutes: there is no such key. It belongs at",
        ),
        ("charts =", 'view = "hills"\ncharts =', "step 1: view must be 'hill', 'map' or 'genes'"),
        ("charts =", 'colour = "red"\ncharts =', "step 1: colour: this run has no 'red'"),
        ("charts =", "deal = { k = [1] }\ncharts =", "step 1: deal: k needs at least 2, and has 1"),
        ("charts =", "deal = { trials = [1, 2] }\ncharts =", "deal: trials is dealt out, so it"),
        ("charts =", "deal = { plasticity = [0.5, 2] }\ncharts =", "step 1: plasticity must be"),
        ("charts =", "deal = { plasticity = [1, 1.0] }\ncharts =", "of plasticity are the same"),
        ("charts =", "deal = { plasticity = [0, 1] }\ncharts =", "leave out `usual`"),
        ("charts =", "deal = { change_magnitude = [0.1, 0.5] }\ncharts =", "can do nothing here"),
        ("charts =", 'activity = "hill"\ncharts =', "step 1: charts has no meaning"),
    ],
)
def test_a_mistake_is_named_with_its_place(old, new, message, tmp_path):
    file = tmp_path / "mine.toml"
    file.write_text(STORED.read_text("utf-8").replace(old, new, 1), encoding="utf-8")
    with pytest.raises(InputError, match=f"mine.toml.*{re.escape(message)}"):
        read_lesson(file, OwnCode())


def edited(tmp_path, *edits, own=None):
    """The stored lesson after some edits, as the last lesson of a site."""
    text, own = STORED.read_text("utf-8"), own or OwnCode()
    for old, new in edits:
        assert old in text
        text = text.replace(old, new, 1)
    (tmp_path / "mine.toml").write_text(text, encoding="utf-8")
    site = Site(own=own, lessons=read_lessons([tmp_path / "mine.toml"], own))
    return site, site.lessons[-1].step[0]


def refusal_of(tmp_path, *edits):
    with pytest.raises(InputError) as refusal:
        edited(tmp_path, *edits)
    return str(refusal.value).splitlines()


MISTAKES = {
    "minuts": ("minutes", "minuts"),
    "qestion": ("question =", "qestion ="),
    "'hills'": ("charts =", 'view = "hills"\ncharts ='),
    "`below`": ("below = 0.02", "below = -1"),
    "'trails'": ("trials = 20", "trails = 20"),
    "genome_length must": ("genome_length = 12", "genome_length = 99"),
    "'allele'": ('"alleles"', '"allele"'),
    "'plastic_allele'": ('B.plastic_alleles"', 'B.plastic_allele"'),
    "'lung'": ("{long%}", "{lung%}"),
}


def test_no_mistake_hides_another_or_makes_one_up(tmp_path):
    for words in [*combinations(MISTAKES, 2), MISTAKES]:
        lines = refusal_of(tmp_path, *(MISTAKES[word] for word in words))
        assert len(lines) == len(words)
        assert all(any(word in line for line in lines) for word in words)


@pytest.mark.parametrize(
    "learner",
    ['learner = "mixed"\nset = {', 'set = { lerner = "mixed",', 'sett = { learner = "mixed",'],
)
def test_what_rests_on_a_wrong_setting_is_not_blamed(learner, tmp_path):
    needs_it = "last A.plastic_alleles", "last A.social_gene"
    assert len(refusal_of(tmp_path, needs_it, ("set = {", learner))) == 1


def test_a_wrong_key_hides_nothing_in_a_step_without_a_run(tmp_path):
    text = SHIPPED[0].read_text("utf-8").replace("question =", "qestion =", 1)
    (tmp_path / "mine.toml").write_text(text.replace("{guesses}", "{geusses}"), "utf-8")
    with pytest.raises(InputError, match=r"(?s)qestion.*geusses"):
        read_lesson(tmp_path / "mine.toml", OwnCode())


@pytest.mark.parametrize("place", ["first", "after a heading", "after a key"])
def test_a_forgotten_step_heading_is_the_one_error(place, tmp_path):
    step = STORED.read_text("utf-8").partition("[[step]]\n")[2]
    above = {
        "first": "",
        "after a heading": "[[step]]\n" + step,
        "after a key": "[[step]]\n" + step.partition("[step.numbers]")[0],
    }[place]
    (error,) = refusal_of(tmp_path, ("[[step]]\n", above))
    assert f"line {7 + above.count('\n')}: a new step starts here" in error


@pytest.mark.parametrize("ending", ["", '"', '""', "\N{RIGHT DOUBLE QUOTATION MARK}" * 3, "'''"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_any_text_that_is_left_open_is_named_by_its_first_line(ending, newline, tmp_path):
    text, file = SHIPPED[0].read_text("utf-8"), tmp_path / "mine.toml"
    marks = [found.start() for found in re.finditer('"""', text)]
    for start, end in zip(marks[::2], marks[1::2], strict=True):
        file.write_text(text[:end] + ending + text[end + 3 :], "utf-8", newline=newline)
        line = text.count("\n", 0, start) + 1
        with pytest.raises(InputError, match=f'text that starts at line {line} needs """'):
            read_lesson(file, OwnCode())


def test_any_list_that_is_left_open_is_named_by_its_first_line(tmp_path):
    text = SHIPPED[0].read_text("utf-8") + "numbers = [1,\n]\n"
    lists = list(re.finditer(r"^\w+ = \[.*?\]$", text, re.MULTILINE | re.DOTALL))
    assert len(lists) > 4
    for found in lists:
        (tmp_path / "mine.toml").write_text(text[: found.end() - 1] + text[found.end() :], "utf-8")
        line = text.count("\n", 0, found.start()) + 1
        with pytest.raises(InputError, match=f"list that starts at line {line} needs ]"):
            read_lesson(tmp_path / "mine.toml", OwnCode())


def test_a_missing_comma_between_choices_is_suggested(tmp_path):
    (error,) = refusal_of(tmp_path, ("below = 0.02 },", "below = 0.02 }"))
    assert "Is a comma missing" in error


@pytest.mark.parametrize("typed", ["{long}%", "{long} %", "{long%}%", "{long} per cent"])
def test_a_share_is_shown_as_a_percentage_wherever_the_sign_stands(typed, tmp_path):
    _, step = edited(tmp_path, ("{long%}", typed))
    assert "A ended with 25% " in explain(step, {"long": 0.25, "gap": 0})["html"]


def test_a_percentage_of_what_is_no_share_gets_a_note_whose_advice_works(tmp_path, capsys):
    fitness = "last A.plastic_alleles", "last A.mean_fitness"
    edited(tmp_path, fitness)
    assert r"write {long}\\%." in capsys.readouterr().err
    _, step = edited(tmp_path, fitness, ("{long%}", r"{long}\\%"))
    assert "A ended with 25% " in explain(step, {"long": 25, "gap": 0})["html"]


@pytest.mark.parametrize(
    ("number", "words"),
    [
        ("last diversity", "in the last generation"),
        ("mean diversity from 2", "averaged over generations 2 to the last"),
        ("last diversity to 4", "in generation 4"),
    ],
)
def test_a_dealt_length_labels_no_result_with_one_of_its_values(number, words, tmp_path):
    _, step = edited(
        tmp_path,
        (", generations = 60 }", " }\ndeal = { generations = [5, 9] }"),
        (", usual = 0.99", ""),
        ("last A.plastic_alleles - last B.plastic_alleles", number),
    )
    assert meaning(step, OwnCode()).endswith(words)


def test_a_table_that_is_placed_too_early_is_named_as_the_cause(tmp_path):
    numbers = STORED.read_text("utf-8").partition("[step.numbers]")[1:]
    with pytest.raises(InputError) as refusal:
        edited(tmp_path, ("".join(numbers), ""), ("measure =", "".join(numbers) + "measure ="))
    assert str(refusal.value).endswith(
        "mine.toml: step 1: [step.numbers] takes in all the lines below it, "
        "here measure, choice, explanation. Move it to the end of the step."
    )
    assert "\n" not in str(refusal.value)


def test_a_setting_that_does_nothing_gets_a_note_and_the_lesson_opens(tmp_path, capsys):
    edited(
        tmp_path, ("{ trials = 20 }", '{ learner = "none" }'), ("set = {", "set = { trials = 9,")
    )
    assert capsys.readouterr().err == ""  # it acts in A
    edited(tmp_path, ("set = {", "set = { change_magnitude = 0.5,"))
    assert "step 1: change_magnitude=0.5 has no effect here: it needs" in capsys.readouterr().err


def test_a_run_of_no_generations_ends_with_the_prediction(tmp_path, capsys):
    site, step = edited(tmp_path, ("generations = 60", "generations = 0"))
    assert "generations = 0" in capsys.readouterr().err
    page = LessonPage(site)
    ask(page, "enter", key=step.key, student=1)
    assert ask(page, "predict")["outcome"]["numbers"]["gap"] == 0


def test_a_family_of_non_learners_can_be_finished(tmp_path, capsys):
    text = SHIPPED[2].read_text(encoding="utf-8").partition('[[step]]\ntitle = "One generation')[0]
    (tmp_path / "mine.toml").write_text(
        text.replace("plasticity = 0.7, trials = 200", 'learner = "none"'), encoding="utf-8"
    )
    site = Site(lessons=read_lessons([tmp_path / "mine.toml"], OwnCode()))
    assert "nobody learns" in capsys.readouterr().err
    page = LessonPage(site)
    ask(page, "enter", key=site.lessons[-1].step[0].key, student=1)
    ask(page, "predict")
    answers = [
        page.answer("follow_child", {"population": 0, "generation": 0, "row": row})
        for row in range(9)
    ]
    assert {each["outcome"]["numbers"]["learned"] for each in answers if "life" in each} == {0}


def test_steps_that_differ_only_in_prose_are_two_steps(tmp_path):
    step = "[[step]]" + STORED.read_text("utf-8").partition("[[step]]")[2]
    site, first = edited(
        tmp_path, (step, step + step.replace("short life each", "brief life each"))
    )
    second = site.lessons[-1].step[1]
    assert first.key == "11260e9c85d5" != second.key
    assert "brief life" in finish(site, second, 1)[1]["html"]


def test_a_corrected_explanation_reaches_one_who_did_the_step(tmp_path):
    site, step = edited(tmp_path)
    numbers = finish(site, step, 1)[1]["numbers"]
    site, _ = edited(tmp_path, ("A ended with", "Corrected: A had"))
    finished = {step.key: {"choice": 0, "numbers": numbers}}
    outcome = ask(LessonPage(site), "explain", finished=finished)["outcomes"][step.key]
    assert f"Corrected: A had {percentage(numbers['long'])}" in outcome["html"]
    assert "Corrected" in outcome["summary"]
    del numbers["long"]
    assert ask(LessonPage(site), "explain", finished=finished) == {"outcomes": {}}


OWN_CODE = """
from baldwin_lab import Gene, Guess, Learner, Parameter, statistic

class Quitter(Learner):
    patience = Parameter(5, low=1, high=100, help="Trials before it gives up.")
    mood = Gene(0.5, low=0, high=1, step=0.02)

    def learn(self, world):
        return Guess(trials=self.patience)

@statistic
def first_open(model):
    return (model.genotypes[:, 0] == "?").mean()
"""


def test_own_code_rivals_a_map_and_interventions_work_in_a_lesson(tmp_path):
    (tmp_path / "mine.py").write_text(OWN_CODE, encoding="utf-8")
    own = load([tmp_path / "mine.py"])
    settings = (
        'rivals = "Quitter", statistics = "first_open", mating_radius = 1, population_size = 100'
    )
    site, step = edited(
        tmp_path,
        ("set = {", f'set = {{ {settings}, interventions = "30:plasticity_cost=0.1",'),
        ("populations = [{ trials = 1000 }, { trials = 20 }]", "deal = { patience = [1, 2] }"),
        ('["alleles", "fitness"]', '["rivals", "first_open"]\nview = "map"\ncolour = "gene:mood"'),
        (", usual = 0.99", ""),
        ("last A.plastic_alleles", "last fitness_Quitter"),
        ("last B.plastic_alleles", "mean first_open"),
        (
            "last A.plastic_alleles - last B.plastic_alleles",
            "first mean_mood - first share_Quitter",
        ),
        own=own,
    )
    site.board = Board(tmp_path / "board.sqlite")
    page, outcome = take_step(site, step, 1)
    assert outcome["numbers"] == rehearse(step, 1, own, page.dealt)
    assert outcome["numbers"]["long"] is None  # the rival died out
    assert "A ended with (no value)" in outcome["html"]
    assert outcome["numbers"]["gap"] == 0
    assert "Quitter" in site.board.steps(site.board.identity)[0]["meaning"]


STOPPER = """
from baldwin_lab import Guess, Learner, Parameter

class Stopper(Learner):
    stop = Parameter(7, low=0, high=100, help="The generation in which it ends the run.")

    def learn(self, world):
        if world.generation == self.stop:
            self.model.running = False
        return Guess()
"""


@pytest.fixture
def stopper(tmp_path):
    (tmp_path / "mine.py").write_text(STOPPER, encoding="utf-8")
    return load([tmp_path / "mine.py"])


@pytest.mark.parametrize("stop", [0, 7])
def test_a_step_ends_where_own_code_stops_one_of_its_runs(stop, stopper, tmp_path):
    one_stops = "{ trials = 20 }", f'{{ learner = "Stopper", stop = {stop} }}'
    site, step = edited(tmp_path, one_stops, own=stopper)
    page, outcome = finish(site, step, 1)
    assert page.simulation.generation == stop
    assert outcome["numbers"] == rehearse(step, 1, stopper)
    assert meaning(step, stopper).endswith("in the last generation")


def test_a_founders_line_ends_where_own_code_stops_the_run_but_needs_children(stopper):
    def stopping(stop):
        step = STEPS["A lucky learner's descendants"]
        return step.model_copy(update={"set": step.set | {"learner": "Stopper", "stop": stop}})

    site = Site(own=stopper, lessons=[LESSONS[2].model_copy(update={"step": [stopping(3)]})])
    page, outcome = finish(site, stopping(3), 1)
    assert page.simulation.descents[0].shares().items() <= outcome["numbers"].items()
    assert outcome["numbers"] == rehearse(stopping(3), 1, stopper)
    with pytest.raises(InputError, match="before the founders had children"):
        rehearse(stopping(0), 1, stopper)


def test_a_question_of_ones_own_keeps_the_runs_that_own_code_ends_early(stopper):
    settings = {"learner": "Stopper", "population_size": "20"}
    question = {"settings": settings, "parameter": "stop", "a": "3", "b": "9", "runs": 6, "seed": 1}
    page, answer = LessonPage(Site(own=stopper)), {"pairs": []}
    while not answer.get("report", {}).get("complete"):
        answer = ask(page, "question_work", question=question, pairs=answer["pairs"])
    assert answer["report"]["pairs"] == 6


OWN_MECHANISMS = """
from baldwin_lab import Imitate, Learner, Parameter, Selection

class Told(Learner):
    def learn(self, world):
        return Imitate("1" * 12)

    def payoff(self):
        return self.fitness / 2

class Power(Selection):
    power = Parameter(1.0, low=-50, high=50, help="Below 0, the least fit breed most.")

    def weights(self, fitness):
        return fitness**self.power
"""


@pytest.mark.parametrize("view", ["genes", "hill", "map"])
def test_a_payoff_a_copied_phenotype_and_ones_own_selection_work_in_a_lesson(view, tmp_path):
    (tmp_path / "mine.py").write_text(OWN_MECHANISMS, encoding="utf-8")
    own = load([tmp_path / "mine.py"])
    settings = 'learner = "Told", selection = "Power", imitation_cost = 0, population_size = 200'
    site, step = edited(
        tmp_path,
        ("set = {", f'view = "{view}"\nset = {{ {settings},'),
        ("generations = 60", "generations = 20"),
        ("[{ trials = 1000 }, { trials = 20 }]", "[{ power = 50 }, { power = -50 }]"),
        ("last A.plastic_alleles", "last A.mean_fitness"),
        ("last B.plastic_alleles", "last B.mean_fitness"),
        own=own,
    )
    numbers = finish(site, step, 1)[1]["numbers"]
    assert numbers == rehearse(step, 1, own)
    assert numbers["long"] == 12 / 2  # all copy the target, and the payoff halves their fitness
    assert numbers["short"] < 1  # B breeds from those who cannot


def test_measures_read_the_right_rows():
    tables = [pd.DataFrame({"diversity": values}) for values in ([1, 5, 3, 7], [2, 2, 2, 0])]
    measures = {
        "first diversity from 2": 3,
        "last A.diversity to 1": 5,
        "mean diversity from 1 to 2": 4,
        "max diversity - min B.diversity to 2": 5,
        "max diversity \N{EN DASH} min B.diversity to 2": 5,
        "max diversity \N{MINUS SIGN} min B.diversity to 2": 5,
    }
    assert read_off({text: text for text in measures}, tables) == measures


def test_a_lessons_prose_can_run_no_script_and_fetch_no_picture():
    html = to_html("<script>x</script> ![a](/a.png) [b](javascript:x) **{n}**", {"n": 1234.5})
    assert not re.search(r'<script|<img|href="javascript', html)
    assert "<strong>1,234</strong>" in html
    assert [percentage(share) for share in (0, 0.002, 0.998)] == ["0%", "0.2%", "99.8%"]


def test_a_student_whose_non_learners_find_the_needle_is_told_that_it_is_unusual():
    step = STEPS["Let evolution try"]
    lucky = next(s for s in range(1000) if rehearse(step, s, OwnCode())["best"] == 20)
    plain = next(s for s in range(1000) if rehearse(step, s, OwnCode())["best"] == 1)
    lucky, plain = (finish(SITE, step, student)[1] for student in (lucky, plain))
    assert "unusual run" in lucky["unusual"]
    assert "The usual result, in about 96 runs of 100, is: “No agent" in lucky["unusual"]
    assert "your whole run was 20." in lucky["html"]
    assert plain["unusual"] == ""
    assert "your whole run was 1." in plain["html"]


def test_each_unusual_outcome_has_its_own_words():
    peaks = STEPS["Many peaks"]
    behind, level = (explain(peaks, {"gap": gap})["unusual"] for gap in (-0.05, 0))
    assert "non-learners ended with the better genes" in behind and "level" not in behind
    assert "about level" in level and "better genes" not in level
    assert not [
        step.title for step in STEPS.values() if step.unusual
    ]  # which all of them would get


def test_a_steps_unusual_serves_the_choices_without_their_own_and_neither_changes_its_key(tmp_path):
    _, step = edited(
        tmp_path,
        ("below = 0.02", 'below = 0.02, unusual = "Level at {gap}."'),
        ("measure =", 'unusual = "Luck."\nmeasure ='),
    )
    assert step.key == "11260e9c85d5"
    assert "Luck." in explain(step, {"gap": -1})["unusual"]
    assert "Level at 0." in explain(step, {"gap": 0})["unusual"]


@pytest.mark.parametrize(
    ("title", "name", "arguments"),
    [
        ("Let evolution try", "step", {}),
        ("Let evolution try", "go_to", {"generation": 50}),
        ("One generation in slow motion", "slow_motion", {"generation": 0}),
        ("Find it yourself", "guess", {"guesses": [], "coins": True}),
    ],
)
def test_nothing_runs_before_a_prediction(title, name, arguments):
    page = LessonPage(SITE)
    ask(page, "enter", key=STEPS[title].key, student=1)
    assert page.answer(name, arguments)["error"] == "Make your prediction first."


def test_the_game_hides_its_target_until_a_guess_hits_it():
    page, guesses = LessonPage(SITE), []
    genotype = ask(page, "enter", key=STEPS["Born nearly right"].key, student=1)["game"]["genotype"]
    ask(page, "predict")
    assert "sets each ?" in page.answer("guess", {"guesses": [genotype], "coins": False})["error"]
    for number in range(16):
        guesses.append(genotype.replace("?", "{}").format(*f"{number:04b}"))
        answer = ask(page, "guess", guesses=guesses, coins=False)
        if "outcome" in answer:
            break
        assert answer["game"]["target"] is None
    assert answer["game"]["target"] == guesses[-1]
    assert f"Trials spent: {len(guesses)}." in answer["outcome"]["html"]


def test_the_descendants_numbers_are_those_of_the_founder_that_is_lit():
    page, outcome = finish(SITE, STEPS["A lucky learner's descendants"], 1)
    lit, numbers = page.simulation.descents[0], outcome["numbers"]
    assert lit.ancestor.row + 1 == numbers["founder"]
    assert lit.shares().items() <= numbers.items()


def test_no_step_ends_in_a_generation_in_which_the_world_changes():
    for step in STEPS.values():
        p = step.scenario(0).resolve(OwnCode())[0]
        assert p.change_interval <= 1 or p.generations % p.change_interval, step.title


def test_the_keys_run_is_typical_in_all_its_numbers_even_if_the_measure_is_tied():
    leads = [5, 6, -3, 7, 4, 5.5]  # the middle run by its measure alone has -3
    results = [{"end": end, "lead": lead} for end, lead in zip([1] * 5 + [20], leads, strict=True)]
    assert typical_run(results, [0, 0, 0, 0, 0, 2]) == 0


def test_the_worksheet_has_a_key_counted_from_real_runs(tmp_path):
    out = tmp_path / "worksheet.html"
    wrong = tmp_path / "wrong.toml"  # a lesson that expects the opposite of what happens
    swap = "{ trials = 1000 }, { trials = 20 }", "{ trials = 20 }, { trials = 1000 }"
    wrong.write_text(STORED.read_text("utf-8").replace(*swap), encoding="utf-8")
    options = ["--out", str(out), "--runs", "3", "--lesson", str(wrong)]
    assert CliRunner().invoke(app, ["worksheet", *options]).exit_code == 0
    questions, key = out.read_text(encoding="utf-8").split("Answer key")
    assert "Which population will end with fewer ? alleles?" in questions
    assert re.findall(r"(\d) of 3", key) == ["3", "0", "0"]


@pytest.mark.parametrize(
    ("only", "numbers"), [([], ["10.1"]), (["--only", "1"], ["1.1", "1.2", "1.3", "10.1"])]
)
def test_the_worksheet_numbers_steps_as_the_site_does(only, numbers, tmp_path):
    out = tmp_path / "worksheet.html"
    options = ["--out", str(out), "--runs", "1", "--lesson", str(STORED), *only]
    assert CliRunner().invoke(app, ["worksheet", *options]).exit_code == 0
    for part in out.read_text(encoding="utf-8").split("Answer key"):
        assert re.findall(r"<h[34]>(\d+\.\d+) ", part) == numbers
