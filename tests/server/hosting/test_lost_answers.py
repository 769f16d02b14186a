"""A law: lose any answer of the server's, and the page ends as it would have.

Each visit is made twice: on a sound connection, and on one that loses messages at seeded random.
"""

import random

import pytest
from playwright.sync_api import expect

from baldwin_lab.server.classroom.site import Site
from baldwin_lab.server.lessons.page import LessonPage
from tests.server.classroom.helpers import HILL
from tests.server.classroom.test_browser_class import CURRENT_WORK, join, teach
from tests.server.harness import ask, wait_until
from tests.server.pages import button, download, go_to_end, predict, wait_for_pictures
from tests.server.question.test_browser_question import ask_about_trials
from tests.server.students import LESSONS, STEPS, hand_in

ONE_OF_EACH_KIND = {step.activity: step for step in reversed(STEPS.values())}
ONE_OF_EACH_KIND["dealt"] = next(step for step in STEPS.values() if step.deal)

# `fates` says what becomes of each request in turn. An outcome or a figure is always lost once.
LOSSY_SOCKET = """fates => {
    const seen = new Set();
    window.losses = 0;
    const lose = (socket) => { window.losses += 1; socket.close(); };
    window.WebSocket = class extends WebSocket {
        constructor(address) {
            super(address);
            this.addEventListener("message", (event) => {
                if (address.includes("jupyter") && !event.data.includes('"reply"')) return;
                const isResult = this.fate && /"outcome":[{]|figure.?":/.test(event.data);
                if (this.fate !== "answer lost" && !isResult) return;
                event.stopImmediatePropagation();
                lose(this);
            });
        }
        send(text) {
            const [, id] = text.match(/"id":"(.*?)","name"/) ?? [];
            if (!id) return super.send(text);
            this.fate = seen.has(id) ? null : fates[seen.size] ?? "sound";
            seen.add(id);
            if (this.fate === "request lost") lose(this);
            else super.send(text);
        }
    };
    const wait = setTimeout; // reconnect at once, to keep the test short
    window.setTimeout = (call, ms, ...more) => wait(call, ms === 500 ? 0 : ms, ...more);
}"""


def make_lossy(page, seed, requests):
    fates = random.Random(seed).choices(
        ["answer lost", "request lost", "sound"], [3, 1, 2], k=requests
    )
    page.add_init_script(f"({LOSSY_SOCKET})({fates})")
    page.reload()


def assert_law(open_page, use, seed, requests=50):
    """`use` acts on a page, and gives all that it ends with."""
    endings = []
    for is_lossy in (False, True):
        page = open_page()
        if is_lossy:
            make_lossy(page, seed, requests)
        endings.append(use(page))
        expect(page.get_by_role("alert")).to_have_count(0)
        assert not is_lossy or page.evaluate("losses") > 0
        page.goto("about:blank")
    assert endings[0] == endings[1]


def finish_activity(page, step):
    if step.activity == "guess":
        button(page, "Guess").click()
        button(page, "Toss coins for the remaining trials").click()
    elif step.activity == "family":
        page.locator(".run-world canvas").first.click(position={"x": 3, "y": 3})
        button(page, "Follow a child").click()
    elif step.activity == "slow_motion":
        button(page, "Slow motion").click()
        page.get_by_role("button", name="Chosen as parents").click()
        button(page, "Finish").click()
    elif step.plays_model:
        go_to_end(page)


@pytest.mark.parametrize("kind", ONE_OF_EACH_KIND)
def test_a_step_of_a_lesson(small, visit, kind):
    step, board = ONE_OF_EACH_KIND[kind], small.site.board

    def open_page():
        small.start_new_class()
        return join(visit, small, 1, step.title)

    def use(page):
        predict(page, choice=1, reason="why not")
        finish_activity(page, step)
        expect(page.locator(".outcome")).to_be_visible()
        wait_until(lambda: [each for each in entries() if each["finished"]])
        wait_for_pictures(page)
        work = page.evaluate(f"JSON.parse(localStorage.getItem({CURRENT_WORK}))")
        on_board = [entry | {"number": None} for entry in entries()]
        return (
            page.locator(".lesson-step").inner_text(),
            work["notes"][step.key]["outcome"],
            on_board,
        )

    def entries():
        return small.call(lambda: board.entries(board.identity, step.key))

    assert_law(open_page, use, seed=kind)


def test_a_question_of_ones_own(small, visit, monkeypatch):
    monkeypatch.setattr("baldwin_lab.server.question.commands.draw_seed", lambda: 1)

    def use(page):
        ask_about_trials(page)
        expect(page.locator(".replay img")).to_have_count(1)
        return page.locator(".question-report").inner_text()

    assert_law(lambda: visit(f"{small.address}/lessons#question"), use, seed=1)


def test_watch_where_doing_a_command_twice_would_change_the_run(small, visit):
    def use(page):
        generation = page.locator(".generation")
        for name in ("Step", "Step", "Change the world", "Step", "Step"):
            before = generation.inner_text()
            button(page, name).click()
            expect(generation).not_to_have_text(before, use_inner_text=True)
        wait_for_pictures(page)
        return page.url, page.locator(".run-view").inner_text()

    link = "preset=le2018&seed=1&population_size=20&generations=12"
    assert_law(lambda: visit(f"{small.address}/?{link}"), use, seed=1)


def test_the_board(small, visit):
    def open_page():
        small.start_new_class()
        small.call(lambda: hand_in(small.site, HILL, 1))
        page = teach(visit, small)
        expect(button(page, "Export answers")).to_be_visible()
        return page

    def use(page):
        board = small.site.board
        before = len(small.call(board.classes))
        page.get_by_label("Hold the class").check()
        wait_until(lambda: small.call(board.switches)["holds"])
        small.call(lambda: hand_in(small.site, HILL, 2))
        expect(page.locator(".count")).to_contain_text("1 waiting")
        page.get_by_label("Hold the class").uncheck()
        expect(page.locator(".count")).to_contain_text("0 finished")
        shown = page.locator("main").inner_text()
        button(page, "Start a new class").click()
        expect(page.get_by_text("Waiting for the first prediction")).to_be_visible()
        return shown, len(small.call(board.classes)) - before

    assert_law(open_page, use, seed=1)


def test_a_sweep_which_goes_through_solara(server, visit):
    def use(page):
        page.get_by_label("Runs of each").fill("1")
        page.get_by_label("Seed").fill("1")
        button(page, "Run the sweep").click()
        expect(page.locator("main img")).to_be_visible(timeout=120_000)
        return download(page, "Outcomes (CSV)")

    assert_law(lambda: visit(f"{server.address}/sweep"), use, seed=1, requests=3)


@pytest.mark.parametrize("kind", ONE_OF_EACH_KIND)
def test_resend_gives_the_outcome_once_there_is_one(kind):
    step, page = ONE_OF_EACH_KIND[kind], LessonPage(Site(lessons=LESSONS))
    ask(page, "enter", key=step.key, student=1)
    assert "outcome" not in ask(page, "resend")
    answer = ask(page, "predict")
    while "outcome" not in answer:
        if kind == "guess":
            answer = ask(page, "guess", guesses=[], coins=True)
        elif kind == "family":
            row = int(page.simulation.latest[0].lives.fitness.argmax())
            answer = ask(page, "follow_child", population=0, generation=0, row=row)
        else:
            answer = ask(page, "advance", generations=1000)
    assert ask(page, "resend")["outcome"] == answer["outcome"]
    assert "outcome" not in ask(page, "enter", key=step.key, student=2) | ask(page, "resend")


def test_a_message_too_long_for_the_server_is_refused_and_not_sent_for_ever(small, visit):
    page = join(visit, small, 1, HILL.title)
    ask_page = "text => document.querySelector('.lessons-frame').__vue__.lab.ask(text)"
    assert page.evaluate(ask_page, "é" * 20_000) == {"error": "That is too long to send."}
    predict(page)
    expect(page.locator(".outcome")).to_be_visible()
