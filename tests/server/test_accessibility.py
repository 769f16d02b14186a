"""Every page, in its main states: axe-core's rules, reflow, and text that is spaced or enlarged."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from baldwin_lab.model.plugins import OwnCode
from baldwin_lab.server.classroom.site import Site
from baldwin_lab.server.course.worksheet import worksheet_page
from baldwin_lab.server.homework.package import scorm_package
from baldwin_lab.server.homework.page import homework_page
from tests.server.classroom.test_browser_class import go, join, set_hash, teach
from tests.server.harness import node_file
from tests.server.homework.course_site import CourseSite
from tests.server.pages import button, download, go_to_end, predict
from tests.server.question.test_browser_question import ask_about_trials
from tests.server.students import LESSONS, STEPS

WIDE, NARROW = {"width": 1366, "height": 768}, {"width": 320, "height": 568}
WCAG_21_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"]
MORE_RULES = [
    "heading-order",
    "label-content-name-mismatch",
    "landmark-no-duplicate-main",
    "landmark-one-main",
    "page-has-heading-one",
]
VIOLATIONS = """async runOnly => {
    // Solara keeps two empty layers over the page, through which axe would judge no contrast.
    for (const layer of document.querySelectorAll(".v-overlay:not(.v-overlay--active)")) {
        layer.style.display = "none";
    }
    const { violations, passes, incomplete } = await axe.run({ runOnly, preload: false });
    const texts = found => found.find(({ id }) => id === "color-contrast")?.nodes.length ?? 0;
    const isBlind = texts(incomplete) > texts(passes) && !document.querySelector("[aria-modal]");
    const faults = violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
    return isBlind ? [...faults, "axe could not judge most contrasts"] : faults;
}"""
# WCAG lets a table scroll sideways.
PAST_THE_EDGE = """() => [...document.querySelectorAll("body *")].filter(each => {
    const { width, right } = each.getBoundingClientRect();
    return width && right > innerWidth + 1 && !each.closest("table") && each.checkVisibility();
}).map(each => `past the edge: ${each.outerHTML.slice(0, 120)}`)"""
SCRIPT = Path(__file__).with_name("spoilt-text.js").read_text(encoding="utf-8")
SPOILT_TEXT = f"() => {{ {SCRIPT.replace('export ', '')} return spoiltText(); }}"
WIDE_SPACING = """* { line-height: 1.5 !important; letter-spacing: 0.12em !important;
    word-spacing: 0.16em !important; } :root:root:root p { margin-bottom: 2em !important; }"""
TEXT_SIZES = """() => [...document.querySelectorAll("body *")]
    .filter(each => each.checkVisibility() && [...each.childNodes].some(node => node.data?.trim()))
    .map(each => [each.outerHTML.slice(0, 80), parseFloat(getComputedStyle(each).fontSize)])"""


def faults_when_spaced(page):
    """With the spacing of WCAG's criterion 1.4.12."""
    style = page.add_style_tag(content=WIDE_SPACING)
    faults = page.evaluate(SPOILT_TEXT)
    style.evaluate("style => style.remove()")
    return [f"{fault} (spaced)" for fault in faults]


def faults_when_enlarged(page, window):
    """With the browser's setting for the font's size at "very large"."""
    usual = dict(page.evaluate(TEXT_SIZES))
    browser = window.context.new_cdp_session(window)
    browser.send("Page.setFontSizes", {"fontSizes": {"standard": 24, "fixed": 20}})
    sizes = dict(page.evaluate(TEXT_SIZES))
    faults = [f"does not grow: {text}" for text, size in sizes.items() if size == usual.get(text)]
    faults += page.evaluate(SPOILT_TEXT)
    browser.send("Page.setFontSizes", {"fontSizes": {"standard": 16, "fixed": 13}})
    return [f"{fault} (enlarged)" for fault in faults]


def faults_of(page):
    """Of a page, or of a frame that fills one."""
    window = getattr(page, "page", page)
    if not page.evaluate("'axe' in window"):
        page.evaluate(node_file("axe-core/axe.min.js").read_text(encoding="utf-8"))
    faults = page.evaluate(VIOLATIONS, WCAG_21_AA)
    if page is window:  # a frame's landmarks would be judged with those of the site around it
        faults += page.evaluate(VIOLATIONS, MORE_RULES)
    faults += faults_when_spaced(page) + faults_when_enlarged(page, window)
    window.set_viewport_size(NARROW)
    faults += faults_when_spaced(page)
    faults += page.evaluate(VIOLATIONS, ["scrollable-region-focusable"])
    faults += page.evaluate(PAST_THE_EDGE)
    window.set_viewport_size(WIDE)
    return faults


@pytest.fixture
def check():
    """Checks a page once a part of it is shown. The faults of all its states fail the test."""
    faults = []

    def check_state(page, part):
        expect(page.locator(part).first).to_be_visible()
        faults.extend(f"with {part}: {fault}" for fault in faults_of(page))

    yield check_state
    assert not faults, "\n".join(faults)


def open_document(visit, text):
    page = visit("about:blank")
    page.set_content(text)
    return page


def first_step(activity):
    return next(title for title, step in STEPS.items() if step.activity == activity)


def test_the_checks_find_faults(visit):
    planted = """<button style="width: 400px"></button>
        <p style="font-size: 16px; width: 4ch; font-family: monospace; overflow: hidden">four</p>
        <tt style="width: 4ch; display: inline-block">four</tt>next"""
    page = open_document(visit, planted)
    assert page.evaluate(SPOILT_TEXT) == []
    kinds = {fault.split(":")[0] for fault in faults_of(page)}
    assert {"button-name", "html-has-lang", "landmark-one-main", "past the edge"} <= kinds
    assert {"cut off", "overlapping", "does not grow"} <= kinds


def test_watch(server, visit, check):
    link = "seed=1&preset=le2018&population_size=50&generations=12&populations=2&b.learner=mixed"
    page = visit(f"{server.address}/?{link}&a.interventions=5:trials=3&forced_changes=12")
    go_to_end(page)
    button(page, "Table of the chart: Mean fitness").click()
    button(page, "Table of the Hill").click()
    button(page, "Settings").click()
    check(page, ".value-table")
    button(page, "Table of the Hill").click()
    button(page, "Genes").click()
    page.locator(".agent-canvas canvas").last.press("Enter")
    check(page, ".life-card")
    button(page, "Slow motion").click()
    button(page, "3 Learn").click()
    check(page, ".clock")
    button(page, "Close slow motion").click()
    button(page, "Share").click()
    check(page, "[role=dialog]")
    page.keyboard.press("Escape")
    button(page, "Does it matter where you live?").click()
    button(page, "Projector").click()
    check(page, ".projector .in-map")


def test_a_sweep_and_its_report(server, visit, check):
    page = visit(
        f"{server.address}/?seed=1&population_size=20&generations=5&populations=2&b.trials=9"
    )
    expect(button(page, "Play")).to_be_visible()
    page.get_by_role("link", name="Sweep").click()
    button(page, "Use the settings on Watch").click()
    page.get_by_label("Runs of each").fill("many")
    button(page, "Run the sweep").click()
    check(page, "[role=alert]")
    page.get_by_label("Runs of each").fill("3")
    button(page, "Run the sweep").click()
    expect(page.locator(".sweep-result")).to_be_visible(timeout=120_000)
    check(page, ".sweep-result")
    check(open_document(visit, download(page, "Report (HTML)").decode()), "h1")


def test_the_lessons_and_the_board(classroom, visit, check):
    check(visit(f"{classroom.address}/lessons#1"), ".reading-page")
    visit.expect_errors("403", "/lessons")
    check(visit(f"{classroom.address}/lessons", joined=False), "#code")
    page = join(visit, classroom, 1, first_step("run"))
    check(page, "[type=radio]")
    predict(page, reason="luck")
    go_to_end(page)
    check(page, ".outcome")
    board = teach(visit, classroom)
    board.get_by_text("Students’ reasons").click()
    check(board, ".step-results .line-chart")

    parts = {"guess": ".switches", "hill": ".activity .line-chart", "landscape": ".ranges"}
    for activity, part in parts.items():
        go(page, first_step(activity))
        predict(page)
        check(page, part)
    board.get_by_label("Hold the class").check()
    go(page, first_step("check"))
    predict(page)
    check(page, ":text('Wait for your teacher')")
    board.get_by_label("Hold the class").uncheck()
    check(page, ".check .outcome")
    board.get_by_label("Step shown").select_option(STEPS[first_step("check")].key)
    check(board, ".check-results")
    set_hash(page, "")
    button(page, "Start over").click()
    check(page, ".confirm-box")
    set_hash(page, "answers")
    check(page, ".my-answers article")


def test_a_question_of_ones_own(classroom, visit, check):
    page = visit(f"{classroom.address}/lessons#question")
    check(page, "select")
    ask_about_trials(page)
    check(page, ".dot-plot")


def test_the_worksheet(visit, check):
    check(open_document(visit, worksheet_page(LESSONS[:1], 1, 1, OwnCode())), "h1")


def test_the_homework(browser, tmp_path, check):
    file = tmp_path / "homework.html"
    file.write_text(homework_page(Site(lessons=LESSONS[:1]), runs=1, seed=1), encoding="utf-8")
    with browser.new_context(viewport=WIDE) as context:
        page = context.new_page()
        page.goto(file.as_uri())
        check(page, ".lessons-page")
        set_hash(page, "1.2")
        predict(page)
        go_to_end(page)
        check(page, ".outcome")
        page = context.new_page()
        page.goto(file.as_uri())
        check(page, ".choose-student")


def test_the_package_for_a_course_site(visit, check):
    with CourseSite(scorm_package(Site(lessons=LESSONS[:1]), runs=1, seed=1)) as site:
        check(visit(f"{site.address}/student").frame("package"), ".your-mark")
