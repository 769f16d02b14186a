"""The lessons and the class board, in Chromium."""

from playwright.sync_api import expect

from baldwin_lab.model.plugins import OwnCode
from baldwin_lab.server.lessons.reading import read_lessons
from tests.server.pages import button, download, pixels, play_fast

LESSONS = read_lessons([], OwnCode())


def join(visit, classroom, seed):
    """A student whose seed is fixed, so that the test is."""
    page = visit(f"{classroom.address}/lessons")
    expect(page.get_by_role("heading", name="1. The needle")).to_be_visible()
    stored = f'{{"seed": {seed}, "place": null, "notes": {{}}}}'
    page.evaluate("text => localStorage.setItem('baldwin-lab-progress-1', text)", stored)
    page.reload()
    return page


def predict(page, choice=0, reason=""):
    page.get_by_role("radio").nth(choice).check()
    page.get_by_placeholder("Why?").fill(reason)
    button(page, "Lock in my prediction").click()


def test_a_student_takes_every_lesson(classroom, visit):
    page = join(visit, classroom, seed=1)
    for lesson in LESSONS:
        button(page, f"Start: {lesson.title}").click()
        for step in lesson.step:
            expect(page.get_by_role("heading", name=step.title, exact=True)).to_be_visible()
            predict(page)
            if step.activity == "run":
                play_fast(page)
            elif step.activity == "guess":
                button(page, "Toss coins for the remaining trials").click()
            elif step.activity == "family":
                page.locator(".agent-grid canvas").click(position={"x": 3, "y": 3})
                button(page, "Follow a child").click()
            else:
                expect(page.locator(".activity canvas, .activity svg").first).to_be_visible()
            expect(page.locator(".outcome")).to_contain_text("predicted", timeout=120_000)
            expect(page.locator(".outcome")).not_to_contain_text("{")
            button(page, "Finish the lesson" if step is lesson.step[-1] else "Next step").click()
        expect(button(page, f"Review: {lesson.title}")).to_be_visible()


def test_each_student_gets_a_seed_and_a_reload_keeps_their_place(classroom, visit):
    pictures = []
    for _ in range(2):
        page = visit(f"{classroom.address}/lessons")
        button(page, "Start: Copy wisely").click()
        expect(button(page, "Play")).to_be_disabled()
        predict(page, choice=1)
        expect(button(page, "Play")).to_be_focused()
        for _ in range(3):
            button(page, "Step").click()
        expect(page.locator(".generation")).to_contain_text("Generation 3 ")
        pictures.append(pixels(page.locator(".agent-grid canvas")))
    assert pictures[0] != pictures[1]
    page.reload()
    expect(page.locator(".generation")).to_contain_text("Generation 3 ")
    expect(page.get_by_role("radio").nth(1)).to_be_checked()
    assert pixels(page.locator(".agent-grid canvas")) == pictures[1]


def test_a_second_tab_follows_the_first_prediction_and_a_finished_game_is_kept(classroom, visit):
    first = join(visit, classroom, seed=2)
    button(first, "Start: The needle").click()
    second = first.context.new_page()
    second.set_viewport_size({"width": 360, "height": 740})
    second.goto(first.url)
    second.get_by_role("radio").nth(0).check()
    predict(first, choice=2)
    expect(second.get_by_role("radio").nth(2)).to_be_checked()
    button(second, "Toss coins for the remaining trials").click()
    expect(first.locator(".outcome")).to_contain_text("As you predicted")
    second.reload()
    expect(second.locator(".needle-game")).to_contain_text("Trials spent: 1000 of 1000")
    assert second.locator(".lab").evaluate("lab => lab.scrollWidth") == 360


def test_runs_gather_on_the_board_which_only_the_teacher_can_clear(classroom, visit):
    teacher = visit(f"{classroom.address}/board#teacher={classroom.token}")
    teacher.on("dialog", lambda dialog: dialog.accept())
    button(teacher, "Clear the board").click()
    expect(teacher.get_by_text("Waiting for the first prediction")).to_be_visible()
    expect(teacher.get_by_alt_text("QR code")).to_be_visible()
    assert classroom.token not in teacher.url
    typed = "=<img src=x onerror=alert(1)> {{ 7 * 7 }}"
    for seed in (11, 12):
        student = join(visit, classroom, seed)
        button(student, "Start: Fewer guesses").click()
        predict(student, choice=seed - 10, reason=typed)
        play_fast(student)
        expect(student.locator(".outcome")).to_be_visible()

    expect(teacher.locator(".count")).to_contain_text("2 predicted · 2 finished")
    expect(teacher.get_by_role("img", name="mean of 2")).to_be_visible()
    expect(teacher.locator("bdi").first).to_have_text(typed)
    assert download(teacher, "Export answers").decode().count(f'"\'{typed}"') == 2
    student.get_by_role("link", name="Class board").click()
    expect(student.locator(".count")).to_contain_text("2 finished")
    assert student.locator("button:has-text('Clear'), button:has-text('Export'), bdi").count() == 0
