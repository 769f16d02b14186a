"""Follows the tutorials, and remakes their pictures: `python -m benchmarks.tutorial_pictures`."""

import io
import re
import shutil
import subprocess
import tempfile
import tomllib
from pathlib import Path

from PIL import Image
from playwright.sync_api import expect, sync_playwright

from baldwin_lab import sweep
from tests.server.harness import COMMAND, ROOT, Server
from tests.server.pages import button, go_to_end, predict

DOCS = ROOT / "docs"
LAPTOP = {"width": 1280, "height": 860}
PHONE = {"width": 390, "height": 760}
CHECK_ANSWERS = [2, 0, 3, 0, 2, 0]  # made up, so that the board has votes to show


def save(picture, name):
    image = Image.open(picture).convert("RGB")
    image.quantize(128).save(DOCS / "images" / f"tutorial-{name}.png", optimize=True)


def photograph(page, name):
    page.mouse.move(0, 0)
    page.wait_for_timeout(1500)  # for the dots to arrive
    save(io.BytesIO(page.screenshot()), name)


def visit(browser, address, viewport=LAPTOP):
    page = browser.new_page(viewport=viewport)
    page.set_default_timeout(120_000)
    page.goto(address)
    return page


def show_generation(page, generation):
    expect(page.locator(".generation")).to_contain_text(f"Generation {generation} of")


def watch(browser):
    query = re.search(r":8765(/\?\S+)>", (DOCS / "tutorials/watch.md").read_text("utf-8"))[1]
    with Server() as server:
        page = visit(browser, server.address + query)
        show_generation(page, 0)
        photograph(page, "founders")
        go_to_end(page)
        show_generation(page, 50)
        photograph(page, "end")

        page.get_by_role("slider", name="Generation").fill("10")
        show_generation(page, 10)
        page.get_by_role("slider", name="Agents of A").press("ArrowRight")
        page.keyboard.press("Enter")
        button(page, "Follow a child").wait_for()
        photograph(page, "life")

        button(page, "Close").click()
        button(page, "Settings").click()
        trials = page.get_by_label("trials", exact=True)
        trials.fill("1")
        trials.press("Enter")
        show_generation(page, 0)
        go_to_end(page)
        show_generation(page, 50)
        photograph(page, "one-trial")
        page.close()


def sweeps(folder):
    text = (DOCS / "tutorials/sweep.md").read_text("utf-8")
    files = re.findall(r"```toml\n(.*?)```", text, re.DOTALL)
    figures = {"speed": "correct_alleles-curves", "trials": "improved-response"}
    for file, (name, figure) in zip(files, figures.items(), strict=True):
        sweep(tomllib.loads(file), folder / name)
        save(folder / name / "figures" / f"{figure}.png", name)


def teach(browser, folder):
    with Server("--classroom", "--only", "1-3") as server:
        board = visit(browser, f"{server.address}/board#teacher={server.token}")
        board.get_by_label("Hold the class").wait_for()
        photograph(board, "board")
        student = visit(browser, f"{server.join}#1.2", PHONE)
        student.get_by_role("radio").first.wait_for()
        photograph(student, "step")
        student.close()
        for choice in CHECK_ANSWERS:
            student = visit(browser, f"{server.join}#1.3", PHONE)
            predict(student, choice)
            student.wait_for_timeout(2000)  # for the answer to reach the board
            student.close()
        board.wait_for_timeout(3000)
        photograph(board, "check")
        board.close()

    homework = folder / "week1.html"
    subprocess.run([*COMMAND, "homework", "--out", homework, "--only", "4"], check=True)
    photograph(visit(browser, homework.as_uri(), LAPTOP | {"height": 600}), "homework")


if __name__ == "__main__":
    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as scratch:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        watch(browser)
        teach(browser, Path(scratch))
        sweeps(Path(scratch))
