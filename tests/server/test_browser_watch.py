"""The Watch and Sweep pages, in Chromium."""

import io
import shlex

import pandas as pd
import pytest
from playwright.sync_api import expect
from typer.testing import CliRunner

from baldwin_lab import sweep
from baldwin_lab.cli import app
from baldwin_lab.model.parameters.presets import PRESETS
from tests.server.pages import button, download, pixels, play_fast


def generation(page):
    return page.locator(".generation")


def control(page, name):
    return page.locator(f".parameter-control [name={name}]")


def type_in(page, name, value):
    control(page, name).fill(value)
    control(page, name).press("Enter")


def test_each_preset_plays_pauses_and_steps_on_one_screen(server, visit):
    page = visit(server.address)
    agents, chart = page.locator(".agent-grid canvas"), page.locator(".line-chart canvas").first
    for preset in PRESETS:
        page.get_by_label("Start from").select_option(preset)
        page.wait_for_url(f"**/?preset={preset}&*")
        for part in (button(page, "Play"), agents, chart, control(page, "learner")):
            expect(part).to_be_in_viewport(ratio=0.99)
        before = pixels(agents), pixels(chart)
        button(page, "Play").click()
        expect(generation(page)).not_to_contain_text("Generation 0 ")
        button(page, "Pause").click()
        button(page, "Reset").click()
        expect(generation(page)).to_contain_text("Generation 0 ")
        button(page, "Step").click()
        expect(generation(page)).to_contain_text("Generation 1 ")
        assert pixels(agents) != before[0]
        assert pixels(chart) != before[1]


def test_a_steered_run_is_replayed_by_its_address_and_its_command(server, visit, tmp_path):
    page = visit(f"{server.address}/?preset=le2018&seed=7")
    type_in(page, "generations", "12")
    expect(generation(page)).to_contain_text("of 12")
    button(page, "Change the world").click()
    expect(page.locator(".shaken .news")).to_contain_text("changed in generation 1")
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


def test_the_agent_under_the_pointer_is_the_one_whose_life_is_told(server, visit):
    page = visit(f"{server.address}/?seed=2&population_size=12&genome_length=6&trials=50")
    canvas = page.locator(".agent-grid canvas")
    canvas.click(position={"x": 3, "y": 3})
    told = page.locator(".strip.major .genome-strip").first
    expect(told).to_be_visible()
    drawn = canvas.evaluate(
        """canvas => [0, 1, 2, 3, 4, 5].map(locus => {
            const { cell, tall } = canvas.parentNode.__vue__.layout;
            const at = [(locus + 0.5) * cell, tall / 2, 1, 1];
            const { data } = canvas.getContext("2d").getImageData(...at);
            return `rgb(${data.slice(0, 3).join(", ")})`;
        })"""
    )
    assert len(set(drawn)) > 1
    assert told.locator("i").evaluate_all("all => all.map(i => i.style.backgroundColor)") == drawn
    button(page, "Follow a child").click()
    expect(page.locator(".life-card")).to_contain_text("None of that was inherited")


def test_three_populations_play_by_keyboard_and_an_agent_opens_during_play(server, visit):
    page = visit(f"{server.address}/?seed=1")
    button(page, "Curran’s three populations").press("Enter")
    expect(page.locator(".agent-grid")).to_have_count(3)
    button(page, "Play").press("Space")
    expect(generation(page)).not_to_contain_text("Generation 0 ")
    for key in ("ArrowDown", "ArrowRight", "Enter"):
        page.locator(".agent-grid canvas").last.press(key)
    expect(page.locator(".life-card")).to_contain_text("population C")
    page.keyboard.press("Escape")
    expect(page.locator(".agent-grid canvas").last).to_be_focused()
    button(page, "Population B").press("Enter")
    type_in(page, "trials", "3")
    page.wait_for_url("**b.trials=3*")
    expect(button(page, "Pause")).to_be_visible()


def test_bad_values_are_named_as_text_and_the_run_stays(server, visit):
    page = visit(f"{server.address}/?learner=<img src=x onerror=alert(1)>")
    expect(page.get_by_role("alert")).to_contain_text("<img src=x")
    assert page.locator(".lab img").count() == 0
    button(page, "Step").click()
    type_in(page, "population_size", "1e9")
    expect(page.get_by_role("alert")).to_contain_text("population_size")
    button(page, "Step").click()
    expect(generation(page)).to_contain_text("Generation 2 ")
    control(page, "learner").select_option("Sceptic")
    expect(page.locator(".run-world h3")).to_contain_text("Sceptic")


# After reconnecting, Solara asks whether the tab still lives. A busy server answers late.
ASK_LATE = """() => {
    const send = WebSocket.prototype.send;
    WebSocket.prototype.send = function (data) {
        if (!String(data).includes("app-status")) return send.call(this, data);
        setTimeout(() => { send.call(this, data); window.askedLate = true; }, 1000);
    };
}"""


def test_play_goes_on_after_a_dropped_connection_to_a_busy_server(server, visit):
    page = visit(f"{server.address}/?seed=1")
    button(page, "Step").click()
    expect(generation(page)).to_contain_text("Generation 1 ")
    page.evaluate(ASK_LATE)
    page.evaluate("solara.debug.dropConnection()")
    page.wait_for_function("window.askedLate")
    play_fast(page)
    expect(generation(page)).to_have_text("Generation 50 of 50")


@pytest.mark.parametrize(("width", "height"), [(820, 1180), (1024, 768)])
def test_a_tablet_needs_no_sideways_scrolling(server, visit, width, height):
    page = visit(server.address, viewport={"width": width, "height": height}, has_touch=True)
    page.locator(".agent-grid canvas").tap(position={"x": 5, "y": 5})
    expect(page.locator(".life-card")).to_be_in_viewport()
    assert page.locator(".lab").evaluate("lab => lab.scrollWidth") == width


def test_a_sweep_can_be_cancelled_and_its_file_gives_the_same_data(server, visit, tmp_path):
    page = visit(f"{server.address}/sweep")
    page.get_by_label("Runs of each").fill("1000")
    button(page, "Run the sweep").click()
    expect(page.locator("main")).to_contain_text("of 3000 runs")
    button(page, "Cancel").click()
    expect(page.get_by_role("alert")).to_contain_text("cancelled")
    page.get_by_label("Runs of each").fill("2")
    button(page, "Run the sweep").click()
    expect(page.locator("main img")).to_be_visible(timeout=120_000)
    runs = pd.read_parquet(io.BytesIO(download(page, "Every run (Parquet)")))
    (tmp_path / "sweep.toml").write_bytes(download(page, "Sweep file (TOML)"))
    pd.testing.assert_frame_equal(runs, sweep(tmp_path / "sweep.toml", jobs=1).runs)
