"""What a keyboard and a screen reader need, and axe-core cannot see.

Orca says a status only when its text changes in place, and an alert only when it is a new element.
It says nothing when a button gets a new name.
"""

import re
from functools import partial

from playwright.sync_api import expect

from tests.server.classroom.helpers import HILL, RUN
from tests.server.classroom.test_browser_class import go, join, set_hash, teach
from tests.server.pages import button, go_to_end, predict
from tests.server.question.test_browser_question import ask_about_trials
from tests.server.students import hand_in, take_step
from tests.server.test_accessibility import NARROW, first_step

SMALL_RUN = "seed=1&population_size=20&generations=5"
LISTEN = """() => {
    window.said = [];
    new MutationObserver(changes => {
        const added = changes.flatMap(change => [...change.addedNodes]);
        for (const { target } of changes) {
            const status = (target.closest ? target : target.parentNode)?.closest("[role=status]");
            if (status && !added.some(node => node.contains(status))) said.push(status.textContent);
        }
    }).observe(document.body, { subtree: true, childList: true, characterData: true });
}"""


def listen(page):
    """From now on, `expect_said` knows each status that changes without being moved or replaced."""
    page.evaluate(LISTEN)


def expect_said(page, text):
    page.wait_for_function("text => said.some(each => each.includes(text))", arg=text)


def test_settings_and_sharing_on_watch(classroom, visit):
    page = visit(f"{classroom.address}/?{SMALL_RUN}")
    listen(page)
    button(page, "Settings").press("Enter")
    box = page.get_by_role("textbox", name="mutation rate")
    expect(page.get_by_label("mutation rate, slider")).to_have_attribute("step", "0.01")
    box.fill("abc")
    box.press("Enter")
    expect(box).to_have_accessible_description(re.compile("not 'abc'"))
    first_alert = page.get_by_role("alert").element_handle()
    box.fill("xyz")
    box.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("xyz")
    assert not first_alert.evaluate("alert => alert.isConnected")
    button(page, "Dismiss").press("Enter")
    expect(button(page, "Hill")).to_be_focused()

    button(page, "Slow motion").press("Enter")
    first_beat = page.locator(".slow-motion [role=status]").inner_text()
    expect(button(page, "Next")).to_have_accessible_description(first_beat)
    button(page, "Share").press("Enter")
    page.keyboard.press("Enter")
    expect_said(page, "Link that replays it is on the clipboard")
    expect(page.get_by_role("button", name="Copied")).to_be_focused()


def test_a_sweep_keeps_the_focus_and_says_when_it_ends(server, visit):
    page = visit(f"{server.address}/sweep")
    expect(page.get_by_role("heading", name="Sweep")).to_be_focused()
    parameter = page.get_by_label("Vary parameter 1")
    parameter.press("ArrowDown")
    expect(parameter).not_to_have_value("learner")
    expect(parameter).to_be_focused()
    button(page, "Run the sweep").press("Enter")
    expect(page.get_by_role("alert")).to_be_visible()
    expect(button(page, "Run the sweep")).to_be_focused()
    expect(page).to_have_title("Sweep · Baldwin Lab")

    listen(page)
    parameter.select_option("generations")
    page.get_by_label("Values of generations").fill("2, 3")
    page.get_by_label("Runs of each").fill("2")
    button(page, "Run the sweep").press("Enter")
    expect_said(page, "The sweep is running")
    expect(page.locator(".sweep-result")).to_be_visible(timeout=120_000)
    expect_said(page, "A result is shown")


def test_a_question_says_when_its_runs_are_done(classroom, visit):
    page = visit(f"{classroom.address}/lessons#question")
    listen(page)
    ask_about_trials(page)
    expect_said(page, "The runs are done")


def test_a_student_is_told_where_they_are_and_what_happened(classroom, visit):
    page = join(visit, classroom, 1, first_step("guess"), viewport=NARROW)
    listen(page)
    expect(page).to_have_title(f"{first_step('guess')} · Lessons · Baldwin Lab")
    predict(page)
    expect(button(page, "Guess")).to_be_focused()
    switch = page.locator(".switches button:enabled").first
    switch.press("Space")
    expect(switch).to_have_attribute("aria-pressed", "true")
    button(page, "Guess").press("Enter")
    expect_said(page, "Trial 1: no")
    page.get_by_role("button", name="Toss coins").press("Enter")
    expect(button(page, "Read why")).to_be_focused()

    go(page, first_step("run"))
    predict(page)
    go_to_end(page)
    button(page, "Read why").click()
    expect_said(page, "The explanation is under the question")

    go(page, first_step("check"))
    predict(page)
    expect(page.locator(".outcome h2")).to_be_focused()
    expect_said(page, "correct. The explanation")

    set_hash(page, "")
    button(page, "Start over").press("Enter")
    expect(page.get_by_role("alertdialog")).to_have_accessible_description(
        re.compile("a new student")
    )
    page.keyboard.press("Escape")
    expect(button(page, "Start over")).to_be_focused()


def test_the_board_can_be_paused(classroom, visit):
    board, other_board = teach(visit, classroom), teach(visit, classroom)
    board.get_by_label("Pause this board").check()
    title = first_step("hill")
    predict(join(visit, classroom, 2, title))
    expect(other_board.get_by_label("Step shown")).to_contain_text(title)
    board.wait_for_timeout(1500)  # longer than between two updates
    assert title not in board.locator("body").inner_text()
    board.get_by_label("Pause this board").uncheck()
    expect(board.get_by_label("Step shown")).to_contain_text(title)


def test_a_paused_board_keeps_its_step_and_obeys_the_teachers_switches(small, visit):
    small.call(lambda: take_step(small.site, HILL, 1))
    board, other_board = teach(visit, small), teach(visit, small)
    expect(board.get_by_role("columnheader", name="Happened")).to_be_visible()
    board.get_by_label("Pause this board").check()
    for student in (2, 3):
        small.call(partial(hand_in, small.site, RUN, student))
    expect(other_board.get_by_role("heading", level=1)).to_have_text(RUN.question)
    other_board.get_by_label("Hide outcomes for now").check()
    expect(board.get_by_role("columnheader", name="Happened")).to_have_count(0)
    expect(board.get_by_role("heading", level=1)).to_have_text(HILL.question)
    board.get_by_label("Pause this board").uncheck()
    expect(board.get_by_role("heading", level=1)).to_have_text(RUN.question)


def test_a_steps_controls_stay_in_reach_at_a_high_zoom_and_in_a_large_font(classroom, visit):
    page = join(visit, classroom, 3, "Life on a map")
    page.set_viewport_size({"width": 320, "height": 256})
    predict(page)
    expect(button(page, "Play")).to_be_focused()
    expect(button(page, "Play")).to_be_in_viewport(ratio=0.9)
    button(page, "More").click()
    page.get_by_role("slider", name="Agents of A").focus()
    expect(button(page, "Play")).not_to_be_in_viewport()  # so that it covers no agent

    page.set_viewport_size({"width": 375, "height": 667})
    browser = page.context.new_cdp_session(page)
    browser.send("Page.setFontSizes", {"fontSizes": {"standard": 32}})
    slider = page.get_by_role("slider", name="Generation", exact=True).bounding_box()
    assert slider["x"] + slider["width"] <= 375


def test_a_full_lab_reloads_only_when_there_is_room(small, visit):
    visit.expect_errors("503", "/lessons")
    small.tabs.most = 0
    page = visit("about:blank")
    page.clock.install()
    page.goto(small.join)
    page.evaluate("window.isSamePage = true")
    with page.expect_response(lambda response: response.status == 503) as refusal:
        page.clock.fast_forward(15_000)
    assert refusal.value.request.resource_type == "fetch"
    assert page.evaluate("window.isSamePage")
    small.tabs.most = 3
    page.clock.fast_forward(15_000)
    expect(page.get_by_role("heading", name="1. The needle")).to_be_visible()


def test_pressed_buttons_differ_in_a_high_contrast_theme(classroom, visit):
    page = visit(f"{classroom.address}/?{SMALL_RUN}", forced_colors="active")
    background = "each => getComputedStyle(each).backgroundColor"
    assert button(page, "Hill").evaluate(background) != button(page, "Map").evaluate(background)
