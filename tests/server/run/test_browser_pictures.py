"""Slides, tables and colours, as Chromium draws them."""

import io
import math
import re

import numpy as np
import pytest
from coloraide import Color
from PIL import Image
from playwright.sync_api import expect

from baldwin_lab import BaldwinModel
from tests.server.classroom.test_browser_class import join, teach
from tests.server.pages import button, download, go_to_end, play_fast, predict, wait_for_pictures
from tests.server.students import STEPS
from tests.server.watch.helpers import agents_of

PAIR = "seed=1&preset=le2018&population_size=40&genome_length=8&generations=9&populations=2"
CHANGING = f"{PAIR}&a.learner=mixed&forced_changes=9&interventions=3:trials=50,6:trials=9"
NOTE_WORDS = """() => {
    window.onSlide = [];
    const { fillText } = CanvasRenderingContext2D.prototype;
    CanvasRenderingContext2D.prototype.fillText = function (text, ...place) {
        if (!this.canvas.isConnected) onSlide.push(text);
        fillText.call(this, text, ...place);
    };
}"""
VIEW_WORDS = ".run-world h3, .summary, .news, .places, .descent, .view-key li:has(canvas)"


def opened(visit, classroom, link, **options):
    page = visit(f"{classroom.address}/?{link}", reduced_motion="reduce", **options)
    go_to_end(page)
    expect(button(page, "Go on")).to_be_visible()
    wait_for_pictures(page)
    page.evaluate(NOTE_WORDS)
    return page


def slide_of(page, name, parts):
    """The words of a saved slide, which must include those of these parts of the page."""
    page.evaluate("onSlide.length = 0")
    download(page, name)
    words = " ".join(map(str, page.evaluate("onSlide")))
    on_page = [text.strip() for text in page.locator(parts).all_inner_texts()]
    assert len(on_page) > 2
    assert [text for text in on_page if text not in words] == []
    return words


def test_a_views_slide_has_the_words_of_the_page(classroom, visit):
    page = opened(visit, classroom, CHANGING)
    assert "World changed in generation 9" in slide_of(page, "Save the Hill", VIEW_WORDS)
    button(page, "Genes").click()
    for show, title in (("genotype", "as born (genotypes)"), ("phenotype", "After learning")):
        page.get_by_label("Show", exact=True).select_option(show)
        expect(page.locator(".agent-canvas .unseen").first).to_contain_text(title)
        words = slide_of(page, "Save the Genes", VIEW_WORDS)
        assert title in words
        assert page.locator(".view-key .about").inner_text().split(" Click")[0] in words

    button(page, "Map").click()
    button(page, "Slow motion").click()
    button(page, "3 Learn").click()
    expect(page.locator(".agent-canvas").first).to_contain_text("Trial 9 of 9")
    slide_of(page, "Save the Map", f"{VIEW_WORDS}, .clock strong, .slow-motion p")


def test_a_charts_slide_has_its_key_and_the_populations_names(classroom, visit):
    page = opened(visit, classroom, CHANGING)
    words = slide_of(page, "Save the chart: Mean fitness", ".run-world h3, .run-charts li")
    assert "From 6: trials = 9" in words and "world changed" in words
    button(page, "Each locus").click()
    slide_of(page, "Save the chart: Each locus: A · Mixed learners", ".run-charts li")


def test_a_charts_table_has_the_runs_values_and_random_changes_are_marked(classroom, visit):
    settings = {"landscape": "nk", "learner": "refining", "population_size": 20}
    settings |= {"generations": 9, "change_probability": 0.4}
    page = opened(
        visit, classroom, "&".join(["seed=1", *(f"{n}={v}" for n, v in settings.items())])
    )
    model = BaldwinModel(rng=1, **settings)
    model.run_model()
    run = model.datacollector.get_model_vars_dataframe()
    button(page, "Table of the chart: Mean fitness").press("Enter")
    rows = [row.split("\t") for row in page.get_by_role("row").all_inner_texts()]
    assert rows[0] == ["Generation", "with learning", "innate"]
    for column, name in ((1, "mean_fitness"), (2, "innate_fitness")):
        shown = [float(row[column]) for row in rows[1:11]]
        assert shown == pytest.approx(run[name].tolist(), abs=0.00051)
    marks = page.locator(".line-chart").evaluate("chart => chart.__vue__.chart.marks")
    assert marks == run.index[run["changed"]].tolist() != []


def table_of(page, view):
    button(page, view).click()
    table = page.get_by_role("group", name=f"Values: {view}")
    expect(table).to_be_visible()
    return [row.split("\t") for row in table.get_by_role("row").all_inner_texts()]


def test_the_views_tables_count_the_runs_agents(classroom, visit):
    settings = {"learner": "mixed", "population_size": 36, "genome_length": 6, "generations": 2}
    settings |= {"trials": 4, "forced_changes": "1"}
    link = "&".join(["seed=1", *(f"{name}={value}" for name, value in settings.items())])
    page = opened(visit, classroom, link)
    model = BaldwinModel(rng=1, **settings)
    model.run_model()
    genotypes = np.array([list(agent.genotype) for agent in agents_of(model)])
    is_right = genotypes == np.array(list(model.landscape.target))
    fitness = np.array([agent.fitness for agent in agents_of(model)])

    button(page, "Table of the Hill").click()
    _, *rows = table_of(page, "Hill")
    right = is_right.sum(axis=1)
    assert [int(row[0]) for row in rows] == sorted(set(right))
    for genes, mean, *counts in rows:
        assert sum(map(int, counts)) == (right == int(genes)).sum()
        assert float(mean) == pytest.approx(fitness[right == int(genes)].mean(), abs=0.06)

    _, *rows = table_of(page, "Genes")
    alleles = [is_right, ~is_right & (genotypes != "?"), genotypes == "?"]
    assert np.array(rows, int)[:, 1:].tolist() == np.sum(alleles, axis=1).T.tolist()

    headings, *rows = table_of(page, "Map")
    hits = [place for place, name in enumerate(headings) if re.match("hit|born right", name)]
    has_hit = [agent.phenotype == model.landscape.target for agent in agents_of(model)]
    by_part = np.reshape(has_hit, (3, 2, 3, 2)).sum(axis=(1, 3)).ravel().tolist()
    assert [sum(int(row[place]) for place in hits) for row in rows] == by_part
    assert len(set(by_part)) > 1


def test_the_table_of_whole_landscapes_has_every_genome_and_peak(classroom, visit):
    title = next(title for title, step in STEPS.items() if step.activity == "landscape")
    page = join(visit, classroom, 1, title)
    predict(page)
    button(page, "Table of the chart: Whole landscapes").click()
    tables = page.get_by_role("table")
    expect(tables).to_have_count(3)
    for table, panel in zip(tables.all(), page.locator(".ranges figure").all(), strict=True):
        rows = [row.split("\t") for row in table.get_by_role("row").all_inner_texts()[1:]]
        assert [int(row[1]) for row in rows] == [math.comb(8, loci) for loci in range(9)]
        assert sum(int(row[-1]) for row in rows) == panel.locator("path").count()


# Notes when each point in the middle of the picture gets lighter or darker, as the screen shows it.
NOTE_CHANGES = """canvas => {
    window.changes = [];
    let last = null;
    const look = () => {
        const corner = [canvas.width / 2 - 170, canvas.height / 2 - 128];
        const { data } = canvas.getContext("2d").getImageData(...corner, 341, 256);
        const now = Array.from({ length: 2000 }, (_, point) => data[4 * 43 * point + 1]);
        const changed = now.map((green, point) => +(Math.abs(green - last?.[point]) > 60));
        if (changed.includes(1)) changes.push([performance.now(), changed.join("")]);
        last = now;
        requestAnimationFrame(look);
    };
    look();
}"""
SHAKE = """async slider => {
    for (let turn = 0; turn < 80; turn++) {
        slider.value = turn % 2 ? slider.min : slider.max;
        slider.dispatchEvent(new Event("input"));
        await new Promise(resolve => setTimeout(resolve, 50));
    }
}"""


def share_that_flashed(page):
    """More than three times in some second, which is seven changes."""
    times, texts = zip(*page.evaluate("changes.splice(0)"), strict=True)
    times, changed = np.array(times), np.array([list(text) for text in texts], int)
    assert (changed.sum(axis=0) > 6).mean() > 0.25  # or it could not have failed
    seconds = [(start <= times) & (times < start + 1000) for start in times]
    return max((changed[second].sum(axis=0) > 6).mean() for second in seconds)


def test_neither_a_fast_run_nor_a_shaken_clock_flashes(classroom, visit):
    link = "seed=1&plasticity=1&genome_length=10&trials=700&population_size=200&generations=400"
    page = visit(f"{classroom.address}/?{link}#view=map", viewport={"width": 1024, "height": 900})
    page.locator(".agent-canvas canvas").evaluate(NOTE_CHANGES)
    play_fast(page)
    expect(button(page, "Go on")).to_be_visible()
    assert share_that_flashed(page) < 0.25

    button(page, "Slow motion").click()
    button(page, "3 Learn").click()
    page.locator(".clock input").evaluate(SHAKE)
    assert share_that_flashed(page) < 0.25


def test_a_charts_caption_is_about_the_line_that_it_shows(classroom, visit):
    page = join(visit, classroom, 1, "Life on a map")
    caption = page.locator(".run-charts .about")
    expect(caption).to_have_text(re.compile(r"^Every agent with the social gene [^.]*\.$"))


def test_changes_leave_a_projectors_chart_its_height_and_a_phone_can_leave(classroom, visit):
    heights = []
    for link in (PAIR, CHANGING):
        page = opened(visit, classroom, link)
        button(page, "Projector").click()
        button(page, "Fitness").click()
        chart = page.locator(".line-chart").first
        expect(chart).to_be_in_viewport(ratio=0.99)
        plot = page.wait_for_function("chart => chart.__vue__.plot", arg=chart.element_handle())
        heights.append(plot.evaluate("({ top, bottom }) => bottom - top"))
    assert heights[0] == heights[1] > 75
    page.set_viewport_size({"width": 375, "height": 667})
    button(page, "Leave projector").click()
    expect(page.locator(".projector")).to_have_count(0)


def test_a_keyboard_and_a_screen_reader_keep_their_place(classroom, visit):
    page = visit(f"{classroom.address}/?{PAIR}")
    button(page, "Step").press("Enter")
    expect(page.locator(".run-world > [aria-live]")).to_contain_text("Generation 1. A · Strategic")
    agents = page.get_by_role("slider", name="Agents of A")
    agents.press("ArrowDown")
    expect(agents).to_have_attribute("aria-valuetext", re.compile(r"Agent \d+: \w"))
    agents.press("End")
    expect(agents).to_have_attribute("aria-valuenow", "40")
    page.get_by_role("link", name="Lessons").click()
    button(page, "Start lesson 1").press("Enter")
    expect(page.get_by_role("heading", name="Find it yourself")).to_be_focused()


def test_a_students_curve_on_the_board_has_a_contrast_of_three_to_one(classroom, visit):
    title = next(title for title, step in STEPS.items() if step.activity == "run")
    student = join(visit, classroom, 1, title)
    predict(student)
    go_to_end(student)
    chart = teach(visit, classroom).locator(".line-chart")
    expect(chart).to_be_visible()
    # The student's own line alone, since the mean of one run lies on top of it.
    chart.evaluate(
        """({ __vue__: view }) => {
            const context = view.$refs.canvas.getContext("2d");
            const [curve] = view.chart.lines;
            const slope = { ...curve, values: curve.values.map((_, place) => place) };
            context.fillStyle = "#fff";
            context.fillRect(0, 0, view.room.width, view.room.height);
            const chart = { ...view.chart, lines: [slope] };
            view.$options.methods.paint.call({ chart, lab: view.lab }, context, view.room);
        }"""
    )
    picture = Image.open(io.BytesIO(chart.screenshot())).convert("RGB")
    width, height = picture.size
    middle = picture.crop((width // 3, height // 4, 2 * width // 3, 3 * height // 4))
    darkest = min((colour for _, colour in middle.getcolors(10**6)), key=sum)
    assert Color("srgb", [each / 255 for each in darkest]).contrast("white") >= 3
