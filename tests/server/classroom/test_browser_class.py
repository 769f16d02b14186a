"""The lessons and the class board, in Chromium."""

import csv
import json
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from playwright.sync_api import expect

from baldwin_lab.server.course.contents import step_numbers
from tests.server.classroom.helpers import CHECK
from tests.server.harness import Server, drop_connection
from tests.server.pages import button, download, go_to_end, predict, wait_for_pictures
from tests.server.students import LESSONS, STEPS

STORED = Path(__file__).parents[1] / "stored"
NUMBERS = step_numbers(LESSONS)
CURRENT_WORK = "Object.keys(localStorage).find(name => name.startsWith('baldwin-lab-work-2:'))"
BROKEN_STORAGE = {
    "full": "Storage.prototype.setItem = () => { throw new DOMException('QuotaExceededError'); };",
    "blocked": """
        for (const name of ["localStorage", "sessionStorage"]) {
            Object.defineProperty(window, name, { get() { throw new Error("SecurityError"); } });
        }
    """,
}


@pytest.fixture(scope="module")
def classroom(tmp_path_factory):
    """It starts as the class of format 1 in which the stored answers were given."""
    board = tmp_path_factory.mktemp("class") / "board.sqlite"
    shutil.copy(STORED / "board-format-1-of-saved-answers.sqlite", board)
    with Server(
        "--classroom", "--board", board, "--lesson", STORED / "lesson-format-1.toml"
    ) as running:
        yield running
    assert running.last_words == ""


def join(visit, classroom, seed, title, **options):
    """A student at the step with this title. Their seed is fixed, so that the test is."""
    page = visit(f"{classroom.address}/lessons", **options)
    expect(page.get_by_role("heading", name="1. The needle")).to_be_visible()
    page.evaluate(
        f"""seed => {{
            const work = JSON.parse(localStorage.getItem({CURRENT_WORK}));
            localStorage.setItem({CURRENT_WORK}, JSON.stringify({{ ...work, seed }}));
            dispatchEvent(new Event("storage"));
        }}""",
        seed,
    )
    go(page, title)
    return page


def set_hash(page, text):
    page.evaluate("text => { location.hash = text; }", text)


def go(page, title):
    set_hash(page, NUMBERS[STEPS[title].key])
    expect(page.locator("h1")).to_have_text(title)


def with_storage(server, items):
    items = [{"name": name, "value": json.dumps(value)} for name, value in items.items()]
    return {"origins": [{"origin": server.address, "localStorage": items}]}


def stored(name):
    return json.loads((STORED / name).read_text(encoding="utf-8"))


def open_earlier_work(page, code, place=0):
    page.locator(".your-work details").evaluate("details => { details.open = true; }")
    button(page, "Open").nth(place).click()
    page.get_by_label("The code of that class").fill(code)
    button(page, "Open with this code").click()


def printed_answers(page):
    set_hash(page, "")
    button(page, "Print my answers").click()
    return page.locator(".my-answers article")


def teach(visit, classroom):
    page = visit(f"{classroom.address}/board#teacher={classroom.token}", joined=False)
    page.on("dialog", lambda dialog: dialog.accept())
    return page


def start_class(teacher):
    code = teacher.locator(".address .code")
    expect(code).not_to_be_empty()
    before = code.inner_text()
    button(teacher, "Start a new class").click()
    expect(code).not_to_have_text(before)


def test_answers_saved_in_format_1_open_whole_and_only_in_their_own_class(classroom, visit):
    items = {"baldwin-lab-progress-1": stored("saved-answers-format-1.json")}
    browser = with_storage(classroom, items)
    page = visit(classroom.join, joined=False, storage_state=browser)
    expect(page.get_by_role("heading", name="A short life")).to_be_visible()
    expect(page.locator(".generation")).to_contain_text(re.compile(r"\b3\s+of"))
    expect(page.locator(".reason")).to_contain_text("because")
    answers = printed_answers(page)
    expect(answers).to_have_count(19)
    expect(answers.filter(has_text="not finished")).to_have_count(1)
    expect(answers.filter(has_text=re.compile(r"Choice \d"))).to_have_count(0)
    go(page, "Born nearly right")
    expect(page.locator(".outcome")).to_contain_text("Trials spent:")  # the words of today
    go(page, "Now the target moves")  # its choices have been reworded
    expect(page.get_by_role("radio").nth(1)).to_be_checked()
    expect(page.locator(".outcome")).to_contain_text("In most runs they drive")

    teacher, code = teach(visit, classroom), classroom.code
    assert download(teacher, "Export answers").decode().count("\r\n") == 1 + 19
    start_class(teacher)
    late = visit(classroom.join, joined=False, storage_state=browser)
    expect(late.get_by_text("steps done").first).to_contain_text("0 of")
    open_earlier_work(late, code)
    button(late, "Start: Fewer guesses").click()
    go_to_end(late)
    expect(late.locator(".outcome")).to_be_visible()
    assert download(teacher, "Export answers").decode().count("\r\n") == 1


def test_answers_saved_in_format_2_open_whole_even_if_their_step_was_cut(visit, tmp_path):
    board = shutil.copy(STORED / "board-format-2-of-saved-answers.sqlite", tmp_path)
    with closing(sqlite3.connect(board)) as old:
        last_term, current = (code for (code,) in old.execute("SELECT code FROM classes"))
    with Server("--classroom", "--board", board) as server:
        browser = with_storage(server, stored("saved-answers-format-2.json"))
        page = visit(server.join, joined=False, storage_state=browser)
        expect(page.locator("h1")).to_have_text("Learners beside non-learners")
        expect(page.locator(".generation")).to_contain_text(re.compile(r"\b7\s+of"))
        answers = printed_answers(page)
        expect(answers).to_have_count(4)
        cut = answers.filter(has_text="A world that will not hold still")
        expect(cut).to_contain_text(re.compile(r"it keeps up.*0\.626", re.DOTALL))
        expect(answers.filter(has_text="plasticity = 0.1")).to_have_count(1)
        for code, reason in ((last_term, "last term"), (current, "the first at this computer")):
            set_hash(page, "")
            listed = page.locator(".your-work .earlier")
            expect(listed).to_have_count(2)
            place = [code[:2] in text for text in listed.all_text_contents()].index(True)
            open_earlier_work(page, code, place)
            expect(printed_answers(page)).to_contain_text(reason)
            button(page, "Back to your current work").click()
        page.close()


def test_a_shared_computer_shows_the_next_class_nothing_and_can_be_erased(classroom, visit):
    teacher = teach(visit, classroom)
    page = join(visit, classroom, 5, "The hill")
    predict(page, reason="my secret")
    expect(teacher.locator(".count")).to_contain_text("1 finished")
    code, address = classroom.code, page.url
    page.goto("about:blank")
    start_class(teacher)

    page.goto(f"{classroom.join}#{address.partition('#')[2]}")
    expect(button(page, "Start: The needle")).to_be_visible()
    open_earlier_work(page, classroom.code)
    expect(page.get_by_role("alert")).to_have_text("That is not its code.")
    expect(page.locator(".earlier")).to_contain_text(re.compile(r"Class .* of 20\d\d-"))
    assert code not in page.content()
    open_earlier_work(page, code.lower())
    go(page, "The hill")
    page.reload()
    expect(page.get_by_text("This is earlier work")).to_be_visible()
    expect(page.locator(".reason")).to_contain_text("my secret")

    set_hash(page, "")
    button(page, "Erase my work from this computer").dblclick()
    assert "my secret" in page.evaluate("JSON.stringify(localStorage)")
    button(page, "Yes, erase").click()
    expect(page.get_by_text("earlier work")).to_have_count(0)
    assert "my secret" not in page.evaluate("JSON.stringify([localStorage, sessionStorage])")


def test_a_browser_whose_storage_was_emptied_is_still_one_student(classroom, visit):
    teacher = teach(visit, classroom)
    start_class(teacher)
    page = join(visit, classroom, 7, "The hill")
    predict(page, choice=1, reason="last week")
    expect(teacher.locator(".count")).to_contain_text("1 finished")
    page.evaluate("localStorage.clear()")
    page.reload()
    expect(page.locator(".reason")).to_contain_text("last week")
    go(page, "Let evolution try")
    predict(page)
    expect(teacher.locator(".step-results")).to_contain_text("Let evolution try")
    rows = csv.DictReader(download(teacher, "Export answers").decode("utf-8-sig").splitlines())
    first, second = (row["student"] for row in rows)
    assert first == second

    set_hash(page, "")
    button(page, "Erase my work from this computer").click()
    button(page, "Yes, erase").click()
    go(page, "The hill")
    page.evaluate("localStorage.clear()")
    page.reload()
    expect(button(page, "Lock in my prediction")).to_be_visible()


@pytest.mark.parametrize("fault", BROKEN_STORAGE)
def test_a_class_works_without_storage(classroom, visit, fault):
    teacher = teach(visit, classroom)
    start_class(teacher)
    page = visit(f"{classroom.address}/lessons")
    page.add_init_script(BROKEN_STORAGE[fault])
    page.reload()
    expect(page.get_by_text("a reload will forget")).to_be_visible()
    go(page, "The hill")
    predict(page)
    expect(teacher.locator(".count")).to_contain_text("1 predicted · 1 finished")


def test_my_answers_print_with_name_reason_and_result_and_no_controls(classroom, visit):
    page = join(visit, classroom, 6, "Learners beside non-learners")
    predict(page, choice=1, reason="<b>a hill</b>")
    go_to_end(page)
    numbers = page.locator(".outcome > div:not(.unusual) p").first.inner_text()
    answers = printed_answers(page)
    page.get_by_label("Your name").fill("Zoë 好")
    page.reload()
    page.emulate_media(media="print")
    expect(page.locator(".name")).to_have_text("Zoë 好")
    choices = STEPS["Learners beside non-learners"].choice
    for text in ("2.3", choices[1].text, "<b>a hill</b>", choices[2].text, numbers):
        expect(answers).to_contain_text(text)
    expect(page.get_by_role("button")).to_have_count(0)
    assert "Zoë".encode() not in classroom.board.read_bytes()


def test_a_double_click_on_a_small_screen_locks_the_prediction_and_no_more(classroom, visit):
    page = join(visit, classroom, 12, "Find it yourself", viewport={"width": 375, "height": 667})
    page.get_by_role("radio").last.check()
    button(page, "Lock in my prediction").dblclick()
    expect(page.get_by_text("Trials spent: 0")).to_be_visible()
    assert page.evaluate("getSelection().toString()") == ""
    button(page, "Toss coins for the remaining trials").click()
    expect(page.get_by_text("The game is over.")).to_be_visible()


def test_a_reload_keeps_the_card_that_the_explanation_is_about(classroom, visit):
    page = join(visit, classroom, 1, "One agent and its child")
    predict(page)
    card = page.locator(".life-card h2")
    for generation in (0, 1):
        wait_for_pictures(page)
        page.locator(".run-world canvas").first.click(position={"x": 3, "y": 3})
        expect(page.locator(".life-card")).not_to_contain_text(f"generation {generation - 1} had")
        parent = card.inner_text()
        page.reload()
        expect(card).to_have_text(parent)
        button(page, "Follow a child").click()
        expect(card).to_contain_text(f"generation {generation + 1}")
        if generation == 0:
            first_child = card.inner_text().lower()
        expect(page.locator(".outcome")).to_contain_text(first_child)  # the first result stands
    child = card.inner_text()
    page.reload()
    expect(card).to_have_text(child)


def test_reloads_and_second_tabs_lose_no_guess_and_no_place(classroom, visit):
    first = join(visit, classroom, 2, "Find it yourself")
    second = first.context.new_page()
    second.goto(first.url)
    second.get_by_role("radio").nth(0).check()
    predict(first, choice=2)
    expect(second.get_by_role("radio").nth(2)).to_be_checked()
    second.close()
    for spent in (1, 2, 3):
        button(first, "Guess").click()
        expect(first.locator(".needle-game")).to_contain_text(f"Trials spent: {spent} of")
        if spent == 1:
            first.reload()
        else:
            button(first, "Skip").click()
            first.go_back()

    button(first, "Skip").dblclick()
    expect(first.locator("h1")).to_have_text("Let evolution try")

    go(first, "Will the last ? go?")
    predict(first)
    first.get_by_role("slider", name="Generation").fill("254")
    expect(first.locator(".generation")).to_contain_text("Generation 254 of")
    first.reload()
    expect(first.locator(".generation")).to_contain_text(re.compile("Generation [1-9]"))
    first.reload()
    expect(first.locator(".generation")).to_contain_text("Generation 254 of")


def test_answers_reach_the_board_after_a_dropped_connection_or_a_busy_file(classroom, visit):
    teacher = teach(visit, classroom)
    teacher.get_by_label("Hide outcomes for now").check()
    start_class(teacher)
    page = join(visit, classroom, 3, "Let evolution try")
    page.get_by_role("radio").nth(0).check()
    drop_connection(page)
    button(page, "Lock in my prediction").click()
    expect(teacher.locator(".count")).to_have_text("1 predicted · 0 finished")
    with closing(sqlite3.connect(classroom.board)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM entries").fetchall()
        go_to_end(page)
        expect(page.get_by_text("is not on the class board yet")).to_be_visible()
        expect(teacher.get_by_role("alert")).to_contain_text("another program has it open")
        page.get_by_text("All lessons").click()
    expect(teacher.locator(".count")).to_have_text("1 predicted · 1 finished")
    for each in (page, teacher):
        expect(each.get_by_role("alert")).to_have_count(0)
    assert "saving answers again" in classroom.take_complaints()
    teacher.get_by_label("Hide outcomes for now").uncheck()
    expect(teacher.locator(".count")).to_contain_text("predicted what happened")


def test_the_board_shows_only_what_the_teacher_asks_for(classroom, visit):
    teacher = visit(f"{classroom.address}/board")
    teacher.on("dialog", lambda dialog: dialog.accept())
    expect(teacher.get_by_alt_text("QR code")).to_be_visible()
    assert teacher.locator("button:has-text('Clear'), button:has-text('Export')").count() == 0
    expect(teacher.get_by_text("Are you the teacher?")).to_be_visible()
    visit.expect_errors("403", "/join")
    set_hash(teacher, "teacher=wrong")
    expect(teacher.get_by_role("alert")).to_be_in_viewport(ratio=1)
    set_hash(teacher, f"teacher={classroom.token}")
    expect(button(teacher, "Export answers")).to_be_visible()
    start_class(teacher)
    assert classroom.token not in teacher.url
    with closing(teacher.context.new_page()) as new_tab:
        new_tab.goto(teacher.url)
        expect(button(new_tab, "Export answers")).to_be_visible()

    typed = "=<img src=x onerror=alert(1)> {{ 7 * 7 }}"
    student = join(visit, classroom, 11, "Learners beside non-learners")
    predict(student, reason=typed)
    go_to_end(student)
    expect(teacher.get_by_role("img", name="B · Non-learners: mean of 1 run")).to_be_visible()
    teacher.get_by_text("Students’ reasons").click()
    expect(teacher.locator("bdi")).to_have_text(typed)
    assert download(teacher, "Export answers").decode().count(f'"\'{typed}"') == 1

    go(student, "How much should be left to learning?")
    expect(student.get_by_text("Your value: plasticity = 0.1")).to_be_visible()
    predict(student, reason="unread")
    go_to_end(student)
    expect(teacher.locator(".dot-plot circle")).to_have_count(1)
    expect(teacher.locator("bdi")).to_have_count(0)
    teacher.get_by_text("Students’ reasons").click()
    teacher.get_by_role("button", name="Remove", exact=True).click()
    expect(teacher.locator("h1")).to_contain_text("the learners' mean fitness")

    code = classroom.code
    button(teacher, "Clear the board").click()
    expect(teacher.get_by_text("Waiting for the first prediction")).to_be_visible()
    assert classroom.code != code


def test_deleting_an_earlier_class_in_two_tabs_spares_the_current_one(classroom, visit):
    first, second = teach(visit, classroom), teach(visit, classroom)
    start_class(first)
    earlier = classroom.code
    start_class(first)
    current, questions = classroom.code, []
    first.on("dialog", lambda dialog: questions.append(dialog.message))
    for tab in (first, second):
        expect(tab.locator(".address .code")).to_have_text(current)
        tab.get_by_label("Class shown").select_option(index=1)
        expect(button(tab, "Delete this class")).to_be_visible()
    button(first, "Delete this class").click()
    expect(second.get_by_text("This class has been deleted")).to_be_visible()
    expect(second.get_by_role("button", name=re.compile("Delete|Clear|Export"))).to_have_count(0)
    assert earlier in questions[0] and "0 answers" in questions[0]
    assert classroom.code == current
    expect(second.locator("#lab-class option:checked")).to_have_text("A deleted class")
    button(second, "Show the current class").click()
    expect(button(second, "Clear the board")).to_be_visible()
    expect(second.locator("#lab-class option").nth(1)).to_contain_text(re.compile(r"\d student"))
    start_class(first)
    assert "print their answers first" in questions[1]


def test_the_teacher_holds_a_check_and_a_run_and_is_not_counted(classroom, visit):
    teacher = teach(visit, classroom)
    start_class(teacher)
    hold = teacher.get_by_label("Hold the class")
    hold.check()
    wrong = (CHECK.outcome(None) + 1) % len(CHECK.choice)
    phone = join(visit, classroom, 21, CHECK.title, viewport={"width": 375, "height": 667})
    predict(phone, choice=wrong)
    expect(phone.get_by_text("Wait for your teacher").first).to_be_in_viewport()
    with closing(teacher.context.new_page()) as demonstration:
        demonstration.goto(f"{classroom.address}/lessons#{NUMBERS[CHECK.key]}")
        predict(demonstration)
        expect(demonstration.locator(".outcome")).to_be_visible()
    expect(teacher.locator(".count")).to_have_text("1 answered · 1 waiting for the teacher")
    expect(teacher.locator(".correct, .check-results")).to_have_count(0)
    hold.uncheck()
    expect(phone.locator(".outcome")).to_contain_text("Not correct")
    expect(teacher.locator(".misconception")).to_contain_text(CHECK.choice[wrong].text)
    expect(teacher.locator(".count")).to_have_text("1 answered · 0 correct")

    hold.check()
    go(phone, "Let evolution try")
    predict(phone)
    phone.reload()
    expect(phone.locator(".next-move")).to_contain_text("Wait for your teacher")
    expect(button(phone, "Play")).to_be_disabled()
    hold.uncheck()
    go_to_end(phone)
    expect(teacher.locator(".count")).to_contain_text("1 predicted · 1 finished")


def test_a_check_that_was_left_while_held_is_marked_on_the_sheet_afterwards(classroom, visit):
    teacher = teach(visit, classroom)
    start_class(teacher)
    hold = teacher.get_by_label("Hold the class")
    hold.check()
    student = join(visit, classroom, 22, CHECK.title)
    predict(student, choice=CHECK.outcome(None))
    expect(teacher.locator(".count")).to_contain_text("1 waiting")
    student.get_by_role("button", name="All lessons").click()
    button(student, "Print my answers").click()
    expect(student.locator(".my-answers")).to_contain_text("I have not finished this step.")
    student.get_by_role("button", name="All lessons").click()
    hold.uncheck()
    expect(teacher.locator(".count")).to_have_text("1 answered · 1 correct")
    button(student, "Print my answers").click()
    expect(student.locator(".my-answers")).to_contain_text("correct the first time: 1 of 1")
