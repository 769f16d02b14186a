"""The Watch page, in Chromium."""

import io
import re
import shlex

import pytest
from PIL import Image, ImageColor
from playwright.sync_api import expect
from typer.testing import CliRunner

from baldwin_lab import BaldwinModel
from baldwin_lab.cli import app
from baldwin_lab.server.colours import PAGE_COLOURS
from tests.server.pages import button, download, pixels, play_fast, wait_for_pictures

PHONE = {"viewport": {"width": 360, "height": 700}, "has_touch": True, "is_mobile": True}
FEW = "seed=2&population_size=12&genome_length=6&trials=50"


def generation(page):
    return page.locator(".generation")


def go_to(page, number):
    page.get_by_role("slider", name="Generation", exact=True).fill(str(number))
    expect(generation(page)).to_contain_text(f"Generation {number} of")
    wait_for_pictures(page)


def control(page, name):
    return page.locator(f".parameter-control [name={name}]")


def type_in(page, name, value):
    control(page, name).fill(value)
    control(page, name).press("Enter")


def agents(page):
    return page.locator(".agent-canvas canvas")


def place_of(canvas, row):
    """The middle of an agent."""
    return canvas.evaluate(
        """(canvas, row) => {
            const view = canvas.parentNode.__vue__;
            const [left, top, width, height] = view.layout.box(row);
            return { x: left + width / 2, y: top + height / 2 };
        }""",
        row,
    )


def test_each_question_plays_on_one_screen_and_goes_back_exactly(server, visit):
    page = visit(server.address)
    chart = page.locator(".line-chart canvas").first
    expect(agents(page)).to_have_count(2)
    expect(control(page, "learner")).to_be_hidden()
    page.goto(f"{server.address}/?seed=1")  # with a drawn one, a map can be all grey twice
    expect(agents(page)).to_have_count(1)
    for question in page.get_by_role("navigation", name="Questions").get_by_role("button").all():
        question.click()
        expect(question).to_have_attribute("aria-pressed", "true")
        expect(generation(page)).to_contain_text("Generation 0 of")
        for part in (button(page, "Play"), agents(page).last, chart):
            expect(part).to_be_in_viewport(ratio=0.99)
        before = pixels(agents(page).last)
        go_to(page, 12)
        assert pixels(agents(page).last) != before
    button(page, "Is it safe to copy?").click()
    expect(agents(page)).to_have_count(3)
    go_to(page, 5)
    fifth = pixels(agents(page).first)
    go_to(page, 49)
    box = chart.evaluate("canvas => canvas.parentNode.__vue__.plot")
    at = {"x": box["left"] + 0.1 * (box["right"] - box["left"]), "y": box["top"] + 5}
    chart.click(position=at)
    expect(page.get_by_role("tooltip")).to_contain_text(re.compile(r"Generation 5\s+Individual \d"))
    expect(generation(page)).to_contain_text("Generation 5 of")
    assert pixels(agents(page).first) == fifth


def test_a_projector_names_the_non_learners_luck_and_goes_to_the_next_question(server, visit):
    lucky = BaldwinModel(learner="none", rng=25)
    while lucky.statistics["mean_fitness"] == 1:
        lucky.step()
    page = visit(f"{server.address}/?seed=25&populations=2&a.learner=individual&b.learner=none")
    button(page, "Projector").click()
    go_to(page, lucky.generation - 1)
    expect(page.locator(".intro")).to_contain_text("Only one pattern")
    go_to(page, lucky.generation)
    expect(page.locator(".intro")).to_contain_text("by pure luck")
    button(page, "Try another run").press("Enter")
    expect(button(page, "Play")).to_be_focused()
    assert "seed=25&" not in page.url
    button(page, "Next question").click()
    expect(button(page, "Is it safe to copy?")).to_be_visible()
    expect(page.get_by_text("what a good copy gives")).to_be_visible()
    button(page, "Who learns").click()
    born_to_copy = page.locator(".line-chart canvas").last
    expect(born_to_copy).to_have_attribute("aria-label", re.compile(r"n\. Mixed: [^:]+$"))


def test_a_steered_run_is_replayed_by_its_address_and_its_command(server, visit, tmp_path):
    page = visit(f"{server.address}/?preset=le2018&seed=7")
    button(page, "Settings").click()
    type_in(page, "generations", "12")
    expect(generation(page)).to_contain_text("of 12")
    button(page, "Change the world").click()
    expect(page.locator(".changed .news")).to_contain_text("changed in generation 1")
    play_fast(page)
    button(page, "Go on").click()
    expect(generation(page)).to_have_text("Generation 62 of 62")
    button(page, "Share").click()
    csv = download(page, "Download statistics (CSV)")
    words = shlex.split(page.get_by_label("Command that gives").input_value())[1:]
    CliRunner().invoke(app, [*words, "--out", str(tmp_path / "run.csv")])
    assert (tmp_path / "run.csv").read_bytes() == csv
    button(page, "Close").click()
    assert download(page, "Save the chart: Mean fitness").startswith(b"\x89PNG")

    replay = visit(page.url)
    play_fast(replay)
    expect(generation(replay)).to_have_text("Generation 62 of 62")
    button(replay, "Share").click()
    assert download(replay, "Download statistics (CSV)") == csv


def test_an_agent_is_picked_in_any_view_and_stays_marked_in_the_others(server, visit):
    page = visit(f"{server.address}/?{FEW}")
    card, views = page.locator(".life-card"), ["Hill", "Map", "Genes"]
    for row, view in enumerate(views):
        button(page, view).click()
        expect(button(page, view)).to_have_attribute("aria-pressed", "true")
        if row:
            chosen = agents(page).evaluate("canvas => canvas.parentNode.__vue__.scene.chosen")
            assert chosen == row - 1
        before = pixels(agents(page))
        agents(page).click(position=place_of(agents(page), row))
        expect(card).to_contain_text(f"Agent {row + 1} of generation 0")
        assert pixels(agents(page)) != before
    drawn = agents(page).evaluate(
        """canvas => [0, 1, 2, 3, 4, 5].map(locus => {
            const view = canvas.parentNode.__vue__;
            const [left, top, width, height] = view.layout.box(2);
            const at = [left + (locus + 0.5) * width / 13, top + height / 2, 1, 1];
            const { data } = canvas.getContext("2d").getImageData(...at);
            return `rgb(${data.slice(0, 3).join(", ")})`;
        })"""
    )
    told = card.locator(".strip.major .genome-strip").first.locator("i")
    assert len(set(drawn)) > 1
    assert told.evaluate_all("all => all.map(i => i.style.backgroundColor)") == drawn


def test_a_life_is_followed_by_keyboard_after_the_run_has_moved_on(server, visit):
    page = visit(f"{server.address}/?seed=1&populations=2&plasticity=1&genome_length=8")
    card, last = page.locator(".life-card"), agents(page).last
    play_fast(page)
    expect(page.locator(".agent-canvas").last).not_to_contain_text("Generation 0.")
    last.press("ArrowDown")
    last.press("Enter")
    expect(card).to_contain_text("population B")
    born = int(re.search(r"generation (\d+)", card.inner_text())[1])
    card.get_by_role("button", name="Parent").first.press("Enter")
    expect(card).to_contain_text(f"of generation {born - 1},")
    go_to(page, 50)
    button(page, "Follow a child").press("Enter")
    expect(card).to_contain_text(f"of generation {born},")
    expect(card).to_contain_text("None of that was inherited")
    button(page, "Light up its descendants").press("Enter")
    expect(page.locator(".descent")).to_contain_text(f"of generation {born} is lit")
    button(page, "Close").press("Enter")
    expect(last).to_be_focused()


def test_slow_motion_counts_the_real_hits_and_is_still_under_reduced_motion(server, visit):
    link = "seed=1&plasticity=1&genome_length=6&trials=50"
    page = visit(f"{server.address}/?{link}", reduced_motion="reduce")
    button(page, "Slow motion").click()
    expect(page.locator(".view-key")).to_contain_text("guesser, no hit yet")
    for _ in range(2):
        button(page, "Next").click()
    assert page.locator(".clock").inner_text() == "Trial 50 of 50"
    lives = BaldwinModel(rng=1, plasticity=1, genome_length=6, trials=50).agents
    for progress in ("0", "0.3", "0.7", "1"):
        page.get_by_role("slider", name="Trial", exact=True).fill(progress)
        trial = int(page.locator(".clock").inner_text().split()[1])
        hits = sum(each.phenotype == "111111" and each.trials_spent <= trial for each in lives)
        expect(page.locator(".summary")).to_have_text(f"{hits} have hit the target")
    button(page, "Next").click()
    expect(page.locator(".view-key")).to_contain_text("guessed, no hit")
    button(page, "Finish").click()
    expect(generation(page)).to_contain_text("Generation 1 of")


def test_a_run_outlasts_another_page_a_change_from_now_on_and_an_undo(server, visit):
    page = visit(f"{server.address}/?{FEW}#view=map")
    go_to(page, 7)
    button(page, "Settings").click()
    button(page, "From now on").click()
    type_in(page, "trials", "3")
    page.wait_for_url("**interventions=8:trials%3D3#view=map")
    go_to(page, 9)
    address, picture = page.url, pixels(agents(page))
    for name in ("Sweep", "Watch"):
        page.get_by_role("link", name=name, exact=True).click()
        expect(page.locator("[aria-current]")).to_have_text(name)
    expect(generation(page)).to_contain_text("Generation 9 of")
    assert (page.url, pixels(agents(page))) == (address, picture)
    page.get_by_label("Start from").select_option("le2018")
    expect(page.locator(".notice")).to_contain_text("interventions=8:trials=3")
    button(page, "Undo").click()
    expect(generation(page)).to_contain_text("Generation 9 of")
    assert page.url == address


def test_bad_values_are_named_as_text_and_the_run_stays(server, visit):
    page = visit(f"{server.address}/?learner=<img src=x onerror=alert(1)>")
    expect(page.get_by_role("alert")).to_contain_text("<img src=x")
    assert page.locator(".lab img").count() == 0
    button(page, "Step").click()
    button(page, "Settings").click()
    type_in(page, "population_size", "1e9")
    expect(page.get_by_role("alert")).to_contain_text("population_size")
    button(page, "Step").click()
    expect(generation(page)).to_contain_text("Generation 2 of")
    control(page, "learner").select_option("Sceptic")
    expect(page.locator(".run-world h3").first).to_contain_text("Sceptic")


def test_a_double_click_does_one_thing(server, visit):
    page = visit(f"{server.address}/?{FEW}", viewport={"width": 1920, "height": 1080})
    go_to(page, 4)
    address = page.url
    button(page, "Slow motion").click()
    button(page, "4 Chosen as parents").click()
    finish = button(page, "Finish").bounding_box()
    x, y = finish["x"] + 5, finish["y"] + finish["height"] - 3
    page.mouse.move(x, y)
    for count in (1, 2):
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        expect(generation(page)).to_contain_text("Generation 5 of")
    under_mouse = page.evaluate(f"document.elementFromPoint({x}, {y}).innerText")
    assert under_mouse == "Change the world"
    button(page, "Step").dblclick()
    expect(generation(page)).to_contain_text("Generation 7 of")
    assert page.url == address

    button(page, "Is it safe to copy?").dblclick()
    expect(agents(page)).to_have_count(3)
    button(page, "Undo").click()
    expect(generation(page)).to_contain_text("Generation 7 of")
    assert page.url == address


def test_changes_are_marked_removed_one_by_one_and_still_from_now_on_after_a_reload(server, visit):
    page = visit(f"{server.address}/?{FEW}&populations=2&forced_changes=2")
    go_to(page, 5)
    button(page, "Settings").click()
    button(page, "Population B").click()
    button(page, "From now on").click()
    page.reload()
    expect(button(page, "From now on")).to_have_attribute("aria-pressed", "true")
    button(page, "Slow motion").click()
    expect(button(page, "Next")).to_be_visible()
    type_in(page, "trials", "3")
    expect(button(page, "Next")).to_be_hidden()
    expect(generation(page)).to_contain_text("Generation 5 of")
    chart = page.locator(".line-chart canvas").first
    expect(chart).to_have_attribute("aria-label", re.compile("From 6: trials = 3 in B"))

    go_to(page, 8)
    agents(page).first.press("Enter")
    expect(page.locator(".life-card")).to_contain_text("of generation 8")
    go_to(page, 7)
    button(page, "Change the world").click()
    expect(page.locator(".life-card")).to_be_hidden()
    button(page, "Settings").click()
    changes = page.get_by_label("Changes during the run").get_by_role("listitem")
    changes.first.get_by_role("button").dblclick()
    expect(changes).to_have_count(2)
    button(page, "Undo").click()
    expect(changes).to_have_count(3)
    expect(generation(page)).to_contain_text("Generation 8 of")
    button(page, "Share").click()
    expect(page.get_by_role("dialog")).to_contain_text("only the generations so far: 0 to 8,")
    page.keyboard.press("Escape")
    expect(button(page, "Share")).to_be_focused()


def test_slow_motion_on_nk_begins_in_the_old_world_and_says_where_descendants_are(server, visit):
    link = "preset=curran2007-wave&seed=1&learner=social&population_size=50"
    page = visit(f"{server.address}/?{link}", reduced_motion="reduce")
    button(page, "Descendants").click()
    button(page, "Slow motion").click()
    expect(page.locator(".descent")).to_contain_text("lit again after it")
    button(page, "3 Learn").click()
    expect(page.locator(".summary")).to_have_text("0 have learned")
    button(page, "Close slow motion").click()
    go_to(page, 5)
    button(page, "Slow motion").click()
    expect(page.locator(".world strong")).to_have_text("Ruggedness K = 0")
    button(page, "Next").click()
    expect(page.locator(".world strong")).to_have_text("Ruggedness K = 1")


@pytest.mark.parametrize("question", ["Is it safe to copy?", "What if the hills keep changing?"])
def test_on_a_projector_every_view_fits_with_a_chart_and_is_saved(server, visit, question):
    page = visit(f"{server.address}/?seed=1")
    button(page, question).click()
    expect(button(page, question)).to_have_attribute("aria-pressed", "true")
    go_to(page, 12)
    button(page, "Projector").click()
    for view, chart in (("Map", "Diversity"), ("Genes", "Each locus"), ("Hill", "Fitness")):
        button(page, view).click()
        expect(button(page, view)).to_have_attribute("aria-pressed", "true")
        button(page, chart).click()
        expect(page.locator(".view-key .about")).to_contain_text("is an agent")
        for part in (page.locator(".view-key .about"), page.locator(".run-charts figure").last):
            expect(part).to_be_in_viewport(ratio=0.99)
        assert len({each.bounding_box()["y"] for each in agents(page).all()}) == 1  # one scale
        slide = Image.open(io.BytesIO(download(page, f"Save the {view}"))).convert("RGB")
        assert slide.size == (1920, 1080)
        for left in (100, 1500):  # the first population, and the last
            assert slide.crop((left, 300, left + 300, 800)).convert("L").getextrema()[0] < 230


def test_each_locus_marks_only_the_population_that_changed_and_is_saved(server, visit):
    link = "seed=1&generations=9&populations=2&a.interventions=5:trials=3#view=genes"
    page = visit(f"{server.address}/?{link}")
    go_to(page, 9)
    changed, control = page.locator(".locus-history").all()
    expect(changed.locator(".event")).to_have_count(1)
    expect(control.locator(".event")).to_have_count(0)
    saved = download(page, f"Save the chart: {changed.locator('b').inner_text()}")
    slide = Image.open(io.BytesIO(saved)).convert("RGB")
    assert slide.size == (1920, 1080)
    colours = {colour for _, colour in slide.crop((300, 200, 1800, 800)).getcolors(10**6)}
    assert {ImageColor.getrgb(PAGE_COLOURS[name]) for name in ("right", "plastic")} <= colours


CUT_OFF = """() => [...document.querySelectorAll(".run-view *:not(.unseen)")].filter(each => {
    const box = each.getBoundingClientRect();
    const text = each.children.length === 0 && each.textContent.trim();
    const clipped = each.clientWidth && each.scrollWidth > each.clientWidth + 1;
    return text && box.width && (box.right > innerWidth || clipped);
}).map(each => each.textContent)"""


def test_on_a_phone_a_swipe_scrolls_a_tap_picks_and_nothing_is_cut_off(server, visit):
    link = "seed=1&genome_length=40&generations=3&populations=2&b.inheritance=lamarckian"
    page = visit(f"{server.address}/?{link}", **PHONE)
    button(page, "Change the world").tap()
    expect(page.locator(".news")).to_contain_text("changed in generation 1")
    agents(page).first.scroll_into_view_if_needed()
    box, at = agents(page).first.bounding_box(), place_of(agents(page).first, 0)
    touch = page.context.new_cdp_session(page)
    for kind, rise in (("touchStart", 0), ("touchMove", 40), ("touchMove", 80), ("touchEnd", None)):
        points = [] if rise is None else [{"x": box["x"] + at["x"], "y": box["y"] + at["y"] - rise}]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    go_to(page, 3)
    assert page.locator(".life-card").count() == 0
    agents(page).first.tap(position=place_of(agents(page).first, 0))
    expect(button(page, "Follow a child")).to_be_in_viewport()
    assert page.evaluate(CUT_OFF) == []
    assert page.locator(".life-card .genome-strip i").first.bounding_box()["width"] > 9

    button(page, "Settings").tap()
    control(page, "generations").fill("9")
    button(page, "Go on").tap()
    expect(generation(page)).to_have_text("Generation 9 of 9")


def test_a_refused_value_never_stays_without_its_error(server, visit):
    page = visit(f"{server.address}/?{FEW}&populations=2")
    button(page, "Settings").click()
    type_in(page, "trials", "many")
    type_in(page, "plasticity", "7")
    expect(page.locator(".parameter-control [aria-invalid=true]")).to_have_count(2)
    button(page, "Population B").click()
    expect(page.locator(".parameter-control [aria-invalid=true]")).to_have_count(0)
    expect(control(page, "trials")).to_have_value("50")
    expect(control(page, "plasticity")).to_have_value("0.5")


def test_two_equal_invasions_and_a_cost_are_made_and_removed(server, visit):
    rivals = "landscape=nk&learner=refining&rivals=refining&rival_share=0"
    page = visit(f"{server.address}/?preset=hinton-nowlan&{FEW}&{rivals}")
    button(page, "Settings").click()
    address = page.url
    button(page, "From now on").click()
    page.get_by_text("More settings").click()
    changes = page.get_by_role("list", name="Changes during the run").get_by_role("button")
    made = [("rival_share", "0.25"), ("rival_share", "0.25"), ("trial_cost", "0.001")]
    for number, (name, value) in enumerate(made, start=1):
        go_to(page, 3 * number)
        type_in(page, name, value)
        expect(changes).to_have_count(number)
    go_to(page, 12)
    for left in (2, 1, 0):
        changes.first.press("Enter")
        expect(changes).to_have_count(left)
    expect(page).to_have_url(address)
