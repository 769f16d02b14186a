"""Remakes the Watch page’s pictures from real runs: `python -m benchmarks.dashboard_pictures`."""

import io
import shutil

import numpy as np
from PIL import Image
from playwright.sync_api import expect, sync_playwright

from tests.server.harness import ROOT, Server
from tests.server.pages import button

IMAGES = ROOT / "docs" / "images"
PAIR = "seed=1&populations=2&a.learner=individual&b.learner=none"
MAP = "seed=1&preset=le2018&learner=mixed&generations=100&populations=2"
MAP += "&a.mating_radius=1&a.copying_radius=1#view=map"
NO_CONTROLS = """
    .run-controls button, select, .quiet, .views, .target, .run-charts { display: none !important; }
    :focus-visible { outline: 0 !important; }
"""


def photograph(browser, server, link, generations):
    """The populations in each of these generations, as a projector shows them."""
    page = browser.new_page(viewport={"width": 1100, "height": 560})
    page.set_default_timeout(120_000)
    page.goto(f"{server.address}/?{link}")
    button(page, "Projector").click()
    page.add_style_tag(content=NO_CONTROLS)
    pictures = []
    for generation in generations:
        page.get_by_role("slider", name="Generation", exact=True).fill(str(generation))
        picture = page.locator(".agent-canvas").first
        expect(picture).to_contain_text(f"Generation {generation}.", timeout=60_000)
        page.mouse.move(0, 0)
        pictures.append(Image.open(io.BytesIO(page.screenshot())).convert("RGB"))
    page.close()
    return pictures


def save_animation(pictures, file):
    # With one palette for all the frames, only what moves has to be stored.
    strip = Image.fromarray(np.concatenate(pictures)).quantize(128)
    width, height = pictures[0].size
    first, *rest = [strip.crop((0, y, width, y + height)) for y in range(0, strip.height, height)]
    milliseconds = [1200, *[280] * (len(pictures) - 2), 2500]
    first.save(file, save_all=True, append_images=rest, duration=milliseconds, loop=0)


if __name__ == "__main__":
    with sync_playwright() as playwright, Server() as server:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        save_animation(
            photograph(browser, server, f"generations=30&{PAIR}", range(31)), IMAGES / "hill.gif"
        )
        for name, link, generation in (
            ("hill-nk", f"preset=curran2007-wave&{PAIR}", 44),
            ("map", MAP, 29),
        ):
            (picture,) = photograph(browser, server, link, [generation])
            picture.quantize(128).save(IMAGES / f"{name}.png", optimize=True)
