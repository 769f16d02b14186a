"""The class board: its file, its bounds, its token and its exports."""

import csv
import io
import shutil
import sqlite3
import stat
from pathlib import Path

import pytest

from baldwin_lab.errors import InputError
from baldwin_lab.model.plugins import OwnCode
from baldwin_lab.server.classroom import board as board_module
from baldwin_lab.server.classroom.board import Board
from baldwin_lab.server.classroom.page import BoardPage
from baldwin_lab.server.config import Site
from baldwin_lab.server.lessons.page import LessonPage
from baldwin_lab.server.lessons.reading import read_lessons
from tests.server.harness import ask

LESSONS = read_lessons([], OwnCode())


@pytest.fixture
def site(tmp_path):
    return Site(lessons=LESSONS, board=Board(tmp_path / "board.sqlite"))


def take_step(site, student, choice=0, reason="", step=2, **more):
    page = LessonPage(site)
    ask(page, "enter", lesson=1, step=step, student=student)
    answer = page.answer("predict", {"choice": choice, "reason": reason, **more})
    while "outcome" not in answer:
        answer = page.answer("advance", {"generations": 1000})
    return page, answer


def shown(site, token="", key=None):
    return ask(BoardPage(site), "look", key=key, token=token)["shown"]


def exported(site, table):
    text = ask(BoardPage(site), "export", token=site.board.token, table=table)["csv"]
    return list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"))))


def test_the_board_gathers_each_students_own_run_and_survives_a_restart(site, tmp_path):
    pages = [take_step(site, student, choice=student)[0] for student in (0, 1, 2)]
    restarted = Site(board=Board(tmp_path / "board.sqlite"))
    assert restarted.board.token == site.board.token
    assert restarted.board.code == site.board.code
    entries = sorted(shown(restarted)["entries"], key=lambda entry: entry["prediction"])
    assert [entry["prediction"] for entry in entries] == [0, 1, 2]
    for entry, page in zip(entries, pages, strict=True):
        runs = [table["mean_fitness"].round(4).tolist() for table in page.simulation.tables()]
        assert entry["curves"] == runs
    assert entries[0]["curves"] != entries[1]["curves"]
    assert len(exported(restarted, "curves")) == 3 * 2 * 51
    assert stat.S_IMODE((tmp_path / "board.sqlite").stat().st_mode) == 0o600


def test_a_students_first_prediction_stands(site):
    take_step(site, 7, choice=0, step=1)
    take_step(site, 7, choice=2, step=1)
    assert [(each["prediction"], each["outcome"]) for each in shown(site)["entries"]] == [(0, 2)]


def test_the_board_follows_most_of_the_class_not_the_quickest(site):
    for student in (1, 2, 3):
        take_step(site, student, step=1)
    take_step(site, 3, step=2)
    assert shown(site)["title"] == "The hill"


@pytest.mark.parametrize("token", ["", "0" * 32, "é\ud800"])
def test_without_the_token_one_can_only_look(site, token):
    take_step(site, 987654321, reason="my secret", step=1)
    for name, more in (("clear", {}), ("export", {"table": "answers"})):
        assert BoardPage(site).answer(name, {"token": token, **more}).keys() <= {"error", "about"}
    seen = str(shown(site)) + str(ask(BoardPage(site), "welcome", token=""))
    assert not any(private in seen for private in ("my secret", "987654321", site.board.token))
    assert shown(site, site.board.token)["entries"][0]["reason"] == "my secret"


def test_a_cleared_board_is_empty_and_a_review_does_not_refill_it(site, tmp_path):
    take_step(site, 1, reason="my secret", step=1)
    ask(BoardPage(site), "clear", token=site.board.token)
    take_step(site, 1, step=1, again=True)
    assert shown(site) is None
    assert b"my secret" not in (tmp_path / "board.sqlite").read_bytes()


@pytest.mark.parametrize("bound", ["MAX_ENTRIES_PER_STEP", "MAX_ENTRIES"])
def test_a_full_board_says_so_and_the_lesson_goes_on(site, bound, monkeypatch):
    monkeypatch.setattr(board_module, bound, 2)
    answers = [take_step(site, student, step=1)[1] for student in range(3)]
    assert ["full" in answer.get("error", "") for answer in answers] == [False, False, True]
    assert len(shown(site)["entries"]) == 2


def test_what_students_type_stays_text_in_the_export(site):
    typed = ["=1+1", " @SUM(A1)", "-2\n=3", 'a";=4', "naïve, 好"]
    for student, reason in enumerate(typed):
        take_step(site, student, reason=reason, step=1)
    reasons = [row["reason"] for row in exported(site, "answers")]
    assert set(reasons) == {"'=1+1", "'@SUM(A1)", "'-2 =3", 'a";=4', "naïve, 好"}


def test_a_format_1_board_opens_whole(tmp_path):
    stored = Path(__file__).parent / "stored" / "board-format-1.sqlite"
    site = Site(board=Board(Path(shutil.copy(stored, tmp_path))))
    answers = exported(site, "answers")
    assert [(row["step"], row["student"], row["reason"]) for row in answers] == [
        ("Learners beside non-learners", "1", "too few"),
        ("The hill", "1", ""),
        ("The hill", "2", "a guess"),
    ]
    assert answers[0]["outcome"] == "Close to 20."
    assert len(exported(site, "curves")) == 2 * 51
    assert len(shown(site)["entries"]) == 2


@pytest.mark.parametrize("kind", ["text", "other database", "newer board"])
def test_a_file_that_is_no_board_is_refused_and_left_alone(kind, tmp_path):
    file = tmp_path / "file"
    if kind == "text":
        file.write_text("My thesis")
    elif kind == "other database":
        sqlite3.connect(file).executescript("CREATE TABLE marks (mark)")
    else:
        Board(file).database.execute("PRAGMA user_version = 3")
    before = file.read_bytes()
    with pytest.raises(InputError, match="cannot serve as the class board"):
        Board(file)
    assert file.read_bytes() == before
