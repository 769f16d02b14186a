"""Lesson files, and taking a step."""

import re
from pathlib import Path

import pandas as pd
import pytest
from typer.testing import CliRunner

from baldwin_lab.batch.analysis.intervals import percentage
from baldwin_lab.cli import app
from baldwin_lab.errors import InputError
from baldwin_lab.model.plugins import OwnCode
from baldwin_lab.server.config import Site
from baldwin_lab.server.lessons.measures import read_off
from baldwin_lab.server.lessons.page import LessonPage
from baldwin_lab.server.lessons.reading import SHIPPED, read_lesson, read_lessons
from baldwin_lab.server.lessons.rehearsal import rehearse
from baldwin_lab.server.lessons.wording import to_html
from tests.server.harness import ask

STORED = Path(__file__).parent / "stored" / "lesson-format-1.toml"
SITE = Site(lessons=read_lessons([], OwnCode()))


@pytest.mark.parametrize("file", SHIPPED, ids=lambda file: file.stem)
def test_a_shipped_lesson_passes_the_checks_for_any_lesson(file):
    assert read_lesson(file, OwnCode()) in SITE.lessons


def test_a_format_1_lesson_opens_whole_and_keeps_its_key():
    (step,) = read_lesson(STORED, OwnCode()).step
    assert step.key == "11260e9c85d5"  # boards and browsers have stored it
    assert [p.trials for p in step.scenario(1).resolve(OwnCode())] == [1000, 20]
    assert rehearse(step, 1, OwnCode()).keys() == {"long", "short", "gap"}


def test_a_lesson_saved_on_windows_reads_the_same(tmp_path):
    file = tmp_path / "lesson.toml"
    file.write_text(STORED.read_text(), encoding="utf-8-sig", newline="\r\n")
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
        ("below = 0.02", 'below = "a"', "step 1: choice 2: below: Input should be a valid number"),
        ("below = 0.02", "below = -1", "step 1: choice 2: needs a `below`"),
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
        ("charts =", 'activity = "hill"\ncharts =', "step 1: charts has no meaning"),
    ],
)
def test_a_mistake_is_named_with_its_place(old, new, message, tmp_path):
    file = tmp_path / "mine.toml"
    file.write_text(STORED.read_text().replace(old, new, 1))
    with pytest.raises(InputError, match=f"mine.toml.*{re.escape(message)}"):
        read_lesson(file, OwnCode())


def test_measures_read_the_right_rows():
    tables = [pd.DataFrame({"diversity": values}) for values in ([1, 5, 3, 7], [2, 2, 2, 0])]
    measures = {
        "first diversity from 2": 3,
        "last A.diversity to 1": 5,
        "mean diversity from 1 to 2": 4,
        "max diversity - min B.diversity to 2": 5,
    }
    assert read_off({text: text for text in measures}, tables) == measures


def test_a_lessons_prose_can_run_no_script_and_fetch_no_picture():
    html = to_html("<script>x</script> ![a](/a.png) [b](javascript:x) **{n}**", {"n": 1234.5})
    assert not re.search(r'<script|<img|href="javascript', html)
    assert "<strong>1,234</strong>" in html
    assert [percentage(share) for share in (0, 0.002, 0.998)] == ["0%", "0.2%", "99.8%"]


def finish(student, lesson=0, step=1):
    page = LessonPage(SITE)
    ask(page, "enter", lesson=lesson, step=step, student=student)
    answer = ask(page, "predict", choice=0, reason="")
    while "outcome" not in answer:
        answer = ask(page, "advance", generations=1000)
    return answer["outcome"]


def test_a_student_whose_non_learners_find_the_needle_is_told_that_it_is_unusual():
    step = SITE.lessons[0].step[1]
    lucky = next(s for s in range(1000) if rehearse(step, s, OwnCode())["best"] == 20)
    plain = next(s for s in range(1000) if rehearse(step, s, OwnCode())["best"] == 1)
    assert "unusual run" in finish(lucky)["unusual"]
    assert "your whole run was 20." in finish(lucky)["html"]
    assert finish(plain)["unusual"] == ""
    assert "your whole run was 1." in finish(plain)["html"]


@pytest.mark.parametrize(
    ("step", "name", "arguments"), [(1, "step", {}), (0, "guess", {"phenotype": None})]
)
def test_nothing_runs_before_a_prediction(step, name, arguments):
    page = LessonPage(SITE)
    ask(page, "enter", lesson=0, step=step, student=1)
    assert page.answer(name, arguments)["error"] == "Make your prediction first."


def test_the_game_hides_its_target_until_a_guess_hits_it():
    page = LessonPage(SITE)
    genotype = ask(page, "enter", lesson=1, step=0, student=1)["game"]["genotype"]
    ask(page, "predict", choice=0, reason="")
    assert "sets each ?" in page.answer("guess", {"phenotype": genotype})["error"]
    for number in range(16):
        guess = genotype.replace("?", "{}").format(*f"{number:04b}")
        answer = ask(page, "guess", phenotype=guess)
        if "outcome" in answer:
            break
        assert answer["game"]["target"] is None
    assert answer["game"]["target"] == guess
    assert f"You needed {number + 1}." in answer["outcome"]["html"]


def test_the_worksheet_has_a_key_counted_from_real_runs(tmp_path):
    out = tmp_path / "worksheet.html"
    wrong = tmp_path / "wrong.toml"  # a lesson that expects the opposite of what happens
    swap = "{ trials = 1000 }, { trials = 20 }", "{ trials = 20 }, { trials = 1000 }"
    wrong.write_text(STORED.read_text().replace(*swap))
    options = ["--out", str(out), "--runs", "3", "--lesson", str(wrong)]
    assert CliRunner().invoke(app, ["worksheet", *options]).exit_code == 0
    questions, key = out.read_text(encoding="utf-8").split("Answer key")
    assert "Which population will end with fewer ? alleles?" in questions
    assert re.findall(r"(\d) of 3", key) == ["3", "0", "0"]
