"""The Solara components. Each joins a Vue view to the conversation that answers it."""

import json
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import ipyvue
import solara
from solara.components.component_vue import component_vue

from baldwin_lab.model.plugins import collect
from baldwin_lab.server.colours import PAGE_COLOURS
from baldwin_lab.server.config import Site
from baldwin_lab.server.rpc import Conversation, RateLimiter
from baldwin_lab.server.watch.page import WatchPage

PARTS = Path(__file__).parent


@component_vue("shell.vue", vuetify=False)
def Shell(
    page: str,
    menu: dict[str, str],
    root: str,
    colours: dict[str, Any],
    link: str | None,
    reply: str,
    event_request: Callable[[Any], None],
) -> None:
    pass


def _register_parts() -> None:
    for file in sorted(PARTS.glob("*/*.vue")):
        ipyvue.register_component_from_string(file.stem, file.read_text(encoding="utf-8"))


@solara.component
def View(
    page: str,
    make_conversation: Callable[[], Conversation],
    menu: dict[str, str],
    link: str | None = None,
) -> None:
    """One tab's page. With a `link`, it leaves the browser's address alone."""
    solara.use_memo(_register_parts, [])
    limiter = solara.use_memo(lambda: RateLimiter(make_conversation()), [])
    solara.use_effect(lambda: limiter.conversation.close, [])
    reply, set_reply = solara.use_state("{}")  # as text, or Solara would search it for widgets

    def on_request(message: Any) -> None:
        match message:
            case {"id": str(number), "name": str(name), "arguments": dict(arguments)}:
                set_reply(json.dumps({"id": number, **limiter.answer(name, arguments)}))

    Shell(
        page=page,
        menu=menu,
        root=limiter.conversation.site.root,
        colours=PAGE_COLOURS,
        link=link,
        reply=reply,
        event_request=on_request,
    )


@solara.component
def Dashboard(link: str = "", classes: Sequence[type] = ()) -> None:
    """The Watch page, for a notebook.

    `link` is an address copied from the dashboard, or just its query, such as
    "preset=le2018&seed=1". `classes` are your own learners and landscapes.
    """
    View("watch-page", lambda: WatchPage(Site(own=collect(classes))), {}, link)
