"""Mesa's own SolaraViz, as examples/mesa_dashboard.py sets it up."""

import os
import re
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.server.harness import ROOT


@pytest.fixture
def address(tmp_path):
    """Served as `solara run` serves it, but without that command's search for a newer Solara."""
    settings = {
        "SOLARA_APP": str(ROOT / "examples" / "mesa_dashboard.py"),
        "SOLARA_MODE": "production",
        "SOLARA_TELEMETRY_MIXPANEL_ENABLE": "false",
        "SOLARA_TELEMETRY_SERVER_USER_ID": "none",
        "SOLARA_ASSETS_PROXY": "true",
        "SOLARA_ASSETS_CDN": "none://",  # a script that is not installed is never fetched
        "SOLARA_ASSETS_FONTAWESOME_ENABLED": "false",
    }
    command = [sys.executable, "-m", "uvicorn", "solara.server.starlette:app", "--port", "0"]
    options = {"env": os.environ | settings, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([*command, "--no-access-log"], cwd=tmp_path, **options) as server:
        try:
            started = (re.search(r"http://127\.0\.0\.1:\d+", line) for line in server.stderr)
            yield next(filter(None, started))[0]
        finally:
            server.kill()


def test_it_steps_and_resets_with_new_inputs(browser, address):
    page = browser.new_page()
    page.route(lambda url: not url.startswith(address), lambda route: route.abort())
    page.goto(address)
    expect(page.get_by_text("Generation 0, 1000 trials. Fittest: ")).to_be_visible(timeout=90_000)
    page.get_by_role("button", name="Step").click()
    expect(page.get_by_text("Generation 1, 1000 trials.")).to_be_visible()
    page.locator(".v-input", has_text="Trials").get_by_role("slider").press("Home")
    page.get_by_role("button", name="Reset").click()
    expect(page.get_by_text("Generation 0, 10 trials.")).to_be_visible()
    expect(page.locator("img.widget-image, .widget-image")).to_have_count(2)
    page.close()
