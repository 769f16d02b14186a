"""How fast the dashboard draws 1000 agents in Chromium: `python -m benchmarks.dashboard`.

Name parts to run only those: views, long, back, stock.
"""

import itertools
import random
import shutil
import statistics
import sys
import time

from playwright.sync_api import sync_playwright

from baldwin_lab.server.classroom.site import Site
from baldwin_lab.server.watch.page import WatchPage
from tests.server.harness import ROOT, Server
from tests.server.pages import button

SECONDS = 6
NEEDLE, HILLS = "preset=le2018", "preset=curran2007-wave"
VIEWS = {
    "Hill": (NEEDLE, "hill"),
    "Hill on NK": (HILLS, "hill"),
    "Map": (f"{NEEDLE}&learner=mixed&mating_radius=1&copying_radius=1", "map"),
    "Genes": (NEEDLE, "genes"),
}
LONG_RUNS = {
    "1000 agents, 5000 generations": f"{NEEDLE}&generations=5000",
    "3 × 5000 agents, 5000 generations": (
        f"{NEEDLE}&generations=5000&population_size=5000&populations=3"
    ),
}
OURS = "document.querySelector('.agent-canvas').textContent.match(/Generation (\\d+)/)[1]"
STOCK = "document.querySelector('img.widget-image')?.src"

# Notes what is on show at each repaint of the screen, whenever it is something new.
RECORDER = """() => {
    window.shown = [];
    const look = time => {
        const now = %s;
        if (!shown.length || shown.at(-1).now !== now) shown.push({ time: performance.now(), now });
        requestAnimationFrame(look);
    };
    look();
    addEventListener("click", event => { window.clicked = event.timeStamp; }, true);
}"""


def frames_per_second(shown):
    return 1000 * (len(shown) - 1) / (shown[-1]["time"] - shown[0]["time"])


def describe(shown):
    generations = int(shown[-1]["now"]) - int(shown[0]["now"])
    return (
        f"{frames_per_second(shown):.1f} pictures/s; "
        f"{len(shown) - 1} of {generations} generations drawn"
    )


def playing(browser, server, link, view, speed=60):
    page = browser.new_page(viewport={"width": 1366, "height": 768})
    page.goto(f"{server.address}/?{link}&generations=5000&seed=1#view={view}")
    button(page, "Step").click()  # the first step may compile
    page.get_by_text("Generation 1 of").wait_for(timeout=120_000)
    page.get_by_label("Speed").select_option(str(speed))
    button(page, "Play").click()
    page.evaluate(RECORDER % OURS)
    return page


def pause_delay(page):
    """Seconds from the click until the picture stands still."""
    button(page, "Pause").click()
    page.wait_for_timeout(1000)
    delay = page.evaluate("Math.max(0, shown.at(-1).time - clicked)") / 1000
    button(page, "Play").click()
    page.wait_for_timeout(500)
    return delay


def views(browser, server):
    for (name, (link, view)), speed in itertools.product(VIEWS.items(), (50, 60)):
        page = playing(browser, server, link, view, speed)
        page.wait_for_timeout(1000 * SECONDS)
        pace = describe(page.evaluate("shown"))
        slowest = max(pause_delay(page) for _ in range(3))
        print(f"{name} at speed {speed}: {pace}; Pause takes at most {slowest:.3f} s")
        page.close()


def long(browser, server):
    page = playing(browser, server, *VIEWS["Hill"])
    button(page, "Go on").wait_for(timeout=600_000)
    shown = page.evaluate("shown")
    for first, last in ((0, 1000), (4000, 5000)):
        part = [each for each in shown if first <= int(each["now"]) <= last]
        print(f"Hill at speed 60, generations {first} to {last}: {describe(part)}")
    page.close()


def back(browser, server):
    """Going back to generations all over a run, timed on the page's Python side."""
    for name, link in LONG_RUNS.items():
        page = WatchPage(Site())
        page.open(f"{link}&seed=1")
        seconds = []
        for generation in [5000, *random.Random(0).sample(range(5000), 30)]:
            started = time.perf_counter()
            while "pending" in page.go_to(generation):
                pass
            seconds.append(time.perf_counter() - started)
        print(
            f"Going back, {name}: median {statistics.median(seconds[1:]):.2f} s, slowest of 30 "
            f"{max(seconds[1:]):.2f} s; {page.simulation.checkpoints.size / 1e6:.1f} MB kept"
        )


def stock(browser, server):
    with Server("--app", ROOT / "benchmarks" / "stock_dashboard.py") as stock_server:
        page = browser.new_page(viewport={"width": 1366, "height": 768})
        page.goto(stock_server.address)
        page.get_by_role("button", name="▶").click(timeout=120_000)
        page.wait_for_timeout(2000)
        page.evaluate(RECORDER % STOCK)
        page.wait_for_timeout(2000 * SECONDS)
        print(f"Stock SolaraViz: {frames_per_second(page.evaluate('shown')):.1f} pictures/s")
        page.get_by_role("button", name="❚❚").click()  # or its thread keeps the server from ending
        page.get_by_role("button", name="▶").wait_for()


if __name__ == "__main__":
    parts = {part.__name__: part for part in (views, long, back, stock)}
    with sync_playwright() as playwright, Server() as server:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for name in sys.argv[1:] or parts:
            parts[name](browser, server)
