"""A homework file, in Chromium, as a student uses it."""

import html
import json
import random
import re
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from itertools import cycle

import pytest
from playwright.sync_api import expect

from baldwin_lab.batch.analysis.intervals import percentage
from baldwin_lab.model.plugins import OwnCode
from baldwin_lab.model.seeds import run_seed
from baldwin_lab.server.classroom.site import Site
from baldwin_lab.server.course.answers import outcome
from baldwin_lab.server.course.rehearsal import rehearse
from baldwin_lab.server.course.wording import as_number, explain, to_html
from baldwin_lab.server.homework.description import describe
from baldwin_lab.server.homework.page import homework_page
from baldwin_lab.server.shared.bundle import bundle
from tests.server.harness import ROOT
from tests.server.homework.students import (
    LESSONS,
    PHONE,
    SEED,
    STEPS,
    do_activity,
    finish,
    first,
    go,
    sheet,
    words_of,
)
from tests.server.pages import button, pixels, play_fast, predict

AS_IOS_15 = """
for (const kind of [Array, String, Object.getPrototypeOf(Uint8Array)]) {
  for (const name of ["at", "findLast", "findLastIndex", "toSorted"]) delete kind.prototype[name];
}
delete CanvasRenderingContext2D.prototype.roundRect;
delete window.structuredClone;
delete window.DecompressionStream;"""
STORED = ROOT / "tests" / "server" / "stored"
STORE = """items => {
  for (const [key, work] of Object.entries(items)) localStorage[key] = JSON.stringify(work);
}"""
SET_OUTCOME = """([step, outcome]) => {
  const [[key, text]] = Object.entries(localStorage);
  const work = JSON.parse(text);
  work.notes[step].outcome = outcome;
  localStorage[key] = JSON.stringify(work);
}"""


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    file = tmp_path_factory.mktemp("homework") / "course.html"
    file.write_text(homework_page(Site(lessons=LESSONS), runs=1, seed=SEED), encoding="utf-8")
    return file


@pytest.fixture
def open_file(browser, course):
    """Any error, and any request but for the file itself, fails the test."""
    faults, contexts = [], []

    def open_tab(address="", url=None, script="", **options):
        url = url or f"{course.as_uri()}#{address}"

        def note_request(request):
            if (
                not request.url.startswith(("data:", "blob:"))
                and request.resource_type != "document"
            ):
                faults.append(request.url)

        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        page.add_init_script(script)
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("request", note_request)
        page.goto(url)
        return page

    yield open_tab
    for context in contexts:
        context.close()
    assert faults == []


def generation(page):
    return int(page.get_by_role("slider", name="Generation").input_value())


def dealt_run(page, step):
    """The file holds a run for each value that a step deals. The page names the student's value."""
    if not step.deal:
        return 0
    (values,) = step.deal.values()
    return values.index(float(page.locator("p.notice b").text_content()))


def expect_explanation(page, step, run=0):
    """That of the run which Python makes from the file's seed, apart from any page."""
    numbers = rehearse(step, run_seed(SEED, run), OwnCode(), dealt=run)
    expect(page.locator(".outcome")).to_contain_text(words_of(explain(step, numbers)["html"]))


def test_every_step_can_be_done_on_an_old_phone(open_file):
    page = open_file(script=AS_IOS_15, **PHONE)
    for number, step in STEPS.items():
        page.evaluate("number => { location.hash = number; }", number)
        expect(page.get_by_role("heading", name=step.title)).to_be_visible()
        predict(page)
        do_activity(page, step.activity)
        if not step.is_check:
            button(page, "Read why").click()
        expect_explanation(page, step, dealt_run(page, step))
        expect(page.get_by_role("alert")).to_have_count(0)
        assert page.evaluate("document.querySelector('.lab').scrollWidth") <= 375


@pytest.mark.parametrize("activity", ["run", "family", "slow_motion", "descendants"])
def test_no_control_needs_a_live_model(open_file, activity):
    page = open_file(address=first(activity))
    predict(page)
    do_activity(page, activity)
    expect(page.locator(".outcome")).to_be_visible()
    button(page, "More").click()
    controls = (
        page.locator(".stage").locator("button:enabled, canvas, summary").locator("visible=true")
    )
    for control in reversed(controls.element_handles()):  # so that Reset comes late
        if control.is_visible() and control.is_enabled():
            control.click()
            assert "live model" not in page.inner_text(".lab")
            if control.get_attribute("aria-expanded") == "true" and "Table" in control.inner_text():
                control.click()  # it covers its chart
    expect(page.locator(".stage select:not([aria-label=Speed])")).to_have_count(0)
    expect(page.locator("a[href]:not([href^=http])")).to_have_count(0)


def test_a_run_plays_pauses_goes_back_and_outlasts_a_reload(open_file):
    number = next(n for n, step in STEPS.items() if len(step.populations) > 1)
    page = open_file(address=number)
    predict(page)
    picture = page.locator(".stage canvas").first
    founders, at_first = pixels(picture), page.locator(".summary").all_inner_texts()
    button(page, "Play").click()
    page.wait_for_function("() => document.querySelector('[type=range]').value > 3")
    button(page, "Pause").click()
    paused = generation(page)
    assert pixels(picture) != founders
    expect(page.locator(".outcome")).to_have_count(0)

    page.reload()
    expect(page.get_by_role("slider", name="Generation")).to_have_value(str(paused))
    button(page, "More").click()
    play_fast(page)
    expect_explanation(page, STEPS[number])
    expect(page.locator(".summary")).not_to_have_text(at_first)
    last = generation(page)
    page.get_by_role("slider", name="Generation").press("ArrowLeft")
    assert generation(page) < last
    page.get_by_role("slider", name="Generation").press("ArrowRight")
    assert generation(page) == last
    page.get_by_role("slider", name="Generation").fill("0")
    expect(page.locator(".summary")).to_have_text(at_first)


def test_the_game_counts_and_shows_a_students_own_guesses(open_file):
    page = open_file(address=first("guess"))
    predict(page)
    page.locator(".switches button:enabled").first.click()
    setting = page.locator(".switches button").all_inner_texts()
    button(page, "Guess").click()
    expect(page.locator(".attempts").get_by_role("img")).to_have_accessible_name(" ".join(setting))
    page.reload()
    expect(page.get_by_role("heading", name="Trials spent: 1 of")).to_be_visible()


def test_a_reload_keeps_the_childs_card(open_file):
    page = open_file(address=first("family"))
    predict(page)
    do_activity(page, "family")
    expect(page.locator(".outcome")).to_be_visible()
    card = page.locator(".life-card").inner_text()
    page.reload()
    expect(page.locator(".life-card")).to_have_text(card, use_inner_text=True)


@pytest.fixture
def course_site(course):
    """The file's folder on a plain web server, as on Moodle."""
    files = partial(SimpleHTTPRequestHandler, directory=course.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), files) as server:
        threading.Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.mark.parametrize("attribute", ["src", "srcdoc"])
def test_a_sandboxed_frame_without_storage_gives_a_page_to_hand_in(
    open_file, course, course_site, attribute
):
    value = course.name if attribute == "src" else html.escape(course.read_text(encoding="utf-8"))
    frame = f'<iframe sandbox="allow-scripts" width=1200 height=700 {attribute}="{value}"></iframe>'
    head = '<meta charset="utf-8"><link rel="icon" href="data:,">'
    course.with_name("host.html").write_text(head + frame, encoding="utf-8")
    page = open_file(url=f"{course_site}/host.html").frame_locator("iframe")

    button(page, f"Start: {LESSONS[0].title}").click()
    button(page, "Skip").click()
    predict(page, reason="<b>No slope</b>")
    expect(page.get_by_text("reload")).to_be_visible()
    button(page, "More").click()
    play_fast(page)
    expect_explanation(page, STEPS["1.2"])
    page.get_by_role("button", name="All lessons").click()
    button(page, "Print my answers").click()
    page.get_by_label("Your name").fill("Łucja")
    for text in ("Name: Łucja", "<b>No slope</b>", STEPS["1.2"].choice[0].text):
        expect(page.locator(".my-answers")).to_contain_text(text)


def test_a_second_student_is_asked_first_and_sees_nothing_of_the_others(open_file, course):
    page = open_file(**PHONE)
    page.get_by_label("Your name").fill("Łucja")
    finish(page, "1.2", reason="my own reason")

    page.goto("about:blank")
    page.goto(f"{course.as_uri()}#1.2")
    button(page, "Start as another student").dblclick()
    expect(page.get_by_label("Your name")).to_have_value("")
    finish(page, "1.2", choice=1)
    assert not re.search("Łucja|my own reason", sheet(page).inner_text())

    go(page, "")
    button(page, "Change student or start over").click()
    button(page, "Continue as Łucja").click()
    expect(sheet(page)).to_contain_text("my own reason")


def test_the_work_of_0_3_0_is_found_and_keeps_its_results(open_file):
    stored = json.loads((STORED / "saved-homework-format-2.json").read_text(encoding="utf-8"))
    page = open_file()
    page.evaluate(STORE, stored)
    page = page.context.new_page()
    page.goto(page.context.pages[0].url)
    button(page, "Continue as Second student").click()
    for text in ("too many settings", "中间最好", "plasticity = 0.5", "18.48", "half way"):
        expect(sheet(page)).to_contain_text(text)
    go(page, "2.4")
    expect(page.locator(".outcome")).to_contain_text("18.48")


def test_a_remade_file_corrects_explanations_and_changes_no_result(open_file, tmp_path):
    chosen = [first(activity) for activity in ("guess", "run", "family", "hill", "check")]
    steps = [*(STEPS[number] for number in chosen), next(s for s in STEPS.values() if s.deal)]
    numbers = [f"1.{place + 1}" for place in range(len(steps))]
    file = tmp_path / "week.html"

    def make(runs, seed, addition=""):
        changed = [s.model_copy(update={"explanation": addition + s.explanation}) for s in steps]
        site = Site(lessons=[LESSONS[0].model_copy(update={"step": changed})])
        file.write_text(homework_page(site, runs, seed), encoding="utf-8")

    def reopened(number):
        go(page, number)
        expect(page.locator(".stage button:disabled:text-is('Play')")).to_have_count(0)
        return page.locator(".text").inner_text()

    make(runs=1, seed=1)
    page = open_file(url=file.as_uri())
    for number, step in zip(numbers, steps, strict=True):
        finish(page, number, step=step)
    before = [reopened(number) for number in numbers]
    sheet(page)

    make(runs=2, seed=2, addition="CORRECTED ")
    page.reload()
    expect(page.locator(".my-answers")).to_contain_text("CORRECTED")
    for number, step, text in zip(numbers, steps, before, strict=True):
        go(page, number)
        if step.plays_model:
            expect(page.locator(".another-run")).to_be_visible()
            page.get_by_role("slider", name="Generation").fill("0")
            do_activity(page, step.activity)
        after = reopened(number)
        assert "CORRECTED" in after
        assert after.replace("CORRECTED", "").split() == text.split()


def test_what_is_typed_outlasts_a_reload_and_back(open_file):
    page = open_file(address="1.2")
    page.get_by_role("radio").nth(1).check()
    page.get_by_label("Why?").fill("not sure yet")
    page.reload()
    button(page, "Back").click()
    expect(page.get_by_label("Why?")).to_have_value("")
    page.go_back()
    expect(page.get_by_role("radio").nth(1)).to_be_checked()
    expect(page.get_by_label("Why?")).to_have_value("not sure yet")


def test_the_sheet_says_when_a_run_was_unusual_and_how_a_check_went(open_file):
    page = open_file()
    check = STEPS[first("check")]
    wrong = 1 if check.choice[0].correct else 0
    finish(page, first("check"), choice=wrong)
    finish(page, "1.2", choice=STEPS["1.2"].usual_choice)
    expect(sheet(page)).to_contain_text(re.compile(r"Usual result\s*The same"))
    for text in (check.text, check.choice[wrong].feedback):
        expect(sheet(page)).to_contain_text(words_of(to_html(text)))
    expect(sheet(page)).to_contain_text("correct the first time: 0 of 1")

    lucky = {"choice": 2, "numbers": {"best": 20, "start": 0.5, "end": 1}}
    page.evaluate(SET_OUTCOME, [STEPS["1.2"].key, lucky])
    page.reload()
    notice = explain(STEPS["1.2"], lucky["numbers"])["unusual"]
    expect(page.locator(".my-answers")).to_contain_text(words_of(notice))


def test_the_script_explains_any_numbers_as_python_does(browser):
    rng = random.Random(1)
    halves = [0.125, 0.375, 0.0625, 1.125, 100.5, 101.5, 0.005, 0.995]
    edges = [0, 1, -1, 1e-9, -1e-9, 0.99999, 99.999, 1001, 2**20, 1.5, None]
    drawn = [rng.choice([-1, 1]) * 10 ** rng.uniform(-5, 5) for _ in range(200)]
    values = [*halves, *edges, *drawn, *(count / 1000 for count in range(0, 1000, 5))]
    described = describe(Site(lessons=LESSONS), is_package=False)["steps"]
    cases = []
    for step, value in zip(cycle(STEPS.values()), values):
        numbers = dict.fromkeys(described[step.key]["numberNames"], value)
        cases.append((step.key, outcome(step, numbers)))
    cases.append((STEPS["1.1"].key, outcome(STEPS["1.1"], {"guesses": 1000, "wait": 1001})))

    page = browser.new_page()
    script = f"""([steps, cases]) => {{
      const {{ explain, asNumber, percentage }} = {bundle("homework/explanation.js")};
      window.texts = (values) => values.map((value) => [asNumber(value), percentage(value)]);
      return cases.map(([key, result]) => explain(steps[key], result));
    }}"""
    explained = page.evaluate(script, json.loads(json.dumps([described, cases])))
    assert explained == [expected for _, expected in cases]
    values.remove(None)
    assert page.evaluate("texts", values) == [
        [as_number(each), percentage(each)] for each in values
    ]
    page.close()


def test_a_file_that_was_cut_short_plays_what_it_has_and_says_so(open_file, course, tmp_path):
    text = course.read_text(encoding="utf-8")
    cut = tmp_path / "cut.html"
    cut.write_text(text[: text.index(f'id="runs-{STEPS["1.2"].key}"') + 500], encoding="utf-8")
    page = open_file(url=cut.as_uri())
    finish(page, "1.1")
    go(page, "1.2")
    expect(page.get_by_role("alert")).to_contain_text("not downloaded to its end")


def test_dragging_the_slider_steadily_never_turns_back(open_file):
    page = open_file(address="8.1")
    finish(page, "8.1")
    box = page.get_by_role("slider", name="Generation").bounding_box()
    middle, shown = box["y"] + box["height"] / 2, []
    page.mouse.move(box["x"] + box["width"] - 5, middle)
    page.mouse.down()
    for x in range(int(box["width"]) - 5, -10, -6):
        page.mouse.move(box["x"] + x, middle)
        shown.append(int(page.locator("strong.generation").inner_text().split()[1]))
    assert shown == sorted(shown, reverse=True)
    assert {300, 50, 0} < set(shown)


def test_a_browser_that_is_too_old_is_told_so(open_file):
    page = open_file(script="CSS.supports = () => false;")
    expect(page.get_by_role("alert")).to_contain_text("too old")


def test_a_viewer_without_scripts_is_told_what_to_do(open_file):
    page = open_file(java_script_enabled=False)
    expect(page.get_by_text("Download the file")).to_be_visible()
