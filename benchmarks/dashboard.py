"""How fast the dashboard draws 1000 agents in Chromium: `python -m benchmarks.dashboard`."""

import os
import shutil
import socket
import statistics
import subprocess
import sys
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

from baldwin_lab.server.hosting.launch import SOLARA_SETTINGS
from tests.server.harness import ROOT, Server
from tests.server.pages import button

SECONDS = 15
OURS = "document.querySelector('.generation').textContent.match(/\\d+/)[0]"
STOCK = "document.querySelector('img.widget-image')?.src"
STOCK_SETTINGS = {"SOLARA_APP": "benchmarks.stock_dashboard", "SOLARA_KERNEL_THREADED": "true"}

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


def playing(browser, server, speed):
    page = browser.new_page(viewport={"width": 1366, "height": 768})
    page.goto(f"{server.address}/?preset=le2018&generations=5000&seed=1")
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


@contextmanager
def stock_server():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # as ours has
        command = ["-m", "uvicorn", "solara.server.starlette:app", "--fd", str(listener.fileno())]
        process = subprocess.Popen(
            [sys.executable, *command],
            cwd=ROOT,
            env=os.environ | SOLARA_SETTINGS | STOCK_SETTINGS,
            pass_fds=[listener.fileno()],
            stderr=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
        )
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        finally:
            process.kill()


def main():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        with Server() as server:
            page = playing(browser, server, speed=30)
            page.wait_for_timeout(1000 * SECONDS)
            shown = page.evaluate("shown")
            ours = frames_per_second(shown)
            print(f"At speed 30: {describe(shown)}")
            delays = [pause_delay(page) for _ in range(10)]
            print(f"Pause: median {statistics.median(delays):.3f} s, slowest {max(delays):.3f} s")
            page.close()

            page = playing(browser, server, speed=60)
            button(page, "Go on").wait_for(timeout=600_000)
            shown = page.evaluate("shown")
            early = [each for each in shown if int(each["now"]) <= 1000]
            late = [each for each in shown if int(each["now"]) >= 4000]
            print(f"At speed 60, generations 0 to 1000: {describe(early)}")
            print(f"At speed 60, generations 4000 to 5000: {describe(late)}")
            print(f"Late against early: {frames_per_second(late) / frames_per_second(early):.2f}×")
            page.close()

        with stock_server() as address:
            page = browser.new_page(viewport={"width": 1366, "height": 768})
            page.goto(address)
            page.get_by_role("button", name="▶").click(timeout=120_000)
            page.wait_for_timeout(2000)
            page.evaluate(RECORDER % STOCK)
            page.wait_for_timeout(1000 * SECONDS)
            stock = frames_per_second(page.evaluate("shown"))
        print(f"Stock SolaraViz: {stock:.1f} pictures/s. Ours at speed 30: {ours / stock:.0f}×")


if __name__ == "__main__":
    main()
