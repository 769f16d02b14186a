"""A SCORM package in an independent player, as students use it."""

import json
from itertools import cycle

import pytest
from playwright.sync_api import expect

from baldwin_lab.model.plugins import OwnCode
from baldwin_lab.server.classroom.site import Site
from baldwin_lab.server.course.answers import outcome, question
from baldwin_lab.server.course.reading import read_lessons
from baldwin_lab.server.course.rehearsal import rehearse
from baldwin_lab.server.homework import page as homework_page
from baldwin_lab.server.homework.description import identity
from baldwin_lab.server.homework.package import scorm_package
from tests.server.harness import ROOT, wait_until
from tests.server.homework.course_site import CourseSite
from tests.server.homework.students import LESSONS, PHONE, STEPS, finish, first, go, sheet
from tests.server.pages import button, go_to_end, predict

WEEK = Site(lessons=read_lessons([], OwnCode(), only="1"))
POINT = 100 / len(WEEK.lessons[0].step)
CHECK = first("check")
RIGHT = STEPS[CHECK].outcome(None)
WRONG = 1 if RIGHT == 0 else 0
STORED = ROOT / "tests" / "server" / "stored"
NO_STORAGE = "Object.defineProperty(window, 'localStorage', { get() { throw new Error(); } });"


def points(count):
    return pytest.approx(count * POINT, abs=0.01)


@pytest.fixture(scope="module")
def package():
    return scorm_package(WEEK, runs=3, seed=1)


@pytest.fixture
def site(package):
    with CourseSite(package) as running:
        yield running


@pytest.fixture
def device(browser, site):
    """Makes a browser, which opens the package for a student and gives its frame.

    The player logs each call that breaks the standard as an error, and that fails the test.
    """
    faults, contexts = [], []

    def note_fault(message):
        if message.type == "error" and not site.refuses:
            faults.append(message.text)

    def new_device(script="", **options):
        context = browser.new_context(**options)
        contexts.append(context)
        context.add_init_script(script)
        context.on("console", note_fault)
        context.on("weberror", lambda error: faults.append(str(error.error)))

        def launch(student):
            tab = context.new_page()
            tab.goto(f"{site.address}/{student}")
            tab.frame("package").locator(".lessons-frame > *").first.wait_for()
            return tab.frame("package")

        return launch

    yield new_device
    for context in contexts:
        context.close()
    assert faults == []


def kill(frame):
    """Closes the tab with no script running, so that the package cannot save or finish."""
    tools = frame.page.context.new_cdp_session(frame.page)
    tools.send("Emulation.setScriptExecutionDisabled", {"value": True})
    frame.page.close()


def test_the_mark_follows_every_answer_and_the_report_has_each_choice_and_reason(site, device):
    page = device(**PHONE)("ann")
    expect(page.locator(".your-mark")).to_contain_text("Łoś, ann")
    expect(page.get_by_role("textbox")).to_have_count(0)
    expect(page.get_by_role("button", name="over")).to_have_count(0)

    go(page, "1.2")
    predict(page, choice=1, reason="少しずつ <b>")
    button(page, "Play").wait_for()
    assert site.mark("ann") == 0
    go_to_end(page)
    expect(page.get_by_text("Not what you predicted.", exact=True)).to_be_visible()
    assert site.mark("ann") == points(1)
    finish(page, CHECK, choice=WRONG)
    assert site.mark("ann") == points(1)

    predicted, why, checked = site.report("ann").values()
    assert (predicted["id"], predicted["result"]) == ("step_1_2_Let_evolution_try", "neutral")
    assert predicted["student_response"] == f"b) {STEPS['1.2'].choice[1].text}"
    assert why["student_response"] == "少しずつ <b>"
    assert checked["result"] == "wrong"
    assert checked["correct_responses"]["0"]["pattern"].endswith(STEPS[CHECK].choice[RIGHT].text)
    assert site.kept["ann"]["core"]["lesson_status"] == "incomplete"

    for number in [n for n in STEPS if n.startswith("1.") and n not in ("1.2", CHECK)]:
        finish(page, number, choice=STEPS[number].outcome(0))
    assert site.mark("ann") == pytest.approx(100 - POINT, abs=0.01)
    assert site.kept["ann"]["core"]["lesson_status"] == "completed"


def test_two_students_on_one_browser_share_nothing(site, device):
    launch = device()
    page = launch("ann")
    finish(page, CHECK, choice=RIGHT, reason="my own reason")
    page.page.close()

    page = launch("ben")
    expect(page.locator(".your-mark")).to_contain_text("ben · 0 of")
    finish(page, CHECK, choice=WRONG)
    expect(sheet(page)).not_to_contain_text("my own reason")
    assert (site.mark("ann"), site.mark("ben")) == (points(1), 0)
    expect(sheet(launch("ann"))).to_contain_text("my own reason")


def test_work_follows_a_student_from_a_killed_tab_to_another_device_and_back(site, device):
    phone, laptop = device(**PHONE), device(script=NO_STORAGE)
    page = phone("ann")
    finish(page, CHECK, choice=WRONG, reason="on the phone")
    finish(page, "1.2")
    explanation = page.locator(".outcome").text_content()
    go(page, "1.1")
    predict(page, reason="not run yet")
    button(page, "Guess").wait_for()
    kill(page)
    assert site.kept["ann"]["core"]["session_time"] == "00:00:00"  # the package never finished

    site.upload(scorm_package(WEEK, runs=1, seed=2))
    page = laptop("ann")
    go(page, "1.2")
    expect(page.locator(".outcome")).to_have_text(explanation)
    go(page, CHECK)
    expect(page.get_by_role("heading", name="Not correct")).to_be_visible()
    expect(page.get_by_role("radio").nth(RIGHT)).to_be_disabled()
    go(page, "1.1")
    button(page, "Toss coins for the remaining trials").click()
    wait_until(lambda: site.mark("ann") == points(2))
    expect(page.get_by_text("storage")).to_have_count(0)
    page.page.close()

    expect(phone("ann").locator(".outcome")).to_contain_text("1,000 trials")
    assert len(site.report("ann")) == 5


def test_a_student_is_told_when_the_site_refuses_and_loses_nothing(site, device):
    launch = device()
    page = launch("ann")
    site.refuses = True
    finish(page, CHECK, choice=RIGHT, reason="while it was down")
    expect(page.get_by_role("alert")).to_contain_text("did not save")
    kill(page)
    assert site.report("ann") == {}

    site.refuses = False
    page = launch("ann")
    expect(page.get_by_role("alert")).to_have_count(0)
    assert site.mark("ann") == points(1)
    assert "while it was down" in json.dumps(site.report("ann"))


def test_an_attempt_that_the_teacher_has_deleted_does_not_come_back(site, device):
    launch = device()
    page = launch("ann")
    finish(page, CHECK, choice=WRONG)
    kill(page)
    del site.kept["ann"]
    finish(launch("ann"), CHECK, choice=RIGHT)
    assert site.mark("ann") == points(1)


def test_a_page_left_open_warns_and_the_other_device_gives_back_what_it_overwrote(site, device):
    phone, laptop = device(), device()
    left_open = phone("ann")
    page = laptop("ann")
    finish(page, CHECK, choice=RIGHT)
    kill(page)

    left_open.evaluate("() => { const later = Date.now() + 3600e3; Date.now = () => later; }")
    go(left_open, "1.1")
    expect(left_open.get_by_text("Have you worked on another device")).to_be_visible()
    assert site.mark("ann") == points(1)
    finish(left_open, "1.1")
    kill(left_open)
    laptop("ann")
    assert site.mark("ann") == points(2)


def test_a_package_in_a_window_of_its_own_finds_the_site_and_finishes(site, visit):
    player = visit("about:blank")
    player.route("**/index.html", lambda route: route.fulfill(body=""))  # so its frame stays empty
    player.goto(f"{site.address}/ann")
    with player.expect_popup() as opened:
        player.evaluate("() => { open('/index.html'); }")
    finish(opened.value, CHECK, choice=RIGHT)
    assert site.mark("ann") == points(1)
    opened.value.goto("about:blank")
    player.wait_for_function("API.isTerminated()")
    assert site.kept["ann"]["core"]["exit"] == "suspend"


def test_work_of_format_1_opens_on_any_device(site, device):
    stored = json.loads((STORED / "homework-package-format-1.json").read_text(encoding="utf-8"))
    site.kept["ann"] = {"suspend_data": stored["suspend_data"]}
    page = device()("ann")
    for text in ("no slope to climb", "50% of the genotypes", "48% at the end"):
        expect(sheet(page)).to_contain_text(text)


def test_outside_a_course_site_the_package_says_so(site, visit):
    page = visit(f"{site.address}/index.html")
    expect(page.get_by_role("alert")).to_contain_text("cannot reach your course site")
    expect(page.get_by_role("button")).to_have_count(0)


def test_the_whole_course_resumes_from_4096_characters(site, device, monkeypatch):
    monkeypatch.setattr(homework_page, "_recordings", lambda *_: [])  # no step is played here
    site.upload(scorm_package(Site(lessons=LESSONS), runs=1, seed=1))
    reasons = cycle(["遺伝" * 100, "🧬" * 100, "щ" * 200, "ذ" * 200, '"\\;,~' * 40])
    notes = {
        step.key: {
            "wording": question(lesson, step),
            "choice": step.outcome(0),
            "reason": next(reasons),
            "outcome": outcome(step, rehearse(step, 7, OwnCode(), dealt=len(step.deals) - 1)),
        }
        | ({"dealt": len(step.deals) - 1} if step.deal else {})
        for lesson in LESSONS
        for step in lesson.step
    }
    work = {"seed": 10**15 - 1, "place": None, "notes": notes, "questions": []}
    key = f"baldwin-lab-package-1:{identity(LESSONS)}:ann"
    done = device(
        script=f"if (parent !== window) localStorage[{key!r}] = {json.dumps(json.dumps(work))}"
    )("ann")
    whole = sheet(done).locator("tr:not(:has-text('My reason'))").all_inner_texts()
    kill(done)
    suspended, report = site.kept["ann"]["suspend_data"], site.report("ann")
    assert suspended.isascii() and 4000 < len(suspended) <= 4096
    assert site.mark("ann") == 100
    given = [each["student_response"] for each in report.values()][1::2]
    assert given == [each["reason"] for each in notes.values()]

    resumed = sheet(device()("ann"))
    assert resumed.locator("tr:not(:has-text('My reason'))").all_inner_texts() == whole
    for start, each in zip(resumed.locator(".lines:is(bdi)").all_inner_texts(), given, strict=True):
        assert len(start) > 5 and each.startswith(start.removesuffix("…"))
    assert (site.mark("ann"), site.report("ann")) == (100, report)
