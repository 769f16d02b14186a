"""Everything that changes Solara 1.58, or reaches into it, for want of a setting.

A patch that no longer fits raises an error, and each has a test.
"""

from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import Any

from solara.server import kernel_context, server

WIDGETS = ("jupyter-vue", "jupyter-vuetify")
CONNECTION_SCRIPT = Path(__file__).with_name("connection.js").read_text(encoding="utf-8")

# Each is Solara's text, and ours.
PAGE_PATCHES = {
    "name the language": ("<html>", '<html lang="en">'),
    "allow zooming": (", maximum-scale=1, user-scalable=no, minimal-ui", ""),
    "watch the connection": ("</head>", f"<script>{CONNECTION_SCRIPT}</script></head>"),
}
SCRIPT_PATCHES = {
    "give a busy server time to take a tab back": (
        "'app-status timeout')), 500)",
        "'app-status timeout')), 30000)",
    ),
    "close the tab on an event that Safari sends too": ("'beforeunload'", "'pagehide'"),
    "reconnect when connection.js says so": (
        "let skipReconnectedCheck = true;",
        "let skipReconnectedCheck = true;"
        " addEventListener('lab-retry', () => unloading || kernel.reconnect());",
    ),
    "say when a tab that has reconnected can be used again": (
        "} else if (reply.canRecover",
        "dispatchEvent(new Event('lab-reconnected')); } else if (reply.canRecover",
    ),
    "ask for a reload in our words, with no way to stay on a dead page": (
        "app.$data.needsRefresh = true;",
        "dispatchEvent(new Event('lab-forgotten'));",
    ),
    "let no link choose a tab's secret id": ("searchParams.get('kernelid') || ", ""),
}


def patched(text: str, patches: dict[str, tuple[str, str]]) -> str:
    for purpose, (old, new) in patches.items():
        if text.count(old) != 1:
            raise RuntimeError(f"The patch to {purpose} does not fit this version of Solara.")
        text = text.replace(old, new)
    return text


@cache
def page_html(path: str, root: str) -> str:
    return patched(str(server.read_root(path, root)), PAGE_PATCHES)


@cache
def start_script() -> str:
    script = (server.solara_static / "main-vuetify.js").read_text(encoding="utf-8")
    return patched(script, SCRIPT_PATCHES)


def patch_server() -> None:
    # It would load every notebook extension that the user has installed.
    extensions = [f"{name}/extension" for name in WIDGETS]
    replace(server, "get_nbextensions", lambda: (extensions, {}))
    # With all tabs on one thread, any other thread would fail at its end for want of this value.
    replace(kernel_context, "async_context_id", ContextVar("tab", default="another thread"))
    kernel_context.async_context_id.set("the server")


def replace(owner: object, name: str, value: Any) -> None:
    if not hasattr(owner, name):
        raise RuntimeError(f"The patch of {name} does not fit this version of Solara.")
    setattr(owner, name, value)


def kernel_session(tab: str) -> str:
    """The id that every message to this tab must carry."""
    return str(kernel_context.contexts[tab].kernel.session.session)


def close_kernel(tab: str) -> None:
    """Free what Solara keeps for a tab."""
    if context := kernel_context.contexts.get(tab):
        context.close()
