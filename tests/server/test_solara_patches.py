"""Each patch of Solara still fits, and does its job."""

import re
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from baldwin_lab.server.hosting import solara_patches
from baldwin_lab.server.hosting.solara_patches import PAGE_PATCHES, SCRIPT_PATCHES
from tests.server.harness import Server, Tab, wait_until
from tests.server.pages import button, predict

# Adds a command that runs a thread and counts Solara's kernels, and waits for no tab to come back.
COUNTING = """
from baldwin_lab.server import rpc
from baldwin_lab.server.watch.page import WatchPage

@rpc.command
def kernels(self) -> rpc.Answer:
    from solara.server import kernel_context
    thread = threading.Thread(target=lambda: None)
    thread.start()
    thread.join()
    return {"count": len(kernel_context.contexts)}

WatchPage.kernels = kernels
from baldwin_lab.server import limits
limits.RECONNECT_SECONDS = 0
"""


@pytest.mark.parametrize(
    ("path", "patches"), [("/", PAGE_PATCHES), ("/static/main-vuetify.js", SCRIPT_PATCHES)]
)
def test_the_text_patches_are_served(server, path, patches):
    served = server.fetch(path)
    assert served.status == 200
    for purpose, (old, new) in patches.items():
        assert new in served.text, purpose
        assert old not in served.text.replace(new or "\0", ""), purpose


def test_a_patch_that_no_longer_fits_is_an_error():
    with pytest.raises(RuntimeError, match="to name the language does not fit"):
        solara_patches.patched("<html class='new'>", PAGE_PATCHES)
    with pytest.raises(RuntimeError, match="of renamed does not fit"):
        solara_patches.replace(solara_patches.server, "renamed", None)


def test_the_users_notebook_extensions_are_not_loaded(server):
    assert (Path(sys.prefix) / "share/jupyter/nbextensions/jupyter-js-widgets").is_dir()
    loaded = re.findall(r"nbextensions/([\w-]+)/", server.fetch("/").text)
    assert set(loaded) == set(solara_patches.WIDGETS)


def test_threads_end_quietly_and_a_tab_that_has_gone_is_freed(monkeypatch, tmp_path):
    monkeypatch.setenv("VIRTUAL_ENV", str(tmp_path))  # Solara's IPython would import from it
    with Server(before=COUNTING) as server, Tab(server) as staying:
        with Tab(server) as leaving, Tab(server):
            assert staying.ask("kernels")["count"] == 3
            server.fetch(leaving.close_url, "POST")
            assert staying.ask("kernels")["count"] == 2
        wait_until(lambda: staying.ask("kernels")["count"] == 1)
    assert server.welcome.count("\n") == 2 and server.last_words == ""


def test_a_page_comes_back_after_more_failures_than_solara_would_try(server, browser):
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(f"{server.address}/?population_size=10")
        button(page, "Step").click()
        expect(page.locator(".generation")).to_contain_text("Generation 1 of")
        context.set_offline(True)
        page.evaluate("solara.debug.kernel()._reconnectLimit = 1; solara.debug.dropConnection()")
        page.evaluate("addEventListener('lab-retry', () => { window.retried = true; })")
        page.wait_for_function("window.retried")
        button(page, "Step").dispatch_event("click")  # held back until the page has reconnected
        context.set_offline(False)
        expect(page.locator(".generation")).to_contain_text("Generation 2 of")


def test_a_socket_that_dies_with_no_sign_is_replaced(server, visit):
    page = visit(f"{server.address}/?population_size=10")
    button(page, "Step").click()
    expect(page.locator(".generation")).to_contain_text("Generation 1 ")
    page.clock.install()
    page.evaluate("""() => {
        const dead = solara.debug.ws(), browsers = Object.getPrototypeOf(WebSocket.prototype);
        const { send } = browsers;
        browsers.send = function (text) {
            if (this === dead) window.swallowed = true;
            else send.call(this, text);
        };
        addEventListener("lab-reconnected", () => { window.reconnected = true; });
    }""")
    button(page, "Step").click()
    page.wait_for_function("window.swallowed")
    page.clock.fast_forward("00:31")
    page.wait_for_function("window.reconnected")
    button(page, "Step").click()
    expect(page.locator(".generation")).to_contain_text("Generation 2 ")


def test_a_page_that_the_server_has_forgotten_asks_for_a_reload(browser):
    with Server(before=COUNTING) as server, browser.new_context() as context, Tab(server) as other:
        page = context.new_page()
        page.goto(f"{server.address}/lessons#1.1")
        predict(page)
        context.set_offline(True)
        page.evaluate("solara.debug.dropConnection()")
        wait_until(lambda: other.ask("kernels")["count"] == 1)
        context.set_offline(False)
        expect(page.locator("#lab-notice")).to_contain_text("Your answers in the lessons are kept")
        button(page, "Reload").click()
        expect(page.get_by_text("you predicted")).to_be_visible()
